//! Reading and writing the slots that one running function sees.

use super::Snag;
use super::memory::Memory;
use crate::interpreter::code::{Area, Row, Slot};
use crate::interpreter::{Text, Value};

pub struct Slots<'a> {
    pub memory: &'a mut Memory,
    pub constants: &'a [Option<Value>],
    /// Where the function's own slots start in the stack.
    pub base: usize,
}

impl Slots<'_> {
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Result<&Value, Snag> {
        let held = match slot.area {
            Area::Local | Area::Temporary => &self.memory.stack[self.base + slot.index as usize],
            Area::Global => &self.memory.globals[slot.index as usize],
            Area::Constant => &self.constants[slot.index as usize],
        };
        held.as_ref().ok_or(Snag::Unset(slot))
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
        let place = self.place(slot);
        release_memory(place);
        std::mem::forget(place.replace(value));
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
            release_memory(self.place(slot));
        }
    }

    #[inline]
    pub fn take_row(&mut self, row: Row, values: &mut Vec<Value>) {
        let slots = &mut self.memory.stack[self.base + row.first as usize..][..row.length as usize];
        for slot in slots {
            match *slot {
                Some(Value::Int(number)) => values.push(Value::Int(number)),
                Some(Value::Decimal(number)) => values.push(Value::Decimal(number)),
                _ => values.extend(slot.take()),
            }
        }
    }
}

/// Empties a slot if it holds memory. Most do not, and looking here saves them a call.
#[inline(always)]
pub fn release_memory(slot: &mut Option<Value>) {
    if let Some(Value::Text(Text::Shared(_)) | Value::List(_) | Value::Facts(_)) = slot {
        *slot = None;
    }
}
