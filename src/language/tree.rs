//! The syntax tree of a statement.

use std::sync::Arc;

use super::{Command, Expr, FileName, Imported, Name, Operator, SyntaxError};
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
    /// Several targets, or a row of them, and their value.
    Assign(Vec<Expr>, Expr),
    Import(Vec<(Name, Imported)>),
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
    For(Expr, Box<Sequence>, Block),
    /// The arm for `else` has no condition.
    If(Vec<(Option<Expr>, Block)>),
    Def(Box<Definition>),
    Return(Option<Expr>),
    Break,
    Continue,
    Pass,
}

#[derive(Debug, Default)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// The literals that the last parameters have if no value is given.
    pub defaults: Vec<Expr>,
    pub body: Block,
    /// All of its lines.
    pub text: Span,
}

/// A change inside a list, such as `rows[i][j] += 1` or `rows[i].append(0)`.
#[derive(Debug)]
pub struct Change {
    /// A variable, with any indexes.
    pub place: Expr,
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
    /// For `expect`, text or an f-string.
    pub name: Option<Expr>,
    pub worth: Option<f64>,
    /// An `assert`, which takes any value and shows only a failure.
    pub is_silent: bool,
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
            Self::Assign(targets, value) => targets.iter().chain([value]).collect(),
            Self::Change(change) => vec![&change.place, &change.value],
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

    pub fn arguments(&self) -> Vec<&Expr> {
        let mut all = Vec::new();
        if let Self::Command(command) = self {
            command.map(|argument| all.push(argument));
        }
        all
    }

    /// The variables that it sets itself.
    pub fn assigned(&self) -> Vec<&Name> {
        match self {
            Self::Let(name, _) => vec![name],
            Self::Assign(targets, _) => targets.iter().flat_map(Expr::names).collect(),
            Self::For(names, ..) => names.names().collect(),
            Self::Import(names) => {
                let values =
                    names.iter().filter(|(_, what)| !matches!(what, Imported::Function(_)));
                values.map(|(name, _)| name).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The statements directly inside this one.
    pub fn inner(&self) -> Vec<&Statement> {
        match self {
            Self::Repeat(_, body) | Self::While(_, body) | Self::For(.., body) => {
                body.iter().collect()
            }
            Self::Def(definition) => definition.body.iter().collect(),
            Self::If(arms) => arms.iter().flat_map(|(_, body)| body).collect(),
            _ => self.wrapped().into_iter().collect(),
        }
    }
}
