//! How a session stands on a homework. It holds nothing that the student may not see.

use serde::Serialize;

use super::Cause;
use crate::language::Kind;
use crate::text::points;

#[derive(Clone, Debug, Serialize)]
pub struct Progress {
    #[serde(serialize_with = "points")]
    pub score: f64,
    #[serde(serialize_with = "points")]
    pub max: f64,
    pub goals: Vec<Assessed>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub instructions: String,
    /// A name for the recording that is handed in.
    #[serde(skip)]
    pub file_name: String,
}

/// A goal, or a rubric's criterion.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Assessed {
    pub title: String,
    #[serde(serialize_with = "points")]
    pub worth: f64,
    pub met: bool,
    #[serde(skip)]
    pub advice: String,
    /// Such as `is_emilia(n)`.
    #[serde(skip)]
    pub function: Option<String>,
    #[serde(skip)]
    pub is_unwritten: bool,
    #[serde(skip)]
    pub trials: Vec<Trial>,
    #[serde(skip)]
    pub nearest: Option<Nearest>,
    /// The kind of outcome that it asks about first.
    #[serde(skip)]
    pub about: Option<Kind>,
    /// How many hidden conditions there are, and how many were tried and failed.
    #[serde(skip)]
    pub hidden: usize,
    #[serde(skip)]
    pub hidden_failed: usize,
}

/// A row of a function's table. Its texts are as they would be typed.
#[derive(Clone, Debug)]
pub struct Trial {
    pub asked: String,
    pub expected: String,
    pub got: Got,
    pub held: bool,
}

#[derive(Clone, Debug)]
pub enum Got {
    Value(String),
    Error(Cause),
    NotTried,
}

/// The nearest that a student came. The nearer is the greater.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearest {
    NoOutcome(Kind),
    OtherOutcome {
        wanted: Kind,
        found: Kind,
    },
    /// How many parts of a filter were met, and the values that fell short.
    Values(usize, Vec<(String, String)>),
}

impl Progress {
    pub fn met(&self) -> usize {
        self.goals.iter().filter(|goal| goal.met).count()
    }
}
