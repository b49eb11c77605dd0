x = "global"


def reads():
    return x


def sets():
    x = "local"
    return x, reads()


def changes():
    global x, fresh
    x, fresh = "changed", 1


def too_early():
    print(x)
    x = 1


print(sets(), changes(), x, fresh)
try:
    too_early()
except UnboundLocalError as error:
    print(type(error).__name__)

print([x for x in "ab"], x)
for i in range(3):
    pass
print(i, [last := n for n in range(4)], last)


class Box:
    x = "class"
    both = x + "!"

    def read(self):
        return x


print(Box.both, Box().read())
len = lambda items: -1
print(len("abc"))
del len
print(len("abc"))
try:
    1 / 0
except ZeroDivisionError as gone:
    pass
try:
    gone
except NameError as error:
    print(error)
