"""The ideal weight is 110 pounds for the first five feet, and 5 pounds for each inch above that."""


def ideal_weight(feet: int, inches: int = 0) -> int:
    return 110 + 5 * (12 * (feet - 5) + inches)


assert ideal_weight(6) == 170

feet = int(input("How many feet? "))
inches = int(input("How many inches? "))
weight = ideal_weight(feet, inches)
print(f"The ideal weight is {weight} pounds.")
