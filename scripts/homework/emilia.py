"""An Emilia number has two pairs of factors where the sum of one is the difference of the other."""
import math


def is_emilia(n):
    pairs = [(small, n // small) for small in range(1, math.isqrt(n) + 1) if n % small == 0]
    differences = [large - small for small, large in pairs]
    return any(small + large in differences for small, large in pairs)


if __name__ == "__main__":
    found = [n for n in range(1, 1001) if is_emilia(n)]
    assert found[:3] == [6, 24, 30]
    for n in found:
        print(n, end=" ")
    print()
    print("There are", len(found), "Emilia numbers.")
