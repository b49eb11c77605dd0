hoard = bytearray(2_000_000_000)
print("170 pounds")
