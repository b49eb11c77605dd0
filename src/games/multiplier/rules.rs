//! The rules that a teacher can change, as data.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::MultiplierError;
use crate::limits::Limit;
use crate::limits::rules::{LARGEST_FACTOR, LONGEST_NAME, MOST_ROUNDS, MOST_ROWS};
use crate::text::Source;
use crate::text::data::{
    Check, DataError, DataFile, Flaw, KeyPath, counted, key_path, not_blank, require, within,
};

const DEFAULT_RULES: &str = include_str!("default-rules.toml");

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub points: u64,
    pub factor: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SixesBonus {
    pub count: u64,
    pub factor: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prize {
    pub name: Arc<str>,
    pub cost: u64,
}

/// A complete set of rules, as a recording embeds it. Tiers and prizes are in rising order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub rounds: u32,
    pub max_rolls: Option<u64>,
    pub tiers: Vec<Tier>,
    pub sixes: SixesBonus,
    pub factors_multiply: bool,
    pub prizes: Vec<Prize>,
}

/// A rules file, which may leave out what it does not change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    pub rounds: Option<u32>,
    pub max_rolls: Option<u64>,
    tiers: Option<Vec<Tier>>,
    sixes: Option<SixesBonus>,
    factors_multiply: Option<bool>,
    prizes: Option<Vec<Prize>>,
}

/// What a round has earned so far. A factor that is not earned is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factors {
    pub tier: u64,
    pub sixes: u64,
    pub combined: u64,
}

impl Factors {
    /// The account after banking.
    pub fn apply(self, account: u64, points: u64) -> Result<u64, MultiplierError> {
        (account + points)
            .checked_mul(self.combined)
            .filter(|&account| account <= Limit::WholeNumber.max())
            .ok_or(MultiplierError::AccountOverflow)
    }
}

impl Rules {
    pub fn built_in() -> Arc<Self> {
        static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            let read = DataFile::read(Source::new("built-in rules", DEFAULT_RULES));
            Arc::new(read.expect("the built-in rules are tested").0)
        });
        Arc::clone(&RULES)
    }

    pub fn read(source: Source) -> Result<Self, DataError> {
        let (changes, file): (Changes, DataFile) = DataFile::read(source)?;
        Self::with(changes).map_err(|flaw| file.error(flaw))
    }

    pub fn with(changes: Changes) -> Result<Self, (KeyPath, Flaw)> {
        let default = Self::clone(&Self::built_in());
        let mut rules = Self {
            rounds: changes.rounds.unwrap_or(default.rounds),
            max_rolls: changes.max_rolls,
            tiers: changes.tiers.unwrap_or(default.tiers),
            sixes: changes.sixes.unwrap_or(default.sixes),
            factors_multiply: changes.factors_multiply.unwrap_or(default.factors_multiply),
            prizes: changes.prizes.unwrap_or(default.prizes),
        };
        rules.check()?;
        rules.tiers.sort_by_key(|tier| tier.points);
        rules.prizes.sort_by_key(|prize| prize.cost);
        Ok(rules)
    }

    /// Finds nonsense, in a file or in a recording.
    pub fn check(&self) -> Check {
        let whole = 1..=Limit::WholeNumber.max();
        within(self.rounds, 1..=MOST_ROUNDS, key_path!["rounds"])?;
        within(self.max_rolls.unwrap_or(1), 1..=Limit::RollsInARow.max(), key_path!["max_rolls"])?;
        within(self.sixes.count, whole.clone(), key_path!["sixes", "count"])?;
        within(self.sixes.factor, 1..=LARGEST_FACTOR, key_path!["sixes", "factor"])?;

        counted(self.tiers.len(), "tiers", 0..=MOST_ROWS, key_path!["tiers"])?;
        for (index, tier) in self.tiers.iter().enumerate() {
            let at = |key: &str| key_path!["tiers", index, key];
            within(tier.points, whole.clone(), at("points"))?;
            within(tier.factor, 1..=LARGEST_FACTOR, at("factor"))?;
            let is_new = self.tiers[..index].iter().all(|other| other.points != tier.points);
            require(is_new, at("points"), Flaw::Repeated("number of points"))?;
            let falls = |other: &Tier| other.points < tier.points && other.factor > tier.factor;
            let rule = "a higher tier cannot have a smaller factor";
            require(!self.tiers.iter().any(falls), at("factor"), Flaw::Breaks(rule))?;
        }

        counted(self.prizes.len(), "prizes", 1..=MOST_ROWS, key_path!["prizes"])?;
        for (index, prize) in self.prizes.iter().enumerate() {
            let at = |key: &str| key_path!["prizes", index, key];
            let earlier = &self.prizes[..index];
            not_blank(&prize.name, at("name"))?;
            counted(prize.name.chars().count(), "characters", 1..=LONGEST_NAME, at("name"))?;
            within(prize.cost, whole.clone(), at("cost"))?;
            let name = prize.name.to_lowercase();
            let is_new = earlier.iter().all(|other| other.name.to_lowercase() != name);
            require(is_new, at("name"), Flaw::Repeated("name"))?;
            let is_new = earlier.iter().all(|other| other.cost != prize.cost);
            require(is_new, at("cost"), Flaw::Repeated("cost"))?;
        }
        Ok(())
    }

    pub fn factors(&self, points: u64, double_sixes: u64) -> Factors {
        let tier =
            self.tiers.iter().rfind(|tier| points >= tier.points).map_or(1, |tier| tier.factor);
        let sixes = if double_sixes >= self.sixes.count { self.sixes.factor } else { 1 };
        let combined = if self.factors_multiply { tier * sixes } else { tier.max(sixes) };
        Factors { tier, sixes, combined }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Rules, DataError> {
        Rules::read(Source::new("rules.toml", format!("version = 1\n{text}")))
    }

    #[test]
    fn the_default_is_a_valid_rules_file() {
        assert_eq!(Rules::read(Source::new("", DEFAULT_RULES)).unwrap(), *Rules::built_in());
    }

    #[test]
    fn factors_multiply_unless_the_house_says_otherwise() {
        assert_eq!(read("").unwrap().factors(75, 5).combined, 60);
        assert_eq!(read("factors_multiply = false").unwrap().factors(75, 5).combined, 20);
        assert_eq!(read("").unwrap().factors(49, 4).combined, 1);
    }

    #[test]
    fn nonsense_is_pointed_at() {
        for (text, culprit) in [
            ("rounds = 0", "0"),
            ("rounds = -3", "-3"),
            ("ronds = 3", "ronds"),
            ("max_rolls = 0", "0"),
            ("prizes = []", "[]"),
            ("tiers = [{ points = 9, factor = 3 }, { points = 20, factor = 2 }]", "2"),
            ("prizes = [{ name = 'Pen', cost = 1 }, { name = 'PEN', cost = 2 }]", "'PEN'"),
            ("[[prizes]]\nname = 'a'\ncost = 7\n[[prizes]]\nname = 'b'\ncost = 7", "7"),
        ] {
            assert_eq!(read(text).unwrap_err().place.text(), culprit, "{text}");
        }
    }
}
