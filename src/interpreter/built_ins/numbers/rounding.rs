//! Rounding as Python does it: from the exact value, with a half going to the even side.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::wrong_type;
use crate::interpreter::built_ins::Arguments;
use crate::interpreter::heap::Heap;
use crate::interpreter::operations::numbers::wholes::{nearest_quotient, to_float};
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::Sign;
use crate::limits::scripts::MOST_PLACES;
use crate::work::price;

pub fn round(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let (value, places) = (arguments[0], arguments[1].if_given());
    if !value.is_number() {
        let given = &arguments.values[..if places.is_some() { 2 } else { 1 }];
        return heap.call_special(Special::Round, given)?.ok_or_else(|| {
            wrong_type(
                heap,
                arguments,
                format!("type {} doesn't define __round__ method", heap.type_name(value)),
            )
        });
    }
    let places = match places {
        Some(Value::Big(places)) if heap.bigs[places].is_negative() => Some(-i64::MAX),
        Some(Value::Big(_)) => Some(i64::MAX),
        places => places.map(|places| heap.index(places)).transpose()?,
    };
    match (value, places) {
        (Value::Float(number), None) => heap.truncated(number.get().round_ties_even()),
        (Value::Float(number), Some(places)) if number.get().is_finite() => {
            Ok(round_float(heap, number.get(), places.clamp(-MOST_PLACES, MOST_PLACES))?.into())
        }
        (_, Some(places @ ..0)) if value.is_whole() => {
            let rounded = round_whole(heap, &heap.big_index(value)?, places.unsigned_abs(), 1)?;
            Ok(heap.whole(rounded))
        }
        _ => heap.unary(Sign::Plus, value),
    }
}

/// The multiple of `10 ** zeros` that is nearest to `number / denominator`.
fn round_whole(heap: &Heap, number: &BigInt, zeros: u64, denominator: u8) -> Attempt<BigInt> {
    if zeros > number.bits() {
        return Ok(BigInt::ZERO);
    }
    let unit = heap.power(&10.into(), &zeros.into())?;
    heap.charge(price::of_dividing(number.bits(), unit.bits()))?;
    heap.product(&nearest_quotient(number, &(&unit * denominator)), &unit)
}

/// The usual case needs no digits: the scaled number is small, and nowhere near a half.
fn clear_cut(number: f64, places: i64) -> Option<f64> {
    let scale = 10u64.checked_pow(places.to_u32().filter(|&places| places < 16)?)? as f64;
    let (scaled, nearest) = (number * scale, (number * scale).round_ties_even());
    (scaled.abs() < 1e12 && (scaled - nearest).abs() < 0.499).then_some(nearest / scale)
}

fn round_float(heap: &Heap, number: f64, places: i64) -> Attempt<f64> {
    if let Some(rounded) = clear_cut(number, places) {
        return Ok(rounded);
    }
    if let Some(halves) = &heap.near_halves {
        halves.note(number, places);
    }
    if let Ok(places) = usize::try_from(places) {
        heap.charge(price::of_writing_decimal(number, places))?;
        return Ok(format!("{number:.places$}").parse().unwrap_or(number));
    }
    // A fraction can only break a tie, so a half stands in for any.
    let whole = BigInt::from_f64(number.abs()).unwrap_or_default();
    let halves = whole * 2 + u8::from(number.fract() != 0.0);
    let rounded = to_float(&round_whole(heap, &halves, places.unsigned_abs(), 2)?);
    let too_large = || Trap::error(Type::OverflowError, "rounded value too large to represent");
    Ok(rounded.ok_or_else(too_large)?.copysign(number))
}
