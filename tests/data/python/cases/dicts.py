def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


d = {"b": 1, "a": 2}
d["c"] = 3
d["b"] = 4
del d["a"]
d["a"] = 5
print(d, d.get("z"), d.get("z", 0), d.setdefault("z", []), d.pop("c"), d.pop("c", None))
print(d.popitem(), list(reversed(d)), list(reversed(d.items())))
print({1: "int", 1.0: "float", True: "bool"}, {(1, 2): 3}[1, 2])
print(dict([(1, 2), "ab"], x=3), dict(zip("ab", range(2))), dict.fromkeys("aba", 0))
print({1: 2, 3: 4} == {3: 4, 1: 2}, {1: 2} | {1: 3, 4: 5}, {**d, "b": 0})
d |= [("k", 1)]
d.update({"b": 9}, extra=1)
print(d)

keys, values, items = d.keys(), d.values(), d.items()
d["new"] = 7
print(keys, values, items, len(items), 7 in values, ("new", 7) in items, ["new", 7] in items)
left, right = {1: 1, 2: 2, 3: 3}, {2: 2, 3: 0, 4: 4}
print(left.keys() & right.keys(), left.keys() | right, left.keys() - [1], [1, 9] ^ left.keys())
print(left.items() & right.items(), left.items() - right.items(), left.items() ^ right.items())
print(left.keys() == {1, 2, 3}, left.keys() > {1}, left.items() <= right.items())

for key in left:
    left[key] += 1
print(left)
try:
    for key in left:
        del left[key]
except RuntimeError as error:
    print(error, left)

many = {}
for i in range(1000):
    many[i] = i
    many.pop(i - 3, None)
print(many)

attempt(lambda: d["missing"])
attempt(lambda: d.pop((1, 2)))
attempt(lambda: d[[1]])
attempt(lambda: {}.popitem())
attempt(lambda: dict([1]))
attempt(lambda: dict(["abc"]))
attempt(lambda: {**[1]})
attempt(lambda: left < right)
attempt(lambda: keys[0])
