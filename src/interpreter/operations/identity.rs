//! Whether two values are the same object.

use std::cmp::Ordering;

use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::value::Value;
use crate::limits::Limit;
use crate::work::price;

impl Heap {
    /// Python's `is`. Whether equal numbers, texts or tuples are one object depends on how CPython
    /// came by them, unless it keeps just one of that value.
    pub(super) fn is_identical(&self, a: Value, b: Value) -> Attempt<bool> {
        let is_an_accident = match (a, b) {
            (Value::Int(number), _) => a == b && !(-5..=256).contains(&number),
            (Value::Float(_) | Value::View(_), _) => a == b,
            (Value::Short(_), _) if a == b => self.str(a).is_some_and(|text| {
                text.chars().count() > 1 || text.chars().any(|character| character > 'ÿ')
            }),
            (Value::Tuple(a), Value::Tuple(b)) if self.rows[a].is_empty() => {
                return Ok(self.rows[b].is_empty());
            }
            (Value::Text(_), Value::Text(_))
            | (Value::Big(_), Value::Big(_))
            | (Value::Tuple(_), Value::Tuple(_)) => a != b && self.are_equal_constants(a, b, 0)?,
            _ => false,
        };
        if is_an_accident {
            return Err(Trap::unsupported("`is` between equal numbers, texts or tuples"));
        }
        Ok(a == b)
    }

    fn are_equal_constants(&self, a: Value, b: Value, depth: usize) -> Attempt<bool> {
        let (Value::Tuple(a), Value::Tuple(b)) = (a, b) else {
            return Ok(match self.scalar_order(a, b)? {
                Some(order) => order == Some(Ordering::Equal),
                None => a == b && matches!(a, Value::None | Value::Ellipsis),
            });
        };
        Limit::ValueDepth.check(depth)?;
        for (&a, &b) in self.rows[a].iter().zip(self.rows[b].iter()) {
            self.charge(price::ITEM)?;
            if !self.are_equal_constants(a, b, depth + 1)? {
                return Ok(false);
            }
        }
        Ok(self.rows[a].len() == self.rows[b].len())
    }
}
