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

use super::problem::{Case, Form, Problem};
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

/// Where each answer is a letter and one stands as a capital, a small one is a word: `a B`.
fn without_articles(problem: &Problem, answer: usize, output: &str) -> String {
    let answers =
        || problem.cases.iter().filter(|case| case.is_marked).map(|case| case.text(answer));
    let is_one_letter = |word: &str| word.chars().count() == 1;
    let pieces = || output.split_inclusive(|next: char| !next.is_alphanumeric());
    let word = |piece| str::trim_end_matches(piece, |last: char| !last.is_alphanumeric());
    let is_a_capital = |piece| answers().any(|letter| letter.to_uppercase() == word(piece));
    if problem.answers[answer].match_case
        || !answers().all(is_one_letter)
        || !pieces().any(is_a_capital)
    {
        return output.to_owned();
    }
    let is_small =
        |piece| is_one_letter(word(piece)) && word(piece).chars().all(char::is_lowercase);
    pieces()
        .map(|piece| if is_small(piece) { &piece[word(piece).len()..] } else { piece })
        .collect()
}

/// One reading for each case and its output: the worst among its answers.
pub fn read(problem: &Problem, runs: &[(&Case, &str)]) -> Vec<Reading> {
    let (mut all, mut numbers): (Vec<Vec<Reading>>, Vec<usize>) = Default::default();
    for (index, answer) in problem.answers.iter().enumerate() {
        let outputs: Vec<String> =
            runs.iter().map(|(_, output)| without_articles(problem, index, output)).collect();
        let worded: Vec<(&Case, &str)> =
            runs.iter().zip(&outputs).map(|(&(case, _), output)| (case, &**output)).collect();
        let as_printed = |mut readings: Vec<Reading>| {
            for (reading, ((_, printed), read)) in
                readings.iter_mut().zip(runs.iter().zip(&outputs))
            {
                let mut lines = read.lines().zip(printed.lines());
                let line = lines.find(|(read, _)| read.trim() == reading.line);
                *reading =
                    Reading::new(reading.found, line.map_or(&reading.line, |(_, printed)| printed));
            }
            readings
        };
        match answer.form {
            Form::Word => all.push(as_printed(message::read(index, answer.match_case, &worded))),
            Form::Count => all.push(
                runs.iter()
                    .map(|(case, output)| {
                        count::read(case.number(index), &answer.words, &case.values, output)
                    })
                    .collect(),
            ),
            Form::Plain if answer.words.is_empty() => {
                all.push(as_printed(phrases::read(index, answer, &worded)))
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
