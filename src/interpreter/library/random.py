"""After `seed(n)`, each function draws what CPython's draws, so their results agree."""

import math as _math

if False:  # For the type checker alone.
    from collections.abc import Iterable, MutableSequence, Sequence
    from typing import Any

    from native import _below, _bound, _seed, _type_name, _unsupported, randint, random

_spare_normal: float | None = None


def seed(a: object = None, version: int = 2) -> None:
    global _spare_normal
    _seed(a)
    _spare_normal = None


def uniform(a: float, b: float) -> float:
    return a + (b - a) * random()


def randrange(start: int, stop: int | None = None, step: int = 1) -> int:
    start = _bound(start, "arg 1")
    if stop is None:
        if step != 1:
            raise TypeError("Missing a non-None stop argument")
        if start <= 0:
            raise ValueError("empty range for randrange()")
        return _below(start)
    stop, step = _bound(stop, "stop"), _bound(step, "step")
    if step == 1:
        return randint(start, stop - 1)
    if step == 0:
        raise ValueError("zero step for randrange()")
    count = -((start - stop) // step)
    if count <= 0:
        raise ValueError("empty range for randrange()")
    return start + step * _below(count)


def shuffle(x: MutableSequence[Any]) -> None:
    for last in range(len(x) - 1, 0, -1):
        other = _below(last + 1)
        x[last], x[other] = x[other], x[last]


def sample(population: Sequence[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
    if counts is not None:
        _unsupported("`counts` in `random.sample`")
    if not isinstance(population, (list, tuple, str, range)) and _type_name(population) != "deque":
        raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("Sample larger than population or is negative")
    chosen: list[Any] = [None] * k
    # From a small population, items are taken out. From a large one, repeats are drawn again.
    if size <= 21 + (4 ** _math.ceil(_math.log(3 * k, 4)) if k > 5 else 0):
        left = list(population)
        for place in range(k):
            index = _below(len(left))
            chosen[place] = left[index]
            left[index] = left[-1]
            left.pop()
        return chosen
    taken: set[int] = set()
    while len(taken) < k:
        index = _below(size)
        if index not in taken:
            chosen[len(taken)] = population[index]
            taken.add(index)
    return chosen


def choices(
    population: Sequence[Any],
    weights: Any = None,
    *,
    cum_weights: list[float] | None = None,
    k: int = 1,
) -> list[Any]:
    size = len(population)
    if weights is None and cum_weights is None:
        return [population[int(random() * size)] for _ in range(k)]
    if cum_weights is None:
        if isinstance(weights, int):
            raise TypeError(f"The number of choices must be a keyword argument: k={weights!r}")
        cum_weights = []
        for weight in weights:
            cum_weights.append(cum_weights[-1] + weight if cum_weights else weight)
    elif weights is not None:
        raise TypeError("Cannot specify both weights and cumulative weights")
    if len(cum_weights) != size:
        raise ValueError("The number of weights does not match the population")
    total = cum_weights[-1] + 0.0
    if total <= 0:
        raise ValueError("Total of weights must be greater than zero")
    if not _math.isfinite(total):
        raise ValueError("Total of weights must be finite")
    return [population[_first_above(cum_weights, random() * total)] for _ in range(k)]


def _first_above(totals: Sequence[float], point: float) -> int:
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) // 2
        if point < totals[middle]:
            high = middle
        else:
            low = middle + 1
    return low


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    """The Box-Muller transform, which gives two numbers at a time."""
    global _spare_normal
    normal, _spare_normal = _spare_normal, None
    if normal is None:
        angle = random() * _math.tau
        radius = _math.sqrt(-2.0 * _math.log(1.0 - random()))
        normal, _spare_normal = _math.cos(angle) * radius, _math.sin(angle) * radius
    return mu + normal * sigma
