games = int(input())
print(f"Won {round(games * 244 / 495)} of {games} games")
