//! What operators and functions do to values. They follow Python, within 64 bits.

use std::cmp::Ordering;

use num_integer::Integer;

use super::Value;
use crate::language::{Comparison, Function, Operator};
use crate::limits::Limit;
use crate::puzzles::cipher;
use crate::session::Cause;

type Computed = Result<Value, Cause>;

fn whole(value: &Value) -> Option<i64> {
    match *value {
        Value::Int(number) => Some(number),
        Value::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

pub fn decimal(value: &Value) -> Option<f64> {
    if let Value::Decimal(number) = *value {
        Some(number)
    } else {
        whole(value).map(|number| number as f64)
    }
}

fn mismatch(sign: &'static str, values: &[&Value]) -> Cause {
    Cause::WrongTypes { sign, values: values.iter().map(|&value| value.clone()).collect() }
}

pub fn arithmetic(left: &Value, operator: Operator, right: &Value) -> Computed {
    if let (Some(left), Some(right)) = (whole(left), whole(right)) {
        return whole_arithmetic(left, operator, right);
    }
    if let (Some(left), Some(right)) = (decimal(left), decimal(right)) {
        return decimal_arithmetic(left, operator, right);
    }
    match (left, operator, right) {
        (Value::Text(left), Operator::Add, Value::Text(right)) => {
            Limit::ValueBytes.check(left.len() + right.len())?;
            Ok(Value::text([left.as_str(), right].concat()))
        }
        (Value::List(left), Operator::Add, Value::List(right)) => {
            Ok(Value::list([left.items.as_slice(), &right.items].concat())?)
        }
        (Value::Text(_) | Value::List(_), Operator::Multiply, &Value::Int(times)) => {
            repeated(left, times)
        }
        (&Value::Int(times), Operator::Multiply, Value::Text(_) | Value::List(_)) => {
            repeated(right, times)
        }
        _ => Err(mismatch(operator.sign(), &[left, right])),
    }
}

/// The result, if it is a whole number that fits.
#[inline]
pub fn exact(left: i64, operator: Operator, right: i64) -> Option<i64> {
    match (operator, right) {
        (Operator::Add, _) => left.checked_add(right),
        (Operator::Subtract, _) => left.checked_sub(right),
        (Operator::Multiply, _) => left.checked_mul(right),
        (Operator::Divide, _) | (_, 0) => None,
        (Operator::FloorDivide, -1) => left.checked_neg(),
        (Operator::Remainder, -1) => Some(0),
        (Operator::FloorDivide, _) => Some(Integer::div_floor(&left, &right)),
        (Operator::Remainder, _) => Some(left.mod_floor(&right)),
    }
}

fn whole_arithmetic(left: i64, operator: Operator, right: i64) -> Computed {
    match exact(left, operator, right) {
        Some(result) => Ok(Value::Int(result)),
        None if operator == Operator::Divide || right == 0 => {
            decimal_arithmetic(left as f64, operator, right as f64)
        }
        None => Err(Cause::Overflow),
    }
}

fn decimal_arithmetic(left: f64, operator: Operator, right: f64) -> Computed {
    let remainder = || {
        let rest = left % right;
        if rest != 0.0 && (rest < 0.0) != (right < 0.0) { rest + right } else { rest }
    };
    let result = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        _ if right == 0.0 => return Err(Cause::DivisionByZero),
        Operator::Divide => left / right,
        Operator::FloorDivide => ((left - remainder()) / right).round(),
        Operator::Remainder => remainder(),
    };
    if result.is_finite() { Ok(Value::Decimal(result)) } else { Err(Cause::Overflow) }
}

fn repeated(value: &Value, times: i64) -> Computed {
    let content = value.bytes() - Value::Null.bytes();
    let times = if content == 0 { 0 } else { times.max(0) as usize };
    Limit::ValueBytes.check(content.saturating_mul(times))?;
    match value {
        Value::List(list) => {
            Ok(Value::list((0..times).flat_map(|_| list.items.iter().cloned()).collect())?)
        }
        _ => Ok(Value::text(value.printed().repeat(times))),
    }
}

pub fn negate(value: &Value) -> Computed {
    match (value, whole(value)) {
        (Value::Decimal(number), _) => Ok(Value::Decimal(-number)),
        (_, Some(number)) => number.checked_neg().map(Value::Int).ok_or(Cause::Overflow),
        _ => Err(mismatch("-", &[value])),
    }
}

/// Exact even where a whole number has more digits than a decimal holds.
fn order(left: &Value, right: &Value) -> Option<Ordering> {
    let exactly = |value: &Value| {
        whole(value).map(i128::from).or(decimal(value).map(|number| number as i128))
    };
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        _ => Some(
            decimal(left)?.partial_cmp(&decimal(right)?)?.then(exactly(left).cmp(&exactly(right))),
        ),
    }
}

pub fn equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Null, Value::Null) => true,
        (Value::List(left), Value::List(right)) => {
            left.items.len() == right.items.len()
                && left.items.iter().zip(&right.items).all(|(left, right)| equal(left, right))
        }
        (Value::Facts(_), Value::Facts(_)) => {
            left.facts().len() == right.facts().len()
                && left
                    .facts()
                    .iter()
                    .all(|(name, mine)| right.fact(name).is_some_and(|theirs| equal(mine, theirs)))
        }
        _ => order(left, right) == Some(Ordering::Equal),
    }
}

pub fn compare(left: &Value, comparison: Comparison, right: &Value) -> Result<bool, Cause> {
    let wrong_types = || mismatch(comparison.sign(), &[left, right]);
    let contained = || match (left, right) {
        (Value::Text(part), Value::Text(text)) => Ok(text.contains(part.as_str())),
        (Value::Text(name), Value::Facts(_)) => Ok(right.fact(name).is_some()),
        (_, Value::List(list)) => Ok(list.items.iter().any(|item| equal(left, item))),
        _ => Err(wrong_types()),
    };
    match comparison {
        Comparison::Equal => Ok(equal(left, right)),
        Comparison::NotEqual => Ok(!equal(left, right)),
        Comparison::In => contained(),
        Comparison::NotIn => contained().map(|found| !found),
        _ => order(left, right)
            .and_then(|order| satisfies(order, comparison))
            .ok_or_else(wrong_types),
    }
}

/// `None` for a comparison that is not about order.
#[inline]
pub fn satisfies(order: Ordering, comparison: Comparison) -> Option<bool> {
    match comparison {
        Comparison::Equal => Some(order.is_eq()),
        Comparison::NotEqual => Some(order.is_ne()),
        Comparison::Less => Some(order.is_lt()),
        Comparison::AtMost => Some(order.is_le()),
        Comparison::Greater => Some(order.is_gt()),
        Comparison::AtLeast => Some(order.is_ge()),
        Comparison::In | Comparison::NotIn => None,
    }
}

pub fn fact(value: &Value, name: &str) -> Computed {
    value
        .fact(name)
        .cloned()
        .ok_or_else(|| Cause::NoSuchFact { name: name.to_owned(), of: value.clone() })
}

pub fn index(value: &Value, index: &Value) -> Computed {
    let position = |length: usize, index: i64| {
        let position = if index < 0 { index + length as i64 } else { index };
        usize::try_from(position)
            .ok()
            .filter(|&at| at < length)
            .ok_or(Cause::NoSuchIndex { index, length })
    };
    match (value, index) {
        (Value::List(list), &Value::Int(index)) => {
            Ok(list.items[position(list.items.len(), index)?].clone())
        }
        (Value::Text(text), &Value::Int(index)) => {
            let at = position(text.chars().count(), index)?;
            Ok(Value::text(text.chars().skip(at).take(1).collect::<String>()))
        }
        (Value::Facts(_), Value::Text(name)) => fact(value, name),
        _ => Err(mismatch("[ ]", &[value, index])),
    }
}

pub fn call(function: Function, argument: &Value) -> Computed {
    let text = match (function, argument) {
        (Function::Abs, Value::Decimal(number)) => return Ok(Value::Decimal(number.abs())),
        (Function::Abs, Value::Int(number)) => {
            return number.checked_abs().map(Value::Int).ok_or(Cause::Overflow);
        }
        (Function::Len, Value::Text(text)) => return Ok(Value::Int(text.chars().count() as i64)),
        (Function::Len, Value::List(list)) => return Ok(Value::Int(list.items.len() as i64)),
        (Function::Str, _) => argument.printed(),
        (Function::Lower, Value::Text(text)) => text.to_lowercase(),
        (Function::Decode, Value::Text(text)) => cipher::decode(text)?,
        (Function::Encode, Value::Text(text)) => encode(text)?,
        _ => return Err(mismatch(function.word(), &[argument])),
    };
    Limit::ValueBytes.check(text.len())?;
    Ok(Value::text(text))
}

/// Encoding can make a text 26 times as long, so its size is checked first.
pub fn encode(text: &str) -> Result<String, Cause> {
    Limit::ValueBytes.check(cipher::encoded_length(text))?;
    Ok(cipher::encode(text)?)
}
