def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print({100, 8, 16, 1, -1, 33}, set([100, 8, 16, 1, -1, 33]), {x * 37 for x in range(30)})
print({(1, 2), (2, 1), (0, 0), (5, 5)}, {0.5, 2.5, 1, True, 10**20}, set(), frozenset([9, 1]))
a, b = set(range(0, 100, 7)), set(range(0, 100, 3))
print(a | b, a & b, a - b, a ^ b, sep="\n")
print(a.union([1], [2]), a.intersection(range(50), b), a.difference([0], [7]), sep="\n")
print(a <= a, a < a, {0} < a, a.isdisjoint([1]), a.issubset(range(99)), a.issuperset([7]))
alias = a
a -= b
a |= {64, 128}
a ^= {64, 256}
a &= set(range(300))
a.update([5], (6,))
a.discard(1000)
a.remove(7)
print(alias, a.pop(), a.pop(), a.copy())
nested = {frozenset([1, 2]), frozenset([3]), frozenset()}
print(nested, {2, 1} in nested, frozenset([1]) | {2}, {1} == frozenset([1]))
print(sorted(set("mississippi")))
try:
    for member in a:
        a.add(member + 1000)
except RuntimeError as error:
    print(error)
attempt(lambda: {[1]})
attempt(lambda: {1}.remove(2))
attempt(lambda: set().pop())
attempt(lambda: {1} | [2])
attempt(lambda: a[0])
