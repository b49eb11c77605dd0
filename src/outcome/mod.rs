//! What commands give back: typed facts, with no words or colours.
//!
//! Fields that serde skips are there for the renderer and the recording.

mod error;
mod file_error;
mod goals;
mod marks;

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Serialize, Serializer};

pub use error::{Cause, Error, Refusal, RowFailure, RowFault};
pub use file_error::{FileError, FileFault};
pub use goals::{
    Aspect, Assessed, Difference, GoalKind, Got, Nearest, Obstacle, Progress, Reading, Trial,
};
pub use marks::{Attainment, Judged, Reason, Ruling, Scenario, Status};

use crate::dice::odds::Chance;
use crate::dice::{Loaded, Pool, PoolRoll, Seed};
use crate::games::adventure::{Action, Turn};
use crate::games::craps::Series;
use crate::games::multiplier::simulate::Simulated;
use crate::games::multiplier::{self, Bank, Finals, Purchase, Roll, Rules, Shelf, Stats};
use crate::interpreter::{Data, Evidence, Trace};
use crate::language::{Kind, Subject, Topic};
use crate::puzzles::Solution;
use crate::puzzles::emilia::Census;
use crate::puzzles::sheet::Sheet;
use crate::text::Place;

/// Defines [`Outcome`], whose variants are named after their [`Kind`].
macro_rules! outcomes {
    ($($kind:ident($facts:ty),)*) => {
        #[derive(Clone, Debug, Serialize)]
        #[serde(tag = "kind", rename_all = "snake_case")]
        pub enum Outcome {
            $($kind($facts),)*
            #[serde(untagged)]
            Puzzle(Box<Solved>),
        }

        impl Outcome {
            pub fn kind(&self) -> Kind {
                match self {
                    $(Self::$kind(_) => Kind::$kind,)*
                    Self::Puzzle(solved) => solved.kind,
                }
            }
        }
    };
}

outcomes! {
    Roll(Played<Roll>),
    Bank(Box<Played<Banked>>),
    Stats(Box<Stats>),
    Prizes(Shelf),
    Buy(Box<Played<Purchase>>),
    Status(Standing),
    New(Standing),
    Simulate(Box<Simulation>),
    EmiliaRange(Census),
    Decode(Ciphered),
    Encode(Ciphered),
    Craps(Box<Played<Series>>),
    Dice(PoolRoll),
    Odds(Odds),
    Adventure(Box<Played<Adventured>>),
    Sheet(Box<ShownSheet>),
    Seed(Seeded),
    Load(Queued),
    Print(Printed),
    Expect(Box<Checked>),
    Error(Box<Refused>),
    Help(Helped),
    Rules(Explained),
    Goals(Box<Progress>),
}

/// A game's facts, with where its dice came from.
#[derive(Clone, Debug, Serialize)]
pub struct Played<T> {
    #[serde(flatten)]
    pub facts: T,
    pub seed: Seed,
    pub given: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    #[serde(serialize_with = "word_of")]
    pub kind: Kind,
    #[serde(flatten)]
    pub solution: Solution,
    /// What the puzzle was asked.
    #[serde(skip)]
    pub numbers: Vec<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Banked {
    #[serde(flatten)]
    pub bank: Bank,
    /// What the last bank of a game also shows.
    #[serde(skip)]
    pub finale: Option<(Stats, Shelf, Finals)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    #[serde(flatten)]
    pub status: multiplier::Status,
    #[serde(skip)]
    pub rules: Arc<Rules>,
    #[serde(skip)]
    pub abandoned_a_game: bool,
    /// Whether prizes had been bought in the game before.
    #[serde(skip)]
    pub left_prizes: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Simulation {
    #[serde(flatten)]
    pub summary: Simulated,
    pub seed: Seed,
    /// In canonical form, with the user's variables filled in.
    #[serde(skip)]
    pub condition: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ciphered {
    pub text: String,
    #[serde(skip)]
    pub typed: Arc<str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    pub outcomes: Vec<Chance>,
    #[serde(skip)]
    pub of: OddsOf,
}

#[derive(Clone, Debug)]
pub enum OddsOf {
    Craps,
    Roll,
    Dice(Pool),
}

#[derive(Clone, Debug, Serialize)]
pub struct Adventured {
    #[serde(flatten)]
    pub turn: Turn,
    #[serde(skip)]
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Started { jumped: bool, abandoned_one: bool },
    Acted(Action),
}

#[derive(Clone, Debug, Serialize)]
pub struct ShownSheet {
    #[serde(flatten)]
    pub sheet: Sheet,
    #[serde(skip)]
    pub built_in: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Seeded {
    pub seed: Seed,
    /// False when the seed was only asked for.
    #[serde(skip)]
    pub set: bool,
    #[serde(skip)]
    pub abandoned_a_game: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Queued {
    pub faces: Loaded,
    /// How many of them this command added.
    #[serde(skip)]
    pub added: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Printed {
    pub values: Vec<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sep: Option<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<Data>,
    /// All that is written, with any line end.
    #[serde(skip)]
    pub text: String,
    /// Whether it is a bare expression at the prompt.
    #[serde(skip)]
    pub bare: bool,
    /// Whether it is for standard error.
    #[serde(skip)]
    pub is_aside: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    pub passed: bool,
    pub name: Option<Arc<str>>,
    #[serde(rename = "line", serialize_with = "line_of")]
    pub place: Place,
    #[serde(skip)]
    pub grounds: Grounds,
    /// Empty if it passed.
    #[serde(skip)]
    pub trace: Trace,
}

#[derive(Clone, Debug)]
pub enum Grounds {
    Values(Vec<Evidence>),
    Refused(Arc<Outcome>),
    NotRefused,
}

#[derive(Clone, Debug, Serialize)]
pub struct Refused {
    pub code: &'static str,
    pub line: usize,
    #[serde(skip)]
    pub error: Error,
}

#[derive(Clone, Debug, Serialize)]
pub struct Helped {
    #[serde(skip)]
    pub topic: Topic,
}

#[derive(Clone, Debug, Serialize)]
pub struct Explained {
    #[serde(skip)]
    pub subject: Option<Subject>,
    #[serde(skip)]
    pub rules: Arc<Rules>,
}

/// News that is no outcome of a command.
#[derive(Clone, Debug)]
pub enum Notice {
    Recording(PathBuf),
    TooLongToGrade,
    ClearScreen,
    /// The session is no longer saved by itself.
    NotSaved(Box<Cause>),
    /// Where `quit` stands, then each call and `source` that led to it.
    Quit(Vec<Place>),
    /// The outcomes from here to `RunEnds` are one `roll until`.
    RunBegins,
    RunEnds,
}

fn word_of<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(kind.word())
}

fn line_of<S: Serializer>(place: &Place, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(place.line() as u64)
}

impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        Self::Error(Box::new(Refused { code: error.cause.code(), line: error.place.line(), error }))
    }
}

impl Outcome {
    /// Whether this is an error or an unmet expectation.
    pub fn is_failure(&self) -> bool {
        match self {
            Self::Expect(checked) => !checked.passed,
            _ => matches!(self, Self::Error(_)),
        }
    }

    /// A sheet from a file is left out, because a replay opens no file.
    pub fn is_recorded(&self) -> bool {
        self.kind().is_recorded() && !matches!(self, Self::Sheet(shown) if !shown.built_in)
    }

    /// For a game's outcome, whether that game has used a given die or a jump.
    pub fn given(&self) -> Option<bool> {
        match self {
            Self::Roll(played) => Some(played.given),
            Self::Bank(played) => Some(played.given),
            Self::Craps(played) => Some(played.given),
            Self::Adventure(played) => Some(played.given),
            _ => None,
        }
    }

    /// Roughly the memory that it holds beyond the usual.
    pub fn bytes(&self) -> usize {
        match self {
            Self::EmiliaRange(census) => {
                census.numbers.as_ref().map_or(0, |numbers| 8 * numbers.len())
            }
            Self::Decode(cipher) | Self::Encode(cipher) => cipher.text.len() + cipher.typed.len(),
            Self::Odds(odds) => odds.outcomes.iter().map(|chance| 64 + chance.fraction.len()).sum(),
            Self::Print(Printed { values, sep, end, .. }) => {
                values.iter().chain(sep).chain(end).map(Data::bytes).sum()
            }
            Self::Goals(progress) => progress.instructions.len() + 1024 * progress.goals.len(),
            Self::Dice(roll) => 8 * roll.dice.len(),
            Self::Load(queued) => 2 * queued.added,
            Self::Buy(played) => 40 * played.facts.shelf.prizes.len().saturating_sub(6),
            Self::Prizes(shelf) => 40 * shelf.prizes.len().saturating_sub(6),
            Self::Stats(stats) => 40 * stats.rounds.len(),
            Self::Simulate(simulation) => 1024 + simulation.condition.len(),
            Self::Adventure(played) => match played.facts.deed {
                Deed::Started { .. } if !played.facts.turn.adventure.story.is_built_in() => {
                    10 * played.facts.turn.adventure.story.text().len()
                }
                _ => 16 * (played.facts.turn.items.len() + played.facts.turn.choices.len()),
            },
            Self::Sheet(shown) => serde_json::to_string(shown).map_or(0, |text| 4 * text.len()),

            _ => 0,
        }
    }
}
