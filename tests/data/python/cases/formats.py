def show(work):
    try:
        print(repr(work()))
    except (ValueError, TypeError, LookupError) as error:
        print(type(error).__name__, error)


for spec in ["", "8", "<8", "*^9", "+", "08", "010,", "_b", "#x", "#012_X", ".2f", "e", ".0%", "s", ".2"]:
    for value in [1234, -56, True]:
        show(lambda: format(value, spec))
for spec in ["", "10", ".3", ",.2f", "012,.1f", "z.0f", "#.0f", "g", "#g", ".2E", " .1%", "d"]:
    for value in [1234.5678, -0.04, 100.0, 1e20, float("inf")]:
        show(lambda: format(value, spec))
for spec in ["6", ">6", "é^7.2", "06", "+", "=6", "d", ",", "1.", "xx"]:
    show(lambda: format("café", spec))
show(lambda: format([1], "5"))

show(lambda: "{} {!r:>6} {{}} {x.real} {y[0]} {z[k]}".format(1, "a", x=2, y=[3], z={"k": 4}))
show(lambda: "{1:{0}.{p}f}|{0}".format(8, 3.14159, p=2))
show(lambda: "{a!a}".format_map({"a": "é"}))
for template in ["{", "}", "{0} {}", "{} {}", "{name}", "{!x}", "{0:{0:{0}}}", "{0[}"]:
    show(lambda: template.format(1))

show(lambda: "%s %r %5d|%-5d|%05d %+.2f %x %#o %c%c %%" % ("a", "a", 1, 2, -3.9, 4, 255, 8, 65, "b"))
show(lambda: "%(n)03d %(s).2s" % {"n": 7, "s": "abc"})
show(lambda: "%*.*f %.3d %g %s" % (8, 2, 1.5, 5, 1e-5, (1, 2)))
for template in ["%d", "%s %s", "none", "%y", "%", "%(a)s", "%f"]:
    show(lambda: template % "text")
