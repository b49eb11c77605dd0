//! An input for a program, with the answers that it must give.

use super::multiplier;
use super::problem::{Method, Problem};

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    /// Typed one to a line.
    pub values: Vec<String>,
    /// Otherwise the assignment does not say, and what happens is only shown.
    pub is_marked: bool,
    /// One for each of the problem's answers.
    pub answers: Vec<Expected>,
    /// Other numbers that a right program may print.
    pub steps: Vec<f64>,
    /// The answers in words.
    pub expected: String,
}

impl Case {
    /// One that is judged by a method of its own, and has only a name.
    pub fn named(name: &str, expected: &str) -> Self {
        Self {
            values: vec![name.to_owned()],
            is_marked: true,
            expected: expected.to_owned(),
            ..Self::default()
        }
    }

    pub fn unmarked(values: Vec<String>) -> Self {
        Self { values, expected: "not defined".into(), ..Self::default() }
    }

    pub fn number(&self, answer: usize) -> f64 {
        if let Expected::Number(number) = self.answers[answer] { number } else { f64::NAN }
    }

    pub fn text(&self, answer: usize) -> &str {
        if let Expected::Text(text) = &self.answers[answer] { text } else { "" }
    }
}

impl Problem {
    /// The two that no file can describe: one is judged by statistics, and one by playing it.
    pub fn without_a_file(name: &str) -> Option<Self> {
        let (method, cases, hints) = match name {
            "craps" => {
                let unmarked = ["0", "-5", "2.5"].map(|games| Case::unmarked(vec![games.into()]));
                (
                    Method::Craps,
                    [Case::named("many games", "about 49.29% won")]
                        .into_iter()
                        .chain(unmarked)
                        .collect(),
                    ["craps", "dice", "point"],
                )
            }
            "multiplier" => (
                Method::Multiplier,
                multiplier::case_names().map(|name| Case::named(name, "as in the rules")).collect(),
                ["multipl", "bank", "roll"],
            ),
            _ => return None,
        };
        Some(Self {
            method,
            cases,
            hints: hints.map(str::to_owned).into(),
            patience: 1,
            ..Self::default()
        })
    }
}
