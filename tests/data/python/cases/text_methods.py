def show(work):
    try:
        print(repr(work()))
    except (ValueError, TypeError) as error:
        print(type(error).__name__, error)


for text in ["", "hello wORLD", "It's 2nd", "Straße ΟΔΟΣ", "ǆ ﬁn", "²", "½", "٣", " \x1c", "_a1", "Ab Cd"]:
    print(ascii([text.lower(), text.upper(), text.title(), text.capitalize(), text.swapcase(), text.casefold()]))
    print(text.isalpha(), text.isalnum(), text.isdecimal(), text.isdigit(), text.isnumeric(), text.isspace())
    print(text.islower(), text.isupper(), text.istitle(), text.isidentifier(), text.isprintable(), text.isascii())

word = "bañana"
print(word.find("a", 2), word.rfind("a", 0, -1), word.find("", 7), word.count("a"), word.count(""))
print(word.startswith(("x", "ba")), word.startswith("ñ", 2), word.endswith("an", 0, -1), word.index("n"))
print(" a  b c ".split(), " a  b c ".split(None, 1), " a  b c ".rsplit(maxsplit=1), "a,,b".rsplit(",", 1))
print("a\r\nb\n\nc\x0c".splitlines(), "a\r\nb".splitlines(True), "a=b=c".partition("="), "abc".rpartition("="))
print([" a ".strip(), "xxaxy".rstrip("xy"), "a".center(4), "ab".center(5, "*"), "a".rjust(3), "-4".zfill(4)])
print("aaa".replace("a", "b", 2), "ab".replace("", "-"), "a\tbc\td".expandtabs(4), "ab" * 2, 0 * "ab")
print("-".join(c for c in "abc"), "unfit".removeprefix("un"), "a.py".removesuffix(".txt"))
print("abcd".translate(str.maketrans("ab", "xy", "d")), "ab".translate({97: "one"}), ord("ñ"), chr(241))
show(lambda: word.index("z"))
show(lambda: word.find(1))
show(lambda: word.split(""))
show(lambda: ",".join([1]))
show(lambda: ",".join(1))
show(lambda: word.replace("a", 1))
show(lambda: ord("ab"))
show(lambda: chr(-1))
