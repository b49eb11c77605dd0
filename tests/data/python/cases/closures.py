def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step, lambda: count


step, read = counter()
other, _ = counter()
print(step(), step(5), other(), read())

late = [lambda: n for n in range(3)]
early = [lambda n=n: n for n in range(3)]
print([f() for f in late], [f() for f in early])


def outer(a):
    def middle(b):
        def inner(c):
            return a, b, c

        return inner

    a += 1
    return middle


print(outer(1)(2)(3))


def parity():
    def even(n):
        return n == 0 or odd(n - 1)

    def odd(n):
        return n != 0 and even(n - 1)

    return even


print(parity()(10), parity()(7))
