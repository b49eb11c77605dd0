//! What each instruction does to any values, with its errors and its limits.

use std::mem::take;

use super::registers::release_all;
use super::run::Run;
use super::{Machine, Snag};
use crate::interpreter::code::{Branch, Code, Operands, Register, Row, Slot, Target};
use crate::interpreter::cost::{self, Cost};
use crate::interpreter::{Computed, Cursor, EvalError, Value, operators, sequences};
use crate::language::{Comparison, Operator};
use crate::limits::Limit;
use crate::work::price;

impl From<Register> for Slot {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn read<'a>(&'a self, slot: Slot, base: usize, code: &'a Code) -> &'a Value {
        match slot {
            Slot::Register(register) => &self.memory.stack[base + register.0 as usize],
            Slot::Global(global) => self.memory.global(global),
            Slot::Constant(constant) => &code.constants[constant as usize],
        }
    }
}

impl Run<'_> {
    #[inline(always)]
    pub fn get(&self, slot: impl Into<Slot>) -> Result<&Value, Snag> {
        let slot = slot.into();
        self.machine.read(slot, self.base, self.code).if_set().ok_or(Snag::Unset(slot))
    }

    #[inline(always)]
    pub fn register(&mut self, register: Register) -> &mut Value {
        &mut self.machine.memory.stack[self.base + register.0 as usize]
    }

    #[inline(always)]
    pub fn take(&mut self, slot: impl Into<Slot>) -> Result<Value, Snag> {
        match slot.into() {
            Slot::Register(register) if self.code.is_temporary(register) => {
                Ok(take(self.register(register)))
            }
            slot => self.get(slot).cloned(),
        }
    }

    /// Ends the reading of a slot that was only looked at.
    #[inline(always)]
    pub(super) fn release(&mut self, slot: impl Into<Slot>) {
        if let Slot::Register(register) = slot.into()
            && self.code.is_temporary(register)
        {
            self.register(register).set(Value::Unset);
        }
    }

    /// Only a row that is one variable can be unset.
    #[inline(always)]
    pub(super) fn row(&self, row: Row) -> Result<&[Value], Snag> {
        if !self.code.is_temporary(row.first) {
            self.get(row.first)?;
        }
        Ok(&self.machine.memory.stack[self.base + row.first.0 as usize..][..row.length as usize])
    }

    #[inline(always)]
    pub(super) fn release_row(&mut self, row: Row) {
        if self.code.is_temporary(row.first) {
            let first = self.base + row.first.0 as usize;
            release_all(&mut self.machine.memory.stack[first..][..row.length as usize]);
        }
    }

    #[inline(always)]
    pub fn charge(&mut self, work: u64) -> Result<(), Snag> {
        Ok(self.machine.memory.budget.charge(work, self.meter)?)
    }

    /// Stores a value that may be new.
    #[inline(always)]
    pub fn store(&mut self, to: Register, value: Value) -> Result<(), Snag> {
        if value.holds_memory() {
            self.machine.memory.allocate(value.unshared_bytes(), self.meter)?;
        }
        self.register(to).set(value);
        Ok(())
    }

    pub fn copy(&mut self, to: Register, from: Register) -> Result<(), Snag> {
        self.take(from).map(|value| self.register(to).set(value))
    }

    #[inline(always)]
    pub fn load(&mut self, to: Register, from: Slot) -> Result<(), Snag> {
        self.get(from).cloned().map(|value| self.register(to).set(value))
    }

    /// Ends a loop's pass, which is counted already.
    pub fn settle_and_jump(&mut self, target: Target) -> Result<(), Snag> {
        self.machine.memory.budget.settle(self.meter)?;
        self.jump_if(true, target)
    }

    fn jump_if(&mut self, holds: bool, target: Target) -> Result<(), Snag> {
        if holds {
            self.next = target as usize;
        }
        Ok(())
    }

    pub fn advance(
        &mut self,
        to: Register,
        cursor: Register,
        work: u32,
        target: Target,
    ) -> Result<(), Snag> {
        let state = &mut self.machine.memory.stack[self.base + cursor.0 as usize..];
        let Some(item) = state.first_chunk_mut().and_then(Cursor::advance) else { return Ok(()) };
        self.store(to, item)?;
        self.machine.memory.budget.count_pass(work.into(), self.meter)?;
        self.jump_if(true, target)
    }

    pub fn arithmetic(&mut self, operator: Operator, operands: &Operands) -> Result<(), Snag> {
        let Operands { to, left, right } = *operands;
        let (first, second) = (self.get(left)?, self.get(right)?);
        if operator == Operator::Add && sequences::can_join(first, second) {
            let more = self.take(right)?;
            return self.join(to, left, &more);
        }
        let work = cost::of_arithmetic(first, operator, second);
        let result = operators::arithmetic(first, operator, second)?;
        self.charge(work)?;
        self.release(left);
        self.release(right);
        self.store(to, result)
    }

    pub fn power(&mut self, operands: &Operands) -> Result<(), Snag> {
        if let (Value::Decimal(base), Some(exponent)) =
            (self.get(operands.left)?, self.get(operands.right)?.decimal())
            && let Some(power) = operators::inexact(base.get(), Operator::Power, exponent)
        {
            self.charge(price::POWER)?;
            return self.store(operands.to, power.into());
        }
        self.arithmetic(Operator::Power, operands)
    }

    pub fn counts_as(&mut self, truth: bool, value: Register, target: Target) -> Result<(), Snag> {
        let holds = self.get(value)?.is_true() == truth;
        self.release(value);
        self.jump_if(holds, target)
    }

    pub fn branch(&mut self, comparison: Comparison, branch: &Branch) -> Result<(), Snag> {
        let (left, right) = (self.get(branch.left)?, self.get(branch.right)?);
        let Some(holds) = operators::compare(left, comparison, right) else {
            return Err(EvalError::mismatch(branch.written.sign(), [left, right]).into());
        };
        self.charge(cost::of_comparison(left, comparison, right))?;
        self.release(branch.left);
        self.release(branch.right);
        self.jump_if(holds, branch.target)
    }

    pub fn index(&mut self, to: Register, of: Register, index: Register) -> Result<(), Snag> {
        self.store(to, sequences::index(self.get(of)?, self.get(index)?)?)
    }

    pub fn index_once(&mut self, to: Register, of: Slot, index: Register) -> Result<(), Snag> {
        let item = sequences::index(self.get(of)?, self.get(index)?)?;
        self.release(of);
        self.store(to, item)
    }

    pub fn apply(
        &mut self,
        to: Register,
        arguments: Row,
        cost: Cost,
        function: impl Fn(&[Value]) -> Computed,
    ) -> Result<(), Snag> {
        self.charge(cost(self.row(arguments)?))?;
        let result = function(self.row(arguments)?)?;
        self.release_row(arguments);
        self.store(to, result)
    }

    pub fn open(
        &mut self,
        arguments: Row,
        start: fn(&[Value]) -> Result<Cursor, EvalError>,
        runs_out: bool,
    ) -> Result<(), Snag> {
        let cursor = start(self.row(arguments)?)?;
        Limit::LoopPasses.check(if runs_out { cursor.length() } else { 0 })?;
        for (register, value) in (arguments.first.0..).zip(cursor.0) {
            self.register(Register(register)).set(value);
        }
        Ok(())
    }
}
