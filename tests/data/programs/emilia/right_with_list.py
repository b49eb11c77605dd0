found = []
for n in range(1, 1001):
    pairs = [(d, n // d) for d in range(1, 32) if n % d == 0 and d * d <= n]
    if {a + b for a, b in pairs} & {b - a for a, b in pairs}:
        found.append(n)
print(*found, sep="\n")
print("There are", len(found), "Emilia numbers from 1 to 1000")
