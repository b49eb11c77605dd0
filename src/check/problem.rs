//! What programs are checked against: the inputs, and the answers that they must give.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Answers,
    Craps,
    Multiplier,
}

#[derive(Default)]
pub struct Problem {
    pub method: Method,
    pub cases: Vec<Case>,
    pub answers: Vec<Answer>,
    /// What tells this problem's program from a student's other files.
    pub hints: Vec<String>,
    pub other_units: Vec<String>,
    /// How many times the usual time a run may take.
    pub patience: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// A number beside one of the words, or one of the phrases.
    #[default]
    Plain,
    /// How many there are, with or without the list of them.
    Count,
    /// A word on its own, which differs from case to case.
    Word,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Answer {
    pub value: String,
    pub form: Form,
    pub words: Vec<String>,
    pub phrases: Vec<Phrase>,
    pub match_case: bool,
    pub tolerance: f64,
    pub optional: bool,
    /// Numbers from the rules, which prompts and banners repeat.
    pub constants: Vec<f64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a phrase is a text, or a list of its wordings")]
pub enum Phrase {
    One(String),
    Several(Vec<String>),
}

impl Phrase {
    pub fn wordings(&self) -> &[String] {
        match self {
            Self::One(wording) => std::slice::from_ref(wording),
            Self::Several(wordings) => wordings,
        }
    }
}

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
    /// Whether the student is told only how many such cases failed.
    pub is_hidden: bool,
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
