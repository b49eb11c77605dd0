//! Sorting by keys whose order needs no Python code. The prelude sorts by all others.

use std::cmp::Ordering;

use crate::interpreter::heap::Heap;
use crate::interpreter::trap::Attempt;
use crate::interpreter::value::{Handle, Value};
use crate::limits::Limit;
use crate::work::price;

impl Heap {
    /// Sorts a list by as many keys, if those have a plain order. Otherwise it changes nothing.
    pub fn sort_by_keys(&mut self, list: Handle, keys: Handle, is_reversed: bool) -> Attempt<bool> {
        let mut pairs: Vec<_> =
            self.rows[keys].iter().copied().zip(self.rows[list].iter().copied()).collect();
        self.charge(price::ITEM * pairs.len() as u64)?;
        // Reversing twice keeps equal items in their order.
        if is_reversed {
            pairs.reverse();
        }
        if !self.merge_sort(&mut pairs, &mut Vec::new())? {
            return Ok(false);
        }
        if is_reversed {
            pairs.reverse();
        }
        self.rows[list].iter_mut().zip(pairs).for_each(|(place, (_, item))| *place = item);
        Ok(true)
    }

    /// The standard sort cannot give up, and how much it compares differs between platforms.
    fn merge_sort(
        &self,
        pairs: &mut [(Value, Value)],
        spare: &mut Vec<(Value, Value)>,
    ) -> Attempt<bool> {
        if pairs.len() < 2 {
            return Ok(true);
        }
        let middle = pairs.len() / 2;
        if !self.merge_sort(&mut pairs[..middle], spare)?
            || !self.merge_sort(&mut pairs[middle..], spare)?
        {
            return Ok(false);
        }
        let order = |a: Value, b: Value| match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(Some(a.cmp(&b))),
            _ => self.plain_order(a, b, 0),
        };
        if order(pairs[middle - 1].0, pairs[middle].0)?.is_some_and(Ordering::is_le) {
            return Ok(true);
        }
        self.charge(price::ITEM * pairs.len() as u64)?;
        spare.clear();
        spare.extend_from_slice(&pairs[..middle]);
        let (mut left, mut right) = (0, middle);
        while left < middle && right < pairs.len() {
            let Some(order) = order(pairs[right].0, spare[left].0)? else { return Ok(false) };
            pairs[left + right - middle] = if order.is_lt() { pairs[right] } else { spare[left] };
            right += usize::from(order.is_lt());
            left += usize::from(order.is_ge());
        }
        pairs[left + right - middle..right].copy_from_slice(&spare[left..]);
        Ok(true)
    }

    /// The order of numbers, texts, and rows of those, which is total. `None` for all else.
    fn plain_order(&self, a: Value, b: Value, depth: usize) -> Attempt<Option<Ordering>> {
        let ((Value::List(a), Value::List(b)) | (Value::Tuple(a), Value::Tuple(b))) = (a, b) else {
            return Ok(self.scalar_order(a, b)?.flatten());
        };
        Limit::ValueDepth.check(depth)?;
        let (a, b) = (&self.rows[a], &self.rows[b]);
        for (&a, &b) in a.iter().zip(b.iter()) {
            self.charge(2 * price::ITEM)?;
            let order = self.plain_order(a, b, depth + 1)?;
            if order != Some(Ordering::Equal) {
                return Ok(order);
            }
        }
        Ok(Some(a.len().cmp(&b.len())))
    }
}
