//! Craps: the rules, one game at a time, and the exact odds.

mod bulk;

use std::ops::Add;

use serde::Serialize;

use crate::dice::odds::Chance;
use crate::dice::{Cup, Dice, Key, Loaded, NoSuchFace, Stream};
use crate::work::{Halt, Meter, price};

pub const POINTS: [u16; 6] = [4, 5, 6, 8, 9, 10];

/// What a game's first throw decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComeOut {
    Win,
    Lose,
    Point,
}

pub fn come_out(sum: u16) -> ComeOut {
    match sum {
        7 | 11 => ComeOut::Win,
        2 | 3 | 12 => ComeOut::Lose,
        _ => ComeOut::Point,
    }
}

/// How many of the 36 throws give `sum`.
const fn ways(sum: u16) -> u64 {
    6 - sum.abs_diff(7) as u64
}

/// The exact chance of making a point before a 7, as ways and all ways.
pub fn chance_of_point(point: u16) -> (u64, u64) {
    (ways(point), ways(point) + ways(7))
}

/// The exact chances of winning and of losing.
pub fn odds() -> [Chance; 2] {
    let scale: u64 = POINTS.iter().map(|&point| chance_of_point(point).1).product();
    let wins: u64 = (2..=12)
        .map(|sum| match come_out(sum) {
            ComeOut::Win => ways(sum) * scale,
            ComeOut::Lose => 0,
            ComeOut::Point => ways(sum) * scale * chance_of_point(sum).0 / chance_of_point(sum).1,
        })
        .sum();
    let all = 36 * scale;
    [Chance::named("win", wins, all), Chance::named("lose", all - wins, all)]
}

/// How far the share of wins over `games` typically strays, in percentage points.
pub fn standard_error(games: u64) -> f64 {
    let exact = odds()[0].percent;
    (exact * (100.0 - exact) / games as f64).sqrt()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PointTally {
    pub point: u16,
    pub games: u64,
    pub wins: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub throws: u64,
    pub by_point: [PointTally; 6],
}

impl Default for Tally {
    fn default() -> Self {
        let by_point = POINTS.map(|point| PointTally { point, games: 0, wins: 0 });
        Self { games: 0, wins: 0, throws: 0, by_point }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins += other.wins;
        self.throws += other.throws;
        for (mine, theirs) in self.by_point.iter_mut().zip(other.by_point) {
            mine.games += theirs.games;
            mine.wins += theirs.wins;
        }
        self
    }
}

/// The result of one `craps` command.
#[derive(Clone, Debug, Serialize)]
pub struct Series {
    #[serde(flatten)]
    pub tally: Tally,
    pub percent: f64,
    /// Every throw, when there was a single game.
    #[serde(skip)]
    pub single_game: Vec<[u16; 2]>,
    #[serde(skip)]
    pub used_loaded: bool,
}

/// Plays one game into `tally`, and returns its throws.
fn play_one(dice: &mut impl Dice, tally: &mut Tally) -> Result<Vec<[u16; 2]>, NoSuchFace> {
    let mut throws = Vec::new();
    let mut throw = || {
        let faces = [dice.roll(6)?, dice.roll(6)?];
        throws.push(faces);
        Ok(faces[0] + faces[1])
    };
    let first = throw()?;
    let won = match come_out(first) {
        ComeOut::Win => true,
        ComeOut::Lose => false,
        ComeOut::Point => loop {
            match throw()? {
                7 => break false,
                sum if sum == first => break true,
                _ => {}
            }
        },
    };
    tally.games += 1;
    tally.wins += u64::from(won);
    tally.throws += throws.len() as u64;
    if let Some(point) = tally.by_point.iter_mut().find(|point| point.point == first) {
        point.games += 1;
        point.wins += u64::from(won);
    }
    Ok(throws)
}

/// Plays exactly `games` games: singly while faces are loaded, and the rest in bulk.
pub fn play<E>(games: u64, loaded: &mut Loaded, key: Key, meter: &Meter) -> Result<Series, E>
where
    E: From<NoSuchFace> + From<Halt>,
{
    meter.spend(games + price::CRAPS_SERIES)?;
    let mut stream = Stream::new(key.child(1));
    let mut cup = Cup::new(loaded, &mut stream);
    let (mut tally, mut single_game) = (Tally::default(), Vec::new());
    if games == 1 {
        single_game = play_one(&mut cup, &mut tally)?;
    }
    while tally.games < games && cup.is_loaded() {
        play_one(&mut cup, &mut tally)?;
    }
    if tally.games < games {
        tally = tally + bulk::play(games - tally.games, key.child(0), meter)?;
    }
    let percent = 100.0 * tally.wins as f64 / games as f64;
    Ok(Series { tally, percent, single_game, used_loaded: cup.used_loaded() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Seed;

    fn assert_near(hits: u64, tries: u64, chance: f64) {
        let error = (chance * (1.0 - chance) / tries as f64).sqrt();
        assert!(
            (hits as f64 / tries as f64 - chance).abs() < 4.5 * error,
            "{hits}/{tries} is not {chance}"
        );
    }

    fn assert_fair(tally: Tally, games: u64) {
        assert_eq!(tally.games, games);
        assert_near(tally.wins, games, 244.0 / 495.0);
        let exact = [(3.0, 1.0 / 3.0), (4.0, 2.0 / 5.0), (5.0, 5.0 / 11.0)];
        for (point, (ways, made)) in
            tally.by_point.iter().zip(exact.iter().chain(exact.iter().rev()))
        {
            assert_near(point.games, games, ways / 36.0);
            assert_near(point.wins, point.games, *made);
        }
        // A game's length has a standard deviation just over 3 throws.
        let error = 3.01 / (games as f64).sqrt();
        assert!((tally.throws as f64 / games as f64 - 557.0 / 165.0).abs() < 4.5 * error);
    }

    #[test]
    fn one_game_at_a_time_gives_the_exact_values() {
        let (mut loaded, mut stream) =
            (Loaded::default(), Stream::new(Seed::from_number(1).key("test")));
        let (mut cup, mut tally) = (Cup::new(&mut loaded, &mut stream), Tally::default());
        for _ in 0..300_000 {
            play_one(&mut cup, &mut tally).unwrap();
        }
        assert_fair(tally, 300_000);
    }

    #[test]
    fn bulk_gives_the_exact_values() {
        let key = Seed::from_number(1).key("test");
        assert_fair(bulk::play(20_000_001, key, &Meter::free()).unwrap(), 20_000_001);
    }

    #[test]
    fn short_series_do_not_favour_short_games() {
        let key = Seed::from_number(2).key("test");
        let series = (0..50_000).map(|run| bulk::play(3, key.child(run), &Meter::free()).unwrap());
        assert_fair(series.fold(Tally::default(), Add::add), 150_000);
    }

    #[test]
    fn the_odds_are_the_known_fractions() {
        assert_eq!(odds().map(|chance| chance.fraction), ["244/495", "251/495"]);
    }
}
