//! A session as its recording has it, which is all that a condition may see.
//!
//! So a session that is being played is judged just as its replay will be.

use std::cell::RefCell;

use super::sandbox::Sandbox;
use crate::interpreter::{Computed, EvalError, Value, World};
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
        let (reads, sandbox) = Default::default();
        Self { session, reads, meter, function_meter, pristine, sandbox }
    }
}

impl World for Record<'_> {
    fn variable(&self, variable: SessionVariable) -> Computed {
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

    fn quick_fact(&self, position: usize, name: &str) -> Option<Value> {
        self.session.quick_fact(position, name)
    }

    fn facts(&self, position: usize) -> Value {
        self.session.facts(position)
    }

    fn explains(&self) -> bool {
        true
    }

    fn call(&self, name: &Name, arguments: &[Value]) -> Computed {
        self.reads.borrow_mut().code = true;
        let sandbox = &mut *self.sandbox.borrow_mut();
        let sandbox = match sandbox {
            Some(sandbox) => sandbox,
            None => sandbox.insert((self.pristine)()?),
        };
        sandbox.call(name, arguments, &self.function_meter)
    }

    fn meter(&self) -> &Meter {
        &self.meter
    }
}
