//! Truth, equality and order.

use std::cmp::Ordering;

use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::{Handle, Value, View};
use crate::language::Comparison;
use crate::limits::Limit;
use crate::work::price;

/// Whether two values that stand in this order pass a comparison. NaN stands in none.
fn passes(comparison: Comparison, order: Option<Ordering>) -> bool {
    match comparison {
        Comparison::Less => order.is_some_and(Ordering::is_lt),
        Comparison::AtMost => order.is_some_and(Ordering::is_le),
        Comparison::Greater => order.is_some_and(Ordering::is_gt),
        Comparison::AtLeast => order.is_some_and(Ordering::is_ge),
        Comparison::NotEqual => order != Some(Ordering::Equal),
        _ => order == Some(Ordering::Equal),
    }
}

/// The comparison that says the same with its sides swapped.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Greater => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
        other => other,
    }
}

fn is_equality(comparison: Comparison) -> bool {
    matches!(comparison, Comparison::Equal | Comparison::NotEqual)
}

/// Whether it is a view that works as a set.
pub fn is_set_view(value: Value) -> bool {
    matches!(value, Value::View(view) if view.view() != View::Values)
}

pub fn is_items_view(value: Value) -> bool {
    matches!(value, Value::View(view) if view.view() == View::Items)
}

fn is_set_like(value: Value) -> bool {
    matches!(value, Value::Set(_)) || is_set_view(value)
}

impl Heap {
    pub fn is_true(&self, value: Value) -> Attempt<bool> {
        Ok(match value {
            Value::Unset | Value::None => false,
            Value::Bool(truth) => truth != 0,
            Value::Int(number) => number != 0,
            Value::Float(number) => number.get() != 0.0,
            Value::Short(word) => word != 0,
            Value::List(row) | Value::Tuple(row) => !self.rows[row].is_empty(),
            Value::Range(row) => self.progression(row).count() > 0,
            Value::Dict(_) | Value::View(_) | Value::Set(_) => self.length(value)? > 0,
            Value::Instance(_) => match self.call_special(Special::Bool, &[value])? {
                Some(Value::Bool(truth)) => truth != 0,
                Some(other) => {
                    let name = self.type_name(other);
                    let message = format!("__bool__ should return bool, returned {name}");
                    return Err(Trap::error(Type::TypeError, message));
                }
                None => self.special(value, Special::Len).is_none() || self.length(value)? > 0,
            },
            _ => true,
        })
    }

    /// How a container compares its items: the same object matches without being asked.
    #[inline]
    pub fn matches(&self, a: Value, b: Value) -> Attempt<bool> {
        self.matches_within(a, b, 0)
    }

    #[inline]
    fn matches_within(&self, a: Value, b: Value, depth: usize) -> Attempt<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            (Value::Short(a), Value::Short(b)) => Ok(a == b),
            _ => self.others_match(a, b, depth),
        }
    }

    fn others_match(&self, a: Value, b: Value, depth: usize) -> Attempt<bool> {
        match (a, b) {
            (Value::Float(a), Value::Float(b)) if a.get().is_nan() && b.get().is_nan() => {
                Err(Trap::unsupported("looking for `nan` in a container"))
            }
            _ if a == b => Ok(true),
            _ => {
                self.charge(2 * price::ITEM)?;
                self.is_true(self.compare_within(a, Comparison::Equal, b, depth)?)
            }
        }
    }

    pub fn compare(&self, a: Value, comparison: Comparison, b: Value) -> Attempt {
        Ok(Value::from(match comparison {
            Comparison::In => self.contains(b, a)?,
            Comparison::NotIn => !self.contains(b, a)?,
            Comparison::Is => self.is_identical(a, b)?,
            Comparison::IsNot => !self.is_identical(a, b)?,
            _ => return self.compare_within(a, comparison, b, 0),
        }))
    }

    fn compare_within(&self, a: Value, comparison: Comparison, b: Value, depth: usize) -> Attempt {
        if let Some(order) = self.scalar_order(a, b)? {
            return Ok(passes(comparison, order).into());
        }
        Limit::ValueDepth.check(depth)?;
        if let Some(answer) = self.compare_objects(a, comparison, b)? {
            return Ok(answer);
        }
        let are_equal = match (a, b) {
            (Value::List(a), Value::List(b))
                if is_equality(comparison) && self.rows[a].len() != self.rows[b].len() =>
            {
                false
            }
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                return self.compare_sequences(a, comparison, b, depth + 1);
            }
            (Value::Slice(a), Value::Slice(b)) if is_equality(comparison) => {
                self.shared_start(&self.rows[a], &self.rows[b], depth + 1)? == self.rows[a].len()
            }
            (Value::Slice(_), Value::Slice(_)) => {
                return Err(Trap::unsupported("the order of slices"));
            }
            _ if is_set_like(a) && is_set_like(b) => {
                return Ok(self.compare_sets(a, comparison, b, depth + 1)?.into());
            }
            _ if !is_equality(comparison) => return Err(self.unordered(a, comparison, b)),
            (Value::Dict(a), Value::Dict(b)) => self.are_equal_dicts(a, b, depth + 1)?,
            (Value::Range(a), Value::Range(b)) => {
                self.progression(a).essence() == self.progression(b).essence()
            }
            (Value::Method(a), Value::Method(b)) => *self.rows[a] == *self.rows[b],
            (Value::View(_), Value::View(_)) => self.is_identical(a, b)?,
            _ => a == b,
        };
        Ok((are_equal == (comparison == Comparison::Equal)).into())
    }

    /// The order of two numbers or two texts, and `None` for any other pair.
    #[inline]
    pub(super) fn scalar_order(&self, a: Value, b: Value) -> Attempt<Option<Option<Ordering>>> {
        if let (Value::Int(a), Value::Int(b)) = (a, b) {
            return Ok(Some(Some(a.cmp(&b))));
        }
        if let (Value::Short(a), Value::Short(b)) = (a, b) {
            return Ok(Some(Some(a.swap_bytes().cmp(&b.swap_bytes()))));
        }
        if a.is_number() && b.is_number() {
            if let (Value::Big(big), Value::Big(_)) = (a, b) {
                self.charge(self.bigs[big].bits() / 64)?;
            }
            return Ok(Some(self.compare_numbers(a, b)));
        }
        let (Some(a), Some(b)) = (self.str(a), self.str(b)) else { return Ok(None) };
        let (a, b) = (a.as_bytes(), b.as_bytes());
        self.charge(a.len().min(b.len()) as u64 / 16)?;
        Ok(Some(Some(a.cmp(b))))
    }

    /// What the special methods of either side say.
    fn compare_objects(
        &self,
        a: Value,
        comparison: Comparison,
        b: Value,
    ) -> Attempt<Option<Value>> {
        let may_have_methods = |value| matches!(value, Value::Instance(_) | Value::Dict(_));
        if !may_have_methods(a) && !may_have_methods(b) {
            return Ok(None);
        }
        let mut turns = [(a, comparison, b), (b, mirrored(comparison), a)];
        let (left, right) = (self.class_of(a), self.class_of(b));
        if left != right && self.is_subclass(right, left) {
            turns.reverse();
        }
        for (object, comparison, other) in turns {
            let name = match comparison {
                Comparison::Less => Special::Lt,
                Comparison::AtMost => Special::Le,
                Comparison::Greater => Special::Gt,
                Comparison::AtLeast => Special::Ge,
                Comparison::NotEqual if self.special(object, Special::Ne).is_some() => Special::Ne,
                _ => Special::Eq,
            };
            match self.call_special(name, &[object, other])? {
                None | Some(Value::NotImplemented) => {}
                Some(answer) if name == Special::Eq && comparison == Comparison::NotEqual => {
                    return Ok(Some((!self.is_true(answer)?).into()));
                }
                answer => return Ok(answer),
            }
        }
        Ok(None)
    }

    fn compare_sequences(
        &self,
        a: Value,
        comparison: Comparison,
        b: Value,
        depth: usize,
    ) -> Attempt {
        let [left, right] = [a, b].map(|sequence| self.sequence(sequence).unwrap_or_default());
        let shared = match self.shared_start(left, right, depth) {
            Err(trap) if trap.calls_python() => {
                self.index(self.call_prelude("_shared_start", &[a, b])?)? as usize
            }
            shared => shared?,
        };
        match (left.get(shared), right.get(shared)) {
            (Some(_), Some(_)) if is_equality(comparison) => {
                Ok((comparison == Comparison::NotEqual).into())
            }
            (Some(&a), Some(&b)) => self.compare_within(a, comparison, b, depth),
            _ => Ok(passes(comparison, Some(left.len().cmp(&right.len()))).into()),
        }
    }

    /// How many items match, before the first that differ.
    fn shared_start(&self, left: &[Value], right: &[Value], depth: usize) -> Attempt<usize> {
        self.charge(2 * price::ITEM)?;
        for (index, (&a, &b)) in left.iter().zip(right).enumerate() {
            self.charge(price::ITEM)?;
            if !self.matches_within(a, b, depth)? {
                return Ok(index);
            }
        }
        Ok(left.len().min(right.len()))
    }

    fn are_equal_dicts(&self, a: Handle, b: Handle, depth: usize) -> Attempt<bool> {
        if self.dicts[a].len() != self.dicts[b].len() {
            return Ok(false);
        }
        self.charge(4 * price::ITEM * self.dicts[a].slots().len() as u64)?;
        for entry in self.dicts[a].entries() {
            let is_wanted = |key| self.matches_within(key, entry.key, depth);
            let Some(index) = self.dict_find_by(b, entry.hash, is_wanted)? else {
                return Ok(false);
            };
            if !self.matches_within(entry.value, self.dicts[b].slots()[index].value, depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn compare_sets(
        &self,
        a: Value,
        comparison: Comparison,
        b: Value,
        depth: usize,
    ) -> Attempt<bool> {
        let sizes = Some(self.length(a)?.cmp(&self.length(b)?));
        match comparison {
            Comparison::NotEqual => Ok(!self.compare_sets(a, Comparison::Equal, b, depth)?),
            _ if !passes(comparison, sizes) => Ok(false),
            Comparison::Greater | Comparison::AtLeast => self.is_within(b, a, depth),
            _ => self.is_within(a, b, depth),
        }
    }

    /// Whether all that one set or view holds is in another.
    fn is_within(&self, part: Value, whole: Value, depth: usize) -> Attempt<bool> {
        match (part, whole) {
            (Value::Set(part), Value::Set(whole)) => self.is_subset(part, whole, depth),
            (Value::View(view), _) if !is_items_view(part) => {
                self.contains_all(whole, self.dicts[view.handle()].iter().map(|(key, _)| key))
            }
            (Value::Set(set), _) => self.contains_all(whole, self.sets[set].iter()),
            // The pairs of a view have yet to be made.
            _ => self.is_true(self.call_prelude("_is_within", &[part, whole])?),
        }
    }

    fn is_subset(&self, part: Handle, whole: Handle, depth: usize) -> Attempt<bool> {
        self.charge(price::ITEM * self.sets[part].slots().len() as u64)?;
        for member in self.sets[part].members() {
            let is_wanted = |key| self.matches_within(key, member.key, depth);
            if self.set_find_by(whole, member.hash, is_wanted)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn contains_all(&self, whole: Value, items: impl Iterator<Item = Value>) -> Attempt<bool> {
        for item in items {
            self.charge(4 * price::ITEM)?;
            if !self.contains(whole, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn unordered(&self, a: Value, comparison: Comparison, b: Value) -> Trap {
        let (sign, left, right) = (comparison.sign(), self.type_name(a), self.type_name(b));
        let message = format!("'{sign}' not supported between instances of '{left}' and '{right}'");
        Trap::error(Type::TypeError, message).because(self.wrong_types(sign, &[a, b]))
    }
}
