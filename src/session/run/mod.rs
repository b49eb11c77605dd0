//! Running statements and scripts, and what becomes of their errors.

mod tasks;

use std::borrow::Borrow;
use std::sync::Arc;

use super::{Host, Session, Setback};
use crate::interpreter::{Height, Interpreter, Request, Trace};
use crate::language::{self, Statement, SyntaxError};
use crate::limits::Limit;
use crate::outcome::{Cause, Checked, Error, Grounds, Notice, Outcome, Refusal};
use crate::text::{Place, Source, Span};
use crate::work::Halt;

/// How a run of statements ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Whether any statement was refused, or any expectation unmet.
    pub failed: bool,
    pub early: Option<Exit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Failure,
    Quit,
    Halt(Halt),
    OutputClosed,
}

enum Stoppage {
    Refused(Vec<Error>),
    Exit(Exit),
}

type Flow = Result<(), Stoppage>;
type ParsedScript<T> = Result<T, Vec<SyntaxError>>;

/// What the running scripts hold together. One that sources itself must not fill the memory.
#[derive(Clone, Copy, Default)]
struct Open {
    scripts: usize,
    text_bytes: usize,
    block_bytes: usize,
}

impl Session {
    /// Parses a whole script, and runs it if it has no syntax errors.
    pub fn run_script(&mut self, source: &Arc<Source>, host: &mut dyn Host) -> Ending {
        self.running(host, |run| {
            let flow =
                run.script(source, &Place::new(source, Span::default()), |run, statement| {
                    let flow = run.statement(statement, source);
                    run.settle(flow).map_err(Stoppage::Exit)
                });
            run.settle(flow)
        })
    }

    /// Runs the statements that were parsed from `source`, or shows its syntax errors.
    pub fn run(
        &mut self,
        source: &Arc<Source>,
        parsed: ParsedScript<impl IntoIterator<Item = impl Borrow<Statement>>>,
        host: &mut dyn Host,
    ) -> Ending {
        self.running(host, |run| match parsed {
            Ok(statements) => statements.into_iter().try_for_each(|statement| {
                let flow = run.statement(statement.borrow(), source);
                run.settle(flow)
            }),
            Err(errors) => run.settle(Err(syntax_errors(source, errors))),
        })
    }

    /// The interpreter reads the session while it runs, so it is taken out for that time.
    fn running(
        &mut self,
        host: &mut dyn Host,
        act: impl FnOnce(&mut Runner<'_>) -> Result<(), Exit>,
    ) -> Ending {
        let interpreter = std::mem::take(&mut self.interpreter);
        let mut run =
            Runner { session: self, interpreter, host, open: Open::default(), failed: false };
        let early = act(&mut run).err();
        let Runner { interpreter, failed, .. } = run;
        self.interpreter = interpreter;
        Ending { failed, early }
    }
}

fn syntax_errors(source: &Arc<Source>, errors: Vec<SyntaxError>) -> Stoppage {
    Stoppage::Refused(errors.into_iter().map(|error| Error::syntax(source, error)).collect())
}

fn refused(refusal: impl Into<Refusal>, place: &Place) -> Stoppage {
    Stoppage::Refused(vec![refusal.into().placed(&place.source, place.span)])
}

fn halt_in(error: &Error) -> Option<Halt> {
    if let Cause::Halt(halt) = error.cause { Some(halt) } else { None }
}

struct Runner<'a> {
    session: &'a mut Session,
    interpreter: Interpreter,
    host: &'a mut dyn Host,
    open: Open,
    failed: bool,
}

impl Runner<'_> {
    /// Checks a script, then hands over its statements one by one. `place` is what asked for it.
    fn script(
        &mut self,
        script: &Arc<Source>,
        place: &Place,
        mut act: impl FnMut(&mut Self, &Statement) -> Flow,
    ) -> Flow {
        let watch = self.session.meter.share(u64::MAX);
        let (goes_on, not_interrupted) =
            (|| watch.poll().is_ok(), || watch.poll().map_err(|halt| refused(halt, place)));
        let checked = language::check_script(&script.text, goes_on);
        not_interrupted()?;
        let before = self.open;
        let open = Open {
            scripts: before.scripts + 1,
            text_bytes: before.text_bytes + script.text.len(),
            block_bytes: before.block_bytes
                + checked.map_err(|errors| syntax_errors(script, errors))?,
        };
        let fits = Limit::Nesting
            .check(before.scripts)
            .and(Limit::OpenScriptBytes.check(open.text_bytes))
            .and(Limit::BlockBytes.check(open.block_bytes));
        fits.map_err(|limit| refused(limit, place))?;
        self.open = open;
        let flow = language::statements(&script.text, goes_on)
            .try_for_each(|statement| act(self, &statement));
        self.open = before;
        flow.and_then(|()| not_interrupted())
    }

    fn statement(&mut self, statement: &Statement, source: &Arc<Source>) -> Flow {
        let floor = self.interpreter.begin(statement, source);
        let ended = loop {
            let flow = match self.interpreter.resume(self.session) {
                Ok(Request::Done(_)) => break Ok(()),
                Ok(Request::Task(task, place)) => self.perform(task, place),
                Err(failure) => {
                    Err(Stoppage::Refused(vec![Error::new(failure.place, failure.error)]))
                }
            };
            if let Err(stop) = flow.or_else(|stop| self.recover(stop, floor)) {
                break Err(stop);
            }
        };
        self.interpreter.unwind(floor);
        ended
    }

    /// Lets an `expect error` take the error. Otherwise the error learns how it came about.
    fn recover(&mut self, stop: Stoppage, floor: Height) -> Flow {
        self.host.notice(Notice::RunEnds);
        let Stoppage::Refused(mut errors) = stop else { return Err(stop) };
        let Some(place) =
            halt_in(&errors[0]).map_or_else(|| self.interpreter.recover(floor), |_| None)
        else {
            if errors[0].trace.levels.is_empty() {
                errors[0].trace = self.trace();
            }
            return Err(Stoppage::Refused(errors));
        };
        let error = Arc::new(errors.swap_remove(0).into());
        self.session.journal.add(&error);
        self.session.remember(&error);
        self.conclude(true, None, place, Grounds::Refused(error))
    }

    fn trace(&self) -> Trace {
        let state = &self.session.state;
        Trace {
            seed: state.used_dice.then(|| state.seed.as_str().to_owned()),
            ..self.interpreter.trace()
        }
    }

    fn conclude(
        &mut self,
        passed: bool,
        name: Option<Arc<str>>,
        place: Place,
        grounds: Grounds,
    ) -> Flow {
        let trace = if passed { Trace::default() } else { self.trace() };
        self.failed |= !passed;
        self.show(&Arc::new(Outcome::Expect(Box::new(Checked {
            passed,
            name,
            place,
            grounds,
            trace,
        }))))?;
        if passed || self.host.goes_on_after(Setback::UnmetExpectation) {
            Ok(())
        } else {
            Err(Stoppage::Exit(Exit::Failure))
        }
    }

    /// Reports how a top-level statement was refused, and decides whether to go on.
    fn settle(&mut self, flow: Flow) -> Result<(), Exit> {
        let errors = match flow {
            Ok(()) => return Ok(()),
            Err(Stoppage::Exit(exit)) => return Err(exit),
            Err(Stoppage::Refused(errors)) => errors,
        };
        self.failed = true;
        let halt = errors.iter().find_map(halt_in);
        for error in errors {
            self.show(&Arc::new(error.into())).map_err(|_| Exit::OutputClosed)?;
        }
        match halt {
            Some(halt) => Err(Exit::Halt(halt)),
            None if self.host.goes_on_after(Setback::Refusal) => Ok(()),
            None => Err(Exit::Failure),
        }
    }

    fn show(&mut self, outcome: &Arc<Outcome>) -> Flow {
        self.session.journal.add(outcome);
        let is_quiet = self.session.quiet || self.interpreter.is_quiet();
        if is_quiet && !outcome.is_failure() && !matches!(**outcome, Outcome::Print(_)) {
            self.host.withhold(outcome);
        } else if self.host.show(outcome).is_break() {
            return Err(Stoppage::Exit(Exit::OutputClosed));
        }
        Ok(())
    }
}
