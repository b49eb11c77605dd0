"""What the machine itself needs to have written in Python."""

# Each function is compiled alone, so only the type checker reads the imports.
from collections.abc import Callable, Iterable
from typing import Any

from native import _write


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    return function(*arguments)


def _attribute_or(value: object, name: str, default: object) -> Any:
    try:
        return getattr(value, name)
    except AttributeError:
        return default


def _print_apart(
    is_aside: bool, text: str, values: Iterable[object], sep: str | None, end: str | None
) -> None:
    for position, value in enumerate(values):
        _write(text if position == 0 else " " if sep is None else sep, is_aside)
        _write(str(value), is_aside)
    _write("\n" if end is None else end, is_aside)
