def show(a, b=2, *rest, c, d=4, **named):
    print(a, b, rest, c, d, named)


show(1, c=3)
show(1, 2, 3, 4, d=0, c=5, e=6)
show(*[1, 2, 3], **{"c": 1, "z": 2})


def collect(item, into=[]):
    into.append(item)
    return into


print(collect(1), collect(2, []), collect(3))


def twice(function):
    def wrapper(*values, **named):
        return function(function(*values, **named))

    return wrapper


@twice
def double(n: int) -> int:
    """Doubles."""
    return 2 * n


print(double(n=3), double.__name__, (lambda: None)())


def pair(a, /, b):
    return a, b


for call in (lambda: pair(1), lambda: pair(1, 2, 3), lambda: pair(1, 2, b=3), lambda: pair(1, c=2)):
    try:
        call()
    except TypeError as error:
        print(error)


def forever(n):
    return forever(n + 1)


try:
    forever(0)
except RecursionError:
    print("too deep")
