//! Playing many games by one strategy.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

pub use super::roll::Score;
use super::roll::{ScoreChange, every_roll};
use super::{MultiplierError, Rules};
use crate::dice::{Key, Stream};
use crate::limits::Limit;
use crate::work::{Halt, Meter, in_blocks};

/// Part of the frozen layout of the streams.
const BLOCK_GAMES: u64 = 4096;
/// How much work a thread does between two reports.
const WORK_BETWEEN_REPORTS: u64 = 4_000_000;

/// Decides after each roll whether to bank.
pub trait Strategy: Sync {
    type Error: Send + From<Halt> + From<MultiplierError> + From<NeverBanked>;

    /// Takes a score and a round's number. Each block of games gets a player of its own.
    fn player(&self) -> impl FnMut(Score, u32) -> Result<bool, Self::Error>;

    /// Units of work for one roll and one decision.
    fn work(&self) -> u64;
}

/// A round reached the limit on rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeverBanked;

#[derive(Clone, Debug, Serialize)]
pub struct Percentiles {
    pub p10: u64,
    pub p25: u64,
    pub p50: u64,
    pub p75: u64,
    pub p90: u64,
    pub p99: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct PrizeChance {
    pub name: Arc<str>,
    pub cost: u64,
    pub percent: f64,
}

/// The games whose final account lies in a range.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub from: u64,
    /// The last band is open-ended.
    pub to: Option<u64>,
    pub games: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Simulated {
    pub games: u64,
    pub mean: f64,
    pub std_error: f64,
    pub percentiles: Percentiles,
    pub mean_rolls: f64,
    pub prizes: Vec<PrizeChance>,
    #[serde(skip)]
    pub spread: Vec<Band>,
}

#[derive(Default)]
struct Totals {
    /// How many games ended with each account.
    accounts: HashMap<u64, u64>,
    rolls: u64,
}

impl Totals {
    fn merge(mut self, mut other: Self) -> Self {
        if self.accounts.len() < other.accounts.len() {
            std::mem::swap(&mut self, &mut other);
        }
        for (account, games) in other.accounts {
            *self.accounts.entry(account).or_default() += games;
        }
        self.rolls += other.rolls;
        self
    }
}

pub fn run<S: Strategy>(
    games: u64,
    rules: &Rules,
    strategy: &S,
    key: Key,
    meter: &Meter,
) -> Result<Simulated, S::Error> {
    // Every round has a roll, so this much is certain and can be refused at once.
    let (certain_rolls, work_per_roll) = (u64::from(rules.rounds), strategy.work());
    meter.spend(
        games.saturating_mul(certain_rolls).saturating_mul(work_per_roll).min(u64::MAX >> 16),
    )?;
    let task = meter.task(games);
    let changes = every_roll().map(ScoreChange::of);

    let play_block = |block: u64, games: u64| {
        let (mut stream, mut tally) = (Stream::new(key.child(block)), Totals::default());
        let (mut banks, mut unreported_work, mut unreported_games) = (strategy.player(), 0, 0);
        for _ in 0..games {
            let mut account = 0;
            for round in 1..=rules.rounds {
                let score =
                    play_round(account, round, rules, &changes, &mut banks, &mut stream, meter)?;
                account =
                    rules.factors(score.points, score.sixes).apply(score.account, score.points)?;
                tally.rolls += score.rolls;
                unreported_work += score.rolls * work_per_roll;
                if unreported_work > WORK_BETWEEN_REPORTS {
                    meter.spend(std::mem::take(&mut unreported_work))?;
                    task.advance(std::mem::take(&mut unreported_games))?;
                }
            }
            *tally.accounts.entry(account).or_default() += 1;
            unreported_games += 1;
        }
        meter.spend(unreported_work)?;
        task.advance(unreported_games)?;
        Ok::<Totals, S::Error>(tally)
    };
    Ok(summarise(games, rules, in_blocks(games, BLOCK_GAMES, play_block, Totals::merge)?))
}

#[inline]
fn play_round<E: From<Halt> + From<NeverBanked>>(
    account: u64,
    round: u32,
    rules: &Rules,
    changes: &[ScoreChange; 54],
    banks: &mut impl FnMut(Score, u32) -> Result<bool, E>,
    stream: &mut Stream,
    meter: &Meter,
) -> Result<Score, E> {
    let most_rolls = rules.max_rolls.unwrap_or(Limit::RollsInARow.max());
    let mut score = Score { account, ..Score::default() };
    while score.rolls < most_rolls {
        score = changes[stream.below(54) as usize].apply(score);
        if banks(score, round)? {
            return Ok(score);
        }
        if score.rolls.is_multiple_of(1024) {
            meter.poll()?;
        }
    }
    if rules.max_rolls.is_some() { Ok(score) } else { Err(NeverBanked.into()) }
}

fn summarise(games: u64, rules: &Rules, tally: Totals) -> Simulated {
    // Sorted, so that the floating-point sums come out the same every time.
    let mut accounts: Vec<(u64, u64)> = tally.accounts.into_iter().collect();
    accounts.sort_unstable();
    let total: u128 =
        accounts.iter().map(|&(account, count)| u128::from(account) * u128::from(count)).sum();
    let mean = total as f64 / games as f64;
    let squares: f64 = accounts
        .iter()
        .map(|&(account, count)| (account as f64 - mean) * (account as f64 - mean) * count as f64)
        .sum();
    let variance = squares / (games - 1).max(1) as f64;

    let percentile = |percent: u64| {
        let (rank, mut seen) = ((games * percent).div_ceil(100), 0);
        let reached = accounts.iter().find(|(_, count)| {
            seen += count;
            seen >= rank
        });
        reached.map_or(0, |&(account, _)| account)
    };
    let at_least = |floor: u64| -> u64 {
        accounts.iter().filter(|&&(account, _)| account >= floor).map(|(_, count)| count).sum()
    };
    let [p10, p25, p50, p75, p90, p99] = [10, 25, 50, 75, 90, 99].map(percentile);
    let prizes = rules.prizes.iter().map(|prize| PrizeChance {
        name: Arc::clone(&prize.name),
        cost: prize.cost,
        percent: 100.0 * at_least(prize.cost) as f64 / games as f64,
    });
    Simulated {
        games,
        mean,
        std_error: (variance / games as f64).sqrt(),
        percentiles: Percentiles { p10, p25, p50, p75, p90, p99 },
        mean_rolls: tally.rolls as f64 / games as f64,
        prizes: prizes.collect(),
        spread: bands(p99, at_least),
    }
}

/// About ten bands of a round width up to `top`, and one for whatever lies beyond.
fn bands(top: u64, at_least: impl Fn(u64) -> u64) -> Vec<Band> {
    let round_widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let width = round_widths.into_iter().find(|&width| top / width < 12).unwrap_or(top);
    let count = top / width + 1;
    let mut bands: Vec<Band> = (0..count)
        .map(|index| {
            let (from, next) = (index * width, (index + 1) * width);
            Band { from, to: Some(next - 1), games: at_least(from) - at_least(next) }
        })
        .collect();
    let beyond = Band { from: count * width, to: None, games: at_least(count * width) };
    bands.extend((beyond.games > 0).then_some(beyond));
    bands
}
