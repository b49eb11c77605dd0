//! One run of a whole program, which stops at each thing that it prints, asks or draws.

use std::sync::Arc;

use super::{Machine, Program};
use crate::interpreter::{Data, EvalError, Height, Outside, Request, Task};
use crate::language::{Statement, statements};
use crate::limits::Limit;
use crate::outcome::{Cause, Error};
use crate::text::{Place, Source};
use crate::work::{Halt, Meter, price};

/// So many calls are a recursion, which is as good as a loop.
const RECURSION: u64 = 100;

/// A copy of one that waits for input can be given another answer.
#[derive(Clone)]
pub struct Run {
    pub machine: Machine,
    source: Arc<Source>,
    statements: Arc<[Statement]>,
    next: usize,
    /// The statement that is under way.
    open: Option<Height>,
    passes: u64,
    has_a_loop: bool,
    /// Whether it may read up to the end of its input, rather than ask for each line.
    reads_to_the_end: bool,
}

pub enum Event {
    Prints(String),
    Asks(String),
    /// A number from 0 to just before this one is wanted.
    Draws(u64, Place),
    Ends,
    Fails(Box<Error>),
}

pub enum Shown<'a> {
    Printed(&'a str),
    /// A question, and the line that answered it.
    Asked(&'a str, Option<&'a str>),
}

pub enum Stop {
    Finished,
    /// It asked for more than was typed.
    OutOfInput,
    Flooded,
    Failed(Box<Error>),
}

impl Stop {
    pub fn is_out_of_time(&self) -> bool {
        let Self::Failed(error) = self else { return false };
        matches!(error.cause, Cause::Halt(Halt::OutOfWork) | Cause::Limit(Limit::StepWork))
    }
}

impl Run {
    /// Fails with its first syntax error.
    pub fn new(program: &Program, memory: Limit) -> Result<Self, Box<Error>> {
        let source = Arc::clone(&program.main);
        let statements = statements(&source)
            .map_err(|mut errors| Box::new(Error::syntax(&source, errors.swap_remove(0))))?;
        Ok(Self {
            machine: Machine::new(Arc::clone(&program.modules), memory),
            source,
            statements: statements.into(),
            next: 0,
            open: None,
            passes: 0,
            has_a_loop: program.mentions(&["for", "while", "map", "filter"]),
            reads_to_the_end: program.mentions(&["stdin"]),
        })
    }

    pub fn next(&mut self, meter: &Meter) -> Event {
        loop {
            if self.open.is_none() {
                let Some(statement) = self.statements.get(self.next) else { return Event::Ends };
                self.open = Some(self.machine.interpreter.begin(statement, &self.source));
                self.next += 1;
            }
            let fails = |place, error: EvalError| Event::Fails(Box::new(Error::new(place, error)));
            match self.machine.resume(meter) {
                Err(failure) => return fails(failure.place, failure.error),
                Ok(Request::Done(_)) => self.close_statement(),
                Ok(Request::Task(Task::Print(printed), place)) => {
                    match meter.spend(price::SMALL_TASK) {
                        Err(halt) => return fails(place, halt.into()),
                        Ok(()) if printed.is_aside => {}
                        Ok(()) => return Event::Prints(printed.text),
                    }
                }
                Ok(Request::Task(Task::Input(question), _)) => return Event::Asks(question),
                Ok(Request::Task(Task::Draw(among), place)) => return Event::Draws(among, place),
                Ok(Request::Task(Task::Exit(..) | Task::Quit, _)) => return Event::Ends,
                Ok(Request::Task(_, place)) => {
                    let command = Outside::Command(place.text().to_owned());
                    return fails(place, EvalError::NotAlone(command));
                }
            }
        }
    }

    fn close_statement(&mut self) {
        if let Some(height) = self.open.take() {
            self.passes += self.machine.interpreter.passes();
            self.machine.interpreter.unwind(height);
        }
    }

    /// `None` is the end of the input.
    pub fn answer(&mut self, line: Option<&str>) {
        self.machine.interpreter.supply(&line.map_or(Data::None, Data::text));
    }

    /// Whether it has gone through a loop so far.
    pub fn has_looped(&self) -> bool {
        let open = self.open.map_or(0, |_| self.machine.interpreter.passes());
        self.passes + open >= if self.has_a_loop { 2 } else { RECURSION }
    }

    /// Runs it to its end, with these lines typed and dice by chance.
    pub fn play(
        &mut self,
        input: &str,
        most_bytes: usize,
        meter: &Meter,
        screen: &mut dyn FnMut(Shown<'_>),
    ) -> Stop {
        let (mut lines, mut bytes, mut may_meet_the_end) =
            (input.lines(), 0, self.reads_to_the_end);
        while bytes <= most_bytes {
            match self.next(meter) {
                Event::Prints(text) => {
                    bytes += text.len();
                    screen(Shown::Printed(&text));
                }
                Event::Asks(question) => {
                    bytes += question.len();
                    let line = lines.next();
                    screen(Shown::Asked(&question, line));
                    if line.is_none() && !std::mem::take(&mut may_meet_the_end) {
                        return Stop::OutOfInput;
                    }
                    self.answer(line);
                }
                Event::Draws(among, _) => self.machine.draw(among),
                Event::Ends => return Stop::Finished,
                Event::Fails(error) if is_past_the_input(&error) => return Stop::OutOfInput,
                Event::Fails(error) => return Stop::Failed(error),
            }
        }
        Stop::Flooded
    }
}

fn is_past_the_input(error: &Error) -> bool {
    let Cause::Eval(error) = &error.cause else { return false };
    matches!(&**error, EvalError::Exception(exception) if exception.class == "EOFError")
}

impl Shown<'_> {
    /// Adds it to what a person would see, with what was typed in «».
    pub fn transcribe(&self, transcript: &mut String) {
        match self {
            Self::Printed(text) | Self::Asked(text, None) => transcript.push_str(text),
            Self::Asked(question, Some(line)) => transcript.extend([question, "«", line, "»\n"]),
        }
    }
}
