//! The smallest parsers: blanks, words, symbols, numbers and quoted text.
//!
//! Each skips the blanks before it, and reads a word processor's substitutes as what was typed.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0_count, many1_count};
use nom::{Input as _, Parser};
use nom_locate::LocatedSpan;
use unicode_normalization::char::is_combining_mark;

use super::quotes::TRIPLE;
pub use super::quotes::unquoted;
use super::{Expr, ExprKind, SyntaxError, SyntaxFault, Wanted};
use crate::limits::Limit;
use crate::text::Span;
use crate::text::typography::{as_typed, is_blank};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Script,
    /// A bare expression is a statement too.
    Prompt,
}

/// Where a statement stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    pub mode: Mode,
    pub in_function: bool,
    pub in_loop: bool,
    /// The text is laid out as Python, so `[1,100]` has two items and `decode = 1` sets a variable.
    pub is_python: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    /// Where the line starts in its source.
    base: u32,
    depth: u32,
    pub setting: Setting,
    /// Directly inside a call's brackets, where `range(1,100)` has two arguments.
    pub in_call: bool,
}

/// What is left of one line.
pub type Input<'a> = LocatedSpan<&'a str, Context>;

/// Why a parser stopped. A mismatch lets the next alternative try, and costs nothing to make.
#[derive(Debug)]
pub enum Stop {
    Mismatch,
    Mistake(Box<SyntaxError>),
}

pub type Parsed<'a, T> = nom::IResult<Input<'a>, T, Stop>;

impl ParseError<Input<'_>> for Stop {
    fn from_error_kind(_: Input<'_>, _: ErrorKind) -> Self {
        Self::Mismatch
    }

    fn append(_: Input<'_>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub fn line(text: &str, base: usize) -> Input<'_> {
    Input::new_extra(text, Context { base: base as u32, ..Context::default() })
}

pub fn mismatch<'a, T>() -> Parsed<'a, T> {
    Err(nom::Err::Error(Stop::Mismatch))
}

pub fn fail<'a, T>(span: Span, fault: SyntaxFault) -> Parsed<'a, T> {
    Err(nom::Err::Failure(Stop::Mistake(Box::new(SyntaxError::new(span, fault)))))
}

fn offset(input: Input<'_>) -> usize {
    input.extra.base as usize + input.location_offset()
}

/// The text that was read between two points, without the blanks before it.
pub fn between(start: Input<'_>, end: Input<'_>) -> Span {
    Span::new(offset(skip_blanks(start)).min(offset(end))..offset(end))
}

pub fn span_of(token: Input<'_>) -> Span {
    Span::new(offset(token)..offset(token) + token.len())
}

pub fn skip_blanks(input: Input<'_>) -> Input<'_> {
    match input.len() - input.trim_start_matches(is_blank).len() {
        0 => input,
        blanks => input.take_from(blanks),
    }
}

pub fn peek(input: Input<'_>) -> Option<char> {
    input.trim_start_matches(is_blank).chars().next().map(as_typed)
}

pub fn at_end(input: Input<'_>) -> bool {
    matches!(peek(input), None | Some(';' | '#'))
}

/// The word or the one character that comes next, for an error to point at.
pub fn next_token(input: Input<'_>) -> Span {
    if at_end(input) {
        return Span::new(offset(input)..offset(input));
    }
    let input = skip_blanks(input);
    let word = input.len() - input.trim_start_matches(is_word_character).len();
    span_of(input.take(word.max(input.chars().next().map_or(0, char::len_utf8))))
}

/// Turns a mismatch into an error that says what was wanted.
pub fn required<'a, T>(
    wanted: Wanted,
    mut parser: impl Parser<Input<'a>, Output = T, Error = Stop>,
) -> impl FnMut(Input<'a>) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) if at_end(input) => {
            fail(next_token(input), SyntaxFault::Missing(wanted))
        }
        Err(nom::Err::Error(_)) => fail(next_token(input), SyntaxFault::Expected(wanted)),
        other => other,
    }
}

/// Runs a parser one level deeper, within the limit on nesting.
pub fn nested<'a, T>(
    mut input: Input<'a>,
    parser: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    input.extra.depth += 1;
    if let Err(limit) = Limit::Nesting.check(input.extra.depth) {
        return fail(next_token(input), SyntaxFault::Limit(limit));
    }
    let (mut rest, value) = parser(input)?;
    rest.extra.depth -= 1;
    Ok((rest, value))
}

/// The mistake that stopped a parser, if it was more than a mismatch.
pub fn mistake_of<'p, T>(parsed: &'p mut Parsed<'_, T>) -> Option<&'p mut SyntaxError> {
    if let Err(nom::Err::Failure(Stop::Mistake(error))) = parsed { Some(error) } else { None }
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || character == '_'
        || (!character.is_ascii() && is_combining_mark(character))
}

pub fn word(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    let first = satisfy(|first| first.is_alphabetic() || first == '_');
    recognize((first, take_while(is_word_character))).parse(skip_blanks(input))
}

pub fn keyword<'a>(expected: &'static str) -> impl Fn(Input<'a>) -> Parsed<'a, Span> + Copy {
    move |input| {
        let input = skip_blanks(input);
        match input.split_at_checked(expected.len()) {
            Some((found, after))
                if found.eq_ignore_ascii_case(expected)
                    && !after.starts_with(is_word_character) =>
            {
                let (rest, found) = input.take_split(expected.len());
                Ok((rest, span_of(found)))
            }
            _ => mismatch(),
        }
    }
}

pub fn any_keyword<'a>(words: &'static [&'static str]) -> impl Fn(Input<'a>) -> Parsed<'a, Span> {
    move |input| words.iter().find_map(|word| keyword(word)(input).ok()).map_or_else(mismatch, Ok)
}

pub fn symbol<'a>(expected: &'static str) -> impl Fn(Input<'a>) -> Parsed<'a, Span> + Copy {
    move |input| {
        let (input, mut length) = (skip_blanks(input), 0);
        for wanted in expected.chars() {
            match input[length..].chars().next() {
                Some(found) if as_typed(found) == wanted => length += found.len_utf8(),
                _ => return mismatch(),
            }
        }
        let (rest, found) = input.take_split(length);
        Ok((rest, span_of(found)))
    }
}

pub fn digits(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    recognize((digit1, many0_count((char('_'), digit1)))).parse(input)
}

/// A comma and exactly three digits, as in `10,000`.
pub fn thousands(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    let digit = || satisfy(|digit| digit.is_ascii_digit());
    recognize((char(','), digit(), digit(), digit(), not(digit()))).parse(input)
}

/// A number without a sign. With `grouped`, commas may separate its thousands.
pub fn number<'a>(grouped: bool) -> impl Fn(Input<'a>) -> Parsed<'a, Expr> {
    move |input| {
        let groups = |input| if grouped { many1_count(thousands).parse(input) } else { mismatch() };
        let fraction = || (char('.'), digits);
        let exponent =
            (one_of("eE"), opt(satisfy(|sign| matches!(as_typed(sign), '+' | '-'))), digit1);
        let mantissa =
            alt((recognize((digits, opt(groups), opt(fraction()))), recognize(fraction())));
        let (rest, text) = recognize((mantissa, opt(exponent))).parse(skip_blanks(input))?;
        Ok((rest, Expr { kind: value_of_number(&text), span: span_of(text) }))
    }
}

/// `1e4` and `2.5e3` are whole numbers, worked out exactly; `2.0` is a decimal.
fn value_of_number(text: &str) -> ExprKind {
    if let Ok(whole) = text.parse() {
        return ExprKind::Int(whole);
    }
    let text: String = text.chars().filter(|mark| !"_,".contains(*mark)).map(as_typed).collect();
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros =
        exponent.parse::<u32>().ok().and_then(|power| power.checked_sub(fraction.len() as u32));
    let kind = match zeros {
        Some(zeros) => [whole, fraction]
            .concat()
            .parse::<i64>()
            .ok()
            .and_then(|digits| digits.checked_mul(10i64.checked_pow(zeros)?).map(ExprKind::Int)),
        None => text.parse().ok().filter(|value: &f64| value.is_finite()).map(ExprKind::Decimal),
    };
    kind.unwrap_or(ExprKind::TooLarge)
}

/// Text in quotes. With `escapes`, a backslash works as it does in Python.
pub fn quoted<'a>(escapes: bool) -> impl Fn(Input<'a>) -> Parsed<'a, (String, Span)> {
    move |start| {
        let (inside, opening) =
            satisfy(|quote| matches!(as_typed(quote), '"' | '\''))(skip_blanks(start))?;
        let quote = as_typed(opening);
        // Between straight quotes a curly one is text, unless nothing else closes them.
        let straight =
            (opening == quote).then(|| read_until(&inside, escapes, |found| found == quote));
        let straight = straight.flatten();
        match straight.or_else(|| read_until(&inside, escapes, |found| as_typed(found) == quote)) {
            Some((text, length)) => {
                let rest = inside.take_from(length);
                Ok((rest, (text, between(start, rest))))
            }
            None => fail(next_token(start), SyntaxFault::UnclosedText),
        }
    }
}

/// Text between three quotes, which may have several lines. It is given as it is typed.
pub fn triple_quoted(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    let start = skip_blanks(input);
    let Some(quotes) = TRIPLE.into_iter().find(|quotes| start.starts_with(quotes)) else {
        return mismatch();
    };
    let (inside, mut is_escaped) = (start.take_from(quotes.len()), false);
    let end = inside.char_indices().find(|&(at, found)| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && found == '\\';
        !was_escaped && inside[at..].starts_with(quotes)
    });
    match end {
        Some((at, _)) => Ok((inside.take_from(at + quotes.len()), inside.take(at))),
        None => fail(span_of(start.take(quotes.len())), SyntaxFault::UnclosedText),
    }
}

pub fn unescaped(typed: &str) -> String {
    let (mut text, mut characters) = (String::new(), typed.chars());
    while let Some(found) = characters.next() {
        match found {
            '\\' => push_escaped(&mut text, characters.next().unwrap_or(found)),
            _ => text.push(found),
        }
    }
    text
}

fn read_until(
    inside: &str,
    escapes: bool,
    closes: impl Fn(char) -> bool,
) -> Option<(String, usize)> {
    let (mut text, mut characters) = (String::new(), inside.char_indices());
    loop {
        match characters.next()? {
            (at, found) if closes(found) => return Some((text, at + found.len_utf8())),
            (_, '\\') if escapes => push_escaped(&mut text, characters.next()?.1),
            (_, '\n') => return None,
            (_, found) => text.push(found),
        }
    }
}

/// Adds what a backslash and the character after it stand for.
pub fn push_escaped(text: &mut String, escaped: char) {
    match escaped {
        '\n' => {}
        'n' => text.push('\n'),
        'r' => text.push('\r'),
        't' => text.push('\t'),
        plain if plain == '\\' || matches!(as_typed(plain), '"' | '\'') => text.push(plain),
        other => text.extend(['\\', other]),
    }
}

/// Everything up to the next blank or the end of the statement.
pub fn bare_word(input: Input<'_>) -> Parsed<'_, (String, Span)> {
    let fits = |found: char| !is_blank(found) && !matches!(found, ';' | '#');
    let (rest, text) = take_while1(fits)(skip_blanks(input))?;
    Ok((rest, (text.chars().map(as_typed).collect(), span_of(text))))
}
