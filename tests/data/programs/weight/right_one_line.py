feet, inches = map(int, input("Height (feet inches): ").split())
print(f"The ideal weight for {feet} ft {inches} in is {110 + 5 * (feet * 12 + inches - 60)}")
