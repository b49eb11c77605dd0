//! A rubric: `let` and `expect` lines, as criteria.

use std::sync::Arc;

use super::criterion::{Condition, Criterion, Line, variable_set_by};
use super::names::{self, Known};
use super::spelling::respell;
use crate::language::{self, Expr, ExprKind, Statement, StatementKind};
use crate::outcome::{Cause, Error, Refusal};
use crate::text::Source;

/// What `grade` sets for each student.
pub const PROVIDED: [&str; 4] = ["student", "login", "full_name", "late"];

#[derive(Default)]
pub struct Rubric {
    pub criteria: Vec<Criterion>,
    /// What is allowed, and cannot have been meant.
    pub doubts: Vec<Error>,
    /// Those of [`PROVIDED`] that it reads.
    pub mentioned: Vec<&'static str>,
}

fn check(statement: &mut Statement, known: &mut Known, source: &Source) -> Result<(), Refusal> {
    let variable = variable_set_by(statement).map(|name| name.as_str().to_owned());
    let check = |expr: &mut Expr| {
        respell(expr, known, None, source);
        names::check(expr, known, None)
    };
    match (&mut statement.kind, variable) {
        (StatementKind::Assign(_, value), Some(variable)) => {
            let checked = check(value);
            known.insert(variable);
            checked
        }
        (StatementKind::Update(target, _, value), Some(_)) => check(target).and(check(value)),
        (StatementKind::Expect(expectation), _) => match &expectation.name {
            Some(Expr { kind: ExprKind::Template(_), span }) => Err(Cause::NotInRubric.at(*span)),
            _ => check(Arc::make_mut(&mut expectation.condition)),
        },
        _ => Err(Cause::NotInRubric.into()),
    }
}

fn criteria(source: &Arc<Source>, statements: Vec<Statement>) -> Vec<Criterion> {
    let (mut criteria, mut lets) = (Vec::new(), Vec::new());
    for statement in statements {
        let line = Line { source: Arc::clone(source), statement };
        let StatementKind::Expect(expectation) = &line.statement.kind else {
            lets.push(line);
            continue;
        };
        let expr = Arc::clone(&expectation.condition);
        let name = match &expectation.name {
            Some(Expr { kind: ExprKind::Text(name), .. }) => name,
            _ => source.slice(expr.span),
        };
        criteria.push(Criterion {
            name: name.to_owned(),
            is_named: expectation.name.is_some(),
            worth: expectation.worth.unwrap_or(1.0),
            lets: std::mem::take(&mut lets),
            conditions: vec![Condition { line, expr, is_hidden: false }],
            ..Criterion::default()
        });
    }
    criteria
}

impl Rubric {
    pub fn read(source: Source) -> Result<Self, Vec<Error>> {
        let source = Arc::new(source);
        let mut statements = language::script_statements(&source.text).map_err(|errors| {
            errors.into_iter().map(|error| Error::syntax(&source, error)).collect::<Vec<Error>>()
        })?;
        let mut known = names::known_with(&PROVIDED);
        let errors: Vec<Error> = statements
            .iter_mut()
            .filter_map(|statement| {
                Some(check(statement, &mut known, &source).err()?.placed(&source, statement.span))
            })
            .collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let exprs = || statements.iter().flat_map(|statement| statement.kind.expressions());
        let doubts = exprs()
            .filter_map(|expr| Some(names::never_recorded(expr)?.placed(&source, expr.span)))
            .collect();
        let is_read = |wanted: &&str| {
            exprs()
                .flat_map(Expr::walk)
                .filter_map(Expr::as_name)
                .any(|name| name.as_str() == *wanted)
        };
        let mentioned = PROVIDED.into_iter().filter(is_read).collect();
        Ok(Self { criteria: criteria(&source, statements), doubts, mentioned })
    }
}
