//! Judging a craps program by statistics.
//!
//! Runs are pooled up to 500,000 games, or 2 million if the result is then in
//! doubt. A program fails when its share of wins is more than 5 standard errors
//! from 244/495 at the end. A correct program gets there 0.57 times in a
//! million; the earlier looks at 7 standard errors and the test for a result
//! that never varies add less than 0.2 to that.

use std::io;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::answers::last_line;
use super::answers::rate::{self, Rate};
use super::judge::{Judged, Manner, Verdict, find_manner};
use super::process::End;
use super::program::Program;
use crate::games::craps::{self, standard_error};
use crate::limits::programs::RUNS_OF_TIME;
use crate::render::words::{counted, number};
use crate::system::monitor;
use crate::system::platform::Quota;

const ENOUGH_GAMES: u64 = 500_000;
const GAMES_IF_IN_DOUBT: u64 = 2_000_000;
const DOUBTFUL_ERRORS: f64 = 2.5;
const FINAL_ERRORS: f64 = 5.0;
const EARLY_ERRORS: f64 = 7.0;
/// Tried in turn, since some programs accept only a certain range.
const SIZES: [u64; 5] = [100_000, 10_000, 1_000, 100, 1_000_000];
/// What a program that ignores its input and does not say is taken to play.
const USUAL_GAMES: u64 = 10_000;
/// Results this unlikely to repeat by chance never vary.
const NEVER_BY_CHANCE: f64 = 1e-8;

struct Trial<'a> {
    program: &'a Program<'a>,
    manner: Manner,
    quota: Quota,
}

pub fn judge(program: &Program, quota: Quota) -> io::Result<(Manner, Judged)> {
    let (manner, small) = find_manner(program, &[SIZES[2].to_string()], quota, &|_| true)?;
    if let (End::TimedOut | End::Waited, Some(trouble)) = (small.end, small.trouble()) {
        return Ok((manner, trouble));
    }
    let trial = Trial { program, manner, quota };
    for size in SIZES {
        let Some(first) = trial.play(size)? else { continue };
        // Whole percents show nothing of a large run, but do vary over smaller ones.
        let smaller =
            if first.step > 0.5 && size > USUAL_GAMES { trial.play(USUAL_GAMES)? } else { None };
        let (size, first) = smaller.map_or((size, first), |first| (USUAL_GAMES, first));
        return Ok((manner, trial.pool(size, first)?));
    }
    Ok((
        manner,
        small.trouble().unwrap_or_else(|| {
            Judged::new(Verdict::Review, "unclear_output", last_line(&small.output))
        }),
    ))
}

fn this_second() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

impl Trial<'_> {
    fn play(&self, games: u64) -> io::Result<Option<Rate>> {
        let run = self.manner.run(self.program, &[games.to_string()], self.quota)?;
        let is_sound = run.trouble().is_none() || (run.ran_out_of_input() && run.crashed());
        Ok(rate::read(&run.output).filter(|_| is_sound))
    }

    /// How many games a run of `size` really has, if that can be told.
    fn games_in(&self, size: u64, first: &Rate) -> io::Result<Option<u64>> {
        const FEW: u64 = 7;
        if first.games.is_some_and(|games| games == size || first.step == 0.0) {
            return Ok(first.games);
        }
        let sevenths = |rate: &Rate| {
            (0..=FEW).any(|wins| {
                (rate.percent - 100.0 * wins as f64 / FEW as f64).abs() <= rate.step + 1e-4
            })
        };
        let obeys = self.play(FEW)?.is_none_or(|rate| sevenths(&rate));
        Ok(if obeys { Some(size) } else { first.games })
    }

    fn pool(&self, size: u64, first: Rate) -> io::Result<Judged> {
        let known = self.games_in(size, &first)?;
        let each = known.unwrap_or(USUAL_GAMES).max(1);
        let grain = first.step.max(100.0 / each as f64);
        let chance_of_a_repeat = (grain / (2.5 * standard_error(each))).min(1.0);
        let deadline = Instant::now() + Duration::from_secs(self.quota.seconds) * RUNS_OF_TIME;
        let (mut pool, mut began) = (
            RateSample { percents: vec![first.percent], each, first, is_known: known.is_some() },
            this_second(),
        );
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
                || Instant::now() > deadline
                || monitor::interrupted()
            {
                return Ok(pool.verdict(varies));
            }
            let (previous, now) = (began, this_second());
            let Some(rate) = self.play(size)? else {
                return Ok(Judged::new(
                    Verdict::Review,
                    "unclear_output",
                    "it gave a result on some runs only",
                ));
            };
            let ended = this_second();
            // A program that seeds from the clock repeats itself within a second.
            if Some(&rate.percent) == pool.percents.last() && now.as_secs() <= previous.as_secs() {
                std::thread::sleep(Duration::from_millis(1_020 - u64::from(ended.subsec_millis())));
                continue;
            }
            pool.percents.push(rate.percent);
            began = ended;
        }
    }

    /// A real simulation with a fixed seed still wanders as the number of games changes.
    fn judge_unvarying(&self, size: u64, pool: &RateSample) -> io::Result<Judged> {
        let mut wanders = false;
        for games in
            [11, 23, 47, 101, 199, 401, 797, 1601].into_iter().filter(|&games| games != size)
        {
            let is_apart = |rate: Rate| {
                (rate.percent - pool.first.percent).abs()
                    > 100.0 / games as f64 + rate.step + pool.first.step
            };
            wanders = wanders || self.play(games)?.is_some_and(is_apart);
        }
        let line = &pool.first.line;
        let once =
            RateSample { percents: vec![pool.first.percent], first: pool.first.clone(), ..*pool };
        Ok(match (wanders, pool.first.is_sure) {
            (true, _) if once.is_off_by(EARLY_ERRORS) => once.verdict(true),
            (true, _) => Judged::new(
                Verdict::Review,
                "fixed_seed",
                format!("the same games every time: {line}"),
            ),
            // With a fixed number of games too, only the source can tell it from a formula.
            (false, _) if self.program.draws_numbers => Judged::new(
                Verdict::Review,
                "fixed_seed",
                format!("the same result every time: {line}"),
            ),
            (false, true) => Judged::new(Verdict::Fail, "never_varies", line),
            (false, false) => Judged::new(Verdict::Review, "unclear_output", line),
        })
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
        ["too_few_games", "unclear_output", "right"]
    );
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
            true if self.first.is_sure => Judged::new(Verdict::Fail, "wrong_answer", line),
            false if is_complete && varies && !could_be_wrong && self.first.is_sure => {
                Judged::new(Verdict::Pass, "right", line)
            }
            false if !is_complete => Judged::new(Verdict::Review, "too_few_games", line),
            _ => Judged::new(Verdict::Review, "unclear_output", line),
        }
    }
}
