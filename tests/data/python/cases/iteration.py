def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def noisy(items):
    for item in items:
        print("giving", item)
        yield item


pairs = zip(noisy([1, 2, 3]), "ab")
print("nothing yet")
print(list(pairs), list(pairs))
doubled = map(lambda x: x * 2, noisy([1, 2, 3]))
print(next(doubled), 4 in doubled, list(doubled), next(doubled, "done"))
print(any(noisy([0, 1, 2])), all(noisy([1, 0, 2])), any([]), all([]))
print(list(filter(None, [0, 1, "", "a"])), list(filter(str.isdigit, "a1b2")))
print(list(enumerate("ab", start=1)), list(map(pow, [2, 3], [3, 2, 1])), list(zip()))
print(list(zip(*[[1, 2], [3, 4], [5, 6]])), list(reversed("abc")), list(reversed((1, 2))))
same = iter(range(7))
print(list(zip(same, same)))

items = [1]
iterator = iter(items)
items.append(2)
print(iter(iterator) is iterator, list(iterator))
items.append(3)
print(list(iterator))
print(list(iter(items.pop, 1)))

print(min(3, 1, 2), max("a", "b"), max([1, 1.0]), min([], default=None), max("ab", "c", key=len))
print(max({1: 5, 2: 3}.items(), key=lambda pair: pair[1]), min(x for x in [2, 1]))
print(sum([0.1] * 10), sum([[1], [2]], []), sum([2**62] * 4), sum((True, 2), start=3))


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left


class Squares:
    def __len__(self):
        return 4

    def __getitem__(self, index):
        return [0, 1, 4, 9][index]


print(list(Countdown(3)), next(Countdown(0), "none"), sorted(Countdown(3)), 1 in Countdown(3))
print(list(Squares()), list(reversed(Squares())), 4 in Squares(), Squares()[1:3], max(Squares()))

attempt(lambda: zip([1], 2))
attempt(lambda: map(str, None))
attempt(lambda: enumerate([], "1"))
attempt(lambda: reversed({1}))
attempt(lambda: next([1]))
attempt(lambda: next(iter([])))
attempt(lambda: len(map(str, [])))
attempt(lambda: list(zip([1], [1, 2], strict=True)))
attempt(lambda: list(zip([1], [1], [], strict=True)))
attempt(lambda: max([]))
attempt(lambda: max(1))
attempt(lambda: min(1, "a"))
attempt(lambda: sum(["a"]))
attempt(lambda: sum(["a"], ""))
