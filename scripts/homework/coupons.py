"""Ten coupons buy a candy bar, and three a gumball. Candy bars come first."""


def redeem(coupons):
    bars, rest = divmod(coupons, 10)
    return bars, rest // 3, rest % 3


assert redeem(25) == (2, 1, 2)

coupons = int(input("How many coupons? "))
bars, gumballs, left = redeem(coupons)
print(bars, "candy bars,", gumballs, "gumballs,", left, "left")
