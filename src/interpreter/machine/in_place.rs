//! Changing and joining lists and texts without copying them, so that building one is linear.

use std::mem::take;

use triomphe::Arc;

use super::Snag;
use super::run::Run;
use crate::interpreter::change::PlannedChange;
use crate::interpreter::code::{Change, Op, Operands, Register, Slot};
use crate::interpreter::{EvalError, Value, cost, operators, sequences};
use crate::language::{Edit, Operator};
use crate::limits::Limit;

impl Run<'_> {
    /// Whether all that is left for the function to do is to return this register.
    fn is_returned_next(&self, register: Register) -> bool {
        let mut next = &self.code.ops[self.next];
        while let Op::Jump(target) = *next {
            next = &self.code.ops[target as usize];
        }
        matches!(*next, Op::Return { value, .. } if value == register)
    }

    /// Makes a change whose result goes to `to`. If that ends the function in `a = push(a, i)`,
    /// the caller's `a` is about to be overwritten, and need not keep the list shared.
    #[inline(always)]
    fn unshared(
        &mut self,
        changed: Register,
        to: Register,
        change: impl FnOnce(&mut Self) -> Result<(), Snag>,
    ) -> Result<(), Snag> {
        let (stack, at) = (&self.machine.memory.stack, self.base + changed.0 as usize);
        let callers = self.machine.frames.last().map(|frame| frame.result);
        let Some(callers) = callers
            .filter(|&callers| self.is_returned_next(to) && stack[at].shares_with(&stack[callers]))
        else {
            return change(self);
        };
        self.machine.memory.stack[callers] = Value::Unset;
        change(self).inspect_err(|_| {
            let stack = &mut self.machine.memory.stack;
            stack[callers] = stack[at].clone();
        })
    }

    /// For two values that can be joined.
    pub fn join(&mut self, to: Register, mut left: Register, more: &Value) -> Result<(), Snag> {
        if to != left && !self.code.is_temporary(left) && !self.is_returned_next(to) {
            self.load(self.code.spare(), left.into())?;
            left = self.code.spare();
        }
        self.unshared(left, to, |run| {
            let new_bytes = sequences::copied_bytes(run.get(left)?) + more.own_bytes();
            run.machine.memory.allocate(new_bytes, run.meter)?;
            sequences::join(run.register(left), more)?;
            let joined = take(run.register(left));
            run.register(to).set(joined);
            Ok(())
        })
    }

    /// One `+` of `stem = stem + a + b`. For a text, `a + b` is gathered first and added last.
    pub fn add_onto(&mut self, stem: Register, operands: &Operands) -> Result<(), Snag> {
        if !self.get(stem)?.is_text() {
            return self.arithmetic(Operator::Add, operands);
        }
        let Operands { to, left, right } = *operands;
        let more = self.take(right)?;
        if !more.is_text() {
            let mut so_far = self.get(stem)?.clone();
            if left != stem {
                sequences::join(&mut so_far, self.get(left)?)?;
            }
            return Err(EvalError::mismatch("+", [&so_far, &more]).into());
        }
        if left == stem {
            self.register(to).set(more);
            return Ok(());
        }
        self.join(left, left, &more)?;
        if to == stem {
            let gathered = self.take(left)?;
            self.join(stem, stem, &gathered)?;
        }
        Ok(())
    }

    /// Most often the item is no list and the list has one name, which leaves little to plan.
    pub fn append(&mut self, change: &Change<[Register; 0]>) -> Result<(), Snag> {
        let item = self.take(change.item)?;
        if let (Slot::Register(register), 0) = (change.list, item.depth()) {
            self.machine.memory.allocate(size_of::<Value>(), self.meter)?;
            if let Value::List(list) = self.register(register)
                && let Some(list) = Arc::get_mut(list)
                && Limit::ValueBytes.check(list.bytes + item.bytes()).is_ok()
            {
                list.bytes += item.bytes();
                list.items.push(item);
                return Ok(());
            }
        }
        self.edit(change.list, &[], Edit::Append, item)
    }

    pub fn change<const DEPTH: usize>(
        &mut self,
        change: &Change<[Register; DEPTH]>,
    ) -> Result<(), Snag> {
        let mut path = [const { Value::Unset }; DEPTH];
        for (value, index) in path.iter_mut().zip(change.path) {
            value.set(self.take(index)?);
        }
        let item = self.take(change.item)?;
        self.edit(change.list, &path, change.edit, item)
    }

    pub fn change_any(
        &mut self,
        change: &Change<Vec<Register>>,
        before: Option<Register>,
    ) -> Result<(), Snag> {
        let path = change.path.iter().map(|&index| self.take(index));
        let path = path.collect::<Result<Vec<Value>, Snag>>()?;
        let (mut edit, mut item) = (change.edit, self.take(change.item)?);
        if let (Some(before), Edit::Combine(operator)) = (before, edit) {
            let before = self.take(before)?;
            let now = path
                .iter()
                .try_fold(self.get(change.list)?.clone(), |of, at| sequences::index(&of, at))?;
            // A text or a list that is still the same can grow in place.
            if !now.shares_with(&before) {
                self.charge(cost::of_arithmetic(&before, operator, &item))?;
                (edit, item) = (Edit::Set, operators::arithmetic(&before, operator, &item)?);
                self.machine.memory.allocate(item.unshared_bytes(), self.meter)?;
            }
        }
        self.edit(change.list, &path, edit, item)
    }

    #[inline(always)]
    fn edit(&mut self, list: Slot, path: &[Value], edit: Edit, item: Value) -> Result<(), Snag> {
        let change = |run: &mut Self| {
            let change = PlannedChange::plan(run.get(list)?, path, edit, item)?;
            run.charge(change.work)?;
            run.machine.memory.allocate(change.new_bytes, run.meter)?;
            let list = match list {
                Slot::Register(register) => run.register(register),
                Slot::Global(global) => run.machine.memory.global_mut(global),
                Slot::Constant(_) => return Ok(()),
            };
            Ok(change.apply(list, path)?)
        };
        match list {
            Slot::Register(list) => self.unshared(list, list, change),
            _ => change(self),
        }
    }
}
