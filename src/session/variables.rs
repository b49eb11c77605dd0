//! The user's own variables.

use std::collections::BTreeMap;

use super::Value;
use crate::language::Name;
use crate::limits::Limit;

/// What a variable costs apart from its name and value.
const OVERHEAD_BYTES: usize = 64;

#[derive(Default)]
pub struct Variables {
    values: BTreeMap<Name, Value>,
    bytes: usize,
}

impl Variables {
    pub fn get(&self, name: &Name) -> Option<&Value> {
        self.values.get(name)
    }

    pub fn set(&mut self, name: &Name, value: Value) -> Result<(), Limit> {
        let slot = self.values.get_mut(name);
        let bytes = match &slot {
            Some(old) => self.bytes - old.bytes() + value.bytes(),
            None => self.bytes + OVERHEAD_BYTES + name.as_str().len() + value.bytes(),
        };
        Limit::VariableBytes.check(bytes)?;
        self.bytes = bytes;
        match slot {
            Some(old) => *old = value,
            None => drop(self.values.insert(name.clone(), value)),
        }
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(Name::as_str)
    }
}
