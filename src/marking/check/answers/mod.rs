//! Reading answers out of free-form output.
//!
//! Failing a correct program is the worst fault, and passing a wrong one the
//! next, so whatever is unsure is left for review. The outputs for all inputs
//! are read together: a prompt or a banner is what never changes among them.

mod count;
mod labelled;
mod mentions;
mod message;
pub mod rate;
mod tokens;

use super::Problem;
use super::cases::{Answer, Case};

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

/// One reading for each case and its output.
pub fn read(problem: Problem, runs: &[(&Case, &str)]) -> Vec<Reading> {
    let numbers = |case: &'_ Case| {
        if let Answer::Numbers(numbers) = &case.answer { numbers.clone() } else { Vec::new() }
    };
    let with_numbers =
        || runs.iter().map(|&(case, output)| (numbers(case), output)).collect::<Vec<_>>();
    match problem {
        Problem::Coupons => labelled::read(&mentions::COUPONS, &with_numbers()),
        Problem::Weight => labelled::read(&mentions::WEIGHT, &with_numbers()),
        Problem::Emilia => with_numbers()
            .iter()
            .map(|(expected, output)| count::read(expected[0], output))
            .collect(),
        Problem::Decode | Problem::Craps => message::read(runs),
    }
}

#[cfg(test)]
mod tests;
