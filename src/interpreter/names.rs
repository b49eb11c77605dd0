//! The slot that each variable and function has outside any function.

use std::collections::HashMap;
use std::sync::Arc;

use super::code::Code;
use super::{BuiltIn, Value};
use crate::language::Name;

#[derive(Clone, Debug)]
pub enum Function {
    Unknown,
    BuiltIn(&'static BuiltIn),
    Defined(Arc<Code>),
}

/// Names numbered in the order in which they are first seen.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    pub names: Vec<Name>,
    numbers: HashMap<Name, u32>,
}

impl Numbering {
    pub fn find(&self, name: &Name) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub fn number(&mut self, name: &Name) -> u32 {
        self.find(name).unwrap_or_else(|| {
            self.names.push(name.clone());
            *self.numbers.entry(name.clone()).or_insert(self.names.len() as u32 - 1)
        })
    }
}

/// Functions have names of their own, so that `max = max(a, b)` works.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub variables: Numbering,
    pub functions: Numbering,
    pub meanings: Vec<Function>,
    /// The plain literals that stand among the variables, by their slots.
    literals: HashMap<u32, Value>,
}

/// A session that keeps meeting new literals, such as a long pipe, must not keep them all.
const MOST_LITERALS: usize = 4096;

impl Names {
    /// A slot among the variables for a value that needs no memory, under a name that nobody can type.
    pub fn literal(&mut self, value: &Value) -> Option<u32> {
        let name = Name::new(&format!("={:?}", value.storage().is_none().then_some(value)?));
        let index = self.variables.find(&name).or_else(|| {
            (self.literals.len() < MOST_LITERALS).then(|| self.variables.number(&name))
        })?;
        self.literals.insert(index, value.clone());
        Some(index)
    }

    /// What a slot holds before anyone sets it. Python's `None` is null, and still free to be set.
    pub fn first_value(&self, slot: usize) -> Option<Value> {
        let is_none = self.variables.names[slot].as_str() == "none";
        self.literals.get(&(slot as u32)).cloned().or(is_none.then_some(Value::Null))
    }

    pub fn function(&mut self, name: &Name) -> u32 {
        let number = self.functions.number(name);
        if number as usize == self.meanings.len() {
            self.meanings
                .push(BuiltIn::named(name.as_str()).map_or(Function::Unknown, Function::BuiltIn));
        }
        number
    }

    /// The user's functions, each with its parameters.
    pub fn defined(&self) -> impl Iterator<Item = (&Name, &[Name])> {
        self.functions.names.iter().zip(&self.meanings).filter_map(
            |(name, meaning)| match meaning {
                Function::Defined(code) => Some((name, &code.locals[..code.parameters])),
                _ => None,
            },
        )
    }
}
