def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a = [3, 1, 2]
b = a
b.append(4)
a += (5, 6)
a *= 2
print(a, b is a, a[:] is a, a + [] is a)
print(a.pop(), a.pop(0), a.pop(-2), a.count(4), a.index(2), a.index(2, 3), a.index(2, -6, 99))
a.insert(0, "first")
a.insert(-1, "late")
a.insert(99, "last")
a.insert(-99, "very first")
a.remove(4)
a.reverse()
print(a)
a.extend(a)
print(len(a), a.clear(), b)

grid = [[0] * 2] * 2
grid[0][0] = 1
print(grid, [1] * -1, 2 * [1, 2], [0] * True)

numbers = [1, 2, 2, 3, 2, 2]
for number in numbers:
    if number == 2:
        numbers.remove(number)
print(numbers)
for number in numbers:
    if len(numbers) < 7:
        numbers.append(number * 10)
print(numbers)

seen = [1]
seen.extend(x for x in [1, 2, 2, 3] if x not in seen)
print(seen)

queue = []
for i in range(100):
    queue.insert(0, i)
    if i % 3 == 0:
        queue.pop(0)
print(len(queue), queue[:3], queue[-3:])

loop = [1]
loop.append(loop)
print(loop, loop == loop, loop in loop)
print([1, 2] < [1, 2, 0], [2] > [1, 9], [1, 2.0, True] == [1.0, 2, 1], [1] == (1,))

attempt(lambda: [1][1])
attempt(lambda: numbers["0"])
attempt(lambda: numbers[1.0])
attempt(lambda: [].pop())
attempt(lambda: [1].pop(1))
attempt(lambda: [1].pop("0"))
attempt(lambda: [1].remove(2))
attempt(lambda: [1].index("a"))
attempt(lambda: [1] + (2,))
attempt(lambda: [1] * 1.5)
attempt(lambda: [1] < ["a"])
attempt(lambda: [1].extend(2))
attempt(lambda: len(5))
attempt(lambda: 1 in 5)
attempt(lambda: len[0])
try:
    numbers[99] = 0
except IndexError as error:
    print(error)
try:
    del numbers[99]
except IndexError as error:
    print(error)
