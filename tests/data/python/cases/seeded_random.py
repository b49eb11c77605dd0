import random
from collections import deque

for seed in [0, 42, -7, 2**70]:
    random.seed(seed)
    print(random.random(), random.uniform(1, 2), random.randint(1, 6), random.randint(0, 10**30))
    print(random.randrange(10), random.randrange(20, 0, -3), random.getrandbits(70))
    print(random.choice("abc"), random.choice(deque([1, 2, 3])), random.choice(range(5, 99, 7)))
    print(random.choices("abc", k=3), random.choices("abc", [5, 1, 2.5], k=3))
    cards = list(range(10))
    random.shuffle(cards)
    print(cards, random.sample(cards, 3), random.sample(range(1000), 7))
    print([round(random.gauss(0, 1), 9) for _ in range(3)])
for work in [lambda: random.randint(2, 1), lambda: random.choice([]), lambda: random.sample([1], 2)]:
    try:
        work()
    except (ValueError, IndexError) as error:
        print(type(error).__name__, error)
