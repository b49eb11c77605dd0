//! What stands between brackets: lists, tuples, comprehensions and a call's arguments.

use nom::Parser;
use nom::combinator::opt;

use super::operand::enclosed;
use super::{disjunction, expression};
use crate::language::targets::loop_names;
use crate::language::tokens::*;
use crate::language::*;

/// The arguments that may be named, each with its function and how many stand before it.
const NAMED: [(&str, &str, usize); 3] =
    [("sorted", "reverse", 1), (".sort", "reverse", 0), ("enumerate", "start", 1)];

/// Expressions with commas between them, and perhaps one after the last. A named one ends them.
pub fn expressions(mut input: Input<'_>) -> Parsed<'_, Vec<Expr>> {
    let mut items = Vec::new();
    while !(input.extra.in_call && argument_name(input).is_ok())
        && let (rest, Some(item)) = opt(expression).parse(input)?
    {
        items.push(item);
        match symbol(",")(rest) {
            Ok((rest, _)) => input = rest,
            Err(_) => return Ok((rest, items)),
        }
    }
    Ok((input, items))
}

/// One expression, or several that need no brackets to be a list: `return a, b`.
pub fn values(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, first) = required(Wanted::Value, expression)(input)?;
    let Ok((rest, _)) = symbol(",")(rest) else { return Ok((rest, first)) };
    let (rest, mut items) = expressions(rest)?;
    items.insert(0, first);
    Ok((rest, Expr { kind: ExprKind::List(items), span: between(input, rest) }))
}

fn is_after_a_comma(start: Input<'_>, rest: Input<'_>) -> bool {
    start[..start.len() - rest.len()].ends_with(',')
}

/// Expressions, or else one comprehension.
fn items(input: Input<'_>, is_lazy: bool) -> Parsed<'_, (Vec<Expr>, bool)> {
    let (rest, mut items) = expressions(input)?;
    if items.len() != 1 || is_after_a_comma(input, rest) || keyword("for")(rest).is_err() {
        return Ok((rest, (items, false)));
    }
    let mut made = Comprehension { item: items.remove(0), clauses: Vec::new(), is_lazy };
    let (rest, ()) = clauses(rest, &mut made.clauses)?;
    let kind = ExprKind::Comprehension(Box::new(made));
    Ok((rest, (vec![Expr { kind, span: between(input, rest) }], true)))
}

/// Each clause counts as a level of nesting, as the block that it stands for would.
fn clauses<'a>(input: Input<'a>, found: &mut Vec<Clause>) -> Parsed<'a, ()> {
    let (rest, clause) = if let Ok((rest, _)) = keyword("for")(input) {
        let sequence = required(Wanted::Value, disjunction);
        let each = (loop_names, required(Wanted::Exactly("in"), keyword("in")), sequence);
        each.map(|(names, _, sequence)| Clause::For(names, sequence)).parse(rest)?
    } else if let Ok((rest, _)) = keyword("if")(input) {
        required(Wanted::Condition, disjunction).map(Clause::If).parse(rest)?
    } else {
        return Ok((input, ()));
    };
    found.push(clause);
    nested(rest, |rest| clauses(rest, found))
}

pub fn list(input: Input<'_>) -> Parsed<'_, ExprKind> {
    enclosed(input, ("[", "]"), |input| match items(input, false)? {
        (rest, (mut only, true)) => Ok((rest, only.remove(0).kind)),
        (rest, (items, false)) => Ok((rest, ExprKind::List(items))),
    })
}

/// Round brackets only group, unless a comma makes a list of them or they are empty.
pub fn parenthesized(input: Input<'_>) -> Parsed<'_, ExprKind> {
    enclosed(input, ("(", ")"), |input| match items(input, true)? {
        (rest, (mut only, _)) if only.len() == 1 && !is_after_a_comma(input, rest) => {
            Ok((rest, only.remove(0).kind))
        }
        (rest, (none, _)) if none.is_empty() && peek(rest) != Some(')') => {
            required(Wanted::Value, |_| mismatch())(rest)
        }
        (rest, (items, _)) => Ok((rest, ExprKind::List(items))),
    })
}

fn argument_name(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    let (rest, name) = word(input)?;
    if symbol("==")(rest).is_ok() { mismatch() } else { Ok((symbol("=")(rest)?.0, name)) }
}

/// Any `NAME=VALUE`, in the order of `known`. Another name is an error.
pub fn named_arguments<'a, const COUNT: usize>(
    mut input: Input<'a>,
    known: [Option<&str>; COUNT],
) -> Parsed<'a, [Option<Expr>; COUNT]> {
    let mut found = [const { None }; COUNT];
    while let Ok((rest, name)) = argument_name(input) {
        let is_it =
            |known: &Option<&str>| known.is_some_and(|known| known.eq_ignore_ascii_case(&name));
        let Some(at) = known.iter().position(is_it).filter(|&at| found[at].is_none()) else {
            return fail(span_of(name), SyntaxFault::Lacking(Lacking::NamedArgument));
        };
        let (rest, (value, _)) =
            (required(Wanted::Value, expression), opt(symbol(","))).parse(rest)?;
        (input, found[at]) = (rest, Some(value));
    }
    Ok((input, found))
}

/// A call's arguments, up to the first that is named.
pub fn positional(mut input: Input<'_>) -> Parsed<'_, Vec<Expr>> {
    input.extra.in_call = true;
    items(input, true).map(|(rest, (all, _))| (rest, all))
}

/// What stands between a call's brackets. A named argument takes the next position.
pub fn arguments<'a>(function: &Name, input: Input<'a>) -> Parsed<'a, Vec<Expr>> {
    let (rest, mut all) = positional(input)?;
    let fits =
        |(of, _, before): &&(&str, &str, usize)| *of == function.as_str() && *before == all.len();
    let (rest, [named]) = named_arguments(rest, [NAMED.iter().find(fits).map(|named| named.1)])?;
    all.extend(named);
    Ok((rest, all))
}
