//! What an operation costs, from its arguments. Making its result is priced apart from this.
//!
//! `cargo bench -- prices` tries each on its worst input.

use super::{Value, sequences};
use crate::language::{Comparison, Operator};
use crate::work::price;

pub type Cost = fn(&[Value]) -> u64;

pub fn free(_: &[Value]) -> u64 {
    0
}

pub fn per_byte<const WORK: u64>(values: &[Value]) -> u64 {
    WORK * values.iter().map(Value::content_bytes).sum::<usize>() as u64
}

/// For going through the items or characters of each argument, and comparing them.
pub fn per_item(values: &[Value]) -> u64 {
    let with_memory = values.iter().filter(|value| value.holds_memory());
    let work = |value| 40 * sequences::length(value).unwrap_or(0) + value.content_bytes();
    with_memory.map(work).sum::<usize>() as u64
}

pub fn of_sorting(values: &[Value]) -> u64 {
    let items = values.first().and_then(sequences::length).unwrap_or(0);
    per_item(values) * u64::from(1 + items.max(1).ilog2())
}

/// For turning values into text.
pub fn of_writing(values: &[Value]) -> u64 {
    let work = |value: &Value| if value.is_text() { 0 } else { 24 * value.bytes() as u64 };
    values.iter().map(work).sum()
}

pub fn of_arithmetic(left: &Value, operator: Operator, right: &Value) -> u64 {
    match (operator, left.decimal().zip(right.decimal())) {
        (Operator::Power, _) => price::POWER,
        (Operator::FloorDivide | Operator::Remainder, Some((left, right))) => {
            price::of_remainder(left, right)
        }
        _ => 0,
    }
}

pub fn of_comparison(left: &Value, comparison: Comparison, right: &Value) -> u64 {
    let (left_bytes, right_bytes) = (left.content_bytes() as u64, right.content_bytes() as u64);
    match comparison {
        Comparison::In | Comparison::NotIn if right.is_text() => 8 * right_bytes,
        Comparison::In | Comparison::NotIn => 2 * right_bytes,
        Comparison::Equal | Comparison::NotEqual => 2 * left_bytes.min(right_bytes),
        // Each level of lists looks for the first difference again.
        _ => 2 * left_bytes.min(right_bytes) * left.depth().max(1) as u64,
    }
}
