class Shape:
    made = 0

    def __init__(self, name):
        self.name = name
        Shape.made += 1

    def __str__(self):
        return f"{self.name} of area {self.area()}"

    @staticmethod
    def unit():
        return "cm"

    @classmethod
    def small(cls):
        return cls(1)


class Square(Shape):
    def __init__(self, side):
        super().__init__("square")
        self.__side = side

    @property
    def side(self):
        return self.__side

    @side.setter
    def side(self, side):
        self.__side = max(side, 0)

    def area(self):
        return self.side**2

    def __repr__(self):
        return f"Square({self.side})"

    def __eq__(self, other):
        return self.side == other.side

    def __hash__(self):
        return hash(self.side)

    def __lt__(self, other):
        return self.side < other.side

    def __mul__(self, factor):
        return Square(self.side * factor)

    __rmul__ = __mul__


square = Square(3)
square.side -= 5
print(square, [Square.small()], Shape.made, square.unit(), square._Square__side)
print(sorted([Square(2), 3 * Square(1), Square(1) * 1]), Square(2) > Square(1), square != square)
print(len({Square(1), Square(1)}), Square(2) in [Square(2)], issubclass(Square, Shape), Square)
square.made = 99
print(square.made == Shape.made, hasattr(square, "colour"), getattr(square, "colour", "none"))
try:
    square.colour
except AttributeError as error:
    print(error)


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left

    def __len__(self):
        return self.left

    def __call__(self, more):
        self.left += more


countdown = Countdown(2)
countdown(1)
print(bool(countdown), [n for n in countdown], bool(countdown))
