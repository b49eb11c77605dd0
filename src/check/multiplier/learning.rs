//! Learning a program's dialogue and its dice, by trying answers on copies of it.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::live::{Live, Unstarted};
use super::prompts::{self, gist, is_alike};
use crate::limits::programs::MOST_RUNS;

const LONGEST_WAY: usize = 5;
/// A way that can be taken this often is taken to go on for ever. So many double 2s stay under 50.
const REPEATS: usize = 11;
const HARMLESS_FACE: u32 = 1;
/// Anything else that is drawn is a message or a prize.
pub const DIE_SIZES: std::ops::RangeInclusive<u32> = 5..=10;

pub type Way = Vec<String>;

pub struct Manners {
    /// The answers that lead to the first roll, to another roll, and through banking to a roll.
    pub opening: Way,
    pub roll: Way,
    pub bank: Way,
    pub rounds: usize,
    /// The sizes that one roll draws.
    pub draws: Vec<u32>,
    /// The questions of an ordinary game.
    pub questions: Vec<BTreeSet<String>>,
    /// Whether a question stands between the two dice.
    pub is_split: bool,
}

/// Why the dialogue could not be learnt, and the run that shows it best.
pub struct Stuck<'a> {
    pub what: &'static str,
    pub live: Box<Live<'a>>,
}

/// A run with harmless dice, and what followed each answer. The first is what came before any.
#[derive(Clone)]
struct Experiment<'a> {
    live: Live<'a>,
    draws: Vec<Vec<u32>>,
    questions: Vec<BTreeSet<String>>,
}

/// Notes the size of each die that is drawn.
fn harmless(drawn: &mut Vec<u32>) -> impl FnMut(u32, usize) -> u32 {
    |size, _| {
        if DIE_SIZES.contains(&size) {
            drawn.push(size);
        }
        HARMLESS_FACE
    }
}

impl<'a> Experiment<'a> {
    fn start(program: &'a Unstarted<'a>) -> Self {
        let mut drawn = Vec::new();
        let live = Live::start(program, &mut harmless(&mut drawn));
        Self { draws: vec![drawn], questions: vec![gist(live.latest_text())], live }
    }

    /// A copy that has been given these answers too.
    fn after<'w>(&self, answers: impl IntoIterator<Item = &'w String>) -> Self {
        let mut copy = self.clone();
        for answer in answers {
            let (was_asking, mut drawn) = (copy.live.is_asking(), Vec::new());
            copy.live.answer(answer, &mut harmless(&mut drawn));
            copy.draws.push(drawn);
            copy.questions.push(if was_asking {
                gist(copy.live.latest_text())
            } else {
                BTreeSet::new()
            });
        }
        copy
    }

    /// What each answer drew that came after those of `earlier`.
    fn draws_since(&self, earlier: &Self) -> &[Vec<u32>] {
        &self.draws[earlier.draws.len()..]
    }

    /// Tries ways from here to the next roll, the shortest first, until `accept` takes one.
    fn search<T>(
        &self,
        known: &[String],
        mut accept: impl FnMut(Way, &Self) -> Option<T>,
    ) -> Option<T> {
        let mut waiting = VecDeque::from([(Way::new(), self.live.latest_text().to_owned())]);
        let (mut seen, mut tries) = (HashSet::new(), 0..MOST_RUNS);
        while let Some((way, text)) = waiting.pop_front() {
            // After banking, the answer that rolls is likely to be the same as ever.
            let mut tried = HashSet::new();
            let answers =
                known.iter().filter(|_| !way.is_empty()).cloned().chain(prompts::answers(&text));
            for answer in answers.filter(|answer| tried.insert(answer.clone())) {
                tries.next()?;
                let way = [&way[..], std::slice::from_ref(&answer)].concat();
                let trial = self.after(&way);
                let (drawn, shown) =
                    (trial.draws_since(self).concat().len(), trial.live.latest_text());
                if !trial.live.is_asking() {
                    continue;
                }
                if drawn >= 2 {
                    if let Some(found) = accept(way.clone(), &trial) {
                        return Some(found);
                    }
                    if known.contains(&answer) && way.len() > 1 {
                        break;
                    }
                } else if way.len() < LONGEST_WAY
                    && seen.insert((drawn, without_echo(shown, &answer)))
                {
                    waiting.push_back((way, shown.to_owned()));
                }
            }
        }
        None
    }

    /// How many rolls the way gives before it runs out, and the questions on the way.
    fn repeat(&self, way: &[String]) -> (Option<usize>, Vec<BTreeSet<String>>) {
        let trial = self.after(way.iter().cycle().take(way.len() * REPEATS));
        let questions = &trial.questions[self.questions.len() - 1..];
        let rolls = |turn: usize| {
            trial.draws_since(self)[turn * way.len()..][..way.len()].concat().len() >= 2
        };
        let is_usual = |turn: usize| {
            (1..=way.len())
                .all(|step| is_alike(&questions[turn * way.len() + step], &questions[step]))
        };
        // The same answers may also say yes to another game, after an unusual question.
        let runs_out = (0..REPEATS)
            .find(|&turn| !rolls(turn))
            .or_else(|| Some(4).filter(|&last| !is_usual(last) && (0..last).all(is_usual)));
        let usual = runs_out.unwrap_or(REPEATS) * way.len();
        (runs_out, questions[..=usual].to_vec())
    }

    fn stuck(&self, what: &'static str) -> Stuck<'a> {
        Stuck { what, live: Box::new(self.live.clone()) }
    }
}

/// A way to the next roll that can be repeated for ever rolls. One that runs out banks.
pub fn learn<'a>(program: &'a Unstarted<'a>) -> Result<Manners, Stuck<'a>> {
    let start = Experiment::start(program);
    if !start.live.is_asking() {
        return Err(start.stuck("it asked nothing"));
    }
    let rolls_at_once = start.draws[0].len() >= 2;
    let opening =
        if rolls_at_once { Some(Way::new()) } else { start.search(&[], |way, _| Some(way)) };
    let opening = opening.ok_or_else(|| start.stuck("no answer led to a roll of two dice"))?;
    let rolled = start.after(&opening);

    let mut bank = None;
    let roll = rolled.search(&[], |way, trial| match rolled.repeat(&way) {
        (None, questions) => Some((way, trial.draws_since(&rolled).to_vec(), questions)),
        (Some(turns), questions) => {
            bank.get_or_insert((way, turns + 1, questions));
            None
        }
    });
    let (roll, draws, mut questions) =
        roll.ok_or_else(|| rolled.stuck("no answer kept on rolling"))?;
    let bank = bank.or_else(|| {
        rolled.search(&roll, |way, _| {
            let (runs_out, questions) = rolled.repeat(Some(&way).filter(|way| **way != roll)?);
            Some((way, runs_out? + 1, questions))
        })
    });
    let (bank, rounds, more) =
        bank.ok_or_else(|| rolled.stuck("no answer banked until the game ended"))?;
    questions.extend(more);
    let is_split = draws.iter().filter(|drawn| !drawn.is_empty()).count() > 1;
    Ok(Manners { opening, roll, bank, rounds, draws: draws.concat(), questions, is_split })
}

/// A program may greet whatever name it is given, and all those lead to the same place.
fn without_echo(text: &str, answer: &str) -> String {
    let words = text.split(|found: char| !found.is_alphanumeric());
    let is_echo = |word: &str| {
        word.eq_ignore_ascii_case(answer) && !word.starts_with(|first: char| first.is_ascii_digit())
    };
    words.filter(|word| !word.is_empty() && !is_echo(word)).collect::<Vec<&str>>().join(" ")
}
