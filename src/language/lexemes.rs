//! A script's line cut into pieces to colour and to complete, however unfinished it is.

use super::grammar::{Input, Setting, command_word};
use super::lexer::TokenKind;
use super::names::is_script_literal;
use super::table::{self, Spec};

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

/// Every byte of the text is in exactly one piece.
pub fn lexemes(text: &str) -> impl Iterator<Item = (Lexeme, &str)> {
    let mut input = Input::new(text, 0, Setting::default());
    let (mut previous, mut starts_statement) = ((Lexeme::Separator, ""), true);
    std::iter::from_fn(move || {
        let rest = &text[input.read..];
        let (lexeme, length) = next(input, rest, previous, starts_statement)?;
        let (piece, after) = (&rest[..length], input.at(input.read + length));
        starts_statement = match lexeme {
            Lexeme::Separator => true,
            _ if !input.touches() => starts_statement,
            Lexeme::Command if input.is_word("expect") => after.is_word("error"),
            _ => starts_statement && (input.is_word("quiet") || input.is_word("error")),
        };
        (input, previous) = (after, (lexeme, piece));
        Some(previous)
    })
}

fn next(
    input: Input<'_>,
    rest: &str,
    previous: (Lexeme, &str),
    starts_statement: bool,
) -> Option<(Lexeme, usize)> {
    let first = rest.chars().next()?;
    let to_line_end = || rest.find('\n').unwrap_or(rest.len());
    if first != '\n'
        && previous.0 == Lexeme::Command
        && table::find(previous.1).is_some_and(Spec::takes_any_text)
    {
        return Some((Lexeme::Text, to_line_end()));
    } else if first == '#' {
        return Some((Lexeme::Comment, to_line_end()));
    } else if !input.touches() {
        let gap = &rest[..input.token.start() - input.read];
        return Some((Lexeme::Other, gap.find('#').unwrap_or(gap.len())));
    }
    let typed = input.token.text;
    let lexeme = match input.token.kind {
        TokenKind::Newline => Lexeme::Separator,
        TokenKind::Sign if typed == ";" => Lexeme::Separator,
        // In `5'8"` they are feet and inches.
        TokenKind::Text | TokenKind::UnclosedText if previous.0 == Lexeme::Number => {
            return Some((Lexeme::Other, first.len_utf8()));
        }
        TokenKind::Text | TokenKind::UnclosedText => Lexeme::Text,
        TokenKind::Number => Lexeme::Number,
        TokenKind::Keyword if starts_statement && table::find(typed).is_some() => Lexeme::Command,
        TokenKind::Keyword => Lexeme::Keyword,
        TokenKind::Name if starts_statement && command_word(input).is_some() => Lexeme::Command,
        TokenKind::Name if is_script_literal(typed) => Lexeme::Keyword,
        TokenKind::Name => Lexeme::Name,
        // What is completed after a dot or a bracket is found by single signs.
        _ => return Some((Lexeme::Other, first.len_utf8())),
    };
    Some((lexeme, typed.len()))
}
