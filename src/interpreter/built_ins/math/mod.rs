//! The functions of `math` on floats. The rest are in `counting` and `library/math.py`.

mod counting;

use std::f64::consts::PI;

use num_traits::Signed;

use super::{Arguments, BuiltIn, MANY, row};
use crate::interpreter::heap::Heap;
use crate::interpreter::operations::numbers::{precise, wholes};
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::Operator;
use crate::work::price;

pub const ROWS: &[BuiltIn] = &[
    row("math.sqrt", 1..=1, |heap, arguments| cheap(heap, arguments, f64::sqrt)),
    row("math.fabs", 1..=1, |heap, arguments| cheap(heap, arguments, f64::abs)),
    row("math.exp", 1..=1, |heap, arguments| real(heap, arguments, precise::exp)),
    row("math.exp2", 1..=1, |heap, arguments| real(heap, arguments, |x| precise::pow(2.0, x))),
    row("math.expm1", 1..=1, |heap, arguments| real(heap, arguments, libm::expm1)),
    row("math.log", 1..=2, log),
    row("math.log2", 1..=1, |heap, arguments| {
        Ok(logarithm(heap, arguments, 0, precise::log2)?.into())
    }),
    row("math.log10", 1..=1, |heap, arguments| {
        Ok(logarithm(heap, arguments, 0, precise::log10)?.into())
    }),
    row("math.log1p", 1..=1, |heap, arguments| {
        real(heap, arguments, |x| outside_if(x == -1.0, libm::log1p(x)))
    }),
    row("math.sin", 1..=1, |heap, arguments| real(heap, arguments, precise::sin)),
    row("math.cos", 1..=1, |heap, arguments| real(heap, arguments, precise::cos)),
    row("math.tan", 1..=1, |heap, arguments| real(heap, arguments, precise::tan)),
    row("math.asin", 1..=1, |heap, arguments| real(heap, arguments, precise::asin)),
    row("math.acos", 1..=1, |heap, arguments| real(heap, arguments, precise::acos)),
    row("math.atan", 1..=1, |heap, arguments| real(heap, arguments, |x| precise::atan2(x, 1.0))),
    row("math.sinh", 1..=1, |heap, arguments| real(heap, arguments, precise::sinh)),
    row("math.cosh", 1..=1, |heap, arguments| real(heap, arguments, precise::cosh)),
    row("math.tanh", 1..=1, |heap, arguments| real(heap, arguments, precise::tanh)),
    row("math.degrees", 1..=1, |heap, arguments| {
        Ok((heap.to_f64(arguments[0])? * (180.0 / PI)).into())
    }),
    row("math.radians", 1..=1, |heap, arguments| {
        Ok((heap.to_f64(arguments[0])? * (PI / 180.0)).into())
    }),
    row("math.isnan", 1..=1, |heap, arguments| Ok(heap.to_f64(arguments[0])?.is_nan().into())),
    row("math.isinf", 1..=1, |heap, arguments| Ok(heap.to_f64(arguments[0])?.is_infinite().into())),
    row("math.isfinite", 1..=1, |heap, arguments| {
        Ok(heap.to_f64(arguments[0])?.is_finite().into())
    }),
    row("math.floor", 1..=1, |heap, arguments| to_whole(heap, arguments, f64::floor)),
    row("math.ceil", 1..=1, |heap, arguments| to_whole(heap, arguments, f64::ceil)),
    row("math.trunc", 1..=1, trunc),
    row("math.pow", 2..=2, |heap, arguments| {
        binary(
            heap,
            arguments,
            |x, y| outside_if(x == 0.0 && y < 0.0 && y.is_finite(), precise::pow(x, y)),
            |_, y| precise::price_of_power(y),
        )
    }),
    row("math.atan2", 2..=2, |heap, arguments| {
        binary(heap, arguments, precise::atan2, |_, _| 2 * price::REAL_FUNCTION)
    }),
    row("math.copysign", 2..=2, |heap, arguments| binary(heap, arguments, f64::copysign, |_, _| 0)),
    row("math.fmod", 2..=2, |heap, arguments| {
        binary(heap, arguments, libm::fmod, price::of_remainder)
    }),
    row("math.remainder", 2..=2, |heap, arguments| {
        binary(heap, arguments, libm::remainder, price::of_remainder)
    }),
    row("math.modf", 1..=1, |heap, arguments| {
        let (fraction, whole) = libm::modf(heap.to_f64(arguments[0])?);
        Ok(heap.tuple(&[fraction.into(), whole.into()]))
    }),
    row("math.frexp", 1..=1, |heap, arguments| {
        let (fraction, exponent) = libm::frexp(heap.to_f64(arguments[0])?);
        Ok(heap.tuple(&[fraction.into(), Value::Int(exponent.into())]))
    }),
    row("math.ldexp", 2..=2, ldexp),
    row("math.hypot", 0..=MANY, |heap, arguments| {
        Ok(precise::norm(&floats(heap, arguments.values)?).into())
    }),
    row("math.fsum", 1..=1, fsum),
    row("math.factorial", 1..=1, counting::factorial),
    row("math.perm", 1..=2, counting::perm),
    row("math.comb", 2..=2, counting::comb),
    row("math.gcd", 0..=MANY, counting::gcd),
    row("math.lcm", 0..=MANY, counting::lcm),
    row("math.isqrt", 1..=1, counting::isqrt),
];

fn domain_error(heap: &Heap, arguments: &Arguments<'_>, index: usize) -> Trap {
    Trap::error(Type::ValueError, "math domain error")
        .because(heap.unusable(arguments.of, arguments[index]))
}

/// At a pole, C's functions are infinite, and Python's have no value.
fn outside_if(is_outside: bool, result: f64) -> f64 {
    if is_outside { f64::NAN } else { result }
}

/// A NaN or an infinity is an error, unless one was put in.
fn checked(heap: &Heap, arguments: &Arguments<'_>, inputs: &[f64], result: f64) -> Attempt {
    if result.is_nan() && !inputs.iter().any(|input| input.is_nan()) {
        return Err(domain_error(heap, arguments, 0));
    }
    if result.is_infinite() && inputs.iter().all(|input| input.is_finite()) {
        return Err(Trap::error(Type::OverflowError, "math range error"));
    }
    Ok(result.into())
}

fn number(heap: &Heap, arguments: &Arguments<'_>, index: usize) -> Attempt<f64> {
    heap.to_f64(arguments[index]).map_err(|trap| match arguments[index] {
        Value::Big(_) => trap,
        _ => trap.because(heap.wrong_types(arguments.of, arguments.values)),
    })
}

fn cheap(heap: &Heap, arguments: &Arguments<'_>, function: fn(f64) -> f64) -> Attempt {
    let x = number(heap, arguments, 0)?;
    checked(heap, arguments, &[x], function(x))
}

fn real(heap: &Heap, arguments: &Arguments<'_>, function: fn(f64) -> f64) -> Attempt {
    heap.charge(price::REAL_FUNCTION)?;
    cheap(heap, arguments, function)
}

fn binary(
    heap: &Heap,
    arguments: &Arguments<'_>,
    function: fn(f64, f64) -> f64,
    price: fn(f64, f64) -> u64,
) -> Attempt {
    let (x, y) = (number(heap, arguments, 0)?, number(heap, arguments, 1)?);
    heap.charge(price(x, y))?;
    checked(heap, arguments, &[x, y], function(x, y))
}

/// Also of a whole number that is too large for a float.
fn logarithm(
    heap: &Heap,
    arguments: &Arguments<'_>,
    index: usize,
    function: fn(f64) -> f64,
) -> Attempt<f64> {
    heap.charge(price::REAL_FUNCTION)?;
    if let Value::Big(whole) = arguments[index]
        && let whole = &heap.bigs[whole]
        && wholes::to_float(whole).is_none()
    {
        if whole.is_negative() {
            return Err(domain_error(heap, arguments, index));
        }
        heap.charge(10 * price::of_adding(whole.bits()))?;
        let (fraction, carry) =
            libm::frexp(wholes::ratio(whole, &(whole.signum() << whole.bits())));
        return Ok(function(fraction) + function(2.0) * (whole.bits() as f64 + f64::from(carry)));
    }
    match number(heap, arguments, index)? {
        x if x <= 0.0 => Err(domain_error(heap, arguments, index)),
        x => Ok(function(x)),
    }
}

fn log(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let natural = logarithm(heap, arguments, 0, precise::log)?.into();
    if arguments[1] == Value::Unset {
        return Ok(natural);
    }
    let of_base = logarithm(heap, arguments, 1, precise::log)?.into();
    heap.arithmetic(natural, Operator::Divide, of_base, false)
}

fn to_whole(heap: &mut Heap, arguments: &Arguments<'_>, rounding: fn(f64) -> f64) -> Attempt {
    match arguments[0] {
        whole if whole.is_whole() => Ok(whole.as_int().map_or(whole, Value::Int)),
        _ => heap.truncated(rounding(number(heap, arguments, 0)?)),
    }
}

fn trunc(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    if arguments[0].is_number() {
        to_whole(heap, arguments, f64::trunc)
    } else {
        Err(arguments.misfit(heap))
    }
}

fn ldexp(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let x = number(heap, arguments, 0)?;
    let exponent = heap.big(arguments[1]).ok_or_else(|| arguments.misfit(heap))?;
    let furthest = if exponent.is_negative() { i32::MIN } else { i32::MAX };
    checked(
        heap,
        arguments,
        &[x],
        libm::scalbn(x, exponent.as_ref().try_into().unwrap_or(furthest)),
    )
}

fn floats(heap: &Heap, values: &[Value]) -> Attempt<Vec<f64>> {
    heap.charge(5 * price::ITEM * values.len() as u64)?;
    values.iter().map(|&value| heap.to_f64(value)).collect()
}

/// Keeps the exact sum as floats that share no binary place, smallest first.
fn fsum(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let items = heap.items(arguments[0])?;
    let (finite, extreme): (Vec<f64>, Vec<f64>) =
        floats(heap, &items)?.iter().partition(|term| term.is_finite());
    let mut parts: Vec<f64> = Vec::new();
    for mut carried in finite {
        heap.charge(price::ITEM * parts.len() as u64)?;
        parts.retain_mut(|part| {
            let sum = precise::Wide::sum(carried, *part);
            (carried, *part) = (sum.high, sum.low);
            sum.low != 0.0
        });
        if !carried.is_finite() {
            return Err(Trap::error(Type::OverflowError, "intermediate overflow in fsum"));
        }
        parts.push(carried);
    }
    if extreme.contains(&f64::INFINITY) && extreme.contains(&f64::NEG_INFINITY) {
        return Err(Trap::error(Type::ValueError, "-inf + inf in fsum"));
    }
    Ok(if extreme.is_empty() { rounded_sum(parts) } else { extreme.iter().sum() }.into())
}

fn rounded_sum(mut parts: Vec<f64>) -> f64 {
    let mut total = 0.0;
    while let Some(part) = parts.pop() {
        let precise::Wide { high, low } = precise::Wide::sum(total, part);
        if low != 0.0 {
            // If `low` is just half a step, the next part says which way to go.
            let beyond = high + 2.0 * low;
            let is_past_half = beyond - high == 2.0 * low
                && parts.last().is_some_and(|next| (*next < 0.0) == (low < 0.0));
            return if is_past_half { beyond } else { high };
        }
        total = high;
    }
    total
}
