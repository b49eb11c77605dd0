//! `int(...)` and `float(...)`.

use num_bigint::BigInt;

use super::wrong_type;
use crate::interpreter::built_ins::Arguments;
use crate::interpreter::built_ins::texts::letters::decimal_value;
use crate::interpreter::heap::Heap;
use crate::interpreter::operations::numbers::wholes::{MOST_DIGITS, too_many_digits};
use crate::interpreter::operations::repr::text_repr;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

/// How many characters of a text's `repr` the error of `int` shows.
const MOST_QUOTED: usize = 200;

impl Heap {
    /// What `int` makes of a number, or of an object that stands for one.
    pub fn whole_part(&mut self, value: Value) -> Attempt<Option<Value>> {
        let number = match value {
            Value::Float(number) => Some(self.truncated(number.get())?),
            _ if value.is_whole() => Some(value),
            _ => self.call_special(Special::Int, &[value])?,
        };
        match number {
            Some(Value::Bool(truth)) => Ok(Some(Value::Int(truth as i64))),
            Some(other) if !other.is_whole() => Err(Trap::unworded(Type::TypeError)),
            _ => Ok(number),
        }
    }
}

pub fn int(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    match (arguments[0], arguments[1]) {
        (Value::Unset, Value::Unset) => Ok(Value::Int(0)),
        (Value::Unset, _) => Err(Trap::error(Type::TypeError, "int() missing string argument")),
        (text, Value::Unset) if text.is_text() => read_int(heap, text, 10),
        (value, Value::Unset) => heap.whole_part(value)?.ok_or_else(|| {
            let kinds = "a string, a bytes-like object or a real number";
            wrong_type(
                heap,
                arguments,
                format!("int() argument must be {kinds}, not '{}'", heap.type_name(value)),
            )
        }),
        (value, base) => match u32::try_from(heap.big_index(base)?) {
            Ok(base @ (0 | 2..=36)) if value.is_text() => read_int(heap, value, base),
            Ok(0 | 2..=36) => Err(wrong_type(
                heap,
                arguments,
                "int() can't convert non-string with explicit base".into(),
            )),
            _ => Err(Trap::error(Type::ValueError, "int() base must be >= 2 and <= 36, or 0")),
        },
    }
}

fn read_int(heap: &mut Heap, value: Value, given_base: u32) -> Attempt {
    let text = heap.known_text(value);
    heap.charge(price::of_decoding(text.as_bytes().len()))?;
    if given_base == 10
        && text.len() <= MOST_DIGITS
        && let Ok(number) = text.parse()
    {
        return Ok(Value::Int(number));
    }
    let plain = in_ascii(heap, &text)?;
    let Some((digits, base)) =
        digits_and_base(plain.strip_prefix(['+', '-']).unwrap_or(&plain), given_base)
    else {
        let quoted: String = text_repr(&text).chars().take(MOST_QUOTED).collect();
        let message = format!("invalid literal for int() with base {given_base}: {quoted}");
        return Err(Trap::error(Type::ValueError, message).because(heap.unusable("int", value)));
    };
    if !base.is_power_of_two() {
        if digits.len() > MOST_DIGITS {
            return Err(too_many_digits(&format!(": value has {} digits", digits.len())));
        }
        heap.charge(price::of_converting(digits.len() as u64 * u64::from(base.ilog2())))?;
    }
    let size = BigInt::parse_bytes(digits.as_bytes(), base).unwrap_or_default();
    Ok(heap.whole(if plain.starts_with('-') { -size } else { size }))
}

/// A base of 0 is found from the start of the number, as in a program.
fn digits_and_base(written: &str, given_base: u32) -> Option<(String, u32)> {
    let marked = [("0b", 2), ("0o", 8), ("0x", 16)].into_iter().find_map(|(mark, base)| {
        let rest = written.strip_prefix(mark).filter(|_| given_base == 0 || given_base == base)?;
        Some((rest.strip_prefix('_').unwrap_or(rest), base))
    });
    let (digits, base) = match marked {
        Some(found) => found,
        None if given_base != 0 => (written, given_base),
        None if written.starts_with('0') && !written.trim_matches(['0', '_']).is_empty() => {
            return None;
        }
        None => (written, 10),
    };
    let is_a_group =
        |group: &str| !group.is_empty() && group.chars().all(|digit| digit.is_digit(base));
    digits.split('_').all(is_a_group).then(|| (digits.replace('_', ""), base))
}

/// In small letters and plain digits, without the space around it.
fn in_ascii(heap: &Heap, text: &str) -> Attempt<String> {
    heap.charge(price::of_classifying(text.len()))?;
    let plain = |sign: char| {
        decimal_value(sign).map_or(sign.to_ascii_lowercase(), |digit| char::from(b'0' + digit))
    };
    Ok(text.trim().chars().map(plain).collect())
}

pub fn float(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let number = match arguments[0] {
        Value::Unset => 0.0,
        number if number.is_number() => heap.to_f64(number)?,
        text if text.is_text() => read_float(heap, text)?,
        other => heap.object_to_f64(other)?.ok_or_else(|| {
            let message = format!(
                "float() argument must be a string or a real number, not '{}'",
                heap.type_name(other)
            );
            wrong_type(heap, arguments, message)
        })?,
    };
    Ok(number.into())
}

fn read_float(heap: &Heap, value: Value) -> Attempt<f64> {
    let text = heap.known_text(value);
    let plain = in_ascii(heap, &text)?;
    let is_digit = |sign: char| sign.is_ascii_digit();
    let are_between_digits = plain
        .match_indices('_')
        .all(|(at, _)| plain[..at].ends_with(is_digit) && plain[at + 1..].starts_with(is_digit));
    plain.replace('_', "").parse().ok().filter(|_| are_between_digits).ok_or_else(|| {
        let message = format!("could not convert string to float: {}", text_repr(&text));
        Trap::error(Type::ValueError, message).because(heap.unusable("float", value))
    })
}
