//! Going on after a mistake, so that one run can report several.

use super::habits::diagnose;
use super::input::*;
use super::piece::{Piece, Role};
use super::statement::piece;
use crate::language::lexer::{Lexer, Token, TokenKind};
use crate::language::{SyntaxError, SyntaxFault};

/// A statement with a mistake.
pub struct Broken {
    pub error: SyntaxError,
    /// What it was to be, if it looks like a heading.
    pub role: Option<Role>,
}

/// Reads one piece. After a mistake, the input is left where reading can go on.
pub fn piece_or_error(input: Input<'_>) -> (Input<'_>, Result<Piece, Broken>) {
    match piece(input) {
        Ok((rest, piece)) => (rest, Ok(piece)),
        Err(failure) => {
            let (rest, broken) = recover(input, error_of(failure, input));
            (rest, Err(broken))
        }
    }
}

pub fn recover(input: Input<'_>, mut error: SyntaxError) -> (Input<'_>, Broken) {
    let (text, at) = (input.lexer.text, error.span.range().start);
    let (mut end, open) = extent(input, at);
    if let Some(bracket) = open {
        let is_cut_short = matches!(error.fault, SyntaxFault::Missing(_));
        let line_end_before = text[..at].rfind('\n').filter(|&found| found > bracket.start());
        if is_cut_short || line_end_before.is_some() {
            let closing = if bracket.text == "(" {
                ')'
            } else if bracket.text == "[" {
                ']'
            } else {
                '}'
            };
            (error.span, error.fault) = (bracket.span, SyntaxFault::Unclosed(closing));
        }
        // The line that showed the bracket to be open is a statement of its own.
        end = match line_end_before {
            _ if is_cut_short => at,
            Some(line_end) => line_end,
            None => text[at..].find('\n').map_or(text.len(), |length| at + length),
        };
    }
    let rest = input.at(end);
    (rest, Broken { role: intended_role(input, rest), error: diagnose(input, error) })
}

/// Where the statement with a mistake at the byte `at` ends, and the innermost bracket before the
/// mistake that is never closed.
fn extent(input: Input<'_>, at: usize) -> (usize, Option<Token<'_>>) {
    let (mut open, mut end) = (Vec::<Token<'_>>::new(), input.token.start());
    loop {
        let joins_lines = !open.is_empty() && !input.setting.is_one_line;
        let token = Lexer { joins_lines, ..input.lexer }.token(end);
        match (token.kind, token.text) {
            (TokenKind::End, _) => break,
            // It has swallowed the brackets that close the mistake's line.
            (TokenKind::UnclosedText, _)
                if input
                    .lexer
                    .text
                    .get(at..token.start())
                    .is_none_or(|gap| !gap.contains('\n')) =>
            {
                return (token.end(), None);
            }
            (TokenKind::Newline, _) | (_, ";") if token.start() >= at => break,
            (_, "(" | "[" | "{") if token.start() < at || !open.is_empty() => open.push(token),
            (_, ")" | "]" | "}") => drop(open.pop()),
            _ => {}
        }
        end = token.end();
    }
    (end, open.into_iter().rfind(|bracket| bracket.start() < at))
}

fn intended_role(mut input: Input<'_>, rest: Input<'_>) -> Option<Role> {
    while input.is("async") || input.is_word("quiet") {
        input = input.advance();
    }
    let word = input.token.text.to_ascii_lowercase();
    match &*word {
        _ if input.advance().is("=") => None,
        "repeat" if input.is_script() => Some(Role::Loop),
        "case" if input.setting.in_match => Some(Role::Case),
        "match" if input.advance().token.is_a_value() || rest.follows_a_colon() => {
            Some(Role::Match)
        }
        "elseif" | "elsif" => Some(Role::Elif),
        "else" if !input.advance().is(":") && !input.advance().at_end() => Some(Role::Elif),
        _ => Role::of_word(&word).or(rest.follows_a_colon().then_some(Role::Unknown)),
    }
}
