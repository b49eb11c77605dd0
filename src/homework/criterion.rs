//! One thing that earns marks: a rubric's `expect` line, or an assignment's goal.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::language::{Expr, Kind, Name, Statement, StatementKind};
use crate::text::Source;

#[derive(Default)]
pub struct Criterion {
    pub name: String,
    /// Otherwise its name is its condition.
    pub is_named: bool,
    pub worth: f64,
    pub advice: String,
    /// The `let` lines between it and the criterion above.
    pub lets: Vec<Line>,
    /// The student's function that its conditions call.
    pub function: Option<Signature>,
    /// Hidden ones come last, so they take none of the work that the others are allowed.
    pub conditions: Vec<Condition>,
    /// How many hidden conditions it has, also where they are left out.
    pub hidden: usize,
}

pub struct Signature {
    pub name: Name,
    /// How many values a call may give it.
    pub parameters: RangeInclusive<usize>,
    /// Such as `is_emilia(n)`.
    pub text: String,
}

#[derive(Clone)]
pub struct Line {
    pub source: Arc<Source>,
    pub statement: Statement,
}

pub struct Condition {
    /// An `expect` of `expr`.
    pub line: Line,
    pub expr: Arc<Expr>,
    pub is_hidden: bool,
}

/// Of `x = 1` or `x += 1`.
pub fn variable_set_by(statement: &Statement) -> Option<&Name> {
    match &statement.kind {
        StatementKind::Assign(targets, _) if targets.len() == 1 => targets[0].as_name(),
        StatementKind::Update(target, ..) => target.as_name(),
        _ => None,
    }
}

impl Condition {
    pub fn text_of(&self, part: &Expr) -> &str {
        self.line.source.slice(part.span)
    }

    pub fn counted_kinds(&self) -> impl Iterator<Item = Kind> {
        self.expr.walk().filter_map(Expr::counted_kind)
    }
}
