//! Working out a criterion's conditions against a session, and with the student's function.

use std::collections::HashMap;
use std::sync::Arc;

use super::agreement::agree;
use super::criterion::{Condition, Line, variable_set_by};
use super::printout::first_difference;
use super::record::{Reads, Record, Tallies};
use super::sandbox::Sandbox;
use super::sequences::write_with_lists;
use super::verdict::{Doubt, Tried};
use crate::interpreter::{Data, EvalError, Evidence, Interpreter, Mistake, Request, Task};
use crate::language::{Comparison, Expr, ExprKind, Name, StatementKind};
use crate::outcome::{Attainment, Cause, Error, Got, Trial};
use crate::session::Session;
use crate::work::Halt;

/// How one condition came out.
#[derive(Default)]
pub struct Check {
    held: bool,
    evidence: Vec<Evidence>,
    error: Option<Error>,
    doubt: Option<Doubt>,
    printed: String,
    gave_a_sequence: bool,
    pub reads: Reads,
    /// What the student's function took.
    pub work: u64,
}

/// The student's function under the name that the conditions call, and the work that it has left.
#[derive(Clone, Copy)]
pub struct Delegate<'a> {
    pub name: &'a Name,
    pub sandbox: &'a Sandbox<'a>,
    pub allowance: u64,
}

pub struct Evaluator<'a> {
    pub session: &'a Session,
    interpreter: Interpreter,
    /// The variables that have no value through no fault of the student's.
    unsure: HashMap<Name, Doubt>,
    /// A `let` that failed is the likelier cause of a later error.
    failed_let: Option<Error>,
}

impl<'a> Evaluator<'a> {
    /// A `given` variable without a value is one that we lack.
    pub fn new(session: &'a Session, given: &[(&'static str, Option<Data>)]) -> Self {
        let (mut interpreter, mut unsure) = (Interpreter::default(), HashMap::new());
        for (name, value) in given {
            interpreter.define(&Name::new(name), value.as_ref());
            if value.is_none() {
                unsure.insert(Name::new(name), Doubt::Lacks(name));
            }
        }
        Self { session, interpreter, unsure, failed_let: None }
    }

    pub fn set(&mut self, line: &Line) -> Result<(), Halt> {
        let Check { error, doubt, .. } = self.run(line, None, Record::new(self.session, None))?;
        if let (Some(name), Some(doubt)) = (variable_set_by(&line.statement), doubt) {
            self.unsure.insert(name.clone(), doubt);
            self.interpreter.define(name, None);
        }
        self.failed_let = self.failed_let.take().or(error);
        Ok(())
    }

    /// For a condition about play, whose counts go on from where `tallies` left them.
    pub fn check_play(&mut self, condition: &Condition, tallies: &Tallies) -> Result<Check, Halt> {
        let mut record = Record::new(self.session, None);
        record.tallies = Some(tallies);
        self.run(&condition.line, None, record)
    }

    /// One that fails is tried again with decimals that need only be close, and with lists for tuples.
    pub fn check_function(
        &mut self,
        condition: &Condition,
        function: Delegate<'_>,
    ) -> Result<Check, Halt> {
        let session = self.session;
        let record = || Record::new(session, Some((function.sandbox.clone(), function.allowance)));
        let exact = self.run(&condition.line, Some(function.name), record())?;
        if exact.held {
            return Ok(exact);
        } else if exact.error.is_none() && self.sides_agree(condition, function.name, &record()) {
            return Ok(Check { held: true, ..exact });
        } else if !exact.gave_a_sequence {
            return Ok(exact);
        }
        let mut line = condition.line.clone();
        if let StatementKind::Expect(expectation) = &mut line.statement.kind {
            write_with_lists(Arc::make_mut(&mut expectation.condition), function.name);
        }
        let mut record = record();
        record.gives_lists = true;
        let with_lists = self.run(&line, Some(function.name), record)?;
        Ok(if with_lists.held { with_lists } else { exact })
    }

    /// Only this goal's function is the student's, and only in this goal.
    fn delegating(&self, function: &Name) -> Interpreter {
        let mut own = self.interpreter.clone();
        own.delegate(function);
        own
    }

    fn sides_agree(&self, condition: &Condition, function: &Name, record: &Record<'_>) -> bool {
        let Some((got, Comparison::Equal, expected)) = sides(&condition.expr) else { return false };
        let both = Expr {
            kind: ExprKind::Tuple(vec![expected.clone(), got.clone()]),
            span: condition.expr.span,
        };
        let mut interpreter = self.delegating(function);
        let formula = interpreter.formula(&both, &[], &condition.line.source);
        let values = interpreter.evaluate(formula, &[], record).unwrap_or_default();
        matches!(values.items(), Some([expected, got]) if agree(expected, got))
    }

    fn run(
        &mut self,
        line: &Line,
        function: Option<&Name>,
        record: Record<'_>,
    ) -> Result<Check, Halt> {
        let mut own = function.map(|name| self.delegating(name));
        let interpreter = own.as_mut().unwrap_or(&mut self.interpreter);
        let height = interpreter.begin(&line.statement, &line.source);
        let request = interpreter.resume(&record);
        interpreter.unwind(height);

        let mut check = Check {
            work: record.function_meter.spent(),
            reads: record.reads.take(),
            gave_a_sequence: record.gave_a_sequence.get(),
            printed: record.sandbox.take().map(|sandbox| sandbox.printed).unwrap_or_default(),
            ..Check::default()
        };
        match request {
            Ok(Request::Task(Task::Expect { passed, evidence, .. }, _)) => {
                (check.held, check.evidence) = (passed, evidence);
            }
            Ok(_) => {}
            Err(failure) => {
                let lacking = match (&failure.error, failure.error.mistake()) {
                    (EvalError::Halt(halt), _) => return Err(*halt),
                    (_, Some(Mistake::UnknownName { name, .. })) => {
                        self.unsure.get(&**name).copied()
                    }
                    _ => None,
                };
                let cause = Cause::from(failure.error);
                let is_ours = matches!(cause.code(), "limit" | "unsupported");
                check.doubt = lacking.or(is_ours.then_some(Doubt::Limit));
                check.error = self.failed_let.clone().or(Some(Error::new(failure.place, cause)));
            }
        }
        Ok(check)
    }
}

fn is_literal(expr: &Expr) -> bool {
    use ExprKind::{Big, Bool, Decimal, Dict, Int, List, Set, Text, Tuple, Unary};
    expr.walk().all(|part| {
        matches!(part.kind, ExprKind::None | Bool(_) | Int(_) | Big(_) | Decimal(_) | Text(_))
            || matches!(part.kind, List(_) | Tuple(_) | Set(_) | Dict(_) | Unary(..))
    })
}

/// A constant has no evidence. It is written as the function's result will be.
fn as_python(condition: &Condition, expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::None => Data::None.to_string(),
        ExprKind::Bool(truth) => Data::Bool(*truth).to_string(),
        ExprKind::Text(text) => Data::text(text).to_string(),
        _ => condition.text_of(expr).to_owned(),
    }
}

/// Of a single comparison: what is asked, and what it is compared with.
fn sides(expr: &Expr) -> Option<(&Expr, Comparison, &Expr)> {
    let ExprKind::Compare(left, rest) = &expr.kind else { return None };
    match &**rest {
        [(Comparison::Equal, right)] if is_literal(left) => Some((right, Comparison::Equal, left)),
        [(comparison, right)] => Some((left, *comparison, right)),
        _ => None,
    }
}

impl Condition {
    /// As a row of a table. Without a check it was not tried.
    pub fn tried(&self, position: usize, check: Option<Check>) -> Tried {
        let is_tried = check.is_some();
        let Check { held, evidence, error, doubt, printed, .. } = check.unwrap_or_default();
        let value_of = |part: &Expr| {
            evidence.iter().find_map(|piece| match piece {
                Evidence::Value(span, value) if *span == part.span => Some(value.clone()),
                _ => None,
            })
        };
        let (asked, expected, value, difference) = match sides(&self.expr) {
            Some((left, comparison, right)) => {
                let (wanted, value) =
                    (value_of(right).unwrap_or_else(|| as_python(self, right)), value_of(left));
                match (comparison, &value) {
                    (Comparison::Equal, Some(got)) if !held => {
                        let difference = first_difference(&wanted, got);
                        (left, wanted, value, difference)
                    }
                    (Comparison::Equal, _) => (left, wanted, value, None),
                    _ => (left, format!("{} {wanted}", comparison.sign()), value, None),
                }
            }
            None => (&*self.expr, Data::Bool(true).to_string(), None, None),
        };
        let trial = Trial {
            asked: self.text_of(asked).to_owned(),
            expected,
            got: match error {
                Some(error) => Got::Error(Box::new(error)),
                None if is_tried => {
                    Got::Value(value.unwrap_or_else(|| Data::Bool(held).to_string()))
                }
                None => Got::NotTried,
            },
            attainment: if doubt.is_some() { Attainment::Unknown } else { Attainment::of(held) },
            printed,
            difference,
            ..Trial::default()
        };
        Tried { condition: Some(position), evidence, doubt, ..Tried::new(trial, self.is_hidden) }
    }
}
