class Money:
    def __init__(self, cents):
        self.cents = cents

    def __repr__(self):
        return f"{type(self).__name__}({self.cents})"

    def __add__(self, other):
        if not isinstance(other, Money):
            return NotImplemented
        return Money(self.cents + other.cents)

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __rmul__(self, other):
        return f"{other} times"

    def __isub__(self, cents):
        self.cents -= cents
        return self

    def __neg__(self):
        return Money(-self.cents)

    def __abs__(self):
        return Money(abs(self.cents))

    def __int__(self):
        return self.cents // 100

    def __float__(self):
        return self.cents / 100

    def __round__(self, places=None):
        return places


class Tip(Money):
    def __radd__(self, other):
        return "the subclass goes first"


purse = same = Money(250)
purse -= 5
print(same, purse + purse, sum([purse, purse]), purse + Tip(1), [1] * purse, "a" * purse)
print(-purse, abs(-purse), int(purse), float(purse), round(purse), round(purse, 1), "%.1f" % purse)
for work in [lambda: purse + 1, lambda: 1 + purse, lambda: purse**2, lambda: +purse]:
    try:
        work()
    except TypeError as error:
        print(error)
