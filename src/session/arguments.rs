//! Turning a command's arguments into the numbers and words that the rules take.

use crate::interpreter::{Argument, Data, EvalError, Mistake, NumberFault};
use crate::limits::Limit;
use crate::outcome::{Cause, Refusal};

impl Argument {
    pub(super) fn refuse(&self, cause: impl Into<Cause>) -> Refusal {
        cause.into().at(self.span)
    }

    pub(super) fn value(&self) -> Result<&Data, Refusal> {
        self.value.as_ref().map_err(|error| self.refuse(error.clone()))
    }

    /// A decimal that is whole will do. `what` is the thing that the number stands for.
    pub(super) fn whole(&self, what: &'static str) -> Result<i64, Refusal> {
        let unknown = self.value.as_ref().err().and_then(EvalError::mistake);
        let fault = match unknown {
            Some(Mistake::UnknownName { name, suggestion, is_called: false }) => {
                NumberFault::Word { word: name.clone(), suggestion: suggestion.clone() }
            }
            _ if self.huge().is_some() => return Err(self.refuse(Limit::WholeNumber)),
            _ => match self.value()? {
                Data::Int(number) => return Ok(*number),
                Data::Float(number) if number.fract() == 0.0 => return Ok(*number as i64),
                Data::Float(_) => NumberFault::Fractional,
                other => NumberFault::NotANumber(other.clone()),
            },
        };
        Err(self.refuse(EvalError::BadNumber { what, fault }))
    }

    /// Its value, if that is a number beyond what any command takes.
    fn huge(&self) -> Option<f64> {
        let value = self.value.as_ref().ok().filter(|value| !matches!(value, Data::Int(_)))?;
        value.as_f64().filter(|number| number.abs() >= i64::MAX as f64)
    }

    pub(super) fn at_least(&self, least: i64, what: &'static str) -> Result<u64, Refusal> {
        let fault = match self.whole(what)? {
            ..0 => NumberFault::Negative,
            number if number < least => NumberFault::Zero,
            number => return Ok(number as u64),
        };
        Err(self.refuse(EvalError::BadNumber { what, fault }))
    }

    /// A whole number from 1 up to a limit.
    pub(super) fn positive(&self, what: &'static str, limit: Limit) -> Result<u64, Refusal> {
        // A number too large for any command is first of all too large for this one.
        let is_too_large = self.huge().is_some_and(f64::is_sign_positive);
        let number = if is_too_large { u64::MAX } else { self.at_least(1, what)? };
        limit.check(number).map_err(|limit| self.refuse(limit))?;
        Ok(number)
    }

    pub(super) fn word(&self) -> Result<String, Refusal> {
        match self.value()? {
            value @ (Data::Text(_) | Data::Int(_) | Data::Big(_) | Data::Float(_)) => {
                Ok(value.printed())
            }
            other => Err(self.refuse(Cause::NotAWord(other.clone()))),
        }
    }
}
