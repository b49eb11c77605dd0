//! From a goal in the file to a criterion.

use super::Proofreader;
use super::format::{Answer, Goal};
use crate::check::{self, Checker, Method, Problem};
use crate::homework::criterion::{Criterion, Demand, Signature};
use crate::limits::assignment::{LARGEST_WORTH, LONGEST_FILE_NAME, MOST_CONDITIONS};
use crate::outcome::GoalKind;
use crate::render::errors::explain;
use crate::running::Language;
use crate::text::data::{Flaw, counted, key_path, require};
use crate::text::{Source, has_extension};

const OF_VERSION_1: [&str; 8] =
    ["title", "worth", "function", "expect", "hidden", "more_checks", "advice", "solution"];
const OF_EVERY_GOAL: [&str; 5] = ["title", "worth", "task", "advice", "more_checks"];

impl Goal {
    pub fn kind(&self) -> GoalKind {
        if self.by_hand {
            GoalKind::ByHand
        } else if self.problem.is_some() {
            GoalKind::Problem
        } else if self.function.is_some() {
            GoalKind::Function
        } else if self.file.is_some() || !self.runs.is_empty() {
            GoalKind::Program
        } else {
            GoalKind::Play
        }
    }
}

/// The keys that a kind of goal has of its own, and the rule for any other.
fn keys_of(kind: GoalKind) -> (&'static str, &'static str) {
    match kind {
        GoalKind::Play => {
            ("expect hidden partial", "only a goal with a `function` or a `file` can have this key")
        }
        GoalKind::Function => (
            "function file starter calls hidden_calls expect hidden solution compare partial answers",
            "a goal with a `function` cannot have this key; it has `calls` or `expect`",
        ),
        GoalKind::Program => (
            "file starter runs hidden_runs solution compare partial answers",
            "a goal for a whole program cannot have this key; it has `runs`, unless you name a `function`",
        ),
        GoalKind::Problem => (
            "problem file starter hidden_runs accept partial",
            "a goal with a `problem` cannot have this key, since the problem has its own cases and answers",
        ),
        GoalKind::ByHand => {
            ("by_hand file starter", "a goal that is marked by hand cannot have this key")
        }
    }
}

impl Proofreader<'_> {
    /// Also gives the answers that the students may see.
    pub(super) fn goal(&mut self, index: usize, goal: &Goal) -> (Criterion, Vec<Answer>) {
        let before = self.mistakes.len();
        self.keys(index, goal);
        let mut criterion = Criterion {
            name: goal.title.trim().to_owned(),
            is_named: true,
            worth: goal.worth,
            is_partial: goal.partial,
            task: goal.task.clone(),
            advice: goal.advice.clone(),
            file: goal.file.as_ref().map(|name| name.trim().to_owned()),
            hidden: goal.hidden_count(),
            ..Criterion::default()
        };
        let mut answers = Vec::new();
        match goal.kind() {
            GoalKind::Play => criterion.conditions = self.conditions(index, goal, None),
            GoalKind::ByHand => criterion.demand = Demand::ByHand,
            GoalKind::Function => answers = self.function(index, goal, &mut criterion),
            _ if self.mistakes.len() > before => {}
            GoalKind::Program => (criterion.demand, answers) = self.program(index, goal),
            GoalKind::Problem => {
                if let Some(checker) = self.problem(index, goal) {
                    let hidden = checker.problem.cases.iter().filter(|case| case.is_hidden).count();
                    criterion.hidden = hidden + usize::from(goal.more_checks.unwrap_or(0));
                    criterion.demand = Demand::Problem(Box::new(checker));
                }
            }
        }
        (criterion, answers)
    }

    fn keys(&mut self, index: usize, goal: &Goal) {
        let (at, kind) = (|key: &str| key_path!["goals", index, key], goal.kind());
        self.title(&goal.title, at("title"));
        let is_fair = (0.0..=LARGEST_WORTH as f64).contains(&goal.worth);
        self.check(require(is_fair, at("worth"), Flaw::OutOfRange(0..=LARGEST_WORTH)));
        let (own, rule) = keys_of(kind);
        for key in goal.keys() {
            if self.file.version == 1 && !OF_VERSION_1.contains(&&*key) {
                return self.check(Err((
                    at(&key),
                    Flaw::Breaks("this key needs `version = 2` at the top"),
                )));
            }
            let is_known = own.split(' ').chain(OF_EVERY_GOAL).any(|known| known == key);
            self.check(require(is_known, at(&key), Flaw::Breaks(rule)));
        }
        for (key, list) in [
            ("calls", &goal.calls),
            ("hidden_calls", &goal.hidden_calls),
            ("runs", &goal.runs),
            ("hidden_runs", &goal.hidden_runs),
        ] {
            self.check(counted(list.len(), "checks", 0..=MOST_CONDITIONS, at(key)));
        }
        let rule = match goal.file.as_deref().map(str::trim) {
            None if matches!(kind, GoalKind::Program | GoalKind::Problem) => {
                "say which file holds the program, such as `main.py`"
            }
            Some(name)
                if !(1..=LONGEST_FILE_NAME).contains(&name.len())
                    || name.contains(['/', '\\', ':', '\n']) =>
            {
                "write a file's name alone, without a folder"
            }
            Some(name)
                if kind == GoalKind::Problem
                    && Language::of(name).is_some()
                    && name.contains('.') =>
            {
                return;
            }
            Some(name) if kind != GoalKind::ByHand && !has_extension(name, "py") => {
                "the name of a Python file ends in `.py`"
            }
            _ => return,
        };
        self.check(Err((at("file"), Flaw::Breaks(rule))));
    }

    fn function(&mut self, index: usize, goal: &Goal, criterion: &mut Criterion) -> Vec<Answer> {
        let (at, before) = (key_path!["goals", index, "function"], self.mistakes.len());
        let Some(signature) = goal.function.as_deref().and_then(Signature::read) else {
            let rule = "write the function's name and parameters, as in `is_emilia(n)`; the name cannot be `count`";
            self.check(Err((at, Flaw::Breaks(rule))));
            return Vec::new();
        };
        criterion.conditions = self.conditions(index, goal, Some(&signature));
        let mut calls = self.calls(index, goal, &signature);
        let is_called = !calls.is_empty()
            || criterion.conditions.iter().any(|condition| condition.calls(&signature.name));
        if self.mistakes.len() == before {
            self.check(require(
                is_called,
                at,
                Flaw::Breaks("no condition of this goal calls this function"),
            ));
        }
        let mut answers = Vec::new();
        if self.mistakes.len() == before {
            answers = self.answer_calls(index, goal, &signature.name, &mut calls);
        }
        criterion.demand = Demand::Function(signature, calls, goal.compare.unwrap_or_default());
        if let (Some(text), true) = (&goal.solution, self.mistakes.len() == before) {
            self.try_conditions(index, text, criterion);
        }
        answers
    }

    /// A teacher's own problem holds its solution, so all of its cases are hidden.
    fn problem(&mut self, index: usize, goal: &Goal) -> Option<Checker> {
        let (at, text) = (|key: &str| key_path!["goals", index, key], goal.problem.as_deref()?);
        let name = goal.built_in_problem();
        if name.is_none() && !text.contains('=') {
            self.check(Err((at("problem"), Flaw::unknown("problem", text.trim(), check::NAMES))));
            return None;
        }
        let meter = self.meter;
        let read = |hidden: &[String]| {
            let built_in = name.and_then(|name| Problem::built_in(name, hidden, meter));
            built_in.unwrap_or_else(|| Problem::read(Source::new("", text), hidden, meter))
        };
        let mut problem = match read(&goal.hidden_runs) {
            Ok(problem) => problem,
            Err(error) => {
                match read(&[]) {
                    Ok(_) => self.check(Err((
                        at("hidden_runs"),
                        Flaw::Refused(explain(&error.into()).message),
                    ))),
                    Err(error) => self.within(at("problem"), &error.place.clone(), error),
                }
                return None;
            }
        };
        let takes_cases = problem.method == Method::Answers || goal.hidden_runs.is_empty();
        let rule = "this problem is judged by playing it, and takes no runs";
        self.check(require(takes_cases, at("hidden_runs"), Flaw::Breaks(rule)));
        if name.is_none() {
            problem.cases.retain(|case| case.is_marked);
            problem.cases.iter_mut().for_each(|case| case.is_hidden = true);
        }
        let mut checker = Checker::new(problem);
        for (position, reading) in goal.accept.iter().enumerate() {
            let is_played = checker.problem.method == Method::Multiplier;
            match check::Mistake::of_reading(reading).filter(|_| is_played) {
                Some(mistake) => checker.accepted.push(mistake),
                None => {
                    let known = check::Mistake::readings().filter(|_| is_played);
                    let flaw = Flaw::unknown(
                        "reading of this problem",
                        reading,
                        known.collect::<Vec<&str>>(),
                    );
                    self.check(Err((key_path!["goals", index, "accept", position], flaw)));
                }
            }
        }
        Some(checker)
    }
}
