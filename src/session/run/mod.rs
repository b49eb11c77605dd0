//! Running statements and scripts, and what becomes of their errors.

mod tasks;

use std::borrow::Borrow;
use std::sync::Arc;

use super::{Host, Session, Setback};
use crate::interpreter::{EvalError, Failure, Height, Interpreter, Mistake, Request, Trace};
use crate::language::{Script, Statement, SyntaxError, table};
use crate::limits::Limit;
use crate::outcome::{Cause, Checked, Error, Grounds, Notice, Outcome, Refusal};
use crate::text::{Place, Source, Span};
use crate::work::{Halt, Meter};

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
    /// `sys.exit`.
    Status(i64),
    Halt(Halt),
    OutputClosed,
    /// `input` waits for [`Session::answer`].
    Asking,
}

enum Stoppage {
    Refused(Vec<Error>),
    Exit(Exit),
}

type Flow = Result<(), Stoppage>;
type ParsedScript<T> = Result<T, Vec<SyntaxError>>;

/// What the running scripts hold together. One that sources itself must not fill the memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Open {
    scripts: usize,
    text_bytes: usize,
    block_bytes: usize,
}

/// It is kept in a list and not on Rust's stack, so that it can wait for an answer.
pub(super) enum Running {
    Statement(Height),
    Script(Box<OpenScript>),
}

pub(super) struct OpenScript {
    script: Script,
    source: Arc<Source>,
    /// What asked for it, and what was open then.
    place: Place,
    before: Open,
}

impl OpenScript {
    fn next(&mut self, meter: &Meter) -> Result<Option<Statement>, Stoppage> {
        match self.script.next(&self.source, &|| meter.poll().is_ok()) {
            None => meter.poll().map(|()| None).map_err(|halt| refused(halt, &self.place)),
            next => Ok(next),
        }
    }
}

impl Session {
    /// Parses a whole script, and runs it if it has no syntax errors.
    pub fn run_script(&mut self, source: &Arc<Source>, host: &mut dyn Host) -> Ending {
        self.running(host, |run| {
            let mut open = match run.open(source, &Place::new(source, Span::default())) {
                Ok(open) => open,
                Err(stop) => return run.settle(Err(stop)),
            };
            let ended = loop {
                let flow = match open.next(&run.session.meter) {
                    Ok(Some(statement)) => run.statement(&statement, source),
                    ended => break run.settle(ended.map(drop)),
                };
                if let exit @ Err(_) = run.settle(flow) {
                    break exit;
                }
            };
            run.session.open = open.before;
            ended
        })
    }

    /// Like [`Self::run`], for a host whose answers to `input` come later. The first failure ends it.
    pub fn run_typed(
        &mut self,
        source: &Arc<Source>,
        parsed: ParsedScript<Vec<Statement>>,
        host: &mut dyn Host,
    ) -> Ending {
        let (source, place, before) =
            (Arc::clone(source), Place::new(source, Span::default()), self.open);
        self.running(host, |run| {
            let kept = run.keep_if_python(&source, &place);
            let flow = kept.and(parsed.map_err(|errors| syntax_errors(&source, errors))).map(
                |statements| {
                    let open = OpenScript { script: Script::of(statements), source, place, before };
                    run.session.running.push(Running::Script(Box::new(open)));
                },
            );
            let flow = run.carry_on(flow);
            run.settle(flow)
        })
    }

    /// What `input` has asked, while it waits.
    pub fn question(&self) -> Option<&str> {
        self.question.as_ref().map(|(question, _)| &**question)
    }

    /// Goes on after [`Exit::Asking`]. Without an answer, what was running is interrupted.
    pub fn answer(&mut self, line: Option<&str>, host: &mut dyn Host) -> Ending {
        self.running(host, |run| {
            let Some((_, place)) = run.session.question.take() else { return Ok(()) };
            let flow = line.ok_or_else(|| refused(Halt::Interrupted, &place));
            let flow = flow.and_then(|line| run.supply_line(line, &place));
            let flow = run.carry_on(flow);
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
        let mut run = Runner { session: self, interpreter, host, failed: false };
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

/// In a script, a call of an unknown name may be a mistyped command.
fn error_of(Failure { mut error, place }: Failure) -> Error {
    if let EvalError::Exception(exception) = &mut error
        && let Mistake::UnknownName { name, suggestion: suggestion @ None, is_called: true } =
            &mut exception.mistake
        && !place.source.is_python()
    {
        *suggestion = table::suggest(name);
    }
    Error::new(place, error)
}

/// In a script, an `assert` that nothing caught is a check that has failed.
fn outcome_of(error: Error) -> Outcome {
    if let Cause::Eval(cause) = &error.cause
        && let EvalError::Exception(exception) = &**cause
        && let Mistake::Assertion(evidence) = &exception.mistake
        && !error.place.source.is_python()
    {
        let name = (!exception.message.is_empty()).then(|| exception.message.as_str().into());
        let (grounds, Error { place, trace, .. }) = (Grounds::Values(evidence.clone()), error);
        return Outcome::Expect(Box::new(Checked { passed: false, name, place, grounds, trace }));
    }
    error.into()
}

struct Runner<'a> {
    session: &'a mut Session,
    interpreter: Interpreter,
    host: &'a mut dyn Host,
    failed: bool,
}

impl Runner<'_> {
    /// Checks a script, and counts it as open. `place` is what asked for it.
    fn open(&mut self, source: &Arc<Source>, place: &Place) -> Result<OpenScript, Stoppage> {
        self.keep_if_python(source, place)?;
        let checked = Script::check(source, &|| self.session.meter.poll().is_ok());
        self.session.meter.poll().map_err(|halt| refused(halt, place))?;
        let (script, before) =
            (checked.map_err(|errors| syntax_errors(source, errors))?, self.session.open);
        let open = Open {
            scripts: before.scripts + 1,
            text_bytes: before.text_bytes + source.text.len(),
            block_bytes: before.block_bytes + script.largest_block,
        };
        let fits = Limit::Nesting
            .check(before.scripts)
            .and(Limit::OpenScriptBytes.check(open.text_bytes))
            .and(Limit::BlockBytes.check(open.block_bytes));
        fits.map_err(|limit| refused(limit, place))?;
        self.session.open = open;
        Ok(OpenScript { script, source: Arc::clone(source), place: place.clone(), before })
    }

    fn keep_if_python(&mut self, source: &Source, place: &Place) -> Flow {
        if source.is_python() && !self.host.keeps_file(&source.name) {
            self.session.keep_file(source, self.host).map_err(|refusal| refused(refusal, place))?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, source: &Arc<Source>) -> Flow {
        self.begin(statement, source);
        self.carry_on(Ok(()))
    }

    fn begin(&mut self, statement: &Statement, source: &Arc<Source>) {
        self.interpreter.describe_printed_objects(self.host.writes_json());
        let floor = self.interpreter.begin(statement, source);
        self.session.running.push(Running::Statement(floor));
    }

    /// Goes on until nothing is running, or `input` has to wait. `flow` is how the last step ended.
    fn carry_on(&mut self, mut flow: Flow) -> Flow {
        while let Some(innermost) = self.session.running.last_mut() {
            flow = match (innermost, flow) {
                (_, waits @ Err(Stoppage::Exit(Exit::Asking))) => return waits,
                (Running::Statement(_), Ok(())) => match self.interpreter.resume(self.session) {
                    Ok(Request::Done(_)) => self.leave(Ok(())),
                    Ok(Request::Task(task, place)) => self.perform(task, place),
                    Err(failure) => Err(Stoppage::Refused(vec![error_of(*failure)])),
                },
                (&mut Running::Statement(floor), Err(stop)) => {
                    self.recover(stop, floor).or_else(|stop| self.leave(Err(stop)))
                }
                (Running::Script(open), Ok(())) => {
                    match (open.next(&self.session.meter), Arc::clone(&open.source)) {
                        (Ok(Some(statement)), source) => {
                            self.begin(&statement, &source);
                            Ok(())
                        }
                        (ended, _) => self.leave(ended.map(drop)),
                    }
                }
                (Running::Script(_), stopped) => self.leave(stopped),
            };
        }
        flow
    }

    /// Ends what was begun last, and hands on how it ended.
    fn leave(&mut self, flow: Flow) -> Flow {
        match self.session.running.pop() {
            Some(Running::Statement(floor)) => self.interpreter.unwind(floor),
            Some(Running::Script(open)) => self.session.open = open.before,
            None => {}
        }
        flow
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
        let mut setback = Setback::Refusal;
        for outcome in errors.into_iter().map(outcome_of) {
            if let Outcome::Expect(_) = outcome {
                setback = Setback::UnmetExpectation;
            }
            self.show(&Arc::new(outcome)).map_err(|_| Exit::OutputClosed)?;
        }
        match halt {
            Some(halt) => Err(Exit::Halt(halt)),
            None if self.host.goes_on_after(setback) => Ok(()),
            None => Err(Exit::Failure),
        }
    }

    fn show(&mut self, outcome: &Arc<Outcome>) -> Flow {
        self.session.journal.add(outcome);
        let may_be_hidden = !outcome.is_failure() && !matches!(**outcome, Outcome::Print(_));
        if may_be_hidden && (self.session.quiet || self.interpreter.is_quiet()) {
            self.host.withhold(outcome);
        } else if self.host.show(outcome).is_break() {
            return Err(Stoppage::Exit(Exit::OutputClosed));
        }
        Ok(())
    }
}
