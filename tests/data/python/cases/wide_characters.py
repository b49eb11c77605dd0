# Positions in long texts whose characters take one to four bytes.
import random

random.seed(5)
for size in (3, 40, 63, 64, 65, 200, 1000):
    text = "a" * random.randrange(size)
    earlier = []
    for _ in range(size):
        text += random.choice("aé’🎲")
        earlier.append(text)
    for start in random.sample(earlier, 3):
        letters = list(start)
        assert [start[i] for i in range(len(start))] == letters
        assert list(reversed(start)) == letters[::-1]
        for _ in range(30):
            a, b = (random.randint(-size * 2, size * 2) for _ in "ab")
            assert start[a:b] == "".join(letters[a:b])
        print(len(start), start[-1], start[a : a + 9], start[::-7][:9], start.find("é", a, b))

dice = "Σ🎲" * 100_000
print(sum(dice[i] == "🎲" for i in range(len(dice))), dice[199_990:])
