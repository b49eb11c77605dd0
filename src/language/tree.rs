//! The syntax tree of a statement.

use std::sync::Arc;

use super::{Command, Expr, FileName, Name, Operator, SyntaxError};
use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// A block's span is its first line.
    pub span: Span,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// Its value is dropped.
    Expression(Expr),
    /// The targets of `a = b = value`, and the value. A type hint is not kept.
    Assign(Vec<Expr>, Box<Expr>),
    /// `target += value` and its like.
    Update(Box<Expr>, Operator, Box<Expr>),
    /// `name: int` without a value, which makes the name a function's own.
    Hint(Name),
    Delete(Vec<Expr>),
    /// Each arm of `if` and `elif`, then the block of `else`.
    If(Vec<(Expr, Block)>, Block),
    While(Box<Expr>, Loop),
    For(Box<Expr>, Box<Sequence>, Loop),
    Break,
    Continue,
    Pass,
    Def(Arc<Definition>),
    Return(Option<Expr>),
    Global(Vec<Name>),
    Nonlocal(Vec<Name>),
    Class(Box<Class>),
    Try(Box<Try>),
    /// The error, and what follows `from`.
    Raise(Option<Box<Expr>>, Option<Box<Expr>>),
    Assert(Arc<Expr>, Option<Box<Expr>>),
    Match(Box<Expr>, Vec<Case>),
    /// Each manager with its target.
    With(Vec<(Expr, Option<Expr>)>, Block),
    /// A module's name keeps its dots, also those in front.
    Import(Vec<Alias>),
    /// Without names, it is `import *`.
    ImportFrom(Name, Vec<Alias>),
    /// Python that is read and never run, such as `async def`, `type` and `except*`.
    Unsupported(&'static str),

    // The rest are only in scripts.
    Command(Box<Command>),
    /// `coupons(25)`: the call while a function has that name, and otherwise the command.
    CallOrCommand {
        call: Box<Expr>,
        /// Whether the call's value is shown, as by [`Self::Show`].
        is_shown: bool,
        command: Box<Result<Statement, SyntaxError>>,
    },
    /// `print a, b`. With its brackets, `print` is an ordinary call.
    Print(Vec<Expr>),
    /// A bare expression at the prompt, outside any function or class.
    Show(Expr),
    Expect(Box<Expectation>),
    ExpectError(Box<Result<Statement, SyntaxError>>),
    Quiet(Box<Statement>),
    RollUntil(Expr),
    Repeat(Box<Expr>, Loop),
    Source(FileName),
    Record(FileName),
    Quit,
}

impl StatementKind {
    /// Whether it is a `def`, a `class` or an `import`.
    pub fn declares(&self) -> bool {
        matches!(self, Self::Def(_) | Self::Class(_) | Self::Import(_) | Self::ImportFrom(..))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Loop {
    pub body: Block,
    /// The block of its `else`.
    pub otherwise: Block,
}

#[derive(Clone, Debug)]
pub enum Sequence {
    /// A script's `1..10`.
    Range(Expr, Expr),
    Items(Expr),
}

/// A `def`, or a `lambda`, whose name is `<lambda>` and whose body is one `return`.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: Block,
    pub decorators: Vec<Expr>,
    /// All of its lines, from its first decorator to any `end`.
    pub text: Span,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub passing: Passing,
    pub default: Option<Expr>,
}

/// In the order in which parameters must stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passing {
    ByPosition,
    Either,
    /// `*args`.
    Rest,
    ByName,
    /// `**kwargs`.
    NamedRest,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub name: Name,
    pub parents: Vec<super::Argument>,
    pub body: Block,
    pub decorators: Vec<Expr>,
    /// All of its lines.
    pub text: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Try {
    pub body: Block,
    pub handlers: Vec<Handler>,
    pub otherwise: Block,
    pub finally: Block,
}

#[derive(Clone, Debug)]
pub struct Handler {
    /// Missing in a bare `except`.
    pub class: Option<Expr>,
    pub name: Option<Name>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    /// A literal or a dotted name.
    Value(Expr),
    /// A name, or `_`.
    Capture(Option<Name>),
    /// `*rest` or `*_`, in a sequence.
    Rest(Option<Name>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Named(Box<Pattern>, Name),
    /// A mapping or a class.
    Unsupported(Span),
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub name: Name,
    /// What follows `as`.
    pub alias: Option<Name>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub condition: Arc<Expr>,
    /// Text or an f-string.
    pub name: Option<Expr>,
    pub worth: Option<f64>,
}

impl Alias {
    /// The variable that it sets: `import os.path` sets `os`.
    pub fn variable(&self) -> Name {
        let first = || Name::new(self.name.as_str().split('.').next().unwrap_or_default());
        self.alias.clone().unwrap_or_else(first)
    }
}

impl Pattern {
    /// This pattern and all that are inside it.
    pub fn walk(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Sequence(parts) | Self::Either(parts) => &parts[..],
            Self::Named(part, _) => std::slice::from_ref(&**part),
            _ => &[],
        };
        std::iter::once(self).chain(inner.iter().flat_map(Self::walk)).collect()
    }
}

impl Definition {
    pub fn defaults(&self) -> impl Iterator<Item = &Expr> {
        self.parameters.iter().filter_map(|parameter| parameter.default.as_ref())
    }
}

impl StatementKind {
    /// The expressions that it works out itself, with its targets.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Expression(expr) | Self::Show(expr) | Self::RollUntil(expr) => vec![expr],
            Self::While(expr, _)
            | Self::Repeat(expr, _)
            | Self::CallOrCommand { call: expr, .. } => {
                vec![expr]
            }
            Self::Assign(targets, value) => targets.iter().chain([&**value]).collect(),
            Self::Update(target, _, value) => vec![target, value],
            Self::Delete(all) | Self::Print(all) => all.iter().collect(),
            Self::If(arms, _) => arms.iter().map(|(condition, _)| condition).collect(),
            Self::For(target, sequence, _) => match &**sequence {
                Sequence::Range(from, to) => vec![target, from, to],
                Sequence::Items(items) => vec![target, items],
            },
            Self::Def(function) => function.decorators.iter().chain(function.defaults()).collect(),
            Self::Return(value) => value.iter().collect(),
            Self::Class(class) => {
                class.decorators.iter().chain(class.parents.iter().map(|one| &one.value)).collect()
            }
            Self::Try(attempt) => attempt.handlers.iter().flat_map(|one| &one.class).collect(),
            Self::Raise(error, cause) => {
                error.as_deref().into_iter().chain(cause.as_deref()).collect()
            }
            Self::Assert(test, message) => {
                [&**test].into_iter().chain(message.as_deref()).collect()
            }
            Self::Match(subject, cases) => {
                let patterns = cases.iter().flat_map(|case| case.pattern.walk());
                let values = patterns.filter_map(|pattern| match pattern {
                    Pattern::Value(value) => Some(value),
                    _ => None,
                });
                let guards = cases.iter().flat_map(|case| &case.guard);
                [&**subject].into_iter().chain(values).chain(guards).collect()
            }
            Self::With(items, _) => items
                .iter()
                .flat_map(|(manager, target)| [manager].into_iter().chain(target))
                .collect(),
            Self::Command(command) => {
                let mut all = Vec::new();
                command.map(|argument| all.push(argument));
                if let Command::Simulate { condition, .. } = &**command {
                    all.push(condition);
                }
                all
            }
            Self::Expect(expected) => {
                [&*expected.condition].into_iter().chain(&expected.name).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The statements directly inside this one, also those of a function or a class.
    pub fn inner(&self) -> Vec<&Statement> {
        match self {
            Self::If(arms, otherwise) => {
                arms.iter().flat_map(|(_, body)| body).chain(otherwise).collect()
            }
            Self::While(_, blocks) | Self::For(.., blocks) | Self::Repeat(_, blocks) => {
                blocks.body.iter().chain(&blocks.otherwise).collect()
            }
            Self::Def(function) => function.body.iter().collect(),
            Self::Class(class) => class.body.iter().collect(),
            Self::Try(attempt) => {
                let handlers = attempt.handlers.iter().flat_map(|handler| &handler.body);
                let last = attempt.otherwise.iter().chain(&attempt.finally);
                attempt.body.iter().chain(handlers).chain(last).collect()
            }
            Self::Match(_, cases) => cases.iter().flat_map(|case| &case.body).collect(),
            Self::With(_, body) => body.iter().collect(),
            Self::Quiet(inner) => vec![inner],
            Self::ExpectError(inner) | Self::CallOrCommand { command: inner, .. } => {
                inner.iter().collect()
            }
            _ => Vec::new(),
        }
    }
}
