//! The built-in functions on numbers, and the methods of `int` and `float`.

mod reading;
mod rounding;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Float, Signed, Zero};

use super::{Arguments, BuiltIn, named_row, row};
use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::{Operator, Sign};
use crate::work::price;

pub const ROWS: &[BuiltIn] = &[
    named_row("int", 0..=2, &["base"], reading::int),
    row("float", 0..=1, reading::float),
    row("abs", 1..=1, abs),
    named_row("round", 1..=2, &["number", "ndigits"], rounding::round),
    named_row("pow", 2..=3, &["base", "exp", "mod"], pow),
    row("divmod", 2..=2, divmod),
    row("bin", 1..=1, |heap, arguments| in_base(heap, arguments[0], "#b")),
    row("oct", 1..=1, |heap, arguments| in_base(heap, arguments[0], "#o")),
    row("hex", 1..=1, |heap, arguments| in_base(heap, arguments[0], "#x")),
    row("chr", 1..=1, chr),
    row("ord", 1..=1, ord),
    row("format", 1..=2, format),
    row("int.bit_length", 1..=1, |heap, arguments| {
        Ok(Value::Int(heap.big_index(arguments[0])?.bits() as i64))
    }),
    row("int.bit_count", 1..=1, |heap, arguments| {
        Ok(Value::Int(heap.big_index(arguments[0])?.magnitude().count_ones() as i64))
    }),
    row("int.conjugate", 1..=1, |heap, arguments| heap.unary(Sign::Plus, arguments[0])),
    row("int.as_integer_ratio", 1..=1, |heap, arguments| {
        let number = heap.unary(Sign::Plus, arguments[0])?;
        Ok(heap.tuple(&[number, Value::Int(1)]))
    }),
    row("float.conjugate", 1..=1, |_, arguments| Ok(arguments[0])),
    row("float.is_integer", 1..=1, |heap, arguments| {
        Ok((heap.to_f64(arguments[0])?.fract() == 0.0).into())
    }),
    row("float.as_integer_ratio", 1..=1, as_integer_ratio),
];

/// A `TypeError` in CPython's words.
fn wrong_type(heap: &Heap, arguments: &Arguments<'_>, message: String) -> Trap {
    let given: Vec<Value> = arguments.values.iter().filter_map(|value| value.if_set()).collect();
    Trap::error(Type::TypeError, message).because(heap.wrong_types(arguments.of, &given))
}

fn abs(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    match arguments[0] {
        Value::Int(number) if let Some(size) = number.checked_abs() => Ok(size.into()),
        Value::Float(number) => Ok(number.get().abs().into()),
        number if number.is_whole() => {
            let size = heap.big_index(number)?.abs();
            Ok(heap.whole(size))
        }
        other => heap.call_special(Special::Abs, &[other])?.ok_or_else(|| {
            wrong_type(
                heap,
                arguments,
                format!("bad operand type for abs(): '{}'", heap.type_name(other)),
            )
        }),
    }
}

fn pow(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let Some(modulus) = arguments[2].if_given() else {
        return heap.arithmetic(arguments[0], Operator::Power, arguments[1], false);
    };
    if let Some(power) = heap.call_special(Special::Pow, arguments.values)? {
        return Ok(power);
    }
    let (Some(base), Some(exponent), Some(modulus)) =
        (heap.big(arguments[0]), heap.big(arguments[1]), heap.big(modulus))
    else {
        return Err(arguments.misfit(heap));
    };
    if modulus.is_zero() {
        return Err(Trap::error(Type::ValueError, "pow() 3rd argument cannot be 0"));
    }
    let (_, mut base) = heap.quotient_and_remainder(&base, &modulus)?;
    let step = price::of_dividing(2 * modulus.bits(), modulus.bits());
    heap.charge(step.saturating_mul(exponent.bits() + 32))?;
    if exponent.is_negative() {
        heap.charge(modulus.bits().saturating_mul(2 * price::of_adding(modulus.bits())))?;
        let no_inverse =
            || Trap::error(Type::ValueError, "base is not invertible for the given modulus");
        base = base.modinv(&modulus).ok_or_else(no_inverse)?;
    }
    let power = base.modpow(&exponent.abs(), &modulus).mod_floor(&modulus);
    Ok(heap.whole(power))
}

fn divmod(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let (dividend, divisor) = (arguments[0], arguments[1]);
    if dividend.is_whole() && divisor.is_whole() {
        let quotient = heap.arithmetic(dividend, Operator::FloorDivide, divisor, false)?;
        let remainder = heap.arithmetic(dividend, Operator::Remainder, divisor, false)?;
        return Ok(heap.tuple(&[quotient, remainder]));
    }
    if dividend.is_number() && divisor.is_number() {
        let (quotient, remainder) =
            heap.float_divmod(heap.to_f64(dividend)?, heap.to_f64(divisor)?, "float divmod()")?;
        return Ok(heap.tuple(&[quotient.into(), remainder.into()]));
    }
    let (first, second) = (heap.type_name(dividend), heap.type_name(divisor));
    Err(wrong_type(
        heap,
        arguments,
        format!("unsupported operand type(s) for divmod(): '{first}' and '{second}'"),
    ))
}

fn formatted(heap: &mut Heap, value: Value, format: &str) -> Attempt {
    let mut out = String::new();
    heap.write_formatted(value, format, &mut out)?;
    Ok(heap.text(&out))
}

fn in_base(heap: &mut Heap, number: Value, format: &str) -> Attempt {
    let number = if number.is_whole() { number } else { heap.index(number)?.into() };
    formatted(heap, number, format)
}

fn format(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    if arguments[1].if_set().is_some_and(|format| !format.is_text()) {
        return Err(arguments.misfit(heap));
    }
    let format = heap.known_text(arguments[1]).to_string();
    formatted(heap, arguments[0], &format)
}

fn chr(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let code = i32::try_from(heap.index(arguments[0])?)
        .map_err(|_| Trap::unworded(Type::OverflowError))?;
    heap.character_of(Value::Int(code.into()))?.map(Value::character).ok_or_else(|| {
        Trap::error(Type::ValueError, "chr() arg not in range(0x110000)")
            .because(heap.unusable("chr", arguments[0]))
    })
}

fn ord(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let Some(text) = heap.str(arguments[0]) else {
        let message = format!(
            "ord() expected string of length 1, but {} found",
            heap.type_name(arguments[0])
        );
        return Err(wrong_type(heap, arguments, message));
    };
    if let [byte] = *text.as_bytes() {
        return Ok(Value::Int(byte.into()));
    }
    let character: Result<char, _> = text.parse();
    if let Ok(character) = character {
        return Ok(Value::Int(u32::from(character).into()));
    }
    let message = format!(
        "ord() expected a character, but string of length {} found",
        heap.length(arguments[0])?
    );
    Err(Trap::error(Type::TypeError, message).because(heap.unusable("ord", arguments[0])))
}

fn as_integer_ratio(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let number = heap.to_f64(arguments[0])?;
    if number.is_nan() {
        return Err(Trap::error(Type::ValueError, "cannot convert NaN to integer ratio"));
    }
    if number.is_infinite() {
        return Err(Trap::error(Type::OverflowError, "cannot convert Infinity to integer ratio"));
    }
    let (mantissa, exponent, sign) = number.integer_decode();
    let numerator = (BigInt::from(mantissa) * sign) << exponent.max(0);
    let halvings = (-exponent).max(0) as u64;
    let cancelled = numerator.trailing_zeros().map_or(halvings, |zeros| zeros.min(halvings));
    let ratio = [numerator >> cancelled, BigInt::from(1) << (halvings - cancelled)]
        .map(|part| heap.whole(part));
    Ok(heap.tuple(&ratio))
}
