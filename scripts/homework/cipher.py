"""In the repeat cipher, the length of each run of one character is a letter: 1 is A, and 26 is Z."""


def read_runs(message):
    lengths = []
    for at, character in enumerate(message):
        if at > 0 and character == message[at - 1]:
            lengths[-1] += 1
        else:
            lengths.append(1)
    return "".join(chr(ord("A") + length - 1) for length in lengths)


def write_runs(word, signs="*+"):
    message = ""
    for at, letter in enumerate(word.upper()):
        message += signs[at % 2] * (ord(letter) - ord("A") + 1)
    return message


assert read_runs("xxx*bb") == "CAB"
assert write_runs("abba") == "*++**+"
for word in ("a", "Jazz", "fairground"):
    assert read_runs(write_runs(word)) == word.upper(), word

print(read_runs(input("What is the message? ")))
