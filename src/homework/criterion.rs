//! One thing that earns marks: a rubric's `expect` line, or an assignment's goal.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::printout::{Compare, Printout};
use crate::check::Checker;
use crate::interpreter::Data;
use crate::language::{Expr, Kind, Name, Statement, StatementKind};
use crate::outcome::GoalKind;
use crate::text::Source;

#[derive(Default)]
pub struct Criterion {
    pub name: String,
    /// Otherwise its name is its condition.
    pub is_named: bool,
    pub worth: f64,
    /// Whether each check that holds earns its share.
    pub is_partial: bool,
    pub task: String,
    pub advice: String,
    pub file: Option<String>,
    pub demand: Demand,
    /// The `let` lines between it and the criterion above.
    pub lets: Vec<Line>,
    /// Hidden ones come last, so they take none of the work that the others are allowed.
    pub conditions: Vec<Condition>,
    /// How many hidden checks it has, also where they are left out.
    pub hidden: usize,
}

#[derive(Default)]
pub enum Demand {
    /// Its conditions are about what was played.
    #[default]
    Play,
    Function(Signature, Vec<Call>, Compare),
    Program(Vec<Exercise>, Compare),
    Problem(Box<Checker>),
    /// A program, in the students' copy, of which all checks are hidden.
    Concealed,
    ByHand,
}

/// A call of the student's function, and what the solution makes of it.
pub struct Call {
    pub text: String,
    /// Each with its name, if it is given by name.
    pub arguments: Vec<(Option<Name>, Data)>,
    pub effect: Effect,
    pub is_hidden: bool,
}

#[derive(Clone, Default)]
pub struct Effect {
    pub gives: Data,
    pub prints: String,
    /// The arguments, as they are afterwards.
    pub leaves: Vec<Data>,
}

/// The lines that are typed into the student's program, and what the solution prints for them.
pub struct Exercise {
    pub typed: String,
    pub prints: Printout,
    pub is_hidden: bool,
}

impl Criterion {
    pub fn function(&self) -> Option<&Signature> {
        if let Demand::Function(signature, ..) = &self.demand { Some(signature) } else { None }
    }

    pub fn kind(&self) -> GoalKind {
        match self.demand {
            Demand::Play => GoalKind::Play,
            Demand::Function(..) => GoalKind::Function,
            Demand::Program(..) | Demand::Concealed => GoalKind::Program,
            Demand::Problem(_) => GoalKind::Problem,
            Demand::ByHand => GoalKind::ByHand,
        }
    }

    /// How many of its checks a student sees.
    pub fn shown(&self) -> usize {
        let own = match &self.demand {
            Demand::Function(_, calls, _) => calls.iter().filter(|call| !call.is_hidden).count(),
            Demand::Program(runs, _) => runs.iter().filter(|run| !run.is_hidden).count(),
            Demand::Problem(checker) => checker
                .problem
                .cases
                .iter()
                .filter(|case| case.is_marked && !case.is_hidden)
                .count(),
            _ => 0,
        };
        own + self.conditions.iter().filter(|condition| !condition.is_hidden).count()
    }

    /// What tells its program from a student's other files.
    pub fn hints(&self) -> &[String] {
        if let Demand::Problem(checker) = &self.demand { &checker.problem.hints } else { &[] }
    }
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
