//! From a goal in the file to a criterion.

use std::sync::Arc;

use super::format::Goal;
use super::{Proofreader, whole};
use crate::homework::criterion::{Condition, Criterion, Line, Signature};
use crate::homework::goals::ASSIGNED;
use crate::homework::names;
use crate::homework::spelling::respell;
use crate::interpreter::Mistake;
use crate::language::{self, Expectation, Expr, ExprKind, Name, Passing, Statement, StatementKind};
use crate::limits::assignment::{LARGEST_WORTH, MOST_CONDITIONS};
use crate::outcome::{Cause, Error};
use crate::text::data::{Flaw, KeyPath, counted, key_path, not_blank, require};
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

fn calls(expr: &Expr, function: &Name) -> bool {
    expr.walk().any(|part| part.as_name() == Some(function))
}

impl Proofreader {
    pub(super) fn goal(&mut self, index: usize, goal: &Goal, assigns_seeds: bool) -> Criterion {
        let (at, before) = (|key: &str| key_path!["goals", index, key], self.mistakes.len());
        self.title(&goal.title, at("title"));
        let is_fair = (0.0..=LARGEST_WORTH as f64).contains(&goal.worth);
        self.check(require(is_fair, at("worth"), Flaw::OutOfRange(0..=LARGEST_WORTH)));
        let function = goal.function.as_deref().and_then(Signature::read);
        let mut conditions = Vec::new();
        if goal.function.is_some() && function.is_none() {
            let rule = "write the function's name and parameters, as in `is_emilia(n)`; the name cannot be `count`";
            self.check(Err((at("function"), Flaw::Breaks(rule))));
        } else {
            for (key, texts, least) in [("expect", &goal.expect, 1), ("hidden", &goal.hidden, 0)] {
                self.check(counted(texts.len(), "conditions", least..=MOST_CONDITIONS, at(key)));
                for (position, text) in texts.iter().enumerate().take(MOST_CONDITIONS) {
                    let path = key_path!["goals", index, key, position];
                    let read = self.condition(text, function.as_ref(), assigns_seeds, path);
                    conditions.extend(
                        read.map(|condition| Condition { is_hidden: key == "hidden", ..condition }),
                    );
                }
            }
        }
        let is_called = |function: &Signature| {
            conditions.iter().any(|condition| calls(&condition.expr, &function.name))
        };
        if self.mistakes.len() == before {
            let uncalled = Flaw::Breaks("no condition of this goal calls this function");
            self.check(require(function.as_ref().is_none_or(is_called), at("function"), uncalled));
            let needless = Flaw::Breaks("only a goal with a `function` can have a solution");
            self.check(require(
                function.is_some() || goal.solution.is_none(),
                at("solution"),
                needless,
            ));
        }
        Criterion {
            name: goal.title.trim().to_owned(),
            is_named: true,
            worth: goal.worth,
            advice: goal.advice.clone(),
            lets: Vec::new(),
            function,
            conditions,
            hidden: goal.hidden_count(),
        }
    }

    fn condition(
        &mut self,
        text: &str,
        function: Option<&Signature>,
        assigns_seeds: bool,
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
        if !assigns_seeds {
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
