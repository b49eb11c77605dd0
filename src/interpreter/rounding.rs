//! Rounding as Python does it: from the exact value, with a half going to the even side.

use super::operators::finite;
use super::{Computed, EvalError, Value};

use crate::limits::scripts::MOST_PLACES;
use crate::work::price;

/// Takes a decimal without a fraction.
pub fn to_whole(number: f64) -> Computed {
    i64::try_from(number as i128).map(Value::Int).map_err(|_| EvalError::Overflow)
}

/// The usual case needs no digits: the scaled number is small, and nowhere near a half.
fn clear_cut(number: f64, places: i64) -> Option<f64> {
    let scale = 10u64.checked_pow(places.try_into().ok().filter(|&places| places < 16)?)? as f64;
    let (scaled, nearest) = (number * scale, (number * scale).round_ties_even());
    (scaled.abs() < 1e12 && (scaled - nearest).abs() < 0.499).then_some(nearest / scale)
}

/// Takes the arguments of `round`.
pub fn cost(values: &[Value]) -> u64 {
    match values {
        [Value::Decimal(number), places]
            if let Some(places @ 0..) = places.whole()
                && clear_cut(number.get(), places).is_none() =>
        {
            price::of_writing_decimal(number.get(), places.min(MOST_PLACES) as usize)
        }
        _ => 60,
    }
}

pub fn decimal(number: f64, places: i64) -> Computed {
    if let Some(rounded) = clear_cut(number, places) {
        return finite(rounded);
    }
    if places >= 0 {
        let places = places.min(MOST_PLACES) as usize;
        return finite(format!("{number:.places$}").parse().unwrap_or(number));
    }
    let unit = 10f64.powi(-places.max(-308) as i32);
    finite((number / unit).round_ties_even() * unit)
}

pub fn whole(number: i64, places: i64) -> Computed {
    let (number, unit) = (i128::from(number), 10i128.pow(-places.clamp(-20, 0) as u32));
    let (units, rest) = (number.div_euclid(unit), number.rem_euclid(unit));
    let goes_up = 2 * rest > unit || (2 * rest == unit && units % 2 != 0);
    i64::try_from((units + i128::from(goes_up)) * unit)
        .map(Value::Int)
        .map_err(|_| EvalError::Overflow)
}
