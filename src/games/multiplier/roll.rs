//! What one roll of the two dice does.

use serde::{Serialize, Serializer};

use crate::dice::odds::Chance;

/// The dice, in the order in which they are rolled.
pub const SIDES: [u16; 2] = [9, 6];
pub const DOUBLE_SIX: [u16; 2] = [6, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Add,
    Halve,
    Reset,
    SnakeEyes,
}

impl Effect {
    pub fn of(dice: [u16; 2]) -> Self {
        match dice {
            [1, 1] => Self::SnakeEyes,
            [1, _] | [_, 1] => Self::Reset,
            [nine, six] if nine + six == 7 => Self::Halve,
            _ => Self::Add,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Halve => "halve",
            Self::Reset => "reset",
            Self::SnakeEyes => "snake_eyes",
        }
    }
}

impl Serialize for Effect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A roll's effect as arithmetic without branches, which a simulation cannot predict.
#[derive(Clone, Copy)]
pub struct ScoreChange {
    kept_points: u64,
    kept_account: u64,
    added: u64,
    halvings: u32,
    sixes: u32,
}

/// The numbers that a roll can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub account: u64,
    pub points: u64,
    pub rolls: u64,
    pub sixes: u64,
}

impl ScoreChange {
    pub fn of(dice: [u16; 2]) -> Self {
        let (all, none) = (u64::MAX, 0);
        let sixes = u32::from(dice == DOUBLE_SIX);
        let nothing = Self { kept_points: all, kept_account: all, added: 0, halvings: 0, sixes };
        match Effect::of(dice) {
            Effect::Add => Self { added: u64::from(dice[0] + dice[1]), ..nothing },
            // Adding 1 first rounds the half up.
            Effect::Halve => Self { added: 1, halvings: 1, ..nothing },
            Effect::Reset => Self { kept_points: none, ..nothing },
            Effect::SnakeEyes => Self { kept_points: none, kept_account: none, ..nothing },
        }
    }

    #[inline]
    pub fn apply(&self, score: Score) -> Score {
        Score {
            account: score.account & self.kept_account,
            points: ((score.points & self.kept_points) + self.added) >> self.halvings,
            rolls: score.rolls + 1,
            sixes: score.sixes + u64::from(self.sixes),
        }
    }
}

/// The 54 rolls, with the six-sided die changing fastest.
pub fn every_roll() -> [[u16; 2]; 54] {
    std::array::from_fn(|index| [index as u16 / SIDES[1] + 1, index as u16 % SIDES[1] + 1])
}

/// The exact chance of each effect.
pub fn odds() -> [Chance; 4] {
    let rolls = every_roll();
    [Effect::Add, Effect::Halve, Effect::Reset, Effect::SnakeEyes].map(|effect| {
        let ways = rolls.iter().filter(|&&dice| Effect::of(dice) == effect).count();
        Chance::named(effect.name(), ways as u64, rolls.len() as u64)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_ways_are_36_4_13_and_1_in_54() {
        assert_eq!(super::odds().map(|chance| chance.fraction), ["2/3", "2/27", "13/54", "1/54"]);
    }
}
