//! A condition has no branches, so each name in it can be checked before anyone is marked.

use std::collections::BTreeSet;

use super::criterion::Signature;
use crate::interpreter::is_built_in;
use crate::language::{Expr, ExprKind, Kind, Name, SessionVariable};
use crate::outcome::{Cause, Refusal};
use crate::session::conditions::check_function;
use crate::text::{Span, closest};

pub type Known = BTreeSet<String>;

/// The variables that every condition has, and some more.
pub fn known_with(more: &[&str]) -> Known {
    SessionVariable::WORDS.iter().chain(more).map(|&name| name.to_owned()).collect()
}

pub fn check(expr: &Expr, known: &Known, function: Option<&Signature>) -> Result<(), Refusal> {
    Checker { known, function, tested: None }.check(expr)
}

/// Where it counts what no recording holds.
pub fn never_recorded(expr: &Expr) -> Option<Refusal> {
    expr.walk().find_map(|part| {
        let kind = part.counted_kind().filter(|kind| !kind.is_recorded())?;
        Some(Cause::NeverRecorded(kind).at(part.span))
    })
}

#[derive(Clone, Copy)]
struct Checker<'a> {
    known: &'a Known,
    function: Option<&'a Signature>,
    /// The kind of outcome, inside a `where`.
    tested: Option<Kind>,
}

impl Checker<'_> {
    fn check(self, expr: &Expr) -> Result<(), Refusal> {
        match &expr.kind {
            ExprKind::Name(name) if self.known.contains(name.as_str()) => Ok(()),
            ExprKind::Name(name) => {
                let mut names: Vec<&str> = self.known.iter().map(String::as_str).collect();
                self.tested.into_iter().flat_map(Kind::facts).for_each(|fact| names.push(fact));
                names.sort_unstable();
                self.among(name, expr.span, names)
            }
            ExprKind::Count(kind, filter) => Self { tested: Some(*kind), ..self }.check(filter),
            _ if expr.counted_kind().is_some() => Ok(()),
            ExprKind::Comprehension(_) => {
                let mut known = self.known.clone();
                known.extend(expr.own_names().into_iter().map(|name| name.as_str().to_owned()));
                Checker { known: &known, ..self }.check_parts(expr)
            }
            ExprKind::Call(function, arguments) => {
                self.check_call(function, arguments.len()).map_err(|why| why.at(expr.span))?;
                if function.as_name().is_none() {
                    self.check(function)?;
                }
                arguments.iter().try_for_each(|argument| self.check_or_built_in(&argument.value))
            }
            ExprKind::Attribute(of, name, span) if is_last(of) => {
                let kinds = Kind::WORDS.iter().filter_map(|word| Kind::named(word));
                self.among(name, *span, kinds.flat_map(Kind::facts).collect())
            }
            ExprKind::Attribute(of, ..) => self.check_or_built_in(of),
            _ => self.check_parts(expr),
        }
    }

    fn check_parts(self, expr: &Expr) -> Result<(), Refusal> {
        expr.parts().into_iter().try_for_each(|part| self.check(part))
    }

    /// Where a function, a class or a module makes sense, as in `map(str, ...)` and `math.pi`.
    fn check_or_built_in(self, expr: &Expr) -> Result<(), Refusal> {
        let is_own = |name: &Name| self.function.is_some_and(|function| function.name == *name);
        match expr.as_name() {
            Some(name) if is_built_in(name.as_str()) || is_own(name) => Ok(()),
            _ => self.check(expr),
        }
    }

    fn check_call(self, called: &Expr, given: usize) -> Result<(), Cause> {
        match self.function.filter(|function| called.as_name() == Some(&function.name)) {
            Some(function) if function.parameters.contains(&given) => Ok(()),
            Some(function) => Err(Cause::UnlikeItsFirstLine(function.text.clone())),
            None => Ok(check_function(called)?),
        }
    }

    fn among(self, name: &Name, span: Span, names: Vec<&str>) -> Result<(), Refusal> {
        if names.contains(&name.as_str()) {
            return Ok(());
        }
        let suggestion = closest(name.as_str(), names).map(str::to_owned);
        let name = name.as_str().to_owned();
        Err(Cause::NotInAnyRecording { name, suggestion, tested: self.tested }.at(span))
    }
}

fn is_last(expr: &Expr) -> bool {
    expr.as_name().and_then(Name::session_variable) == Some(SessionVariable::Last)
}
