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

use games::{RULES, TestMove, moves, right_score, right_total, typed, whole_game};
use learning::{Manners, Stuck, learn};
use live::{Phase, Unstarted};
pub use mistakes::Mistake;
use mistakes::MistakenScore;
use playing::{DieSizes, Playthrough};

use super::answers::last_lines;
use crate::games::multiplier::{Rules, SIDES};
use crate::interpreter;
use crate::limits::programs::{TURNS_IN_A_RUN, WORK_PER_SECOND};
use crate::outcome::{Error, Judged, Reason, Ruling};
use crate::render::words::shortened;
use crate::running::{Run, error_line, hindrance_of};
use crate::work::Meter;

const SO_FAR: &str = "This is how far it got, with what was typed in «»:";
const UNMARKED: &str =
    "Prizes and statistics are not marked. This is how a game ended, with what was typed in «»:";
const LONGEST_GAME_SHOWN: usize = 120;
const SHOWN_LINES: usize = 70;
const LONGEST_LINE: usize = 200;
/// All experiments and games together get the work of this many runs.
const RUNS_IN_ALL: u64 = 2;

pub fn case_names() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|(name, _)| *name).chain(["the dice", "the rounds"])
}

struct Examiner<'a> {
    program: &'a Unstarted<'a>,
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
            .map(|line| format!("  {}", shortened(line, LONGEST_LINE)))
            .collect::<Vec<String>>()
            .join("\n")
    )
}

/// One verdict for each case, and a transcript for a person to read.
pub fn judge(
    mut run: Run,
    seconds: u64,
    accepted: &[Mistake],
    meter: &Meter,
) -> (Vec<Judged>, String) {
    run.machine.interpreter.ignore_seeds(true);
    let work = seconds * WORK_PER_SECOND;
    let meter = &meter.quietly(RUNS_IN_ALL * work);
    let program = &Unstarted { run, allowance: work / TURNS_IN_A_RUN, meter };
    match learn(program) {
        Ok(manners) => Examiner { program, manners, accepted }.examine(),
        Err(Stuck { what, live }) => {
            let judged = match &live.state {
                Phase::Crashed(error) => {
                    use interpreter::Mistake::UnknownName;
                    of_crash(error, matches!(error.cause.mistake(), Some(UnknownName { .. })), "")
                }
                _ => Judged::review(Reason::UnclearDialogue, what),
            };
            (everywhere(judged), transcript(SO_FAR, &live.transcript))
        }
    }
}

/// Unless it is surely the program's own, it may come from an answer of ours.
fn of_crash(error: &Error, is_its_own: bool, lead: &str) -> Judged {
    let crash = Judged::fail(Reason::Crash, format!("{lead}{}", error_line(error)));
    hindrance_of(error).unwrap_or(if is_its_own { crash } else { crash.in_doubt() })
}

impl Examiner<'_> {
    fn play(&self, dice: DieSizes, moves: &[TestMove]) -> Playthrough {
        self.manners.play(self.program, dice, moves)
    }

    /// A die's size alone is no proof: a face may be thrown away and drawn again.
    fn dice(&self) -> Option<(DieSizes, Judged)> {
        let mut sizes = self.manners.draws.clone();
        sizes.sort_unstable();
        let sizes = match sizes[..] {
            _ if sizes.contains(&9) && sizes.contains(&6) => [9, 6],
            [smaller, larger] => [larger, smaller],
            _ => return None,
        };
        let (mut dice, mut faces) = (DieSizes { sizes, skipped: [0; 2] }, sizes);
        for die in (0..2).filter(|&die| sizes[die] > SIDES[die].into()) {
            let is_thrown_away = |face: u32| {
                let roll = std::array::from_fn(|other| if other == die { face as u16 } else { 3 });
                self.play(DieSizes { sizes, skipped: [0; 2] }, &[TestMove::Roll(roll)]).draws
                    > self.manners.draws.len()
            };
            let (lowest, highest) = (is_thrown_away(1), is_thrown_away(sizes[die]));
            (dice.skipped[die], faces[die]) =
                (lowest.into(), sizes[die] - u32::from(lowest) - u32::from(highest));
        }
        let line = format!("the dice have {} and {} faces", faces[0], faces[1]);
        let judged = if faces == SIDES.map(u32::from) {
            Judged::pass(line)
        } else {
            Judged::fail(Reason::WrongDice, line + ", and should have 9 and 6")
        };
        Some((dice, judged))
    }

    fn examine(&self) -> (Vec<Judged>, String) {
        let Some((dice, mut of_dice)) = self.dice() else {
            let unclear =
                Judged::review(Reason::UnclearDialogue, "its two dice cannot be told apart");
            return (everywhere(unclear), String::new());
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
            let played = self.play(dice, &moves);
            let in_this_game =
                |reason| Some(Judged::review(reason, format!("in `{}`", typed(&moves))));
            let trouble = match &played.state {
                _ if played.figures().contains(&(right_total(&moves) as f64)) => None,
                Phase::TimedOut => in_this_game(Reason::Timeout),
                Phase::Flooded => in_this_game(Reason::OutputFlood),
                Phase::Crashed(error) => hindrance_of(error),
                Phase::Asking | Phase::Ended => None,
            };
            if let Some(judged) = trouble {
                return (everywhere(judged), transcript(SO_FAR, &played.transcript));
            }
            games.push(TestGame { rule, figures: played.figures(), moves, played });
        }
        let mut judged = self.scoring(&games, dice);
        let (wanted, adds_up) =
            (Rules::built_in().rounds as usize, judged[0].ruling != Ruling::Review);
        let line = format!("the game has {rounds} rounds");
        let of_rounds = if rounds == wanted {
            Judged::pass(line)
        } else {
            Judged::fail(Reason::WrongRounds, format!("{line}, and should have {wanted}"))
        };
        // Unless plain games add up, the dialogue or the dice may have been misread.
        let confirmed = |judged: Judged| {
            if adds_up { judged } else { judged.in_doubt() }
        };
        of_dice = confirmed(of_dice);
        judged.extend([of_dice, confirmed(of_rounds)]);

        let doubtful = games.iter().find(|game| {
            judged[game.rule].ruling == Ruling::Review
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
            None => transcript(UNMARKED, &self.ending(dice)),
        };
        (judged, shown)
    }

    /// The end of a game, through its shop as far as the usual answers lead.
    fn ending(&self, dice: DieSizes) -> String {
        self.manners.play_to_the_end(
            self.program,
            dice,
            &whole_game(RULES[0].1[0], self.manners.rounds),
        )
    }

    fn scoring(&self, games: &[TestGame], dice: DieSizes) -> Vec<Judged> {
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
                let made = game
                    .moves
                    .iter()
                    .enumerate()
                    .filter(|(_, made)| **made != TestMove::Bank)
                    .nth(game.played.rolls.saturating_sub(1));
                let lead =
                    format!("after `{}`: ", typed(&game.moves[..=made.map_or(0, |(at, _)| at)]));
                return of_crash(error, true, &lead).seen_in(game.played.scenario.clone());
            }
            let Some(game) = own().find(|game| !predicts(&allowed, game)) else {
                return Judged::pass("every total is right");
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
                Some(mistake) => self.blame(mistake, dice),
                None => Judged::review(
                    Reason::UnclearOutput,
                    format!(
                        "it never shows the right total of {}, and no known mistake explains why. The game starts `{}`, and ends: {}",
                        right_total(&game.moves),
                        shortened(typed(&game.moves), LONGEST_GAME_SHOWN),
                        last_lines(&game.played.transcript)
                    ),
                )
                .seen_in(game.played.scenario.clone()),
            }
        };
        (0..RULES.len()).map(of_rule).collect()
    }

    fn blame(&self, mistake: Mistake, dice: DieSizes) -> Judged {
        let mut line = mistake.rule().to_owned();
        let shortest = shortest_game_with(mistake);
        if let Some((moves, what)) = &shortest {
            line = format!("after `{}` {what}: {line}", typed(moves));
        }
        let judged = match mistake.reading() {
            Some(name) => Judged::fail(
                Reason::OtherReading,
                format!(
                    "{line}. That is another reading of the rules, which a teacher can accept as `{name}`"
                ),
            ),
            None => Judged::fail(Reason::WrongAnswer, line),
        };
        judged.seen_in(shortest.and_then(|(moves, _)| self.play(dice, &moves).scenario))
    }
}

impl TestGame {
    fn shows(&self, total: f64) -> bool {
        self.figures.iter().any(|figure| (figure - total).abs() < 0.01)
    }

    /// An error after the total may be ours, from an answer to the shop.
    fn crash(&self) -> Option<&Error> {
        let Phase::Crashed(error) = &self.played.state else { return None };
        let rolls = self.moves.iter().filter(|made| **made != TestMove::Bank).count();
        let may_be_ours = error_line(error).contains("ValueError");
        (self.played.rolls < rolls && self.played.is_on_track && !may_be_ours).then_some(error)
    }
}

/// Its moves, and what is wrong after them.
fn shortest_game_with(mistake: Mistake) -> Option<(Vec<TestMove>, String)> {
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
    differences.min_by_key(|(start, _)| start.len())
}
