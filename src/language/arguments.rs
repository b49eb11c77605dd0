//! The kinds of argument that commands take.

use std::sync::Arc;

use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{opt, value};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{Input as _, Parser};

use super::expression::negative;
use super::expression::operand::{accessed, template};
use super::tokens::*;
use super::{Expr, ExprKind, FileName, Message, Notation, Wanted};
use crate::dice::{Group, Pool};
use crate::text::typography::{as_typed, is_blank};

fn signed(input: Input<'_>, grouped: bool) -> Parsed<'_, Expr> {
    let unsigned = |input| alt((number(grouped), accessed)).parse(input);
    alt((|input| negative(input, unsigned), unsigned)).parse(input)
}

/// A literal, a variable, or an expression in parentheses.
pub fn amount(input: Input<'_>) -> Parsed<'_, Expr> {
    signed(input, true)
}

/// An [`amount`] among others, where a comma separates and cannot group thousands.
pub fn listed_amount(input: Input<'_>) -> Parsed<'_, Expr> {
    signed(input, false)
}

pub fn range_sign(input: Input<'_>) -> Parsed<'_, ()> {
    value((), alt((symbol("..."), symbol(".."), symbol("…"), keyword("to")))).parse(input)
}

pub fn word_argument(input: Input<'_>) -> Parsed<'_, Expr> {
    let names_a_fact = preceded(keyword("last"), one_of(".")).parse(input).is_ok();
    let has_fields = matches!(template(input), Ok((_, ExprKind::Template(_))));
    if names_a_fact || has_fields || matches!(peek(input), Some('(' | '"' | '\'')) {
        return accessed(input);
    }
    bare_word.map(|(text, span)| Expr { kind: ExprKind::Word(text.into()), span }).parse(input)
}

/// A [`word_argument`] in which a word that is all number is that number.
pub fn word_or_number(input: Input<'_>) -> Parsed<'_, Expr> {
    match listed_amount(input) {
        Ok((rest, number))
            if matches!(peek(input), Some('0'..='9' | '-'))
                && (at_end(rest) || rest.starts_with(is_blank)) =>
        {
            Ok((rest, number))
        }
        _ => word_argument(input),
    }
}

pub fn file(input: Input<'_>) -> Parsed<'_, FileName> {
    alt((quoted(false), bare_word)).map(|(name, span)| FileName { name, span }).parse(input)
}

/// The rest of the line exactly as typed, unwrapped if it has a lone `"` at each end.
pub fn message(input: Input<'_>) -> Parsed<'_, Message> {
    let input = skip_blanks(input);
    let typed = input.take(input.trim_end_matches(is_blank).len());
    if typed.is_empty() {
        return mismatch();
    }
    let is_quote = |found: char| as_typed(found) == '"';
    let inside = typed.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
    let lone = |inside: &&str| {
        !inside.is_empty() && !inside.starts_with(is_quote) && !inside.ends_with(is_quote)
    };
    let text = match (inside.filter(lone), typed.chars().next()) {
        (Some(inside), Some(quote)) => typed.take_from(quote.len_utf8()).take(inside.len()),
        _ => typed,
    };
    let message =
        Message { typed: Arc::from(*typed), text: (*text).to_owned(), span: span_of(text) };
    Ok((input.take_from(input.len()), message))
}

enum Term {
    Dice { count: u16, sides: u16 },
    Bonus(i128),
}

fn dice_term(input: Input<'_>) -> Parsed<'_, Term> {
    // Whatever is too large for the type is past the limit too.
    let size = |text: Input<'_>| text.replace('_', "").parse().unwrap_or(u16::MAX);
    let (rest, (count, _, sides)) =
        (opt(digits), one_of("dD"), digits).parse(skip_blanks(input))?;
    Ok((rest, Term::Dice { count: count.map_or(1, size), sides: size(sides) }))
}

fn bonus_term(input: Input<'_>) -> Parsed<'_, Term> {
    match number(false)(input)? {
        (rest, Expr { kind: ExprKind::Int(bonus), .. }) => Ok((rest, Term::Bonus(bonus.into()))),
        (rest, Expr { kind: ExprKind::TooLarge, .. }) => Ok((rest, Term::Bonus(u64::MAX.into()))),
        _ => mismatch(),
    }
}

/// Free dice, such as `2d6+1` or `d9 + d6`.
pub fn notation(input: Input<'_>) -> Parsed<'_, Notation> {
    let (rest, first) = dice_term(input)?;
    let subtracts = alt((value(false, symbol("+")), value(true, symbol("-"))));
    let (rest, more) =
        many0((subtracts, required(Wanted::Dice, alt((dice_term, bonus_term))))).parse(rest)?;
    let (mut groups, mut bonus) = (Vec::new(), 0);
    for (subtracted, term) in std::iter::once((false, first)).chain(more) {
        match term {
            Term::Dice { count, sides } => groups.push(Group { count, sides, subtracted }),
            Term::Bonus(amount) => bonus += if subtracted { -amount } else { amount },
        }
    }
    Ok((rest, Notation { pool: Pool::new(groups, bonus), span: between(input, rest) }))
}
