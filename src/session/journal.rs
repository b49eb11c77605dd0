//! The outcomes so far, kept for `count` and for a late `record`.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::recording::{Code, Event};
use crate::interpreter::Data;
use crate::language::Kind;
use crate::limits::Limit;
use crate::outcome::{Outcome, Played, Printed};
use crate::render;

/// An error or a check points into its script and at values of any size, so only its facts stay.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Remains {
    Expect { passed: bool, name: Option<Arc<str>>, line: usize },
    Error { code: &'static str, line: usize, message: String },
}

enum Kept {
    Whole(Arc<Outcome>),
    Remains(Box<Remains>),
    /// The values of a plain `print`, of which there may be very many.
    Print(Box<[Data]>),
}

#[derive(Default)]
pub struct Journal {
    entries: Vec<Kept>,
    /// For each kind, the positions of its outcomes.
    positions: [Vec<u32>; Kind::WORDS.len()],
    /// How many outcomes a recording holds, and the positions of the sheets among them.
    recorded: usize,
    recorded_sheets: Vec<u32>,
    /// Each with the number of recorded outcomes before it.
    code: Vec<(usize, Code)>,
    bytes: usize,
    /// The first limit that was passed. From then on only what a recording holds is kept, so that a
    /// `print` in an endless loop costs nobody their game.
    thinned: Option<Limit>,
    /// The limit that was passed again. Nothing is kept from then on.
    overflow: Option<Limit>,
}

impl Journal {
    pub fn add(&mut self, outcome: &Arc<Outcome>) {
        if self.overflow.is_some() || (self.thinned.is_some() && !outcome.is_recorded()) {
            return;
        }
        let entry = match &**outcome {
            Outcome::Expect(checked) => {
                let (passed, name, line) =
                    (checked.passed, checked.name.clone(), checked.place.line());
                self.bytes += name.as_ref().map_or(0, |name| name.len());
                Kept::Remains(Box::new(Remains::Expect { passed, name, line }))
            }
            Outcome::Error(refused) => {
                let message = render::describe(outcome);
                self.bytes += message.len();
                Kept::Remains(Box::new(Remains::Error {
                    code: refused.code,
                    line: refused.line,
                    message,
                }))
            }
            Outcome::Print(Printed { values, sep: None, end: None, .. }) => {
                Kept::Print(values[..].into())
            }
            Outcome::Print(printed) => {
                self.bytes += printed.text.len();
                Kept::Whole(Arc::clone(outcome))
            }
            _ => Kept::Whole(Arc::clone(outcome)),
        };
        self.bytes += outcome.bytes();
        let position = self.entries.len() as u32;
        self.positions[outcome.kind() as usize].push(position);
        self.entries.push(entry);
        if outcome.is_recorded() {
            self.recorded += 1;
            self.recorded_sheets.extend((outcome.kind() == Kind::Sheet).then_some(position));
        }
        self.keep_within_limits();
    }

    pub fn add_code(&mut self, code: Code) {
        if self.overflow.is_none() {
            self.bytes += code.text().len();
            self.code.push((self.recorded, code));
            self.keep_within_limits();
        }
    }

    fn keep_within_limits(&mut self) {
        let fits = Limit::JournalOutcomes.check(self.entries.len() + self.code.len());
        let Err(limit) = fits.and(Limit::JournalBytes.check(self.bytes)) else { return };
        let full = std::mem::replace(self, Self { thinned: Some(limit), ..Self::default() });
        self.overflow = full.thinned.map(|_| limit);
        for event in full.events().into_iter().flatten() {
            match event {
                Event::Command(outcome) => self.add(outcome),
                Event::Code(code) => self.add_code(code.clone()),
            }
        }
    }

    /// How many commands a recording holds, while that is known.
    pub fn commands(&self) -> Result<usize, Limit> {
        self.overflow.map_or(Ok(self.recorded), Err)
    }

    /// All that a recording holds, in order.
    pub fn events(&self) -> Result<impl Iterator<Item = Event<'_>>, Limit> {
        let mut commands = self.entries.iter().filter_map(|entry| match entry {
            Kept::Whole(outcome) if outcome.is_recorded() => Some(Event::Command(outcome)),
            _ => None,
        });
        let (mut code, mut given) = (self.code.iter().peekable(), 0);
        let events =
            std::iter::from_fn(move || match code.next_if(|(before, _)| *before == given) {
                Some((_, code)) => Some(Event::Code(code)),
                None => commands.next().inspect(|_| given += 1),
            });
        self.overflow.map_or(Ok(events), Err)
    }

    pub fn positions(&self, kind: Kind) -> Result<&[u32], Limit> {
        let is_whole = kind.is_recorded() && kind != Kind::Sheet;
        let lost = if is_whole { self.overflow } else { self.thinned };
        lost.map_or(Ok(&self.positions[kind as usize]), Err)
    }

    /// The positions of those outcomes of a kind that a recording holds.
    pub fn recorded_positions(&self, kind: Kind) -> Result<&[u32], Limit> {
        match kind {
            Kind::Sheet => self.commands().map(|_| &self.recorded_sheets[..]),
            _ if kind.is_recorded() => self.positions(kind),
            _ => Ok(&[]),
        }
    }

    pub fn facts(&self, position: usize) -> Json {
        match &self.entries[position] {
            Kept::Whole(outcome) => render::facts(outcome),
            Kept::Print(values) => json!({ "kind": Kind::Print.word(), "values": values }),
            Kept::Remains(remains) => serde_json::to_value(remains).unwrap_or_default(),
        }
    }

    /// Rolls are most of what is counted, so their facts are read without writing them all.
    pub fn quick_fact(&self, position: usize, name: &str) -> Option<Data> {
        let Kept::Whole(outcome) = &self.entries[position] else { return None };
        let Outcome::Roll(Played { facts, seed, given }) = &**outcome else { return None };
        let fact = match name {
            "dice" => json!(facts.dice),
            "sum" => json!(facts.sum),
            "effect" => json!(facts.effect),
            "points" => json!(facts.points),
            "account" => json!(facts.account),
            "round" => json!(facts.round),
            "seed" => json!(seed),
            "given" => json!(given),
            _ => return None,
        };
        Some(fact.into())
    }
}
