//! The values of a list, a tuple or an object.

use std::ops::{Deref, DerefMut};

use crate::interpreter::value::Value;

/// A row this small keeps its memory when it is swept, for the next one.
const SMALL: usize = 4;

/// It may have room in front, so that a list works as a queue from either end.
#[derive(Clone, Debug, Default)]
pub struct Row {
    values: Vec<Value>,
    start: usize,
}

impl Row {
    /// `None` also for a negative index.
    pub fn at(&self, index: i64) -> Option<Value> {
        self.values.get(self.start + u32::try_from(index).ok()? as usize).copied()
    }

    pub fn at_mut(&mut self, index: i64) -> Option<&mut Value> {
        self.values.get_mut(self.start + u32::try_from(index).ok()? as usize)
    }

    pub fn push(&mut self, value: Value) {
        self.values.push(value);
    }

    pub fn extend(&mut self, values: &[Value]) {
        self.values.extend_from_slice(values);
    }

    /// Moves the values on the nearer side. `index` must be in the row.
    pub fn remove(&mut self, index: usize) -> Value {
        if index >= self.len() / 2 {
            return self.values.remove(self.start + index);
        }
        let removed = self[index];
        self.copy_within(..index, 1);
        self.start += 1;
        if self.start > 2 * self.len() {
            self.as_vec();
        }
        removed
    }

    /// Moves the values on the nearer side. `index` must be in the row, or just past it.
    pub fn insert(&mut self, index: usize, value: Value) {
        if index >= self.len() / 2 {
            return self.values.insert(self.start + index, value);
        }
        if self.start == 0 {
            self.start = self.values.len() / 2;
            self.values.splice(..0, std::iter::repeat_n(Value::Unset, self.start));
        }
        self.start -= 1;
        self.copy_within(1..=index, 0);
        self[index] = value;
    }

    pub fn truncate(&mut self, length: usize) {
        self.values.truncate(self.start + length);
    }

    /// For any other change. It may move every value.
    pub fn as_vec(&mut self) -> &mut Vec<Value> {
        self.values.drain(..std::mem::take(&mut self.start));
        &mut self.values
    }

    /// Gives back room that a long row no longer needs.
    pub fn trim(&mut self) {
        if self.values.capacity() > 4 * (self.len() + SMALL) {
            self.as_vec().shrink_to_fit();
        }
    }

    pub(super) fn fill_anew(&mut self, values: &[Value]) {
        self.values.reserve_exact(values.len());
        self.values.extend(values.iter().map(|value| value.moved()));
    }

    pub(super) fn recycle(&mut self) {
        self.start = 0;
        if self.values.capacity() > SMALL { self.values = Vec::new() } else { self.values.clear() }
    }
}

impl From<Vec<Value>> for Row {
    fn from(values: Vec<Value>) -> Self {
        Self { values, start: 0 }
    }
}

impl Deref for Row {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values[self.start..]
    }
}

impl DerefMut for Row {
    fn deref_mut(&mut self) -> &mut [Value] {
        &mut self.values[self.start..]
    }
}
