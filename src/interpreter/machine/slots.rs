//! Reading and writing the slots that one running function sees.

use super::Snag;
use super::memory::Memory;
use crate::interpreter::Value;
use crate::interpreter::code::{Area, Row, Slot};

pub struct Slots<'a> {
    pub memory: &'a mut Memory,
    pub constants: &'a [Option<Value>],
    /// Where the function's own slots start in the stack.
    pub base: usize,
}

impl Slots<'_> {
    #[inline(always)]
    pub fn peek(&self, slot: Slot) -> &Option<Value> {
        match slot.area {
            Area::Local | Area::Temporary => &self.memory.stack[self.base + slot.index as usize],
            Area::Global => &self.memory.globals[slot.index as usize],
            Area::Constant => &self.constants[slot.index as usize],
        }
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Result<&Value, Snag> {
        self.peek(slot).as_ref().ok_or(Snag::Unset(slot))
    }

    /// Nothing writes to a constant.
    #[inline(always)]
    pub fn place(&mut self, slot: Slot) -> &mut Option<Value> {
        match slot.area {
            Area::Global => &mut self.memory.globals[slot.index as usize],
            _ => &mut self.memory.stack[self.base + slot.index as usize],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, value: Value) {
        discard(self.place(slot).replace(value));
    }

    #[inline(always)]
    pub fn take(&mut self, slot: Slot) -> Result<Value, Snag> {
        match slot.area {
            Area::Temporary => self.place(slot).take().ok_or(Snag::Unset(slot)),
            _ => self.get(slot).cloned(),
        }
    }

    /// Ends the reading of a slot that was only looked at.
    #[inline(always)]
    pub fn release(&mut self, slot: Slot) {
        if slot.area == Area::Temporary {
            discard(self.place(slot).take());
        }
    }

    #[inline]
    pub fn take_row(&mut self, row: Row, values: &mut Vec<Value>) {
        let slots = &mut self.memory.stack[self.base + row.first as usize..][..row.length as usize];
        for slot in slots {
            values.extend(slot.take());
        }
    }
}

/// Drops a value. Most hold no memory, and looking here saves them a call.
#[inline(always)]
pub fn discard(value: Option<Value>) {
    if value.as_ref().and_then(Value::storage).is_none() {
        std::mem::forget(value);
    }
}
