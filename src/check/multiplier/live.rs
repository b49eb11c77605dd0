//! A run of the program that is answered question by question. A copy can take another answer.

use crate::interpreter::Data;
use crate::limits::programs::{MOST_DRAWS, OUTPUT_BYTES};
use crate::outcome::{Cause, Error, Scenario};
use crate::running::{Event, Run, without_terminal_codes};
use crate::text::Place;
use crate::text::typography::words_in;
use crate::work::Meter;

/// What `random()` draws among.
const FRACTIONS: u64 = 1 << f64::MANTISSA_DIGITS;

#[derive(Clone, Debug)]
pub enum Phase {
    Asking,
    Ended,
    Crashed(Box<Error>),
    TimedOut,
    Flooded,
}

/// Is told a die's size and the length of the transcript, and picks a face from 0.
pub type Chooser<'a> = &'a mut dyn FnMut(u32, usize) -> u32;

/// A program that has not begun, and the work that it gets from one question to the next.
pub struct Unstarted<'a> {
    pub run: Run,
    pub allowance: u64,
    /// It adds up the work of all runs.
    pub meter: &'a Meter,
}

#[derive(Clone)]
pub struct Live<'a> {
    origin: &'a Unstarted<'a>,
    run: Run,
    pub state: Phase,
    /// What a screen would show, with each answer where it was typed.
    pub transcript: String,
    /// Where in it the text after the latest answer starts.
    since_answer: usize,
    /// It is dropped once it is too long to keep.
    pub scenario: Option<Scenario>,
}

impl<'a> Live<'a> {
    /// Runs up to the first question.
    pub fn start(origin: &'a Unstarted<'a>, choose: Chooser<'_>) -> Self {
        let mut live = Self {
            origin,
            run: origin.run.clone(),
            state: Phase::Asking,
            transcript: String::new(),
            since_answer: 0,
            scenario: Some(Scenario::default()),
        };
        live.go_on(choose);
        live
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.state, Phase::Asking)
    }

    /// Types an answer, and runs up to the next question.
    pub fn answer(&mut self, answer: &str, choose: Chooser<'_>) {
        if self.is_asking() {
            self.transcript += &format!("«{answer}»\n");
            self.since_answer = self.transcript.len();
            if let Some(scenario) = &mut self.scenario {
                scenario.typed.extend([answer, "\n"]);
            }
            self.run.answer(Some(answer));
            self.go_on(choose);
        }
    }

    pub fn latest_text(&self) -> &str {
        &self.transcript[self.since_answer..]
    }

    fn go_on(&mut self, choose: Chooser<'_>) {
        let Unstarted { allowance, meter: in_all, .. } = self.origin;
        let meter = in_all.quietly(in_all.left().min(*allowance));
        self.state = self.next_phase(choose, &meter);
        in_all.spend(meter.spent()).ok();
    }

    fn next_phase(&mut self, choose: Chooser<'_>, meter: &Meter) -> Phase {
        let mut draws = 0;
        while self.transcript.len() as u64 <= OUTPUT_BYTES {
            match self.run.next(meter) {
                Event::Prints(text) => self.transcript += &without_terminal_codes(&text),
                Event::Asks(question) => {
                    self.transcript += &without_terminal_codes(&question);
                    return Phase::Asking;
                }
                Event::Draws(..) if draws == MOST_DRAWS => return Phase::TimedOut,
                Event::Draws(among, place) => {
                    draws += 1;
                    let drawn = self.draw(among, &place, choose);
                    self.scenario.take_if(|scenario| scenario.draws.len() == MOST_DRAWS);
                    if let Some(scenario) = &mut self.scenario {
                        scenario.draws.push(drawn);
                    }
                    self.run.machine.supply(drawn);
                }
                Event::Ends => return Phase::Ended,
                Event::Fails(error) if matches!(error.cause, Cause::Halt(_)) => {
                    return Phase::TimedOut;
                }
                Event::Fails(error) => return Phase::Crashed(error),
            }
        }
        Phase::Flooded
    }

    /// A fraction is a die if it is multiplied at once, as in `int(random() * 9) + 1`.
    fn draw(&self, among: u64, place: &Place, choose: Chooser<'_>) -> u64 {
        let mut face = |size: u32| u64::from(choose(size, self.transcript.len()).min(size - 1));
        match (among, self.factor_beside(place)) {
            (FRACTIONS, Some(size)) => (4 * face(size) + 1) * (FRACTIONS / 4 / u64::from(size)),
            (FRACTIONS, None) => FRACTIONS / 4 * 3,
            _ => face(among.try_into().unwrap_or(u32::MAX)),
        }
    }

    /// The number, parameter or global variable that the call at this place is multiplied by.
    fn factor_beside(&self, place: &Place) -> Option<u32> {
        let (text, call) = (&place.source.text, place.span.range());
        let after = text[call.end..].trim_start().strip_prefix('*');
        let before = text[..call.start].trim_end().strip_suffix('*');
        let word = match (after, before) {
            (Some(after), _) => words_in(after).next()?,
            (_, before) => words_in(before?.lines().next_back()?).last()?,
        };
        let interpreter = &self.run.machine.interpreter;
        let parameter = || {
            let innermost = interpreter.trace().levels.into_iter().next()?;
            let mut parameters = innermost.parameters.into_iter();
            parameters.find(|(name, _)| name.as_str() == word).map(|(_, value)| value)
        };
        let global = || interpreter.value(word)?.ok().as_ref().map(Data::printed);
        let size = word.parse().ok().or_else(|| parameter().or_else(global)?.parse().ok());
        size.filter(|&size| size > 1)
    }
}
