//! The slot that each variable and function has outside any function.

use std::collections::HashMap;
use std::sync::Arc;

use super::BuiltIn;
use super::code::Code;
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
}

impl Names {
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
