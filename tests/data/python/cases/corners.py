# Scopes, `finally`, calls and classes, where a compiler is most easily wrong.
def t(f):
    try: print(f())
    except Exception as e: print(type(e).__name__, e)
x = 0
def bump():
    global x
    x += 1
    return x
for i in range(3):
    x = x + bump() + x
print(x, i)
y = 1
for i in range(3):
    f = lambda: y + i
    y += f()
    z = [i * y for i in range(2)]
    print(i, z, sum(y for _ in range(2)))
for k in range(2):
    if k: print(w)
    w = k
for k in range(2):
    try:
        v = 1 // k
    except ZeroDivisionError:
        v = 9
    print(v)
for max in range(2): pass
print(max); del max; print(max(1, 2))
def f():
    for i in range(3):
        try:
            try:
                if i == 0: continue
                if i == 1: break
            finally: print("a", i)
        finally: print("b", i)
    try: return i
    finally: i = 7; print("c")
t(f)
def f():
    try: 1/0
    except ZeroDivisionError as e:
        try: [][0]
        except IndexError: pass
        raise
t(f)
def f(a, b=2, /, c=3, *d, e, f=6, **g): return a, b, c, d, e, f, g
t(lambda: f(1, e=5)); t(lambda: f()); t(lambda: f(1)); t(lambda: f(1,2,3,4,e=1,a=2)); t(lambda: f(1,2,3,c=3,e=1))
def g(a, b): pass
t(lambda: g(1,2,3)); t(lambda: g()); t(lambda: g(1, c=2))
class A:
    n = 2
    xs = [k for k in range(n)]
    __p = 1
    def __init__(self): self.__q = 2
    def m(self): return self.__p, self.__q, [super().__init__] if 0 else 0
    @classmethod
    def c(cls): return cls.__name__
class B(A):
    @classmethod
    def c(cls): return "B" + super().c()
    def __getattr__(self, n): return n
print(A().m(), A.xs, B.c(), B().c(), A._A__p, B().zip, hasattr(A(), "__q"), B, getattr(A(), "no", 4))
t(lambda: A(1)); t(lambda: A().m(1)); t(lambda: A.nope); t(lambda: None.x)
class P:
    def __str__(self): print("in"); return "P"
print("a", P(), "b", P(), sep="-")
def f():
    a = 1
    def g():
        nonlocal a
        del a
    g()
    return a
t(f)
def f(n):
    if n: r = 1
    return r
t(lambda: f(0)); t(lambda: f(1)); t(lambda: f(0))
def f():
    fs = []
    for i in range(2):
        fs += [[lambda: j for j in range(i + 1)]]
    return [[h() for h in row] for row in fs]
t(f)
def f():
    n = 1
    print(n + (n := 5) + n, [m := q for q in range(3)], m, any((hit := q) > 1 for q in range(5)), hit)
    a = b = [1]; a, b = b + [2], a; i = 0; i, a[i] = 1, 9
    a = a or 0; n = n if n < 3 else [n]; n = 1 < len(n) + 1 < 3
    return a, b, n
t(f)
def gen():
    for i in range(3):
        try: yield i
        except ValueError: pass
    yield from "ab"
a = gen(); print(next(a), list(a), list(a), next(a, None))
class E(Exception):
    def __init__(self, n): super().__init__(f"n={n}"); self.n = n
try: raise E(3) from KeyError("k")
except E as e: print(e, e.n, repr(e), repr(e.__cause__))
t(lambda: e)
for a, *b in ["abc", [1]]: print(a, b)
def f(): a, b = 1
t(f)
def f(): a, b = "abc"
t(f)
while (n := len(b)) < 2: b.append(n)
else: print(b, f"{b!r:>10}{n=}", f"", f"{'x':{'>'}{3}}")
print([*range(20), *"ab"][18:], (*b,), {**{1: 2}, 3: 4}, eval("2 * n"))
s = ""
for c in "héllo wörld, long enough": s += c; u = s + "!"
print(s, u, s + s, s[:9] + s[:9])
