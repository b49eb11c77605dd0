import math

print(math.pi, math.e, math.tau, math.inf, math.sqrt(2), math.floor(-2.5), math.ceil(1e20), math.trunc(-2.5))
print(math.exp(1), math.log(10), math.log(8, 2), math.log2(10), math.log10(1000), math.pow(2, 10))
print(math.sin(math.pi), math.cos(math.radians(60)), math.tan(math.pi / 4), math.degrees(math.atan2(1, 1)))
print(math.asin(0.5), math.acos(0.5), math.hypot(3, 4), math.dist((0, 0), (1, 1)), round(math.log(10**400), 9))
print(math.factorial(25), math.comb(52, 5), math.perm(5, 2), math.comb(2, 3), math.isqrt(10**41))
print(math.gcd(12, -18, 2**70), math.lcm(4, 6), math.lcm(0, 0), math.gcd(), math.prod([2, 3], start=2))
print(math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.isclose(0.1 + 0.2, 0.3), math.isnan(math.nan))
print(math.fmod(-7, 2), math.modf(2.5), math.frexp(8), math.ldexp(1, 3), math.copysign(1, -0.0), math.fabs(-1))
for function, value in [(math.sqrt, -1), (math.log, 0), (math.exp, 1000), (math.sin, "1"), (math.factorial, -1)]:
    try:
        function(value)
    except (ValueError, OverflowError, TypeError) as error:
        print(type(error).__name__, error)
