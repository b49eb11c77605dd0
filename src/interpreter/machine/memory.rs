//! The values that are alive, and the limits on their size and on the work done with them.

use std::collections::HashSet;
use std::mem::take;

use super::Snag;
use crate::interpreter::Value;
use crate::limits::Limit;
use crate::work::{Halt, Meter, price};

/// What the allocator takes for a text or a list, apart from its content.
const OVERHEAD_BYTES: usize = 80;
/// Measuring takes time, so near the limit it waits for at least this much new memory.
const BYTES_BETWEEN_AUDITS: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub globals: Vec<Global>,
    /// The registers of all frames.
    pub stack: Vec<Value>,
    /// The globals that running statements have borrowed, each with the loan that it had before.
    pub loans: Vec<(u32, Option<usize>)>,
    /// What the names and the functions' code take.
    pub fixed_bytes: usize,
    /// How much may still be allocated before it is measured what is in use.
    unaudited: usize,
    pub budget: Budget,
    /// If not the usual one.
    pub limit: Option<Limit>,
}

/// A variable outside any function. A statement borrows it as a register, so its loops are fast.
#[derive(Clone, Debug)]
pub struct Global {
    pub value: Value,
    /// Where in the stack its value is instead.
    pub lent_to: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// Loop passes and calls under the current top-level statement.
    passes: u64,
    /// Small amounts of work are saved up, because the meter is shared between threads and slow.
    /// It is negative while there is credit.
    unpaid: i64,
}

impl Budget {
    pub fn credit(&mut self, work: u64) {
        self.unpaid -= work as i64;
    }

    pub fn end_credit(&mut self) {
        self.unpaid = self.unpaid.max(0);
    }

    /// Adds work, and says whether paying for it can wait.
    #[inline(always)]
    pub fn owe(&mut self, work: u64) -> bool {
        self.unpaid += work as i64;
        self.unpaid < price::COMMAND as i64
    }

    #[inline(always)]
    pub fn charge(&mut self, work: u64, meter: &Meter) -> Result<(), Halt> {
        if self.owe(work) { Ok(()) } else { self.pay(meter) }
    }

    #[cold]
    fn pay(&mut self, meter: &Meter) -> Result<(), Halt> {
        meter.spend(take(&mut self.unpaid).max(0) as u64)
    }

    /// Counts a loop's pass or a call. If it gives `false`, it is time to [`Self::settle`].
    #[inline(always)]
    pub fn add_pass(&mut self, work: u64) -> bool {
        self.passes += 1;
        self.owe(work) && self.passes <= Limit::LoopPasses.max()
    }

    #[inline(always)]
    pub fn count_pass(&mut self, work: u64, meter: &Meter) -> Result<(), Snag> {
        if self.add_pass(work) { Ok(()) } else { self.settle(meter) }
    }

    #[cold]
    pub fn settle(&mut self, meter: &Meter) -> Result<(), Snag> {
        Limit::LoopPasses.check(self.passes)?;
        Ok(self.pay(meter)?)
    }
}

impl Memory {
    #[inline(always)]
    pub fn global(&self, global: u32) -> &Value {
        let Global { value, lent_to } = &self.globals[global as usize];
        lent_to.map_or(value, |at| &self.stack[at])
    }

    #[inline(always)]
    pub fn global_mut(&mut self, global: u32) -> &mut Value {
        let Global { value, lent_to } = &mut self.globals[global as usize];
        lent_to.map_or(value, |at| &mut self.stack[at])
    }

    pub fn lend(&mut self, global: u32, at: usize) {
        self.stack[at] = take(self.global_mut(global));
        self.loans.push((global, self.globals[global as usize].lent_to.replace(at)));
    }

    /// Ends all but the oldest `count` loans.
    pub fn take_back(&mut self, count: usize) {
        while self.loans.len() > count
            && let Some((global, before)) = self.loans.pop()
        {
            let value = take(self.global_mut(global));
            self.globals[global as usize].lent_to = before;
            *self.global_mut(global) = value;
        }
    }

    /// Call this before a new value is stored.
    #[inline]
    pub fn allocate(&mut self, bytes: usize, meter: &Meter) -> Result<(), Snag> {
        self.budget.charge(price::of_new_value(bytes), meter)?;
        match self.unaudited.checked_sub(bytes + OVERHEAD_BYTES) {
            Some(left) => self.unaudited = left,
            None => self.audit(bytes, meter)?,
        }
        Ok(())
    }

    #[cold]
    pub fn grow_stack(&mut self, length: usize, meter: &Meter) -> Result<(), Snag> {
        self.allocate((length - self.stack.len()) * size_of::<Value>(), meter)?;
        self.stack.resize(length, Value::Unset);
        Ok(())
    }

    #[cold]
    fn audit(&mut self, new_bytes: usize, meter: &Meter) -> Result<(), Snag> {
        let values = self.globals.iter().map(|global| &global.value).chain(&self.stack);
        let mut seen = HashSet::new();
        let held: usize = values.map(|value| footprint(value, &mut seen)).sum();
        let total = held + new_bytes + self.fixed_bytes + size_of_val(&*self.stack);
        self.unaudited = 0;
        let limit = self.limit.unwrap_or(Limit::VariableBytes);
        limit.check(total)?;
        self.unaudited = (limit.max() as usize - total).max(BYTES_BETWEEN_AUDITS);
        Ok(self.budget.charge(held as u64, meter)?)
    }
}

/// The memory behind a value. What several values share is counted once.
fn footprint(value: &Value, seen: &mut HashSet<usize>) -> usize {
    match (value.storage(), value) {
        (None, _) => 0,
        (Some((address, true)), _) if !seen.insert(address) => 0,
        (_, Value::List(list)) => {
            let inner: usize = list.items.iter().map(|item| footprint(item, seen)).sum();
            OVERHEAD_BYTES + size_of_val(&*list.items) + inner
        }
        (_, Value::Facts(_)) => {
            value.facts().iter().map(|(_, fact)| OVERHEAD_BYTES + footprint(fact, seen)).sum()
        }
        _ => OVERHEAD_BYTES + value.content_bytes(),
    }
}
