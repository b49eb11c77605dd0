coupons = 25
print(coupons // 10, "candy bars and", coupons % 10 // 3, "gumballs")
