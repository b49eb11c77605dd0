name = input("Your name? ")
n = int(input("Coupons? "))
print(f"{name} gets {n // 10} candy bars and {n % 10 // 3} gumballs")
