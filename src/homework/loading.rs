//! Making a student's code ready for its functions to be called.

use std::ops::Range;
use std::sync::Arc;

use crate::interpreter::{Data, EvalError, Failure, Mistake, Outside, Request, Task};
use crate::language::{Declaration, Name, Statement, salvaged, table};
use crate::limits::Limit;
use crate::limits::assignment::PRINTED_BYTES;
use crate::outcome::Error;
use crate::running::{Machine, Program, lacking};
use crate::session::declare_all;
use crate::text::typography::words_in;
use crate::text::{Place, Source, Span};
use crate::work::{Halt, Meter, price};

/// Enough for a `def` after any number of endless loops.
const LEAST_WORK: u64 = 1_000_000;
/// How often a file is loaded again without a statement that filled the memory.
const MOST_RESTARTS: usize = 3;

#[derive(Clone, PartialEq)]
pub enum Code {
    /// A function with its helpers, as they were typed.
    Typed(Vec<Declaration>),
    File(Program),
}

/// A statement that did not take effect.
struct Skipped {
    place: Place,
    /// The function or class that it would have made.
    declares: Option<Name>,
    error: EvalError,
}

pub struct Loaded {
    pub machine: Machine,
    pub is_a_file: bool,
    pub syntax_error: Option<Error>,
    skipped: Vec<Skipped>,
}

impl Skipped {
    fn new(place: Place, error: EvalError) -> Self {
        let declares = Declaration::read(place.text()).and_then(|found| found.function);
        Self { place, declares, error }
    }
}

impl Code {
    pub fn load(&self, meter: &Meter) -> Result<Loaded, Halt> {
        let loaded = match self {
            Self::Typed(declarations) => declare(declarations, meter),
            Self::File(program) => import(program, meter),
        };
        meter.poll().map(|()| loaded)
    }
}

fn declare(declarations: &[Declaration], meter: &Meter) -> Loaded {
    let mut machine = Machine::new(Arc::default(), Limit::GoalBytes);
    let bytes: usize = declarations.iter().map(|declaration| declaration.text.len()).sum();
    let all = declarations.iter().collect();
    let failed = match Limit::CodeBytes.check(bytes) {
        Ok(()) => declare_all(all, &mut machine.interpreter, meter),
        Err(limit) => declarations.iter().map(|declaration| (declaration, limit.into())).collect(),
    };
    let skipped = failed.into_iter().map(|(declaration, error)| {
        Skipped::new(Place::whole(Source::new("", &*declaration.text)), error)
    });
    Loaded { machine, is_a_file: false, syntax_error: None, skipped: skipped.collect() }
}

/// As `import` would, but a statement that asks, fails, does not parse or does not end is skipped.
fn import(Program { main, modules }: &Program, meter: &Meter) -> Loaded {
    let (mut statements, spoilt) = salvaged(main);
    let syntax_error = spoilt.first().map(|(error, _)| Error::syntax(main, error.clone()));
    let place = |range: Range<usize>| Place::new(main, Span::new(range));
    let mut skipped: Vec<Skipped> = spoilt
        .into_iter()
        .map(|(error, range)| Skipped::new(place(range), EvalError::Syntax(error)))
        .collect();
    let mut fresh = Machine::new(Arc::clone(modules), Limit::GoalBytes);
    let module = main.file_name().split('.').next().unwrap_or_default();
    fresh.interpreter.define(&Name::new("__name__"), Some(&Data::text(module)));

    let (mut machine, mut next, mut restarts) = (fresh.clone(), 0, 0..MOST_RESTARTS);
    let mut allowance = Limit::GoalWork.max();
    while let Some(statement) = statements.get(next).filter(|_| meter.poll().is_ok()) {
        let own = meter.quietly((allowance / 2).max(LEAST_WORK));
        let ended = run_alone(&mut machine, statement, main, &own);
        allowance -= own.spent().min(allowance / 2);
        let Err(error) = ended else {
            next += 1;
            continue;
        };
        let is_full = matches!(error, EvalError::Limit(Limit::GoalBytes));
        skipped.push(Skipped::new(Place::new(main, statements.remove(next).span), error));
        if is_full && restarts.next().is_some() {
            (machine, next) = (fresh.clone(), 0);
        }
    }
    Loaded { machine, is_a_file: true, syntax_error, skipped }
}

fn run_alone(
    machine: &mut Machine,
    statement: &Statement,
    source: &Arc<Source>,
    meter: &Meter,
) -> Result<(), EvalError> {
    let height = machine.interpreter.begin(statement, source);
    let ended = finish(machine, &mut String::new(), meter);
    machine.interpreter.unwind(height);
    ended.map(drop).map_err(|failure| failure.error)
}

/// The word of the command that stands at a place.
fn command_at(place: &Place) -> Outside {
    let line = place.source.line_at(place.span.range().start).1;
    let mut words = words_in(&place.source.text[line]);
    let is_a_command = |word: &&str| table::find(word).is_some();
    let typed = place.text().split([' ', '(']).next().filter(is_a_command);
    Outside::Command(typed.or_else(|| words.find(is_a_command)).unwrap_or("choose").to_owned())
}

/// Runs what was begun to its end, with nobody at the keyboard.
pub fn finish(
    machine: &mut Machine,
    printed: &mut String,
    meter: &Meter,
) -> Result<Data, Box<Failure>> {
    loop {
        let (task, place) = match machine.resume(meter)? {
            Request::Done(value) => return Ok(value),
            Request::Task(task, place) => (task, place),
        };
        let done = match task {
            Task::Draw(among) => {
                machine.draw(among);
                Ok(())
            }
            Task::Print(more) => {
                if !more.is_aside && printed.len() < PRINTED_BYTES {
                    printed.push_str(&more.text[..more.text.floor_char_boundary(PRINTED_BYTES)]);
                }
                meter.spend(price::IGNORED_TASK).map_err(EvalError::from)
            }
            Task::Expect { name, .. } => Err(EvalError::Unmet(name)),
            Task::NotRefused => Err(EvalError::Unmet(None)),
            Task::Input(_) => Err(EvalError::NotAlone(Outside::Input)),
            Task::Exit(..) => Err(EvalError::NotAlone(Outside::Command("exit".into()))),
            _ => Err(EvalError::NotAlone(command_at(&place))),
        };
        done.map_err(|error| Box::new(Failure { error, place }))?;
    }
}

impl Loaded {
    /// The student's own spelling of a function, also of one that did not take effect.
    pub fn spelling_of(&self, wanted: &Name) -> Option<Name> {
        let interpreter = &self.machine.interpreter;
        if interpreter.has(wanted.as_str()) {
            return Some(wanted.clone());
        }
        let set = interpreter.variables().into_iter().map(|variable| variable.name);
        let all: Vec<Name> =
            self.skipped.iter().filter_map(|one| one.declares.clone()).chain(set).collect();
        let is_alike =
            |name: &&Name| name.as_str().to_lowercase() == wanted.as_str().to_lowercase();
        all.iter().find(|name| *name == wanted).or_else(|| all.iter().rfind(is_alike)).cloned()
    }

    /// The first Python that we lack, of all that was met while loading.
    pub fn lacking(&self) -> Option<String> {
        self.skipped.iter().find_map(|skipped| lacking(&skipped.error))
    }

    fn why_undeclared(&self, name: &str) -> Option<&EvalError> {
        let is_it =
            |skipped: &&Skipped| skipped.declares.as_ref().is_some_and(|own| own.as_str() == name);
        self.skipped.iter().find(is_it).map(|skipped| &skipped.error)
    }

    /// Why a name is unknown, if that is because a statement was skipped.
    pub fn why_unset(&self, name: &str) -> Option<EvalError> {
        if let Some(why) = self.why_undeclared(name) {
            // A class may have failed in turn for lack of its parent.
            let Some(Mistake::UnknownName { name, .. }) = why.mistake() else {
                return Some(why.clone());
            };
            return Some(self.why_undeclared(name).unwrap_or(why).clone());
        }
        let sets_it = |line: &str| {
            line.split_once('=').is_some_and(|(left, _)| words_in(left).any(|word| word == name))
        };
        let skipped = self.skipped.iter().find(|skipped| {
            let text = skipped.place.text();
            skipped.declares.is_none() && text.lines().any(sets_it)
        })?;
        Some(EvalError::NotAlone(Outside::Skipped {
            name: name.to_owned(),
            line: skipped.place.line(),
        }))
    }
}
