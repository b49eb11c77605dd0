def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


bounds = [None, -9, -2, 0, 1, 4, 9]
for step in [None, 2, -1, -3]:
    for start in bounds:
        print(["abcde"[start:stop:step] for stop in bounds])
        print([range(3, 13, 2)[start:stop:step] for stop in bounds])
        left = []
        for stop in bounds:
            items = list("abcde")
            del items[start:stop:step]
            left.append("".join(items))
        print(left)

items = list(range(6))
items[1:3] = "abc"
items[:0] = [None]
items[5:2] = ["between"]
items[len(items) :] = items
print(items)
items[::5] = "wxyz"
items[::-1] = items
print(items)
items[:] = (x for x in items if isinstance(x, int))
print(items)

middle = slice(1, -1)
print(middle, "héllo wörld"[middle], "héllo"[::-1], "héllo"[-4], (1, 2, 3)[middle], items[: 10**30])
try:
    items[::2] = [1]
except ValueError as error:
    print(error)
try:
    items[:1] = 1
except TypeError as error:
    print(error)
attempt(lambda: items[::0])
attempt(lambda: items[1.0:])
attempt(lambda: "abc"[3])
attempt(lambda: str(1)["a"])
attempt(lambda: {}[1:2])
