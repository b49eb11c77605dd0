//! The one evaluator: values, built-ins, variables, calls and control flow.
//!
//! A statement is compiled to instructions on registers, and a machine runs those. It
//! reads the session through [`World`]. For anything more it stops with a [`Request`], so a
//! command's arguments are all worked out before the command begins.

mod built_ins;
mod change;
mod code;
mod compile;
mod cost;
mod cursor;
mod error;
mod evidence;
mod format;
mod machine;
pub mod operators;
mod program;
mod rounding;
mod sequences;
mod text;
mod value;

use std::sync::Arc;

pub use built_ins::{BuiltIn, built_ins, check_built_in, encode};
pub use cursor::Cursor;
pub use error::{Computed, EvalError, FailedCall, Failure, Level, NumberFault, Outside, Trace};
pub use evidence::Evidence;
pub use machine::Height;
pub use sequences::fact;
pub use value::Value;

use crate::language::{Command, Declaration, Expr, Kind, Name, SessionVariable, Statement};
use crate::limits::Limit;
use crate::text::{Place, Source, Span};
use crate::work::Meter;

/// What a variable's name costs in memory, apart from its letters.
const BYTES_PER_NAME: usize = 128;

/// What the interpreter may read of the session.
pub trait World {
    fn variable(&self, variable: SessionVariable) -> Computed;
    /// The positions of all outcomes of one kind so far.
    fn outcomes(&self, kind: Kind) -> Result<&[u32], EvalError>;
    /// One fact, if it can be had without [`Self::facts`].
    fn quick_fact(&self, _position: usize, _name: &str) -> Option<Value> {
        None
    }
    fn facts(&self, _position: usize) -> Value {
        Value::Null
    }
    fn is_out_of_rolls(&self) -> bool {
        false
    }
    /// Whether an `expect` that passes also says why.
    fn explains(&self) -> bool {
        false
    }
    /// Calls a function that was given to [`Interpreter::delegate`].
    fn call(&self, name: &Name, _arguments: &[Value]) -> Computed {
        Err(EvalError::UnknownFunction { name: name.clone(), suggestion: None })
    }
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
        is_silent: bool,
    },
    /// The statement after `expect error` was accepted.
    NotRefused,
    /// The place is a `def` or an `import` that is about to take effect.
    Declare,
    /// One of these is wanted by chance. For this and the next, call [`Interpreter::supply`].
    Draw(Cursor),
    /// A line is wanted in answer to this question.
    Input(String),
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
    program: program::Program,
    machine: machine::Machine,
}

/// What a variable holds before anyone sets it. Python's `None` is null, and still free to be set.
fn first_value(name: &Name) -> Value {
    match name.as_str() {
        "none" => Value::Null,
        "__name__" => Value::text("__main__"),
        _ => Value::Unset,
    }
}

impl Interpreter {
    /// One that lacks these built-in functions, and has less memory.
    pub fn confined(barred: &'static [&'static str], memory: Limit) -> Self {
        let mut interpreter = Self::default();
        interpreter.program.barred = barred;
        interpreter.machine.memory.limit = Some(memory);
        interpreter
    }

    /// Leaves all calls of a function to the [`World`].
    pub fn delegate(&mut self, name: &Name) {
        let function = self.program.function(name);
        self.program.meanings[function as usize] = program::Function::Delegated;
    }

    /// Like [`Self::begin`], for a formula that may have tasks.
    pub fn begin_formula(&mut self, formula: &Formula, arguments: &[Value]) -> Height {
        self.enter(&formula.0, arguments)
    }

    /// Starts a statement, which [`Self::resume`] then runs. However that ends, the caller must
    /// [`Self::unwind`] to the height that this gives.
    pub fn begin(&mut self, statement: &Statement, source: &Arc<Source>) -> Height {
        let code = compile::statement(&mut self.program, source, statement);
        self.make_room();
        self.machine.renew_budget();
        self.enter(&Arc::new(code), &[])
    }

    pub fn formula(&mut self, expr: &Expr, parameters: &[Name], source: &Arc<Source>) -> Formula {
        let code = compile::formula(&mut self.program, source, parameters, expr);
        self.make_room();
        Formula(Arc::new(code))
    }

    /// A formula may run no command, not even through a function. `prepaid` work is not charged.
    pub fn evaluate(
        &mut self,
        formula: &Formula,
        arguments: &[Value],
        prepaid: u64,
        world: &dyn World,
    ) -> Result<Value, Box<Failure>> {
        let height = self.enter(&formula.0, arguments);
        self.machine.memory.budget.credit(prepaid);
        let request = self.resume(world);
        self.machine.memory.budget.end_credit();
        self.unwind(height);
        match request? {
            Request::Done(value) => Ok(value),
            Request::Task(_, place) => {
                Err(Box::new(Failure { error: EvalError::CommandInFilter, place }))
            }
        }
    }

    /// Lets a declaration take effect. That runs none of a function's lines.
    pub fn declare(
        &mut self,
        declaration: &Declaration,
        world: &dyn World,
    ) -> Result<(), Box<Failure>> {
        let Some(statement) = declaration.statement() else { return Ok(()) };
        let height = self.begin(&statement, &Arc::new(Source::new("", &*declaration.text)));
        let ended = loop {
            match self.resume(world) {
                Ok(Request::Task(..)) => {}
                ended => break ended.map(drop),
            }
        };
        self.unwind(height);
        ended
    }

    /// Gives each new name its slot.
    fn make_room(&mut self) {
        let memory = &mut self.machine.memory;
        for name in &self.program.globals.names[memory.globals.len()..] {
            memory.fixed_bytes += BYTES_PER_NAME + name.as_str().len();
            memory.globals.push(machine::Global { value: first_value(name), lent_to: None });
        }
    }

    pub fn define(&mut self, name: &Name, value: Value) {
        let global = self.program.globals.number(name);
        self.make_room();
        *self.machine.memory.global_mut(global) = value;
    }

    pub fn variable(&self, name: &Name) -> Option<&Value> {
        self.machine.memory.global(self.program.globals.find(name)?).if_set()
    }

    pub fn variables(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.machine.variables(&self.program)
    }

    /// The text of one of the user's functions.
    pub fn definition(&self, name: &Name) -> Option<Place> {
        let code = self.program.definition(self.program.functions.find(name)?)?;
        Some(Place::new(&code.source, code.text))
    }

    /// The user's functions, each with its parameters.
    pub fn functions(&self) -> impl Iterator<Item = (&Name, &[Name])> {
        self.program.defined()
    }
}

#[cfg(test)]
mod tests;
