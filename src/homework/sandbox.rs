//! A student's function, run alone: no variables, commands, files or questions, and bounded work.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::dice::{Seed, Stream};
use crate::interpreter::{
    Data, EvalError, FailedCall, Failure, Interpreter, Mistake, Outside, Request, Task,
};
use crate::language::{Name, SessionVariable, table};
use crate::limits::Limit;
use crate::session::{Alone, Clock, Library};
use crate::text::{Place, shortened};
use crate::work::{Halt, Meter, price};

/// These would be the answer to a homework.
const BARRED: &[&str] = &["encode", "decode"];
const LONGEST_ARGUMENT: usize = 40;

/// A copy starts afresh, with the same random numbers.
#[derive(Clone)]
pub struct Sandbox {
    interpreter: Interpreter,
    random: Stream,
    clock: Clock,
    /// Why each of these names was not declared. An import has no name.
    undeclared: Arc<[(Option<Name>, EvalError)]>,
}

/// The word of the command that stands at a place.
fn command_at(place: &Place) -> Outside {
    let line = place.source.line_at(place.span.range().start).1;
    let mut words = place.source.text[line].split(|next: char| !next.is_alphanumeric());
    let is_a_command = |word: &&str| table::find(word).is_some();
    let typed = place.text().split([' ', '(']).next().filter(is_a_command);
    Outside::Command(typed.or_else(|| words.find(is_a_command)).unwrap_or("choose").to_owned())
}

impl Sandbox {
    pub fn of(library: &Library, meter: &Meter) -> Result<Self, EvalError> {
        let bytes = library.in_order().into_iter().map(|declaration| declaration.text.len());
        Limit::CodeBytes.check(bytes.sum::<usize>())?;
        let mut interpreter = Interpreter::confined(BARRED, Limit::GoalBytes);
        let failed = library.declare_in(&mut interpreter, meter).into_iter();
        let undeclared =
            failed.map(|(declaration, error)| (declaration.function.clone(), error)).collect();
        meter.poll()?;
        let random = Stream::new(Seed::from_number(0).key("random"));
        Ok(Self { interpreter, random, clock: Clock::default(), undeclared })
    }

    pub fn call(
        &mut self,
        name: &Name,
        arguments: &[Data],
        meter: &Meter,
    ) -> Result<Data, EvalError> {
        let height = self.interpreter.begin_call(name, arguments);
        let result = self.run(meter).map_err(|failure| self.account_for(*failure, name, arguments));
        self.interpreter.unwind(height);
        result
    }

    fn run(&mut self, meter: &Meter) -> Result<Data, Box<Failure>> {
        loop {
            match self.interpreter.resume(&Alone(meter))? {
                Request::Done(value) => return Ok(value),
                Request::Task(task, place) => self
                    .perform(task, &place, meter)
                    .map_err(|error| Box::new(Failure { error, place }))?,
            }
        }
    }

    fn perform(&mut self, task: Task, place: &Place, meter: &Meter) -> Result<(), EvalError> {
        match task {
            Task::Draw(among) => {
                self.interpreter.supply(&Json::from(self.random.below(among)).into());
                return Ok(());
            }
            Task::Clock => self.interpreter.supply(&Data::Float(self.clock.now(meter))),
            Task::Sleep(seconds) => self.clock.sleep(seconds),
            Task::Import(_) => self.interpreter.supply_module(None),
            Task::Print(_)
            | Task::ClearScreen
            | Task::Declare
            | Task::Asserted
            | Task::Expect { passed: true, .. } => {}
            Task::Expect { name, .. } => return Err(EvalError::Unmet(name)),
            Task::NotRefused => return Err(EvalError::Unmet(None)),
            Task::Input(_) => return Err(EvalError::NotAlone(Outside::Input)),
            Task::Exit(..) => return Err(EvalError::NotAlone(Outside::Command("exit".into()))),
            _ => return Err(EvalError::NotAlone(command_at(place))),
        }
        Ok(meter.spend(price::IGNORED_TASK)?)
    }

    /// Why a name is unknown, if that is because a declaration failed.
    fn why_undeclared(&self, unknown: &str) -> Option<EvalError> {
        let own = self
            .undeclared
            .iter()
            .find(|(name, _)| name.as_ref().is_some_and(|name| name.as_str() == unknown));
        let lacking_import = || {
            let mut imports = self.undeclared.iter().filter(|(name, _)| name.is_none());
            imports.find(|(_, error)| matches!(error, EvalError::Unsupported(_)))
        };
        own.or_else(lacking_import).map(|(_, error)| error.clone())
    }

    /// What an unknown name means in a function that runs alone.
    fn explained(&self, error: &EvalError, place: &Place) -> Option<EvalError> {
        let Mistake::UnknownName { name, suggestion, is_called } = error.mistake()? else {
            return None;
        };
        if let Some(why) = self.why_undeclared(name) {
            // A class may have failed in turn for lack of its parent.
            let Some(Mistake::UnknownName { name, .. }) = why.mistake() else { return Some(why) };
            return self.why_undeclared(name).or(Some(why));
        }
        if *is_called {
            let is_a_command = table::find(name).is_some() && !place.source.is_python();
            return is_a_command.then(|| EvalError::NotAlone(Outside::Command(name.clone())));
        }
        let suggestion = suggestion.clone().filter(|near| SessionVariable::named(near).is_none());
        Some(EvalError::NotAlone(Outside::Variable { name: name.clone(), suggestion }))
    }

    fn account_for(&self, failure: Failure, name: &Name, arguments: &[Data]) -> EvalError {
        let Failure { error, place } = failure;
        if let EvalError::Halt(Halt::Interrupted) = error {
            return error;
        }
        let error = self.explained(&error, &place).unwrap_or(error);
        let arguments: Vec<String> =
            arguments.iter().map(|value| shortened(value, LONGEST_ARGUMENT)).collect();
        let innermost = self.interpreter.trace().levels.into_iter().next();
        EvalError::InCall(Box::new(FailedCall {
            call: format!("{}({})", name.as_str(), arguments.join(", ")),
            stopped_in: innermost.and_then(|level| Some((level.function?, place))),
            error,
        }))
    }
}
