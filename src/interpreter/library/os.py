"""Enough of `os` to clear the screen."""

if False:  # For the type checker alone.
    from native import _clear_screen, _unsupported

name = "posix"


def system(command: object) -> int:
    words = str(command).lower().replace("|", " ").replace("&", " ").replace(";", " ").split()
    if not words or not set(words) <= {"clear", "cls"}:
        _unsupported("`os.system` for anything but clearing the screen")
    _clear_screen()
    return 0
