//! Running statements, and the way of a command to the screen.

mod expect;
mod loops;

use std::borrow::Borrow;
use std::sync::Arc;

use super::commands::Performer;
use super::{Cause, Error, Host, Notice, Outcome, Printed, Refusal, Session, Setback};
use crate::language::{
    self, Command, Expr, ExprKind, Fault, Statement, StatementKind, SyntaxError, table,
};
use crate::limits::Limit;
use crate::text::{Source, Span};
use crate::work::Halt;

/// Units of work for any command, and for each character of a statement. At this rate a
/// recording that may be graded always fits in the journal.
const WORK_PER_COMMAND: u64 = 10_000;
const WORK_PER_CHARACTER: u64 = 10;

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

enum Stop {
    Refused(Vec<Error>),
    Exit(Exit),
}

type Flow = Result<(), Stop>;
type Parsed<T> = Result<T, Vec<SyntaxError>>;

/// What the running scripts hold together. One that sources itself must not fill the memory.
#[derive(Clone, Copy)]
struct Open {
    scripts: usize,
    text_bytes: usize,
    block_bytes: usize,
}

impl Session {
    /// Parses a whole script, and runs it if it has no syntax errors.
    pub fn run_script(&mut self, source: &Arc<Source>, host: &mut dyn Host) -> Ending {
        let checked = language::check_script(&source.text);
        let open = Open {
            scripts: 0,
            text_bytes: source.text.len(),
            block_bytes: *checked.as_ref().unwrap_or(&0),
        };
        self.run_within(open, source, checked.map(|_| language::statements(&source.text)), host)
    }

    /// Runs the statements that were parsed from `source`, or shows its syntax errors.
    pub fn run(
        &mut self,
        source: &Arc<Source>,
        parsed: Parsed<impl IntoIterator<Item = impl Borrow<Statement>>>,
        host: &mut dyn Host,
    ) -> Ending {
        let size = source.text.len();
        self.run_within(
            Open { scripts: 0, text_bytes: size, block_bytes: size },
            source,
            parsed,
            host,
        )
    }

    fn run_within(
        &mut self,
        open: Open,
        source: &Arc<Source>,
        parsed: Parsed<impl IntoIterator<Item = impl Borrow<Statement>>>,
        host: &mut dyn Host,
    ) -> Ending {
        let mut run =
            Run { session: self, host, passes: 0, unpaid: 0, depth: 0, open, failed: false };
        let result = match parsed {
            Ok(statements) => statements.into_iter().try_for_each(|statement| {
                run.passes = 0;
                let flow = run.statement(statement.borrow(), source);
                run.settle(flow)
            }),
            Err(errors) => run.settle(Err(syntax_errors(source, errors))),
        };
        Ending { failed: run.failed, early: result.err() }
    }
}

fn syntax_errors(source: &Arc<Source>, errors: Vec<SyntaxError>) -> Stop {
    Stop::Refused(errors.into_iter().map(|error| Error::syntax(source, error)).collect())
}

fn refused(refusal: impl Into<Refusal>, source: &Arc<Source>, span: Span) -> Stop {
    Stop::Refused(vec![refusal.into().placed(source, span)])
}

fn halt_in(error: &Error) -> Option<Halt> {
    if let Cause::Halt(halt) = error.cause { Some(halt) } else { None }
}

struct Run<'a> {
    session: &'a mut Session,
    host: &'a mut dyn Host,
    /// Loop passes under the current top-level statement.
    passes: u64,
    unpaid: u64,
    depth: usize,
    open: Open,
    failed: bool,
}

impl Run<'_> {
    /// Reports how a top-level statement was refused, and decides whether to go on.
    fn settle(&mut self, flow: Flow) -> Result<(), Exit> {
        let errors = match flow {
            Ok(()) => return Ok(()),
            Err(Stop::Exit(exit)) => return Err(exit),
            Err(Stop::Refused(errors)) => errors,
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
        if self.host.show(outcome).is_break() {
            Err(Stop::Exit(Exit::OutputClosed))
        } else {
            Ok(())
        }
    }

    /// Small amounts of work are saved up, because the meter is shared between threads and slow.
    #[inline]
    fn charge_for(&mut self, source: &Arc<Source>, span: Span) -> Flow {
        self.unpaid += span.range().len() as u64 * WORK_PER_CHARACTER;
        if self.unpaid < WORK_PER_COMMAND {
            return Ok(());
        }
        self.session
            .meter
            .spend(std::mem::take(&mut self.unpaid))
            .map_err(|halt| refused(halt, source, span))
    }

    fn statement(&mut self, statement: &Statement, source: &Arc<Source>) -> Flow {
        let span = statement.span;
        let refuse = |refusal: Refusal| refused(refusal, source, span);
        self.charge_for(source, span)?;
        let scope = self.session.scope();
        match &statement.kind {
            StatementKind::Command(command) => self.command(command, source, span),
            StatementKind::Let(name, value) => {
                let value = scope.value(value).map_err(refuse)?;
                self.session.variables.set(name, value).map_err(|limit| refuse(limit.into()))
            }
            StatementKind::Show(expr) => self.bare_expression(expr, source),
            StatementKind::Expect(expectation) => self.expect(expectation, source),
            StatementKind::ExpectError(inner) => self.expect_error(inner, source, span),
            StatementKind::RollUntil(condition) => {
                self.host.notice(Notice::RunBegins);
                let flow = self.roll_until(condition, source, span);
                self.host.notice(Notice::RunEnds);
                flow
            }
            StatementKind::Source(file) => self.source(file, source),
            StatementKind::Record(file) => {
                let path = source.folder.join(&file.name);
                self.session
                    .record(&path, self.host)
                    .map_err(|refusal| refuse(refusal.or_at(file.span)))
            }
            StatementKind::Quit => Err(Stop::Exit(Exit::Quit)),
            StatementKind::Repeat(times, body) => {
                let passes = scope.natural(times, "the number of times").map_err(refuse)?;
                Limit::LoopPasses
                    .check(passes)
                    .map_err(|limit| refused(limit, source, times.span))?;
                (0..passes).try_for_each(|_| self.pass(body, source, span))
            }
            StatementKind::While(condition, body) => {
                while self.session.scope().value(condition).map_err(refuse)?.is_true() {
                    self.pass(body, source, span)?;
                }
                Ok(())
            }
            StatementKind::For(name, sequence, body) => {
                self.items(sequence).map_err(refuse)?.try_for_each(|item| {
                    self.session.variables.set(name, item).map_err(|limit| refuse(limit.into()))?;
                    self.pass(body, source, span)
                })
            }
            StatementKind::If(arms) => {
                for (condition, body) in arms {
                    let holds =
                        condition.as_ref().map(|condition| scope.value(condition)).transpose();
                    if holds.map_err(refuse)?.is_none_or(|value| value.is_true()) {
                        return self.block(body, source, span);
                    }
                }
                Ok(())
            }
        }
    }

    /// The command works on a copy, is recorded, is committed, and only then is shown.
    fn command(&mut self, command: &Command, source: &Arc<Source>, span: Span) -> Flow {
        let refuse = |refusal: Refusal| refused(refusal, source, span);
        let (mut state, work_before) = (self.session.state.clone(), self.session.meter.spent());
        self.session.meter.spend(WORK_PER_COMMAND).map_err(|halt| refuse(halt.into()))?;
        let mut performer = Performer {
            scope: self.session.scope(),
            state: &mut state,
            host: self.host,
            folder: &source.folder,
        };
        let outcome = Arc::new(performer.perform(command).map_err(refuse)?);
        let work = self.session.meter.spent().saturating_sub(work_before);
        self.session.write_down(&outcome, work, self.host).map_err(refuse)?;

        self.session.state = state;
        if !matches!(*outcome, Outcome::Print(_) | Outcome::Load(_)) {
            self.session.remember(&outcome);
        }
        self.show(&outcome)
    }

    fn bare_expression(&mut self, expr: &Expr, source: &Arc<Source>) -> Flow {
        let is_digits = source.slice(expr.span).bytes().all(|byte| byte.is_ascii_digit());
        if is_digits && self.session.state.adventure_under_way().is_some() {
            return self.command(&Command::Choose(expr.clone()), source, expr.span);
        }
        let value = self.session.scope().value(expr).map_err(|refusal| {
            match (&expr.kind, refusal.cause()) {
                // A lone word is more likely a mistyped command than a mistyped variable.
                (ExprKind::Name(_), Cause::UnknownName { name, suggestion }) => {
                    let fact = suggestion.clone().filter(|near| near.starts_with("last."));
                    let suggestion = fact.or(table::suggest(name)).or(suggestion.clone());
                    syntax_errors(
                        source,
                        vec![SyntaxError::new(
                            expr.span,
                            Fault::UnknownCommand { typed: name.clone(), suggestion },
                        )],
                    )
                }
                _ => refused(refusal, source, expr.span),
            }
        })?;
        self.show(&Arc::new(Outcome::Print(Printed { values: vec![value], bare: true })))
    }
}
