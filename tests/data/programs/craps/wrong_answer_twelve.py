import random

def throw():
    return random.randint(1, 6) + random.randint(1, 6)

def wins():
    point = throw()
    if point in (7, 11, 2, 3, 12):
        return point in (7, 11, 12)
    while (total := throw()) not in (7, point):
        pass
    return total == point

games = int(input("Games: "))
print("The probability of winning is", sum(wins() for _ in range(games)) / games)
