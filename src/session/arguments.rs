//! Turning a command's arguments into the numbers and words that the rules take.

use crate::interpreter::operators::{at_least, whole_number};
use crate::interpreter::{Argument, EvalError, NumberFault, Value};
use crate::limits::Limit;
use crate::outcome::{Cause, Refusal};

impl Argument {
    pub(super) fn refuse(&self, cause: impl Into<Cause>) -> Refusal {
        cause.into().at(self.span)
    }

    pub(super) fn value(&self) -> Result<&Value, Refusal> {
        self.value.as_ref().map_err(|error| self.refuse(error.clone()))
    }

    pub(super) fn whole(&self, what: &'static str) -> Result<i64, Refusal> {
        if let Err(EvalError::UnknownName { name, suggestion }) = &self.value {
            let fault = NumberFault::Word { word: name.clone(), suggestion: suggestion.clone() };
            return Err(self.refuse(EvalError::BadNumber { what, fault }));
        }
        whole_number(self.value()?, what).map_err(|error| self.refuse(error))
    }

    pub(super) fn at_least(&self, least: i64, what: &'static str) -> Result<u64, Refusal> {
        at_least(least, self.whole(what)?, what).map_err(|error| self.refuse(error))
    }

    /// A whole number from 1 up to a limit.
    pub(super) fn positive(&self, what: &'static str, limit: Limit) -> Result<u64, Refusal> {
        // A number too large for any command is first of all too large for this one.
        let number = match self.value {
            Err(EvalError::Limit(Limit::WholeNumber)) => u64::MAX,
            _ => self.at_least(1, what)?,
        };
        limit.check(number).map_err(|limit| self.refuse(limit))?;
        Ok(number)
    }

    pub(super) fn word(&self) -> Result<String, Refusal> {
        match self.value()? {
            value if value.is_text() || matches!(value, Value::Int(_) | Value::Decimal(_)) => {
                Ok(value.printed())
            }
            other => Err(self.refuse(Cause::NotAWord(other.clone()))),
        }
    }
}
