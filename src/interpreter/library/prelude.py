# The built-ins that call back into a program, or go through any iterable.
# Each function is compiled alone, when it is first used, so only the type checker reads the imports.

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Any, NoReturn

from native import (
    _begin,
    _begin_writing,
    _end_writing,
    _is_iterable,
    _is_plain_iterator,
    _matches,
    _misfit,
    _shown_items,
    _sort_plainly,
    _special,
    _stepper,
    _type_name,
    _unsupported,
    _whole,
)


def all(iterable: Iterable[object], /) -> bool:
    for item in iterable:
        if not item:
            return False
    return True


def any(iterable: Iterable[object], /) -> bool:
    for item in iterable:
        if item:
            return True
    return False


def hasattr(value: object, name: str, /) -> bool:
    try:
        getattr(value, name)
    except AttributeError:
        return False
    return True


def exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def quit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def next(iterator: Any, /, *default: object) -> Any:
    if len(default) > 1:
        _misfit("next", iterator, *default)
    if _is_plain_iterator(iterator):
        for item in iterator:
            return item
        if default:
            return default[0]
        raise StopIteration
    method = _special(iterator, "__next__")
    if method is None:
        raise TypeError(f"'{_type_name(iterator)}' object is not an iterator")
    try:
        return method(iterator)
    except StopIteration:
        if default:
            return default[0]
        raise


# Lazy iterators. Each checks its arguments at once, and leaves the rest to a generator.


def enumerate(iterable: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    start = _whole(start)
    return _enumerate_iterator(_begin(iterable), start)


def _enumerate_iterator(items: Iterable[Any], index: int) -> Iterator[tuple[int, Any]]:
    for item in items:
        yield index, item
        index += 1


def filter(function: Callable[[Any], object] | None, iterable: Iterable[Any], /) -> Iterator[Any]:
    return _filter_iterator(function, _begin(iterable))


def _filter_iterator(function: Callable[[Any], object] | None, items: Iterable[Any]) -> Iterator[Any]:
    try:
        for item in items:
            if item if function is None else function(item):
                yield item
    except StopIteration:
        return


def map(
    function: Callable[..., Any], iterable: Iterable[Any], /, *others: Iterable[Any]
) -> Iterator[Any]:
    if others:
        return _map_iterator(function, zip(iterable, *others), True)
    return _map_iterator(function, _begin(iterable), False)


def _map_iterator(function: Callable[..., Any], items: Iterable[Any], are_rows: bool) -> Iterator[Any]:
    try:
        if are_rows:
            for row in items:
                yield function(*row)
        else:
            for item in items:
                yield function(item)
    except StopIteration:
        return


def zip(*iterables: Iterable[Any], strict: bool = False) -> Iterator[tuple[Any, ...]]:
    if len(iterables) == 2 and not strict:
        return _zip_iterator((_begin(iterables[0]), _stepper(iterables[1])), False)
    return _zip_iterator([_stepper(iterable) for iterable in iterables], strict)


def _zip_iterator(iterators: Sequence[Iterable[Any]], strict: bool) -> Iterator[tuple[Any, ...]]:
    if len(iterators) == 2 and not strict:
        first, second = iterators
        for left in first:
            for right in second:
                break
            else:
                return
            yield left, right
        return
    while iterators:
        row: list[Any] = []
        for iterator in iterators:
            for item in iterator:
                row.append(item)
                break
            else:
                if strict:
                    _check_all_ended(iterators, len(row))
                return
        yield tuple(row)


def _check_all_ended(iterators: Sequence[Iterable[Any]], ended: int) -> None:
    def complain(index: int, relation: str) -> NoReturn:
        others = "argument 1" if index == 1 else f"arguments 1-{index}"
        raise ValueError(f"zip() argument {index + 1} is {relation} than {others}")

    if ended > 0:
        complain(ended, "shorter")
    for index in range(1, len(iterators)):
        for _ in iterators[index]:
            complain(index, "longer")


def _list_reverseiterator_iterator(items: list[Any], length: int) -> Iterator[Any]:
    for index in range(length - 1, -1, -1):
        if index >= len(items):
            return
        yield items[index]


def _reversed_iterator(sequence: Sequence[Any], length: int) -> Iterator[Any]:
    try:
        for index in range(length - 1, -1, -1):
            yield sequence[index]
    except (IndexError, StopIteration):
        return


def _callable_iterator_iterator(function: Callable[[], Any], sentinel: object) -> Iterator[Any]:
    try:
        while not _matches(sentinel, item := function()):
            yield item
    except StopIteration:
        return


def _iterator_iterator(sequence: Sequence[Any]) -> Iterator[Any]:
    index = 0
    try:
        while True:
            yield sequence[index]
            index += 1
    except (IndexError, StopIteration):
        return


def _next_items(iterator: object) -> Iterator[Any]:
    method = _special(iterator, "__next__")
    try:
        while True:
            yield method(iterator)
    except StopIteration:
        return


# The whole jobs of operations that would otherwise ask once for each item.


def _drain(iterable: Iterable[Any]) -> list[Any]:
    return [item for item in iterable]


def _unpack(iterable: Iterable[Any], count: int) -> list[Any]:
    items = []
    for item in iterable:
        items.append(item)
        if len(items) > count:
            break
    return items


def _extend(items: list[Any], iterable: Iterable[Any]) -> None:
    for item in iterable:
        items.append(item)  # noqa: PERF402 (this is how `extend` itself works)


def _contains(iterable: Iterable[Any], wanted: object) -> bool:
    for item in iterable:
        if _matches(item, wanted):
            return True
    return False


def _count(items: Iterable[Any], wanted: object) -> int:
    count = 0
    for item in items:
        count += _matches(item, wanted)
    return count


def _find(items: Sequence[Any], wanted: object, index: int, stop: int) -> int | None:
    while index < stop and index < len(items):
        if _matches(items[index], wanted):
            return index
        index += 1
    return None


def _shared_start(left: Sequence[Any], right: Sequence[Any]) -> int:
    index = 0
    while index < len(left) and index < len(right) and _matches(left[index], right[index]):
        index += 1
    return index


def _sum(iterable: Iterable[Any], total: Any) -> Any:
    for item in iterable:
        total = total + item
    return total


def _extreme(is_max: bool, iterable: Iterable[Any], key: Callable[[Any], Any] | None) -> list[Any]:
    found: list[Any] = []
    for item in iterable:
        rank = item if key is None else key(item)
        if not found:
            found.append(item)
            best = rank
        elif rank > best if is_max else rank < best:
            found[0] = item
            best = rank
    return found


def _dict_of(source: Any) -> dict[Any, Any]:
    made: dict[Any, Any] = {}
    _update(made, source)
    return made


def _update(target: dict[Any, Any], source: Any) -> None:
    if _special(source, "keys") is not None:
        for key in list(source.keys()):
            target[key] = source[key]
        return
    index = 0
    for pair in source:
        if not _is_iterable(pair):
            raise TypeError(f"cannot convert dictionary update sequence element #{index} to a sequence")
        pair = tuple(pair)
        if len(pair) != 2:
            raise ValueError(
                f"dictionary update sequence element #{index} has length {len(pair)}; 2 is required"
            )
        target[pair[0]] = pair[1]
        index += 1  # noqa: SIM113 (`enumerate` would be one more generator to compile and run)


def _from_keys(keys: Iterable[Any], value: object) -> dict[Any, Any]:
    return {key: value for key in keys}


def _set_of(iterable: Iterable[Any]) -> set[Any]:
    return {item for item in iterable}


def _add_all(members: set[Any], iterable: Iterable[Any]) -> None:
    for item in iterable:
        members.add(item)


def _call_with_each(
    value: object, method: Callable[[Any, Any], object], arguments: Iterable[Any]
) -> None:
    for argument in arguments:
        method(value, argument)


def _is_within(part: Iterable[Any], whole: Container[Any]) -> bool:
    for item in part:
        if item not in whole:
            return False
    return True


def _is_disjoint(members: Container[Any], iterable: Iterable[Any]) -> bool:
    for item in iterable:
        if item in members:
            return False
    return True


def _differing_items(left: Iterable[tuple[Any, Any]], right: Iterable[tuple[Any, Any]]) -> set[Any]:
    differing = set()
    unmatched = dict(left)
    for key, value in right:
        if key in unmatched and _matches(unmatched[key], value):
            del unmatched[key]
        else:
            differing.add((key, value))
    differing.update(unmatched.items())
    return differing


# Sorting. Up to 63 items are compared just as CPython compares them, so an error or an order that
# contradicts itself comes out the same. Of more, only a consistent order is promised.


def sorted(
    iterable: Iterable[Any], /, *, key: Callable[[Any], Any] | None = None, reverse: bool = False
) -> list[Any]:
    items = list(iterable)
    items.sort(key=key, reverse=reverse)
    return items


def _sort(target: list[Any], key: Callable[[Any], Any] | None, reverse: bool) -> None:
    items = target[:]
    target.clear()
    try:
        keys = items if key is None else [key(item) for item in items]
        if not _sort_plainly(items, keys, reverse):
            _sort_by_comparing(items, keys, reverse)
    finally:
        was_changed = len(target) > 0
        target[:] = items
    if was_changed:
        raise ValueError("list modified during sort")


def _sort_by_comparing(items: list[Any], keys: list[Any], reverse: bool) -> None:
    pairs = list(zip(keys, items))
    if reverse:
        pairs.reverse()
    try:
        if len(pairs) < 64:
            _insertion_sort(pairs)
        else:
            pairs = _merge_sort(pairs)
            _check_order(pairs)
    finally:
        if reverse:
            pairs.reverse()
        items[:] = [item for _, item in pairs]


def _insertion_sort(pairs: list[tuple[Any, Any]]) -> None:
    if len(pairs) < 2:
        return
    is_falling = bool(pairs[1][0] < pairs[0][0])
    run = 2
    while run < len(pairs) and bool(pairs[run][0] < pairs[run - 1][0]) == is_falling:
        run += 1
    if is_falling:
        pairs[:run] = pairs[run - 1 :: -1]
    for index in range(run, len(pairs)):
        key, low, high = pairs[index][0], 0, index
        while low < high:
            middle = (low + high) // 2
            if key < pairs[middle][0]:
                high = middle
            else:
                low = middle + 1
        pairs.insert(low, pairs.pop(index))


def _merge_sort(pairs: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    if len(pairs) < 64:
        _insertion_sort(pairs)
        return pairs
    middle = len(pairs) // 2
    left, right = _merge_sort(pairs[:middle]), _merge_sort(pairs[middle:])
    merged, taken = [], 0
    for pair in left:
        while taken < len(right) and right[taken][0] < pair[0]:
            merged.append(right[taken])
            taken += 1
        merged.append(pair)
    return merged + right[taken:]


def _check_order(pairs: list[tuple[Any, Any]]) -> None:
    for index in range(len(pairs)):
        key = pairs[index][0]
        # Only NaN differs from itself, and the prelude cannot import `math.isnan`.
        is_partial = isinstance(key, (set, frozenset)) or isinstance(key, float) and key != key  # noqa: PLR0124
        if is_partial or index > 0 and key < pairs[index - 1][0]:
            _unsupported("sorting 64 items or more that have no consistent order")


def _item_reprs(*open_containers: object) -> list[str]:
    outer = _begin_writing(open_containers)
    try:
        return [repr(item) for item in _shown_items(open_containers[0])]
    finally:
        _end_writing(outer)


def _maketrans(old: object, new: object = None, deleted: object = "") -> dict[int, Any]:
    if new is None and isinstance(old, dict):
        table: dict[int, Any] = {}
        for key, value in old.items():
            if isinstance(key, str) and len(key) != 1:
                raise ValueError("string keys in translate table must be of length 1")
            if not isinstance(key, (str, int)):
                raise TypeError("keys in translate table must be strings or integers")
            table[ord(key) if isinstance(key, str) else key] = value
        return table
    if not (isinstance(old, str) and isinstance(new, str) and isinstance(deleted, str)):
        _misfit("str.maketrans", old, new)
    if len(old) != len(new):
        raise ValueError("the first two maketrans arguments must have equal length")
    table = {ord(key): ord(value) for key, value in zip(old, new)}
    for key in deleted:
        table[ord(key)] = None
    return table
