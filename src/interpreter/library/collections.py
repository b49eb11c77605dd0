if False:  # For the type checker alone.
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, NoReturn, Self

    from native import _type_name, _whole


def _positive(counts: Iterable[tuple[Any, Any]]) -> "Counter":
    return Counter({item: count for item, count in counts if count > 0})


# A parent is evaluated, unlike an annotation, so `dict` cannot take `Any` here or below.
class Counter(dict):  # type: ignore[type-arg]
    def __init__(self, iterable: Iterable[Any] | None = None, /, **counts: Any) -> None:
        self.update(iterable, **counts)

    def __missing__(self, item: object) -> int:
        return 0

    def __delitem__(self, item: object) -> None:
        self.pop(item, None)

    def __repr__(self) -> str:
        if not self:
            return f"{type(self).__name__}()"
        try:
            counts = dict(self.most_common())
        except TypeError:
            counts = dict(self)
        return f"{type(self).__name__}({counts!r})"

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], v: object = None) -> NoReturn:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self) -> Self:
        return type(self)(self)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None or n >= len(ranked) else ranked[: max(_whole(n), 0)]

    def elements(self) -> Iterator[Any]:
        return (item for item, count in self.items() for _ in range(count))

    def update(self, iterable: Any = None, /, **counts: Any) -> None:
        if isinstance(iterable, dict):
            if self:
                for item, count in iterable.items():
                    self[item] = count + self.get(item, 0)
            else:
                dict.update(self, iterable)
        elif iterable is not None:
            for item in iterable:
                self[item] = self.get(item, 0) + 1
        if counts:
            self.update(counts)

    def subtract(self, iterable: Iterable[Any] | None = None, /, **counts: Any) -> None:
        if isinstance(iterable, dict):
            for item, count in iterable.items():
                self[item] = self.get(item, 0) - count
        elif iterable is not None:
            for item in iterable:
                self[item] = self.get(item, 0) - 1
        if counts:
            self.subtract(counts)

    def _paired(self, other: "Counter") -> list[tuple[Any, Any, Any]]:
        """Each item of either counter, with both its counts."""
        return [(item, self.get(item, 0), other.get(item, 0)) for item in {**self, **other}]

    def _holds(self, other: object, test: Callable[[Any, Any], bool]) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(test(own, theirs) for _, own, theirs in self._paired(other))

    def __eq__(self, other: object) -> Any:
        return self._holds(other, lambda own, theirs: own == theirs)

    def __le__(self, other: object) -> Any:
        return self._holds(other, lambda own, theirs: own <= theirs)

    def __ge__(self, other: object) -> Any:
        return self._holds(other, lambda own, theirs: own >= theirs)

    def __lt__(self, other: object) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def _combined(self, other: object, combine: Callable[[Any, Any], Any]) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return _positive((item, combine(own, theirs)) for item, own, theirs in self._paired(other))

    def __add__(self, other: Any) -> Any:
        return self._combined(other, lambda own, theirs: own + theirs)

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, lambda own, theirs: own - theirs)

    def __or__(self, other: Any) -> Any:
        return self._combined(other, max)

    def __and__(self, other: Any) -> Any:
        return self._combined(other, lambda own, theirs: min(theirs, own))

    def __pos__(self) -> "Counter":
        return _positive(self.items())

    def __neg__(self) -> "Counter":
        return _positive((item, -count) for item, count in self.items())

    def _keep_positive(self) -> Self:
        for item, count in list(self.items()):
            if not count > 0:
                del self[item]
        return self

    def __iadd__(self, other: Any) -> Self:
        self.update(dict(other.items()))
        return self._keep_positive()

    def __isub__(self, other: Any) -> Self:
        self.subtract(dict(other.items()))
        return self._keep_positive()

    def __ior__(self, other: Any) -> Self:
        for item, count in other.items():
            if count > self[item]:  # noqa: PLR1730 (`max` would also store missing items)
                self[item] = count
        return self._keep_positive()

    def __iand__(self, other: Any) -> Self:
        for item, count in self.items():
            self[item] = min(count, other[item])
        return self._keep_positive()


class defaultdict(dict):  # type: ignore[type-arg]
    def __init__(self, factory: Callable[[], Any] | None = None, /, *source: Any, **named: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = factory
        self.update(*source, **named)

    def __missing__(self, key: object) -> Any:
        factory = self.default_factory
        if factory is None:
            raise KeyError(key)
        self[key] = value = factory()
        return value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict(self)!r})"

    @classmethod
    def fromkeys(cls, keys: Iterable[Any], value: object = None, /) -> Self:
        return cls(None, dict.fromkeys(keys, value))

    def copy(self) -> Self:
        return type(self)(self.default_factory, self)

    def _union(self, left: object, right: object) -> Any:
        if not isinstance(left, dict) or not isinstance(right, dict):
            return NotImplemented
        return type(self)(self.default_factory, {**left, **right})

    def __or__(self, other: Any) -> Any:
        return self._union(self, other)

    def __ror__(self, other: object) -> Any:
        return self._union(other, self)


class deque:
    """A list is quick at both ends, so it holds the items."""

    def __init__(self, iterable: Iterable[Any] = (), maxlen: int | None = None) -> None:
        if maxlen is not None and not isinstance(maxlen, int):
            raise TypeError("an integer is required")
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._items: list[Any] = []
        self._maxlen = None if maxlen is None else int(maxlen)
        self._changes = 0
        self.extend(iterable)

    @property
    def maxlen(self) -> int | None:
        return self._maxlen

    def append(self, item: object, /) -> None:
        self._changes += 1
        self._items.append(item)
        if self._maxlen is not None and len(self._items) > self._maxlen:
            self._items.pop(0)

    def appendleft(self, item: object, /) -> None:
        self._changes += 1
        self._items.insert(0, item)
        if self._maxlen is not None and len(self._items) > self._maxlen:
            self._items.pop()

    def pop(self) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        self._changes += 1
        return self._items.pop()

    def popleft(self) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        self._changes += 1
        return self._items.pop(0)

    def extend(self, iterable: Iterable[Any], /) -> None:
        for item in list(self) if iterable is self else iterable:
            self.append(item)

    def extendleft(self, iterable: Iterable[Any], /) -> None:
        for item in list(self) if iterable is self else iterable:
            self.appendleft(item)

    def insert(self, index: int, item: object, /) -> None:
        if len(self._items) == self._maxlen:
            raise IndexError("deque already at its maximum size")
        self._items.insert(index, item)
        self._changes += 1

    def remove(self, item: object, /) -> None:
        del self[self.index(item)]

    def clear(self) -> None:
        self._changes += len(self._items)
        self._items.clear()

    def copy(self) -> Self:
        return type(self)(self, self._maxlen)

    __copy__ = copy

    def count(self, item: object, /) -> int:
        return self._items.count(item)

    def index(self, item: object, /, *bounds: int) -> int:
        try:
            return self._items.index(item, *bounds)
        except ValueError:
            pass
        raise ValueError(f"{item!r} is not in deque")

    def reverse(self) -> None:
        self._changes += 1
        self._items.reverse()

    def rotate(self, steps: int = 1, /) -> None:
        steps, items = _whole(steps), self._items
        if len(items) < 2:
            return
        self._changes += 1
        steps %= len(items)
        if steps <= len(items) // 2:
            for _ in range(steps):
                items.insert(0, items.pop())
        else:
            for _ in range(len(items) - steps):
                items.append(items.pop(0))

    def _checked(self, index: object) -> int:
        if not isinstance(index, int):
            raise TypeError(f"sequence index must be integer, not '{_type_name(index)}'")
        if not -len(self._items) <= index < len(self._items):
            raise IndexError("deque index out of range")
        return index

    def __getitem__(self, index: int) -> Any:
        return self._items[self._checked(index)]

    def __setitem__(self, index: int, item: object) -> None:
        self._items[self._checked(index)] = item

    def __delitem__(self, index: int) -> None:
        del self._items[self._checked(index)]
        self._changes += 1

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def _watched(self, items: Iterable[Any], changes: int) -> Iterator[Any]:
        for item in items:
            if self._changes != changes:
                break
            yield item
        if self._changes != changes:
            raise RuntimeError("deque mutated during iteration")

    def __iter__(self) -> Iterator[Any]:
        return self._watched(self._items, self._changes)

    def __reversed__(self) -> Iterator[Any]:
        return self._watched(reversed(self._items), self._changes)

    def __repr__(self) -> str:
        limit = "" if self._maxlen is None else f", maxlen={self._maxlen}"
        return f"{type(self).__name__}({self._items!r}{limit})"

    def __eq__(self, other: object) -> bool:
        return self._items == other._items if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self._items < other._items if isinstance(other, deque) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self._items <= other._items if isinstance(other, deque) else NotImplemented

    def __add__(self, other: Iterable[Any]) -> Self:
        if not isinstance(other, deque):
            raise TypeError(f'can only concatenate deque (not "{_type_name(other)}") to deque')
        return type(self)(self._items + other._items, self._maxlen)

    def __iadd__(self, other: Iterable[Any]) -> Self:
        self.extend(other)
        return self

    def __mul__(self, times: int) -> Self:
        return type(self)(self._items * times, self._maxlen)

    def __rmul__(self, times: int) -> Self:
        return NotImplemented if isinstance(times, (str, list, tuple)) else self * times

    def __imul__(self, times: int) -> Self:
        items = self._items * times
        self.clear()
        self.extend(items)
        return self
