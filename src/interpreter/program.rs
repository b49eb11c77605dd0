//! What the machine runs and does not change: the names, and the code.

use std::collections::HashMap;
use std::sync::Arc;

use super::BuiltIn;
use super::code::Code;
use crate::language::Name;

#[derive(Clone, Copy, Debug)]
pub enum Function {
    Unknown,
    BuiltIn(&'static BuiltIn),
    /// Its position among the program's code.
    Defined(usize),
    /// The world answers for it.
    Delegated,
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

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub globals: Numbering,
    /// Functions have names of their own, so that `max = max(a, b)` works.
    pub functions: Numbering,
    pub meanings: Vec<Function>,
    /// A frame names its code by a position here, so a call counts no references.
    pub code: Vec<Arc<Code>>,
    /// The positions that no function has. Each is free once it is not running.
    nameless: Vec<usize>,
    /// Built-in functions that count as unknown.
    pub barred: &'static [&'static str],
}

impl Program {
    pub fn function(&mut self, name: &Name) -> u32 {
        let number = self.functions.number(name);
        if number as usize == self.meanings.len() {
            let built_in =
                BuiltIn::named(name.as_str()).filter(|found| !self.barred.contains(&found.name()));
            self.meanings.push(built_in.map_or(Function::Unknown, Function::BuiltIn));
        }
        number
    }

    pub fn definition(&self, function: u32) -> Option<&Code> {
        let Function::Defined(at) = self.meanings[function as usize] else { return None };
        Some(&self.code[at])
    }

    /// Gives code a position.
    #[inline]
    pub fn load(&mut self, code: &Arc<Code>, is_running: impl Fn(usize) -> bool) -> usize {
        let Some(&at) = self.nameless.iter().rfind(|&&at| !is_running(at)) else {
            self.nameless.push(self.code.len());
            self.code.push(Arc::clone(code));
            return self.code.len() - 1;
        };
        if !Arc::ptr_eq(&self.code[at], code) {
            self.code[at] = Arc::clone(code);
        }
        at
    }

    /// Makes a function mean the code at a position.
    pub fn define(&mut self, function: u32, at: usize) {
        self.nameless.retain(|&other| other != at);
        let meaning = &mut self.meanings[function as usize];
        if let Function::Defined(old) = std::mem::replace(meaning, Function::Defined(at)) {
            self.nameless.push(old);
        }
    }

    /// The user's functions, each with its parameters.
    pub fn defined(&self) -> impl Iterator<Item = (&Name, &[Name])> {
        let all = self.functions.names.iter().zip(0..);
        all.filter_map(|(name, function)| Some((name, self.definition(function)?.parameters())))
    }
}
