"""Sums are exact fractions, so each result is rounded only once."""

import math as _math

if False:  # For the type checker alone.
    from collections.abc import Iterable
    from typing import Any

    from native import _type_name, _unsupported


class StatisticsError(ValueError):
    pass


def _numerators(data: list[float]) -> tuple[list[int], int]:
    """The numbers as fractions with one denominator."""
    for number in data:
        if not isinstance(number, (int, float)):
            raise TypeError(f"can't convert type '{_type_name(number)}' to numerator/denominator")
        if isinstance(number, float) and not _math.isfinite(number):
            _unsupported("statistics of infinities and NaNs")
    ratios = [number.as_integer_ratio() for number in data]
    # Each is a power of two, so the largest is a multiple of all.
    common = max([bottom for _, bottom in ratios])
    return [top * (common // bottom) for top, bottom in ratios], common


def _quotient(top: int, bottom: int, data: list[float]) -> float:
    """Whole numbers give a whole number, if it comes out even."""
    # A list comprehension spares resuming a generator for each number.
    if top % bottom == 0 and not any([isinstance(number, float) for number in data]):  # noqa: C419
        return top // bottom
    return top / bottom


def mean(data: Iterable[float]) -> float:
    data = list(data)
    if not data:
        raise StatisticsError("mean requires at least one data point")
    tops, bottom = _numerators(data)
    return _quotient(sum(tops), bottom * len(data), data)


def fmean(data: Iterable[float], weights: Iterable[float] | None = None) -> float:
    if weights is not None:
        _unsupported("`weights` in `statistics.fmean`")
    data = list(data)
    if not data:
        raise StatisticsError("fmean requires at least one data point")
    return _math.fsum(data) / len(data)


def _middle(data: Iterable[Any]) -> list[Any]:
    """The one or two items in the middle."""
    data = sorted(data)
    if not data:
        raise StatisticsError("no median for empty data")
    return data[(len(data) - 1) // 2 : len(data) // 2 + 1]


def median(data: Iterable[Any]) -> Any:
    middle = _middle(data)
    return middle[0] if len(middle) == 1 else (middle[0] + middle[1]) / 2


def median_low(data: Iterable[Any]) -> Any:
    return _middle(data)[0]


def median_high(data: Iterable[Any]) -> Any:
    return _middle(data)[-1]


def multimode(data: Iterable[Any]) -> list[Any]:
    counts: dict[Any, int] = {}
    for item in data:
        counts[item] = counts.get(item, 0) + 1
    most = max(counts.values(), default=0)
    return [item for item in counts if counts[item] == most]


def mode(data: Iterable[Any]) -> Any:
    modes = multimode(data)
    if not modes:
        raise StatisticsError("no mode for empty data")
    return modes[0]


def _spread(name: str, data: list[float], centre: float | None, is_a_sample: bool) -> tuple[int, int]:
    """The variance, as a numerator and a denominator."""
    if centre is not None:
        _unsupported(f"a given mean in `statistics.{name}`")
    count = len(data)
    if count <= is_a_sample:
        least = "two data points" if is_a_sample else "one data point"
        raise StatisticsError(f"{name} requires at least {least}")
    tops, bottom = _numerators(data)
    squares = count * sum([top * top for top in tops]) - sum(tops) ** 2
    return squares, bottom * bottom * count * (count - is_a_sample)


def _root(top: int, bottom: int) -> float:
    # The root gets more bits than a float has, and one more that says whether it is exact.
    places = bottom.bit_length() + 64
    scaled = top << 2 * places
    root = _math.isqrt(scaled // bottom)
    return (2 * root + (root * root * bottom != scaled)) / (2 << places)


def variance(data: Iterable[float], xbar: float | None = None) -> float:
    data = list(data)
    return _quotient(*_spread("variance", data, xbar, True), data)


def pvariance(data: Iterable[float], mu: float | None = None) -> float:
    data = list(data)
    return _quotient(*_spread("pvariance", data, mu, False), data)


def stdev(data: Iterable[float], xbar: float | None = None) -> float:
    return _root(*_spread("stdev", list(data), xbar, True))


def pstdev(data: Iterable[float], mu: float | None = None) -> float:
    return _root(*_spread("pstdev", list(data), mu, False))
