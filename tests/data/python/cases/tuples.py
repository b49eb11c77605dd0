def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


t = (1, "a", [2])
t[2].append(3)
print(t, t + (4,), t * 2, t[::-1], t[-1], t.count(1), t.index("a"), tuple("ab"), tuple())
print(tuple(t) is t, t[:] is t, (1, 2) < (1, 3), (1,) < (1, 0), (1, None) == (1, None))
print(hash((1, 2)), hash(()), hash((1, (2.5, -1))), hash((1.0, True)) == hash((1, 1)))
u = t
u += (5,)
print(t, u)
first, *middle, last = range(5)
print(first, middle, last)
try:
    t[0] = 2
except TypeError as error:
    print(error)
try:
    del t[0]
except TypeError as error:
    print(error)
try:
    t[2] += [4]
except TypeError:
    print(t)
attempt(lambda: t[3])
attempt(lambda: t["a"])
attempt(lambda: t.index(9))
attempt(lambda: hash(t))
attempt(lambda: t + [1])
attempt(lambda: (1, 2) < (1, "a"))
