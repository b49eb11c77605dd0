if True:
print("candy")
