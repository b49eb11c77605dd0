//! Reading answers out of free-form output.
//!
//! Failing a correct program is the worst fault, and passing a wrong one the
//! next, so whatever is unsure is left for review. The outputs for all inputs
//! are read together: a prompt or a banner is what never changes among them.

mod count;
mod labelled;
mod mentions;
mod message;
mod phrases;
pub mod rate;
mod tokens;

use super::cases::Case;
use super::problem::{Form, Problem};
use mentions::AnswerWords;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Found {
    Right,
    Unclear,
    /// Nothing in the output looks like an answer.
    Nothing,
    Wrong,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub found: Found,
    /// The output that decided it.
    pub line: String,
}

impl Reading {
    fn new(found: Found, line: &str) -> Self {
        Self { found, line: line.trim().to_owned() }
    }
}

pub fn last_line(text: &str) -> &str {
    text.lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default()
}

/// Enough of the end of an output for a person to judge it.
pub fn last_lines(text: &str) -> String {
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).rev().take(7);
    let mut lines: Vec<String> =
        lines.map(|line| line.split_whitespace().collect::<Vec<&str>>().join(" ")).collect();
    lines.reverse();
    lines.join(" / ")
}

/// One reading for each case and its output: the worst among its answers.
pub fn read(problem: &Problem, runs: &[(&Case, &str)]) -> Vec<Reading> {
    let (mut all, mut numbers): (Vec<Vec<Reading>>, Vec<usize>) = Default::default();
    for (index, answer) in problem.answers.iter().enumerate() {
        match answer.form {
            Form::Word => all.push(message::read(index, runs)),
            Form::Count => all.push(
                runs.iter()
                    .map(|(case, output)| {
                        count::read(case.number(index), &answer.words, &case.values, output)
                    })
                    .collect(),
            ),
            Form::Plain if answer.words.is_empty() => {
                all.push(phrases::read(index, &answer.phrases, runs))
            }
            Form::Plain => numbers.push(index),
        }
    }
    if !numbers.is_empty() {
        let vocabulary = AnswerWords {
            quantities: numbers.iter().map(|&index| &problem.answers[index]).collect(),
            other_units: &problem.other_units,
        };
        let samples: Vec<_> = runs
            .iter()
            .map(|&(case, output)| {
                (numbers.iter().map(|&index| case.number(index)).collect(), output)
            })
            .collect();
        all.push(labelled::read(
            &vocabulary,
            &samples,
            &runs.iter().map(|(case, _)| &*case.steps).collect::<Vec<_>>(),
        ));
    }
    (0..runs.len())
        .filter_map(|run| {
            all.iter().map(|readings| &readings[run]).max_by_key(|reading| reading.found).cloned()
        })
        .collect()
}

#[cfg(test)]
mod tests;
