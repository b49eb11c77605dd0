//! The user's code as it stands: the latest `def` or `class` of each name, and the imports.

use std::collections::HashMap;
use std::sync::Arc;

use super::Session;
use crate::interpreter::{Data, EvalError, Interpreter, Outside, World};
use crate::language::{Declaration, Kind, Name, SessionVariable};
use crate::limits::Limit;
use crate::work::Meter;

/// A class may need one that was declared again after it, and that one another.
const MOST_PASSES: usize = 4;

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

    /// The function of this name, or else the latest whose name differs only in letter case.
    pub fn function(&self, wanted: &Name) -> Option<&Declaration> {
        let alike = || {
            let wanted = wanted.as_str().to_lowercase();
            let all = self.latest.iter().filter(|(name, _)| name.to_lowercase() == wanted);
            all.map(|(_, known)| known).max_by_key(|(revision, _)| revision)
        };
        self.latest.get(wanted.as_str()).or_else(alike).map(|(_, declaration)| declaration)
    }

    /// Imports come first, because a class or a default may need them.
    pub fn in_order(&self) -> Vec<&Declaration> {
        let mut all: Vec<&(u64, Declaration)> = self.latest.values().collect();
        all.sort_by_key(|(revision, declaration)| (declaration.function.is_some(), *revision));
        all.into_iter().map(|(_, declaration)| declaration).collect()
    }

    pub fn functions(&self) -> Vec<&str> {
        let all = self.in_order().into_iter();
        all.filter_map(|declaration| Some(declaration.function.as_ref()?.as_str())).collect()
    }

    /// Gives the declarations that fail. They cost the others nothing.
    pub fn declare_in(
        &self,
        interpreter: &mut Interpreter,
        meter: &Meter,
    ) -> Vec<(&Declaration, EvalError)> {
        declare_all(self.in_order(), interpreter, meter)
    }

    /// All of it, for a person to read.
    pub fn text(&self) -> String {
        let all = self.in_order().into_iter();
        all.map(|declaration| &*declaration.text).collect::<Vec<&str>>().join("\n\n")
    }
}

/// Lets each declaration take effect, and gives those that fail. A class's body and a function's
/// defaults are code, so each may take only half of the work that is left.
fn declare_all<'a>(
    mut waiting: Vec<&'a Declaration>,
    interpreter: &mut Interpreter,
    meter: &Meter,
) -> Vec<(&'a Declaration, EvalError)> {
    let (mut allowance, mut failed) = (Limit::GoalWork.max(), Vec::new());
    for _ in 0..MOST_PASSES {
        failed.clear();
        for &declaration in &waiting {
            let own = meter.quietly(allowance / 2);
            if let Err(failure) = interpreter.declare(declaration, &Alone(&own)) {
                failed.push((declaration, failure.error));
            }
            allowance -= own.spent().min(allowance / 2);
        }
        if failed.len() == waiting.len() {
            break;
        }
        waiting = failed.iter().map(|(declaration, _)| *declaration).collect();
    }
    failed
}

/// A world with nothing in it.
pub struct Alone<'a>(pub &'a Meter);

impl World for Alone<'_> {
    fn variable(&self, variable: SessionVariable) -> Result<Data, EvalError> {
        let name = variable.word().to_owned();
        Err(EvalError::NotAlone(Outside::Variable { name, suggestion: None }))
    }

    fn outcomes(&self, _: Kind) -> Result<&[u32], EvalError> {
        Err(EvalError::NotAlone(Outside::Command("count".into())))
    }

    fn meter(&self) -> &Meter {
        self.0
    }
}

/// A replay only notes the functions that it meets. A call of one that cannot be brought back says
/// that it is missing.
impl Session {
    pub fn bring_back_functions(&mut self) {
        self.library.declare_in(&mut self.interpreter, &self.meter);
    }

    /// For those whose defaults need a variable that has been set since.
    pub fn bring_back_missing_functions(&mut self) {
        let mut missing = self.library.in_order();
        missing.retain(|declaration| {
            declaration.function.as_ref().is_some_and(|name| !self.interpreter.has(name.as_str()))
        });
        declare_all(missing, &mut self.interpreter, &self.meter);
    }
}
