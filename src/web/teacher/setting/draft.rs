//! A goal as it is typed, and as the assignment's file has it.

use crate::homework::{Compare, Goal, Signature};
use crate::language::python_expression;
use crate::outcome::GoalKind;
use crate::web::protocol::{DraftGoal, DraftKind};

pub fn filled(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| text.to_owned())
}

/// Those that hold more than a comment.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn one_on_each_line(lists: [Vec<String>; 2]) -> String {
    let lines = lists.concat().into_iter().map(|line| line.trim().replace('\n', " "));
    lines.collect::<Vec<String>>().join("\n")
}

impl DraftGoal {
    pub fn new(key: usize, goal: Goal) -> Self {
        let kind = match goal.kind() {
            GoalKind::Play => DraftKind::Play,
            GoalKind::Function => DraftKind::Function,
            GoalKind::Program => DraftKind::Program,
            GoalKind::Problem => DraftKind::Problem,
            GoalKind::ByHand => DraftKind::ByHand,
        };
        let is_run_once =
            kind == DraftKind::Program && goal.runs.is_empty() && goal.hidden_runs.is_empty();
        let mut typed = Self {
            key,
            kind,
            title: goal.title,
            worth: goal.worth.to_string(),
            partial: goal.partial,
            task: goal.task,
            advice: goal.advice,
            file: goal.file.unwrap_or_default(),
            starter: goal.starter,
            function: goal.function.unwrap_or_default(),
            problem: goal.problem.unwrap_or_default(),
            solution: goal.solution.unwrap_or_default(),
            compare: goal.compare.unwrap_or_default(),
            expect: one_on_each_line([goal.calls, goal.expect]),
            hidden: one_on_each_line([goal.hidden_calls, goal.hidden]),
            accept: goal.accept.join("\n"),
            runs: if is_run_once { vec![String::new()] } else { goal.runs },
            hidden_runs: goal.hidden_runs,
        };
        // Such a name goes on following the function or the file.
        if typed.usual_title().as_ref() == Some(&typed.title) {
            typed.title.clear();
        }
        typed
    }

    fn usual_title(&self) -> Option<String> {
        let subject = match self.kind {
            DraftKind::Function => Signature::bare(&self.function),
            DraftKind::Program | DraftKind::Problem => self.file.trim(),
            DraftKind::Play | DraftKind::ByHand => "",
        };
        filled(subject).map(|subject| format!("Write {subject}"))
    }

    /// A key that decides the kind is set even while it is empty, so that it is missed by its name.
    pub fn to_goal(&self, worth: f64) -> Goal {
        let function = Signature::bare(&self.function);
        let name = Signature::read(function).map(|signature| signature.name);
        let is_a_call = |line: &String| {
            name.is_some()
                && python_expression(line).is_ok_and(|expr| expr.called_name() == name.as_ref())
        };
        let [(calls, expect), (hidden_calls, hidden)] = [&self.expect, &self.hidden]
            .map(|text| lines(text).map(str::to_owned).partition(is_a_call));
        let file = self.file.trim();
        Goal {
            title: filled(&self.title).or_else(|| self.usual_title()).unwrap_or_default(),
            worth,
            partial: self.partial,
            by_hand: self.kind == DraftKind::ByHand,
            task: self.task.clone(),
            advice: self.advice.clone(),
            file: (self.kind == DraftKind::Program || !file.is_empty()).then(|| file.to_owned()),
            starter: self.starter.clone(),
            function: (self.kind == DraftKind::Function).then(|| function.to_owned()),
            problem: (self.kind == DraftKind::Problem).then(|| self.problem.clone()),
            solution: filled(&self.solution),
            compare: Some(self.compare).filter(|&compare| compare != Compare::default()),
            accept: lines(&self.accept).map(str::to_owned).collect(),
            runs: self.runs.clone(),
            hidden_runs: self.hidden_runs.clone(),
            calls,
            hidden_calls,
            expect,
            hidden,
            ..Goal::default()
        }
    }
}
