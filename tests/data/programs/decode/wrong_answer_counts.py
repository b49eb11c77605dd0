message = input("Message: ")
print("Decoded:", "".join(chr(64 + min(message.count(mark), 26)) for mark in dict.fromkeys(message)))
