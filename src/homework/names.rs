//! A condition has no branches, so each name in it can be checked before anyone is marked.

use std::collections::HashSet;

use super::criterion::Signature;
use crate::interpreter;
use crate::language::{Access, Expr, ExprKind, Kind, Name, SessionVariable};
use crate::outcome::{Cause, Refusal};
use crate::text::{Span, closest};

/// The variables that every condition has, and some more.
pub fn known_with<'a>(more: &[&'a str]) -> HashSet<&'a str> {
    SessionVariable::WORDS.iter().chain(more).copied().chain(["none"]).collect()
}

pub fn check(
    expr: &Expr,
    known: &HashSet<&str>,
    function: Option<&Signature>,
) -> Result<(), Refusal> {
    check_part(expr, known, function, None)
}

/// Where it counts what no recording holds.
pub fn never_recorded(expr: &Expr) -> Option<Refusal> {
    expr.walk().find_map(|part| {
        let kind = part.counted_kind().filter(|kind| !kind.is_recorded())?;
        Some(Cause::NeverRecorded(kind).at(part.span))
    })
}

/// `tested` is the kind of outcome, inside a `where`.
fn check_part(
    expr: &Expr,
    known: &HashSet<&str>,
    function: Option<&Signature>,
    tested: Option<Kind>,
) -> Result<(), Refusal> {
    match (&expr.kind, function) {
        (ExprKind::Call(name, arguments), Some(function)) if *name == function.name => {
            if !function.parameters.contains(&arguments.len()) {
                return Err(Cause::UnlikeItsFirstLine(function.text.clone()).at(expr.span));
            }
        }
        _ => interpreter::check_built_in(expr).map_err(|error| Cause::from(error).at(expr.span))?,
    }
    let among = |name: &Name, span: Span, names: Vec<&str>| {
        if names.contains(&name.as_str()) {
            return Ok(());
        }
        let (name, suggestion) =
            (name.as_str().to_owned(), closest(name.as_str(), names).map(str::to_owned));
        Err(Cause::NotInAnyRecording { name, suggestion, tested }.at(span))
    };
    match &expr.kind {
        ExprKind::Name(name) if !known.contains(name.as_str()) => {
            let mut names: Vec<&str> = known.iter().copied().collect();
            tested.into_iter().flat_map(Kind::facts).for_each(|fact| names.push(fact));
            names.sort_unstable();
            among(name, expr.span, names)
        }
        ExprKind::Count(kind, filter) => check_part(filter, known, function, Some(*kind)),
        ExprKind::Comprehension(_) => {
            let known = known
                .iter()
                .copied()
                .chain(expr.own_names().into_iter().map(Name::as_str))
                .collect();
            expr.parts().into_iter().try_for_each(|part| check_part(part, &known, function, tested))
        }
        _ if expr.counted_kind().is_some() => Ok(()),
        kind => {
            if let ExprKind::Access(first, steps) = kind
                && let (ExprKind::Name(of), Access::Fact(name, span)) = (&first.kind, &steps[0])
                && of.as_str() == "last"
            {
                among(
                    name,
                    *span,
                    Kind::WORDS
                        .iter()
                        .filter_map(|word| Kind::named(word))
                        .flat_map(Kind::facts)
                        .collect(),
                )?;
            }
            expr.parts().into_iter().try_for_each(|part| check_part(part, known, function, tested))
        }
    }
}
