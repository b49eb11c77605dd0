//! The loop's short cuts: instructions on values that need no memory, and that cannot fail.
//!
//! Each gives `None`, with nothing changed, if it does not apply.

use std::hint::cold_path;
use std::mem::{ManuallyDrop, discriminant, forget, replace};

use triomphe::Arc;

use crate::interpreter::code::{Branch, Change, Code, Operands, Register, Slot};
use crate::interpreter::{Value, operators, sequences};
use crate::language::{Comparison, Edit, Operator};

/// A byte can name each of these registers, so reaching one needs no check.
pub const WINDOW: usize = 256;

pub struct Registers<'a>(&'a mut [Value; WINDOW]);

/// Lets go of the memory that registers hold.
#[inline(always)]
pub fn release_all(registers: &mut [Value]) {
    registers
        .iter_mut()
        .filter(|value| value.holds_memory())
        .for_each(|value| *value = Value::Unset);
}

/// A copy of a value that is set and holds no memory.
#[inline(always)]
fn plain(value: &Value) -> Option<Value> {
    (!value.holds_memory()).then(|| value.if_set().cloned())?
}

impl<'a> Registers<'a> {
    /// A frame that is too large sees the stack's first window, which is kept blank. No short cut
    /// applies there.
    #[inline(always)]
    pub fn of(stack: &'a mut [Value], base: usize, size: usize) -> Self {
        let start = if size <= WINDOW { base } else { 0 };
        Self(stack[start..].first_chunk_mut().expect("each frame has a whole window"))
    }

    #[inline(always)]
    fn get(&self, register: Register) -> &Value {
        &self.0[register.0 as usize % WINDOW]
    }

    #[inline(always)]
    fn place(&mut self, register: Register) -> &mut Value {
        &mut self.0[register.0 as usize % WINDOW]
    }

    #[inline(always)]
    fn whole(&self, register: Register) -> Option<i64> {
        if let Value::Int(number) = *self.get(register) { Some(number) } else { None }
    }

    #[inline(always)]
    fn wholes(&self, left: Register, right: Register) -> Option<(i64, i64)> {
        let both = self.whole(left).and_then(|left| Some((left, self.whole(right)?)));
        if both.is_none() {
            cold_path();
        }
        both
    }

    #[inline(always)]
    fn set(&mut self, to: Register, value: Value) -> Option<()> {
        let (place, value) = (self.place(to), ManuallyDrop::new(value));
        if place.holds_memory() {
            cold_path();
            return None;
        }
        forget(replace(place, ManuallyDrop::into_inner(value)));
        Some(())
    }

    #[inline(always)]
    pub fn copy(&mut self, to: Register, from: Register) -> Option<()> {
        self.set(to, plain(self.get(from))?)
    }

    #[inline(always)]
    pub fn load(&mut self, to: Register, from: Slot, code: &Code) -> Option<()> {
        match from {
            Slot::Register(from) => self.copy(to, from),
            Slot::Constant(at) if code.size <= WINDOW => {
                self.set(to, plain(code.constants.get(at as usize)?)?)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn arithmetic(&mut self, operator: Operator, operands: &Operands) -> Option<()> {
        if operator != Operator::Divide
            && let Some((left, right)) = self.wholes(operands.left, operands.right)
        {
            return self.set(operands.to, Value::Int(operators::exact(left, operator, right)?));
        }
        if matches!(operator, Operator::FloorDivide | Operator::Remainder) {
            return None;
        }
        let number = |register| match *self.get(register) {
            Value::Decimal(number) => Some(number.get()),
            Value::Int(number) => Some(number as f64),
            _ => None,
        };
        let result = operators::inexact(number(operands.left)?, operator, number(operands.right)?)?;
        self.set(operands.to, result.into())
    }

    #[inline(always)]
    pub fn counts_as(&self, truth: bool, register: Register) -> Option<bool> {
        match *self.get(register) {
            Value::Bool(found) => Some((found != 0) == truth),
            Value::Int(number) => Some((number != 0) == truth),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn branch(&self, comparison: Comparison, branch: &Branch) -> Option<bool> {
        if let Some((left, right)) = self.wholes(branch.left, branch.right) {
            return Some(operators::satisfies(left.cmp(&right), comparison));
        }
        let order = operators::plain_order(self.get(branch.left), self.get(branch.right))?;
        Some(operators::satisfies(order, comparison))
    }

    #[inline(always)]
    pub fn divides(&self, divisor: Register, number: Register) -> Option<bool> {
        let (divisor, number) = self.wholes(divisor, number)?;
        (divisor > 0).then(|| number % divisor == 0)
    }

    #[inline(always)]
    pub fn index(&mut self, to: Register, of: Register, index: Register) -> Option<()> {
        self.follow(to, of, [index])
    }

    #[inline(always)]
    pub fn follow<const DEPTH: usize>(
        &mut self,
        to: Register,
        of: Register,
        path: [Register; DEPTH],
    ) -> Option<()> {
        let mut item = self.get(of);
        for index in path {
            let (items, index) = (item.as_list()?, self.whole(index)?);
            item = items.get(sequences::from_start(index, items.len()))?;
        }
        self.set(to, plain(item)?)
    }

    /// A value in place of one of its own variant changes no size, so there is no limit to check.
    #[inline(always)]
    pub fn change<const DEPTH: usize>(&mut self, change: &Change<[Register; DEPTH]>) -> Option<()> {
        let Slot::Register(list) = change.list else { return None };
        let mut indexes = [0; DEPTH];
        for (index, register) in indexes.iter_mut().zip(change.path) {
            *index = self.whole(register)?;
        }
        let item = ManuallyDrop::new(plain(self.get(change.item))?);
        let mut target = self.place(list);
        for index in indexes {
            let Value::List(list) = target else { return None };
            let items = &mut Arc::get_mut(list)?.items;
            let at = sequences::from_start(index, items.len());
            target = items.get_mut(at)?;
        }
        match (change.edit, &*item) {
            (Edit::Set, _) if discriminant(target) == discriminant(&*item) => {
                forget(replace(target, ManuallyDrop::into_inner(item)));
            }
            (
                Edit::Combine(operator @ (Operator::Add | Operator::Subtract)),
                &Value::Int(other),
            ) if let Value::Int(old) = target => {
                *old = operators::exact(*old, operator, other)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// The end of a cursor is left to the general way.
    #[inline(always)]
    pub fn advance(&mut self, to: Register, cursor: Register) -> Option<()> {
        if self.get(to).holds_memory() {
            return None;
        }
        let item = match self.0[cursor.0 as usize % WINDOW..].first_chunk_mut()? {
            [Value::Int(next), Value::Int(left @ 1..), Value::Int(step)] => {
                *left -= 1;
                Value::Int(replace(next, next.wrapping_add(*step)))
            }
            [sequence, Value::Int(at), _] => {
                let item = match sequence {
                    Value::List(list) => plain(list.items.get(*at as usize)?)?,
                    _ => {
                        let byte = sequence.as_str()?.as_bytes().get(*at as usize)?;
                        Value::Ascii(u64::from(*byte.is_ascii().then_some(byte)?))
                    }
                };
                *at += 1;
                item
            }
            _ => return None,
        };
        self.set(to, item)
    }
}
