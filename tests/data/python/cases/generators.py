def numbers(limit):
    print("started")
    for n in range(limit):
        yield n
    print("ended")


lazy = numbers(3)
print("made")
print(next(lazy), list(lazy), list(lazy), next(lazy, "empty"))


def flatten(items):
    for item in items:
        if isinstance(item, list):
            yield from flatten(item)
        else:
            yield item


print(*flatten([1, [2, [3, []], 4]]))


def fibonacci():
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b


print(list(zip("abcdef", fibonacci())), any(n > 100 for n in fibonacci()), 8 in fibonacci())
items = [1, 2]
squares = (n * n for n in items)
items.append(3)
first, *rest = squares
print(first, rest, sum(squares))


def failing():
    try:
        yield 1
        yield 1 // 0
    except ZeroDivisionError:
        yield "caught"
        raise


try:
    for n in failing():
        print(n)
except ZeroDivisionError as error:
    print(error)
