//! How a session did on one criterion, and how much of that a student is shown.

use super::criterion::{Condition, Criterion};
use super::nearest::nearest;
use super::record::Reads;
use crate::interpreter::{Data, Evidence};
use crate::language::{Comparison, Expr, ExprKind};
use crate::outcome::{Assessed, Error, Got, Trial};
use crate::session::Session;

/// Why a condition has no value, where that is no fault of the student's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Limit,
    Unsupported,
    Lacks(&'static str),
}

#[derive(Clone, Default)]
pub struct Check {
    pub held: bool,
    pub evidence: Vec<Evidence>,
    pub error: Option<Error>,
    pub doubt: Option<Doubt>,
    pub reads: Reads,
    /// What the student's function took.
    pub work: u64,
    pub gave_a_sequence: bool,
}

pub struct Verdict {
    /// One for each condition, up to the one in which the function's time ran out.
    pub checks: Vec<Check>,
    pub is_unwritten: bool,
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

fn trial(condition: &Condition, check: Option<&Check>) -> Trial {
    let value_of = |part: &Expr| {
        check?.evidence.iter().find_map(|piece| match piece {
            Evidence::Value(span, value) if *span == part.span => Some(value.clone()),
            _ => None,
        })
    };
    let (whole, held) = (&*condition.expr, check.is_some_and(|check| check.held));
    let sides = match &whole.kind {
        ExprKind::Compare(left, rest) => match &**rest {
            [(Comparison::Equal, right)] if is_literal(left) => {
                Some((right, Comparison::Equal, &**left))
            }
            [(comparison, right)] => Some((&**left, *comparison, right)),
            _ => None,
        },
        _ => None,
    };
    let (asked, expected, got) = match sides {
        Some((left, comparison, right)) => {
            let wanted = value_of(right).unwrap_or_else(|| as_python(condition, right));
            let sign = if comparison == Comparison::Equal { "" } else { comparison.sign() };
            (left, format!("{sign} {wanted}").trim_start().to_owned(), value_of(left))
        }
        None => (whole, Data::Bool(true).to_string(), None),
    };
    let got = match check {
        None => Got::NotTried,
        Some(Check { error: Some(error), .. }) => Got::Error(error.cause.clone()),
        Some(_) => Got::Value(got.unwrap_or_else(|| Data::Bool(held).to_string())),
    };
    Trial { asked: condition.text_of(asked).to_owned(), expected, got, held }
}

impl Check {
    pub fn trial(&self, condition: &Condition) -> Trial {
        trial(condition, Some(self))
    }
}

impl Verdict {
    pub fn is_met(&self, criterion: &Criterion) -> bool {
        self.checks.len() == criterion.conditions.len()
            && self.checks.iter().all(|check| check.held)
    }

    /// There is none if any condition has plainly failed.
    pub fn doubt(&self) -> Option<Doubt> {
        let unheld = self.checks.iter().filter(|check| !check.held);
        unheld.map(|check| check.doubt).reduce(|first, next| next.and(first))?
    }

    /// Each condition, with its check if it was tried.
    pub fn of_each<'a>(
        &'a self,
        criterion: &'a Criterion,
    ) -> impl Iterator<Item = (&'a Condition, Option<&'a Check>)> {
        criterion
            .conditions
            .iter()
            .enumerate()
            .map(|(index, condition)| (condition, self.checks.get(index)))
    }

    /// Of a hidden condition, this holds only that it failed.
    pub fn for_student(&self, criterion: &Criterion, session: &Session) -> Assessed {
        let (hidden, shown): (Vec<_>, Vec<_>) =
            self.of_each(criterion).partition(|(condition, _)| condition.is_hidden);
        let failed =
            |(_, check): &&(&Condition, Option<&Check>)| check.is_some_and(|check| !check.held);
        let has_a_table = criterion.function.is_some();
        let unmet = shown.iter().find(failed).filter(|_| !has_a_table);
        Assessed {
            title: criterion.name.clone(),
            worth: criterion.worth,
            met: self.is_met(criterion),
            advice: criterion.advice.clone(),
            function: criterion.function.as_ref().map(|function| function.text.clone()),
            is_unwritten: self.is_unwritten,
            trials: shown
                .iter()
                .filter(|_| has_a_table)
                .map(|&(condition, check)| trial(condition, check))
                .collect(),
            nearest: unmet.and_then(|&(condition, check)| nearest(condition, check?, session)),
            about: shown.iter().find_map(|(condition, _)| condition.counted_kinds().next()),
            hidden: criterion.hidden,
            hidden_failed: hidden.iter().filter(failed).count(),
        }
    }
}
