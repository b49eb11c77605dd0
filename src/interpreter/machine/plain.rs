//! The instructions on plain values, which need no memory and cannot fail.
//!
//! This loop calls next to nothing, so its state stays in registers. It stops, with nothing
//! changed, at the first instruction that it cannot finish, and `compute` takes that one.

use std::cmp::Ordering;
use std::sync::Arc;

use super::memory::{Budget, Memory};
use crate::interpreter::code::{Area, Code, Op, Slot};
use crate::interpreter::{Cursor, Text, Value, operators, sequences};
use crate::language::Edit;

struct Plain<'a> {
    own: &'a mut [Option<Value>],
    globals: &'a mut [Option<Value>],
    constants: &'a [Option<Value>],
}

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
pub fn run(code: &Code, mut next: usize, memory: &mut Memory, base: usize) -> usize {
    let Memory { stack, globals, cursors, budget, .. } = memory;
    let mut plain = Plain { own: &mut stack[base..], globals, constants: &code.constants };
    while let Some(after) = plain.step(code, next, cursors, budget) {
        next = after;
    }
    next
}

impl Plain<'_> {
    #[inline(always)]
    fn step(
        &mut self,
        code: &Code,
        at: usize,
        cursors: &mut [Cursor],
        budget: &mut Budget,
    ) -> Option<usize> {
        let jump_if = |holds: bool, target| Some(if holds { code.target(target) } else { at + 1 });
        match *code.ops.get(at)? {
            Op::Copy { to, from } => self.copy(to, |plain| plain.get(from)?.as_ref())?,
            Op::Arithmetic { operator, to, left, right } => match self.wholes(left, right) {
                Some((left, right)) => {
                    self.set_whole(to, operators::exact(left, operator, right)?)?
                }
                None => {
                    let (left, right) = self.decimals(left, right)?;
                    self.set_decimal(to, operators::inexact(left, operator, right)?)?;
                }
            },
            Op::Index { to, of, index } if of.area != Area::Temporary => {
                // `rows[i][j]` needs no copy of the row.
                if let Op::Index { to: end, of: row, index: column } = *code.ops.get(at + 1)?
                    && row == to
                    && row.area == Area::Temporary
                {
                    self.copy(end, |plain| {
                        plain.item(plain.item(plain.get(of)?.as_ref()?, index)?, column)
                    })?;
                    return Some(at + 2);
                }
                self.copy(to, |plain| plain.item(plain.get(of)?.as_ref()?, index))?;
            }
            Op::ChangeItem { edit, list, index, item } => {
                self.change(list, [self.whole(index)?], edit, item)?
            }
            Op::Change { edit, list, path, item } if path.length == 2 => {
                let index = |index| self.whole(Slot { area: Area::Local, index });
                self.change(list, [index(path.first)?, index(path.first + 1)?], edit, item)?;
            }
            Op::Jump(target) => return jump_if(true, target),
            Op::JumpIf { truth, target, value } => {
                let Some(Value::Bool(found)) = *self.get(value)? else { return None };
                return jump_if(found == truth, target);
            }
            Op::JumpIfCompared { comparison, truth, target, left, right } => {
                return jump_if(
                    operators::satisfies(self.order(left, right)?, comparison)? == truth,
                    target,
                );
            }
            Op::Next { target, work, to } if budget.has_room(work.into()) => {
                self.advance(cursors.last_mut()?, to)?;
                budget.add_pass(work.into());
                return jump_if(true, target);
            }
            Op::Again { target, work } if budget.has_room(work.into()) => {
                budget.add_pass(work.into());
                return jump_if(true, target);
            }
            _ => return None,
        }
        Some(at + 1)
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> Option<&Option<Value>> {
        match slot.area {
            Area::Local | Area::Temporary => self.own.get(slot.index as usize),
            Area::Constant => self.constants.get(slot.index as usize),
            Area::Global => self.globals.get(slot.index as usize),
        }
    }

    #[inline(always)]
    fn place(&mut self, slot: Slot) -> Option<&mut Option<Value>> {
        if slot.area == Area::Global {
            self.globals.get_mut(slot.index as usize)
        } else {
            self.own.get_mut(slot.index as usize)
        }
    }

    #[inline(always)]
    fn whole(&self, slot: Slot) -> Option<i64> {
        if let Some(Value::Int(number)) = *self.get(slot)? { Some(number) } else { None }
    }

    #[inline(always)]
    fn wholes(&self, left: Slot, right: Slot) -> Option<(i64, i64)> {
        Some((self.whole(left)?, self.whole(right)?))
    }

    /// Two numbers that are not both whole.
    #[inline(always)]
    fn decimals(&self, left: Slot, right: Slot) -> Option<(f64, f64)> {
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
    fn order(&self, left: Slot, right: Slot) -> Option<Ordering> {
        if let Some((left, right)) = self.wholes(left, right) {
            return Some(left.cmp(&right));
        }
        match (self.get(left)?, self.get(right)?) {
            (Some(Value::Text(Text::Ascii(left))), Some(Value::Text(Text::Ascii(right)))) => {
                Some(left.cmp(right))
            }
            (Some(Value::Decimal(left)), Some(Value::Decimal(right))) => left.partial_cmp(right),
            _ => None,
        }
    }

    #[inline(always)]
    fn item<'v>(&self, list: &'v Value, index: Slot) -> Option<&'v Value> {
        let Value::List(list) = list else { return None };
        list.items.get(sequences::position(self.whole(index)?, list.items.len())?)
    }

    #[inline(always)]
    fn set_whole(&mut self, to: Slot, number: i64) -> Option<()> {
        put!(self.place(to)?, old in Value::Int(old), number, Value::Int(number));
        Some(())
    }

    #[inline(always)]
    fn set_decimal(&mut self, to: Slot, number: f64) -> Option<()> {
        put!(self.place(to)?, old in Value::Decimal(old), number, Value::Decimal(number));
        Some(())
    }

    #[inline(always)]
    fn set_ascii(&mut self, to: Slot, code: usize) -> Option<()> {
        put!(self.place(to)?, old in Value::Text(Text::Ascii(old)), code, Value::Text(Text::Ascii(code)));
        Some(())
    }

    #[inline(always)]
    fn copy(&mut self, to: Slot, from: impl FnOnce(&Self) -> Option<&Value>) -> Option<()> {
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

    #[inline(always)]
    fn advance(&mut self, cursor: &mut Cursor, to: Slot) -> Option<()> {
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
        list: Slot,
        path: [i64; DEPTH],
        edit: Edit,
        item: Slot,
    ) -> Option<()> {
        let (whole, truth) = (
            self.whole(item),
            if let Some(Value::Bool(truth)) = *self.get(item)? { Some(truth) } else { None },
        );
        if matches!(edit, Edit::Append) || (whole.is_none() && truth.is_none()) {
            return None;
        }
        let mut target = self.place(list)?.as_mut()?;
        for index in path {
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
