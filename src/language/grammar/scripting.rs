//! What a script adds to Python's statements, and where its words are names instead.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::arguments::{bare_word, file};
use super::brackets::{Spacing, primary};
use super::expression::{expression, values};
use super::headings::{bound, opens};
use super::input::*;
use super::numbers::quantity;
use super::piece::*;
use super::recovery::recover;
use super::simple::{assignment_or_value, is_an_assignment_sign};
use super::statement::{ended, piece};
use super::strings::text;
use crate::language::lexer::TokenKind;
use crate::language::table::{self, Spec};
use crate::language::*;
use crate::text::Span;
use crate::text::typography::is_blank;

/// The command that a statement starts with, unless its word is used as a name.
pub fn command_word(input: Input<'_>) -> Option<&'static Spec> {
    let typed = match input.token.kind {
        _ if !input.is_script() => return None,
        TokenKind::Name => input.token.text,
        TokenKind::Stray if input.is("?") => return table::find("help"),
        _ => return None,
    };
    let spec = table::find(typed).filter(|spec| spec.is_own())?;
    let rest = input.advance();
    let is_a_name = match rest.token.text {
        _ if spec.takes_any_text() && input.raw()[typed.len()..].starts_with(is_blank) => false,
        "[" | "." if rest.touches() => true,
        "[" | "." => values(input).is_ok_and(|(rest, _)| is_an_assignment_sign(rest)),
        "(" => spec.word == "end",
        "," | ":" => true,
        _ => is_an_assignment_sign(rest),
    };
    (!is_a_name).then_some(spec)
}

/// A statement that starts with one of Fairground's own words.
pub fn own_statement<'a>(input: Input<'a>, spec: &'static Spec) -> Read<'a> {
    let after_word = input.advance();
    if !after_word.is("(") || input.is("?") {
        return command(after_word, spec);
    } else if spec.word == "print" {
        return print_with_brackets(input, spec);
    }
    let as_command = command(after_word, spec);
    if !after_word.touches() {
        return as_command;
    }
    // `play(20)` may call a function that has a command's name. Only running it can tell.
    let (rest, call) = match primary(input, Spacing::Free) {
        Ok((rest, call)) if rest.at_end() && call.called_name().is_some() => (rest, call),
        _ => return as_command.or_else(|failure| without_command_word(input).or(Err(failure))),
    };
    let has_one_argument = matches!(&call.kind, ExprKind::Call(_, all) if all.len() == 1);
    let otherwise = match as_command {
        // The message of `decode(a); b` goes on after the call.
        Ok((after, _)) if after.read > rest.read && rest.is(";") => return as_command,
        Ok((_, Piece::Heading(_))) if has_one_argument => return as_command,
        Ok((_, Piece::Simple(kind)))
            if !(spec.takes_any_text() && input.setting.mode == Mode::Prompt) =>
        {
            Ok(Statement { kind, span: call.span })
        }
        Ok(_) => return without_command_word(input),
        Err(failure) => Err(error_of(failure, input)),
    };
    let (call, is_shown) = (Box::new(call), input.setting.mode == Mode::Prompt);
    whole(rest, StatementKind::CallOrCommand { call, is_shown, command: Box::new(otherwise) })
}

/// `print(...)` is Python's call, in any letter case. `print (1 + 2) * 3` is the command.
fn print_with_brackets<'a>(input: Input<'a>, spec: &'static Spec) -> Read<'a> {
    let (rest, mut call) = primary(input, Spacing::Free)?;
    match &mut call.kind {
        ExprKind::Call(function, _) if rest.at_end() && function.as_name().is_some() => {
            function.kind = ExprKind::Name(Name::new("print"));
            whole(rest, shown_or_dropped(call, input))
        }
        _ if input.advance().touches() => without_command_word(input),
        _ => command(input.advance(), spec),
    }
}

fn command<'a>(mut input: Input<'a>, spec: &'static Spec) -> Read<'a> {
    // `exit()` and `roll()`, from habit.
    if let Ok((rest, _)) = (token("("), token(")")).parse(input)
        && rest.at_end()
        && !spec.takes_any_text()
    {
        input = rest;
    }
    let read = spec.read.map_or_else(mismatch, |read| read(input));
    let read = read.and_then(|(rest, piece)| match rest.token.text {
        "+" | "-" | "*" | "/" | "%" if !rest.follows_a_colon() => {
            fail(rest.here(), SyntaxFault::NeedsParentheses)
        }
        _ => ended(rest, piece),
    });
    read.map_err(|failure| {
        let mut error = error_of(failure, input);
        if let (SyntaxFault::Missing(wanted), true) = (&error.fault, input.at_end()) {
            error.fault = SyntaxFault::NoArguments(*wanted);
        }
        SyntaxError { command: error.command.or(Some(spec)), ..error }.into()
    })
}

fn shown_or_dropped(value: Expr, input: Input<'_>) -> StatementKind {
    if input.setting.mode == Mode::Prompt {
        StatementKind::Show(value)
    } else {
        StatementKind::Expression(value)
    }
}

/// An assignment, a value, or a command that is misspelt.
pub fn without_command_word(input: Input<'_>) -> Read<'_> {
    let is_shown = input.setting.mode == Mode::Prompt;
    let unknown = |typed: &str, span| {
        let suggestion = table::suggest(typed).filter(|_| input.token.kind == TokenKind::Name);
        fail(span, SyntaxFault::UnknownCommand { typed: typed.to_owned(), suggestion })
    };
    let (rest, value) = match assignment_or_value(input) {
        Ok((rest, StatementKind::Expression(value))) if rest.at_end() => (rest, value),
        Ok((rest, kind)) if rest.at_end() => return whole(rest, kind),
        _ if is_like_a_command(input) => return unknown(input.token.text, input.here()),
        Err(nom::Err::Error(_)) => return unknown(&bare_word(input)?.1.name, input.here()),
        read => return fail(read?.0.here(), SyntaxFault::Unexpected),
    };
    match value.kind {
        // `fairground --help` is a shell's command in the wrong place, and no subtraction.
        _ if is_shown && !input.is_word("fairground") => whole(rest, StatementKind::Show(value)),
        ExprKind::Call(..)
        | ExprKind::Text(_)
        | ExprKind::Ellipsis
        | ExprKind::Yield(_)
        | ExprKind::YieldFrom(_)
        | ExprKind::Unsupported(_) => whole(rest, StatementKind::Expression(value)),
        ExprKind::Int(_) => done(rest, Command::Choose(value)),
        _ if input.is_word("print") => fail(value.span, SyntaxFault::OutsidePrint),
        _ if is_like_a_command(input) => unknown(input.token.text, input.here()),
        _ => fail(value.span, SyntaxFault::BareExpression),
    }
}

/// Whether a word stands alone, or before what could be an argument, as in `cupons -1`.
fn is_like_a_command(input: Input<'_>) -> bool {
    let rest = input.advance();
    input.token.kind == TokenKind::Name
        && match rest.token.text {
            _ if rest.at_end() || input.is_word("fairground") => true,
            "-" | "." | ".." | "/" | "~" => {
                !rest.touches()
                    && rest.advance().touches()
                    && table::suggest(input.token.text).is_some()
            }
            "and" | "or" | "if" | "in" | "is" | "not" => false,
            _ => rest.token.kind != TokenKind::Sign && !rest.touches(),
        }
}

pub fn after_let(input: Input<'_>) -> Read<'_> {
    match required(Wanted::Name, assignment_or_value)(input)? {
        (rest, StatementKind::Expression(value)) if !matches!(value.kind, ExprKind::Call(..)) => {
            lacks(rest, Wanted::Exactly("="))
        }
        (rest, kind) => whole(rest, kind),
    }
}

pub fn print(input: Input<'_>) -> Read<'_> {
    let (rest, (values, _)) = listed(input, expression)?;
    whole(rest, StatementKind::Print(values))
}

pub fn with_file(input: Input<'_>, statement: fn(FileName) -> StatementKind) -> Read<'_> {
    required(Wanted::File, file).map(|name| Piece::Simple(statement(name))).parse(input)
}

pub fn repeat(input: Input<'_>) -> Read<'_> {
    let (rest, (times, _)) = (bound, opt(word(&["times"]))).parse(input)?;
    opens(rest, Role::Loop, StatementKind::Repeat(Box::new(times), Loop::default()))
}

pub fn end(input: Input<'_>) -> Read<'_> {
    let block = word(&["repeat", "while", "for", "if", "def", "class", "try", "match"]);
    Ok((opt(block).parse(input)?.0, Piece::End))
}

pub fn expect(input: Input<'_>) -> Read<'_> {
    // `error` may also be a variable.
    if input.is_word("error")
        && !input.advance().token.text.starts_with(|next| "=!<>.+*/%".contains(next))
    {
        return nested(input.advance(), expect_error);
    }
    let name = || opt(preceded(word(&["as"]), required(Wanted::QuotedText, text)));
    let worth = opt(preceded(word(&["worth"]), required(Wanted::Literal, worth)));
    let (rest, (condition, before, worth, after)) =
        (required(Wanted::Condition, expression), name(), worth, name()).parse(input)?;
    let expectation = Expectation { condition: condition.into(), name: before.or(after), worth };
    whole(rest, StatementKind::Expect(Box::new(expectation)))
}

fn worth(input: Input<'_>) -> Parsed<'_, f64> {
    let (rest, number) = quantity(false)(input)?;
    match number.kind {
        ExprKind::Int(worth) => Ok((rest, worth as f64)),
        ExprKind::Decimal(worth) if worth < 1e18 => Ok((rest, worth)),
        _ => mismatch(),
    }
}

fn expect_error(mut input: Input<'_>) -> Read<'_> {
    input.setting = Setting { mode: Mode::Script, is_one_line: true, ..input.setting };
    let (rest, read) = match wrapped(input, Wrapper::ExpectError) {
        Ok(read) => read,
        Err(failure) => {
            let error = error_of(failure, input);
            // A slip must not pass as the error that was expected.
            let is_no_statement = matches!(
                error.fault,
                SyntaxFault::Missing(Wanted::Statement) | SyntaxFault::Expected(Wanted::Statement)
            );
            if error.is_unknown_command() || is_no_statement {
                return Err(error.into());
            }
            let (mut rest, broken) = recover(input, error);
            // A broken block that ends on this line goes with its heading.
            let mut ahead = rest;
            while broken.role.is_some() && !ahead.at_line_end() {
                if ahead.is_word("end") {
                    rest = ahead.advance();
                }
                ahead = ahead.advance();
            }
            (rest, Piece::Simple(StatementKind::ExpectError(Box::new(Err(broken.error)))))
        }
    };
    match find_label(input, rest.read) {
        Some(label) => fail(label, SyntaxFault::LabelOnExpectError),
        None => Ok((rest, read)),
    }
}

/// An `as "name"` or a `worth N` before the byte `end`.
fn find_label(mut input: Input<'_>, end: usize) -> Option<Span> {
    while input.token.start() < end {
        if alt(((word(&["as"]), text), (word(&["worth"]), quantity(false)))).parse(input).is_ok() {
            return Some(input.token.span);
        }
        input = input.advance();
    }
    None
}

pub fn quiet(input: Input<'_>) -> Read<'_> {
    nested(input, |input| wrapped(input, Wrapper::Quiet))
}

/// A statement, or the heading of a block, after a word that changes how it runs.
fn wrapped(input: Input<'_>, wrapper: fn(Span) -> Wrapper) -> Read<'_> {
    if input.at_end() {
        return lacks(input, Wanted::Statement);
    }
    match piece(input)? {
        (rest, inner) if inner.statement().is_some() => {
            Ok((rest, inner.wrapped(wrapper(input.to(rest)))))
        }
        (rest, _) => fail(input.to(rest), SyntaxFault::Expected(Wanted::Statement)),
    }
}
