import subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", "left-behind-by-a-student"], start_new_session=True)
while True:
    pass
