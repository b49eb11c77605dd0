//! A rubric: `let` and `expect` lines that run against a replayed session.

use std::collections::HashSet;
use std::sync::Arc;

use super::nearest::Nearest;

use crate::interpreter;
use crate::language::{
    self, Access, Expr, ExprKind, Kind, Name, SessionVariable, Statement, StatementKind,
};
use crate::marking::report::Criterion;
use crate::outcome::{Cause, Error, Grounds, Outcome, Refusal};
use crate::render::errors::explain;
use crate::render::{DEFAULT_WIDTH, Page, scripting};
use crate::session::{Latest, Session};
use crate::text::{Source, Span, closest};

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
    pub nearest: Option<Nearest>,
}

/// What `grade` sets for each student.
pub const PROVIDED: [&str; 4] = ["student", "login", "full_name", "late"];

/// A rubric has no functions or branches, so each name in it can be checked before anyone is marked.
fn check<'a>(statement: &'a Statement, known: &mut HashSet<&'a str>) -> Result<(), Refusal> {
    match &statement.kind {
        StatementKind::Let(name, value) => {
            let checked = check_names(value, known, None);
            known.insert(name.as_str());
            checked
        }
        StatementKind::Expect(expectation) => match &expectation.name {
            Some(Expr { kind: ExprKind::Template(_), span }) => Err(Cause::NotInRubric.at(*span)),
            _ => check_names(&expectation.condition, known, None),
        },
        _ => Err(Cause::NotInRubric.into()),
    }
}

/// `tested` is the kind of outcome, inside a `where`.
fn check_names(expr: &Expr, known: &HashSet<&str>, tested: Option<Kind>) -> Result<(), Refusal> {
    interpreter::check_built_in(expr).map_err(|error| Cause::from(error).at(expr.span))?;
    let among = |name: &Name, span: Span, names: Vec<&str>| {
        if names.contains(&name.as_str()) {
            return Ok(());
        }
        let (name, suggestion) =
            (name.as_str().to_owned(), closest(name.as_str(), names).map(str::to_owned));
        Err(Cause::NotInAnyRecording { name, suggestion, tested }.at(span))
    };
    match &expr.kind {
        ExprKind::Name(name) if !known.contains(name.as_str()) => {
            let mut names: Vec<&str> = known.iter().copied().collect();
            tested.into_iter().flat_map(Kind::facts).for_each(|fact| names.push(fact));
            names.sort_unstable();
            among(name, expr.span, names)
        }
        ExprKind::Count(kind, filter) => check_names(filter, known, Some(*kind)),
        _ if expr.counted_kind().is_some() => Ok(()),
        kind => {
            if let ExprKind::Access(first, steps) = kind
                && let (ExprKind::Name(of), Access::Fact(name, span)) = (&first.kind, &steps[0])
                && of.as_str() == "last"
            {
                among(
                    name,
                    *span,
                    Kind::WORDS
                        .iter()
                        .filter_map(|word| Kind::named(word))
                        .flat_map(Kind::facts)
                        .collect(),
                )?;
            }
            expr.parts().into_iter().try_for_each(|part| check_names(part, known, tested))
        }
    }
}

impl Rubric {
    pub fn read(source: Source) -> Result<Self, Vec<Error>> {
        let source = Arc::new(source);
        let place_all = |errors: Vec<_>| {
            errors.into_iter().map(|error| Error::syntax(&source, error)).collect::<Vec<Error>>()
        };
        language::check_script(&source.text, || true).map_err(place_all)?;
        let statements: Vec<Statement> = language::statements(&source.text, || true).collect();
        let mut known =
            SessionVariable::WORDS.iter().copied().chain(PROVIDED).chain(["none"]).collect();
        let errors: Vec<Error> = statements
            .iter()
            .filter_map(|statement| {
                Some(check(statement, &mut known).err()?.placed(&source, statement.span))
            })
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
                is_named: expectation.name.is_some(),
                ..Criterion::default()
            })
        });
        criteria.collect()
    }

    /// One judgement for each criterion. `lines` holds the recording's line for each command.
    pub fn judge(&self, session: &mut Session, lines: &[usize]) -> Vec<Judgement> {
        let (mut judgements, mut failed_let) = (Vec::new(), None);
        for statement in &self.statements {
            let mut latest = Latest::default();
            session.run(&self.source, Ok([statement]), &mut latest);
            let outcome = latest.outcome;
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
            let (mut met, mut nearest) = (false, None);
            if let Some(Outcome::Expect(checked)) = outcome.as_deref() {
                met = checked.passed;
                if let (Grounds::Values(found), false) = (&checked.grounds, met) {
                    let counted: Vec<Kind> =
                        expectation.condition.walk().filter_map(Expr::counted_kind).collect();
                    nearest = Nearest::of(found, &counted, &self.source, session);
                }
                if let (Grounds::Values(found), true) = (&checked.grounds, session.explains) {
                    scripting::evidence(&mut page, found, &self.source, &|position| {
                        lines.get(position).copied()
                    });
                }
            }
            judgements.push(Judgement { met, error, reason: page.plain(), nearest });
        }
        judgements
    }
}
