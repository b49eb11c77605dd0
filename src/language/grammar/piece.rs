//! What the grammar reads at a time: a whole statement, or a piece of a block.

use super::input::{Input, Parsed};
use crate::language::{Case, Command, Expr, Handler, Statement, StatementKind};
use crate::text::Span;

#[derive(Debug)]
pub enum Piece {
    Simple(StatementKind),
    Heading(Box<Heading>),
    Decorator(Expr),
    End,
}

/// The first line of a block, or of one of its arms.
#[derive(Debug)]
pub struct Heading {
    pub role: Role,
    pub part: Part,
    /// From the innermost out.
    pub wrappers: Vec<Wrapper>,
}

/// All that the layout of blocks needs to know of a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    If,
    Loop,
    Def,
    AsyncDef,
    Class,
    Try,
    With,
    Match,
    Case,
    /// A `case` that takes every value.
    LastCase,
    Elif,
    Else,
    Except,
    /// A bare `except`.
    LastExcept,
    Finally,
    /// A broken line that ends with a colon.
    Unknown,
}

/// What a heading adds to the tree. Its blocks are still empty.
#[derive(Debug)]
pub enum Part {
    Statement(StatementKind),
    Case(Case),
    Condition(Expr),
    Handler(Handler),
    Nothing,
}

/// What becomes of a statement once it is whole.
#[derive(Clone, Copy, Debug)]
pub enum Wrapper {
    /// With the span of what follows the word.
    Quiet(Span),
    ExpectError(Span),
    Unsupported(&'static str),
}

pub type Read<'a> = Parsed<'a, Piece>;

pub fn whole(rest: Input<'_>, statement: StatementKind) -> Read<'_> {
    Ok((rest, Piece::Simple(statement)))
}

pub fn done(rest: Input<'_>, command: Command) -> Read<'_> {
    whole(rest, StatementKind::Command(Box::new(command)))
}

impl Role {
    /// The word of an arm, which goes on with the block before it.
    pub fn arm(self) -> Option<&'static str> {
        match self {
            Self::Elif => Some("elif"),
            Self::Else => Some("else"),
            Self::Except | Self::LastExcept => Some("except"),
            Self::Finally => Some("finally"),
            _ => None,
        }
    }

    /// The role of a heading that starts with this word.
    pub fn of_word(word: &str) -> Option<Self> {
        Some(match word {
            "if" => Self::If,
            "for" | "while" => Self::Loop,
            "def" => Self::Def,
            "class" => Self::Class,
            "try" => Self::Try,
            "with" => Self::With,
            "elif" => Self::Elif,
            "else" => Self::Else,
            "except" => Self::Except,
            "finally" => Self::Finally,
            _ => return None,
        })
    }
}

impl Wrapper {
    /// The span of the statement after the word.
    pub fn inner(self) -> Option<Span> {
        if let Self::Quiet(span) | Self::ExpectError(span) = self { Some(span) } else { None }
    }

    pub fn around(self, kind: StatementKind) -> StatementKind {
        match self {
            Self::Quiet(span) => StatementKind::Quiet(Box::new(Statement { kind, span })),
            Self::ExpectError(span) => {
                StatementKind::ExpectError(Box::new(Ok(Statement { kind, span })))
            }
            Self::Unsupported(what) => StatementKind::Unsupported(what),
        }
    }
}

impl Piece {
    pub fn wrapped(self, wrapper: Wrapper) -> Self {
        match self {
            Self::Simple(kind) => Self::Simple(wrapper.around(kind)),
            Self::Heading(mut heading) => {
                heading.wrappers.push(wrapper);
                Self::Heading(heading)
            }
            other => other,
        }
    }

    /// The statement that it is, or that it begins.
    pub fn statement(&self) -> Option<&StatementKind> {
        match self {
            Self::Simple(kind) => Some(kind),
            Self::Heading(heading) if let Part::Statement(kind) = &heading.part => Some(kind),
            _ => None,
        }
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Simple(kind) => kind.expressions(),
            Self::Heading(heading) => match &heading.part {
                Part::Statement(kind) => kind.expressions(),
                Part::Case(case) => case.guard.iter().collect(),
                Part::Condition(condition) => vec![condition],
                Part::Handler(handler) => handler.class.iter().collect(),
                Part::Nothing => Vec::new(),
            },
            Self::Decorator(decorator) => vec![decorator],
            Self::End => Vec::new(),
        }
    }
}
