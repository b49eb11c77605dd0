//! A `bank when` condition: made to stand alone, then asked after every simulated roll.

use std::sync::Arc;

use super::Session;
use crate::games::multiplier::simulate::{Score, Strategy};
use crate::interpreter::{EvalError, Formula, Interpreter, Value, check_built_in, operators};
use crate::language::{Expr, ExprKind, Name, SessionVariable, parse_expression};
use crate::limits::Limit;
use crate::outcome::{Cause, Refusal};
use crate::text::{Source, Span};
use crate::work::price;

/// What changes from roll to roll, each with how many of its bits tell remembered answers apart.
const CHANGING: [(SessionVariable, u32); 5] = [
    (SessionVariable::Points, 9),
    (SessionVariable::Rolls, 6),
    (SessionVariable::Sixes, 2),
    (SessionVariable::Round, 3),
    (SessionVariable::Account, 12),
];
const MOST_REMEMBERED_BITS: u32 = 18;

pub struct Condition<'a> {
    /// The condition as a recording holds it.
    pub canonical: String,
    expr: Expr,
    /// It knows none of the user's variables or functions.
    interpreter: Interpreter,
    formula: Formula,
    prepaid: u64,
    session: &'a Session,
}

impl<'a> Condition<'a> {
    pub fn new(
        typed: &Expr,
        source: &Arc<Source>,
        outer: &mut Interpreter,
        session: &'a Session,
    ) -> Result<Self, Refusal> {
        for part in typed.walk() {
            check_call(part, outer).map_err(|cause| cause.at(part.span))?;
        }
        let mut expr = typed.clone();
        let mut filler = Filler::new(source, outer, session);
        if !filler.fill_in_constants(&mut expr)? {
            filler.fill_in(&mut expr)?;
        }
        let canonical = expr.to_string();
        Limit::LineBytes.check(canonical.len() + "simulate 100000000 bank when ".len())?;
        // A replay will have to read it.
        if parse_expression(&canonical).is_none_or(|read| read.to_string() != canonical) {
            return Err(Cause::from(Limit::Nesting).at(expr.span));
        }
        let mut interpreter = Interpreter::default();
        let formula = interpreter.formula(
            &expr,
            &CHANGING.map(|(variable, _)| Name::new(variable.word())),
            source,
        );
        let prepaid = price::STRATEGY_CREDIT * work_of_a_roll(&expr);
        Ok(Self { canonical, expr, interpreter, formula, prepaid, session })
    }

    #[cold]
    fn ask(
        &self,
        interpreter: &mut Interpreter,
        memory: Option<&mut Option<bool>>,
        values: [u64; 5],
    ) -> Result<bool, Refusal> {
        let values = values.map(|value| Value::Int(value as i64));
        let answer = operators::condition(&interpreter.evaluate(
            &self.formula,
            &values,
            self.prepaid,
            self.session,
        )?)?;
        memory.into_iter().for_each(|memory| *memory = Some(answer));
        Ok(answer)
    }

    /// For each changing variable: its step in the table of answers, and the bits that do not fit.
    fn layout(&self) -> ([u64; 5], [u64; 5], usize) {
        let (mut steps, mut beyond, mut used) = ([0; 5], [0; 5], 0);
        for (index, (variable, bits)) in CHANGING.into_iter().enumerate() {
            if self
                .expr
                .walk()
                .any(|part| matches!(&part.kind, ExprKind::Name(read) if read.as_str() == variable.word()))
            {
                let bits = bits.min(MOST_REMEMBERED_BITS - used);
                (steps[index], beyond[index], used) = (1 << used, u64::MAX << bits, used + bits);
            }
        }
        (steps, beyond, 1 << used)
    }
}

/// Where the answer for these values is kept. It lies past any table if one of them does not fit.
#[inline(always)]
fn key(steps: [u64; 5], beyond: [u64; 5], values: [u64; 5]) -> u64 {
    let (mut key, mut outside) = (0u64, 0);
    for index in 0..values.len() {
        key = key.wrapping_add(values[index].wrapping_mul(steps[index]));
        outside |= values[index] & beyond[index];
    }
    if outside == 0 { key } else { u64::MAX }
}

fn check_call(part: &Expr, outer: &Interpreter) -> Result<(), Cause> {
    match &part.kind {
        ExprKind::Call(name, _) if outer.functions().any(|(defined, _)| defined == name) => {
            Err(Cause::FunctionInStrategy(name.clone()))
        }
        _ => Ok(check_built_in(part)?),
    }
}

impl Strategy for Condition<'_> {
    type Error = Refusal;

    /// The answer depends only on the variables that are read, so each is worked out once.
    fn player(&self) -> impl FnMut(Score, u32) -> Result<bool, Refusal> {
        let (steps, beyond, size) = self.layout();
        let (mut interpreter, mut answers) = (self.interpreter.clone(), vec![None; size]);
        let reads_only_points = steps == [1, 0, 0, 0, 0];
        #[inline(always)]
        move |score, round| {
            let Score { points, rolls, sixes, account } = score;
            let round = u64::from(round);
            let key = if reads_only_points {
                points
            } else {
                key(steps, beyond, [points, rolls, sixes, round, account])
            };
            match answers.get_mut(usize::try_from(key).unwrap_or(usize::MAX)) {
                Some(Some(known)) => Ok(*known),
                unknown => {
                    self.ask(&mut interpreter, unknown, [points, rolls, sixes, round, account])
                }
            }
        }
    }

    fn work(&self) -> u64 {
        work_of_a_roll(&self.expr)
    }
}

fn work_of_a_roll(condition: &Expr) -> u64 {
    let price = |part: &Expr| match &part.kind {
        ExprKind::And(_) | ExprKind::Or(_) => 0,
        ExprKind::Compare(_, links) => price::STRATEGY_COMPARISON * links.len() as u64,
        _ => price::STRATEGY_OPERATOR * part.parts().len() as u64,
    };
    price::SIMULATED_ROLL + condition.walk().map(price).sum::<u64>()
}

/// Replaces what no roll can change by its value, so that a recording needs no variables.
struct Filler<'a> {
    source: &'a Arc<Source>,
    outer: &'a mut Interpreter,
    session: &'a Session,
    /// The variables of the function that simulates, and those of a game that has just begun.
    given: Vec<(Name, Value)>,
    /// The variables of the comprehensions around the part that is being filled in.
    own_names: Vec<Name>,
    bytes: usize,
}

impl<'a> Filler<'a> {
    fn new(source: &'a Arc<Source>, outer: &'a mut Interpreter, session: &'a Session) -> Self {
        let mut given: Vec<(Name, Value)> =
            outer.locals().map(|(name, value)| (name.clone(), value.clone())).collect();
        for (name, value) in [("over", false.into()), ("bought", Value::Int(0))] {
            if given.iter().all(|(local, _)| local.as_str() != name) {
                given.push((Name::new(name), value));
            }
        }
        Self { source, outer, session, given, own_names: Vec::new(), bytes: 0 }
    }

    /// Fills in each largest constant part. Says whether `expr` itself changes with the rolls.
    fn fill_in_constants(&mut self, expr: &mut Expr) -> Result<bool, Refusal> {
        if let ExprKind::Name(name) = &expr.kind {
            let is_hidden = self.given.iter().any(|(local, _)| local == name);
            return Ok(self.own_names.contains(name)
                || !is_hidden
                    && CHANGING.iter().any(|(changing, _)| changing.word() == name.as_str()));
        }
        let outer = self.own_names.len();
        self.own_names.extend(expr.own_names().into_iter().cloned());
        let mut parts = if expr.counted_kind().is_some() { Vec::new() } else { expr.parts_mut() };
        let changing: Vec<bool> =
            parts.iter_mut().map(|part| self.fill_in_constants(part)).collect::<Result<_, _>>()?;
        self.own_names.truncate(outer);
        if !changing.contains(&true) {
            return Ok(false);
        }
        for (part, _) in parts.into_iter().zip(changing).filter(|(_, changes)| !changes) {
            self.fill_in(part)?;
        }
        Ok(true)
    }

    fn fill_in(&mut self, expr: &mut Expr) -> Result<(), Refusal> {
        let (names, values): (Vec<Name>, Vec<Value>) = self.given.iter().cloned().unzip();
        let formula = self.outer.formula(expr, &names, self.source);
        match self.outer.evaluate(&formula, &values, 0, self.session) {
            Ok(value) => {
                self.bytes += value.bytes();
                Limit::ValueBytes.check(self.bytes)?;
                *expr = literal(&value, expr.span)?;
                Ok(())
            }
            Err(failure)
                if failure.error.is_a_slip()
                    || matches!(failure.error, EvalError::Limit(_) | EvalError::Halt(_))
                    || expr.counted_kind().is_some() =>
            {
                Err(failure.into())
            }
            // `n != 0 and 100 // n > 1` is fine: the part that fails stays, and may never be reached.
            Err(failure) => expr
                .parts_mut()
                .into_iter()
                .try_for_each(|part| self.fill_in(part))
                .map_err(|_| failure.into()),
        }
    }
}

fn literal(value: &Value, span: Span) -> Result<Expr, Refusal> {
    let kind = match value {
        Value::Unset | Value::Null => ExprKind::Null,
        Value::Bool(_) => ExprKind::Bool(value.is_true()),
        Value::Int(number) => ExprKind::Int(*number),
        Value::Decimal(number) => ExprKind::Decimal(number.get()),
        Value::Ascii(_) | Value::Buffer(_) => ExprKind::Text(value.printed().into()),
        Value::List(list) => ExprKind::List(
            list.items.iter().map(|item| literal(item, span)).collect::<Result<_, _>>()?,
        ),
        Value::Facts(_) => {
            return Err(Cause::from(EvalError::NotACondition(value.clone())).at(span));
        }
    };
    Ok(Expr { kind, span })
}
