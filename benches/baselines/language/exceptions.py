class TooLow(Exception):
    pass


def read_mark(text, bonuses):
    mark = int(text)
    if mark < 10:
        raise TooLow(text)
    return mark + bonuses[mark % 4]


def main():
    texts = ["42", "seven", "3", "81", "", "19", "100", "55"]
    bonuses = {0: 1, 1: 2, 2: 3}
    total = 0
    for turn in range(600000):
        try:
            total += read_mark(texts[turn % 8], bonuses)
        except (ValueError, KeyError):
            total -= 1
        except TooLow as error:
            total += len(str(error))
        finally:
            total %= 1000003
    return total


print(main())
