//! The short cuts that the loop takes for small numbers. `None` leaves it to the whole operation.

use crate::interpreter::value::Value;
use crate::language::{Comparison, Operator};

/// Up to here, a decimal holds each whole number exactly.
const EXACT: u64 = 1 << 53;

#[inline(always)]
fn exact(value: Value) -> Option<f64> {
    match value {
        Value::Float(number) => Some(number.get()),
        Value::Int(number) if number.unsigned_abs() <= EXACT => Some(number as f64),
        _ => None,
    }
}

/// Inlined, so that only the arm of one operator is left in each instruction.
#[inline(always)]
pub fn whole(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::FloorDivide if right == 2 => Some(left >> 1),
        Operator::Remainder if right == 2 => Some(left & 1),
        Operator::FloorDivide if left >= 0 && right > 0 => {
            Some((left as u64 / right as u64) as i64)
        }
        Operator::Remainder if left >= 0 && right > 0 => Some((left as u64 % right as u64) as i64),
        Operator::FloorDivide if right > 0 => Some(left.div_euclid(right)),
        Operator::Remainder if right > 0 => Some(left.rem_euclid(right)),
        Operator::BitAnd => Some(left & right),
        Operator::BitOr => Some(left | right),
        Operator::BitXor => Some(left ^ right),
        Operator::Power if right == 2 => left.checked_mul(left),
        _ => None,
    }
}

/// For two numbers of which one is a decimal, and for `/`.
#[inline(always)]
pub fn decimal(operator: Operator, left: Value, right: Value) -> Option<f64> {
    let (left, right) = (exact(left)?, exact(right)?);
    match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        Operator::Multiply => Some(left * right),
        Operator::Divide if right != 0.0 => Some(left / right),
        _ => None,
    }
}

#[inline(always)]
pub fn holds<T: PartialOrd>(comparison: Comparison, left: T, right: T) -> Option<bool> {
    match comparison {
        Comparison::Equal => Some(left == right),
        Comparison::NotEqual => Some(left != right),
        Comparison::Less => Some(left < right),
        Comparison::AtMost => Some(left <= right),
        Comparison::Greater => Some(left > right),
        Comparison::AtLeast => Some(left >= right),
        _ => None,
    }
}

#[inline(always)]
pub fn comparison(comparison: Comparison, left: Value, right: Value) -> Option<bool> {
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        return holds(comparison, left, right);
    }
    match (left, right, comparison) {
        (Value::Short(left), Value::Short(right), Comparison::Equal | Comparison::NotEqual) => {
            holds(comparison, left, right)
        }
        _ => holds(comparison, exact(left)?, exact(right)?),
    }
}

/// A loop's state for a range: its first number, how many there are, and the step.
pub fn counting(range: &[Value]) -> [Value; 3] {
    let [start, stop, step] = [0, 1, 2].map(|part| range[part].as_int().unwrap_or(1));
    let is_empty = if step > 0 { start >= stop } else { start <= stop };
    let count = if is_empty { 0 } else { start.abs_diff(stop).div_ceil(step.unsigned_abs()) };
    [start, i64::try_from(count).unwrap_or(i64::MAX), step].map(Value::Int)
}
