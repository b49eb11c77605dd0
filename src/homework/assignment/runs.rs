//! A program's runs, whose output comes from the teacher's solution or from the students' copy.

use super::Proofreader;
use super::format::{Answer, Goal};
use super::solution::{NO_ANSWERS, SOLUTION, TOO_LONG};
use crate::homework::criterion::{Demand, Exercise};
use crate::homework::printout::{Compare, Printout};
use crate::homework::programs::{Performance, perform};
use crate::limits::Limit;
use crate::limits::assignment::ANSWER_BYTES;
use crate::outcome::{Cause, Error};
use crate::running::{Program, Run, Stop};
use crate::text::Source;
use crate::text::data::{Flaw, key_path, require};

const ASKING_WORDS: [&str; 7] = ["enter", "type", "please", "press", "give", "input", "choose"];

const TOO_FEW_LINES: Flaw = Flaw::Breaks(
    "a run ends before the solution has printed anything for it, so it checks nothing; type a line for each `input`",
);

fn looks_like_a_question(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    line.ends_with(['?', ':', '>']) || ASKING_WORDS.iter().any(|word| line.starts_with(word))
}

impl Performance {
    /// Each line that may be a question: its number, its text, and how it was asked.
    fn candidates(&self) -> impl Iterator<Item = (usize, &str, (usize, bool))> {
        let Printout { text, questions, .. } = &self.printout;
        let lines = questions.iter().zip(&self.asked);
        lines.map(|(&line, &asked)| (line, text.lines().nth(line).unwrap_or_default(), asked))
    }

    /// A result may stand just before an `input()` too, and a student must not get by without it.
    /// So the solution's line is a question only if it looks like one, or does not depend on the input.
    fn answer(&self, all: &[Self]) -> Answer {
        let is_a_question =
            |&(_, text, asked @ (before, is_answered)): &(usize, &str, (usize, bool))| {
                let has_it = |other: &Self| {
                    other.candidates().any(|found| (found.1, found.2) == (text, asked))
                };
                let is_fixed = before == 0 || (all.len() > 1 && all.iter().all(has_it));
                looks_like_a_question(text) || (is_answered && is_fixed)
            };
        let questions = self.candidates().filter(is_a_question).map(|(line, ..)| line).collect();
        Answer { prints: self.printout.text.clone(), questions, ..Answer::default() }
    }
}

impl Proofreader<'_> {
    /// Also gives the answers of the runs that are not hidden.
    pub(super) fn program(&mut self, index: usize, goal: &Goal) -> (Demand, Vec<Answer>) {
        let (path, compare) =
            (key_path!["goals", index, "solution"], goal.compare.unwrap_or_default());
        let mut runs: Vec<&str> =
            goal.runs.iter().chain(&goal.hidden_runs).map(String::as_str).collect();
        if runs.is_empty() && goal.more_checks.is_some() {
            return (Demand::Concealed, Vec::new());
        } else if runs.is_empty() {
            runs.push("");
        }
        let mut answers = match &goal.solution {
            Some(text) => self.run_solution(index, (goal, text), &runs, compare),
            None => {
                self.check(require(goal.answers.len() == runs.len(), path.clone(), NO_ANSWERS));
                goal.answers.clone()
            }
        };
        let shown = runs.len() - goal.hidden_runs.len();
        let exercise = |(at, (typed, answer)): (usize, (&&str, &Answer))| Exercise {
            typed: (*typed).to_owned(),
            prints: Printout {
                questions: answer.questions.clone(),
                ..Printout::of(&answer.prints)
            },
            is_hidden: at >= shown,
        };
        let exercises: Vec<Exercise> =
            runs.iter().zip(&answers).enumerate().map(exercise).collect();
        let is_silent = |exercise: &Exercise| {
            exercise.prints.difference(&Printout::default(), compare).is_none()
        };
        if goal.solution.is_some() && !exercises.is_empty() && exercises.iter().all(is_silent) {
            let rule = "the solution prints nothing that is compared, so any program would pass; type a line for each `input`";
            self.check(Err((path, Flaw::Breaks(rule))));
        }
        answers.truncate(shown);
        (Demand::Program(exercises, compare), answers)
    }

    fn run_solution(
        &mut self,
        index: usize,
        (goal, text): (&Goal, &str),
        runs: &[&str],
        compare: Compare,
    ) -> Vec<Answer> {
        let start = Run::new(&Program::alone(Source::new(SOLUTION, text)), Limit::VariableBytes);
        let Ok(start) = start.map_err(|error| self.in_the_solution(index, text, *error)) else {
            return Vec::new();
        };
        let mut all = Vec::new();
        let shown = runs.len() - goal.hidden_runs.len();
        for (at, typed) in runs.iter().enumerate() {
            match perform(start.clone(), typed, compare, self.meter) {
                (_, Stop::Failed(error)) => {
                    let cause = Cause::SolutionStops((*typed).to_owned(), Box::new(error.cause));
                    self.in_the_solution(index, text, Error::new(error.place, cause));
                    return Vec::new();
                }
                (run, Stop::OutOfInput) if !run.responds && !typed.is_empty() => {
                    let path = match at.checked_sub(shown) {
                        Some(at) => key_path!["goals", index, "hidden_runs", at],
                        None => key_path!["goals", index, "runs", at],
                    };
                    self.check(Err((path, TOO_FEW_LINES)));
                    return Vec::new();
                }
                (shown, Stop::Finished | Stop::OutOfInput)
                    if shown.printout.text.len() <= ANSWER_BYTES =>
                {
                    all.push(shown);
                }
                _ => {
                    self.check(Err((key_path!["goals", index, "solution"], TOO_LONG)));
                    return Vec::new();
                }
            }
        }
        all.iter().map(|shown| shown.answer(&all)).collect()
    }
}
