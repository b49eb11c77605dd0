"""On the first throw 7 and 11 win, and 2, 3 and 12 lose. Any other total must come again before a 7."""
from random import randint


def throw():
    return randint(1, 6) + randint(1, 6)


def wins_a_game():
    point = throw()
    if point in (2, 3, 7, 11, 12):
        return point in (7, 11)
    while True:
        roll = throw()
        if roll in (point, 7):
            return roll == point


games = int(input("How many games? "))
wins = sum(1 for _ in range(games) if wins_a_game())
# Five standard errors.
assert abs(wins / games - 244 / 495) < 2.5 / games ** 0.5
print(f"You won {wins / games:.1%} of them.")
