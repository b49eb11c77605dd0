"""Fairground's dice, worked out from docs/dice.md alone."""

from collections.abc import Iterator

MAX = 2**64 - 1


def key(name: str, seed: str) -> int:
    value = 0xCBF29CE484222325
    for byte in f"{name}:{seed}".encode():
        value = (value ^ byte) * 0x100000001B3 & MAX
    return value


def child(parent: int, index: int) -> int:
    z = parent + (index + 1) * 0x9E3779B97F4A7C15 & MAX
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MAX
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MAX
    return z ^ z >> 31


def rotate(word: int, by: int) -> int:
    return (word << by | word >> 64 - by) & MAX


def generator(parent: int) -> Iterator[int]:
    a, b, c, d = (child(parent, index) for index in range(4))
    while True:
        yield rotate(a + d & MAX, 23) + a & MAX
        shifted = b << 17 & MAX
        c ^= a
        d ^= b
        b ^= c
        a ^= d
        c ^= shifted
        d = rotate(d, 45)


def die(words: Iterator[int], sides: int) -> int:
    return 1 + next(word % sides for word in words if word < MAX - MAX % sides)


if __name__ == "__main__":
    stream = generator(key("multiplier", "42"))
    assert [die(stream, sides) for sides in (9, 6, 9, 6)] == [2, 4, 2, 6]
