//! Finding, before a statement runs, where it would differ from Python without any error.

mod lost_changes;
mod spellings;
mod text;

use std::sync::Arc;

use super::{Expr, Name, Statement, StatementKind};
use crate::text::{Place, Source, Span};

/// More would bury what a script shows.
const MOST_FROM_ONE_SOURCE: usize = 20;

#[derive(Clone, Debug)]
pub enum Difference {
    /// A function changes its own copy of a list. `is_returned` if the caller only fails to keep it.
    LostParameter {
        function: Name,
        parameter: Name,
        is_returned: bool,
    },
    LostRow(Name),
    Spellings([String; 2]),
    /// A statement is indented as if it were outside its block, or inside the one before it.
    Indent {
        is_inside: bool,
    },
    Escape,
}

#[derive(Clone, Debug)]
pub struct Warning {
    pub difference: Difference,
    pub place: Place,
}

type Found = Vec<(Difference, Span)>;

/// Remembers what earlier statements have set and defined.
#[derive(Default)]
pub struct Warner {
    changers: lost_changes::Changers,
    spellings: spellings::Spellings,
    latest: Arc<Source>,
    given: usize,
}

impl Warner {
    pub fn examine(&mut self, statement: &Statement, source: &Arc<Source>) -> Vec<Warning> {
        if !Arc::ptr_eq(&self.latest, source) {
            (self.latest, self.given) = (Arc::clone(source), 0);
        }
        let mut found = Found::new();
        self.spellings.examine(statement, source, &mut found);
        for statement in within(statement, true) {
            self.changers.examine(statement, &mut found);
            text::examine(statement, source, &mut found);
        }
        found.truncate(MOST_FROM_ONE_SOURCE - self.given);
        self.given += found.len();
        let placed = |(difference, span)| Warning { difference, place: Place::new(source, span) };
        found.into_iter().map(placed).collect()
    }
}

/// A statement and all inside it, in the order of the text.
fn within(statement: &Statement, enters_functions: bool) -> impl Iterator<Item = &Statement> {
    let mut waiting = vec![statement];
    std::iter::from_fn(move || {
        let next = waiting.pop()?;
        let is_closed = match next.kind {
            StatementKind::Def(_) => !enters_functions,
            // Its arguments are those of the call again.
            StatementKind::Call(_) => true,
            _ => false,
        };
        waiting.extend(next.kind.inner().into_iter().rev().filter(|_| !is_closed));
        Some(next)
    })
}

/// Every part of the expressions that a statement has itself.
fn parts(statement: &Statement) -> impl Iterator<Item = &Expr> {
    statement.kind.expressions().into_iter().chain(statement.kind.arguments()).flat_map(Expr::walk)
}
