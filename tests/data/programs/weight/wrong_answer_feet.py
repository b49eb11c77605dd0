print("110 pounds for 5 feet, plus 5 pounds an inch")
feet, inches = int(input("Feet? ")), int(input("Inches? "))
print("Ideal weight:", 110 + 5 * inches, "lbs")
