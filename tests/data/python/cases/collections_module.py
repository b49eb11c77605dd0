def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


from collections import Counter, defaultdict, deque

letters = Counter("mississippi")
print(letters, letters["z"], "z" in letters, letters.most_common(2), letters.total(), Counter())
letters["m"] += 1
letters.subtract("sssss")
del letters["absent"]
print(letters, dict(letters), "".join(letters.elements()), +letters, -letters)
a, b = Counter(a=3, b=1), Counter({"a": 1, "c": 2})
print(a + b, a - b, a | b, a & b, a == Counter(a=3, b=1, c=0), a <= a + b, a == {"a": 3, "b": 1})
a += b
a -= Counter(b=5)
print(a, a.copy(), isinstance(a, dict), a | {"z": 0}, {"z": 0} | a)

groups = defaultdict(list)
for word in ["ant", "bee", "asp"]:
    groups[word[0]].append(word)
print(groups, groups.get("z"), len(groups), groups["z"], len(groups), groups.default_factory)
tree = defaultdict(lambda: defaultdict(int))
tree["a"]["b"] += 1
print(tree["a"], defaultdict(int, a=1) | {"b": 2}, defaultdict(), groups == dict(groups))
attempt(lambda: defaultdict()[1])
attempt(lambda: defaultdict(0))

queue = deque([1, 2, 3])
queue.append(4)
queue.appendleft(0)
queue.rotate(2)
queue.extendleft("ab")
print(queue, queue.pop(), queue.popleft(), queue[0], queue[-1], len(queue), list(reversed(queue)))
recent = deque(range(10), maxlen=3)
recent.appendleft("x")
print(recent, recent.maxlen, 7 in recent, recent == deque(["x", 7, 8]), bool(deque()), recent * 2)
try:
    for item in queue:
        queue.append(item)
except RuntimeError as error:
    print(error)
attempt(lambda: deque().popleft())
attempt(lambda: queue[99])
attempt(lambda: queue[1:])
attempt(lambda: queue.remove(99))
attempt(lambda: {queue})
