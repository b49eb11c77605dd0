//! Reading a goal's function and its conditions.

use std::sync::Arc;

use super::format::Goal;
use super::{Proofreader, whole};
use crate::homework::criterion::{Condition, Criterion, Line, Signature};
use crate::homework::names;
use crate::homework::record::ASSIGNED;
use crate::homework::spelling::respell;
use crate::interpreter::Mistake;
use crate::language::{self, Expectation, Expr, ExprKind, Name, Passing, Statement, StatementKind};
use crate::limits::assignment::MOST_CONDITIONS;
use crate::outcome::{Cause, Error};
use crate::text::data::{Flaw, KeyPath, counted, key_path, not_blank};
use crate::text::{Place, Source, Span};

const EXPECT: &str = "expect ";
const ONE_CONDITION: Flaw =
    Flaw::Breaks("write one condition here; its title and worth are keys of the goal");

impl Signature {
    /// Takes `is_emilia(n)`, or all of a function's first line, and gives the former.
    pub fn bare(typed: &str) -> &str {
        typed.trim().trim_start_matches("def ").trim_end_matches(':').trim()
    }

    pub fn read(typed: &str) -> Option<Self> {
        let text = Self::bare(typed);
        let mut statements = language::script_statements(&format!("def {text}:\n    pass")).ok()?;
        let StatementKind::Def(definition) = statements.pop()?.kind else { return None };
        // A condition needs the built-in `count` for itself.
        let is_plain = statements.is_empty()
            && definition.body.len() == 1
            && !definition.name.is_word("count");
        let single = definition
            .parameters
            .iter()
            .filter(|parameter| !matches!(parameter.passing, Passing::Rest | Passing::NamedRest));
        let least = single.clone().filter(|parameter| parameter.default.is_none()).count();
        let takes_any_more = single.count() < definition.parameters.len();
        let most = if takes_any_more { usize::MAX } else { definition.parameters.len() };
        let name = definition.name.clone();
        is_plain.then(|| Self { name, parameters: least..=most, text: text.to_owned() })
    }
}

/// Without a prefix any seed will do, so the assigned one is whichever was played.
fn accept_any_seed(expr: &mut Expr) {
    match &mut expr.kind {
        ExprKind::Name(name) if name.as_str() == ASSIGNED => *name = Name::new("seed"),
        _ => expr.parts_mut().into_iter().for_each(accept_any_seed),
    }
}

impl Condition {
    pub fn calls(&self, function: &Name) -> bool {
        self.expr.walk().any(|part| part.as_name() == Some(function))
    }

    pub fn reads_play(&self) -> bool {
        let called: Vec<Span> = self
            .expr
            .walk()
            .filter_map(|part| match &part.kind {
                ExprKind::Call(function, _) => Some(function.span),
                _ => None,
            })
            .collect();
        let is_a_variable =
            |name: &Name| name.session_variable().is_some() || name.as_str() == ASSIGNED;
        let mut parts = self.expr.walk().filter(|part| !called.contains(&part.span));
        parts.any(|part| part.counted_kind().is_some() || part.as_name().is_some_and(is_a_variable))
    }
}

/// Where one of a criterion's conditions is written.
pub fn path_of(goal: usize, criterion: &Criterion, position: usize) -> KeyPath {
    let shown = criterion.conditions.iter().filter(|condition| !condition.is_hidden).count();
    match position.checked_sub(shown) {
        Some(later) => key_path!["goals", goal, "hidden", later],
        None => key_path!["goals", goal, "expect", position],
    }
}

impl Proofreader<'_> {
    pub(super) fn conditions(
        &mut self,
        index: usize,
        goal: &Goal,
        function: Option<&Signature>,
    ) -> Vec<Condition> {
        let mut conditions = Vec::new();
        let least = usize::from(goal.calls.is_empty());
        for (key, texts, least) in [("expect", &goal.expect, least), ("hidden", &goal.hidden, 0)] {
            let what = if function.is_some() { "calls or conditions" } else { "conditions" };
            self.check(counted(
                texts.len(),
                what,
                least..=MOST_CONDITIONS,
                key_path!["goals", index, key],
            ));
            for (position, text) in texts.iter().enumerate().take(MOST_CONDITIONS) {
                let read = self.condition(text, function, key_path!["goals", index, key, position]);
                conditions.extend(
                    read.map(|condition| Condition { is_hidden: key == "hidden", ..condition }),
                );
            }
        }
        conditions
    }

    fn condition(
        &mut self,
        text: &str,
        function: Option<&Signature>,
        path: KeyPath,
    ) -> Option<Condition> {
        let text = text.trim();
        not_blank(text, path.clone()).map_err(|flaw| self.check(Err(flaw))).ok()?;
        let source = Arc::new(Source::new("", [EXPECT, text].concat()));
        let mut refuse = |error: Error| {
            let [start, end] = [error.place.span.range().start, error.place.span.range().end]
                .map(|at| at.saturating_sub(EXPECT.len()));
            let piece = Place { span: Span::new(start..end), ..whole(text) };
            self.within(path.clone(), &piece, in_a_goal(error.cause));
        };
        let read = language::statements(&source);
        let mut statements = read
            .map_err(|mut errors| refuse(Error::syntax(&source, errors.swap_remove(0))))
            .ok()?;
        let (Some(Statement { kind: StatementKind::Expect(mut expectation), span }), []) =
            (statements.pop(), &statements[..])
        else {
            self.check(Err((path, ONE_CONDITION)));
            return None;
        };
        let Expectation { condition, name: None, worth: None, .. } = &mut *expectation else {
            self.check(Err((path, ONE_CONDITION)));
            return None;
        };
        let known = names::known_with(&[ASSIGNED]);
        respell(Arc::make_mut(condition), &known, function.map(|own| &own.name), &source);
        let checked = names::check(condition, &known, function);
        if let Some(refusal) = checked.err().or_else(|| names::never_recorded(condition)) {
            refuse(refusal.placed(&source, span));
            return None;
        }
        if !self.assigns_seeds {
            accept_any_seed(Arc::make_mut(condition));
        }
        let expr = Arc::clone(condition);
        let statement = Statement { kind: StatementKind::Expect(expectation), span };
        Some(Condition { line: Line { source, statement }, expr, is_hidden: false })
    }
}

/// The way out is not what it is in a script.
fn in_a_goal(cause: Cause) -> Cause {
    match (&cause, cause.mistake()) {
        (Cause::Syntax(error), _) => Cause::NoCondition(error.clone()),
        (_, Some(Mistake::UnknownName { name, is_called: true, .. })) => {
            Cause::NotTheGoalsFunction(Name::new(name))
        }
        _ => cause,
    }
}
