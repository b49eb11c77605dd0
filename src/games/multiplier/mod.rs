//! The Multiplier: a push-your-luck game with a nine-sided and a six-sided die.

mod game;
mod prizes;
mod roll;
mod rules;
pub mod simulate;

pub use game::{Bank, Finals, Game, Roll, RoundStats, Stats, Status};
pub use prizes::{Offer, Purchase, Shelf, WantedPrize};
pub use roll::{Effect, SIDES, Score, ScoreChange, odds};
pub use rules::{Changes, Factors, Rules};

/// Why a move is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MultiplierError {
    GameOver,
    GameNotOver { round: u32, rounds: u32 },
    NoRollsLeft { max_rolls: u64 },
    NoSuchFace { face: i64, sides: u16, swapped: Option<[i64; 2]> },
    AccountOverflow,
    NoSuchPrize { prizes: usize, suggestion: Option<String> },
    AmbiguousPrize(Vec<String>),
    CannotAfford { prize: String, count: u64, missing: u128, affordable: u64 },
}
