//! The values that are alive, and the limits on their size and on the work done with them.

use std::collections::HashSet;

use super::Snag;
use crate::interpreter::{Cursor, Value};
use crate::limits::Limit;
use crate::work::{Halt, Meter, price};

/// What the allocator takes for a text or a list, apart from its content.
const OVERHEAD_BYTES: usize = 80;
/// Measuring takes time, so near the limit it waits for at least this much new memory.
const BYTES_BETWEEN_AUDITS: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub globals: Vec<Option<Value>>,
    /// The local and temporary slots of all running calls.
    pub stack: Vec<Option<Value>>,
    /// One for each running loop that has items, outermost first.
    pub cursors: Vec<Cursor>,
    /// What the names and the functions' code take.
    pub fixed_bytes: usize,
    /// How much may still be allocated before it is measured what is in use.
    unaudited: usize,
    pub budget: Budget,
}

#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// Loop passes and calls under the current top-level statement.
    passes: u64,
    /// Small amounts of work are saved up, because the meter is shared between threads and slow.
    unpaid: u64,
}

impl Budget {
    /// Whether one more pass needs neither the meter nor an error.
    #[inline(always)]
    pub fn has_room(&self, work: u64) -> bool {
        self.unpaid + work < price::COMMAND && self.passes < Limit::LoopPasses.max()
    }

    #[inline(always)]
    pub fn add_pass(&mut self, work: u64) {
        (self.passes, self.unpaid) = (self.passes + 1, self.unpaid + work);
    }
}

impl Memory {
    #[inline(always)]
    pub fn charge(&mut self, work: u64, meter: &Meter) -> Result<(), Halt> {
        self.budget.unpaid += work;
        if self.budget.unpaid < price::COMMAND {
            Ok(())
        } else {
            meter.spend(std::mem::take(&mut self.budget.unpaid))
        }
    }

    #[inline(always)]
    pub fn count_pass(&mut self, work: u64, meter: &Meter) -> Result<(), Snag> {
        self.budget.add_pass(work);
        Limit::LoopPasses.check(self.budget.passes)?;
        Ok(self.charge(0, meter)?)
    }

    /// Going through a large value takes time, so it counts as work and gives Ctrl-C a chance.
    #[inline]
    pub fn read(&mut self, bytes: usize, meter: &Meter) -> Result<(), Halt> {
        self.charge(price::of_value(bytes), meter)
    }

    /// Call this before a new value is stored.
    #[inline]
    pub fn allocate(&mut self, bytes: usize, meter: &Meter) -> Result<(), Snag> {
        self.read(bytes, meter)?;
        match self.unaudited.checked_sub(bytes + OVERHEAD_BYTES) {
            Some(left) => self.unaudited = left,
            None => self.audit(bytes)?,
        }
        Ok(())
    }

    #[cold]
    fn audit(&mut self, new_bytes: usize) -> Result<(), Limit> {
        let looped_over = self.cursors.iter().filter_map(|cursor| match cursor {
            Cursor::Within(value, _) => Some(value),
            Cursor::Numbers { .. } => None,
        });
        let values = self.globals.iter().chain(&self.stack).flatten().chain(looped_over);
        let mut seen = HashSet::new();
        let held: usize = values.map(|value| footprint(value, &mut seen)).sum();
        let total = held + new_bytes + self.fixed_bytes + size_of_val(&*self.stack);
        self.unaudited = 0;
        Limit::VariableBytes.check(total)?;
        self.unaudited = (Limit::VariableBytes.max() as usize - total).max(BYTES_BETWEEN_AUDITS);
        Ok(())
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
