//! Arithmetic and comparisons. They follow Python, within 64 bits.

use std::cmp::Ordering;
use std::mem::discriminant;

use num_integer::Integer;

use super::{Computed, EvalError, NumberFault, Value, sequences};
use crate::language::{Comparison, Operator};
use crate::limits::Limit;

pub fn arithmetic(left: &Value, operator: Operator, right: &Value) -> Computed {
    if let (Some(left), Some(right)) = (left.whole(), right.whole()) {
        return whole_arithmetic(left, operator, right);
    }
    if let (Some(left), Some(right)) = (left.decimal(), right.decimal()) {
        return decimal_arithmetic(left, operator, right);
    }
    let is_sequence = |value: &Value| sequences::length(value).is_some();
    match (left.whole(), operator, right.whole()) {
        (_, Operator::Add, _) if sequences::can_join(left, right) => {
            let mut joined = left.clone();
            sequences::join(&mut joined, right)?;
            Ok(joined)
        }
        (_, Operator::Multiply, Some(times)) if is_sequence(left) => {
            sequences::repeated(left, times)
        }
        (Some(times), Operator::Multiply, _) if is_sequence(right) => {
            sequences::repeated(right, times)
        }
        _ => Err(EvalError::mismatch(operator.sign(), [left, right])),
    }
}

/// The result, if it is a whole number that fits.
#[inline(always)]
pub fn exact(left: i64, operator: Operator, right: i64) -> Option<i64> {
    match (operator, right) {
        (Operator::Add, _) => left.checked_add(right),
        (Operator::Subtract, _) => left.checked_sub(right),
        (Operator::Multiply, _) => left.checked_mul(right),
        (Operator::Power, _) => power(left, right),
        (Operator::FloorDivide, 1..) => Some(left.div_euclid(right)),
        (Operator::Remainder, 1..) => Some(left.rem_euclid(right)),
        (Operator::Divide, _) | (_, 0) => None,
        (Operator::FloorDivide, -1) => left.checked_neg(),
        (Operator::Remainder, -1) => Some(0),
        (Operator::FloorDivide, _) => Some(Integer::div_floor(&left, &right)),
        (Operator::Remainder, _) => Some(left.mod_floor(&right)),
    }
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64 only 0, 1 and -1 fit, and for them it only matters whether the exponent is odd.
    base.checked_pow(u32::try_from(exponent.min(64 + exponent % 2)).ok()?)
}

fn whole_arithmetic(left: i64, operator: Operator, right: i64) -> Computed {
    match (exact(left, operator, right), operator, right) {
        (Some(result), ..) => Ok(Value::Int(result)),
        (_, Operator::Divide, _) | (.., 0) | (_, Operator::Power, ..0) => {
            decimal_arithmetic(left as f64, operator, right as f64)
        }
        _ => Err(EvalError::Overflow),
    }
}

/// The result, if it is a finite number.
#[inline(always)]
pub fn inexact(left: f64, operator: Operator, right: f64) -> Option<f64> {
    let result = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Power => left.powf(right),
        Operator::FloorDivide => floor_division(left, right).0,
        Operator::Remainder => floor_division(left, right).1,
    };
    result.is_finite().then_some(result)
}

/// The quotient and the remainder, which has the divisor's sign.
fn floor_division(left: f64, right: f64) -> (f64, f64) {
    let rest = left % right;
    let steps_down = if rest != 0.0 && (rest < 0.0) != (right < 0.0) { 1.0 } else { 0.0 };
    (
        ((left - rest) / right - steps_down).round().copysign(left / right),
        (rest + steps_down * right).copysign(right),
    )
}

fn decimal_arithmetic(left: f64, operator: Operator, right: f64) -> Computed {
    inexact(left, operator, right).map(Value::from).ok_or_else(|| match operator {
        Operator::Power if left < 0.0 && right.fract() != 0.0 => {
            EvalError::unusable("**", &left.into())
        }
        Operator::Power if left == 0.0 => EvalError::DivisionByZero,
        _ if right == 0.0 => EvalError::DivisionByZero,
        _ => EvalError::Overflow,
    })
}

pub fn finite(number: f64) -> Computed {
    if number.is_finite() { Ok(number.into()) } else { Err(EvalError::Overflow) }
}

pub fn negate(value: &Value) -> Computed {
    match (value, value.whole()) {
        (Value::Decimal(number), _) => Ok((-number.get()).into()),
        (_, Some(number)) => number.checked_neg().map(Value::Int).ok_or(EvalError::Overflow),
        _ => Err(EvalError::mismatch("-", [value])),
    }
}

/// The order of two numbers or two ASCII characters.
#[inline(always)]
pub fn plain_order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Ascii(left), Value::Ascii(right)) => Some(left.cmp(right)),
        (Value::Decimal(left), Value::Decimal(right)) => left.get().partial_cmp(&right.get()),
        (Value::Decimal(left), _) => mixed_order(right.whole()?, left.get()).map(Ordering::reverse),
        (_, Value::Decimal(right)) => mixed_order(left.whole()?, right.get()),
        _ => Some(left.whole()?.cmp(&right.whole()?)),
    }
}

/// Exact even where a whole number has more digits than a decimal holds.
#[inline(always)]
fn mixed_order(whole: i64, decimal: f64) -> Option<Ordering> {
    if whole as f64 != decimal {
        (whole as f64).partial_cmp(&decimal)
    } else if decimal >= i64::MAX as f64 {
        Some(Ordering::Less)
    } else {
        Some(whole.cmp(&(decimal as i64)))
    }
}

pub fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::List(left), Value::List(right)) => {
            match left.items.iter().zip(&right.items).find(|(left, right)| !equal(left, right)) {
                Some((left, right)) => order(left, right),
                None => Some(left.items.len().cmp(&right.items.len())),
            }
        }
        _ => plain_order(left, right).or_else(|| Some(left.as_str()?.cmp(right.as_str()?))),
    }
}

#[inline(always)]
pub fn equal(left: &Value, right: &Value) -> bool {
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        return left == right;
    }
    equal_otherwise(left, right)
}

fn equal_otherwise(left: &Value, right: &Value) -> bool {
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

/// `None` if the comparison does not work on such values.
#[inline]
pub fn compare(left: &Value, comparison: Comparison, right: &Value) -> Option<bool> {
    match comparison {
        Comparison::Equal => Some(equal(left, right)),
        Comparison::NotEqual => Some(!equal(left, right)),
        Comparison::In => contains(right, left),
        Comparison::NotIn => contains(right, left).map(|found| !found),
        Comparison::Is | Comparison::IsNot => {
            let is_same = discriminant(left) == discriminant(right) && equal(left, right);
            Some(is_same == (comparison == Comparison::Is))
        }
        _ => Some(satisfies(order(left, right)?, comparison)),
    }
}

fn contains(whole: &Value, part: &Value) -> Option<bool> {
    match whole {
        Value::List(list) => Some(list.items.iter().any(|item| equal(part, item))),
        Value::Facts(_) => Some(whole.fact(part.as_str()?).is_some()),
        _ => Some(whole.as_str()?.contains(part.as_str()?)),
    }
}

/// Whether a comparison holds for two values in this order.
#[inline(always)]
pub fn satisfies(order: Ordering, comparison: Comparison) -> bool {
    match comparison {
        Comparison::Less => order.is_lt(),
        Comparison::AtMost => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::AtLeast => order.is_ge(),
        Comparison::Equal | Comparison::In | Comparison::Is => order.is_eq(),
        Comparison::NotEqual | Comparison::NotIn | Comparison::IsNot => order.is_ne(),
    }
}

/// A condition that decides a check or a strategy must be true or false, not just truthy.
pub fn condition(value: &Value) -> Result<bool, EvalError> {
    if let Value::Bool(_) = value {
        Ok(value.is_true())
    } else {
        Err(EvalError::NotACondition(value.clone()))
    }
}

/// A number that a command or a loop counts with. `what` is the thing that it stands for.
pub fn whole_number(value: &Value, what: &'static str) -> Result<i64, EvalError> {
    let fault = match *value {
        Value::Int(number) => return Ok(number),
        Value::Decimal(number) if number.get().abs() >= i64::MAX as f64 => {
            return Err(Limit::WholeNumber.into());
        }
        Value::Decimal(number) if number.get().fract() == 0.0 => return Ok(number.get() as i64),
        Value::Decimal(_) => NumberFault::Fractional,
        _ => NumberFault::NotANumber(value.clone()),
    };
    Err(EvalError::BadNumber { what, fault })
}

pub fn at_least(least: i64, number: i64, what: &'static str) -> Result<u64, EvalError> {
    match number {
        ..0 => Err(EvalError::BadNumber { what, fault: NumberFault::Negative }),
        _ if number < least => Err(EvalError::BadNumber { what, fault: NumberFault::Zero }),
        _ => Ok(number as u64),
    }
}
