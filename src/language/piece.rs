//! What reading one statement gives: all of it, or a piece of a block.

use super::tokens::{Input, Parsed};
use super::{Command, Expr, StatementKind, SyntaxError};

pub const BLOCK_WORDS: &[&str] = &["repeat", "while", "for", "if", "def"];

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
