//! What can be set.

use super::expression::{bitwise, starred_or, tuple_of};
use super::input::*;
use crate::language::*;
use crate::text::Span;

/// What stands between `for` and `in`.
pub fn loop_targets(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, target) =
        required(Wanted::Name, |input| tuple_of(input, |input| starred_or(input, bitwise)))(input)?;
    check_target(&target)?;
    Ok((rest, target))
}

/// A target that can take a row of values.
pub fn check_target(target: &Expr) -> Result<(), Failure> {
    let (ExprKind::List(parts) | ExprKind::Tuple(parts)) = &target.kind else {
        return check_single(target);
    };
    let mut has_a_star = false;
    parts.iter().try_for_each(|part| match &part.kind {
        ExprKind::Starred(_) if has_a_star => fail(part.span, SyntaxFault::SecondStar),
        ExprKind::Starred(inner) => {
            has_a_star = true;
            check_target(inner)
        }
        _ => check_target(part),
    })
}

/// What follows `del`.
pub fn check_deleted(target: &Expr) -> Result<(), Failure> {
    match &target.kind {
        ExprKind::List(parts) | ExprKind::Tuple(parts) => parts.iter().try_for_each(check_deleted),
        _ => check_single(target),
    }
}

/// A name, an attribute or an item.
pub fn check_single(target: &Expr) -> Result<(), Failure> {
    let fault = match &target.kind {
        ExprKind::Name(_) | ExprKind::Attribute(..) | ExprKind::Item(_) => return Ok(()),
        ExprKind::None | ExprKind::Bool(_) => SyntaxFault::ReservedName,
        ExprKind::Arithmetic(first, rest)
            if first.as_name().is_some()
                && rest.iter().all(|(sign, part)| {
                    *sign == Operator::Subtract && part.as_name().is_some()
                }) =>
        {
            SyntaxFault::SignInName('-')
        }
        _ => SyntaxFault::NotATarget,
    };
    fail(target.span, fault)
}

/// A script sets a session's variable only as a function's or a class's own.
pub fn check_name(name: &Name, span: Span, input: Input<'_>) -> Result<(), Failure> {
    if input.setting.scope == Scope::Module { check_global(name, span, input) } else { Ok(()) }
}

pub fn check_global(name: &Name, span: Span, input: Input<'_>) -> Result<(), Failure> {
    match name.session_variable() {
        Some(variable) if input.is_script() => {
            fail(span, SyntaxFault::SessionVariable(variable.word()))
        }
        _ => Ok(()),
    }
}

/// Checks each variable in a target with [`check_name`].
pub fn check_names(target: &Expr, input: Input<'_>) -> Result<(), Failure> {
    match &target.kind {
        ExprKind::Name(name) => check_name(name, target.span, input),
        ExprKind::List(parts) | ExprKind::Tuple(parts) => {
            parts.iter().try_for_each(|part| check_names(part, input))
        }
        ExprKind::Starred(part) => check_names(part, input),
        _ => Ok(()),
    }
}

/// The name that a `def`, an `as` or a pattern sets.
pub fn variable(input: Input<'_>) -> Parsed<'_, Name> {
    let (rest, name) = new_name(input)?;
    check_name(&name, input.token.span, input)?;
    Ok((rest, name))
}
