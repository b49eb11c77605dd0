//! What operators work on: atoms, all that stands in brackets, and what follows an atom.

use std::collections::HashSet;

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::arguments::one_of_words;
use super::expression::*;
use super::input::*;
use super::numbers::number;
use super::strings::{text, texts};
use super::targets::loop_targets;
use crate::language::lexer::TokenKind;
use crate::language::*;
use crate::text::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Free,
    /// A blank ends a command's argument: `load n (3)` has two.
    Tight,
}

/// The height of a chain such as `a.b().c` is checked each time that it has grown by this much.
const STEPS_PER_CHECK: usize = 8;

/// An atom, with the attributes, calls and items that follow it.
pub fn primary(input: Input<'_>, spacing: Spacing) -> Parsed<'_, Expr> {
    let (mut rest, mut value) = atom(input, spacing)?;
    let mut steps = 0;
    while matches!(rest.token.text, "." | "(" | "[") && (spacing == Spacing::Free || rest.touches())
    {
        let (after, kind) = step(value, rest)?;
        (rest, value) = node(input, after, kind)?;
        steps += 1;
        if steps % STEPS_PER_CHECK == 0 {
            check_height(&value, rest)?;
        }
    }
    Ok((rest, value))
}

fn step(value: Expr, input: Input<'_>) -> Parsed<'_, ExprKind> {
    if input.is("(") {
        return enclosed(input, ("(", ")"), |inside| call(value, inside));
    } else if input.is("[") {
        let (rest, index) = enclosed(input, ("[", "]"), subscript)?;
        return Ok((rest, ExprKind::Item(Box::new([value, index]))));
    }
    let after_dot = input.advance();
    let (rest, name) = required(Wanted::Name, name_or_fact)(after_dot)?;
    Ok((rest, ExprKind::Attribute(Box::new(value), name, after_dot.token.span)))
}

fn atom(input: Input<'_>, spacing: Spacing) -> Parsed<'_, Expr> {
    let (rest, kind) = match (input.token.kind, input.token.text) {
        (TokenKind::Number, _) => return number(input),
        (TokenKind::Text | TokenKind::UnclosedText, _) => {
            return if spacing == Spacing::Free { texts(input) } else { text(input) };
        }
        (_, "(") => return parenthesized(input),
        (_, "[") => enclosed(input, ("[", "]"), |inside| items(inside, Collection::List))?,
        (_, "{") => enclosed(input, ("{", "}"), braced)?,
        (_, "...") => (input.advance(), ExprKind::Ellipsis),
        _ if let Some(constant) = constant(input) => (input.advance(), constant),
        _ => name_or_fact.map(ExprKind::Name).parse(input)?,
    };
    node(input, rest, kind)
}

/// One of Python's keywords is also the name of a fact, as in `last.from`.
fn name_or_fact(input: Input<'_>) -> Parsed<'_, Name> {
    if input.is("from") && input.is_script() {
        return Ok((input.advance(), Name::new("from")));
    }
    identifier(input)
}

pub fn constant(input: Input<'_>) -> Option<ExprKind> {
    if input.is("None") || input.is_word("null") {
        Some(ExprKind::None)
    } else if input.is("True") || input.is_word("true") {
        Some(ExprKind::Bool(true))
    } else if input.is("False") || input.is_word("false") {
        Some(ExprKind::Bool(false))
    } else {
        None
    }
}

pub fn item(input: Input<'_>) -> Parsed<'_, Expr> {
    starred_or(input, named)
}

/// Round brackets only group, unless they hold nothing, a comma or a `for`.
fn parenthesized(input: Input<'_>) -> Parsed<'_, Expr> {
    let mut grouped = None;
    let (rest, kind) = enclosed(input, ("(", ")"), |inside| {
        let (rest, first) = if inside.is("yield") {
            right_side.map(Some).parse(inside)?
        } else {
            opt(item).parse(inside)?
        };
        match first {
            Some(first) if !inside.is("yield") && (rest.is(",") || starts_a_loop(rest)) => {
                after_first(first, rest, Collection::Generator)
            }
            Some(only) => {
                grouped = Some(only.span);
                Ok((rest, not_starred(only)?.kind))
            }
            None => nothing(rest, ExprKind::Tuple(Vec::new())),
        }
    })?;
    Ok((rest, Expr { kind, span: grouped.unwrap_or(input.to(rest)) }))
}

/// Brackets in which no value begins must be empty.
fn nothing(input: Input<'_>, empty: ExprKind) -> Parsed<'_, ExprKind> {
    if matches!(input.token.text, ")" | "]" | "}") {
        Ok((input, empty))
    } else {
        lacks(input, Wanted::Value)
    }
}

fn items(input: Input<'_>, makes: Collection) -> Parsed<'_, ExprKind> {
    match opt(item).parse(input)? {
        (rest, Some(first)) => after_first(first, rest, makes),
        (rest, None) => nothing(rest, ExprKind::List(Vec::new())),
    }
}

/// The clauses of a comprehension, or else the other items.
fn after_first(first: Expr, input: Input<'_>, makes: Collection) -> Parsed<'_, ExprKind> {
    if starts_a_loop(input) {
        return comprehension(first, input, makes);
    }
    let (rest, (mut all, _)) =
        if input.is(",") { listed(input.advance(), item)? } else { (input, Default::default()) };
    all.insert(0, first);
    let kind = match makes {
        Collection::List => ExprKind::List(all),
        Collection::Set => ExprKind::Set(all),
        _ => ExprKind::Tuple(all),
    };
    Ok((rest, kind))
}

fn braced(input: Input<'_>) -> Parsed<'_, ExprKind> {
    let (rest, first) = match opt(item).parse(input)? {
        (rest, Some(first)) if !rest.is(":") => return after_first(first, rest, Collection::Set),
        (rest, Some(key)) => after_key(not_starred(key)?, rest)?,
        (rest, None) if rest.is("**") => pair(rest)?,
        (rest, None) => return nothing(rest, ExprKind::Dict(Vec::new())),
    };
    match first {
        (Some(key), value) if starts_a_loop(rest) => {
            let (_, both) = node(input, rest, ExprKind::Tuple(vec![key, value]))?;
            comprehension(both, rest, Collection::Dict)
        }
        _ if rest.is(",") => {
            let (rest, (mut pairs, _)) = listed(rest.advance(), pair)?;
            pairs.insert(0, first);
            Ok((rest, ExprKind::Dict(pairs)))
        }
        _ => Ok((rest, ExprKind::Dict(vec![first]))),
    }
}

fn pair(input: Input<'_>) -> Parsed<'_, (Option<Expr>, Expr)> {
    if input.is("**") {
        return required(Wanted::Value, bitwise).map(|more| (None, more)).parse(input.advance());
    }
    let (rest, key) = expression(input)?;
    after_key(key, rest)
}

fn after_key(key: Expr, input: Input<'_>) -> Parsed<'_, (Option<Expr>, Expr)> {
    let (rest, value) = preceded(exactly(":"), value).parse(input)?;
    Ok((rest, (Some(key), value)))
}

fn starts_a_loop(input: Input<'_>) -> bool {
    input.is("for") || input.is("async")
}

fn comprehension(item: Expr, input: Input<'_>, makes: Collection) -> Parsed<'_, ExprKind> {
    let mut made = Comprehension { makes, item: not_starred(item)?, clauses: Vec::new() };
    let mut is_async = false;
    let (rest, ()) = clauses(input, &mut made.clauses, &mut is_async)?;
    let span = made.item.span.to(input.to(rest));
    let made = Expr { kind: ExprKind::Comprehension(Box::new(made)), span };
    let typed = &input.lexer.text[span.range()];
    if typed.contains("yield") || typed.contains(":=") {
        check_effects(&made)?;
    }
    Ok((rest, if is_async { ExprKind::Unsupported("`async`") } else { made.kind }))
}

/// A comprehension can neither yield, nor set its own variable with `:=`.
fn check_effects(made: &Expr) -> Result<(), Failure> {
    let own: HashSet<&Name> = made.own_names().into_iter().collect();
    for (index, part) in made.parts().into_iter().enumerate() {
        // What the first `for` goes through is worked out outside.
        let is_inside = index != 1;
        for inner in part.walk() {
            match &inner.kind {
                ExprKind::Yield(_) | ExprKind::YieldFrom(_) if is_inside => {
                    return fail(inner.span, SyntaxFault::Misplaced("yield"));
                }
                ExprKind::Walrus(name, _) if own.contains(name) || !is_inside => {
                    return fail(inner.span, SyntaxFault::SetsLoopVariable);
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// Each clause counts as a level of nesting, as the block that it stands for would.
fn clauses<'a>(input: Input<'a>, found: &mut Vec<Clause>, is_async: &mut bool) -> Parsed<'a, ()> {
    let (rest, clause) = if starts_a_loop(input) {
        let (rest, (marked, _)) = (opt(token("async")), exactly("for")).parse(input)?;
        *is_async |= marked.is_some();
        (loop_targets, exactly("in"), required(Wanted::Value, disjunction))
            .map(|(target, _, sequence)| Clause::For(target, sequence))
            .parse(rest)?
    } else if input.is("if") {
        required(Wanted::Condition, disjunction).map(Clause::If).parse(input.advance())?
    } else {
        return Ok((input, ()));
    };
    found.push(clause);
    nested(rest, |rest| clauses(rest, found, is_async))
}

fn subscript(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, (mut all, has_a_comma)) = listed(input, slice)?;
    match &all[..] {
        [] => lacks(rest, Wanted::Value),
        [only] if !has_a_comma && !matches!(only.kind, ExprKind::Starred(_)) => {
            Ok((rest, all.remove(0)))
        }
        _ => node(input, rest, ExprKind::Tuple(all)),
    }
}

fn slice(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, start) = opt(item).parse(input)?;
    if !rest.is(":") {
        return start.map_or_else(mismatch, |index| Ok((rest, index)));
    }
    let bound = || opt(preceded(token(":"), opt(expression))).map(Option::flatten);
    let (rest, (stop, step)) = (bound(), bound()).parse(rest)?;
    let left_out = || Expr { kind: ExprKind::None, span: input.to(rest) };
    let start = start.map(not_starred).transpose()?;
    let bounds = [start, stop, step].map(|bound| bound.unwrap_or_else(left_out));
    node(input, rest, ExprKind::Slice(Box::new(bounds)))
}

/// What stands between the brackets after `function`.
fn call(function: Expr, input: Input<'_>) -> Parsed<'_, ExprKind> {
    if function.as_name().is_some_and(|name| name.is_word("count"))
        && input.advance().is_word("where")
    {
        let kind = one_of_words("kind of outcome", Kind::WORDS, Kind::named);
        return (kind, word(&["where"]), required(Wanted::Condition, expression))
            .map(|(kind, _, filter)| ExprKind::Count(kind, Box::new(filter)))
            .parse(input);
    }
    let (rest, all) = arguments(input)?;
    Ok((rest, ExprKind::Call(Box::new(function), all.into())))
}

pub fn arguments(input: Input<'_>) -> Parsed<'_, Vec<Argument>> {
    let (mut labels, mut follows_a_spread) = (HashSet::new(), false);
    let (rest, (all, _)) = listed(input, |start| {
        let (rest, mut argument) = argument(start)?;
        let refuse = |fault| fail(start.to(rest), fault);
        match &argument.label {
            Label::Plain if follows_a_spread || !labels.is_empty() => {
                return refuse(SyntaxFault::ArgumentOrder);
            }
            Label::Spread if follows_a_spread => return refuse(SyntaxFault::ArgumentOrder),
            Label::Named(name) if !labels.insert(name.clone()) => {
                return refuse(SyntaxFault::RepeatedArgument);
            }
            Label::NamedSpread => follows_a_spread = true,
            Label::Plain if starts_a_loop(rest) => {
                let (rest, kind) = comprehension(argument.value, rest, Collection::Generator)?;
                let span: Span = start.to(rest);
                if start.read != input.read || rest.is(",") {
                    return fail(span, SyntaxFault::NeedsBrackets);
                }
                argument.value = Expr { kind, span };
                return Ok((rest, argument));
            }
            _ => {}
        }
        Ok((rest, argument))
    })?;
    if rest.is(",") { lacks(rest, Wanted::Value) } else { Ok((rest, all)) }
}

fn argument(input: Input<'_>) -> Parsed<'_, Argument> {
    let (rest, label) = match input.token.text {
        "*" => (input.advance(), Label::Spread),
        "**" => (input.advance(), Label::NamedSpread),
        _ if input.token.kind == TokenKind::Name && input.advance().is("=") => {
            (identifier, token("=")).map(|(name, _)| Label::Named(name)).parse(input)?
        }
        _ => return named.map(|value| Argument { label: Label::Plain, value }).parse(input),
    };
    let (rest, value) = value(rest)?;
    Ok((rest, Argument { label, value }))
}
