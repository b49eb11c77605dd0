def show(work):
    try:
        print(work())
    except (ArithmeticError, ValueError, TypeError) as error:
        print(type(error).__name__, error)


edge = 2**63
print(edge - 1, edge, -edge, -edge - 1, -edge // -1, abs(-edge), ~edge, edge * edge)
for a, b in [(7, 2), (-7, 2), (7, -2), (10**30, -7), (-(10**30), 10**20 + 1)]:
    print(a // b, a % b, divmod(a, b), a / b, a & b, a | b, a ^ b)
print(1 << 70, -1 >> 200, (1 << 70) >> 68, 0 << 10**30, (-1) ** 10**30, 2**-2)
print(True + True, True & False, True | 2, -True, True / 2)
print(10**400 / 10**399, 1 / 10**320, (2**53 + 1) / 1, (2**54 + 6) / 4)
print(2**53 + 1 == 2.0**53, 2**53 + 1 > 2.0**53, 10**400 < float("inf"), 10**22 == 1e22)
print(hash(-1), hash(2**61), hash(0.5), hash(2.0**80) == hash(2**80))
print(pow(3, 10**20, 1000), pow(3, -1, 7), pow(2, 3, -5), (255).bit_length(), (-7).bit_count())
print(bin(-5), oct(64), hex(2**64), round(1250, -2), round(1350, -2), round(-15, -1))
print(int(" -1_000 "), int("ff", 16), int("0b101", 0), int("٤٢"), int(-2.9), int(1e20))
print(len(str(10**4299)))
show(lambda: str(10**4300))
show(lambda: int("1" * 4301))
for text in ["", "1.5", "1__0", "ten", "- 1"]:
    show(lambda: int(text))
show(lambda: int(None))
show(lambda: 1 / 0)
show(lambda: 1 // 0)
show(lambda: 1 % 0)
show(lambda: 1 << -1)
show(lambda: 10**400 + 0.5)
show(lambda: 1 + "1")
show(lambda: "1" + 1)
show(lambda: "1" * 1.5)
show(lambda: -"1")
