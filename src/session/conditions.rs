//! What may be called where the same question must always have the same answer.

use crate::interpreter::{EvalError, Exception, Mistake, built_in_names, is_built_in};
use crate::language::{Expr, ExprKind};
use crate::text::closest;

const UNREPEATABLE: [&str; 6] = ["randint", "choice", "input", "print", "exit", "quit"];
const UNREPEATABLE_MODULES: [&str; 2] = ["random", "time"];

/// Takes what stands before a call's brackets.
pub fn check_function(function: &Expr) -> Result<(), EvalError> {
    let (name, barred) = match &function.kind {
        ExprKind::Name(name) => (Some(name), &UNREPEATABLE[..]),
        ExprKind::Attribute(of, ..) => (of.as_name(), &UNREPEATABLE_MODULES[..]),
        _ => return Ok(()),
    };
    if let Some(word) = barred.iter().find(|word| name.is_some_and(|name| name.is_word(word))) {
        return Err(EvalError::NotRepeatable(word));
    }
    match function.as_name().map(|name| name.as_str()) {
        Some(name) if !is_built_in(name) => Err(unknown_function(name)),
        _ => Ok(()),
    }
}

fn unknown_function(name: &str) -> EvalError {
    let suggestion = closest(name, built_in_names()).map(str::to_owned);
    EvalError::Exception(Box::new(Exception {
        class: "NameError".to_owned(),
        message: format!("name '{name}' is not defined"),
        mistake: Mistake::UnknownName { name: name.to_owned(), suggestion, is_called: true },
    }))
}
