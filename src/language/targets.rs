//! What can be set: a name, an item of a list, or a row of those. Each is kept as an expression.

use nom::Parser;
use nom::combinator::opt;

use super::expression::operand::{enclosed, subscript};
use super::tokens::*;
use super::*;

/// Inside a function, a name may hide one of the session's variables.
pub fn settable_name(input: Input<'_>) -> Parsed<'_, Name> {
    let (rest, found) = required(Wanted::Name, word)(input)?;
    let name = Name::new(&found);
    if SessionVariable::named(name.as_str()).is_some() && !input.extra.setting.in_function {
        fail(span_of(found), SyntaxFault::SessionVariable)
    } else if KEYWORDS.contains(&name.as_str()) {
        fail(span_of(found), SyntaxFault::ReservedName)
    } else {
        Ok((rest, name))
    }
}

/// A name, and any indexes after it.
pub fn place(input: Input<'_>) -> Parsed<'_, Expr> {
    let (mut rest, name) = word(input)?;
    let (name, mut path) =
        (Expr { kind: ExprKind::Name(Name::new(&name)), span: span_of(name) }, Vec::new());
    while let Ok((after, index @ Access::Index(_))) = subscript(skip_blanks(rest)) {
        path.push(index);
        rest = after;
    }
    if path.is_empty() {
        return Ok((rest, name));
    }
    Ok((
        rest,
        Expr { kind: ExprKind::Access(Box::new(name), path.into()), span: between(input, rest) },
    ))
}

type Single = fn(Input<'_>) -> Parsed<'_, Expr>;

/// One target, or several with commas, which may be in brackets.
pub fn row(input: Input<'_>, single: Single) -> Parsed<'_, Expr> {
    let one = |input| {
        let brackets = match peek(input) {
            Some('(') => ("(", ")"),
            Some('[') => ("[", "]"),
            _ => return single(input),
        };
        match enclosed(input, brackets, |input| row(input, single))? {
            (rest, only) if brackets.0 == "[" && !matches!(only.kind, ExprKind::List(_)) => {
                Ok((rest, Expr { span: only.span, kind: ExprKind::List(vec![only]) }))
            }
            read => Ok(read),
        }
    };
    let (mut rest, first) = one(input)?;
    if peek(rest) != Some(',') {
        return Ok((rest, first));
    }
    let mut all = vec![first];
    while let Ok((after, _)) = symbol(",")(rest) {
        let (after, next) = opt(one).parse(after)?;
        rest = after;
        let Some(next) = next else { break };
        all.push(next);
    }
    Ok((rest, Expr { kind: ExprKind::List(all), span: between(input, rest) }))
}

/// What stands between `for` and `in`.
pub fn loop_names(input: Input<'_>) -> Parsed<'_, Expr> {
    row(input, |input| {
        let (rest, name) = settable_name(input)?;
        Ok((rest, Expr { kind: ExprKind::Name(name), span: between(input, rest) }))
    })
}

impl Expr {
    /// As a target: each name or item in it.
    pub fn places(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::List(row) => row.iter().flat_map(Self::places).collect(),
            _ => vec![self],
        }
    }

    /// As a target: the variables that it sets.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.places().into_iter().filter_map(Self::as_name)
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The variable and the indexes, if this is a variable or an item of one.
    pub fn as_place(&self) -> Option<(&Self, Vec<&Self>)> {
        let (variable, steps) = match &self.kind {
            ExprKind::Access(first, steps) => (&**first, &**steps),
            _ => (self, &[][..]),
        };
        let indexes = steps.iter().map(|step| match step {
            Access::Index(index) => Some(index),
            _ => None,
        });
        variable.as_name().and(Some(variable)).zip(indexes.collect())
    }
}
