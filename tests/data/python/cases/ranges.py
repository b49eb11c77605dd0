def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


r = range(10, -5, -3)
print(r, list(r), len(r), r[1], r[-1], r.index(4), r.count(4), list(reversed(r)))
print(7 in r, 8 in r, 7.0 in r, "7" in r, bool(range(0)), range(True))
print(range(0) == range(5, 2), range(1, 2, 5) == range(1, 2), range(3) == [0, 1, 2])
print(len(range(10**12)), 10**11 in range(10**12), range(10**12)[-1], sum(range(101)))
print({range(3): 1}[range(0, 3, 1)])
attempt(lambda: range(1.5))
attempt(lambda: range("3"))
attempt(lambda: range(1, 2, 0))
attempt(lambda: r[9])
attempt(lambda: r.index(5))
