//! What each instruction does to any values, with its errors and its limits.

use super::Snag;
use super::slots::Slots;
use crate::interpreter::change::PlannedChange;
use crate::interpreter::code::{Area, JumpLabel, Op, Row, Slot};
use crate::interpreter::names::Function;
use crate::interpreter::sequences::{self};
use crate::interpreter::{Computed, EvalError, Value, World, operators};
use crate::language::{Comparison, Edit, Operator};
use crate::limits::Limit;
use crate::work::Meter;

pub struct Evaluator<'a> {
    pub slots: Slots<'a>,
    pub functions: &'a [Function],
    pub world: &'a dyn World,
    pub meter: &'a Meter,
    /// Room for the arguments of a built-in function.
    pub arguments: &'a mut Vec<Value>,
}

impl Evaluator<'_> {
    /// Gives the label to jump to, if any.
    #[inline(never)]
    pub fn step(&mut self, op: &Op) -> Result<Option<JumpLabel>, Snag> {
        match *op {
            Op::Copy { to, from } => {
                let value = self.slots.take(from)?;
                self.slots.set(to, value);
            }
            Op::Variable { to, variable } => self.slots.set(to, self.world.variable(variable)),
            Op::Arithmetic { operator, to, left, right } => {
                self.arithmetic(operator, to, left, right)?
            }
            Op::Index { to, of, index } => self.index(to, of, index)?,
            Op::Apply { to, arguments, function } => self.apply(to, arguments, true, function)?,
            Op::ChangeItem { edit, list, index, item } => {
                let index = self.slots.take(index)?;
                self.change(list, &[index], edit, item)?;
            }
            Op::Change { edit, list, path, item } => {
                self.with_row(path, |this, path| this.change(list, path, edit, item))?
            }
            Op::Jump(target) => return Ok(Some(target)),
            Op::JumpIf { truth, target, value } => {
                let holds = self.slots.get(value)?.is_true();
                self.slots.release(value);
                return Ok((holds == truth).then_some(target));
            }
            Op::JumpIfCompared { comparison, truth, target, left, right } => {
                return Ok((self.compare(left, comparison, right)? == truth).then_some(target));
            }
            Op::JumpIfDefined { function, target } => {
                return Ok(matches!(self.functions[function as usize], Function::Defined(_))
                    .then_some(target));
            }
            Op::Open { runs_out, arguments, start } => {
                let cursor = self.with_row(arguments, |_, values| Ok(start(values)?))?;
                Limit::LoopPasses.check(if runs_out { cursor.length() } else { 0 })?;
                self.slots.memory.cursors.push(cursor);
            }
            Op::Next { target, work, to } => {
                let Some(item) = self.slots.memory.cursors.last_mut().and_then(Iterator::next)
                else {
                    return Ok(None);
                };
                self.slots.set(to, item);
                self.slots.memory.count_pass(work.into(), self.meter)?;
                return Ok(Some(target));
            }
            Op::Close => drop(self.slots.memory.cursors.pop()),
            Op::Again { target, work } => {
                self.slots.memory.count_pass(work.into(), self.meter)?;
                return Ok(Some(target));
            }
            Op::Call { function, to, arguments } => {
                if let Function::BuiltIn(built_in) = self.functions[function as usize] {
                    self.apply(to, arguments, built_in.reads_all(), |values| {
                        built_in.call(values)
                    })?;
                }
            }
            Op::Return(_) | Op::Control(_) => {}
        }
        Ok(None)
    }

    #[inline(always)]
    fn store(&mut self, to: Slot, value: Value) -> Result<(), Snag> {
        if value.storage().is_some() {
            self.slots.memory.allocate(value.bytes(), self.meter)?;
        }
        self.slots.set(to, value);
        Ok(())
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        to: Slot,
        left: Slot,
        right: Slot,
    ) -> Result<(), Snag> {
        let (first, second) = (self.slots.get(left)?, self.slots.get(right)?);
        let is_expendable = to == left || left.area == Area::Temporary;
        if operator == Operator::Add && is_expendable && sequences::can_join(first, second) {
            return self.join(to, left, right);
        }
        let result = operators::arithmetic(first, operator, second)?;
        self.slots.release(left);
        self.slots.release(right);
        self.store(to, result)
    }

    /// `text += more` adds in place, so that building a text or a list is linear.
    fn join(&mut self, to: Slot, left: Slot, right: Slot) -> Result<(), Snag> {
        let more = self.slots.take(right)?;
        let new_bytes = sequences::copied_bytes(self.slots.get(left)?) + more.bytes();
        self.slots.memory.allocate(new_bytes, self.meter)?;
        sequences::join(self.slots.place(left).as_mut().ok_or(Snag::Unset(left))?, &more)?;
        if to != left {
            let joined = self.slots.take(left)?;
            self.slots.set(to, joined);
        }
        Ok(())
    }

    fn compare(&mut self, left: Slot, comparison: Comparison, right: Slot) -> Result<bool, Snag> {
        let (first, second) = (self.slots.get(left)?, self.slots.get(right)?);
        let Some(holds) = operators::compare(first, comparison, second) else {
            return Err(EvalError::mismatch(comparison.sign(), [first, second]).into());
        };
        let bytes = first.bytes().max(second.bytes());
        self.slots.memory.read(bytes, self.meter)?;
        self.slots.release(left);
        self.slots.release(right);
        Ok(holds)
    }

    fn index(&mut self, to: Slot, of: Slot, index: Slot) -> Result<(), Snag> {
        let (whole, index) = (self.slots.get(of)?, self.slots.get(index)?);
        let item = sequences::index(whole, index)?;
        if let Value::Text(text) = whole
            && !text.is_plain()
        {
            self.slots.memory.allocate(text.len(), self.meter)?;
        }
        self.slots.release(of);
        self.slots.set(to, item);
        Ok(())
    }

    #[inline(always)]
    fn with_row<T>(
        &mut self,
        row: Row,
        act: impl FnOnce(&mut Self, &[Value]) -> Result<T, Snag>,
    ) -> Result<T, Snag> {
        let mut values = std::mem::take(self.arguments);
        self.slots.take_row(row, &mut values);
        let result = act(self, &values);
        values.clear();
        *self.arguments = values;
        result
    }

    fn apply(
        &mut self,
        to: Slot,
        arguments: Row,
        reads_all: bool,
        function: impl Fn(&[Value]) -> Computed,
    ) -> Result<(), Snag> {
        let result = self.with_row(arguments, |this, values| {
            let bytes = values.iter().filter(|_| reads_all).map(Value::content_bytes).sum();
            this.slots.memory.read(bytes, this.meter)?;
            Ok(function(values)?)
        })?;
        self.store(to, result)
    }

    fn change(&mut self, list: Slot, path: &[Value], edit: Edit, item: Slot) -> Result<(), Snag> {
        let item = self.slots.take(item)?;
        let change = PlannedChange::plan(self.slots.get(list)?, path, edit, item)?;
        self.slots.memory.allocate(change.new_bytes, self.meter)?;
        Ok(change.apply(self.slots.place(list).as_mut().ok_or(Snag::Unset(list))?, path)?)
    }
}
