import math


class Oops(Exception):
    pass


class Thing:
    made = 0
    name = "thing"

    def __init__(self, x, items):
        self.x = x
        self.items = items
        Thing.made += 1

    def add(self, amount):
        self.x = (self.x + amount) % 1009
        return self.x

    def describe(self):
        return f"{self.name} {self.x}"

    @property
    def total(self):
        return self.x + sum(self.items)

    @classmethod
    def blank(cls):
        return cls(0, [])

    def __repr__(self):
        return f"{type(self).__name__}({self.x}, {self.items})"

    def __eq__(self, other):
        return isinstance(other, Thing) and self.x == other.x

    def __lt__(self, other):
        return self.x < other.x

    def __add__(self, other):
        return Thing(self.x + other.x, other.items)

    def __len__(self):
        return len(self.items)

    def __getitem__(self, position):
        return self.items[position]


class Special(Thing):
    def __init__(self, x, items):
        super().__init__(x, items[:])
        self.name = "special"

    def add(self, amount):
        if amount < 0:
            raise Oops(amount)
        return super().add(amount * 2)

    def __str__(self):
        return "<" + self.describe() + ">"


def begin():
    global fuel
    fuel = 40
    Thing.made = 0
    print("=== program")


def tired():
    """Every loop and call asks, so that each program ends."""
    global fuel
    fuel -= 1
    return fuel < 0


def seen(value):
    """Shows the order in which an expression is worked out."""
    print("seen", value)
    return value


def walk(items):
    for position, item in enumerate(items):
        if position == 5:
            return
        yield item
