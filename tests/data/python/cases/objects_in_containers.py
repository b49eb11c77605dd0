def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __eq__(self, other):
        if not isinstance(other, Point):
            return NotImplemented
        return (self.x, self.y) == (other.x, other.y)

    def __hash__(self):
        return hash((self.x, self.y))

    def __repr__(self):
        return f"Point({self.x}, {self.y})"


class Loud:
    def __init__(self, name):
        self.name = name

    def __eq__(self, other):
        print(self.name, "==", other.name)
        return False


points = [Point(i % 4, i % 3) for i in range(300)]
print(set(points), points.count(Point(1, 1)), points.index(Point(3, 2)), Point(9, 9) in points)
print(set(points[:5]) & set(points[3:8]), set(points[:5]) ^ set(points[3:8]), points == points[:])
names = dict(zip(points, range(300)))
names.update({Point(0, 0): "origin"})
del names[Point(1, 1)]
print(names, Point(1, 2) != Point(1, 2), Point(1, 2) == 5)
points.remove(Point(0, 0))
print(points[0])

held, wanted = Loud("held"), Loud("wanted")
print(wanted in [held], held in [held], wanted in (held,), [held].count(wanted))
print(wanted in iter([held]), [held] == [wanted], {1: held} == {1: wanted})
attempt(lambda: {held})
attempt(lambda: Point(1, 2) < Point(2, 3))
