//! A session as its recording has it, which is all that a condition may see.
//!
//! So a session that is being played is judged just as its replay will be.

use std::cell::{Cell, RefCell};

use super::sandbox::Sandbox;
use super::sequences::{holds_a_sequence, with_lists};
use crate::interpreter::{Data, EvalError, World};
use crate::language::{Kind, Name, SessionVariable};
use crate::session::Session;
use crate::work::Meter;

/// What a condition has looked at.
#[derive(Clone, Default)]
pub struct Reads {
    kinds: Vec<Kind>,
    state: bool,
    code: bool,
}

impl Reads {
    pub fn needs_play(&self) -> bool {
        self.state || !self.kinds.is_empty()
    }

    /// A number that grows whenever any of that changes. `None` if that cannot be told.
    pub fn age_in(&self, session: &Session) -> Option<u64> {
        let counts =
            self.kinds.iter().map(|&kind| session.recorded_outcomes(kind).map(<[u32]>::len));
        let played: usize =
            counts.chain(self.state.then(|| session.commands())).sum::<Result<_, _>>().ok()?;
        Some(played as u64 + if self.code { session.library.revision } else { 0 })
    }
}

pub struct Record<'a> {
    session: &'a Session,
    pub reads: RefCell<Reads>,
    /// A condition is the teacher's, so only the student's function has an allowance.
    meter: Meter,
    pub function_meter: Meter,
    /// Whether the function's tuples become lists.
    pub gives_lists: bool,
    pub gave_a_sequence: Cell<bool>,
    pristine: &'a dyn Fn() -> Result<Sandbox, EvalError>,
    sandbox: RefCell<Option<Sandbox>>,
}

impl<'a> Record<'a> {
    pub fn new(
        session: &'a Session,
        allowance: u64,
        pristine: &'a dyn Fn() -> Result<Sandbox, EvalError>,
    ) -> Self {
        let [meter, function_meter] = [u64::MAX, allowance].map(|most| session.meter.quietly(most));
        Self {
            session,
            reads: RefCell::default(),
            meter,
            function_meter,
            gives_lists: false,
            gave_a_sequence: Cell::new(false),
            pristine,
            sandbox: RefCell::default(),
        }
    }
}

impl World for Record<'_> {
    fn variable(&self, variable: SessionVariable) -> Result<Data, EvalError> {
        self.reads.borrow_mut().state = true;
        match variable {
            SessionVariable::Last => Ok(self.session.last_recorded_facts()),
            _ => self.session.variable(variable),
        }
    }

    fn outcomes(&self, kind: Kind) -> Result<&[u32], EvalError> {
        let kinds = &mut self.reads.borrow_mut().kinds;
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
        Ok(self.session.recorded_outcomes(kind)?)
    }

    fn quick_fact(&self, position: usize, name: &str) -> Option<Data> {
        self.session.quick_fact(position, name)
    }

    fn facts(&self, position: usize) -> Data {
        self.session.facts(position)
    }

    fn explains(&self) -> bool {
        true
    }

    fn call(&self, name: &Name, arguments: &[Data]) -> Result<Data, EvalError> {
        self.reads.borrow_mut().code = true;
        let sandbox = &mut *self.sandbox.borrow_mut();
        let sandbox = match sandbox {
            Some(sandbox) => sandbox,
            None => sandbox.insert((self.pristine)()?),
        };
        let written = self.session.library.function(name).and_then(|found| found.function.as_ref());
        let result = sandbox.call(written.unwrap_or(name), arguments, &self.function_meter)?;
        self.gave_a_sequence.set(self.gave_a_sequence.get() || holds_a_sequence(&result));
        Ok(if self.gives_lists { with_lists(&result) } else { result })
    }

    fn meter(&self) -> &Meter {
        &self.meter
    }
}
