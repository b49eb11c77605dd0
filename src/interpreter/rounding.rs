//! Rounding as Python does it: from the exact value, with a half going to the even side.

use super::operators::finite;
use super::{Computed, EvalError, Value};

use crate::limits::scripts::MOST_PLACES;

/// Takes a decimal without a fraction.
pub fn to_whole(number: f64) -> Computed {
    i64::try_from(number as i128).map(Value::Int).map_err(|_| EvalError::Overflow)
}

pub fn decimal(number: f64, places: i64) -> Computed {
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
