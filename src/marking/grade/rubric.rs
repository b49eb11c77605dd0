//! A rubric: `let` and `expect` lines that run against a replayed session.

use std::sync::Arc;

use crate::interpreter;
use crate::language::{self, Expr, ExprKind, Statement, StatementKind};
use crate::marking::report::Criterion;
use crate::render::errors::explain;
use crate::render::{DEFAULT_WIDTH, Page, scripting};
use crate::session::{Cause, Collector, Error, Grounds, Outcome, Refusal, Session};
use crate::text::Source;

#[derive(Default)]
pub struct Rubric {
    source: Arc<Source>,
    statements: Vec<Statement>,
}

/// How one recording did on one criterion.
pub struct Judgement {
    pub met: bool,
    /// Why it could not be evaluated.
    pub error: Option<String>,
    pub reason: String,
}

/// A rubric defines no functions, so every call in it can be checked before anyone is marked.
fn check(statement: &Statement) -> Result<(), Refusal> {
    let expr = match &statement.kind {
        StatementKind::Let(_, value) => value,
        StatementKind::Expect(expectation) => match &expectation.name {
            Some(Expr { kind: ExprKind::Template(_), span }) => {
                return Err(Cause::NotInRubric.at(*span));
            }
            _ => &*expectation.condition,
        },
        _ => return Err(Cause::NotInRubric.into()),
    };
    expr.walk().try_for_each(|part| {
        interpreter::check_built_in(part).map_err(|error| Cause::from(error).at(part.span))
    })
}

impl Rubric {
    pub fn read(source: Source) -> Result<Self, Vec<Error>> {
        let source = Arc::new(source);
        let place_all = |errors: Vec<_>| {
            errors.into_iter().map(|error| Error::syntax(&source, error)).collect::<Vec<Error>>()
        };
        language::check_script(&source.text, || true).map_err(place_all)?;
        let statements: Vec<Statement> = language::statements(&source.text, || true).collect();
        let errors: Vec<Error> = statements
            .iter()
            .filter_map(|statement| Some(check(statement).err()?.placed(&source, statement.span)))
            .collect();
        if errors.is_empty() { Ok(Self { source, statements }) } else { Err(errors) }
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.source.text.to_lowercase().contains(name)
    }

    pub fn criteria(&self) -> Vec<Criterion> {
        let criteria = self.statements.iter().filter_map(|statement| {
            let StatementKind::Expect(expectation) = &statement.kind else { return None };
            let name = match &expectation.name {
                Some(Expr { kind: ExprKind::Text(name), .. }) => name,
                _ => self.source.slice(expectation.condition.span),
            };
            Some(Criterion {
                name: name.to_owned(),
                worth: expectation.worth.unwrap_or(1.0),
                passed: None,
                reason: String::new(),
            })
        });
        criteria.collect()
    }

    /// One judgement for each criterion. `lines` holds the recording's line for each command.
    pub fn judge(&self, session: &mut Session, lines: &[usize]) -> Vec<Judgement> {
        let (mut judgements, mut failed_let) = (Vec::new(), None);
        for statement in &self.statements {
            let mut collector = Collector::default();
            session.run(&self.source, Ok([statement]), &mut collector);
            let outcome = collector.outcomes.pop();
            let error = match outcome.as_deref() {
                Some(Outcome::Error(refused)) => Some(format!(
                    "rubric line {}: {}",
                    refused.error.place.line(),
                    explain(&refused.error.cause).in_one_line()
                )),
                _ => None,
            };
            let StatementKind::Expect(expectation) = &statement.kind else {
                failed_let = failed_let.or(error);
                continue;
            };
            // A `let` that failed is the likelier cause of a later error.
            let error = error.map(|own| failed_let.clone().unwrap_or(own));
            let mut page = Page::new(DEFAULT_WIDTH - 6);
            if session.explains {
                page.hang("asks: ", format!("`{}`", self.source.slice(expectation.condition.span)));
                error.iter().for_each(|error| page.say(format!("could not be evaluated: {error}")));
            }
            let mut met = false;
            if let Some(Outcome::Expect(checked)) = outcome.as_deref() {
                met = checked.passed;
                if let (Grounds::Values(found), true) = (&checked.grounds, session.explains) {
                    scripting::evidence(&mut page, found, &self.source, &|position| {
                        lines.get(position).copied()
                    });
                }
            }
            judgements.push(Judgement { met, error, reason: page.plain() });
        }
        judgements
    }
}
