//! Compiling a `bank when` condition into something fast enough to ask after every roll.

use super::arguments::reads_back;
use super::evaluate::Scope;
use super::{Cause, Refusal, Value};
use crate::games::multiplier::simulate::{Score, Strategy};
use crate::language::{Comparison, Expr, ExprKind, Variable};
use crate::limits::Limit;
use crate::text::Span;

/// What changes from roll to roll, in the order of [`Bounds`].
const CHANGING: [Variable; 5] =
    [Variable::Points, Variable::Rolls, Variable::Account, Variable::Sixes, Variable::Round];

/// Units of work for a roll, for one [`Bounds`], and for each character of any other condition.
const WORK_PER_ROLL: u64 = 6;
const WORK_PER_BOUNDS: u64 = 4;
const WORK_PER_CHARACTER: u64 = 12;

/// One changing variable compared with constants: the values that it may have.
#[derive(Clone, Copy)]
struct Bounds {
    variable: usize,
    lowest: u64,
    width: u64,
}

enum Test {
    /// The usual strategy gets a test of its own, which needs no lookup.
    PointsReach(u64),
    Within(Bounds),
    All(Vec<Test>),
    Any(Vec<Test>),
}

pub struct Compiled<'a> {
    /// A condition that has no fast form is left to the evaluator.
    test: Option<Test>,
    condition: Expr,
    scope: Scope<'a>,
    pub canonical: String,
}

pub fn compile<'a>(scope: Scope<'a>, condition: &Expr) -> Result<Compiled<'a>, Refusal> {
    let scope = Scope { simulated: Some((Score::default(), 1)), ..scope };
    let (mut condition, mut bytes) = (condition.clone(), 0);
    if !fill_in_constants(scope, &mut condition, &mut bytes)? {
        fill_in(scope, &mut condition, &mut bytes)?;
    }
    let canonical = condition.to_string();
    Limit::LineBytes.check(canonical.len() + "simulate 100000000 bank when ".len())?;
    if !reads_back(&canonical) {
        return Err(Cause::from(Limit::Nesting).at(condition.span));
    }
    Ok(Compiled { test: fuse(&condition), condition, scope, canonical })
}

/// Replaces each largest part that no roll can change by its value. Says if `expr` itself changes.
fn fill_in_constants(
    scope: Scope<'_>,
    expr: &mut Expr,
    bytes: &mut usize,
) -> Result<bool, Refusal> {
    match expr.kind {
        ExprKind::Variable(variable) => return Ok(CHANGING.contains(&variable)),
        ExprKind::Count(..) => return Ok(false),
        _ => {}
    }
    let mut parts = expr.parts_mut();
    let changing = parts.iter_mut().map(|part| fill_in_constants(scope, part, bytes));
    let changing: Vec<bool> = changing.collect::<Result<_, _>>()?;
    if !changing.contains(&true) {
        return Ok(false);
    }
    for (part, _) in parts.into_iter().zip(changing).filter(|(_, changes)| !changes) {
        fill_in(scope, part, bytes)?;
    }
    Ok(true)
}

fn fill_in(scope: Scope<'_>, expr: &mut Expr, bytes: &mut usize) -> Result<(), Refusal> {
    let value = scope.value(expr)?;
    *bytes += value.bytes();
    Limit::ValueBytes.check(*bytes)?;
    *expr = literal(&value, expr.span)?;
    Ok(())
}

fn literal(value: &Value, span: Span) -> Result<Expr, Refusal> {
    let kind = match value {
        Value::Null => ExprKind::Null,
        Value::Bool(truth) => ExprKind::Bool(*truth),
        Value::Int(number) => ExprKind::Int(*number),
        Value::Decimal(number) => ExprKind::Decimal(*number),
        Value::Text(text) => ExprKind::Text(text.clone()),
        Value::List(list) => ExprKind::List(
            list.items.iter().map(|item| literal(item, span)).collect::<Result<_, _>>()?,
        ),
        Value::Facts(_) => return Err(Cause::NotACondition(value.clone()).at(span)),
    };
    Ok(Expr { kind, span })
}

/// The fast form of a condition that only compares variables with whole numbers.
fn fuse(condition: &Expr) -> Option<Test> {
    let each = |parts: &[Expr]| parts.iter().map(fuse).collect::<Option<Vec<Test>>>();
    let (first, comparison, second) = match &condition.kind {
        ExprKind::And(parts) => return each(parts).map(Test::All),
        ExprKind::Or(parts) => return each(parts).map(Test::Any),
        ExprKind::Compare(first, rest) if rest.len() == 1 => {
            (&first.kind, rest[0].0, &rest[0].1.kind)
        }
        _ => return None,
    };
    let (ExprKind::Variable(variable), &ExprKind::Int(number)) = (first, second) else {
        return None;
    };
    let number = u64::try_from(number).ok()?;
    let (lowest, highest) = match comparison {
        Comparison::Equal => (number, number),
        Comparison::Less => (0, number.checked_sub(1)?),
        Comparison::AtMost => (0, number),
        Comparison::Greater => (number + 1, u64::MAX),
        Comparison::AtLeast => (number, u64::MAX),
        _ => return None,
    };
    Some(match (CHANGING.iter().position(|known| known == variable)?, highest) {
        (0, u64::MAX) => Test::PointsReach(lowest),
        (variable, _) => Test::Within(Bounds { variable, lowest, width: highest - lowest }),
    })
}

impl Test {
    fn holds(&self, values: &[u64; 5]) -> bool {
        match self {
            Self::PointsReach(points) => values[0] >= *points,
            Self::Within(bounds) => {
                values[bounds.variable].wrapping_sub(bounds.lowest) <= bounds.width
            }
            Self::All(tests) => tests.iter().all(|test| test.holds(values)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(values)),
        }
    }

    fn comparisons(&self) -> u64 {
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter().map(Self::comparisons).sum(),
            _ => 1,
        }
    }
}

impl Strategy for Compiled<'_> {
    type Error = Refusal;

    #[inline]
    fn banks(&self, score: Score, round: u32) -> Result<bool, Refusal> {
        match &self.test {
            Some(Test::PointsReach(points)) => Ok(score.points >= *points),
            None => {
                Scope { simulated: Some((score, round)), ..self.scope }.condition(&self.condition)
            }
            Some(test) => Ok(test.holds(&[
                score.points,
                score.rolls,
                score.account,
                score.sixes,
                round.into(),
            ])),
        }
    }

    fn work(&self) -> u64 {
        WORK_PER_ROLL
            + match &self.test {
                None => WORK_PER_CHARACTER * self.canonical.len() as u64,
                Some(test) => WORK_PER_BOUNDS * test.comparisons(),
            }
    }
}
