//! The one evaluator: values, built-ins, variables, calls and control flow.
//!
//! A statement is compiled to instructions whose names are slots, and a machine runs those. It
//! reads the session through [`World`]. For anything more it stops with a [`Request`], so a
//! command's arguments are all worked out before the command begins.

mod built_ins;
mod change;
mod code;
mod compile;
mod cursor;
mod error;
mod evidence;
mod format;
mod machine;
mod names;
pub mod operators;
mod rounding;
mod sequences;
mod steps;
mod text;
mod trace;
mod value;

use std::sync::Arc;

pub use built_ins::{BUILT_INS, BuiltIn, check_built_in, encode};
use cursor::Cursor;
use error::Computed;
pub use error::{EvalError, Failure, NumberFault};
pub use evidence::Evidence;
pub use machine::Height;
pub use sequences::fact;
use text::Text;
pub use trace::{Level, Trace};
pub use value::Value;

use crate::language::{Command, Expr, Kind, Name, SessionVariable, Statement};
use crate::limits::Limit;
use crate::text::{Place, Source, Span};
use crate::work::Meter;

/// What a variable's name costs in memory, apart from its letters.
const BYTES_PER_NAME: usize = 128;

/// What the interpreter may read of the session.
pub trait World {
    fn variable(&self, variable: SessionVariable) -> Value;
    /// The positions of all outcomes of one kind so far.
    fn outcomes(&self, kind: Kind) -> Result<&[u32], Limit>;
    fn fact(&self, position: usize, name: &str) -> Option<Value>;
    fn facts(&self, position: usize) -> Value;
    fn is_out_of_rolls(&self) -> bool;
    /// Whether an `expect` that passes also says why.
    fn explains(&self) -> bool;
    fn meter(&self) -> &Meter;
}

pub enum Request {
    Task(Task, Place),
    Done(Value),
}

/// Something that only the session can do.
pub enum Task {
    Command(Command<Argument>),
    /// A bare expression at the prompt.
    Show(Argument),
    Expect {
        passed: bool,
        name: Option<Arc<str>>,
        evidence: Vec<Evidence>,
    },
    /// The statement after `expect error` was accepted.
    NotRefused,
    Source(String),
    Record(String),
    /// The rolls from here to `RunEnds` are one `roll until`.
    RunBegins,
    RunEnds,
    Quit,
}

/// An unknown name is left to the command, which knows what the value was to stand for.
#[derive(Debug)]
pub struct Argument {
    pub value: Result<Value, EvalError>,
    pub span: Span,
}

/// An expression with parameters, compiled once to be worked out many times.
#[derive(Clone, Debug)]
pub struct Formula(Arc<code::Code>);

#[derive(Clone, Debug, Default)]
pub struct Interpreter {
    names: names::Names,
    memory: machine::Memory,
    frames: Vec<machine::Frame>,
    guards: Vec<machine::Guard>,
    counts: Vec<evidence::Counting>,
    notebooks: Vec<evidence::Notebook>,
    arguments: Vec<Value>,
    /// The code of calls that have returned. Sharing it anew for each call is slow.
    spare: Vec<Arc<code::Code>>,
}

impl Interpreter {
    /// Starts a statement, which [`Self::resume`] then runs. Gives the height to unwind to.
    pub fn begin(&mut self, statement: &Statement, source: &Arc<Source>) -> Height {
        let code = compile::statement(&mut self.names, source, statement);
        self.make_room();
        self.enter(Arc::new(code), [])
    }

    pub fn formula(&mut self, expr: &Expr, parameters: &[Name], source: &Arc<Source>) -> Formula {
        let code = compile::formula(&mut self.names, source, parameters, expr);
        self.make_room();
        Formula(Arc::new(code))
    }

    /// A formula may run no command, not even through a function.
    pub fn evaluate(
        &mut self,
        formula: &Formula,
        arguments: impl IntoIterator<Item = Value>,
        world: &dyn World,
    ) -> Result<Value, Box<Failure>> {
        let height = self.enter(Arc::clone(&formula.0), arguments);
        let failure = match self.resume(world) {
            Ok(Request::Done(value)) => return Ok(value),
            Ok(Request::Task(_, place)) => {
                Box::new(Failure { error: EvalError::CommandInFilter, place })
            }
            Err(failure) => failure,
        };
        self.unwind(height);
        Err(failure)
    }

    /// Gives each new name its slot.
    fn make_room(&mut self) {
        for (index, name) in
            self.names.variables.names.iter().enumerate().skip(self.memory.globals.len())
        {
            self.memory.fixed_bytes += BYTES_PER_NAME + name.as_str().len();
            self.memory.globals.push(self.names.first_value(index));
        }
    }

    pub fn define(&mut self, name: &Name, value: Value) {
        let index = self.names.variables.number(name);
        self.make_room();
        self.memory.globals[index as usize] = Some(value);
    }

    pub fn variable(&self, name: &Name) -> Option<&Value> {
        self.memory.globals[self.names.variables.find(name)? as usize].as_ref()
    }

    /// The user's variables that are set, oldest first.
    pub fn variables(&self) -> impl Iterator<Item = (&Name, &Value)> {
        let all = self.names.variables.names.iter().zip(&self.memory.globals).enumerate();
        all.filter_map(|(index, (name, value))| {
            let is_theirs = |value: &&Value| {
                self.names.first_value(index).is_none_or(|first| !operators::equal(&first, value))
            };
            Some((name, value.as_ref().filter(is_theirs)?))
        })
    }

    /// The user's functions, each with its parameters.
    pub fn functions(&self) -> impl Iterator<Item = (&Name, &[Name])> {
        self.names.defined()
    }
}

#[cfg(test)]
mod tests;
