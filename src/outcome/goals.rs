//! How a session stands on a homework. It holds nothing that the student may not see.

use std::ops::Range;

use serde::{Serialize, Serializer};

use super::{Attainment, Error, Judged};
use crate::language::Kind;
use crate::text::{points, whole_if_possible};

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
#[derive(Clone, Debug, Default)]
pub struct Assessed {
    pub title: String,
    pub worth: f64,
    pub attainment: Attainment,
    /// How much of its worth is earned, from 0 to 1.
    pub share: f64,
    pub kind: GoalKind,
    pub task: String,
    pub advice: String,
    /// Such as `is_emilia(n)`.
    pub function: Option<String>,
    /// The file that it asks for.
    pub file: Option<String>,
    pub reading: Reading,
    pub trials: Vec<Trial>,
    pub nearest: Option<Nearest>,
    /// The kind of outcome that it asks about first.
    pub about: Option<Kind>,
    /// How many hidden checks there are, and how many of those were tried and failed, or were unclear.
    pub hidden: usize,
    pub hidden_failed: usize,
    pub hidden_unknown: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoalKind {
    #[default]
    Play,
    Function,
    Program,
    Problem,
    ByHand,
}

/// What was found in the student's code, apart from the trials.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The file that was judged, and whether it stands in for one of another name.
    pub file: Option<String>,
    pub is_a_stand_in: bool,
    pub obstacle: Option<Obstacle>,
    /// The first in the file. It may lie outside the function that was judged.
    pub syntax_error: Option<Error>,
    /// A variable from outside that a typed function reads.
    pub outside: Option<String>,
    /// A run of a problem's program, for a person to read.
    pub transcript: String,
    /// The cases of a problem that are only shown.
    pub unmarked: Vec<Trial>,
}

/// Why the trials alone do not decide a goal.
#[derive(Clone, Debug)]
pub enum Obstacle {
    Unwritten,
    NoRecording,
    /// The code does not parse.
    Syntax,
    /// Python that we lack, as a noun phrase.
    Lacking(String),
    /// Files that could each be the one, with what each would earn.
    Several(Vec<(String, Option<f64>)>),
    /// It may be in this file, which is no program.
    Unread(String),
    /// It was not built or started.
    NotRun(Judged),
    ByHand,
    /// Only the teacher's file can judge it.
    Concealed,
}

/// One call, run, case or condition.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// As it would be typed.
    pub asked: String,
    pub aspect: Aspect,
    pub expected: String,
    pub got: Got,
    pub attainment: Attainment,
    /// What the student's code showed meanwhile.
    pub printed: String,
    pub difference: Option<Difference>,
}

/// What a trial's `expected` and `got` are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aspect {
    #[default]
    Value,
    Output,
    /// What is left in the argument at this position.
    Argument(usize),
}

#[derive(Clone, Debug, Default)]
pub enum Got {
    Value(String),
    Error(Box<Error>),
    /// The program printed more than is kept.
    Flood,
    Judged(Judged),
    #[default]
    NotTried,
}

/// The first place where two texts differ, as bytes of each. One that has ended has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: Range<usize>,
    pub got: Range<usize>,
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
        self.goals.iter().filter(|goal| goal.is_met()).count()
    }
}

impl Assessed {
    pub fn is_met(&self) -> bool {
        self.attainment == Attainment::Met
    }

    pub fn points(&self) -> Option<f64> {
        self.attainment.points(self.worth, self.share)
    }

    /// Whether nothing that the student can see would decide it.
    pub fn is_the_teachers(&self) -> bool {
        matches!(self.reading.obstacle, Some(Obstacle::ByHand | Obstacle::Concealed))
    }

    /// Whether there is no work for it at all.
    pub fn is_absent(&self) -> bool {
        matches!(self.reading.obstacle, Some(Obstacle::Unwritten | Obstacle::NoRecording))
    }

    pub fn is_unwritten(&self) -> bool {
        matches!(self.reading.obstacle, Some(Obstacle::Unwritten))
    }
}

impl Serialize for Assessed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let facts = serde_json::json!({
            "title": self.title,
            "worth": whole_if_possible(self.worth),
            "met": self.is_met(),
            "result": self.attainment,
            "earned": self.points().map(whole_if_possible),
        });
        facts.serialize(serializer)
    }
}

impl Trial {
    pub fn holds(&self) -> bool {
        self.attainment == Attainment::Met
    }
}

impl Obstacle {
    pub fn attainment(&self) -> Attainment {
        match self {
            Self::Unwritten | Self::NoRecording | Self::Syntax => Attainment::Unmet,
            Self::NotRun(judged) => judged.attainment(),
            _ => Attainment::Unknown,
        }
    }
}
