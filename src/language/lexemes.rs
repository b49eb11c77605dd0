//! A line cut into the grammar's own tokens, however incomplete it is.

use nom::Input as _;

use super::statement::command_word;
use super::tokens::{self, Input, number, peek, quoted, skip_blanks, word};
use super::{KEYWORDS, table};
use crate::text::typography::as_typed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    Command,
    Keyword,
    Name,
    Number,
    /// In quotes, or the message of `decode` or `encode`.
    Text,
    Comment,
    /// `;` or a line end.
    Separator,
    /// A blank or a sign.
    Other,
}

/// Every byte of the text is in exactly one token.
pub fn lexemes(text: &str) -> impl Iterator<Item = (Lexeme, &str)> {
    let (mut input, mut previous, mut starts_statement) =
        (tokens::line(text, 0), (Lexeme::Separator, ""), true);
    std::iter::from_fn(move || {
        let in_message = previous.0 == Lexeme::Command
            && table::find(previous.1).is_some_and(table::Spec::takes_any_text);
        let (lexeme, length) =
            next(input, starts_statement, in_message, previous.0 == Lexeme::Number)?;
        let token = &text[input.location_offset()..][..length];
        let wraps = starts_statement
            && ["quiet", "expect"].iter().any(|wrapper| wrapper.eq_ignore_ascii_case(token));
        input = input.take_from(length);
        starts_statement = match lexeme {
            Lexeme::Separator => true,
            Lexeme::Command if token.eq_ignore_ascii_case("expect") => {
                tokens::keyword("error")(input).is_ok()
            }
            _ => {
                wraps
                    || (starts_statement
                        && (token.trim().is_empty() || token.eq_ignore_ascii_case("error")))
            }
        };
        previous = (lexeme, token);
        Some(previous)
    })
}

fn next(
    input: Input<'_>,
    starts_statement: bool,
    in_message: bool,
    follows_number: bool,
) -> Option<(Lexeme, usize)> {
    let (first, line) =
        (input.chars().next()?, input.take(input.find('\n').unwrap_or(input.len())));
    let before = |rest: Input<'_>| line.len() - rest.len();
    Some(match as_typed(first) {
        '\n' => (Lexeme::Separator, 1),
        _ if in_message => (Lexeme::Text, line.len()),
        ';' => (Lexeme::Separator, 1),
        '#' => (Lexeme::Comment, line.len()),
        _ if skip_blanks(line).len() < line.len() => (Lexeme::Other, before(skip_blanks(line))),
        // In `5'8"` they are feet and inches.
        '"' | '\'' if !follows_number => {
            (Lexeme::Text, quoted(true)(line).map_or(line.len(), |(rest, _)| before(rest)))
        }
        _ if let Ok((rest, _)) = number(false)(line) => (Lexeme::Number, before(rest)),
        _ if let Some((rest, _)) =
            command_word(line).filter(|_| starts_statement && peek(line) != Some('?')) =>
        {
            (Lexeme::Command, before(rest))
        }
        _ if let Ok((rest, found)) = word(line) => (
            if KEYWORDS.contains(&&*found.to_lowercase()) { Lexeme::Keyword } else { Lexeme::Name },
            before(rest),
        ),
        _ => (Lexeme::Other, first.len_utf8()),
    })
}
