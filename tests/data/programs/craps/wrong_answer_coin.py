import random
games = int(input())
print(f"You won {sum(random.random() < 0.5 for _ in range(games))} of {games} games")
