//! A rubric: `let` and `expect` lines that run against a replayed session.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::nearest::Nearest;

use crate::interpreter::{self, EvalError, Value};
use crate::language::{
    self, Access, Expr, ExprKind, Kind, Name, SessionVariable, Statement, StatementKind,
};
use crate::marking::report::{Attainment, Criterion};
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
    pub attainment: Attainment,
    /// Why it could not be evaluated.
    pub error: Option<String>,
    pub reason: String,
    pub nearest: Option<Nearest>,
}

/// What `grade` sets for each student.
const PROVIDED: [&str; 4] = ["student", "login", "full_name", "late"];

/// A rubric has no functions or branches, so each name in it can be checked before anyone is marked.
fn check<'a>(statement: &'a Statement, known: &mut HashSet<&'a str>) -> Result<(), Refusal> {
    match &statement.kind {
        StatementKind::Let(name, value) => {
            let checked = check_names(value, known, None);
            known.insert(name.as_str());
            checked
        }
        StatementKind::Expect(expectation) if !expectation.is_silent => match &expectation.name {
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
        ExprKind::Comprehension(_) => {
            let known = known
                .iter()
                .copied()
                .chain(expr.own_names().into_iter().map(Name::as_str))
                .collect();
            expr.parts().into_iter().try_for_each(|part| check_names(part, &known, tested))
        }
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

/// The variable that an outcome complains of.
fn unset_name(outcome: &Outcome) -> Option<&str> {
    let Outcome::Error(refused) = outcome else { return None };
    let Cause::Eval(error) = &refused.error.cause else { return None };
    if let EvalError::UnknownName { name, .. } = &**error { Some(name) } else { None }
}

impl Rubric {
    pub fn read(source: Source) -> Result<Self, Vec<Error>> {
        let source = Arc::new(source);
        let place_all = |errors: Vec<_>| {
            errors.into_iter().map(|error| Error::syntax(&source, error)).collect::<Vec<Error>>()
        };
        let statements = language::statements(&source.text).map_err(place_all)?;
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

    fn mentions(&self, wanted: &str) -> bool {
        let exprs = self.statements.iter().flat_map(|statement| statement.kind.expressions());
        exprs
            .flat_map(Expr::walk)
            .any(|part| matches!(&part.kind, ExprKind::Name(name) if name.as_str() == wanted))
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

    fn run(&self, statement: &Statement, session: &mut Session) -> Option<Arc<Outcome>> {
        let mut latest = Latest::default();
        session.run(&self.source, Ok([statement]), &mut latest);
        latest.outcome
    }

    /// One judgement for each criterion. `provided` is null where a value is not known, and
    /// `lines` holds the recording's line for each command.
    pub fn judge(
        &self,
        session: &mut Session,
        provided: [Value; PROVIDED.len()],
        why_lacking: &dyn Fn(&str) -> String,
        lines: &[usize],
    ) -> Vec<Judgement> {
        let provided = || PROVIDED.into_iter().zip(provided.clone());
        provided().for_each(|(name, value)| session.define(name, value));
        let mut judgements = self.judge_as_it_is(session, lines);
        let lacks =
            |(name, value): &(&str, Value)| matches!(value, Value::Null) && self.mentions(name);
        let lacking: Vec<&str> = provided().filter(lacks).map(|(name, _)| name).collect();
        // Only the two ways that `late` could be can be tried. The others are left unset.
        for late in [true, false]
            .into_iter()
            .take(lacking.len().min(1) + usize::from(lacking.contains(&"late")))
        {
            for (name, value) in provided() {
                let unknown = if name == "late" { late.into() } else { Value::Unset };
                session.define(name, if lacking.contains(&name) { unknown } else { value });
            }
            for (judgement, needed) in judgements.iter_mut().zip(self.needs(session, &lacking)) {
                if let Some(name) = needed.filter(|_| judgement.attainment == Attainment::Unmet) {
                    (judgement.attainment, judgement.nearest) = (Attainment::Unknown, None);
                    judgement.error = Some(why_lacking(name));
                }
            }
        }
        judgements
    }

    /// For each criterion, a lacking value that it reads, or with which it could be met.
    fn needs<'a>(&'a self, session: &mut Session, lacking: &[&'a str]) -> Vec<Option<&'a str>> {
        let mut depends: HashMap<&str, &str> = lacking.iter().map(|&name| (name, name)).collect();
        let mut needs = Vec::new();
        for statement in &self.statements {
            let needed = match self.run(statement, session).as_deref() {
                Some(Outcome::Expect(checked)) if checked.passed => lacking.last().copied(),
                outcome => outcome.and_then(unset_name).and_then(|name| depends.get(name).copied()),
            };
            match (&statement.kind, needed) {
                (StatementKind::Let(name, _), Some(needed)) => {
                    depends.insert(name.as_str(), needed);
                    session.define(name.as_str(), Value::Unset);
                }
                (StatementKind::Let(..), None) => {}
                _ => needs.push(needed),
            }
        }
        needs
    }

    fn judge_as_it_is(&self, session: &mut Session, lines: &[usize]) -> Vec<Judgement> {
        let (mut judgements, mut failed_let, mut past_a_limit) = (Vec::new(), None, HashSet::new());
        for statement in &self.statements {
            let outcome = self.run(statement, session);
            // A limit of ours is no fault of the student's.
            let is_unknown = outcome.as_deref().is_some_and(|outcome| {
                matches!(outcome, Outcome::Error(refused) if refused.code == "limit")
                    || unset_name(outcome).is_some_and(|name| past_a_limit.contains(name))
            });
            if let (StatementKind::Let(name, _), true) = (&statement.kind, is_unknown) {
                past_a_limit.insert(name.as_str());
                session.define(name.as_str(), Value::Unset);
            }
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
            let attainment = match (met, is_unknown) {
                (true, _) => Attainment::Met,
                (_, true) => Attainment::Unknown,
                _ => Attainment::Unmet,
            };
            judgements.push(Judgement { attainment, error, reason: page.plain(), nearest });
        }
        judgements
    }
}
