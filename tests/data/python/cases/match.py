def describe(value):
    match value:
        case None:
            return "nothing"
        case 0 | 1:
            return "small"
        case -1.5 | "quit":
            return "special"
        case []:
            return "empty"
        case ["go", ("north" | "south") as way]:
            return "going " + way
        case [x, y] if x == y:
            return "twins"
        case [first, *middle, last]:
            return f"{first} to {last} by {middle}"
        case other if other == 7:
            return "seven"
        case _:
            return "other"


for value in (None, True, 1.0, -1.5, "quit", (), "go north".split(), (2, 2), [1, 2, 3], "ab", 7, [1]):
    print(repr(value), describe(value))

match = case = 3
match match, case:
    case 3, 4:
        print("no")
print(match)
