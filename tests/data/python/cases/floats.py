def show(work):
    try:
        print(work())
    except (ArithmeticError, ValueError, TypeError) as error:
        print(type(error).__name__, error)


inf, nan = float("inf"), float("nan")
print(0.1 + 0.2, 1e15, 1e16, 1e-4, 1e-5, -0.0, 5e-324, 1e308 * 10, inf - inf, 2**50 + 0.25)
print(7.5 // 2, -7.5 // 2, 7.5 % -2, -0.0 % 1, 1 // 0.1, divmod(-1, inf), 2**0.5, (-8.0) ** 3)
print(1.05**10, 10**-3, 27 ** (1 / 3), nan == nan, nan < 1, 0.0 == -0.0)
print(round(0.5), round(1.5), round(-2.5), round(2.675, 2), round(0.125, 2), round(-0.04, 1))
print(round(1234.5, -2), round(250.0, -2), round(250.5, -2), round(1e22), round(inf, 2))
print(float(" 1_0.5 "), float("-Infinity"), float(".5e1"), float("5."), float(True))
print((0.75).as_integer_ratio(), (0.0).as_integer_ratio(), (2.0).is_integer(), inf.is_integer())
for text in ["", "1,5", "1_.5", "e5"]:
    show(lambda: float(text))
show(lambda: 1 / 0.0)
show(lambda: 1 // 0.0)
show(lambda: 0.0**-1)
show(lambda: int(nan))
show(lambda: round(inf))
show(lambda: round("1"))
show(lambda: 1.5 & 1)
