//! What follows `let`, `expect` and the words that open blocks.

use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;
use nom::{Input as _, Parser};

use super::arguments::{amount, file, range_sign};
use super::commands::Read;
use super::expression::expression;
use super::statement::{self, Piece};
use super::tokens::*;
use super::*;

fn settable_name(input: Input<'_>) -> Parsed<'_, Name> {
    let (rest, found) = required(Wanted::Name, word)(input)?;
    let name = Name::new(&found);
    if Variable::named(name.as_str()).is_some() {
        fail(span_of(found), Fault::SessionVariable)
    } else if KEYWORDS.contains(&name.as_str()) {
        fail(span_of(found), Fault::ReservedName)
    } else {
        Ok((rest, name))
    }
}

/// `=`, or an operator with `=` after it.
pub fn assignment_sign(input: Input<'_>) -> Parsed<'_, Option<Operator>> {
    if symbol("==")(input).is_ok() {
        return mismatch();
    }
    alt((
        value(None, symbol("=")),
        value(Some(Operator::Add), symbol("+=")),
        value(Some(Operator::Subtract), symbol("-=")),
        value(Some(Operator::Multiply), symbol("*=")),
    ))
    .parse(input)
}

pub fn assignment(input: Input<'_>) -> Read<'_> {
    let (after_name, name) = settable_name(input)?;
    let (rest, operator) = required(Wanted::Exactly("="), assignment_sign)(after_name)?;
    let (rest, mut value) = required(Wanted::Value, expression)(rest)?;
    if let Some(operator) = operator {
        let old = Expr { kind: ExprKind::Name(name.clone()), span: between(input, after_name) };
        let kind = ExprKind::Arithmetic(Box::new(old), Box::new([(operator, value)]));
        value = Expr { kind, span: between(input, rest) };
    }
    Ok((rest, Piece::Whole(StatementKind::Let(name, value))))
}

pub fn with_file(input: Input<'_>, statement: fn(FileName) -> StatementKind) -> Read<'_> {
    required(Wanted::File, file).map(|name| Piece::Whole(statement(name))).parse(input)
}

pub fn expect(input: Input<'_>) -> Read<'_> {
    if let Ok((rest, _)) = keyword("error")(input)
        && !peek(rest).is_some_and(|next| "=!<>.+*/%".contains(next))
    {
        return nested(rest, expect_error);
    }
    let (rest, condition) = required(Wanted::Condition, expression)(input)?;
    let name = || opt(preceded(keyword("as"), required(Wanted::QuotedText, quoted(true))));
    let literal = |input| match number(false)(input)? {
        (rest, Expr { kind: ExprKind::Int(worth), .. }) => Ok((rest, worth as f64)),
        (rest, Expr { kind: ExprKind::Decimal(worth), .. }) if worth < 1e18 => Ok((rest, worth)),
        _ => mismatch(),
    };
    let worth = opt(preceded(keyword("worth"), required(Wanted::Literal, literal)));
    let (rest, (before, worth, after)) = (name(), worth, name()).parse(rest)?;
    let name = before.or(after).map(|(name, _)| name.into());
    Ok((
        rest,
        Piece::Whole(StatementKind::Expect(Box::new(Expectation { condition, name, worth }))),
    ))
}

fn expect_error(input: Input<'_>) -> Read<'_> {
    if at_end(input) {
        return fail(next_token(input), Fault::Missing(Wanted::Statement));
    }
    let (mut rest, inner) = statement::piece_or_error(input, Mode::Script);
    let span = between(input, rest);
    if let Some(label) = find_label(input.take(input.len() - rest.len())) {
        return fail(label, Fault::LabelOnExpectError);
    }
    let wrap = |inner| StatementKind::ExpectError(Box::new(inner));
    let piece = match inner {
        Ok(Piece::Whole(kind)) => Piece::Whole(wrap(Ok(Statement { kind, span }))),
        Ok(Piece::Open(kind)) => Piece::Open(wrap(Ok(Statement { kind, span }))),
        Ok(_) => return fail(span, Fault::Expected(Wanted::Statement)),
        Err(error) if error.is_unknown_command() => return fail(error.span, error.fault),
        Err(error) => {
            if statement::opens_block(&error) && rest.trim_end().to_lowercase().ends_with("end") {
                // The broken block lies on this line, and goes with its first statement.
                rest = rest.take_from(rest.len());
            }
            Piece::Whole(wrap(Err(error)))
        }
    };
    Ok((rest, piece))
}

/// An `as "name"` or `worth N` outside quotes.
fn find_label(mut input: Input<'_>) -> Option<crate::text::Span> {
    loop {
        let mut label = alt((
            (keyword("as"), quoted(true)).map(|(span, _)| span),
            (keyword("worth"), number(false)).map(|(span, _)| span),
        ));
        if let Ok((_, span)) = label.parse(input) {
            return Some(span);
        }
        input = quoted(true)(input).or_else(|_| bare_word(input)).ok()?.0;
    }
}

fn opening(rest: Input<'_>, piece: Piece) -> Read<'_> {
    Ok((opt(alt((symbol(":"), any_keyword(&["then", "do"])))).parse(rest)?.0, piece))
}

pub fn repeat(input: Input<'_>) -> Read<'_> {
    let (rest, (times, _)) =
        (required(Wanted::Number, bound), opt(keyword("times"))).parse(input)?;
    opening(rest, Piece::Open(StatementKind::Repeat(times, Vec::new())))
}

pub fn conditional(input: Input<'_>, piece: fn(Expr) -> Piece) -> Read<'_> {
    let (rest, condition) = required(Wanted::Condition, expression)(input)?;
    opening(rest, piece(condition))
}

pub fn otherwise(input: Input<'_>) -> Read<'_> {
    match keyword("if")(input) {
        Ok((rest, _)) => conditional(rest, |condition| Piece::Arm(Some(condition))),
        Err(_) => opening(input, Piece::Arm(None)),
    }
}

pub fn end(input: Input<'_>) -> Read<'_> {
    Ok((opt(any_keyword(&["if", "for", "while", "repeat"])).parse(input)?.0, Piece::End))
}

/// A loop's bound is a number like `1,000`, or any expression.
fn bound(input: Input<'_>) -> Parsed<'_, Expr> {
    match amount(input) {
        Ok((rest, number)) if !peek(rest).is_some_and(|next| "+-*/%".contains(next)) => {
            Ok((rest, number))
        }
        _ => expression(input),
    }
}

pub fn for_each(input: Input<'_>) -> Read<'_> {
    let (rest, name) = settable_name(input)?;
    let (rest, _) = required(Wanted::Exactly("in"), keyword("in"))(rest)?;
    let (rest, first) = required(Wanted::Range, bound)(rest)?;
    let (rest, sequence) =
        match opt(preceded(range_sign, required(Wanted::Number, bound))).parse(rest)? {
            (rest, Some(last)) => (rest, Sequence::Range(first, last)),
            (rest, None) => (rest, Sequence::Items(first)),
        };
    opening(rest, Piece::Open(StatementKind::For(name, Box::new(sequence), Vec::new())))
}
