from itertools import groupby
message = input("Enter a message: ")
print(message, "means", "".join(chr(96 + len(list(run))) for _, run in groupby(message)))
