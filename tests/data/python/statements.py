'''Statements whose order and layout matter.

The "lines" of a docstring # hold anything (
'''
import math as m
from math import pi, floor as down
from typing import List


def first(xs: List[int], usual=None, more=[-1, "a"]) -> int | None:
	"""Indented with tabs."""
	for x in xs:
		if x > 0: return x
		elif x < -9: break
		else: continue
	return usual if usual is not None else more[0]


def later(): ...


assert [first([0, 3]), first([]), first([-10, 5], 0)] == [3, -1, 0] and later() is None
assert m.ceil(pi) == 4 and down(m.e) == 2 and first([], 0) is not False

xs = [1,100,
      7]  # three items
at = 0
at, xs[at] = 2, 9
assert xs == [1, 100, 9]
(a, b), c = whole = [[1, 2], 3]
assert a + b == c and whole[1] == 3
start, end = 0, len(xs)
total: int = +5
assert end - start == 3 and total / 2. == 2.5

grid = [[0] * 2 for _ in range(2)]
grid[1].insert(-9, 4)
grid[0].extend("ab")
del grid[0][0]
grid[1].sort(reverse=True)
assert grid == [[0, "a", "b"], [4, 0, 0]] and "a b".split().pop() == "b"

n = 5
assert [n for n in range(n)] == [0, 1, 2, 3, 4] and n == 5
assert [[a * b for a in range(b)] for b in (1, 2)] == [[0], [0, 2]]
assert [(i, a) for i, (a, _) in enumerate(zip("xy", "zz"), start=1)] == [(1, "x"), (2, "y")]
assert any(1 // n for n in (1, 0)) and not all(1 // n for n in (2, 0))
assert sum(n for n in range(3000000)) == 4499998500000
assert True, 1 // 0
assert f"""{n}
"a\"""" == '5\n"a"'

prizes = [3, 1]
prizes.sort()
smallest = (prizes[0] if prizes
            else 0)
decode = smallest
assert prizes == [1, 3] and decode == 1
