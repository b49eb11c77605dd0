//! The syntax tree of a statement.

use std::sync::Arc;

use super::{Command, Expr, FileName, Name, Operator, SyntaxError};
use crate::text::Span;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// A block's span is its first line.
    pub span: Span,
}

pub type Block = Vec<Statement>;

#[derive(Debug)]
pub enum StatementKind {
    Command(Box<Command>),
    Let(Name, Expr),
    Change(Box<Change>),
    Call(Box<Invocation>),
    /// A bare expression at the prompt.
    Show(Expr),
    Expect(Box<Expectation>),
    ExpectError(Box<Result<Statement, SyntaxError>>),
    Quiet(Box<Statement>),
    RollUntil(Expr),
    Source(FileName),
    Record(FileName),
    Quit,
    Repeat(Expr, Block),
    While(Expr, Block),
    For(Vec<Name>, Box<Sequence>, Block),
    /// The arm for `else` has no condition.
    If(Vec<(Option<Expr>, Block)>),
    /// A function's name, parameters and body.
    Def(Name, Vec<Name>, Block),
    Return(Option<Expr>),
    Break,
    Continue,
    Pass,
}

/// A change inside a list, such as `rows[i][j] += 1` or `rows[i].append(0)`.
#[derive(Debug)]
pub struct Change {
    pub list: Name,
    pub span: Span,
    pub path: Vec<Expr>,
    pub edit: Edit,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Set,
    Combine(Operator),
    Append,
}

/// A call that stands on its own.
#[derive(Debug)]
pub struct Invocation {
    pub call: Expr,
    /// At the prompt, what it returns is shown.
    pub shown: bool,
    /// What `coupons(25)` means while no function has that command's name.
    pub as_command: Option<Result<Statement, SyntaxError>>,
}

#[derive(Debug)]
pub struct Expectation {
    pub condition: Arc<Expr>,
    /// Text, or an f-string.
    pub name: Option<Expr>,
    pub worth: Option<f64>,
}

#[derive(Debug)]
pub enum Sequence {
    Range(Expr, Expr),
    Items(Expr),
}

impl StatementKind {
    /// The statement that `quiet`, `expect error` or a call wraps.
    pub fn wrapped(&self) -> Option<&Statement> {
        match self {
            Self::Quiet(inner) => Some(inner),
            Self::ExpectError(inner) => inner.as_ref().as_ref().ok(),
            Self::Call(invocation) => invocation.as_command.as_ref()?.as_ref().ok(),
            _ => None,
        }
    }

    /// The expressions that it works out itself, apart from a command's arguments.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Let(_, expr)
            | Self::Show(expr)
            | Self::RollUntil(expr)
            | Self::Repeat(expr, _)
            | Self::While(expr, _)
            | Self::Return(Some(expr)) => vec![expr],
            Self::Change(change) => change.path.iter().chain([&change.value]).collect(),
            Self::Call(invocation) => vec![&invocation.call],
            Self::Expect(expected) => expected.name.iter().chain([&*expected.condition]).collect(),
            Self::For(_, sequence, _) => match &**sequence {
                Sequence::Range(from, to) => vec![from, to],
                Sequence::Items(items) => vec![items],
            },
            Self::If(arms) => arms.iter().filter_map(|(condition, _)| condition.as_ref()).collect(),
            _ => Vec::new(),
        }
    }

    /// The statements directly inside this one.
    pub fn inner(&self) -> Vec<&Statement> {
        match self {
            Self::Repeat(_, body)
            | Self::While(_, body)
            | Self::For(.., body)
            | Self::Def(.., body) => body.iter().collect(),
            Self::If(arms) => arms.iter().flat_map(|(_, body)| body).collect(),
            _ => self.wrapped().into_iter().collect(),
        }
    }
}
