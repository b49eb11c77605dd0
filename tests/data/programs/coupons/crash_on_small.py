coupons = int(input())
bars = coupons // 10
print("Candy bars:", bars, "Gumballs:", coupons % (bars * 10) // 3)
