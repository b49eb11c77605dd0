//! What follows `expect`, `quiet` and the words of blocks and functions.

use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{Input as _, Parser};

use super::arguments::{amount, file, range_sign};
use super::expression::brackets::values;
use super::expression::expression;
use super::expression::operand::text;
use super::statement::{BLOCK_WORDS, Piece, Read, block_word, piece_or_error, whole};
use super::targets::loop_names;
use super::tokens::*;
use super::*;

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
    let name = || opt(preceded(keyword("as"), required(Wanted::QuotedText, text)));
    let literal = |input| match number(false)(input)? {
        (rest, Expr { kind: ExprKind::Int(worth), .. }) => Ok((rest, worth as f64)),
        (rest, Expr { kind: ExprKind::Decimal(worth), .. }) if worth < 1e18 => Ok((rest, worth)),
        _ => mismatch(),
    };
    let worth = opt(preceded(keyword("worth"), required(Wanted::Literal, literal)));
    let (rest, (before, worth, after)) = (name(), worth, name()).parse(rest)?;
    let (condition, name) = (condition.into(), before.or(after));
    whole(
        rest,
        StatementKind::Expect(Box::new(Expectation { condition, name, worth, is_silent: false })),
    )
}

pub fn assert(input: Input<'_>) -> Read<'_> {
    let message = opt(preceded(symbol(","), required(Wanted::Value, expression)));
    let (rest, (condition, name)) =
        (required(Wanted::Condition, expression), message).parse(input)?;
    // `assert(a == b, "why")` could never fail.
    if peek(input) == Some('(') && matches!(condition.kind, ExprKind::List(_)) {
        return fail(condition.span, SyntaxFault::Expected(Wanted::Condition));
    }
    let expectation =
        Expectation { condition: condition.into(), name, worth: None, is_silent: true };
    whole(rest, StatementKind::Expect(Box::new(expectation)))
}

fn expect_error(mut input: Input<'_>) -> Read<'_> {
    if at_end(input) {
        return fail(next_token(input), SyntaxFault::Missing(Wanted::Statement));
    }
    input.extra.setting.mode = Mode::Script;
    let (mut rest, inner) = piece_or_error(input);
    let span = between(input, rest);
    if let Some(label) = find_label(input.take(input.len() - rest.len())) {
        return fail(label, SyntaxFault::LabelOnExpectError);
    }
    let wrap = |inner| StatementKind::ExpectError(Box::new(inner));
    let piece = match inner {
        Ok(Piece::Whole(kind)) => Piece::Whole(wrap(Ok(Statement { kind, span }))),
        Ok(Piece::Open(kind)) => Piece::Open(wrap(Ok(Statement { kind, span }))),
        Ok(_) => return fail(span, SyntaxFault::Expected(Wanted::Statement)),
        Err(error) if error.is_unknown_command() => return fail(error.span, error.fault),
        Err(error) => {
            if block_word(&error).is_some() && rest.trim_end().to_lowercase().ends_with("end") {
                // The broken block lies on this line, and goes with its first statement.
                rest = rest.take_from(rest.len());
            }
            Piece::Whole(wrap(Err(error)))
        }
    };
    Ok((rest, piece))
}

pub fn quiet(input: Input<'_>) -> Read<'_> {
    if at_end(input) {
        return fail(next_token(input), SyntaxFault::Missing(Wanted::Statement));
    }
    nested(input, |input| {
        let (rest, inner) = piece_or_error(input);
        let span = between(input, rest);
        let wrap = |kind| StatementKind::Quiet(Box::new(Statement { kind, span }));
        match inner {
            Ok(Piece::Whole(kind)) => Ok((rest, Piece::Whole(wrap(kind)))),
            Ok(Piece::Open(kind)) => Ok((rest, Piece::Open(wrap(kind)))),
            Ok(_) => fail(span, SyntaxFault::Expected(Wanted::Statement)),
            Err(error) => Err(nom::Err::Failure(Stop::Mistake(Box::new(error)))),
        }
    })
}

/// An `as "name"` or `worth N` outside quotes.
fn find_label(mut input: Input<'_>) -> Option<crate::text::Span> {
    loop {
        let mut label = alt((
            (keyword("as"), text).map(|(span, _)| span),
            (keyword("worth"), number(false)).map(|(span, _)| span),
        ));
        if let Ok((_, span)) = label.parse(input) {
            return Some(span);
        }
        input = quoted(true)(input).or_else(|_| bare_word(input)).ok()?.0;
    }
}

pub fn opening(rest: Input<'_>, piece: Piece) -> Read<'_> {
    Ok((opt(alt((symbol(":"), any_keyword(&["then", "do"])))).parse(rest)?.0, piece))
}

pub fn repeat(input: Input<'_>) -> Read<'_> {
    let (rest, (times, _)) =
        (required(Wanted::Number, bound), opt(keyword("times"))).parse(input)?;
    opening(rest, Piece::Open(StatementKind::Repeat(times, Vec::new())))
}

pub fn repeat_while(input: Input<'_>) -> Read<'_> {
    conditional(input, |test| Piece::Open(StatementKind::While(test, Vec::new())))
}

pub fn first_arm(input: Input<'_>) -> Read<'_> {
    conditional(input, |test| Piece::Open(StatementKind::If(vec![(Some(test), Vec::new())])))
}

pub fn further_arm(input: Input<'_>) -> Read<'_> {
    conditional(input, |test| Piece::Arm(Some(test)))
}

fn conditional(input: Input<'_>, piece: fn(Expr) -> Piece) -> Read<'_> {
    let (rest, condition) = required(Wanted::Condition, expression)(input)?;
    opening(rest, piece(condition))
}

pub fn otherwise(input: Input<'_>) -> Read<'_> {
    match keyword("if")(input) {
        Ok((rest, _)) => further_arm(rest),
        Err(_) => opening(input, Piece::Arm(None)),
    }
}

pub fn end(input: Input<'_>) -> Read<'_> {
    Ok((opt(any_keyword(BLOCK_WORDS)).parse(input)?.0, Piece::End))
}

/// A loop's bound is a number like `1,000`, or any expression.
fn bound(input: Input<'_>) -> Parsed<'_, Expr> {
    let ends = |rest| {
        at_end(rest)
            || peek(rest) == Some(':')
            || range_sign(rest).is_ok()
            || any_keyword(&["times", "then", "do"])(rest).is_ok()
    };
    match amount(input) {
        Ok((rest, number)) if ends(rest) && !input.extra.setting.is_python => Ok((rest, number)),
        _ if at_end(input) => mismatch(),
        _ => values(input),
    }
}

pub fn for_each(input: Input<'_>) -> Read<'_> {
    let (rest, names) = loop_names(input)?;
    let (rest, _) = required(Wanted::Exactly("in"), keyword("in"))(rest)?;
    let (rest, first) = required(Wanted::Range, bound)(rest)?;
    let (rest, sequence) =
        match opt(preceded(range_sign, required(Wanted::Number, bound))).parse(rest)? {
            (rest, Some(last)) => (rest, Sequence::Range(first, last)),
            (rest, None) => (rest, Sequence::Items(first)),
        };
    opening(rest, Piece::Open(StatementKind::For(names, Box::new(sequence), Vec::new())))
}

pub fn give_back(input: Input<'_>) -> Read<'_> {
    if at_end(input) {
        return whole(input, StatementKind::Return(None));
    }
    values.map(|value| Piece::Whole(StatementKind::Return(Some(value)))).parse(input)
}
