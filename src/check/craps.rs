//! Judging a craps program by statistics.
//!
//! Runs are pooled up to 500,000 games, or 2 million if the result is then in
//! doubt. A program fails when its share of wins is more than 5 standard errors
//! from 244/495 at the end. A correct program gets there 0.57 times in a
//! million; the earlier looks at 7 standard errors and the test for a result
//! that never varies add less than 0.2 to that.

use super::answers::last_line;
use super::answers::rate::{self, Rate};
use super::judge::trouble;
use super::manners::Typist;
use crate::games::craps::{self, standard_error};
use crate::limits::programs::RUNS_OF_TIME;
use crate::outcome::{Judged, Reason};
use crate::render::words::{counted, number};
use crate::running::{End, SourceFile};

const ENOUGH_GAMES: u64 = 500_000;
const GAMES_IF_IN_DOUBT: u64 = 2_000_000;
const DOUBTFUL_ERRORS: f64 = 2.5;
const FINAL_ERRORS: f64 = 5.0;
const EARLY_ERRORS: f64 = 7.0;
/// The games with which the program's dialogue is found, and shown.
pub const FIRST_SIZE: u64 = 1_000;
/// Tried in turn, since some programs accept only a certain range.
const SIZES: [u64; 5] = [100_000, 10_000, 1_000, 100, 1_000_000];
/// What a program that ignores its input and does not say is taken to play.
const USUAL_GAMES: u64 = 10_000;
/// Results this unlikely to repeat by chance never vary.
const NEVER_BY_CHANCE: f64 = 1e-8;

/// A program that plays one game a run would otherwise be run for ever.
const MOST_RUNS: usize = 5_000;

struct Trial<'a> {
    typist: Typist<'a>,
    /// Whether its source calls anything random.
    draws_numbers: bool,
}

pub fn judge<'a>(typist: Typist<'a>, files: &[SourceFile]) -> (Typist<'a>, Vec<Judged>) {
    let (typist, small) = typist.find_manner(&[FIRST_SIZE.to_string()], &|_| true);
    let draws_numbers = files.iter().flat_map(|file| file.text().lines()).any(|line| {
        let code = line.split(['#', '"']).next().unwrap_or_default().to_lowercase();
        code.contains("rand") && code.contains('(')
    });
    let trial = Trial { typist, draws_numbers };
    let pooled = if small.end.is_overdue() { None } else { trial.at_a_size_that_works() };
    let unclear = || Judged::review(Reason::UnclearOutput, last_line(&small.output));
    (typist, vec![pooled.or_else(|| trouble(&small)).unwrap_or_else(unclear)])
}

impl Trial<'_> {
    fn play(&self, games: u64) -> Option<Rate> {
        let run = self.typist.run(&[games.to_string()]);
        rate::read(&run.output).filter(|_| matches!(run.end, End::Finished | End::OutOfInput))
    }

    fn at_a_size_that_works(&self) -> Option<Judged> {
        let (size, first) = SIZES.into_iter().find_map(|size| Some((size, self.play(size)?)))?;
        // Whole percents show nothing of a large run, but do vary over smaller ones.
        let smaller =
            if first.step > 0.5 && size > USUAL_GAMES { self.play(USUAL_GAMES) } else { None };
        let (size, first) = smaller.map_or((size, first), |first| (USUAL_GAMES, first));
        Some(self.pool(size, first))
    }

    /// How many games a run of `size` really has, if that can be told.
    fn games_in(&self, size: u64, first: &Rate) -> Option<u64> {
        const FEW: u64 = 7;
        if first.games.is_some_and(|games| games == size || first.step == 0.0) {
            return first.games;
        }
        let sevenths = |rate: &Rate| {
            (0..=FEW).any(|wins| {
                (rate.percent - 100.0 * wins as f64 / FEW as f64).abs() <= rate.step + 1e-4
            })
        };
        let obeys = self.play(FEW).is_none_or(|rate| sevenths(&rate));
        if obeys { Some(size) } else { first.games }
    }

    fn pool(&self, size: u64, first: Rate) -> Judged {
        let known = self.games_in(size, &first);
        let each = known.unwrap_or(USUAL_GAMES).max(1);
        let grain = first.step.max(100.0 / each as f64);
        let chance_of_a_repeat = (grain / (2.5 * standard_error(each))).min(1.0);
        let Typist { runner, seconds, .. } = self.typist;
        let mut pool =
            RateSample { percents: vec![first.percent], each, first, is_known: known.is_some() };
        loop {
            let runs = pool.percents.len();
            let varies = pool.percents.iter().any(|&percent| percent != pool.first.percent);
            if !varies && chance_of_a_repeat.powi(runs as i32 - 1) < NEVER_BY_CHANCE {
                return self.judge_unvarying(size, &pool);
            }
            let wanted =
                if pool.is_off_by(DOUBTFUL_ERRORS) { GAMES_IF_IN_DOUBT } else { ENOUGH_GAMES };
            let is_done = (varies || chance_of_a_repeat > 0.5) && pool.games() >= wanted;
            if is_done
                || (varies && pool.is_off_by(EARLY_ERRORS))
                || runner.seconds_taken() > seconds * RUNS_OF_TIME
                || runs > MOST_RUNS
            {
                return pool.verdict(varies);
            }
            let Some(rate) = self.play(size) else {
                return Judged::review(Reason::UnclearOutput, "it gave a result on some runs only");
            };
            // A program that seeds from the clock repeats itself within a second.
            if Some(&rate.percent) != pool.percents.last() || !runner.waits_for_the_clock() {
                pool.percents.push(rate.percent);
            }
        }
    }

    /// A real simulation with a fixed seed still wanders as the number of games changes.
    fn judge_unvarying(&self, size: u64, pool: &RateSample) -> Judged {
        let mut wanders = false;
        for games in
            [11, 23, 47, 101, 199, 401, 797, 1601].into_iter().filter(|&games| games != size)
        {
            let is_apart = |rate: Rate| {
                (rate.percent - pool.first.percent).abs()
                    > 100.0 / games as f64 + rate.step + pool.first.step
            };
            wanders = wanders || self.play(games).is_some_and(is_apart);
        }
        let line = &pool.first.line;
        let once =
            RateSample { percents: vec![pool.first.percent], first: pool.first.clone(), ..*pool };
        match (wanders, pool.first.is_sure) {
            (true, _) if once.is_off_by(EARLY_ERRORS) => once.verdict(true),
            (true, _) => {
                Judged::review(Reason::FixedSeed, format!("the same games every time: {line}"))
            }
            // With a fixed number of games too, only the source can tell it from a formula.
            (false, _) if self.draws_numbers => {
                Judged::review(Reason::FixedSeed, format!("the same result every time: {line}"))
            }
            (false, true) => Judged::fail(Reason::NeverVaries, line),
            (false, false) => Judged::review(Reason::UnclearOutput, line),
        }
    }
}

struct RateSample {
    percents: Vec<f64>,
    /// The games in each run.
    each: u64,
    is_known: bool,
    first: Rate,
}

impl RateSample {
    fn games(&self) -> u64 {
        self.each.saturating_mul(self.percents.len() as u64)
    }

    fn mean(&self) -> f64 {
        self.percents.iter().sum::<f64>() / self.percents.len() as f64
    }

    /// Runs that scatter more than their size allows only widen the margin.
    fn margin(&self, errors: f64) -> f64 {
        let (runs, mean) = (self.percents.len() as f64, self.mean());
        let scatter = self.percents.iter().map(|percent| (percent - mean).powi(2)).sum::<f64>()
            / (runs * (runs - 1.0)).max(1.0);
        errors
            * standard_error(self.games()).max(
                if self.is_known && scatter < 9.0 * standard_error(self.games()).powi(2) {
                    0.0
                } else {
                    scatter.sqrt()
                },
            )
    }

    /// A shown result may have been rounded, or cut off.
    fn is_off_by(&self, errors: f64) -> bool {
        let (gap, step) = (self.mean() - craps::odds()[0].percent, self.first.step);
        let is_all_or_nothing = self.each >= 1_000
            && self.percents.iter().any(|percent| [0.0, 100.0].contains(percent));
        gap - step / 2.0 > self.margin(errors)
            || -gap - step > self.margin(errors)
            || is_all_or_nothing
    }

    fn verdict(&self, varies: bool) -> Judged {
        const NEAREST_WRONG: f64 = 50.0;
        let is_complete = self.games() >= ENOUGH_GAMES;
        let size = if self.is_known {
            number(self.each)
        } else {
            format!("perhaps {}", number(self.each))
        };
        let errors = if is_complete { FINAL_ERRORS } else { EARLY_ERRORS };
        let (is_wrong, runs) = (self.is_off_by(errors), counted(self.percents.len(), "run"));
        let line = format!(
            "{:.2}% won over {runs} of {size} games, where chance allows 49.29 give \
                 or take {:.2}; it printed \"{}\"",
            self.mean(),
            errors * standard_error(self.games()),
            self.first.line
        );
        // Whole percents that are cut off make a 50.0% program show 49.5 on average.
        let could_be_wrong = self.mean() + self.first.step / 2.0 + self.margin(2.0) > NEAREST_WRONG;
        match is_wrong {
            true if self.first.is_sure => Judged::fail(Reason::WrongAnswer, line),
            false if is_complete && varies && !could_be_wrong && self.first.is_sure => {
                Judged::pass(line)
            }
            false if !is_complete => Judged::review(Reason::TooFewGames, line),
            _ => Judged::review(Reason::UnclearOutput, line),
        }
    }
}

#[cfg(test)]
#[test]
fn a_right_share_of_too_few_games_or_from_an_unsure_reading_does_not_pass() {
    let reason = |each, is_sure| {
        let first = Rate { percent: 49.29, step: 0.01, games: None, is_sure, line: String::new() };
        RateSample { percents: vec![49.28, 49.3], each, is_known: true, first }.verdict(true).reason
    };
    assert_eq!(
        [reason(1_000, true), reason(1_000_000, false), reason(1_000_000, true)],
        [Reason::TooFewGames, Reason::UnclearOutput, Reason::Right]
    );
}
