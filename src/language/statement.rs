//! Cutting one line into statements and the pieces of blocks.

use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::recognize;
use nom::multi::many1_count;
use nom::{Input as _, Parser};

use super::assignment::{append, assignment, assignment_sign, is_an_assignment};
use super::expression::brackets::values;
use super::expression::expression;
use super::expression::operand::{call, loosely_accessed, subscript};
use super::table::{self, Section, Spec};
use super::targets::place;
use super::tokens::*;
use super::*;

pub const BLOCK_WORDS: &[&str] = &["repeat", "while", "for", "if", "def"];

/// What reading one statement gives: all of it, or a piece of a block.
#[derive(Debug)]
pub enum Piece {
    Whole(StatementKind),
    /// A block's first line, with its body still empty.
    Open(StatementKind),
    /// `elif`, or `else`.
    Arm(Option<Expr>),
    End,
}

/// The word of the block that a broken statement was to open.
pub fn block_word(error: &SyntaxError) -> Option<&'static str> {
    error.command.map(|spec| spec.word).filter(|word| BLOCK_WORDS.contains(word))
}

pub type Read<'a> = Parsed<'a, Piece>;

pub fn done(rest: Input<'_>, command: Command) -> Read<'_> {
    whole(rest, StatementKind::Command(Box::new(command)))
}

pub fn whole(rest: Input<'_>, statement: StatementKind) -> Read<'_> {
    Ok((rest, Piece::Whole(statement)))
}

/// Where the next statement starts, if the line has one.
pub fn next_statement(mut input: Input<'_>) -> Option<Input<'_>> {
    while let Ok((rest, _)) = symbol(";")(input) {
        input = rest;
    }
    (!at_end(input)).then_some(input)
}

/// Reads one statement. After an error, the input is left at the statement's end.
pub fn piece_or_error(input: Input<'_>) -> (Input<'_>, Result<Piece, SyntaxError>) {
    let Some((after_word, spec)) = command_word(input) else {
        return finish(input, without_command_word(input), None);
    };
    let (rest, piece) = finish(input, arguments(input, after_word, spec), Some(spec));
    match as_call(input, spec) {
        Some((after_call, call))
            if rest.len() == after_call.len() || peek(after_call) != Some(';') =>
        {
            let span = between(input, rest);
            let as_command = match piece {
                Ok(Piece::Whole(kind)) => Some(Ok(Statement { kind, span })),
                Err(error) => Some(Err(error)),
                part_of_a_block => return (rest, part_of_a_block),
            };
            // At the prompt, `decode(w)` is the built-in function.
            let shown = input.extra.setting.mode == Mode::Prompt;
            let as_command = as_command.filter(|_| !(shown && spec.takes_any_text()));
            (
                rest,
                Ok(Piece::Whole(StatementKind::Call(Box::new(Invocation {
                    call,
                    shown,
                    as_command,
                })))),
            )
        }
        _ => (rest, piece),
    }
}

/// `play(20)` may call a function that has a command's name. Only running it can tell.
fn as_call<'a>(input: Input<'a>, spec: &Spec) -> Option<(Input<'a>, Expr)> {
    let is_loose = spec.is_also_a_name || input.extra.setting.is_python;
    let (rest, name) = word(input)
        .ok()
        .filter(|&(rest, _)| rest.starts_with('(') || (is_loose && peek(rest) == Some('(')))?;
    let (rest, kind) = call(Name::new(&name), rest).ok().filter(|_| spec.word != "return")?;
    at_end(rest).then(|| (rest, Expr { kind, span: between(input, rest) }))
}

fn finish<'a>(
    input: Input<'a>,
    read: Read<'a>,
    command: Option<&'static Spec>,
) -> (Input<'a>, Result<Piece, SyntaxError>) {
    let mut error = match read {
        Ok((rest, piece)) if at_end(rest) || follows_colon(input, rest, &piece) => {
            return (rest, Ok(piece));
        }
        Ok((rest, _)) => SyntaxError::new(next_token(rest), leftover(rest)),
        Err(nom::Err::Failure(Stop::Mistake(error))) => *error,
        Err(_) => SyntaxError::new(next_token(input), SyntaxFault::Unexpected),
    };
    error.command = error.command.or(command);
    let end = unquoted(&input).find(|(_, found)| matches!(found, ';' | '#'));
    (input.take_from(end.map_or(input.len(), |(at, _)| at)), Err(error))
}

/// `if over: bank; end` needs no `;` after its colon.
fn follows_colon(input: Input<'_>, rest: Input<'_>, piece: &Piece) -> bool {
    matches!(piece, Piece::Open(_) | Piece::Arm(_))
        && input[..input.len() - rest.len()].ends_with(':')
}

/// The command that a statement starts with, unless its word is used as a variable.
pub fn command_word(input: Input<'_>) -> Option<(Input<'_>, &'static Spec)> {
    if let Ok((rest, _)) = symbol("?")(input) {
        return Some((rest, table::find("help")?));
    }
    let (rest, found) = word(input).ok()?;
    let (spec, setting) = (table::find(&found)?, input.extra.setting);
    let is_set = || {
        let may_be_set = !spec.takes_any_text() || setting.is_python;
        may_be_set
            && peek(rest).is_some_and(|next| "=+-*/%,[:".contains(next))
            && is_an_assignment(input)
    };
    // `print[3, 1].count(1)` prints, and `prizes[0].pop()` changes a list.
    let has_a_method = || {
        let is_called = |(rest, value): (Input<'_>, Expr)| {
            at_end(rest) && matches!(value.kind, ExprKind::Call(..))
        };
        let is_indexed =
            rest.starts_with('[') && (spec.group != Section::Scripting || append(input).is_ok());
        (!spec.takes_any_text() || setting.is_python)
            && (rest.starts_with('.') || is_indexed)
            && loosely_accessed(input).is_ok_and(is_called)
    };
    let is_variable = is_set() || has_a_method();
    let is_shown = || {
        let is_a_value = || expression(input).is_ok_and(|(rest, _)| at_end(rest));
        let is_called = || spec.takes_any_text() && rest.starts_with('(');
        let takes_a_value =
            spec.word == "assert" && peek(rest).is_some_and(|next| "([-".contains(next));
        let means_nothing = spec.is_also_a_name
            && !takes_a_value
            && (spec.word != "continue" && spec.word != "break" || !setting.in_loop);
        setting.mode == Mode::Prompt && (means_nothing || is_called()) && is_a_value()
    };
    (!is_variable && !is_shown()).then_some((rest, spec))
}

fn arguments<'a>(start: Input<'a>, input: Input<'a>, spec: &Spec) -> Read<'a> {
    // `exit()` and `roll()`, from habit.
    let called =
        symbol("()")(input).ok().filter(|&(rest, _)| !spec.takes_any_text() && at_end(rest));
    let after_word = called.map_or(input, |(rest, _)| rest);
    let mut read = (spec.read)(after_word);
    if let Some(error) = mistake_of(&mut read).filter(|_| at_end(after_word))
        && let SyntaxFault::Missing(wanted) = error.fault
    {
        error.fault = SyntaxFault::NoArguments(wanted);
    }
    let Setting { in_function, in_loop, .. } = start.extra.setting;
    match (spec.word, &read) {
        ("break" | "continue", Ok(_)) if !in_loop => {}
        ("return", Ok(_)) if !in_function => {}
        ("def", Ok(_)) if in_function => {}
        _ => return read,
    }
    fail(between(start, input), SyntaxFault::Misplaced(spec.word))
}

fn without_command_word(input: Input<'_>) -> Read<'_> {
    let mode = input.extra.setting.mode;
    let first_word = word(input).ok();
    if let read @ (Ok(_) | Err(nom::Err::Failure(_))) =
        alt((assignment, append, habit)).parse(input)
    {
        return read;
    }
    let no_command = || {
        let typed = bare_word(input).map(|(_, (typed, _))| typed).unwrap_or_default();
        fail(next_token(input), SyntaxFault::UnknownCommand { typed, suggestion: None })
    };
    // `cupons -1` is also a subtraction.
    let is_misspelt = || {
        first_word.is_some_and(|(rest, found)| {
            (rest.starts_with(" -") && !rest.starts_with(" - ")) && table::suggest(&found).is_some()
        })
    };
    // `fairground --help` is a shell command typed in the wrong place, not a subtraction.
    let may_show = mode == Mode::Prompt && keyword("fairground")(input).is_err();
    let is_a_remark = input.extra.setting.is_python || triple_quoted(input).is_ok();
    let parsed = match expression(input) {
        Ok((rest, _)) if may_show && peek(rest) == Some(',') => values(input),
        parsed => parsed,
    };
    match (parsed, first_word) {
        (Ok((rest, call)), _)
            if at_end(rest)
                && matches!(call.kind, ExprKind::Call(..))
                && (may_show || !is_misspelt()) =>
        {
            let invocation = Invocation { call, shown: may_show, as_command: None };
            Ok((rest, Piece::Whole(StatementKind::Call(Box::new(invocation)))))
        }
        (Ok((rest, Expr { kind: ExprKind::Text(_), .. })), _)
            if at_end(rest) && !may_show && is_a_remark =>
        {
            whole(rest, StatementKind::Pass)
        }
        (Ok((rest, value)), _) if at_end(rest) && may_show => {
            Ok((rest, Piece::Whole(StatementKind::Show(value))))
        }
        (Ok((rest, value)), _) if at_end(rest) && matches!(value.kind, ExprKind::Int(_)) => {
            done(rest, Command::Choose(value))
        }
        (Ok((rest, value)), _)
            if at_end(rest) && !matches!(value.kind, ExprKind::Name(_)) && !is_misspelt() =>
        {
            fail(value.span, SyntaxFault::BareExpression)
        }
        (parsed, Some((rest, _))) if may_show && peek(rest).is_some_and(is_operator) => {
            parsed.map(|(rest, value)| (rest, Piece::Whole(StatementKind::Show(value))))
        }
        (Err(broken @ nom::Err::Failure(_)), Some((rest, _)))
            if rest.starts_with(['(', '[', '.']) =>
        {
            Err(broken)
        }
        (_, Some((_, found))) => {
            let suggestion = table::suggest(&found);
            fail(
                span_of(found),
                SyntaxFault::UnknownCommand { typed: found.to_string(), suggestion },
            )
        }
        (Err(nom::Err::Error(_)), None) => no_command(),
        (_, None) if mode == Mode::Script => no_command(),
        (parsed, None) => {
            parsed.map(|(rest, value)| (rest, Piece::Whole(StatementKind::Show(value))))
        }
    }
}

/// What is typed from habit, and would otherwise be taken for a misspelt command.
fn habit(input: Input<'_>) -> Read<'_> {
    if let Ok((_, span)) = symbol(">>>")(input) {
        return fail(span, SyntaxFault::PythonsPrompt);
    }
    if let Ok((rest, _)) = symbol("...")(input)
        && at_end(rest)
    {
        return whole(rest, StatementKind::Pass);
    }
    let (rest, _) = place(input)?;
    if let Ok((after, span)) = alt((symbol("++"), symbol("--"))).parse(rest)
        && at_end(after)
    {
        return fail(span, SyntaxFault::Increment(peek(rest).unwrap_or('+')));
    }
    if let Ok((_, (steps, _))) =
        (recognize(many1_count((one_of("-."), word))), assignment_sign).parse(rest)
    {
        return fail(span_of(steps.take(1)), SyntaxFault::SignInName(peek(steps).unwrap_or('-')));
    }
    match (|rest| subscript(skip_blanks(rest)), assignment_sign).parse(rest) {
        Ok((after, _)) => {
            fail(between(input, after), SyntaxFault::Lacking(Lacking::SliceAssignment))
        }
        Err(_) => mismatch(),
    }
}

fn is_operator(character: char) -> bool {
    "+-*/%<>=!&|^([.".contains(character)
}

/// What is wrong with text that follows a complete statement.
fn leftover(rest: Input<'_>) -> SyntaxFault {
    match peek(rest) {
        Some('{' | '}') => SyntaxFault::Foreign("end"),
        Some('+' | '-' | '*' | '/' | '%') => SyntaxFault::NeedsParentheses,
        Some('"' | '\'') if quoted(true)(rest).is_err() => SyntaxFault::UnclosedText,
        _ => SyntaxFault::Unexpected,
    }
}
