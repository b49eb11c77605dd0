//! What follows `case`.

use std::collections::BTreeSet;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::brackets::constant;
use super::input::*;
use super::numbers::number;
use super::strings::texts;
use super::targets::variable;
use crate::language::*;
use crate::text::Span;

/// One pattern, or several that make a sequence without brackets.
pub fn case_pattern(input: Input<'_>) -> Parsed<'_, Pattern> {
    if input.is(":") || input.at_end() {
        return lacks(input, Wanted::Pattern);
    }
    let (rest, found) = group(input)?;
    captured(&found, input.to(rest))?;
    Ok((rest, found))
}

/// Whether it fits every value.
pub fn takes_all(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Capture(_) => true,
        Pattern::Named(inner, _) => takes_all(inner),
        Pattern::Either(all) => all.iter().any(takes_all),
        _ => false,
    }
}

/// The names that a pattern sets. Each may be set once, and by every alternative.
fn captured(pattern: &Pattern, span: Span) -> Result<BTreeSet<&Name>, Failure> {
    let (mut names, parts) = match pattern {
        Pattern::Capture(name) | Pattern::Rest(name) => return Ok(name.iter().collect()),
        Pattern::Value(_) | Pattern::Unsupported(_) => return Ok(BTreeSet::new()),
        Pattern::Either(all) => {
            let mut each =
                all.iter().map(|one| captured(one, span)).collect::<Result<Vec<_>, _>>()?;
            each.dedup();
            let is_unknown =
                pattern.walk().iter().any(|part| matches!(part, Pattern::Unsupported(_)));
            if each.len() > 1 && !is_unknown {
                return fail(span, SyntaxFault::UnevenAlternatives);
            }
            return Ok(each.pop().unwrap_or_default());
        }
        Pattern::Named(inner, name) => (BTreeSet::from([name]), std::slice::from_ref(&**inner)),
        Pattern::Sequence(parts) => (BTreeSet::new(), &parts[..]),
    };
    for part in parts {
        if !captured(part, span)?.into_iter().all(|name| names.insert(name)) {
            return fail(span, SyntaxFault::RepeatedName);
        }
    }
    Ok(names)
}

/// Patterns that are a sequence unless there is just one, with no comma.
fn group(input: Input<'_>) -> Parsed<'_, Pattern> {
    let (rest, (mut parts, has_a_comma)) = parts(input)?;
    match &parts[..] {
        [Pattern::Rest(_)] if !has_a_comma => fail(input.to(rest), SyntaxFault::LoneStar),
        [_] if !has_a_comma => Ok((rest, parts.remove(0))),
        _ => Ok((rest, Pattern::Sequence(parts))),
    }
}

fn parts(input: Input<'_>) -> Parsed<'_, (Vec<Pattern>, bool)> {
    let mut has_a_star = false;
    listed(input, |input| match input.is("*") {
        true if std::mem::replace(&mut has_a_star, true) => {
            fail(input.here(), SyntaxFault::SecondStar)
        }
        true => capture.map(Pattern::Rest).parse(input.advance()),
        false => pattern(input),
    })
}

fn pattern(input: Input<'_>) -> Parsed<'_, Pattern> {
    let (mut rest, mut found) = closed(input)?;
    if rest.is("|") {
        let (after, mut all) = separated(rest.advance(), "|", required(Wanted::Pattern, closed))?;
        all.insert(0, found);
        if all.iter().rev().skip(1).any(takes_all) {
            return fail(input.to(after), SyntaxFault::Unreachable("case"));
        }
        (rest, found) = (after, Pattern::Either(all));
    }
    match opt(preceded(token("as"), variable)).parse(rest)? {
        (rest, Some(name)) => Ok((rest, Pattern::Named(Box::new(found), name))),
        (rest, None) => Ok((rest, found)),
    }
}

fn capture(input: Input<'_>) -> Parsed<'_, Option<Name>> {
    alt((token("_").map(|_| None), variable.map(Some))).parse(input)
}

fn closed(input: Input<'_>) -> Parsed<'_, Pattern> {
    let unsupported = |(rest, _)| (rest, Pattern::Unsupported(input.to(rest)));
    match input.token.text {
        "(" => return enclosed(input, ("(", ")"), group),
        "[" => {
            return enclosed(input, ("[", "]"), parts)
                .map(|(rest, (all, _))| (rest, Pattern::Sequence(all)));
        }
        "{" => return enclosed(input, ("{", "}"), |inside| listed(inside, entry)).map(unsupported),
        _ => {}
    }
    let (rest, value) = alt((literal, dotted)).parse(input)?;
    match value.kind {
        ExprKind::Name(_) | ExprKind::Attribute(..) if rest.is("(") => {
            let field =
                |input| preceded(opt((identifier, token("="))), pattern).map(drop).parse(input);
            enclosed(rest, ("(", ")"), |inside| listed(inside, field)).map(unsupported)
        }
        ExprKind::Name(_) => capture.map(Pattern::Capture).parse(input),
        _ => Ok((rest, Pattern::Value(value))),
    }
}

/// A part of a mapping.
fn entry(input: Input<'_>) -> Parsed<'_, ()> {
    let pair = (alt((literal, dotted)), exactly(":"), required(Wanted::Pattern, pattern));
    alt(((token("**"), variable).map(drop), pair.map(drop))).parse(input)
}

fn dotted(input: Input<'_>) -> Parsed<'_, Expr> {
    fn attributes<'a>(start: Input<'a>, value: Expr, input: Input<'a>) -> Parsed<'a, Expr> {
        let Ok((after_dot, _)) = token(".")(input) else { return Ok((input, value)) };
        let (rest, name) = required(Wanted::Name, identifier)(after_dot)?;
        let (_, value) =
            node(start, rest, ExprKind::Attribute(Box::new(value), name, after_dot.token.span))?;
        nested(rest, |rest| attributes(start, value, rest))
    }
    let (rest, name) = identifier(input)?;
    attributes(input, Expr { kind: ExprKind::Name(name), span: input.token.span }, rest)
}

fn literal(input: Input<'_>) -> Parsed<'_, Expr> {
    if let Some(kind) = constant(input) {
        return node(input, input.advance(), kind);
    } else if let (rest, Some(text)) = opt(texts).parse(input)? {
        let has_fields = matches!(text.kind, ExprKind::Template(_));
        return if has_fields { lacks(input, Wanted::Pattern) } else { Ok((rest, text)) };
    }
    let (rest, (minus, real)) = (opt(token("-")), number).parse(input)?;
    match opt((alt((token("+"), token("-"))), number)).parse(rest)? {
        (rest, Some((_, Expr { kind: complex @ ExprKind::Unsupported(_), .. }))) => {
            node(input, rest, complex)
        }
        _ if minus.is_some() => node(input, rest, ExprKind::Unary(Sign::Minus, Box::new(real))),
        _ => Ok((rest, real)),
    }
}
