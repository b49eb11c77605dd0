//! The grammar of a line, in nom. `layout` puts the lines into blocks.
//!
//! `[x]` may be left out, `x*` may be repeated, and `x,+` is one or more with commas between.
//! What is marked `+` is only in scripts.
//!
//! ```text
//!   line        = piece ([";"] piece)* NEWLINE        no ";" is needed after a heading's ":"
//!   piece       = simple | heading ":" | "@" named
//! +             | heading ["then" | "do"] | "end" | COMMAND argument*
//! +             | ("quiet" | "expect" "error") piece
//!   heading     = ("if" | "elif" | "while") named | "else" | "try" | "finally"
//!               | "except" ["*"] [expression ["as" NAME]]
//!               | ["async"] "for" targets "in" values
//!               | ["async"] "with" (expression ["as" target]),+
//!               | ["async"] "def" NAME [types] "(" parameters ")" ["->" expression]
//!               | "class" NAME [types] ["(" arguments ")"]
//!               | "match" values | "case" pattern,+ ["if" named]
//! +             | "repeat" bound ["times"] | "for" targets "in" bound ".." bound | "else" "if" named
//!   simple      = (targets "=")* right | target OPERATOR"=" right | target ":" expression ["=" right]
//!               | "pass" | "break" | "continue" | "return" [values] | "del" targets
//!               | "raise" [expression ["from" expression]] | "assert" expression ["," expression]
//!               | ("global" | "nonlocal") NAME,+ | "type" NAME [types] "=" expression
//!               | "import" (dotted ["as" NAME]),+ | "from" dotted "import" ("*" | (NAME ["as" NAME]),+)
//! +             | "let" simple | "print" [expression,+]
//! +             | "expect" expression ["as" TEXT] ["worth" NUMBER]
//!
//!   right       = values | "yield" [values] | "yield" "from" expression
//!   values      = ("*" operation | expression),+
//!   named       = [NAME ":="] expression
//!   expression  = operation ["if" operation "else" expression] | "lambda" parameters ":" expression
//!   operation   = operands, with from the loosest to the tightest:
//!                 or   and   not   == != < <= > >= in is   |   ^   &   << >>   + -   * / // % @
//!   operand     = ("-" | "+" | "~") operand | ["await"] primary ["**" operand]
//!   primary     = atom ("." NAME | "(" arguments ")" | "[" slice,+ "]")*
//!   atom        = NAME | NUMBER | TEXT TEXT* | "True" | "False" | "None" | "..."
//!               | "(" [right | items] ")" | "[" [items] "]" | "{" [items | pairs] "}"
//! +             | "true" | "false" | "null" | "count" "(" KIND "where" expression ")"
//!   items       = ("*" operation | named),+ | named clause clause*
//!   pairs       = pair,+ | pair clause clause*
//!   pair        = expression ":" expression | "**" operation
//!   clause      = ["async"] "for" targets "in" operation | "if" operation
//!   slice       = named | [expression] ":" [expression] [":" [expression]]
//!   arguments   = (named | NAME "=" expression | ("*" | "**") expression),+ | named clause clause*
//!   parameters  = ("/" | "*" | ["*" | "**"] NAME [":" expression] ["=" expression]),+
//!   pattern     = closed ("|" closed)* ["as" NAME] | "*" NAME
//!   closed      = literal | dotted ["(" patterns ")"] | "(" patterns ")" | "[" patterns "]" | "{" keys "}"
//! ```
//!
//! The next token or two decide between alternatives. Only a whole statement is ever read twice.

mod arguments;
mod brackets;
mod commands;
mod expression;
mod habits;
mod headings;
mod input;
mod numbers;
mod parameters;
mod patterns;
mod piece;
mod recovery;
mod scripting;
mod simple;
mod statement;
mod strings;
mod targets;

pub use input::{Input, Mode, Scope, Setting};
pub use piece::{Heading, Part, Piece, Role};
pub use recovery::{Broken, piece_or_error};
pub use scripting::command_word;

/// What the command table is made of.
pub mod readers {
    pub use super::arguments::{amount, file, message};
    pub use super::commands::*;
    pub use super::piece::{Read, done, whole};
    pub use super::scripting::{after_let, end, expect, print, quiet, repeat, with_file};
}

use self::input::{error_of, required};
use super::lexer::TokenKind;
use super::{Expr, SyntaxError, SyntaxFault, Wanted};

/// Reads a script's text that holds one expression and nothing else.
pub fn parse_expression(text: &str) -> Option<Expr> {
    only_expression(text, Mode::Script).ok()
}

/// Reads a text as Python's `eval` does.
pub fn python_expression(text: &str) -> Result<Expr, SyntaxError> {
    only_expression(text, Mode::Python)
}

fn only_expression(text: &str, mode: Mode) -> Result<Expr, SyntaxError> {
    fn after_newlines(mut input: Input<'_>) -> Input<'_> {
        while input.token.kind == TokenKind::Newline {
            input = input.advance();
        }
        input
    }
    let input = after_newlines(Input::new(text, 0, Setting { mode, ..Setting::default() }));
    let (rest, value) = required(Wanted::Value, expression::values)(input)
        .and_then(|(rest, value)| expression::check_height(&value, rest).map(|()| (rest, value)))
        .map_err(|failure| error_of(failure, input))?;
    match after_newlines(rest).token {
        left if left.kind == TokenKind::End => Ok(value),
        left => Err(SyntaxError::new(left.span, SyntaxFault::Unexpected)),
    }
}
