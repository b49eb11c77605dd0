import time

for letter in "Welcome!":
    print(letter, end="", flush=True)
    time.sleep(0.15)
feet, inches = int(input("\nFeet: ")), int(input("Inches: "))
print(110 + 5 * (12 * feet + inches - 60), "pounds")
