//! Powers, logarithms and angles, right to the last digit.
//!
//! CPython takes these from a C library that almost always gives the nearest float. `libm` is often
//! one float away, which shows when the answer is printed. So they are worked out here in
//! double-double arithmetic and rounded once. Infinities and other extremes are left to `libm`.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, LOG10_E};
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::LazyLock;

use crate::work::price;

/// A number of about 106 bits, as the nearest float and what that leaves over.
#[derive(Clone, Copy)]
pub struct Wide {
    pub high: f64,
    pub low: f64,
}

const WIDE_LN_2: Wide = Wide { high: LN_2, low: 2.319_046_813_846_299_6e-17 };
const QUARTER_TURN: [f64; 3] = [FRAC_PI_2, 6.123_233_995_736_766e-17, -1.497_384_904_859_169_8e-33];
/// Up to this power of e, a float has all its bits.
const LARGEST_EXPONENT: f64 = 708.0;
/// Numbers between this and its reciprocal can be multiplied without losing a bit.
const MODERATE: f64 = 1e100;
/// Up to here, a float counts the quarter turns in an angle.
const LARGEST_ANGLE: f64 = 1e15;
/// From here on, `exp(-x)` is lost beside `exp(x)`.
const ONE_SIDED: f64 = 22.0;

impl Wide {
    /// Exact.
    pub fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let part_of_b = high - a;
        Self { high, low: (a - (high - part_of_b)) + (b - part_of_b) }
    }

    /// Exact, because the product of two half-length floats is.
    fn product(a: f64, b: f64) -> Self {
        let halves = |x: f64| {
            let spread = x * f64::from((1 << 27) + 1);
            let upper = spread - (spread - x);
            (upper, x - upper)
        };
        let ((a1, a2), (b1, b2), high) = (halves(a), halves(b), a * b);
        Self { high, low: (a1 * b1 - high) + a1 * b2 + a2 * b1 + a2 * b2 }
    }
}

impl From<f64> for Wide {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Neg for Wide {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = Self::sum(self.high, other.high);
        Self::sum(sum.high, sum.low + (self.low + other.low))
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = Self::product(self.high, other.high);
        Self::sum(product.high, product.low + (self.high * other.low + self.low * other.high))
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let guess = self.high / other.high;
        Self::sum(guess, (self - other * guess.into()).high / other.high)
    }
}

/// The coefficients of a power series.
struct Series([Wide; 18]);

impl Series {
    /// Each coefficient is 1 divided by a whole number.
    fn new(denominator: impl Fn(u32) -> Wide) -> Self {
        Self(std::array::from_fn(|n| Wide::from(1.0) / denominator(n as u32)))
    }

    /// The later terms are so small that plain floats do for them.
    fn at(&self, x: Wide) -> Wide {
        let (first, later) = self.0.split_at(6);
        let tail = later.iter().rfold(0.0, |sum, coefficient| sum * x.high + coefficient.high);
        first.iter().rfold(tail.into(), |sum, &coefficient| sum * x + coefficient)
    }
}

fn factorial(n: u32) -> Wide {
    (1..=n).fold(1.0.into(), |product: Wide, factor| product * f64::from(factor).into())
}

static EXPONENTIAL: LazyLock<Series> = LazyLock::new(|| Series::new(factorial));
/// These two take `-x²`. The sine is still to be multiplied by `x`.
static COSINE: LazyLock<Series> = LazyLock::new(|| Series::new(|n| factorial(2 * n)));
static SINE: LazyLock<Series> = LazyLock::new(|| Series::new(|n| factorial(2 * n + 1)));
/// Takes `x²`, and gives `atanh(x) / x`.
static ATANH: LazyLock<Series> = LazyLock::new(|| Series::new(|n| f64::from(2 * n + 1).into()));

fn is_moderate(x: f64) -> bool {
    (1.0 / MODERATE..MODERATE).contains(&x.abs())
}

fn is_a_moderate_angle(x: f64) -> bool {
    is_moderate(x) && x.abs() < LARGEST_ANGLE
}

fn has_logarithm(x: f64) -> bool {
    x > 0.0 && x.is_finite()
}

fn wide_exp(x: Wide) -> f64 {
    let doublings = (x.high / LN_2).round();
    libm::scalbn(EXPONENTIAL.at(x - WIDE_LN_2 * doublings.into()).high, doublings as i32)
}

fn wide_log(x: f64) -> Wide {
    let (near_one, doublings) = match libm::frexp(x) {
        (fraction, exponent) if fraction < FRAC_1_SQRT_2 => (2.0 * fraction, exponent - 1),
        parts => parts,
    };
    let ratio = Wide::from(near_one - 1.0) / Wide::sum(near_one, 1.0);
    (ratio + ratio) * ATANH.at(ratio * ratio) + WIDE_LN_2 * f64::from(doublings).into()
}

/// The sine of the angle that is `more` quarter turns past `x`.
fn wide_sin(x: f64, more: i64) -> Wide {
    let quarters = (x / FRAC_PI_2).round();
    let rest = QUARTER_TURN.iter().fold(Wide::from(x), |rest, &part| {
        let turned = Wide::product(quarters, part);
        rest - turned.high.into() - turned.low.into()
    });
    let (quadrant, square) = ((quarters as i64 + more).rem_euclid(4), -(rest * rest));
    let size = if quadrant % 2 == 0 { rest * SINE.at(square) } else { COSINE.at(square) };
    if quadrant < 2 { size } else { -size }
}

pub fn exp(x: f64) -> f64 {
    if x.abs() < LARGEST_EXPONENT { wide_exp(x.into()) } else { libm::exp(x) }
}

pub fn log(x: f64) -> f64 {
    if has_logarithm(x) { wide_log(x).high } else { libm::log(x) }
}

pub fn log2(x: f64) -> f64 {
    if has_logarithm(x) { (wide_log(x) / WIDE_LN_2).high } else { libm::log2(x) }
}

/// The C library rounds this one in several steps, so the same steps are taken here.
pub fn log10(x: f64) -> f64 {
    const LOG10_2: Wide = Wide { high: 0.301_029_995_663_611_77, low: 3.694_239_077_158_931e-13 };
    if !has_logarithm(x) {
        return libm::log10(x);
    }
    let (near_one, doublings) = match libm::frexp(x) {
        (fraction, exponent) if x >= 1.0 => (2.0 * fraction, exponent - 1),
        parts => parts,
    };
    let doublings = f64::from(doublings);
    doublings * LOG10_2.low + LOG10_E * log(near_one) + doublings * LOG10_2.high
}

pub fn price_of_power(exponent: f64) -> u64 {
    if exponent == 2.0 || exponent == 0.5 { price::ITEM } else { 2 * price::REAL_FUNCTION }
}

pub fn pow(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 {
        return base * base;
    }
    if exponent == 0.5 && base > 0.0 {
        return base.sqrt();
    }
    if has_logarithm(base.abs()) && (base > 0.0 || exponent.fract() == 0.0) && is_moderate(exponent)
    {
        let logarithm = wide_log(base.abs()) * exponent.into();
        if logarithm.high.abs() < LARGEST_EXPONENT {
            let is_negative = base < 0.0 && (exponent / 2.0).fract() != 0.0;
            return if is_negative { -wide_exp(logarithm) } else { wide_exp(logarithm) };
        }
    }
    libm::pow(base, exponent)
}

pub fn sin(x: f64) -> f64 {
    if is_a_moderate_angle(x) { wide_sin(x, 0).high } else { libm::sin(x) }
}

pub fn cos(x: f64) -> f64 {
    if is_a_moderate_angle(x) { wide_sin(x, 1).high } else { libm::cos(x) }
}

pub fn tan(x: f64) -> f64 {
    if is_a_moderate_angle(x) { (wide_sin(x, 0) / wide_sin(x, 1)).high } else { libm::tan(x) }
}

/// One step of Newton's method, towards the angle whose `wide_sin` is `x`.
fn refined_angle(guess: f64, more: i64, x: f64) -> f64 {
    if !is_moderate(x) || x.abs() >= 1.0 {
        return guess;
    }
    guess + (Wide::from(x) - wide_sin(guess, more)).high / wide_sin(guess, more + 1).high
}

pub fn asin(x: f64) -> f64 {
    refined_angle(libm::asin(x), 0, x)
}

pub fn acos(x: f64) -> f64 {
    refined_angle(libm::acos(x), 1, x)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    let guess = libm::atan2(y, x);
    if !is_moderate(x) || !is_moderate(y) {
        return guess;
    }
    let (sin, cos) = (wide_sin(guess, 0), wide_sin(guess, 1));
    guess + (cos * y.into() - sin * x.into()).high / (cos.high * x + sin.high * y)
}

/// Like [`log10`], the hyperbolic functions are rounded in the steps that the C library takes.
pub fn sinh(x: f64) -> f64 {
    let gain = libm::expm1(x.abs());
    let twice = match x.abs() {
        ..1.0 => 2.0 * gain - gain * gain / (gain + 1.0),
        ..ONE_SIDED => gain + gain / (gain + 1.0),
        ..LARGEST_EXPONENT => exp(x.abs()),
        _ => return libm::sinh(x),
    };
    (twice / 2.0).copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    if !(LN_2 / 2.0..LARGEST_EXPONENT).contains(&x.abs()) {
        return libm::cosh(x);
    }
    let power = exp(x.abs());
    0.5 * power + 0.5 / power
}

pub fn tanh(x: f64) -> f64 {
    let size = if x.abs() >= 1.0 {
        1.0 - 2.0 / (libm::expm1(2.0 * x.abs()) + 2.0)
    } else {
        let loss = libm::expm1(-2.0 * x.abs());
        -loss / (loss + 2.0)
    };
    size.copysign(x)
}

/// The length of a vector.
pub fn norm(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0, |largest, x| x.abs().max(largest));
    if largest.is_infinite() {
        return largest;
    }
    let (_, exponent) = libm::frexp(largest);
    let scaled = coordinates.iter().map(|&x| libm::scalbn(x, -exponent));
    let squares = scaled.fold(Wide::from(0.0), |sum, x| sum + Wide::product(x, x));
    let guess = squares.high.sqrt();
    if guess == 0.0 {
        return guess;
    }
    libm::scalbn(guess + (squares - Wide::product(guess, guess)).high / (2.0 * guess), exponent)
}
