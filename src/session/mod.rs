//! The one session state, and running statements against it.
//!
//! Nothing here reads a file, prints or looks at a clock: a [`Host`] does that.

mod arguments;
mod clock;
mod commands;
pub mod conditions;
mod host;
mod journal;
mod library;
pub mod recording;
mod run;
mod state;
mod strategy;
mod test_plan;
mod world;

use std::sync::{Arc, OnceLock};

pub use clock::Clock;
pub use host::{Host, Latest, Reply, Setback, Sink};
pub use library::{Alone, Library, Revised, declare_all};
pub use run::{Ending, Exit};
pub use state::State;

use crate::dice::Seed;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::interpreter::{Data, Interpreter, Variable};
use crate::language::{Kind, Name};
use crate::limits::Limit;
use crate::outcome::{Outcome, Progress};
use crate::render;
use crate::text::Place;
use crate::work::{Halt, Meter};
use journal::Journal;
use recording::{Autosave, Header, Recorder};

pub struct Session {
    pub state: State,
    /// What a recording of this session starts with.
    pub header: Header,
    /// What a bare `adventure` starts, if not the built-in story.
    pub story: Option<Arc<Story>>,
    pub meter: Meter,
    /// Whether every statement runs as under `quiet`.
    pub quiet: bool,
    pub autosave: Autosave,
    /// Whether nobody asked for the recording, so that `record` may start another in its place.
    pub records_unasked: bool,
    pub library: Library,
    pub coursework: Option<Box<dyn Coursework>>,
    interpreter: Interpreter,
    journal: Journal,
    last: Option<Arc<Last>>,
    last_recorded: Option<Arc<Last>>,
    recorder: Option<Recorder>,
    /// The work that a replay of this session would take.
    replay_work: u64,
    /// The statements and sourced scripts that are under way, outermost first.
    running: Vec<run::Running>,
    open: run::Open,
    clock: Clock,
    question: Option<(String, Place)>,
}

/// The goals of the assignment that a session plays.
pub trait Coursework: Send + Sync {
    fn progress(&self, session: &Session) -> Result<Progress, Halt>;
}

/// The latest command's outcome. It is converted to facts only if they are read.
struct Last {
    outcome: Arc<Outcome>,
    facts: OnceLock<Data>,
}

impl Last {
    fn facts(&self) -> Data {
        self.facts.get_or_init(|| render::facts(&self.outcome).into()).clone()
    }
}

impl Session {
    pub fn new(seed: Seed, rules: Arc<Rules>, meter: Meter) -> Self {
        Self {
            state: State::new(seed.clone(), Arc::clone(&rules)),
            header: Header {
                version: recording::VERSION,
                seed,
                player: None,
                rules,
                assignment: None,
            },
            story: None,
            meter,
            quiet: false,
            autosave: Autosave::Off,
            records_unasked: false,
            library: Library::default(),
            coursework: None,
            interpreter: Interpreter::default(),
            journal: Journal::default(),
            last: None,
            last_recorded: None,
            recorder: None,
            replay_work: 0,
            running: Vec::new(),
            open: run::Open::default(),
            question: None,
            clock: Clock::default(),
        }
    }

    pub fn define(&mut self, name: &str, value: &Data) {
        self.interpreter.define(&Name::new(name), Some(value));
    }

    /// Takes the variables of a session that this one replaces, and the functions that this one lacks.
    pub fn inherit(&mut self, earlier: Self) {
        (self.interpreter, self.quiet) = (earlier.interpreter, earlier.quiet);
        self.bring_back_functions();
    }

    /// Drops every variable, function and module, as for a new run of Python. The games go on.
    pub fn forget_names(&mut self) {
        self.interpreter = Interpreter::default();
    }

    /// Lets the host choose a program's random numbers, even if the program sets a seed.
    pub(crate) fn ignore_seeds(&mut self, ignores: bool) {
        self.interpreter.ignore_seeds(ignores);
    }

    pub fn variables_exceed(&mut self, bytes: usize) -> bool {
        self.interpreter.holds_more_than(bytes)
    }

    /// Whether the user has set this name, also as a function, a class or a module.
    pub fn has_variable(&self, name: &str) -> bool {
        self.interpreter.has(name)
    }

    /// For reading the user's variables.
    pub fn interpreter(&self) -> &Interpreter {
        &self.interpreter
    }

    /// Takes what [`Interpreter::save`] gave, and says whether that was sound.
    pub fn restore_variables(&mut self, saved: &str) -> bool {
        self.interpreter.restore(saved)
    }

    /// How many commands a recording of it holds, unless there are too many to keep.
    pub fn commands(&self) -> Result<usize, Limit> {
        self.journal.commands()
    }

    /// `None` without an assignment.
    pub fn progress(&self) -> Option<Result<Progress, Halt>> {
        Some(self.coursework.as_ref()?.progress(self))
    }

    pub fn latest_kind(&self) -> Option<Kind> {
        self.last.as_ref().map(|last| last.outcome.kind())
    }

    /// All that the user has set, with functions, classes and modules.
    pub fn variables(&self) -> Vec<Variable> {
        self.interpreter.variables()
    }

    fn remember(&mut self, outcome: &Arc<Outcome>) {
        self.last = Some(Arc::new(Last { outcome: Arc::clone(outcome), facts: OnceLock::new() }));
        if outcome.is_recorded() {
            self.last_recorded.clone_from(&self.last);
        }
    }

    pub fn last_facts(&self) -> Data {
        self.last.as_ref().map_or(Data::None, |last| last.facts())
    }
}

#[cfg(test)]
mod tests;
