//! The kinds of argument that commands take. Some are read as they were typed, and not as tokens.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};

use super::brackets::{Spacing, primary};
use super::input::*;
use super::numbers::quantity;
use crate::dice::{Group, Pool};
use crate::language::lexer::{Quotes, TokenKind, after_digits, starts_with_a_digit};
use crate::language::*;
use crate::text::typography::{as_typed, is_blank};
use crate::text::{Span, closest};

fn signed(input: Input<'_>, grouped: bool) -> Parsed<'_, Expr> {
    let mut unsigned = alt((quantity(grouped), |input| primary(input, Spacing::Tight)));
    if !input.is("-") {
        return unsigned.parse(input);
    }
    let (rest, number) = required(Wanted::Number, unsigned)(input.advance())?;
    node(input, rest, ExprKind::Unary(Sign::Minus, Box::new(number)))
}

/// A literal, a variable, or an expression in parentheses.
pub fn amount(input: Input<'_>) -> Parsed<'_, Expr> {
    signed(input, true)
}

/// An [`amount`] among others, where a comma separates and cannot group thousands.
pub fn listed_amount(input: Input<'_>) -> Parsed<'_, Expr> {
    signed(input, false)
}

pub fn range_sign(input: Input<'_>) -> Parsed<'_, Span> {
    word(&["..", "...", "…", "to"])(input)
}

/// These characters, whatever token they are part of, as the `'` and the `"` of `5'8"`.
pub fn characters<'a>(expected: &'static str) -> impl Fn(Input<'a>) -> Parsed<'a, Span> {
    move |input| {
        let mut rest = input.raw();
        for wanted in expected.chars() {
            rest =
                rest.strip_prefix(|found| as_typed(found) == wanted).map_or_else(mismatch, Ok)?;
        }
        let rest = input.at(input.lexer.text.len() - rest.len());
        Ok((rest, input.to(rest)))
    }
}

/// Everything up to the next blank or the end of the statement.
pub fn bare_word(input: Input<'_>) -> Parsed<'_, FileName> {
    let typed = input.raw().split(|next| is_blank(next) || matches!(next, ';' | '#')).next();
    let typed = typed.filter(|typed| !typed.is_empty()).map_or_else(mismatch, Ok)?;
    let rest = input.at(input.token.start() + typed.len());
    Ok((rest, FileName { name: typed.chars().map(as_typed).collect(), span: input.to(rest) }))
}

/// A word from a fixed set. Any other word is an error that lists the set.
pub fn one_of_words<'a, T>(
    what: &'static str,
    known: &'static [&'static str],
    meaning: impl Fn(&str) -> Option<T>,
) -> impl Fn(Input<'a>) -> Parsed<'a, T> {
    move |input| match meaning(&input.token.text.to_lowercase()) {
        _ if !input.token.is_a_word() => mismatch(),
        Some(meant) => Ok((input.advance(), meant)),
        None => {
            let suggestion = closest(input.token.text, known.iter().copied());
            fail(input.here(), SyntaxFault::Unknown { what, known, suggestion })
        }
    }
}

fn starts_with_a_quote(input: Input<'_>) -> bool {
    input.raw().starts_with(|first| matches!(as_typed(first), '"' | '\''))
}

pub fn word_argument(input: Input<'_>) -> Parsed<'_, Expr> {
    let names_a_fact = input.is_word("last") && input.raw()["last".len()..].starts_with('.');
    let has_fields = input.token.kind == TokenKind::Text && input.token.text.contains('{');
    if names_a_fact || has_fields || input.is("(") || starts_with_a_quote(input) {
        return primary(input, Spacing::Tight);
    }
    bare_word
        .map(|FileName { name, span }| Expr { kind: ExprKind::Word(name.into()), span })
        .parse(input)
}

/// A [`word_argument`] in which a word that is all number is that number.
pub fn word_or_number(input: Input<'_>) -> Parsed<'_, Expr> {
    if (starts_with_a_digit(input.token.text) || input.is("-"))
        && let Ok((rest, number)) = listed_amount(input)
        && (rest.at_end() || !rest.touches())
    {
        return Ok((rest, number));
    }
    word_argument(input)
}

/// A file's name, in which a backslash is no escape.
pub fn file(input: Input<'_>) -> Parsed<'_, FileName> {
    let raw = input.raw();
    let Some(quotes) = Quotes::opening(raw).filter(|_| starts_with_a_quote(input)) else {
        return bare_word(input);
    };
    let (quotes, inside) = (quotes.as_closed_in(raw), &raw[quotes.opening..]);
    let mut on_the_line = inside.char_indices().take_while(|&(_, found)| found != '\n');
    let start = input.token.start();
    match on_the_line.find_map(|(at, _)| Some((at, quotes.closing(&inside[at..])?))) {
        Some((length, closing)) => {
            let rest = input.at(start + quotes.opening + length + closing);
            Ok((rest, FileName { name: inside[..length].to_owned(), span: input.to(rest) }))
        }
        None => fail(Span::new(start..start + quotes.opening), SyntaxFault::UnclosedText),
    }
}

/// The rest of the line exactly as typed, unwrapped if it has a lone `"` at each end.
pub fn message(input: Input<'_>) -> Parsed<'_, Message> {
    let line = input.lexer.text[input.read..].split('\n').next().unwrap_or_default();
    let end = input.read + line.trim_end_matches(is_blank).len();
    let typed = line.trim_matches(is_blank);
    if typed.is_empty() {
        return mismatch();
    }
    let is_quote = |found: char| as_typed(found) == '"';
    let (text, after) =
        match typed.strip_prefix(is_quote).map(|rest| (rest.strip_suffix(is_quote), rest)) {
            Some((Some(inside), rest))
                if !inside.is_empty()
                    && !inside.starts_with(is_quote)
                    && !inside.ends_with(is_quote) =>
            {
                (inside, rest.len() - inside.len())
            }
            _ => (typed, 0),
        };
    let span = Span::new(end - after - text.len()..end - after);
    Ok((input.at(end), Message { typed: Arc::from(typed), text: text.to_owned(), span }))
}

enum Term {
    Dice { count: u16, sides: u16 },
    Bonus(i128),
}

fn dice_term(input: Input<'_>) -> Parsed<'_, Term> {
    /// The number that a text starts with, and what follows it.
    fn size(text: &str) -> Option<(u16, &str)> {
        let rest = starts_with_a_digit(text).then(|| after_digits(text, 10))?;
        // Whatever is too large for the type is past the limit too.
        Some((text[..text.len() - rest.len()].replace('_', "").parse().unwrap_or(u16::MAX), rest))
    }
    let (count, rest) = size(input.raw()).unwrap_or((1, input.raw()));
    let (sides, rest) = rest.strip_prefix(['d', 'D']).and_then(size).map_or_else(mismatch, Ok)?;
    Ok((input.at(input.lexer.text.len() - rest.len()), Term::Dice { count, sides }))
}

fn bonus_term(input: Input<'_>) -> Parsed<'_, Term> {
    let (rest, number) = quantity(false)(input)?;
    match number.kind {
        ExprKind::Int(bonus) => Ok((rest, Term::Bonus(bonus.into()))),
        ExprKind::Big(_) => Ok((rest, Term::Bonus(u64::MAX.into()))),
        _ => mismatch(),
    }
}

/// Free dice, such as `2d6+1` or `d9 + d6`.
pub fn notation(input: Input<'_>) -> Parsed<'_, Notation> {
    let (rest, first) = dice_term(input)?;
    let subtracts = alt((value(false, token("+")), value(true, token("-"))));
    let (rest, more) =
        many(rest, (subtracts, required(Wanted::Dice, alt((dice_term, bonus_term)))))?;
    let (mut groups, mut bonus) = (Vec::new(), 0);
    for (subtracted, term) in std::iter::once((false, first)).chain(more) {
        match term {
            Term::Dice { count, sides } => groups.push(Group { count, sides, subtracted }),
            Term::Bonus(amount) => bonus += if subtracted { -amount } else { amount },
        }
    }
    Ok((rest, Notation { pool: Pool::new(groups, bonus), span: input.to(rest) }))
}

/// One argument or more.
pub fn several<'a>(
    input: Input<'a>,
    one: fn(Input<'a>) -> Parsed<'a, Expr>,
) -> Parsed<'a, Vec<Expr>> {
    let (rest, all) = many(input, (one, opt(token(","))).map(|(found, _)| found))?;
    if all.is_empty() { mismatch() } else { Ok((rest, all)) }
}
