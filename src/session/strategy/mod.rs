//! A `bank when` condition: made to stand alone, then asked after every simulated roll.

mod constants;

use std::sync::Arc;

use super::Session;
use crate::games::multiplier::simulate::{Score, Strategy};
use crate::interpreter::{Data, Formula, Interpreter};
use crate::language::{Expr, ExprKind, Name, SessionVariable, parse_expression};
use crate::limits::Limit;
use crate::outcome::{Cause, Refusal};
use crate::text::Source;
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
    session: &'a Session,
}

impl<'a> Condition<'a> {
    pub fn new(
        typed: &Expr,
        source: &Arc<Source>,
        locals: &[(Name, Data)],
        outer: &mut Interpreter,
        session: &'a Session,
    ) -> Result<Self, Refusal> {
        let mut expr = constants::filled_in(typed, source, locals, outer, session)?;
        let canonical = expr.to_string();
        Limit::LineBytes.check(canonical.len() + "simulate 100000000 bank when ".len())?;
        // A replay will have to read it.
        if parse_expression(&canonical).is_none_or(|read| read.to_string() != canonical) {
            return Err(Cause::from(Limit::Nesting).at(expr.span));
        }
        tell_rounds_apart(&mut expr);
        let mut interpreter = Interpreter::default();
        let formula = interpreter.formula(
            &expr,
            &CHANGING.map(|(variable, _)| Name::new(variable.word())),
            source,
        );
        Ok(Self { canonical, expr, interpreter, formula, session })
    }

    #[inline(never)]
    fn ask(&self, interpreter: &mut Interpreter, values: [u64; 5]) -> Result<bool, Refusal> {
        Ok(interpreter.test(self.formula, &values.map(u64::cast_signed), self.session)?)
    }

    /// For each changing variable: its step in the table of answers, and the bits that do not fit.
    fn layout(&self) -> ([u64; 5], [u64; 5], usize) {
        let (mut steps, mut beyond, mut used) = ([0; 5], [0; 5], 0);
        for (index, (variable, bits)) in CHANGING.into_iter().enumerate() {
            let mut names = self.expr.walk().filter_map(Expr::as_name);
            if names.any(|read| read.as_str() == variable.word()) {
                let bits = bits.min(MOST_REMEMBERED_BITS - used);
                (steps[index], beyond[index], used) = (1 << used, u64::MAX << bits, used + bits);
            }
        }
        (steps, beyond, 1 << used)
    }
}

/// The variable `round` would hide the function, which a script may also write with a capital.
fn tell_rounds_apart(expr: &mut Expr) {
    if let ExprKind::Call(function, _) = &mut expr.kind
        && function.as_name().is_some_and(|name| name.is_word("round"))
    {
        function.kind = ExprKind::Name(Name::new("Round"));
    }
    expr.parts_mut().into_iter().for_each(tell_rounds_apart);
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
            let values = [points, rolls, sixes, u64::from(round), account];
            let key = if reads_only_points { points } else { key(steps, beyond, values) };
            match answers.get_mut(usize::try_from(key).unwrap_or(usize::MAX)) {
                Some(Some(known)) => Ok(*known),
                Some(unknown) => Ok(*unknown.insert(self.ask(&mut interpreter, values)?)),
                None => self.ask(&mut interpreter, values),
            }
        }
    }

    fn work(&self) -> u64 {
        work_of_a_roll(&self.expr)
    }
}

fn work_of_a_roll(condition: &Expr) -> u64 {
    let price = |part: &Expr| match &part.kind {
        ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Attribute(..) => 0,
        ExprKind::Item(_) => price::STRATEGY_OPERATOR,
        // The interpreter charges for the call itself.
        ExprKind::Call(_, arguments) => price::STRATEGY_COMPARISON * arguments.len() as u64,
        ExprKind::Compare(_, links) => price::STRATEGY_COMPARISON * links.len() as u64,
        _ => price::STRATEGY_OPERATOR * part.parts().len() as u64,
    };
    price::SIMULATED_ROLL + condition.walk().map(price).sum::<u64>()
}
