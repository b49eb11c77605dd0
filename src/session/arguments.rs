//! Turning a command's arguments into the numbers and words that the rules take.

use super::evaluate::Scope;
use super::{Cause, NumberFault, Refusal, Value};
use crate::language::{Expr, ExprKind, Name, Variable, Word, parse_expression};
use crate::limits::Limit;

fn bad_number(expr: &Expr, what: &'static str, fault: NumberFault) -> Refusal {
    Cause::BadNumber { what, fault }.at(expr.span)
}

pub fn whole_value(value: Value, what: &'static str) -> Result<i64, Cause> {
    let fault = match value {
        Value::Int(number) => return Ok(number),
        Value::Decimal(number) if number.abs() >= i64::MAX as f64 => {
            return Err(Limit::WholeNumber.into());
        }
        Value::Decimal(number) if number.fract() == 0.0 => return Ok(number as i64),
        Value::Decimal(_) => NumberFault::Fractional,
        other => NumberFault::NotANumber(other),
    };
    Err(Cause::BadNumber { what, fault })
}

pub fn at_least(least: i64, number: i64, what: &'static str) -> Result<u64, Cause> {
    match number {
        ..0 => Err(Cause::BadNumber { what, fault: NumberFault::Negative }),
        _ if number < least => Err(Cause::BadNumber { what, fault: NumberFault::Zero }),
        _ => Ok(number as u64),
    }
}

impl Scope<'_> {
    pub fn whole(&self, expr: &Expr, what: &'static str) -> Result<i64, Refusal> {
        let value =
            self.value(expr).map_err(|refusal| match (&expr.kind, refusal.cause().clone()) {
                (ExprKind::Name(_), Cause::UnknownName { name, suggestion }) => {
                    bad_number(expr, what, NumberFault::Word { word: name, suggestion })
                }
                _ => refusal,
            })?;
        whole_value(value, what).map_err(|cause| cause.at(expr.span))
    }

    /// A whole number from 0.
    pub fn natural(&self, expr: &Expr, what: &'static str) -> Result<u64, Refusal> {
        at_least(0, self.whole(expr, what)?, what).map_err(|cause| cause.at(expr.span))
    }

    /// A whole number from 1 up to a limit.
    pub fn positive(&self, expr: &Expr, what: &'static str, limit: Limit) -> Result<u64, Refusal> {
        // A number too large for any command is first of all too large for this one.
        let number = match expr.kind {
            ExprKind::TooLarge => u64::MAX,
            _ => at_least(1, self.whole(expr, what)?, what).map_err(|cause| cause.at(expr.span))?,
        };
        limit.check(number).map_err(|limit| Cause::from(limit).at(expr.span))?;
        Ok(number)
    }

    /// A bare word stands for the variable of that name if there is one, and else for itself.
    pub fn word_value(&self, word: &Word) -> Result<Value, Refusal> {
        match word {
            Word::Expr(expr) => self.value(expr),
            Word::Bare(text, _) => {
                let name = Name::new(text);
                let session_variable =
                    Variable::named(name.as_str()).map(|variable| self.variable(variable));
                Ok(session_variable
                    .or_else(|| self.named(&name).cloned())
                    .unwrap_or_else(|| Value::text(text)))
            }
        }
    }

    pub fn word(&self, word: &Word) -> Result<String, Refusal> {
        match self.word_value(word)? {
            value @ (Value::Text(_) | Value::Int(_) | Value::Decimal(_)) => Ok(value.printed()),
            other => Err(Cause::NotAWord(other).at(word.span())),
        }
    }
}

/// Whether a canonical expression can be read again, as a replay will have to.
pub fn reads_back(canonical: &str) -> bool {
    parse_expression(canonical).is_some_and(|expr| expr.to_string() == canonical)
}
