//! The one evaluator, with Python's meaning.
//!
//! A statement is compiled to instructions on registers, and a machine runs those. It reads the
//! session through [`World`]. For anything more it stops with a [`Request`], so a command's
//! arguments are all worked out before the command begins.

mod api;
mod built_ins;
mod code;
mod compile;
mod data;
mod error;
mod evidence;
mod heap;
mod known;
mod machine;
mod modules;
mod operations;
mod symbols;
mod trap;
mod types;
mod value;

use std::sync::Arc;

pub use api::{Formula, Interpreter, Variable};
pub use built_ins::encode;
pub use data::Data;
pub use error::{
    EvalError, Exception, FailedCall, Failure, Level, Mistake, NumberFault, Outside, Trace,
};
pub use evidence::{Counting, Evidence};
pub use known::{built_in_names, is_built_in, members_of};
pub use machine::Height;

use crate::language::{Command, Kind, Name, SessionVariable};
use crate::text::{Place, Span};
use crate::work::Meter;

/// What the interpreter may read of the session.
pub trait World {
    fn variable(&self, variable: SessionVariable) -> Result<Data, EvalError>;
    /// The positions of all outcomes of one kind so far.
    fn outcomes(&self, kind: Kind) -> Result<&[u32], EvalError>;
    /// One fact, if it can be had without [`Self::facts`].
    fn quick_fact(&self, _position: usize, _name: &str) -> Option<Data> {
        None
    }
    fn facts(&self, _position: usize) -> Data {
        Data::None
    }
    /// How far the `count ... where` at this place came before, if it can go on from there.
    fn counted(&self, _span: Span) -> Option<Counting> {
        None
    }
    fn keep(&self, _counting: &Counting) {}
    fn is_out_of_rolls(&self) -> bool {
        false
    }
    /// Whether an `expect` that passes also says why.
    fn explains(&self) -> bool {
        false
    }
    /// Calls a function that was given to [`Interpreter::delegate`].
    fn call(&self, _name: &Name, _arguments: &[Data]) -> Result<Data, EvalError> {
        Ok(Data::None)
    }
    fn meter(&self) -> &Meter;
}

pub enum Request {
    Task(Task, Place),
    /// A formula's or a call's result. A statement gives `None`.
    Done(Data),
}

/// Something that only the session can do.
#[derive(Debug)]
pub enum Task {
    /// With the running function's own variables that a `bank when` names.
    Command(Box<Command<Argument>>, Vec<(Name, Data)>),
    Print(Printed),
    /// A bare expression at the prompt, and its `repr`. A call that gives `None` is not shown.
    Show(Argument, String),
    Expect {
        passed: bool,
        name: Option<Arc<str>>,
        evidence: Vec<Evidence>,
    },
    /// An `assert` in a script has held. One that fails raises its error.
    Asserted,
    /// The statement after `expect error` was accepted.
    NotRefused,
    /// The place is a `def`, a `class` or an `import` that is about to take effect in the session.
    Declare,
    Source(String),
    Record(String),
    /// The rolls from here to `RunEnds` are one `roll until`.
    RunBegins,
    RunEnds,
    Quit,
    /// `sys.exit`, with its status, and any message for standard error.
    Exit(i64, Option<String>),
    /// In seconds.
    Sleep(f64),
    ClearScreen,

    // Each of the rest is answered with [`Interpreter::supply`].
    /// A whole number is wanted by chance, from 0 to just before this one.
    Draw(u64),
    /// A line is wanted in answer to this question. `None` is the end of the input.
    Input(String),
    /// The seconds since 1970 are wanted, as a decimal.
    Clock,
    /// The user's file of this module is wanted: see [`Interpreter::supply_module`].
    Import(String),
}

#[derive(Clone, Debug, Default)]
pub struct Printed {
    /// All that is written, with any line end.
    pub text: String,
    pub values: Vec<Data>,
    /// As they were given.
    pub sep: Option<Data>,
    pub end: Option<Data>,
    /// Whether it is for standard error.
    pub is_aside: bool,
}

/// An unknown name is left to the command, which knows what the value was to stand for.
#[derive(Debug)]
pub struct Argument {
    pub value: Result<Data, EvalError>,
    pub span: Span,
}

#[cfg(test)]
mod tests;
