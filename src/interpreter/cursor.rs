//! Going through numbers, items or characters, one at a time.

use super::{EvalError, Text, Value};

#[derive(Clone, Debug)]
pub enum Cursor {
    Numbers {
        next: i64,
        step: i64,
        left: u64,
    },
    /// A list or a text, and the position in it. For a text that is in bytes.
    Within(Value, usize),
}

impl Cursor {
    /// As Python's `range`, which leaves out `stop`.
    pub fn numbers(start: i64, stop: i64, step: i64) -> Result<Self, EvalError> {
        if step == 0 {
            return Err(EvalError::unusable("step", &Value::Int(0)));
        }
        let distance = if stop.cmp(&start) == step.cmp(&0) { stop.abs_diff(start) } else { 0 };
        Ok(Self::Numbers { next: start, step, left: distance.div_ceil(step.unsigned_abs()) })
    }

    pub fn both_ends(first: i64, last: i64) -> Self {
        let left = if last < first { 0 } else { last.abs_diff(first).saturating_add(1) };
        Self::Numbers { next: first, step: 1, left }
    }

    /// Takes the arguments of `range`.
    pub fn range(arguments: &[Value]) -> Result<Self, EvalError> {
        let whole =
            |value: &Value| value.whole().ok_or_else(|| EvalError::mismatch("range", [value]));
        match arguments {
            [stop] => Self::numbers(0, whole(stop)?, 1),
            [start, stop] => Self::numbers(whole(start)?, whole(stop)?, 1),
            [start, stop, step] => Self::numbers(whole(start)?, whole(stop)?, whole(step)?),
            _ => Err(EvalError::mismatch("range", arguments)),
        }
    }

    /// `sign` is what wants the items, for an error to name.
    pub fn within(value: &Value, sign: &'static str) -> Result<Self, EvalError> {
        match value {
            Value::List(_) | Value::Text(_) => Ok(Self::Within(value.clone(), 0)),
            _ => Err(EvalError::mismatch(sign, [value])),
        }
    }

    /// How many items a new cursor has.
    pub fn length(&self) -> u64 {
        match self {
            Self::Numbers { left, .. } => *left,
            Self::Within(Value::Text(text), _) => text.characters() as u64,
            Self::Within(Value::List(list), _) => list.items.len() as u64,
            Self::Within(..) => 0,
        }
    }
}

impl Iterator for Cursor {
    type Item = Value;

    #[inline(always)]
    fn next(&mut self) -> Option<Value> {
        match self {
            Self::Numbers { next, step, left } => {
                *left = left.checked_sub(1)?;
                Some(Value::Int(std::mem::replace(next, next.wrapping_add(*step))))
            }
            Self::Within(Value::List(list), at) => {
                list.items.get(std::mem::replace(at, *at + 1)).cloned()
            }
            Self::Within(Value::Text(text), at) => {
                let character = text.get(*at..)?.chars().next()?;
                *at += character.len_utf8();
                Some(Value::Text(Text::of(character)))
            }
            Self::Within(..) => None,
        }
    }
}
