//! Cutting one line into statements and the pieces of blocks.

use nom::Input as _;

use super::commands::{Read, done};
use super::expression::expression;
use super::scripting::{assignment, assignment_sign};
use super::table::{self, Spec};
use super::tokens::*;
use super::*;
use crate::limits::Limit;
use crate::text::Span;

#[derive(Debug)]
pub enum Piece {
    Whole(StatementKind),
    /// A block's first line, with its body still empty.
    Open(StatementKind),
    /// `elif`, or `else`.
    Arm(Option<Expr>),
    End,
}

pub type Pieces = Vec<Result<(Piece, Span), SyntaxError>>;

/// Reads a line that starts at byte `base` of its source, up to its first error.
pub fn pieces(text: &str, base: usize, mode: Mode) -> Pieces {
    if let Err(limit) = Limit::LineBytes.check(text.len()) {
        return vec![Err(SyntaxError::new(Span::new(base..base), Fault::Limit(limit)))];
    }
    let (mut input, mut found, mut failed) = (line(text, base), Vec::new(), false);
    loop {
        while let Ok((rest, _)) = symbol(";")(input) {
            input = rest;
        }
        if at_end(input) {
            return found;
        }
        let (rest, piece) = piece_or_error(input, mode);
        // After an error, only what opens or closes a block still matters.
        if !failed || piece.is_ok() {
            failed |= piece.is_err();
            found.push(piece.map(|piece| (piece, between(input, rest))));
        }
        input = rest;
    }
}

pub fn opens_block(error: &SyntaxError) -> bool {
    error.command.is_some_and(|spec| ["repeat", "while", "for", "if"].contains(&spec.word))
}

/// Reads one statement. After an error, the input is left at the statement's end.
pub fn piece_or_error(input: Input<'_>, mode: Mode) -> (Input<'_>, Result<Piece, SyntaxError>) {
    let command = command_word(input, mode);
    let read = match command {
        Some((rest, spec)) => arguments(input, rest, spec),
        None => without_command_word(input, mode),
    };
    let mut error = match read {
        Ok((rest, piece)) if at_end(rest) || follows_colon(input, rest) => {
            return (rest, Ok(piece));
        }
        Ok((rest, _)) => SyntaxError::new(next_token(rest), leftover(rest)),
        Err(nom::Err::Failure(Stop::Mistake(error))) => *error,
        Err(_) => SyntaxError::new(next_token(input), Fault::Unexpected),
    };
    error.command = command.map(|(_, spec)| spec);
    (skip_statement(input), Err(error))
}

/// `if over: bank; end` needs no `;` after its colon.
fn follows_colon(input: Input<'_>, rest: Input<'_>) -> bool {
    input[..input.len() - rest.len()].ends_with(':')
        && any_keyword(&["repeat", "while", "for", "if", "elif", "else"])(input).is_ok()
}

fn command_word(input: Input<'_>, mode: Mode) -> Option<(Input<'_>, &'static Spec)> {
    if let Ok((rest, _)) = symbol("?")(input) {
        return Some((rest, table::find("help")?));
    }
    let (rest, found) = word(input).ok()?;
    let is_call = mode == Mode::Prompt
        && rest.starts_with('(')
        && Function::named(&found.to_lowercase()).is_some()
        && expression(input).is_ok_and(|(rest, _)| at_end(rest));
    Some((rest, table::find(&found).filter(|_| !is_call)?))
}

fn arguments<'a>(start: Input<'a>, input: Input<'a>, spec: &Spec) -> Read<'a> {
    let takes_any_text = Function::named(spec.word).is_some();
    if !takes_any_text && assignment_sign(input).is_ok() {
        return fail(between(start, input), Fault::CommandAsName);
    }
    // `exit()` and `roll()`, from habit.
    let called = symbol("()")(input).ok().filter(|&(rest, _)| !takes_any_text && at_end(rest));
    let input = called.map_or(input, |(rest, _)| rest);
    (spec.read)(input).map_err(|stop| {
        stop.map(|stop| match stop {
            Stop::Mistake(mut error) if at_end(input) => {
                if let Fault::Missing(wanted) = error.fault {
                    error.fault = Fault::NoArguments(wanted);
                }
                Stop::Mistake(error)
            }
            other => other,
        })
    })
}

fn without_command_word(input: Input<'_>, mode: Mode) -> Read<'_> {
    let first_word = word(input).ok();
    if first_word.is_some_and(|(rest, _)| assignment_sign(rest).is_ok()) {
        return assignment(input);
    }
    let no_command = || {
        let typed = bare_word(input).map(|(_, (typed, _))| typed).unwrap_or_default();
        fail(next_token(input), Fault::UnknownCommand { typed, suggestion: None })
    };
    // `cupons -1` is also a subtraction.
    let is_misspelt = || {
        first_word.is_some_and(|(rest, found)| {
            rest.starts_with(" -") && !rest.starts_with(" - ") && table::suggest(&found).is_some()
        })
    };
    // `fairground --help` is a shell command typed in the wrong place, not a subtraction.
    let may_show = mode == Mode::Prompt && keyword("fairground")(input).is_err();
    match (expression(input), first_word) {
        (Ok((rest, value)), _) if at_end(rest) && may_show => {
            Ok((rest, Piece::Whole(StatementKind::Show(value))))
        }
        (Ok((rest, value)), _) if at_end(rest) && matches!(value.kind, ExprKind::Int(_)) => {
            done(rest, Command::Choose(value))
        }
        (Ok((rest, value)), _)
            if at_end(rest) && !matches!(value.kind, ExprKind::Name(_)) && !is_misspelt() =>
        {
            fail(value.span, Fault::BareExpression)
        }
        (parsed, Some((rest, _))) if may_show && peek(rest).is_some_and(is_operator) => {
            parsed.map(|(rest, value)| (rest, Piece::Whole(StatementKind::Show(value))))
        }
        (_, Some((_, found))) => {
            let suggestion = table::suggest(&found);
            fail(span_of(found), Fault::UnknownCommand { typed: found.to_string(), suggestion })
        }
        (Err(nom::Err::Error(_)), None) => no_command(),
        (_, None) if mode == Mode::Script => no_command(),
        (parsed, None) => {
            parsed.map(|(rest, value)| (rest, Piece::Whole(StatementKind::Show(value))))
        }
    }
}

fn is_operator(character: char) -> bool {
    "+-*/%<>=!&|^([.".contains(character)
}

/// What is wrong with text that follows a complete statement.
fn leftover(rest: Input<'_>) -> Fault {
    match peek(rest) {
        Some('{' | '}') => Fault::Foreign("end"),
        Some('+' | '-' | '*' | '/' | '%') => Fault::NeedsParentheses,
        _ => Fault::Unexpected,
    }
}

fn skip_statement(input: Input<'_>) -> Input<'_> {
    let mut quote = None;
    let end = input.find(|found| match (quote, crate::text::typography::as_typed(found)) {
        (None, ';' | '#') => true,
        (None, opening @ ('"' | '\'')) => quote.replace(opening).is_some(),
        (Some(opening), closing) if opening == closing => quote.take().is_none(),
        _ => false,
    });
    input.take_from(end.unwrap_or(input.len()))
}
