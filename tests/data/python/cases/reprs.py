print(["it's", 'a "b"', "'\"", "\t\n\\\x00\x7f\xa0é\u200b"], ascii("é€😀"))
print((), (1,), {}, set(), frozenset([1]), {1: (2.0, None)}, range(3), range(1, 9, 2), slice(1, 2))
ages = {"a": 1, "b": 2}
print(ages.keys(), ages.values(), ages.items(), int, len, ..., NotImplemented)
ring = [1]
ring.append((ring, ages))
ages["ring"] = ring
print(ring, ages)
print([ValueError("a"), KeyError(), TypeError(1, 2)], KeyError("k"), ValueError(1, "b"), ValueError())


class Person:
    def __init__(self, name):
        self.name = name
        self.friends = []

    def __repr__(self):
        return f"{self.name}{self.friends}"

    def __str__(self):
        return self.name

    def __format__(self, spec):
        return spec + self.name


ann, bob = Person("Ann"), Person("Bob")
ann.friends.append(bob)
bob.friends.append(ann)
print(ann, [ann, "text"], {1: bob}.items(), Person, f"{ann:Dr } {ann!s} {ann!r}", "%s %r" % (bob, bob))
print(len(repr([Person("x") for _ in range(3000)])))
