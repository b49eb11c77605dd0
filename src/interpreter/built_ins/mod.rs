//! The built-in functions. Calls, help, completion and the manual all read this table.

mod functions;

use std::ops::RangeInclusive;

pub use functions::encode;

use super::cost::Cost;
use super::{Computed, EvalError, Value};
use crate::language::{Expr, ExprKind, Kind, Name, SyntaxError, SyntaxFault};
use crate::limits::Limit;
use crate::text::closest;

#[derive(Debug)]
pub struct BuiltIn {
    form: Form,
    pub meaning: &'static str,
    /// A call, and the value that it has. A test runs it.
    pub example: (&'static str, &'static str),
    /// The work that it takes, apart from making its result.
    pub(super) cost: Cost,
    /// `None` means that the arguments are of the wrong types.
    apply: fn(&[Value]) -> Option<Computed>,
}

/// A name, its parameters as help shows them, and how many arguments it takes.
#[derive(Debug)]
struct Form(&'static str, &'static str, RangeInclusive<usize>);

const ANY: usize = usize::MAX;

pub fn built_ins() -> impl Iterator<Item = &'static BuiltIn> {
    functions::ROWS.iter()
}

impl BuiltIn {
    pub fn name(&self) -> &'static str {
        self.form.0
    }

    pub fn parameters(&self) -> &'static str {
        self.form.1
    }

    /// Takes a name in lower case.
    pub fn named(name: &str) -> Option<&'static Self> {
        built_ins().find(|function| function.name() == name)
    }

    fn check_arity(&'static self, given: usize) -> Result<(), EvalError> {
        let wrong = || EvalError::WrongBuiltInArguments { function: self, given };
        self.form.2.contains(&given).then_some(()).ok_or_else(wrong)
    }

    #[inline]
    pub(super) fn call(&'static self, arguments: &[Value]) -> Computed {
        self.check_arity(arguments.len())?;
        (self.apply)(arguments).unwrap_or_else(|| Err(EvalError::mismatch(self.name(), arguments)))
    }
}

pub fn checked_text(text: String) -> Computed {
    Limit::ValueBytes.check(text.len())?;
    Ok(Value::text(text))
}

/// For a place where only built-ins may be called: finds a wrong call without making it.
pub fn check_built_in(part: &Expr) -> Result<(), EvalError> {
    let ExprKind::Call(name, arguments) = &part.kind else { return Ok(()) };
    match BuiltIn::named(name.as_str()) {
        Some(function) if function.name() == "count" => {
            counted_kind(part).map(drop).map_err(EvalError::Syntax)
        }
        Some(function) => function.check_arity(arguments.len()),
        None => Err(unknown_function(name, [])),
    }
}

pub(super) fn unknown_function<'a>(
    name: &Name,
    defined: impl IntoIterator<Item = &'a str>,
) -> EvalError {
    let known = defined.into_iter().chain(built_ins().map(|function| -> &str { function.name() }));
    EvalError::UnknownFunction {
        name: name.clone(),
        suggestion: closest(name.as_str(), known).map(str::to_owned),
    }
}

/// The kind of outcome that a call of the built-in `count` names.
pub(super) fn counted_kind(call: &Expr) -> Result<Kind, SyntaxError> {
    call.counted_kind().ok_or_else(|| {
        let typed = call.parts().first().copied().unwrap_or(call);
        let suggestion = closest(&typed.to_string(), Kind::WORDS.iter().copied());
        SyntaxError::new(
            typed.span,
            SyntaxFault::Unknown { what: "kind of outcome", known: Kind::WORDS, suggestion },
        )
    })
}
