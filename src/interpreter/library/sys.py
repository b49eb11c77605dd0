"""A program has no arguments, and its streams are the session's."""

if False:  # For the type checker alone.
    from collections.abc import Iterable
    from typing import NoReturn, Self

    from native import _program_name, _type_name, _unsupported, _write

argv = [_program_name()]
maxsize = 2**63 - 1
platform = "linux"
_recursion_limit = 1000


def exit(status: object = None, /) -> NoReturn:
    if status is None:
        raise SystemExit()
    raise SystemExit(status)


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: int, /) -> None:
    global _recursion_limit
    if not isinstance(limit, int):
        raise TypeError(f"'{_type_name(limit)}' object cannot be interpreted as an integer")
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    if limit < 1000:
        _unsupported("a recursion limit below 1000")
    _recursion_limit = limit


class _Stream:
    def flush(self) -> None:
        pass

    def __getattr__(self, name: str) -> NoReturn:
        _unsupported(f"`{name}` of a standard stream")

    def __repr__(self) -> NoReturn:
        _unsupported("a standard stream as text")


class _Output(_Stream):
    def __init__(self, is_stderr: bool) -> None:
        self._is_stderr = is_stderr

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {_type_name(text)}")
        _write(text, self._is_stderr)
        return len(text)

    def writelines(self, lines: Iterable[str], /) -> None:
        for line in lines:
            self.write(line)


class _Input(_Stream):
    def readline(self, size: int = -1, /) -> str:
        _refuse_size(size)
        try:
            return input() + "\n"
        except EOFError:
            return ""

    def readlines(self, size: int = -1, /) -> list[str]:
        _refuse_size(size)
        return list(self)

    def read(self, size: int = -1, /) -> str:
        return "".join(self.readlines(size))

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        line = self.readline()
        if not line:
            raise StopIteration
        return line


def _refuse_size(size: int) -> None:
    if size != -1:
        _unsupported("reading a number of characters from `sys.stdin`")


stdin = _Input()
stdout = _Output(False)
stderr = _Output(True)
