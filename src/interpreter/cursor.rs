//! Going through numbers, items or characters, one at a time.

use super::{EvalError, Value, sequences};

/// It is made of values, so that a loop can keep it in its registers. They are the next number,
/// how many are left and the step; or a list or a text, and the position in it.
pub struct Cursor(pub [Value; 3]);

/// How many numbers Python's `range` has.
pub fn steps_between(start: i64, stop: i64, step: i64) -> Result<u64, EvalError> {
    if step == 0 {
        return Err(EvalError::unusable("step", &Value::Int(0)));
    }
    let distance = if stop.cmp(&start) == step.cmp(&0) { stop.abs_diff(start) } else { 0 };
    Ok(distance.div_ceil(step.unsigned_abs()))
}

impl Cursor {
    fn numbers(first: i64, count: u64, step: i64) -> Self {
        Self([first, count.try_into().unwrap_or(i64::MAX), step].map(Value::Int))
    }

    pub fn both_ends(first: i64, last: i64) -> Self {
        Self::numbers(
            first,
            if last < first { 0 } else { last.abs_diff(first).saturating_add(1) },
            1,
        )
    }

    /// Takes the arguments of `range`.
    pub fn range(arguments: &[Value]) -> Result<Self, EvalError> {
        let whole =
            |value: &Value| value.whole().ok_or_else(|| EvalError::mismatch("range", [value]));
        let (start, stop, step) = match arguments {
            [stop] => (0, whole(stop)?, 1),
            [start, stop] => (whole(start)?, whole(stop)?, 1),
            [start, stop, step] => (whole(start)?, whole(stop)?, whole(step)?),
            _ => return Err(EvalError::mismatch("range", arguments)),
        };
        Ok(Self::numbers(start, steps_between(start, stop, step)?, step))
    }

    /// `sign` is what wants the items, for an error to name.
    pub fn within(value: &Value, sign: &'static str) -> Result<Self, EvalError> {
        sequences::length(value).ok_or_else(|| EvalError::mismatch(sign, [value]))?;
        Ok(Self([value.clone(), Value::Int(0), Value::Null]))
    }

    /// How many items a new cursor has.
    pub fn length(&self) -> u64 {
        match &self.0 {
            [Value::Int(_), Value::Int(left), _] => *left as u64,
            [sequence, ..] => sequences::length(sequence).unwrap_or(0) as u64,
        }
    }

    /// Takes a position below the length of a new cursor.
    pub fn item(&self, position: u64) -> Value {
        match &self.0 {
            [Value::Int(first), _, Value::Int(step)] => Value::Int(first + position as i64 * step),
            [sequence, ..] => {
                sequences::index(sequence, &Value::Int(position as i64)).unwrap_or_default()
            }
        }
    }

    pub fn advance(state: &mut [Value; 3]) -> Option<Value> {
        if let [Value::Int(next), Value::Int(left @ 1..), Value::Int(step)] = state {
            *left -= 1;
            return Some(Value::Int(std::mem::replace(next, next.wrapping_add(*step))));
        }
        let [sequence, Value::Int(at), _] = state else { return None };
        if let Value::List(list) = sequence {
            return list.items.get(std::mem::replace(at, *at + 1) as usize).cloned();
        }
        // A position in a text is in bytes.
        let character = sequence.as_str()?.get(*at as usize..)?.chars().next()?;
        *at += character.len_utf8() as i64;
        Some(Value::character(character))
    }
}

impl Iterator for Cursor {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        Self::advance(&mut self.0)
    }
}
