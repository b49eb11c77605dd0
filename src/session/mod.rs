//! The one session state, and running statements against it.
//!
//! Nothing here reads a file, prints or looks at a clock: a [`Host`] does that.

mod arguments;
mod commands;
mod error;
mod evaluate;
mod evidence;
mod host;
mod journal;

mod outcome;
pub mod recording;
mod run;
mod state;
mod strategy;
mod test_plan;

mod variables;

use std::sync::{Arc, OnceLock};

pub use error::{Cause, Error, NumberFault, Refusal};
pub use evidence::Evidence;
pub use host::{Collector, FileError, FileFault, Host, Notice, Setback, Sink};
pub use outcome::*;
pub use run::{Ending, Exit};
pub use state::State;
pub use test_plan::{RowFailure, RowFault};

use crate::dice::Seed;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
pub use crate::interpreter::Value;
use crate::interpreter::operators;
use crate::language::Name;
use crate::limits::Limit;
use crate::work::Meter;
use journal::Journal;
use recording::{Header, Recorder};
use variables::Variables;

/// Words an outcome whose facts include prose: an error's `message`, or the `text` of help.
pub type Describe = fn(&Outcome) -> String;

pub struct Session {
    pub state: State,
    /// What a recording of this session starts with.
    pub header: Header,
    /// What a bare `adventure` starts, if not the built-in story.
    pub story: Option<Arc<Story>>,
    pub meter: Meter,
    /// Whether an `expect` that passes also says why.
    pub explains: bool,
    describe: Describe,
    variables: Variables,
    journal: Journal,
    last: Option<Last>,
    recorder: Option<Recorder>,
    /// The work that a replay of this session would take.
    replay_work: u64,
}

/// The latest command's outcome. It is converted to facts only if they are read.
struct Last {
    outcome: Arc<Outcome>,
    facts: OnceLock<Value>,
}

impl Session {
    pub fn new(seed: Seed, rules: Arc<Rules>, meter: Meter, describe: Describe) -> Self {
        Self {
            state: State::new(seed.clone(), Arc::clone(&rules)),
            header: Header { seed, player: None, rules },
            story: None,
            meter,
            explains: false,
            describe,
            variables: Variables::default(),
            journal: Journal::default(),
            last: None,
            recorder: None,
            replay_work: 0,
        }
    }

    pub fn define(&mut self, name: &str, value: Value) -> Result<(), Limit> {
        self.variables.set(&Name::new(name), value)
    }

    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.variables.names()
    }

    fn remember(&mut self, outcome: &Arc<Outcome>) {
        self.last = Some(Last { outcome: Arc::clone(outcome), facts: OnceLock::new() });
    }

    pub fn last_facts(&self) -> Value {
        let facts = |last: &Last| {
            last.facts.get_or_init(|| last.outcome.facts(self.describe).into()).clone()
        };
        self.last.as_ref().map_or(Value::Null, facts)
    }
}

#[cfg(test)]
mod tests;
