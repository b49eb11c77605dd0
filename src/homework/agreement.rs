//! Whether a student's result is the expected one. Both are plain data, so none of their code decides.

use crate::interpreter::Data;

/// Two right ways to work out a decimal may differ by this part of it.
const RELATIVE_ERROR: f64 = 1e-9;
const NEARLY_ZERO: f64 = 1e-12;

pub fn is_close(expected: f64, got: f64) -> bool {
    let allowed = if expected == 0.0 { NEARLY_ZERO } else { RELATIVE_ERROR * expected.abs() };
    expected == got
        || (expected.is_nan() && got.is_nan())
        || (expected.is_finite() && (expected - got).abs() <= allowed)
}

/// As Python's `==`, but decimals need only be close, and a tuple may stand for a list.
pub fn agree(expected: &Data, got: &Data) -> bool {
    match (expected, got) {
        (Data::Other(_), _) | (_, Data::Other(_)) => false,
        (Data::Float(_), _) | (_, Data::Float(_)) => {
            expected.as_f64().zip(got.as_f64()).is_some_and(|(one, other)| is_close(one, other))
        }
        (Data::Bool(truth), Data::Int(number)) | (Data::Int(number), Data::Bool(truth)) => {
            *number == i64::from(*truth)
        }
        (Data::List(one) | Data::Tuple(one), Data::List(other) | Data::Tuple(other)) => {
            one.len() == other.len()
                && one.iter().zip(&**other).all(|(one, other)| agree(one, other))
        }
        (Data::Set(one), Data::Set(other)) => in_any_order(one, other, |item| item, agree),
        (Data::Dict(one), Data::Dict(other)) => in_any_order(
            one,
            other,
            |(key, _)| key,
            |one, other| agree(&one.0, &other.0) && agree(&one.1, &other.1),
        ),
        _ => expected == got,
    }
}

fn in_any_order<'a, T>(
    expected: &'a [T],
    got: &'a [T],
    key: impl Fn(&T) -> &Data,
    agree: impl Fn(&T, &T) -> bool,
) -> bool {
    let sorted = |items: &'a [T]| {
        let mut items: Vec<&T> = items.iter().collect();
        items.sort_by_cached_key(|item| sort_key(key(item)));
        items
    };
    expected.len() == got.len()
        && sorted(expected).into_iter().zip(sorted(got)).all(|(one, other)| agree(one, other))
}

/// The same for numbers that are close, such as `1` and `1.0`.
fn sort_key(value: &Data) -> String {
    match (value.as_f64(), value.items()) {
        (Some(number), _) if number.fract() == 0.0 => format!("{:.0}", number + 0.0),
        (Some(number), _) => format!("{number:.8e}"),
        (_, Some(items)) => items.iter().map(sort_key).collect::<Vec<String>>().join(","),
        _ => value.to_string(),
    }
}

/// Whether it is or holds an object, which equals nothing.
pub fn is_opaque(value: &Data) -> bool {
    match value {
        Data::Other(_) | Data::Facts(_) => true,
        Data::List(items) | Data::Tuple(items) | Data::Set(items) => items.iter().any(is_opaque),
        Data::Dict(pairs) => pairs.iter().any(|(key, value)| is_opaque(key) || is_opaque(value)),
        _ => false,
    }
}
