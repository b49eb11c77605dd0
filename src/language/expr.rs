//! The syntax tree of an expression.

use std::iter::once;
use std::sync::Arc;

use num_bigint::BigInt;

use super::{Definition, Kind, Name};
use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Without any brackets that only group it.
    pub span: Span,
}

/// Chains of operators are flat, so that a long one needs no deep recursion. All other nesting,
/// also that of `a.b().c()`, is within `Limit::Nesting`.
#[derive(Clone, Debug)]
pub enum ExprKind {
    None,
    Bool(bool),
    Int(i64),
    /// A whole number that is too large for `Int`.
    Big(Arc<BigInt>),
    Decimal(f64),
    Text(Arc<str>),
    Ellipsis,
    Name(Name),
    Template(Vec<Fragment>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    /// `**more` has no key.
    Dict(Vec<(Option<Expr>, Expr)>),
    /// `*items`, in a list, a tuple, a set or a target.
    Starred(Box<Expr>),
    Unary(Sign, Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, from left to right. A power has one link.
    Arithmetic(Box<Expr>, Box<[(Operator, Expr)]>),
    Compare(Box<Expr>, Box<[(Comparison, Expr)]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// `value if condition else other`, in that order.
    Conditional(Box<[Expr; 3]>),
    /// With the span of the name after the dot.
    Attribute(Box<Expr>, Name, Span),
    /// A container, and what stands in the square brackets.
    Item(Box<[Expr; 2]>),
    /// Start, stop and step, inside those brackets. One that is left out is `None`.
    Slice(Box<[Expr; 3]>),
    Call(Box<Expr>, Box<[Argument]>),
    Lambda(Arc<Definition>),
    Comprehension(Box<Comprehension>),
    /// `name := value`.
    Walrus(Name, Box<Expr>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    /// Python that is read and never run, such as bytes, `2j` and `await`.
    Unsupported(&'static str),

    // The rest are only in scripts.
    /// A command's bare word. It stands for itself, unless a variable has this name.
    Word(Arc<str>),
    /// `count(KIND where FILTER)`. Without a filter, `count` is an ordinary call.
    Count(Kind, Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub label: Label,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    Plain,
    Named(Name),
    /// `*items`.
    Spread,
    /// `**settings`.
    NamedSpread,
}

#[derive(Clone, Debug)]
pub struct Comprehension {
    pub makes: Collection,
    /// For a dictionary, a tuple of the key and the value.
    pub item: Expr,
    /// The first is a `for`.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    List,
    Set,
    Dict,
    Generator,
}

#[derive(Clone, Debug)]
pub enum Clause {
    /// The target, and what it goes through.
    For(Expr, Expr),
    If(Expr),
}

/// A part of an f-string. `{x=}` is a text and a field.
#[derive(Clone, Debug)]
pub enum Fragment {
    Text(String),
    /// A value, the `r`, `s` or `a` after its `!`, and the format after its colon.
    Field(Expr, Option<char>, Vec<Fragment>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Minus,
    Plus,
    Invert,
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
    MatrixMultiply,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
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

/// How tightly an operator binds, from the loosest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Sign {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Minus => "-",
            Self::Plus => "+",
            Self::Invert => "~",
        }
    }
}

impl Operator {
    pub fn precedence(self) -> Precedence {
        match self {
            Self::BitOr => Precedence::BitOr,
            Self::BitXor => Precedence::BitXor,
            Self::BitAnd => Precedence::BitAnd,
            Self::ShiftLeft | Self::ShiftRight => Precedence::Shift,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Power => Precedence::Power,
            _ => Precedence::Product,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Remainder => "%",
            Self::Power => "**",
            Self::MatrixMultiply => "@",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
        }
    }
}

impl Comparison {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::In => "in",
            Self::NotIn => "not in",
            Self::Is => "is",
            Self::IsNot => "is not",
        }
    }
}

/// Defines a walk over an expression's parts, once to read them and once to change them.
macro_rules! parts {
    ($name:ident, $iter:ident, $($access:tt)+) => {
        /// The expressions directly inside this one, but for its targets and a `lambda`'s parts.
        pub fn $name(self: $($access)+ Self) -> Vec<$($access)+ Self> {
            fn fields(fragments: $($access)+ [Fragment]) -> Vec<$($access)+ Expr> {
                let each = fragments.$iter().flat_map(|fragment| match fragment {
                    Fragment::Text(_) => Vec::new(),
                    Fragment::Field(value, _, format) => once(value).chain(fields(format)).collect(),
                });
                each.collect()
            }
            match $($access)+ self.kind {
                ExprKind::List(parts)
                | ExprKind::Tuple(parts)
                | ExprKind::Set(parts)
                | ExprKind::And(parts)
                | ExprKind::Or(parts) => parts.$iter().collect(),
                ExprKind::Dict(pairs) => {
                    pairs.$iter().flat_map(|(key, value)| key.$iter().chain([value])).collect()
                }
                ExprKind::Call(function, arguments) => {
                    let values = arguments.$iter().map(|Argument { value, .. }| value);
                    once($($access)+ **function).chain(values).collect()
                }
                ExprKind::Conditional(parts) | ExprKind::Slice(parts) => parts.$iter().collect(),
                ExprKind::Item(parts) => parts.$iter().collect(),
                ExprKind::Comprehension(made) => {
                    let Comprehension { item, clauses, .. } = $($access)+ **made;
                    let each = clauses.$iter().map(|(Clause::For(_, part) | Clause::If(part))| part);
                    once(item).chain(each).collect()
                }
                ExprKind::Template(fragments) => fields(fragments),
                ExprKind::Starred(part)
                | ExprKind::Unary(_, part)
                | ExprKind::Not(part)
                | ExprKind::Attribute(part, ..)
                | ExprKind::Walrus(_, part)
                | ExprKind::Yield(Some(part))
                | ExprKind::YieldFrom(part)
                | ExprKind::Count(_, part) => vec![part],
                ExprKind::Arithmetic(first, rest) => {
                    once($($access)+ **first).chain(rest.$iter().map(|(_, part)| part)).collect()
                }
                ExprKind::Compare(first, rest) => {
                    once($($access)+ **first).chain(rest.$iter().map(|(_, part)| part)).collect()
                }
                _ => Vec::new(),
            }
        }
    };
}

impl Expr {
    parts!(parts, iter, &);
    parts!(parts_mut, iter_mut, &mut);

    /// This expression and all its parts, from left to right.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.parts().into_iter().rev());
            Some(next)
        })
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The name of the function, if this is a call by name.
    pub fn called_name(&self) -> Option<&Name> {
        if let ExprKind::Call(function, _) = &self.kind { function.as_name() } else { None }
    }

    /// The variables that it sets, as a target.
    pub fn names(&self) -> Vec<&Name> {
        match &self.kind {
            ExprKind::Name(name) => vec![name],
            ExprKind::List(parts) | ExprKind::Tuple(parts) => {
                parts.iter().flat_map(Self::names).collect()
            }
            ExprKind::Starred(part) => part.names(),
            _ => Vec::new(),
        }
    }

    /// The variables that it makes for its parts, if it is a comprehension.
    pub fn own_names(&self) -> Vec<&Name> {
        let ExprKind::Comprehension(made) = &self.kind else { return Vec::new() };
        let targets = made.clauses.iter().filter_map(|clause| match clause {
            Clause::For(target, _) => Some(target),
            Clause::If(_) => None,
        });
        targets.flat_map(Self::names).collect()
    }

    /// The parts that `and` joins, or else the expression itself.
    pub fn conjuncts(&self) -> &[Self] {
        if let ExprKind::And(parts) = &self.kind { parts } else { std::slice::from_ref(self) }
    }

    /// The kind of outcome, if a script would read this as `count(KIND)` or `count(KIND where ...)`.
    pub fn counted_kind(&self) -> Option<Kind> {
        match &self.kind {
            ExprKind::Count(kind, _) => Some(*kind),
            ExprKind::Call(_, arguments) if self.called_name()?.is_word("count") => {
                let [Argument { label: Label::Plain, value }] = &**arguments else { return None };
                Kind::named(&value.as_name()?.as_str().to_ascii_lowercase())
            }
            _ => None,
        }
    }
}
