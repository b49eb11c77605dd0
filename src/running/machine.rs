//! Our own machine for a student's code. It has no files, and its dice and clock are the same everywhere.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::dice::{Seed, Stream};
use crate::interpreter::{Data, EvalError, Failure, Interpreter, Mistake, Request, Task};
use crate::limits::Limit;
use crate::render::words::code;
use crate::session::{Alone, Clock};
use crate::text::Source;
use crate::work::{Meter, price};

/// These would be the answer to a homework.
const BARRED: &[&str] = &["encode", "decode"];
/// The time from one run to the next, for a program that takes its seed from the clock.
const SECONDS_APART: f64 = 1_000.0;

/// A copy goes on from the same point, with the same random numbers.
#[derive(Clone)]
pub struct Machine {
    pub interpreter: Interpreter,
    pub random: Stream,
    modules: Arc<[(String, Arc<Source>)]>,
    clock: Clock,
}

fn dice_of(run: u64) -> Stream {
    Stream::new(Seed::from_number(run).key("random"))
}

impl Machine {
    pub fn new(modules: Arc<[(String, Arc<Source>)]>, memory: Limit) -> Self {
        let interpreter = Interpreter::confined(BARRED, memory);
        Self { interpreter, random: dice_of(0), modules, clock: Clock::default() }
    }

    /// Gives it the dice and the time of a later run.
    pub fn vary(&mut self, run: u64) {
        self.random = dice_of(run);
        self.clock.sleep(run as f64 * SECONDS_APART);
    }

    /// Goes on until the code ends, or has a task that is for its caller.
    pub fn resume(&mut self, meter: &Meter) -> Result<Request, Box<Failure>> {
        loop {
            let (task, place) = match self.interpreter.resume(&Alone(meter))? {
                Request::Task(task, place) => (task, place),
                done => return Ok(done),
            };
            match task {
                Task::Clock => self.interpreter.supply(&Data::Float(self.clock.now(meter))),
                Task::Sleep(seconds) => self.clock.sleep(seconds),
                Task::Import(wanted) => {
                    let module = self.modules.iter().find(|(name, _)| *name == wanted);
                    self.interpreter.supply_module(module.map(|(_, file)| Arc::clone(file)));
                }
                Task::ClearScreen
                | Task::Declare
                | Task::Asserted
                | Task::Expect { passed: true, .. } => {}
                task => return Ok(Request::Task(task, place)),
            }
            let spent = meter.spend(price::IGNORED_TASK);
            spent.map_err(|halt| Box::new(Failure { error: halt.into(), place }))?;
        }
    }

    /// Answers a [`Task::Draw`] by chance.
    pub fn draw(&mut self, among: u64) {
        let drawn = self.random.below(among);
        self.supply(drawn);
    }

    pub fn supply(&mut self, drawn: u64) {
        self.interpreter.supply(&Json::from(drawn).into());
    }
}

/// The Python that we lack, if that is what the error is. A module may be a school's own.
pub fn lacking(error: &EvalError) -> Option<String> {
    match (error, error.mistake()) {
        (EvalError::Unsupported(what), _) => Some(what.clone()),
        (EvalError::InCall(failed), _) => lacking(&failed.error),
        (_, Some(Mistake::UnknownModule { name, suggestion: None })) => {
            Some(format!("the module {}", code(name)))
        }
        _ => None,
    }
}
