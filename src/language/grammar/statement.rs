//! Telling what a statement is from its first word.

use nom::Parser;
use nom::combinator::opt;

use super::expression::{check_height, named};
use super::headings::*;
use super::input::*;
use super::piece::{Piece, Read, whole};
use super::scripting::{command_word, own_statement, without_command_word};
use super::simple::*;
use crate::language::lexer::TokenKind;
use crate::language::*;

/// Reads one piece, up to the end of its statement or to its colon.
pub fn piece(input: Input<'_>) -> Read<'_> {
    let command = command_word(input);
    let (rest, piece) = match command {
        _ if input.is("case") && input.setting.in_match => after_case(input.advance()),
        _ if input.setting.in_match && command.is_none_or(|spec| spec.word != "end") => {
            lacks(input, Wanted::Exactly("case"))
        }
        Some(spec) => own_statement(input, spec),
        None => match opt(with_a_keyword).parse(input) {
            Ok((rest, Some(piece))) => ended(rest, piece),
            Ok(_) if input.is_script() => without_command_word(input),
            Ok(_) => {
                assignment_or_value(input).and_then(|(rest, kind)| ended(rest, Piece::Simple(kind)))
            }
            Err(failure) => {
                // The table's forms are those of a script.
                let command = table::find(input.token.text).filter(|_| input.is_script());
                Err(SyntaxError { command, ..error_of(failure, input) }.into())
            }
        },
    }?;
    piece.expressions().into_iter().try_for_each(|value| check_height(value, input))?;
    Ok((rest, piece))
}

/// Nothing more may stand in the statement, unless it is a heading with its colon.
pub fn ended(rest: Input<'_>, piece: Piece) -> Read<'_> {
    if rest.at_end() || (matches!(piece, Piece::Heading(_)) && rest.follows_a_colon()) {
        return Ok((rest, piece));
    }
    fail(rest.here(), SyntaxFault::Unexpected)
}

fn with_a_keyword(input: Input<'_>) -> Read<'_> {
    if input.token.kind == TokenKind::Name && !input.is("match") && !input.is("type") {
        return mismatch();
    }
    let (rest, setting) = (input.advance(), input.setting);
    // As in `class = 5`, which is no misplaced statement.
    if input.token.kind == TokenKind::Keyword && is_an_assignment_sign(rest) {
        return fail(input.here(), SyntaxFault::ReservedName);
    }
    let misplaced = |word| fail(input.here(), SyntaxFault::Misplaced(word));
    match input.token.text {
        "if" => after_if(rest),
        "elif" => after_elif(rest),
        "else" => after_else(rest),
        "while" => after_while(rest),
        "for" => after_for(rest),
        "try" => after_try(rest),
        "except" => after_except(rest),
        "finally" => after_finally(rest),
        "with" => after_with(rest),
        "def" => after_def(rest),
        "class" => after_class(rest),
        "async" => after_async(rest),
        "match" => after_match(rest),
        "@" => required(Wanted::Value, named).map(Piece::Decorator).parse(rest),
        "pass" => whole(rest, StatementKind::Pass),
        "break" if !setting.in_loop => misplaced("break"),
        "break" => whole(rest, StatementKind::Break),
        "continue" if !setting.in_loop => misplaced("continue"),
        "continue" => whole(rest, StatementKind::Continue),
        "return" if !input.in_function() => misplaced("return"),
        "return" => after_return(rest),
        "nonlocal" if setting.scope == Scope::Module => misplaced("nonlocal"),
        "nonlocal" => after_nonlocal(rest),
        "global" => after_global(rest),
        "del" => after_del(rest),
        "raise" => after_raise(rest),
        "assert" => after_assert(rest),
        "import" => after_import(rest),
        "from" => after_from(rest),
        "type" => after_type(rest),
        _ => mismatch(),
    }
}
