import random

for turn in range(5):
    print(random.randint(1, 9), random.randint(1, 6))
