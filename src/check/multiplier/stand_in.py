"""Runs a student's program with its keyboard and its dice in another program's hands.

Each event is a line of JSON, with all that was printed since the one before. The reply is a line.
"""

from __future__ import annotations

import builtins
import io
import json
import os
import random
import runpy
import sys
import time
from typing import Any

events = os.fdopen(os.dup(1), "w", encoding="utf-8")
replies = os.fdopen(os.dup(0), encoding="utf-8")
null = os.open(os.devnull, os.O_RDWR)
os.dup2(null, 0)
os.dup2(null, 1)
printed: list[str] = []
unsent = 0


def tell(kind: str, size: int = 0, detail: str = "") -> str:
    global unsent
    event = {"kind": kind, "size": size, "detail": detail, "text": "".join(printed)}
    printed.clear()
    unsent = 0
    print(json.dumps(event).replace("\\ud", "\\u0"), file=events, flush=True)
    reply = replies.readline()
    if not reply:
        os._exit(0)
    return reply[:-1]


class Terminal(io.TextIOBase):
    def write(self, text: str) -> int:
        global unsent
        printed.append(text)
        unsent += len(text)
        if unsent > 1 << 16:
            tell("print")
        return len(text)

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return tell("ask") + "\n"

    def reconfigure(self, **settings: object) -> None:
        pass


def ask(prompt: object = "") -> str:
    printed.append(str(prompt))
    return tell("ask")


def below(_: object, size: int) -> int:
    return int(tell("draw", min(size, 1 << 30)))


class Fraction(float):
    """What `random()` gives. It is drawn once it is multiplied, which shows the die's size."""

    def __mul__(self, size: Any) -> float:
        is_a_size = size == int(size) and size > 1
        return below(self, int(size)) + 0.25 if is_a_size else float(self) * float(size)

    __rmul__ = __mul__


def fraction(*_: object) -> float:
    return Fraction(0.75)


def nothing(*_: object) -> int:
    return 0


def run(path: str) -> str:
    for owner, name, stand_in in [
        (random.Random, "_randbelow", below),
        (random.Random, "random", fraction),
        (random.SystemRandom, "_randbelow", below),
        (random.SystemRandom, "random", fraction),
        (random, "random", fraction),
        (time, "sleep", nothing),
        (os, "system", nothing),
        (builtins, "input", ask),
    ]:
        setattr(owner, name, stand_in)
    sys.stdin = sys.stdout = Terminal()
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit:
        pass
    except Exception as error:  # noqa: BLE001 - any error is the student's, and is reported
        return f"{type(error).__name__}: {error}"
    return ""


tell("end", detail=run(sys.argv[1]))
