//! A session as its recording has it, which is all that a condition may see.
//!
//! So a session that is being played is judged just as its replay will be.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::sandbox::Sandbox;
use super::sequences::{holds_a_sequence, with_lists};
use crate::interpreter::{Counting, Data, EvalError, World, is_built_in};
use crate::language::{Expr, ExprKind, Kind, Name, SessionVariable};
use crate::session::Session;
use crate::text::Span;
use crate::work::Meter;

pub const ASSIGNED: &str = "assigned";

/// What of the play a condition has looked at.
#[derive(Clone, Default)]
pub struct Reads {
    kinds: Vec<Kind>,
    state: bool,
}

impl Reads {
    pub fn needs_play(&self) -> bool {
        self.state || !self.kinds.is_empty()
    }

    pub fn add(&mut self, more: &Self) {
        self.state |= more.state;
        self.kinds.extend(&more.kinds);
    }

    /// A number that grows whenever any of that changes. `None` if that cannot be told.
    pub fn age_in(&self, session: &Session) -> Option<usize> {
        let counts =
            self.kinds.iter().map(|&kind| session.recorded_outcomes(kind).map(<[u32]>::len));
        counts.chain(self.state.then(|| session.commands())).sum::<Result<_, _>>().ok()
    }
}

/// How far each `count ... where` of one condition has come, so that only new outcomes are tested.
pub struct Tallies(Mutex<HashMap<Span, Option<Counting>>>);

impl Tallies {
    /// Only a filter that reads nothing but an outcome's own facts says the same of it later.
    pub fn of(condition: &Expr) -> Self {
        let is_lasting = |count: &&Expr| {
            let ExprKind::Count(kind, filter) = &count.kind else { return false };
            filter.walk().filter_map(Expr::as_name).all(|name| {
                let is_a_function = is_built_in(name.as_str()) && name.session_variable().is_none();
                kind.facts().chain([ASSIGNED]).any(|fact| fact == name.as_str())
                    || (is_a_function && !name.is_word("count"))
            })
        };
        let has_own_names = condition.walk().any(|part| !part.own_names().is_empty());
        let counts = condition.walk().filter(|_| !has_own_names).filter(is_lasting);
        Self(Mutex::new(counts.map(|count| (count.span, None)).collect()))
    }

    fn with<T>(&self, span: Span, act: impl FnOnce(&mut Option<Counting>) -> T) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_mut(&span).map(act)
    }
}

pub struct Record<'a> {
    session: &'a Session,
    pub reads: RefCell<Reads>,
    pub tallies: Option<&'a Tallies>,
    /// A condition is the teacher's, so only the student's function has an allowance.
    meter: Meter,
    pub function_meter: Meter,
    /// Whether the function's tuples become lists.
    pub gives_lists: bool,
    pub gave_a_sequence: Cell<bool>,
    pub sandbox: RefCell<Option<Sandbox<'a>>>,
}

impl<'a> Record<'a> {
    /// Takes the student's function with its allowance, if the condition may call one.
    pub fn new(session: &'a Session, function: Option<(Sandbox<'a>, u64)>) -> Self {
        let (sandbox, allowance) = function.unzip();
        Self {
            session,
            reads: RefCell::default(),
            tallies: None,
            meter: session.meter.quietly(u64::MAX),
            function_meter: session.meter.quietly(allowance.unwrap_or(0)),
            gives_lists: false,
            gave_a_sequence: Cell::new(false),
            sandbox: RefCell::new(sandbox),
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

    fn counted(&self, span: Span) -> Option<Counting> {
        self.tallies?.with(span, Option::take)?
    }

    fn keep(&self, counting: &Counting) {
        if let Some(tallies) = self.tallies {
            tallies.with(counting.span, |kept| *kept = Some(counting.clone()));
        }
    }

    fn explains(&self) -> bool {
        true
    }

    fn call(&self, _: &Name, arguments: &[Data]) -> Result<Data, EvalError> {
        let Some(sandbox) = &mut *self.sandbox.borrow_mut() else { return Ok(Data::None) };
        let result = sandbox.call(arguments, &self.function_meter)?;
        self.gave_a_sequence.set(self.gave_a_sequence.get() || holds_a_sequence(&result));
        Ok(if self.gives_lists { with_lists(&result) } else { result })
    }

    fn meter(&self) -> &Meter {
        &self.meter
    }
}
