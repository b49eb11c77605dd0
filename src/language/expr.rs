//! The syntax tree of an expression.

use std::iter::once;
use std::sync::Arc;

use super::{Kind, Name};
use crate::text::Span;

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
    Text(Arc<str>),
    /// A number that no value can hold.
    TooLarge,
    Name(Name),
    /// A command's bare word. It stands for itself, unless a variable has this name.
    Word(Arc<str>),
    Template(Vec<Fragment>),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Box<Expr>, Box<[(Operator, Expr)]>),
    Compare(Box<Expr>, Box<[(Comparison, Expr)]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Access(Box<Expr>, Box<[Access]>),
    Call(Name, Box<[Expr]>),
    /// `value if condition else other`, in that order.
    Conditional(Box<[Expr; 3]>),
    Comprehension(Box<Comprehension>),
    /// `count(KIND where FILTER)`. Without a filter, `count` is an ordinary call.
    Count(Kind, Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub clauses: Vec<Clause>,
    /// In round brackets, where `any` and `all` stop at the item that decides.
    pub is_lazy: bool,
}

#[derive(Clone, Debug)]
pub enum Clause {
    /// The names, and what they go through.
    For(Expr, Expr),
    If(Expr),
}

/// A part of an f-string.
#[derive(Clone, Debug)]
pub enum Fragment {
    Text(String),
    /// A value, and the format after its colon.
    Field(Expr, Vec<Fragment>),
}

#[derive(Clone, Debug)]
pub enum Access {
    Fact(Name, Span),
    Index(Expr),
    /// Start, stop and step. One that is left out is `null`.
    Slice(Box<[Expr; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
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
    Is,
    IsNot,
}

/// Defines a walk over an expression's parts, once to read them and once to change them.
macro_rules! parts {
    ($name:ident, $iter:ident, $($access:tt)+) => {
        /// The expressions directly inside this one, from left to right.
        pub fn $name(self: $($access)+ Self) -> Vec<$($access)+ Self> {
            fn fields(fragments: $($access)+ [Fragment]) -> Vec<$($access)+ Expr> {
                let each = fragments.$iter().flat_map(|fragment| match fragment {
                    Fragment::Text(_) => Vec::new(),
                    Fragment::Field(value, format) => once(value).chain(fields(format)).collect(),
                });
                each.collect()
            }
            match $($access)+ self.kind {
                ExprKind::List(parts) | ExprKind::And(parts) | ExprKind::Or(parts) => {
                    parts.$iter().collect()
                }
                ExprKind::Call(_, arguments) => arguments.$iter().collect(),
                ExprKind::Conditional(parts) => parts.$iter().collect(),
                ExprKind::Comprehension(made) => {
                    let Comprehension { item, clauses, .. } = $($access)+ **made;
                    let each = clauses.$iter().map(|(Clause::For(_, part) | Clause::If(part))| part);
                    once(item).chain(each).collect()
                }
                ExprKind::Template(fragments) => fields(fragments),
                ExprKind::Negate(part) | ExprKind::Not(part) | ExprKind::Count(_, part) => {
                    vec![part]
                }
                ExprKind::Arithmetic(first, rest) => {
                    once($($access)+ **first).chain(rest.$iter().map(|(_, part)| part)).collect()
                }
                ExprKind::Compare(first, rest) => {
                    once($($access)+ **first).chain(rest.$iter().map(|(_, part)| part)).collect()
                }
                ExprKind::Access(first, steps) => {
                    let indexes = steps.$iter().flat_map(|step| match step {
                        Access::Fact(..) => Vec::new(),
                        Access::Index(index) => vec![index],
                        Access::Slice(bounds) => bounds.$iter().collect(),
                    });
                    once($($access)+ **first).chain(indexes).collect()
                }
                _ => Vec::new(),
            }
        }
    };
}

impl Expr {
    parts!(parts, iter, &);
    parts!(parts_mut, iter_mut, &mut);

    /// This expression and all that is inside it, from left to right.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.parts().into_iter().rev());
            Some(next)
        })
    }

    /// The variables that it makes for its parts, if it is a comprehension.
    pub fn own_names(&self) -> Vec<&Name> {
        let ExprKind::Comprehension(made) = &self.kind else { return Vec::new() };
        let rows = made.clauses.iter().filter_map(|clause| match clause {
            Clause::For(names, _) => Some(names),
            Clause::If(_) => None,
        });
        rows.flat_map(Self::names).collect()
    }

    /// The parts that `and` joins, or else the expression itself.
    pub fn conjuncts(&self) -> &[Self] {
        if let ExprKind::And(parts) = &self.kind { parts } else { std::slice::from_ref(self) }
    }

    /// The kind of outcome, if this is `count(KIND)` or `count(KIND where ...)`.
    pub fn counted_kind(&self) -> Option<Kind> {
        match &self.kind {
            ExprKind::Count(kind, _) => Some(*kind),
            ExprKind::Call(name, arguments) if name.as_str() == "count" => match &**arguments {
                [Self { kind: ExprKind::Name(kind), .. }] => Kind::named(kind.as_str()),
                _ => None,
            },
            _ => None,
        }
    }
}
