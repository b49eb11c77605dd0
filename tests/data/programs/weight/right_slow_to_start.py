import os
import time


def ask():
    line = os.read(0, 100).split()
    if not line:
        raise EOFError
    return int(line[0])


time.sleep(1.6)
feet = ask()
inches = ask()
print(110 + 5 * (12 * feet + inches - 60), "pounds")
