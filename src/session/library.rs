//! The user's code as it stands: the latest `def` of each name, and the imports.

use std::collections::HashMap;
use std::sync::Arc;

use super::Session;
use crate::language::{Declaration, Name};

#[derive(Default)]
pub struct Library {
    /// By a function's name or an import's text, each with the revision that it made.
    latest: HashMap<Arc<str>, (u64, Declaration)>,
    /// It grows with every change.
    pub revision: u64,
}

fn key(declaration: &Declaration) -> Arc<str> {
    declaration.function.as_ref().map_or(Arc::clone(&declaration.text), |name| name.as_str().into())
}

impl Library {
    pub fn holds(&self, declaration: &Declaration) -> bool {
        self.latest.get(&key(declaration)).is_some_and(|(_, known)| known == declaration)
    }

    pub fn add(&mut self, declaration: Declaration) {
        self.revision += 1;
        self.latest.insert(key(&declaration), (self.revision, declaration));
    }

    pub fn text_of(&self, function: &Name) -> Option<&str> {
        self.latest.get(function.as_str()).map(|(_, declaration)| &*declaration.text)
    }

    pub fn defines(&self, function: &Name) -> bool {
        self.text_of(function).is_some()
    }

    /// Imports come first, because a function sees only those above it.
    pub fn in_order(&self) -> Vec<&Declaration> {
        let mut all: Vec<&(u64, Declaration)> = self.latest.values().collect();
        all.sort_by_key(|(revision, declaration)| (declaration.function.is_some(), *revision));
        all.into_iter().map(|(_, declaration)| declaration).collect()
    }

    pub fn functions(&self) -> Vec<&str> {
        let all = self.in_order().into_iter();
        all.filter_map(|declaration| Some(declaration.function.as_ref()?.as_str())).collect()
    }

    /// All of it, for a person to read.
    pub fn text(&self) -> String {
        let all = self.in_order().into_iter();
        all.map(|declaration| &*declaration.text).collect::<Vec<&str>>().join("\n\n")
    }
}

impl Session {
    /// A replay only notes the functions that it meets. This makes them callable.
    pub fn bring_back_functions(&mut self) {
        let mut interpreter = std::mem::take(&mut self.interpreter);
        for declaration in self.library.in_order() {
            // Only the limit on memory can refuse one, and a call of it then says that it is missing.
            interpreter.declare(declaration, self).ok();
        }
        self.interpreter = interpreter;
    }
}
