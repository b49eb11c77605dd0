//! Playing a scripted game through a program's own dialogue.

use std::cell::RefCell;

use super::games::TestMove;
use super::learning::Manners;
use super::live::{Live, Phase, Unstarted};
use super::prompts::{gist, is_alike, way_out};
use crate::outcome::Scenario;

/// How often Enter is pressed at a question that an ordinary game does not have.
const MOST_PAUSES: usize = 3;

/// The sizes that stand for the two dice, and how many faces at the bottom each throws away.
#[derive(Clone, Copy)]
pub struct DieSizes {
    pub sizes: [u32; 2],
    pub skipped: [u32; 2],
}

pub struct Playthrough {
    pub transcript: String,
    /// Where in it the last roll was made.
    pub last_roll: usize,
    pub rolls: usize,
    pub draws: usize,
    pub state: Phase,
    /// Whether every answer went to a question that it was learnt for.
    pub is_on_track: bool,
    /// It ends with the last move.
    pub scenario: Option<Scenario>,
}

/// Hands out each roll's faces by the size that is asked for.
struct ScriptedRolls<'a> {
    rolls: Vec<[u16; 2]>,
    done: usize,
    /// The draws that the current roll still has to make.
    left: Vec<u32>,
    manners: &'a Manners,
    dice: DieSizes,
    last_roll: usize,
    draws: usize,
}

impl ScriptedRolls<'_> {
    fn face(&mut self, size: u32, at: usize) -> u32 {
        let Some(index) = self.left.iter().position(|&left| left == size) else { return 1 };
        self.left.remove(index);
        let [nine, six] = self.dice.sizes;
        let die = usize::from(size != nine || (nine == six && !self.left.contains(&size)));
        let face = self.rolls.get(self.done).map_or(2, |faces| faces[die]);
        if self.left.is_empty() {
            (self.done, self.last_roll, self.left) =
                (self.done + 1, at, self.manners.draws.clone());
        }
        u32::from(face) + self.dice.skipped[die] - 1
    }
}

impl Manners {
    pub fn play(&self, program: &Unstarted<'_>, dice: DieSizes, moves: &[TestMove]) -> Playthrough {
        // The total may wait behind a pause.
        self.play_then(program, dice, moves, |live| {
            (1..MOST_PAUSES).for_each(|_| live.answer("", &mut |_, _| 1))
        })
    }

    /// The text from the last roll on, through the shop as far as its own words lead out of it.
    pub fn play_to_the_end(
        &self,
        program: &Unstarted<'_>,
        dice: DieSizes,
        moves: &[TestMove],
    ) -> String {
        let leave = |live: &mut Live<'_>| {
            (0..MOST_PAUSES).for_each(|_| live.answer(&way_out(live.latest_text()), &mut |_, _| 1))
        };
        let played = self.play_then(program, dice, moves, leave);
        played.transcript[played.last_roll..].to_owned()
    }

    fn play_then(
        &self,
        program: &Unstarted<'_>,
        dice: DieSizes,
        moves: &[TestMove],
        then: impl FnOnce(&mut Live<'_>),
    ) -> Playthrough {
        let rolls = moves
            .iter()
            .filter_map(|made| if let TestMove::Roll(faces) = made { Some(*faces) } else { None })
            .collect();
        let cup = RefCell::new(ScriptedRolls {
            rolls,
            done: 0,
            left: self.draws.clone(),
            manners: self,
            dice,
            last_roll: 0,
            draws: 0,
        });
        let mut choose = |size, at| {
            cup.borrow_mut().draws += usize::from(dice.sizes.contains(&size));
            cup.borrow_mut().face(size, at)
        };
        let mut live = Live::start(program, &mut choose);
        self.opening.iter().for_each(|answer| live.answer(answer, &mut choose));

        let (mut is_on_track, mut wanted) = (true, 1);
        let mut remaining = moves.iter().skip(1);
        while let Some(made) = remaining.next() {
            let way = if *made == TestMove::Bank { &self.bank } else { &self.roll };
            let is_last = *made == TestMove::Bank && remaining.next().is_none();
            wanted += 1;
            let has_rolled = || cup.borrow().done >= wanted;
            for (step, answer) in way.iter().enumerate() {
                for _ in 0..MOST_PAUSES {
                    let is_known = self
                        .questions
                        .iter()
                        .any(|known| is_alike(known, &gist(live.latest_text())));
                    if is_known || has_rolled() || !live.is_asking() || (is_last && step > 0) {
                        break;
                    }
                    is_on_track = false;
                    live.answer("", &mut choose);
                }
                if !has_rolled() {
                    // A message that was drawn like a die is no half of a roll.
                    if !self.is_split {
                        cup.borrow_mut().left.clone_from(&self.draws);
                    }
                    is_on_track &= !(live.is_asking() && is_last && step > 0);
                    live.answer(answer, &mut choose);
                }
            }
            if !has_rolled() {
                break;
            }
        }
        let (state, ScriptedRolls { done, last_roll, draws, .. }) =
            (live.state.clone(), cup.into_inner());
        let scenario = live.scenario.take();
        then(&mut live);
        Playthrough {
            transcript: std::mem::take(&mut live.transcript),
            last_roll,
            rolls: done,
            draws,
            state,
            is_on_track,
            scenario,
        }
    }
}

impl Playthrough {
    /// Every number after the last roll, in each way that `1,234` and `1 234` can be read.
    pub fn figures(&self) -> Vec<f64> {
        let text = &self.transcript[self.last_roll..];
        let printed: String = text
            .split('«')
            .map(|part| part.split_once('»').map_or(part, |(_, rest)| rest))
            .collect();
        let read = |text: &str| -> Vec<f64> {
            text.split(|found: char| !found.is_ascii_digit() && found != '.')
                .filter_map(|part| part.trim_matches('.').parse().ok())
                .collect()
        };
        let is_a_group = |at: usize| {
            let after = printed[at..].chars().skip(1).take_while(char::is_ascii_digit).count();
            printed[..at].ends_with(|last: char| last.is_ascii_digit()) && after == 3
        };
        let joined: String = printed
            .char_indices()
            .filter(|&(at, found)| !", _'".contains(found) || !is_a_group(at))
            .map(|(_, found)| found)
            .collect();
        [read(&printed), read(&joined)].concat()
    }
}
