def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


words = ["pear", "Fig", "apple", "kiwi", "fig", "émile", "a much longer text"]
print(sorted(words), sorted(words, key=str.lower), sep="\n")
print(sorted(words, key=len), sorted(words, key=len, reverse=True), sep="\n")
print(sorted([1, 1.0, True, 0.5, -(10**20)]), sorted({3: 1, 2: 2}), sorted("bca"), sorted([]))
print(sorted([(2, "b"), (1, None), (2, "a")]), sorted([[2], [], [1, 5]]))
print(sorted([{1, 2}, {3}, {1}, set()]), words.sort(), words[0])


class Card:
    def __init__(self, rank, name):
        self.rank, self.name = rank, name

    def __lt__(self, other):
        return self.rank < other.rank

    def __repr__(self):
        return f"{self.rank}/{self.name}"


for size in (9, 150):
    cards = [Card(i * 7 % 5, i) for i in range(size)]
    print(sorted(cards), sorted(cards, reverse=True), min(cards), max(cards), sep="\n")

items = [3, 1, 2]
items.sort(key=lambda item: print(item, items) or -item)
print(items)
attempt(lambda: items.sort(key=lambda item: items.append(0) or item))
attempt(lambda: items.sort(key=lambda item: 1 // (item - 2)))
print(items)
attempt(lambda: sorted([1, "a"]))
attempt(lambda: sorted([3, 1, 2, None]))
attempt(lambda: sorted([{}, {}]))
attempt(lambda: sorted(5))
