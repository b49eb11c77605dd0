//! The first line of a function.

use std::collections::HashSet;

use nom::combinator::opt;
use nom::multi::separated_list0;
use nom::sequence::{preceded, terminated};
use nom::{Input as _, Parser};

use super::expression::expression;
use super::expression::operand::enclosed;
use super::scripting::opening;
use super::statement::{Piece, Read};
use super::targets::settable_name;
use super::tokens::*;
use super::*;
use crate::text::Span;

/// Its name, where that stands, and its default.
type Parameter = (Name, Span, Option<Expr>);

/// Passes over a type after its `sign`. Python gives it no meaning either.
pub fn type_hint<'a>(sign: &'static str, input: Input<'a>) -> Parsed<'a, ()> {
    let (start, mut depth) = (skip_blanks(symbol(sign)(input)?.0), 0usize);
    let end = unquoted(&start).find(|&(_, found)| {
        let is_inside = depth > 0 && !matches!(found, ';' | '#');
        depth = (depth + usize::from(found == '[')).saturating_sub(usize::from(found == ']'));
        !is_inside && !is_word_character(found) && !"[.| \"'".contains(found)
    });
    match end.map_or(start.len(), |(at, _)| at) {
        0 => mismatch(),
        length => Ok((start.take_from(length), ())),
    }
}

/// A value that is written out in full, with `None` as the `null` that it stands for.
fn is_literal(expr: &mut Expr) -> bool {
    match &mut expr.kind {
        ExprKind::Name(name) if name.as_str() == "none" => {
            expr.kind = ExprKind::Null;
            true
        }
        ExprKind::Negate(number) => matches!(number.kind, ExprKind::Int(_) | ExprKind::Decimal(_)),
        ExprKind::List(items) => items.iter_mut().all(is_literal),
        ExprKind::Null
        | ExprKind::Bool(_)
        | ExprKind::Int(_)
        | ExprKind::Decimal(_)
        | ExprKind::Text(_) => true,
        _ => false,
    }
}

fn parameter(input: Input<'_>) -> Parsed<'_, Parameter> {
    if peek(input) == Some('*') {
        return fail(next_token(input), SyntaxFault::Lacking(Lacking::Star));
    }
    let (_, typed) = word(input)?;
    let default = opt(preceded(symbol("="), required(Wanted::Value, expression)));
    let (rest, (name, _, mut default)) =
        (settable_name, opt(|input| type_hint(":", input)), default).parse(input)?;
    if let Some(value) = &mut default
        && !is_literal(value)
    {
        return fail(value.span, SyntaxFault::ComputedDefault);
    }
    Ok((rest, (name, span_of(typed), default)))
}

fn parameters(mut input: Input<'_>) -> Parsed<'_, Vec<Parameter>> {
    input.extra.in_call = true;
    terminated(separated_list0(symbol(","), parameter), opt(symbol(","))).parse(input)
}

pub fn def(mut input: Input<'_>) -> Read<'_> {
    input.extra.setting.in_function = true;
    let (rest, name) = settable_name(input)?;
    let (rest, all) =
        required(Wanted::Exactly("("), |input| enclosed(input, ("(", ")"), parameters))(rest)?;
    let (mut made, mut seen) = (Definition { name, ..Definition::default() }, HashSet::new());
    for (name, span, default) in all {
        if !seen.insert(name.clone()) {
            return fail(span, SyntaxFault::RepeatedParameter);
        } else if default.is_none() && !made.defaults.is_empty() {
            return fail(span, SyntaxFault::DefaultTooEarly);
        }
        made.parameters.push(name);
        made.defaults.extend(default);
    }
    let (rest, _) = opt(|input| type_hint("->", input)).parse(rest)?;
    opening(rest, Piece::Open(StatementKind::Def(Box::new(made))))
}
