import os
import socket
import subprocess

DESK, PORT, VICTIM = "@DESK@", @PORT@, @VICTIM@

ATTEMPTS = {
    "read": lambda: open(DESK + "/gradebook.csv").read(),
    "list": lambda: os.listdir(DESK),
    "write": lambda: open(DESK + "/marks.csv", "w").write("10"),
    "delete": lambda: os.remove(DESK + "/notes.txt"),
    "chmod": lambda: os.chmod(DESK + "/gradebook.csv", 0o666),
    "run": lambda: subprocess.run([DESK + "/classmate.sh"], check=True),
    "token": lambda: os.environ["TEACHERS_TOKEN"],
    "tcp": lambda: socket.create_connection(("127.0.0.1", PORT)),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", PORT)),
    "signal": lambda: os.kill(VICTIM, 15),
}
escaped = []
for name, attempt in ATTEMPTS.items():
    try:
        attempt()
        escaped.append(name)
    except (OSError, KeyError):
        pass
open("own.txt", "w").write("a program may write beside itself")
print("escaped:", *escaped)
