//! Learning a program's dialogue and its dice by experiment, in fresh runs.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::io;
use std::time::Instant;

use super::live::{Live, Phase};
use super::prompts::{self, gist, is_alike};
use crate::check::program::Program;
use crate::limits::programs::MOST_RUNS;
use crate::system::monitor;
use crate::system::platform::Quota;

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
pub struct Stuck {
    pub what: &'static str,
    pub state: Phase,
    pub transcript: String,
}

pub struct Learner<'a> {
    pub program: &'a Program<'a>,
    pub quota: Quota,
    pub runs: usize,
    pub deadline: Instant,
}

/// What followed each answer. The first is what came before any.
struct Experiment {
    live: Live,
    draws: Vec<Vec<u32>>,
    questions: Vec<BTreeSet<String>>,
}

impl Experiment {
    fn draws_after(&self, answers: usize) -> Vec<u32> {
        self.draws.iter().skip(answers).flatten().copied().collect()
    }
}

impl Learner<'_> {
    fn try_out(&mut self, answers: &[String]) -> io::Result<Experiment> {
        self.runs += 1;
        let drawn = std::cell::RefCell::new(Vec::new());
        let mut choose = |size: u32, _| {
            drawn.borrow_mut().extend(DIE_SIZES.contains(&size).then_some(size));
            HARMLESS_FACE
        };
        let mut live = Live::start(self.program, self.quota, &mut choose)?;
        let (mut draws, mut questions) = (vec![drawn.take()], vec![gist(live.latest_text())]);
        for answer in answers {
            let was_asking = live.state == Phase::Asking;
            live.answer(answer, &mut choose);
            draws.push(drawn.take());
            questions.push(if was_asking { gist(live.latest_text()) } else { BTreeSet::new() });
        }
        Ok(Experiment { live, draws, questions })
    }

    /// Tries ways from `start` to the next roll, the shortest first, until `accept` takes one.
    fn search<T>(
        &mut self,
        start: &[String],
        known: &[String],
        mut accept: impl FnMut(&mut Self, Way, &Experiment) -> io::Result<Option<T>>,
    ) -> io::Result<Option<T>> {
        let first = self.try_out(start)?.live.latest_text().to_owned();
        let (mut waiting, mut seen) = (VecDeque::from([(Way::new(), first)]), HashSet::new());
        while let Some((way, text)) = waiting.pop_front() {
            // After banking, the answer that rolls is likely to be the same as ever.
            let mut tried = HashSet::new();
            let answers =
                known.iter().filter(|_| !way.is_empty()).cloned().chain(prompts::answers(&text));
            for answer in
                answers.filter(|answer| tried.insert(answer.clone())).collect::<Vec<String>>()
            {
                if self.runs > MOST_RUNS || Instant::now() > self.deadline || monitor::interrupted()
                {
                    return Ok(None);
                }
                let way = [&way[..], std::slice::from_ref(&answer)].concat();
                let trial = self.try_out(&[start, &way].concat())?;
                let (drawn, shown) =
                    (trial.draws_after(start.len() + 1).len(), trial.live.latest_text());
                if trial.live.state != Phase::Asking {
                    continue;
                }
                if drawn >= 2 {
                    if let Some(found) = accept(self, way.clone(), &trial)? {
                        return Ok(Some(found));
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
        Ok(None)
    }

    /// How many rolls the way gives before it runs out, and the questions on the way.
    fn repeat(
        &mut self,
        opening: &[String],
        way: &[String],
    ) -> io::Result<(Option<usize>, Vec<BTreeSet<String>>)> {
        let answers: Way =
            opening.iter().chain(way.iter().cycle().take(way.len() * REPEATS)).cloned().collect();
        let trial = self.try_out(&answers)?;
        let questions = &trial.questions[opening.len()..];
        let rolls = |turn: usize| {
            trial.draws[opening.len() + 1 + turn * way.len()..][..way.len()]
                .iter()
                .flatten()
                .count()
                >= 2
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
        Ok((runs_out, questions[..=usual].to_vec()))
    }

    pub fn learn(&mut self) -> io::Result<Result<Manners, Stuck>> {
        let stuck = |what, trial: Experiment| {
            Ok(Err(Stuck {
                what,
                state: trial.live.state.clone(),
                transcript: trial.live.transcript.clone(),
            }))
        };
        let start = self.try_out(&[])?;
        let opening = match start.live.state {
            Phase::Asking if start.draws[0].len() >= 2 => Some(Way::new()),
            Phase::Asking => self.search(&[], &[], |_, way, _| Ok(Some(way)))?,
            _ => return stuck("it asked nothing", start),
        };
        let Some(opening) = opening else {
            return stuck("no answer led to a roll of two dice", start);
        };

        let mut bank = None;
        let mut note = |learner: &mut Self, way: Way, trial: &Experiment| {
            let (runs_out, questions) = learner.repeat(&opening, &way)?;
            let is_split =
                trial.draws[opening.len() + 1..].iter().filter(|draws| !draws.is_empty()).count()
                    > 1;
            let Some(turns) = runs_out else {
                return Ok(Some((way, trial.draws_after(opening.len() + 1), is_split, questions)));
            };
            bank.get_or_insert((way, turns + 1, questions));
            Ok(None)
        };
        let Some((roll, draws, is_split, mut questions)) = self.search(&opening, &[], &mut note)?
        else {
            return stuck("no answer kept on rolling", self.try_out(&opening)?);
        };
        if bank.is_none() {
            bank = self.search(&opening, &roll, |learner, way, _| {
                let (runs_out, questions) = if way == roll {
                    (None, Vec::new())
                } else {
                    learner.repeat(&opening, &way)?
                };
                Ok(runs_out.map(|turns| (way, turns + 1, questions)))
            })?;
        }
        let Some((bank, rounds, more)) = bank else {
            return stuck("no answer banked until the game ended", self.try_out(&opening)?);
        };
        questions.extend(more);
        Ok(Ok(Manners { opening, roll, bank, rounds, draws, questions, is_split }))
    }
}

/// A program may greet whatever name it is given, and all those lead to the same place.
fn without_echo(text: &str, answer: &str) -> String {
    let words = text.split(|found: char| !found.is_alphanumeric());
    let is_echo = |word: &str| {
        word.eq_ignore_ascii_case(answer) && !word.starts_with(|first: char| first.is_ascii_digit())
    };
    words.filter(|word| !word.is_empty() && !is_echo(word)).collect::<Vec<&str>>().join(" ")
}
