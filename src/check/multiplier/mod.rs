//! Marking a Multiplier program in Python, whose dialogue is its author's own.
//!
//! A program passes if it prints the right total of every scripted game. It fails on its scoring
//! only if known mistakes predict what it printed in all of them. Anything else is for review.

mod games;
mod learning;
mod live;
mod mistakes;
mod playing;
mod prompts;

use std::io;
use std::time::{Duration, Instant};

use games::{RULES, TestMove, moves, right_score, right_total, typed, whole_game};
use learning::{Learner, Manners, Stuck};
use live::Phase;
use mistakes::MistakenScore;
pub use mistakes::{MISTAKES, Mistake};
use playing::{DieSizes, Playthrough};

use super::answers::last_lines;
use super::judge::{Judged, NEEDS_A_LIBRARY, Verdict, hindrance_in};
use super::program::Program;
use crate::games::multiplier::{Rules, SIDES};
use crate::limits::programs::RUNS_OF_TIME;
use crate::render::words::shortened;
use crate::system::platform::Quota;

const SO_FAR: &str = "This is how far it got, with what was typed in «»:";
const UNMARKED: &str =
    "Prizes and statistics are not marked. This is how a game ended, with what was typed in «»:";
const LONGEST_GAME_SHOWN: usize = 120;
const SHOWN_LINES: usize = 70;

pub fn case_names() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|(name, _)| *name).chain(["the dice", "the rounds"])
}

struct Examiner<'a> {
    program: &'a Program<'a>,
    quota: Quota,
    manners: Manners,
    accepted: &'a [Mistake],
}

struct TestGame {
    rule: usize,
    moves: Vec<TestMove>,
    played: Playthrough,
    figures: Vec<f64>,
}

fn everywhere(judged: Judged) -> Vec<Judged> {
    case_names().map(|_| judged.clone()).collect()
}

fn transcript(heading: &str, text: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    format!(
        "{heading}\n{}\n",
        lines[lines.len().saturating_sub(SHOWN_LINES)..]
            .iter()
            .map(|line| format!("  {line}"))
            .collect::<Vec<String>>()
            .join("\n")
    )
}

/// One verdict for each case, and a transcript for a person to read.
pub fn judge(
    program: &Program,
    quota: Quota,
    accepted: &[Mistake],
) -> io::Result<(Vec<Judged>, String)> {
    let deadline = Instant::now() + Duration::from_secs(quota.seconds) * RUNS_OF_TIME;
    match (Learner { program, quota, runs: 0, deadline }).learn()? {
        Ok(manners) => Examiner { program, quota, manners, accepted }.examine(),
        Err(Stuck { what, state, transcript: text }) => {
            let judged = match state {
                Phase::Crashed(error) if let Some(hindrance) = hindrance_in(&error) => hindrance,
                Phase::Crashed(error)
                    if NEEDS_A_LIBRARY.iter().any(|sign| error.contains(sign)) =>
                {
                    Judged::new(Verdict::Review, "needs_a_library", error)
                }
                Phase::Crashed(error) if error.starts_with("NameError") => {
                    Judged::new(Verdict::Fail, "crash", error)
                }
                Phase::Crashed(error) => Judged::new(Verdict::Review, "crash", error),
                _ => Judged::new(Verdict::Review, "unclear_dialogue", what),
            };
            Ok((everywhere(judged), transcript(SO_FAR, &text)))
        }
    }
}

impl Examiner<'_> {
    fn play(&self, dice: DieSizes, moves: &[TestMove]) -> io::Result<Playthrough> {
        self.manners.play(self.program, self.quota, dice, moves)
    }

    /// A die's size alone is no proof: a face may be thrown away and drawn again.
    fn dice(&self) -> io::Result<Option<(DieSizes, Judged)>> {
        let mut sizes = self.manners.draws.clone();
        sizes.sort_unstable();
        let sizes = match sizes[..] {
            _ if sizes.contains(&9) && sizes.contains(&6) => [9, 6],
            [smaller, larger] => [larger, smaller],
            _ => return Ok(None),
        };
        let (mut dice, mut faces) = (DieSizes { sizes, skipped: [0; 2] }, sizes);
        for die in (0..2).filter(|&die| sizes[die] > SIDES[die].into()) {
            let is_thrown_away = |face: u32| {
                let roll = std::array::from_fn(|other| if other == die { face as u16 } else { 3 });
                self.play(DieSizes { sizes, skipped: [0; 2] }, &[TestMove::Roll(roll)])
                    .map(|played| played.draws > self.manners.draws.len())
            };
            let (lowest, highest) = (is_thrown_away(1)?, is_thrown_away(sizes[die])?);
            (dice.skipped[die], faces[die]) =
                (lowest.into(), sizes[die] - u32::from(lowest) - u32::from(highest));
        }
        let line = format!("the dice have {} and {} faces", faces[0], faces[1]);
        let judged = if faces == SIDES.map(u32::from) {
            Judged::new(Verdict::Pass, "right", line)
        } else {
            Judged::new(Verdict::Fail, "wrong_dice", line + ", and should have 9 and 6")
        };
        Ok(Some((dice, judged)))
    }

    fn examine(&self) -> io::Result<(Vec<Judged>, String)> {
        let Some((dice, mut of_dice)) = self.dice()? else {
            return Ok((
                everywhere(Judged::new(
                    Verdict::Review,
                    "unclear_dialogue",
                    "its two dice cannot be told apart",
                )),
                String::new(),
            ));
        };
        let rounds = self.manners.rounds;
        let fits = |made: &TestMove| !matches!(made, TestMove::Roll(faces) if (0..2).any(|die| u32::from(faces[die]) > dice.sizes[die]));
        let mut games = Vec::new();
        for (rule, opening) in RULES
            .iter()
            .enumerate()
            .flat_map(|(rule, (_, openings))| openings.iter().map(move |opening| (rule, opening)))
        {
            // Dice that are too small play what they can.
            let shrink = |made: TestMove| match made {
                TestMove::Roll(faces) if !fits(&made) => {
                    TestMove::Roll(std::array::from_fn(|die| {
                        faces[die].min(dice.sizes[die] as u16)
                    }))
                }
                other => other,
            };
            let moves: Vec<TestMove> =
                whole_game(opening, rounds).into_iter().map(shrink).collect();
            let played = self.play(dice, &moves)?;
            if matches!(played.state, Phase::TimedOut | Phase::Flooded)
                && !played.figures().contains(&(right_total(&moves) as f64))
            {
                let judged = Judged::new(
                    Verdict::Review,
                    if played.state == Phase::Flooded { "output_flood" } else { "timeout" },
                    format!("in `{}`", typed(&moves)),
                );
                return Ok((everywhere(judged), transcript(SO_FAR, &played.transcript)));
            }
            games.push(TestGame { rule, figures: played.figures(), moves, played });
        }
        let mut judged = self.scoring(&games);
        let (wanted, adds_up) =
            (Rules::built_in().rounds as usize, judged[0].verdict != Verdict::Review);
        let line = format!("the game has {rounds} rounds");
        let of_rounds = if rounds == wanted {
            Judged::new(Verdict::Pass, "right", line)
        } else {
            Judged::new(Verdict::Fail, "wrong_rounds", format!("{line}, and should have {wanted}"))
        };
        // Unless plain games add up, the dialogue or the dice may have been misread.
        let confirmed = |judged: Judged| {
            if adds_up { judged } else { Judged { verdict: Verdict::Review, ..judged } }
        };
        of_dice = confirmed(of_dice);
        judged.extend([of_dice, confirmed(of_rounds)]);

        let doubtful = games.iter().find(|game| {
            judged[game.rule].verdict == Verdict::Review
                && !game.shows(right_total(&game.moves) as f64)
        });
        let shown = match doubtful {
            Some(game) => transcript(
                &format!(
                    "Prizes and statistics are not marked. This game should end with {}; what was typed is in «»:",
                    right_total(&game.moves)
                ),
                &game.played.transcript,
            ),
            None => transcript(UNMARKED, &self.ending(dice)?),
        };
        Ok((judged, shown))
    }

    /// The end of a game, through its shop as far as the usual answers lead.
    fn ending(&self, dice: DieSizes) -> io::Result<String> {
        self.manners.play_to_the_end(
            self.program,
            self.quota,
            dice,
            &whole_game(RULES[0].1[0], self.manners.rounds),
        )
    }

    fn scoring(&self, games: &[TestGame]) -> Vec<Judged> {
        let rounds = self.manners.rounds;
        let predicts = |mistakes: &[Mistake], game: &TestGame| match mistakes {
            [] => game.shows(right_total(&game.moves) as f64),
            _ => game.shows(MistakenScore::after(&game.moves, mistakes, rounds).account),
        };
        let sound: Vec<&TestGame> = games.iter().filter(|game| game.crash().is_none()).collect();
        let explanation = mistakes::combinations().find(|mistakes| {
            !sound.is_empty() && sound.iter().all(|game| predicts(mistakes, game))
        });
        let is_accepted = |mistake: &Mistake| self.accepted.contains(mistake);
        let allowed: Vec<Mistake> =
            explanation.iter().flatten().copied().filter(is_accepted).collect();
        let of_rule = |rule: usize| {
            let own = || games.iter().filter(|game| game.rule == rule);
            if let Some((game, error)) = own().find_map(|game| Some((game, game.crash()?))) {
                let verdict = if game.played.is_on_track { Verdict::Fail } else { Verdict::Review };
                let made = game
                    .moves
                    .iter()
                    .enumerate()
                    .filter(|(_, made)| **made != TestMove::Bank)
                    .nth(game.played.rolls.saturating_sub(1));
                return Judged::new(
                    verdict,
                    "crash",
                    format!(
                        "after `{}`: {error}",
                        typed(&game.moves[..=made.map_or(0, |(at, _)| at)])
                    ),
                );
            }
            let Some(game) = own().find(|game| !predicts(&allowed, game)) else {
                return Judged::new(Verdict::Pass, "right", "every total is right");
            };
            let total =
                |mistakes: &[Mistake]| MistakenScore::after(&game.moves, mistakes, rounds).account;
            let blamed =
                explanation.iter().flatten().copied().filter(|mistake| !is_accepted(mistake));
            match blamed
                .clone()
                .find(|mistake| total(&[*mistake]) != total(&[]))
                .or(blamed.clone().next())
            {
                Some(mistake) => Judged::new(
                    Verdict::Fail,
                    if mistake.reading().is_some() { "other_reading" } else { "wrong_answer" },
                    reveal(mistake),
                ),
                None => Judged::new(
                    Verdict::Review,
                    "unclear_output",
                    format!(
                        "in a game for \"{}\" that starts `{}`, the total should be {}, and it ends: {}",
                        RULES[rule].0,
                        shortened(typed(&game.moves), LONGEST_GAME_SHOWN),
                        right_total(&game.moves),
                        last_lines(&game.played.transcript)
                    ),
                ),
            }
        };
        (0..RULES.len()).map(of_rule).collect()
    }
}

impl TestGame {
    fn shows(&self, total: f64) -> bool {
        self.figures.iter().any(|figure| (figure - total).abs() < 0.01)
    }

    /// An error after the total may be ours, from an answer to the shop.
    fn crash(&self) -> Option<&str> {
        let Phase::Crashed(error) = &self.played.state else { return None };
        let rolls = self.moves.iter().filter(|made| **made != TestMove::Bank).count();
        let may_be_ours = error.starts_with("ValueError") || hindrance_in(error).is_some();
        (self.played.rolls < rolls && self.played.is_on_track && !may_be_ours).then_some(error)
    }
}

/// The shortest game that shows a mistake, as a student can paste it.
fn reveal(mistake: Mistake) -> String {
    let openings = RULES
        .iter()
        .flat_map(|(_, openings)| *openings)
        .map(|opening| [moves(opening), moves("45 /")].concat());
    let starts =
        openings.flat_map(|game| (1..=game.len()).map(move |length| game[..length].to_vec()));
    let differences = starts.filter_map(|start| {
        let ((account, points), theirs) =
            (right_score(&start), MistakenScore::after(&start, &[mistake], usize::MAX));
        let banks = start.iter().filter(|made| **made == TestMove::Bank).count();
        let what = match () {
            () if theirs.rounds != banks => "your round is over, and should go on".to_owned(),
            () if theirs.points != points as f64 => {
                format!("you have {} points, and should have {points}", theirs.points)
            }
            () if theirs.account != account as f64 => {
                format!("your account is {}, and should be {account}", theirs.account)
            }
            () => return None,
        };
        Some((start, what))
    });
    let shortest = differences
        .min_by_key(|(start, _)| start.len())
        .map(|(start, what)| format!("after `{}` {what}: ", typed(&start)));
    let reading = mistake.reading().map(|name| {
        format!(". That is another reading of the rules, which `--accept {name}` allows")
    });
    format!("{}{}{}", shortest.unwrap_or_default(), mistake.rule(), reading.unwrap_or_default())
}
