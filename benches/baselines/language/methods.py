def initials(line):
    return "".join(word[0].upper() for word in line.split() if word.isalpha())


def score(line):
    words = [word.strip(".,").lower() for word in line.replace("-", " ").split()]
    vowels = sum(word.count("e") + word.count("a") for word in words)
    long_words = [word for word in words if len(word) > 4 and not word.startswith("f")]
    return vowels + len(", ".join(long_words)) + line.find("dice")


def main():
    line = "Roll the nine-sided and the six-sided dice, then bank before your luck runs out."
    total = 0
    for attempt in range(30000):
        total += score(line) + len(initials(line))
        total += sum([n * n for n in range(40) if n % 3 != 0])
    return total


print(main())
