import colours_from_elsewhere

print(colours_from_elsewhere.RED)
