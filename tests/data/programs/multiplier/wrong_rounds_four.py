# ICS3U culminating question 1
import random
import math

account = 0
rollsList = []
bankedList = []
sums = [0] * 16
print("Welcome to the Multiplier Game!")
for rnd in range(1, 5):
    print("\nROUND", rnd)
    points = 0
    rolls = 0
    sixes = 0
    again = "y"
    while again == "y":
        die1 = random.randint(1, 9)
        die2 = random.randint(1, 6)
        rolls += 1
        sums[die1 + die2] += 1
        print("You rolled a", die1, "and a", die2)
        if die1 == 1 and die2 == 1:
            print("Snake eyes! You lose everything")
            points = 0
            account = 0
        elif die1 == 1 or die2 == 1:
            points = 0
        elif die1 + die2 == 7:
            points = math.ceil(points / 2)
        else:
            points += die1 + die2
        if die1 == 6 and die2 == 6:
            sixes += 1
        print("Points this round:", points)
        again = input("Roll again? (y/n) ").lower()
    account += points
    if points >= 100:
        account *= 4
    elif points >= 75:
        account *= 3
    elif points >= 50:
        account *= 2
    if sixes >= 5:
        account *= 20
    rollsList.append(rolls)
    bankedList.append(points)
    print("Your account has", account, "points")

prizes = ["Sticker", "Pencil", "Keychain", "Hat", "T-shirt", "Giant bear"]
costs = [10, 25, 60, 150, 400, 1000]
while True:
    print("\nYou have", account, "points to spend")
    for i in range(6):
        print(i + 1, prizes[i], "-", costs[i], "points, max", account // costs[i])
    pick = int(input("Pick a prize (0 to leave): "))
    if pick == 0:
        break
    if 1 <= pick <= 6 and account >= costs[pick - 1]:
        account -= costs[pick - 1]
    else:
        print("You can't get that")

for i in range(5):
    print("Round", i + 1, "rolls:", rollsList[i], "banked:", bankedList[i])
scale = max(sums) // 50 + 1
print("Each star is", scale, "roll(s)")
for s in range(2, 16):
    print(s, "\t", sums[s], "\t", "*" * math.ceil(sums[s] / scale))
