//! The syntax tree.

use std::sync::Arc;

use super::table::Spec;
use super::{Function, Kind, Name, Subject, SyntaxError, Variable};
use crate::dice::{Pool, PoolError};
use crate::games::adventure::Tactic;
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
    /// A bare expression at the prompt.
    Show(Expr),
    Expect(Box<Expectation>),
    ExpectError(Box<Result<Statement, SyntaxError>>),
    RollUntil(Expr),
    Source(FileName),
    Record(FileName),
    Quit,
    Repeat(Expr, Block),
    While(Expr, Block),
    For(Name, Box<Sequence>, Block),
    /// The arm for `else` has no condition.
    If(Vec<(Option<Expr>, Block)>),
}

/// A statement that gives exactly one outcome.
#[derive(Debug)]
pub enum Command {
    Roll(Option<[Expr; 2]>),
    Bank,
    Status,
    New,
    Stats,
    Prizes,
    Buy(Vec<Word>),
    Simulate {
        games: Expr,
        condition: Expr,
    },
    Emilia(Expr),
    EmiliaRange {
        from: Expr,
        to: Expr,
        listed: bool,
    },
    Decode(Message),
    Encode(Message),
    Coupons(Expr),
    Weight {
        feet: Expr,
        inches: Option<Expr>,
    },
    Craps(Expr),
    Dice(Notation),
    Odds(Gamble),
    Adventure {
        file: Option<FileName>,
        at: Option<Word>,
    },
    Choose(Expr),
    Fight(Tactic),
    Retreat,
    Look,
    Sheet(FileName),
    Seed(Option<Word>),
    /// Without faces, it empties the queue.
    Load(Vec<Expr>),
    Print(Vec<Expr>),
    Help(Topic),
    Rules(Option<Subject>),
}

#[derive(Debug)]
pub struct Expectation {
    pub condition: Expr,
    pub name: Option<Arc<str>>,
    pub worth: Option<f64>,
}

#[derive(Debug)]
pub enum Sequence {
    Range(Expr, Expr),
    Items(Expr),
}

#[derive(Debug)]
pub enum Gamble {
    Craps,
    Roll,
    Dice(Notation),
}

/// Free dice. Impossible ones are refused when they are run, like any other bad value.
#[derive(Debug)]
pub struct Notation {
    pub pool: Result<Pool, PoolError>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Topic {
    Overview,
    Command(&'static Spec),
    Expressions,
}

#[derive(Debug)]
pub enum Word {
    /// Stands for itself, unless a variable has this name.
    Bare(String, Span),
    Expr(Expr),
}

#[derive(Debug)]
pub struct FileName {
    pub name: String,
    pub span: Span,
}

/// The rest of a `decode` or `encode` line.
#[derive(Debug)]
pub struct Message {
    pub typed: Arc<str>,
    /// `typed`, less the quotes that may wrap it.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Chains of operators are flat, so that a long one needs no deep recursion.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Null,
    Bool(bool),
    Int(i64),
    Decimal(f64),
    Text(Arc<String>),
    /// A number that no value can hold.
    TooLarge,
    Name(Name),
    Variable(Variable),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Box<Expr>, Box<[(Operator, Expr)]>),
    Compare(Box<Expr>, Box<[(Comparison, Expr)]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Access(Box<Expr>, Box<[Access]>),
    Call(Function, Box<Expr>),
    Count(Kind, Option<Box<Expr>>),
}

#[derive(Clone, Debug)]
pub enum Access {
    Fact(Name, Span),
    Index(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Word {
    pub fn span(&self) -> Span {
        match self {
            Self::Bare(_, span) | Self::Expr(Expr { span, .. }) => *span,
        }
    }
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        fn chain<'a, T>(first: &'a mut Expr, rest: &'a mut [(T, Expr)]) -> Vec<&'a mut Expr> {
            std::iter::once(first).chain(rest.iter_mut().map(|(_, part)| part)).collect()
        }
        match &mut self.kind {
            ExprKind::List(parts) | ExprKind::And(parts) | ExprKind::Or(parts) => {
                parts.iter_mut().collect()
            }
            ExprKind::Negate(part)
            | ExprKind::Not(part)
            | ExprKind::Call(_, part)
            | ExprKind::Count(_, Some(part)) => vec![part],
            ExprKind::Arithmetic(first, rest) => chain(first, rest),
            ExprKind::Compare(first, rest) => chain(first, rest),
            ExprKind::Access(first, steps) => {
                let indexes = steps.iter_mut().filter_map(|step| match step {
                    Access::Index(index) => Some(index),
                    Access::Fact(..) => None,
                });
                std::iter::once(&mut **first).chain(indexes).collect()
            }
            _ => Vec::new(),
        }
    }
}
