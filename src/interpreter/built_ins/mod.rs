//! The built-in functions. Calls, help, completion and the manual all read this table.

mod collections;
mod functions;
mod list_methods;
mod math;
mod outside;
mod searches;
mod text_methods;

use std::ops::RangeInclusive;

pub use functions::encode;

use super::cost::Cost;
use super::value::Items;
use super::{Computed, EvalError, Task, Value};
use crate::language::{Expr, ExprKind, Kind, MODULES, Name, SyntaxError, SyntaxFault};
use crate::limits::Limit;
use crate::text::closest;

#[derive(Debug)]
pub struct BuiltIn {
    form: Form,
    pub meaning: &'static str,
    /// A call, and the value that it has or the list that it leaves. A test runs it.
    pub example: (&'static str, &'static str),
    /// The work that it takes, apart from making its result.
    pub(super) cost: Cost,
    pub(super) action: Action,
}

/// In each, `None` means that the arguments are of the wrong types.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Gives(fn(&[Value]) -> Option<Computed>),
    /// Takes the list, and the arguments after it.
    Changes(fn(&mut Items<Value>, &[Value]) -> Option<Computed>),
    Asks(fn(&[Value]) -> Option<Result<Task, EvalError>>),
}

/// A name, its parameters as help shows them, and how many arguments it takes.
///
/// A method's name starts with its dot, and what stands before the dot is its first argument.
#[derive(Debug)]
struct Form(&'static str, &'static str, RangeInclusive<usize>);

const ANY: usize = usize::MAX;

pub fn built_ins() -> impl Iterator<Item = &'static BuiltIn> {
    let plain = [functions::ROWS, collections::ROWS, outside::ROWS, math::ROWS];
    plain.into_iter().chain([text_methods::ROWS, searches::ROWS, list_methods::ROWS]).flatten()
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
        let find = |name: &str| built_ins().find(|function| function.name() == name);
        // `math.sqrt` is `sqrt`.
        find(name).or_else(|| {
            find(
                name.split_once('.')
                    .filter(|(module, _)| MODULES.iter().any(|known| known.0 == *module))?
                    .1,
            )
        })
    }

    pub fn is_a_method(&self) -> bool {
        self.name().starts_with('.')
    }

    pub fn changes_a_list(&self) -> bool {
        matches!(self.action, Action::Changes(_))
    }

    pub(super) fn has_an_effect(&self) -> bool {
        !matches!(self.action, Action::Gives(_))
    }

    pub(super) fn check_arity(&'static self, given: usize) -> Result<(), EvalError> {
        let wrong = || EvalError::WrongBuiltInArguments { function: self, given };
        self.form.2.contains(&given).then_some(()).ok_or_else(wrong)
    }

    #[inline]
    pub(super) fn call<T>(
        &'static self,
        action: fn(&[Value]) -> Option<Result<T, EvalError>>,
        arguments: &[Value],
    ) -> Result<T, EvalError> {
        self.check_arity(arguments.len())?;
        action(arguments).unwrap_or_else(|| Err(EvalError::mismatch(self.name(), arguments)))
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
        Some(function) if function.has_an_effect() => Err(EvalError::NotRepeatable(function)),
        Some(function) => function.check_arity(arguments.len()),
        None => Err(unknown_function(name, arguments.first().and_then(Expr::as_name), [])),
    }
}

/// `first` is the variable that is its first argument, which may be meant as a module.
pub(super) fn unknown_function<'a>(
    name: &Name,
    first: Option<&Name>,
    defined: impl IntoIterator<Item = &'a str>,
) -> EvalError {
    let module =
        MODULES.iter().find(|(module, _)| first.is_some_and(|first| first.as_str() == *module));
    let name = match module {
        Some((module, _)) if name.is_a_method() => Name::new(&[module, name.as_str()].concat()),
        _ => name.clone(),
    };
    let alike = built_ins().filter(|function| function.is_a_method() == name.is_a_method());
    let known = defined.into_iter().chain(alike.map(|function| -> &str { function.name() }));
    let suggestion = closest(name.as_str(), known).map(str::to_owned);
    EvalError::UnknownFunction { name, suggestion }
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
