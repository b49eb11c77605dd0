//! The evaluator: the loop that runs one function's instructions.

use super::Snag;
use super::slots::Slots;
use crate::interpreter::code::{Area, Code, Op, Row, Slot};
use crate::interpreter::names::Function;
use crate::interpreter::sequences::{self, Change};
use crate::interpreter::{Computed, EvalError, Text, Value, World, operators};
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
    /// Runs up to an instruction that concerns more than this function, and gives that one back.
    #[inline(always)]
    pub fn run<'c>(&mut self, code: &'c Code, next: &mut usize) -> Result<&'c Op, Snag> {
        loop {
            let op = &code.ops[*next];
            *next += 1;
            match *op {
                Op::Copy { to, from } => self.slots.copy(from, to)?,
                Op::Variable { to, variable } => self.slots.set(to, self.world.variable(variable)),
                Op::Arithmetic { operator, to, left, right } => {
                    self.arithmetic(operator, to, left, right)?
                }
                Op::Index { to, of, index } => self.index(to, of, index)?,
                Op::Apply { to, arguments, function } => {
                    self.apply(to, arguments, true, function)?
                }
                Op::ChangeItem { edit, list, index, item } => {
                    self.change_item(list, index, edit, item)?
                }
                Op::Change { edit, list, path, item } => {
                    self.with_row(path, |this, path| this.change(list, path, edit, item))?
                }
                Op::Jump(target) => *next = code.target(target),
                Op::JumpIf { truth, target, value } => {
                    if self.slots.get(value)?.is_true() == truth {
                        *next = code.target(target);
                    }
                    self.slots.release(value);
                }
                Op::JumpIfCompared { comparison, truth, target, left, right } => {
                    if self.compare(left, comparison, right)? == truth {
                        *next = code.target(target);
                    }
                }
                Op::JumpIfDefined { function, target } => {
                    if let Function::Defined(_) = self.functions[function as usize] {
                        *next = code.target(target);
                    }
                }
                Op::Open { runs_out, arguments, start } => {
                    let cursor = self.with_row(arguments, |_, values| Ok(start(values)?))?;
                    Limit::LoopPasses.check(if runs_out { cursor.length() } else { 0 })?;
                    self.slots.memory.cursors.push(cursor);
                }
                Op::Next { target, work, to } => {
                    match self.slots.memory.cursors.last_mut().and_then(Iterator::next) {
                        None => continue,
                        Some(Value::Int(number)) => self.slots.set(to, Value::Int(number)),
                        Some(Value::Text(Text::Ascii(code))) => {
                            self.slots.set(to, Value::Text(Text::Ascii(code)))
                        }
                        Some(item) => self.slots.set(to, item),
                    }
                    self.slots.memory.count_pass(work.into(), self.meter)?;
                    *next = code.target(target);
                }
                Op::Close => drop(self.slots.memory.cursors.pop()),
                Op::Again { target, work } => {
                    self.slots.memory.count_pass(work.into(), self.meter)?;
                    *next = code.target(target);
                }
                Op::Call { function, to, arguments } => match self.functions[function as usize] {
                    Function::BuiltIn(built_in) => {
                        self.apply(to, arguments, built_in.reads_all(), |values| {
                            built_in.call(values)
                        })?
                    }
                    _ => return Ok(op),
                },
                Op::Return(_) | Op::Control(_) => return Ok(op),
            }
        }
    }

    #[inline(always)]
    fn store(&mut self, to: Slot, value: Value) -> Result<(), Snag> {
        if value.storage().is_some() {
            self.slots.memory.allocate(value.bytes(), self.meter)?;
        }
        self.slots.set(to, value);
        Ok(())
    }

    #[inline(always)]
    fn arithmetic(
        &mut self,
        operator: Operator,
        to: Slot,
        left: Slot,
        right: Slot,
    ) -> Result<(), Snag> {
        let (first, second) = (self.slots.get(left)?, self.slots.get(right)?);
        if let (&Value::Int(first), &Value::Int(second)) = (first, second) {
            if let Some(result) = operators::exact(first, operator, second) {
                self.slots.set(to, Value::Int(result));
                return Ok(());
            }
        } else if let (Value::Decimal(_), _) | (_, Value::Decimal(_)) = (first, second)
            && let (Some(first), Some(second)) = (first.decimal(), second.decimal())
            && let Some(result) = operators::inexact(first, operator, second)
        {
            self.slots.set(to, Value::Decimal(result));
            return Ok(());
        }
        self.any_arithmetic(operator, to, left, right)
    }

    #[inline(never)]
    fn any_arithmetic(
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

    #[inline(always)]
    fn compare(&mut self, left: Slot, comparison: Comparison, right: Slot) -> Result<bool, Snag> {
        let order = match (self.slots.get(left)?, self.slots.get(right)?) {
            (Value::Int(first), Value::Int(second)) => Some(first.cmp(second)),
            (Value::Text(Text::Ascii(first)), Value::Text(Text::Ascii(second))) => {
                Some(first.cmp(second))
            }
            _ => None,
        };
        match order.and_then(|order| operators::satisfies(order, comparison)) {
            Some(holds) => Ok(holds),
            None => self.compare_any(left, comparison, right),
        }
    }

    #[inline(never)]
    fn compare_any(
        &mut self,
        left: Slot,
        comparison: Comparison,
        right: Slot,
    ) -> Result<bool, Snag> {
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

    #[inline(never)]
    fn index(&mut self, to: Slot, of: Slot, index: Slot) -> Result<(), Snag> {
        let (whole, index) = (self.slots.get(of)?, self.slots.get(index)?);
        if let Some(item) = sequences::item(whole, index).cloned() {
            self.slots.release(of);
            self.slots.set(to, item);
            return Ok(());
        }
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

    #[inline(never)]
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

    #[inline(never)]
    fn change_item(&mut self, list: Slot, index: Slot, edit: Edit, item: Slot) -> Result<(), Snag> {
        match *self.slots.get(index)? {
            Value::Int(index) => self.change(list, &[Value::Int(index)], edit, item),
            _ => {
                let index = self.slots.take(index)?;
                self.change(list, &[index], edit, item)
            }
        }
    }

    #[inline(always)]
    fn change(&mut self, list: Slot, path: &[Value], edit: Edit, item: Slot) -> Result<(), Snag> {
        let item = self.slots.take(item)?;
        // One number in place of another changes no size, so there is nothing to check.
        if item.decimal().is_some()
            && !matches!(edit, Edit::Append)
            && let Some(old) = self
                .slots
                .place(list)
                .as_mut()
                .and_then(|list| sequences::unshared_number(list, path))
        {
            *old = if let Edit::Combine(operator) = edit {
                operators::arithmetic(old, operator, &item)?
            } else {
                item
            };
            return Ok(());
        }
        self.change_any(list, path, edit, item)
    }

    #[inline(never)]
    fn change_any(
        &mut self,
        list: Slot,
        path: &[Value],
        edit: Edit,
        item: Value,
    ) -> Result<(), Snag> {
        let change = Change::plan(self.slots.get(list)?, path, edit, item)?;
        self.slots.memory.allocate(change.new_bytes, self.meter)?;
        Ok(change.apply(self.slots.place(list).as_mut().ok_or(Snag::Unset(list))?, path)?)
    }
}
