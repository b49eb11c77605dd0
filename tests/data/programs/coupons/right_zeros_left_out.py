n = int(input("Coupons: "))
if n < 3:
    print("Sorry, not enough for a gumball.")
if n >= 10:
    print("Candy bars:", n // 10)
if n % 10 >= 3:
    print("Gumballs:", n % 10 // 3)
