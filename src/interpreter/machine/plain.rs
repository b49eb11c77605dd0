//! The instructions on plain values, which need no memory and cannot fail.
//!
//! This loop calls next to nothing, so its state stays in registers. It stops, with nothing
//! changed, at the first instruction that it cannot finish, and `compute` takes that one.

use std::sync::Arc;

use super::memory::Memory;
use crate::interpreter::steps::{Cell, Step};
use crate::interpreter::{Cursor, Text, Value, operators, sequences};
use crate::language::{Edit, Operator};

/// The running function's own slots, and the global ones.
struct Plain<'a>([&'a mut [Option<Value>]; 2]);

/// Writes only the content, if the slot holds a value of the same variant already.
macro_rules! put {
    ($place:expr, $old:ident in $pattern:pat, $content:expr, $value:expr) => {
        match $place {
            Some($pattern) => *$old = $content,
            place => replace(place, $value),
        }
    };
}

#[inline(never)]
fn replace(place: &mut Option<Value>, value: Value) {
    *place = Some(value);
}

/// Runs from the instruction at `next`, and gives the first that it leaves undone.
#[inline(always)]
pub fn run(steps: &[Step], mut next: usize, memory: &mut Memory, base: usize) -> usize {
    let Memory { stack, globals, cursors, budget, .. } = memory;
    let mut plain = Plain([&mut stack[base..], globals]);
    while let Some(step) = steps.get(next) {
        let after = |done: Option<()>| done.map(|()| next + 1);
        let jump_if = |holds: Option<bool>, truth: bool, target: u32| {
            Some(if holds? == truth { target as usize } else { next + 1 })
        };
        let taken = match *step {
            Step::Other => None,
            Step::Copy([to, from]) => after(plain.copy(to, |plain| plain.get(from)?.as_ref())),
            Step::Add(cells) => after(plain.arithmetic(Operator::Add, cells)),
            Step::Subtract(cells) => after(plain.arithmetic(Operator::Subtract, cells)),
            Step::Multiply(cells) => after(plain.arithmetic(Operator::Multiply, cells)),
            Step::Remainder(cells) => after(plain.arithmetic(Operator::Remainder, cells)),
            Step::Arithmetic(operator, cells) => after(plain.arithmetic(operator, cells)),
            Step::Index([to, of, index]) => {
                after(plain.copy(to, |plain| plain.item(plain.get(of)?.as_ref()?, index)))
            }
            Step::IndexTwice([to, of, row, column]) => plain
                .copy(to, |plain| plain.item(plain.item(plain.get(of)?.as_ref()?, row)?, column))
                .map(|()| next + 2),
            Step::Change(edit, [list, item, index]) => {
                after(plain.change(list, [index], edit, item))
            }
            Step::ChangeTwice(edit, [list, item, row, column]) => {
                after(plain.change(list, [row, column], edit, item))
            }
            Step::Jump(target) => Some(target as usize),
            Step::JumpIf(truth, value, target) => jump_if(plain.truth(value), truth, target),
            Step::JumpIfLess(truth, cells, target) => {
                jump_if(plain.compare(cells, i64::lt, f64::lt), truth, target)
            }
            Step::JumpIfEqual(truth, cells, target) => {
                jump_if(plain.compare(cells, i64::eq, f64::eq), truth, target)
            }
            Step::Next(_, _, work) | Step::Again(_, work) if !budget.has_room(work.into()) => None,
            Step::Next(to, target, work) => {
                cursors.last_mut().and_then(|cursor| plain.advance(cursor, to)).map(|()| {
                    budget.add_pass(work.into());
                    target as usize
                })
            }
            Step::Again(target, work) => {
                budget.add_pass(work.into());
                Some(target as usize)
            }
        };
        let Some(after) = taken else { break };
        next = after;
    }
    next
}

impl Plain<'_> {
    #[inline(always)]
    fn get(&self, cell: Cell) -> Option<&Option<Value>> {
        self.0[usize::from(cell.is_global)].get(usize::from(cell.index))
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell) -> Option<&mut Option<Value>> {
        self.0[usize::from(cell.is_global)].get_mut(usize::from(cell.index))
    }

    #[inline(always)]
    fn truth(&self, cell: Cell) -> Option<bool> {
        if let Some(Value::Bool(truth)) = *self.get(cell)? { Some(truth) } else { None }
    }

    #[inline(always)]
    fn arithmetic(&mut self, operator: Operator, [to, left, right]: [Cell; 3]) -> Option<()> {
        if let Some((left, right)) = self.wholes(left, right) {
            return self.set_whole(to, operators::exact(left, operator, right)?);
        }
        let (left, right) = self.decimals(left, right)?;
        self.set_decimal(to, operators::inexact(left, operator, right)?)
    }

    #[inline(always)]
    fn whole(&self, slot: Cell) -> Option<i64> {
        if let Some(Value::Int(number)) = *self.get(slot)? { Some(number) } else { None }
    }

    #[inline(always)]
    fn wholes(&self, left: Cell, right: Cell) -> Option<(i64, i64)> {
        Some((self.whole(left)?, self.whole(right)?))
    }

    /// Two numbers that are not both whole.
    #[inline(always)]
    fn decimals(&self, left: Cell, right: Cell) -> Option<(f64, f64)> {
        let decimal = |slot| {
            if let Some(Value::Decimal(number)) = *self.get(slot)? {
                Some(number)
            } else {
                Some(self.whole(slot)? as f64)
            }
        };
        Some((decimal(left)?, decimal(right)?))
    }

    #[inline(always)]
    fn compare(
        &self,
        [left, right]: [Cell; 2],
        wholes: fn(&i64, &i64) -> bool,
        decimals: fn(&f64, &f64) -> bool,
    ) -> Option<bool> {
        if let Some((left, right)) = self.wholes(left, right) {
            return Some(wholes(&left, &right));
        }
        match (self.get(left)?, self.get(right)?) {
            (Some(Value::Text(Text::Ascii(left))), Some(Value::Text(Text::Ascii(right)))) => {
                Some(wholes(&(*left as i64), &(*right as i64)))
            }
            (Some(Value::Decimal(left)), Some(Value::Decimal(right))) => {
                Some(decimals(left, right))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn item<'v>(&self, list: &'v Value, index: Cell) -> Option<&'v Value> {
        let Value::List(list) = list else { return None };
        list.items.get(sequences::position(self.whole(index)?, list.items.len())?)
    }

    #[inline(always)]
    fn set_whole(&mut self, to: Cell, number: i64) -> Option<()> {
        put!(self.place(to)?, old in Value::Int(old), number, Value::Int(number));
        Some(())
    }

    #[inline(always)]
    fn set_decimal(&mut self, to: Cell, number: f64) -> Option<()> {
        put!(self.place(to)?, old in Value::Decimal(old), number, Value::Decimal(number));
        Some(())
    }

    #[inline(always)]
    fn set_ascii(&mut self, to: Cell, code: usize) -> Option<()> {
        put!(self.place(to)?, old in Value::Text(Text::Ascii(old)), code, Value::Text(Text::Ascii(code)));
        Some(())
    }

    #[inline(always)]
    fn copy(&mut self, to: Cell, from: impl FnOnce(&Self) -> Option<&Value>) -> Option<()> {
        let value = from(self)?;
        if let Value::Int(number) = *value {
            return self.set_whole(to, number);
        }
        match *value {
            Value::Text(Text::Ascii(code)) => self.set_ascii(to, code)?,
            Value::Decimal(number) => self.set_decimal(to, number)?,
            Value::Bool(truth) => {
                put!(self.place(to)?, old in Value::Bool(old), truth, Value::Bool(truth))
            }
            _ => return None,
        }
        Some(())
    }

    /// [`Cursor::next`] without making a value, which would have to be dropped again.
    #[inline(always)]
    fn advance(&mut self, cursor: &mut Cursor, to: Cell) -> Option<()> {
        match cursor {
            Cursor::Numbers { next, step, left } => {
                *left = left.checked_sub(1)?;
                self.set_whole(to, std::mem::replace(next, next.wrapping_add(*step)))
            }
            Cursor::Within(Value::Text(text), at) => {
                let code = *text.as_bytes().get(*at).filter(|code| code.is_ascii())?;
                *at += 1;
                self.set_ascii(to, code.into())
            }
            Cursor::Within(Value::List(list), at) => {
                let Value::Int(number) = *list.items.get(*at)? else { return None };
                *at += 1;
                self.set_whole(to, number)
            }
            Cursor::Within(..) => None,
        }
    }

    /// A value in place of one of its own variant changes no size, so there is no limit to check.
    #[inline(always)]
    fn change<const DEPTH: usize>(
        &mut self,
        list: Cell,
        path: [Cell; DEPTH],
        edit: Edit,
        item: Cell,
    ) -> Option<()> {
        let (whole, truth, mut indexes) = (self.whole(item), self.truth(item), [0; DEPTH]);
        for (index, cell) in indexes.iter_mut().zip(path) {
            *index = self.whole(cell)?;
        }
        let mut target = self.place(list)?.as_mut()?;
        for index in indexes {
            let Value::List(list) = target else { return None };
            let items = &mut Arc::get_mut(list)?.items;
            let at = sequences::position(index, items.len())?;
            target = items.get_mut(at)?;
        }
        match (target, edit) {
            (Value::Bool(old), Edit::Set) => *old = truth?,
            (Value::Int(old), Edit::Set) => *old = whole?,
            (Value::Int(old), Edit::Combine(operator)) => {
                *old = operators::exact(*old, operator, whole?)?
            }
            _ => return None,
        }
        Some(())
    }
}
