//! A student's function, run alone: no commands, files or questions, and bounded work.

use std::sync::Arc;

use super::criterion::Effect;
use super::loading::{Loaded, finish};
use crate::interpreter::{Data, EvalError, FailedCall, Failure, Mistake, Outside};
use crate::language::{Name, SessionVariable, statements, table};
use crate::running::Machine;
use crate::text::{Place, Source, shortened};
use crate::work::{Halt, Meter, price};

const LONGEST_ARGUMENT: usize = 40;
/// The variables through which a call is made, whose names no student would use.
const RESULT: &str = "__result";
const ARGUMENT: &str = "__argument_";

/// A copy starts afresh, with the same random numbers.
#[derive(Clone)]
pub struct Sandbox<'a> {
    loaded: &'a Loaded,
    /// As the student spells it.
    function: Name,
    machine: Machine,
    is_used: bool,
    pub printed: String,
}

impl<'a> Sandbox<'a> {
    /// `None` if the code has no such function, in any letter case.
    pub fn of(loaded: &'a Loaded, function: &Name) -> Option<Self> {
        let function = loaded.spelling_of(function)?;
        let machine = loaded.machine.clone();
        Some(Self { loaded, function, machine, is_used: false, printed: String::new() })
    }

    /// For a call in a condition. Each call of a file's function starts from the file as it was loaded.
    pub fn call(&mut self, arguments: &[Data], meter: &Meter) -> Result<Data, EvalError> {
        if std::mem::replace(&mut self.is_used, true) && self.loaded.is_a_file {
            let pristine = &self.loaded.machine.interpreter;
            let copied = meter.spend(price::of_scanning(pristine.bytes()) / 4);
            copied.map_err(|halt| self.failed(halt.into(), None, arguments))?;
            self.machine.interpreter.clone_from(pristine);
        }
        let height = self.machine.interpreter.begin_call(&self.function, arguments);
        let result = self.finish(arguments, meter).map_err(|failure| failure.error);
        self.machine.interpreter.unwind(height);
        result
    }

    /// Makes one call, and gives all that it did.
    pub fn effect_of(
        mut self,
        arguments: &[(Option<Name>, Data)],
        meter: &Meter,
    ) -> (Effect, Option<Box<Failure>>) {
        let variables: Vec<String> =
            (0..arguments.len()).map(|at| format!("{ARGUMENT}{at}")).collect();
        let mut typed = Vec::new();
        for ((label, value), variable) in arguments.iter().zip(&variables) {
            self.machine.interpreter.define(&Name::new(variable), Some(value));
            typed.push(
                label
                    .as_ref()
                    .map_or(variable.clone(), |name| format!("{}={variable}", name.as_str())),
            );
        }
        let line = format!("{RESULT} = {}({})", self.function.as_str(), typed.join(", "));
        let source = Arc::new(Source::new(".py", line));
        for statement in statements(&source).iter().flatten() {
            self.machine.interpreter.begin(statement, &source);
        }
        let given: Vec<Data> = arguments.iter().map(|(_, value)| value.clone()).collect();
        let failure = self.finish(&given, meter).err();
        let value = |name: &str| match self.machine.interpreter.value(name) {
            Some(Err(_)) => Data::other("", "..."),
            value => value.and_then(Result::ok).unwrap_or_default(),
        };
        let leaves = variables.iter().map(|name| value(name)).collect();
        (Effect { gives: value(RESULT), leaves, prints: self.printed }, failure)
    }

    fn finish(&mut self, arguments: &[Data], meter: &Meter) -> Result<Data, Box<Failure>> {
        let ended = finish(&mut self.machine, &mut self.printed, meter);
        ended.map_err(|failure| {
            let Failure { error, place } = *failure;
            let error = self.explained(&error, &place).unwrap_or(error);
            Box::new(Failure { error: self.failed(error, Some(&place), arguments), place })
        })
    }

    /// What an unknown name means in a function that runs alone.
    fn explained(&self, error: &EvalError, place: &Place) -> Option<EvalError> {
        let Mistake::UnknownName { name, suggestion, is_called } = error.mistake()? else {
            return None;
        };
        if let Some(why) = self.loaded.why_unset(name) {
            return Some(why);
        }
        if *is_called {
            let is_a_command = table::find(name).is_some() && !place.source.is_python();
            return is_a_command.then(|| EvalError::NotAlone(Outside::Command(name.clone())));
        }
        let suggestion = suggestion.clone().filter(|near| SessionVariable::named(near).is_none());
        let outside = Outside::Variable { name: name.clone(), suggestion };
        (!self.loaded.is_a_file).then_some(EvalError::NotAlone(outside))
    }

    fn failed(&self, error: EvalError, place: Option<&Place>, arguments: &[Data]) -> EvalError {
        if let EvalError::Halt(Halt::Interrupted) = error {
            return error;
        }
        let arguments: Vec<String> =
            arguments.iter().map(|value| shortened(value, LONGEST_ARGUMENT)).collect();
        let innermost = self.machine.interpreter.trace().levels.into_iter().next();
        EvalError::InCall(Box::new(FailedCall {
            call: format!("{}({})", self.function.as_str(), arguments.join(", ")),
            stopped_in: innermost.and_then(|level| Some((level.function?, place?.clone()))),
            error,
        }))
    }
}
