//! One game in progress: rolling and banking.

use std::sync::Arc;

use serde::Serialize;

use super::roll::{Score, ScoreChange};
use super::{Effect, Factors, MultiplierError, Rules, SIDES};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rules: Arc<Rules>,
    pub score: Score,
    pub stats: Stats,
    /// Whether a die of this game was given by hand or loaded.
    pub given: bool,
    /// How many of each prize were bought; empty before the first purchase.
    pub(super) owned: Vec<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub rounds: Vec<RoundStats>,
    /// How often each sum from 2 to 15 came up.
    pub sums: [u64; 14],
}

impl Stats {
    /// How often each sum comes up on average, in as many rolls.
    pub fn expected(&self) -> [f64; 14] {
        let (rolls, all) = (self.sums.iter().sum::<u64>() as f64, super::roll::every_roll());
        let ways =
            |sum: usize| all.iter().filter(|[nine, six]| usize::from(nine + six) == sum).count();
        std::array::from_fn(|index| rolls * ways(index + 2) as f64 / all.len() as f64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RoundStats {
    pub rolls: u64,
    pub banked: u64,
    /// What snake eyes took from the account. With these, the rounds add up.
    #[serde(skip)]
    pub lost: u64,
    #[serde(skip)]
    pub multiplier: u64,
    #[serde(skip)]
    pub account: u64,
}

/// How the games that are over ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finals {
    pub games: u64,
    pub best: u64,
    pub latest: u64,
}

impl Finals {
    pub fn with(self, account: u64) -> Self {
        Self { games: self.games + 1, best: self.best.max(account), latest: account }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Roll {
    pub dice: [u16; 2],
    pub sum: u16,
    pub effect: Effect,
    pub points: u64,
    pub account: u64,
    pub round: u32,
    #[serde(skip)]
    pub before: Score,
    #[serde(skip)]
    pub by_hand: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bank {
    pub round: u32,
    pub banked: u64,
    pub multiplier: u64,
    pub account: u64,
    pub over: bool,
    #[serde(skip)]
    pub before: Score,
    #[serde(skip)]
    pub factors: Factors,
}

#[derive(Clone, Debug, Serialize)]
pub struct Status {
    pub round: u32,
    pub points: u64,
    pub account: u64,
    pub over: bool,
    pub rolls: u64,
    pub sixes: u64,
}

impl Game {
    pub fn new(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            score: Score::default(),
            stats: Stats::default(),
            given: false,
            owned: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.stats.rounds.len() >= self.rules.rounds as usize
    }

    pub fn is_under_way(&self) -> bool {
        !self.is_over() && (self.score.rolls > 0 || !self.stats.rounds.is_empty())
    }

    /// Stays at the last round when the game is over.
    pub fn round(&self) -> u32 {
        self.rules.rounds.min(self.stats.rounds.len() as u32 + 1)
    }

    pub fn status(&self) -> Status {
        let Score { account, points, rolls, sixes } = self.score;
        Status { round: self.round(), points, account, over: self.is_over(), rolls, sixes }
    }

    pub fn check_can_roll(&self) -> Result<(), MultiplierError> {
        match self.rules.max_rolls {
            _ if self.is_over() => Err(MultiplierError::GameOver),
            Some(max_rolls) if self.score.rolls >= max_rolls => {
                Err(MultiplierError::NoRollsLeft { max_rolls })
            }
            _ => Ok(()),
        }
    }

    /// Checks one of the two faces given by hand: `die` 0 is the nine-sided one.
    pub fn face(given: [i64; 2], die: usize) -> Result<u16, MultiplierError> {
        let fits = |face: i64, die: usize| (1..=i64::from(SIDES[die])).contains(&face);
        if fits(given[die], die) {
            return Ok(given[die] as u16);
        }
        let swapped = (fits(given[1], 0) && fits(given[0], 1)).then_some([given[1], given[0]]);
        Err(MultiplierError::NoSuchFace { face: given[die], sides: SIDES[die], swapped })
    }

    pub fn roll(&mut self, dice: [u16; 2], by_hand: bool) -> Result<Roll, MultiplierError> {
        self.check_can_roll()?;
        let (before, sum) = (self.score, dice[0] + dice[1]);
        self.score = ScoreChange::of(dice).apply(before);
        self.stats.sums[usize::from(sum) - 2] += 1;
        self.given |= by_hand;
        let Score { points, account, .. } = self.score;
        Ok(Roll {
            dice,
            sum,
            effect: Effect::of(dice),
            points,
            account,
            round: self.round(),
            before,
            by_hand,
        })
    }

    pub fn bank(&mut self) -> Result<Bank, MultiplierError> {
        if self.is_over() {
            return Err(MultiplierError::GameOver);
        }
        let (before, round) = (self.score, self.round());
        let factors = self.rules.factors(before.points, before.sixes);
        let account = factors.apply(before.account, before.points)?;
        self.score = Score { account, ..Score::default() };
        let (rolls, banked, multiplier) = (before.rolls, before.points, factors.combined);
        let lost = self.stats.rounds.last().map_or(0, |earlier| earlier.account - before.account);
        self.stats.rounds.push(RoundStats { rolls, banked, lost, multiplier, account });
        Ok(Bank { round, banked, multiplier, account, over: self.is_over(), before, factors })
    }
}
