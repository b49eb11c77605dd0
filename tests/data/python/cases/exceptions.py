class TooSmall(ValueError):
    def __init__(self, amount):
        super().__init__(f"{amount} is too small")
        self.amount = amount


def attempt(n):
    try:
        if n == 1:
            raise TooSmall(n)
        if n == 2:
            return [][n]
        if n == 3:
            return "returned"
    except ValueError as error:
        print("value", error, error.amount, error.args, repr(error))
    except (KeyError, IndexError) as error:
        print("lookup", error)
        raise
    else:
        print("else")
    finally:
        print("finally", n)


for n in range(4):
    try:
        print(attempt(n))
    except LookupError as error:
        print("again", type(error).__name__)


def overridden():
    for n in range(3):
        try:
            if n == 0:
                continue
            return n
        finally:
            if n == 1:
                continue
            print("leaving", n)


print(overridden())
try:
    try:
        int("x")
    except ValueError as error:
        raise RuntimeError("outer") from error
except RuntimeError as error:
    print(error, isinstance(error, Exception))
try:
    assert 1 > 2, "no"
except AssertionError as error:
    print(repr(error))
print(repr(KeyError("a")), KeyError("a"), Exception(1, 2), repr(Exception()))
print("before the end")
raise TooSmall(0)
