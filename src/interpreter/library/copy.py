if False:  # For the type checker alone.
    from collections.abc import Callable
    from typing import Any

    from native import _blank, _fields, _is_instance, _special, _type_name, _unsupported


def _is_shared(value: object) -> bool:
    """Whether a copy of it is the value itself."""
    plain = (int, float, str, range, type, property, type(None), type(...), type(NotImplemented))
    return isinstance(value, plain) or _type_name(value) in ("function", "builtin_function_or_method")


def _rebuilt(value: Any, copy_of: Callable[[Any], Any], remember: Callable[[Any], Any]) -> Any:
    """A new container or object, with `copy_of` each part."""
    kind = type(value)
    if kind is list:
        made = remember([])
        made.extend(map(copy_of, value))
    elif isinstance(value, dict):
        made = remember({} if kind is dict else value.copy())
        made.clear()
        for key, item in value.items():
            made[copy_of(key)] = copy_of(item)
    elif kind in (set, frozenset):
        made = remember(kind([copy_of(member) for member in value]))
    elif _is_instance(value) and not isinstance(value, BaseException):
        made = remember(_blank(kind))
        for name, field in _fields(value):
            setattr(made, name, copy_of(field))
    else:
        _unsupported(f"copying a `{_type_name(value)}`")
    return made


def copy(x: Any) -> Any:
    if _is_shared(x) or type(x) in (tuple, frozenset, slice):
        return x
    if (method := _special(x, "__copy__")) is not None:
        return method(x)
    if isinstance(x, (list, dict, set)):
        return x.copy()
    return _rebuilt(x, lambda part: part, lambda made: made)


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    if _is_shared(x):
        return x
    if memo is None:
        memo = {}
    if id(x) in memo:
        return memo[id(x)]

    def remember(made: Any) -> Any:
        memo[id(x)] = made
        # While the original lives, no other object can take its id.
        memo.setdefault(id(memo), []).append(x)
        return made

    if (method := _special(x, "__deepcopy__")) is not None:
        return remember(method(x, memo))
    if type(x) is not tuple:
        return _rebuilt(x, lambda part: deepcopy(part, memo), remember)
    parts = [deepcopy(part, memo) for part in x]
    if id(x) in memo:
        return memo[id(x)]
    if all(_is_shared(old) or new is old for old, new in zip(x, parts)):
        return x
    return remember(tuple(parts))
