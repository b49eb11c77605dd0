//! The outcomes so far, kept for `count` and for a late `record`.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::interpreter::Value;
use crate::language::Kind;
use crate::limits::Limit;
use crate::outcome::{Outcome, Played};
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
}

#[derive(Default)]
pub struct Journal {
    entries: Vec<Kept>,
    /// For each kind, the positions of its outcomes.
    positions: [Vec<u32>; Kind::WORDS.len()],
    bytes: usize,
    /// The limit that was passed. Nothing is kept from then on.
    overflow: Option<Limit>,
}

impl Journal {
    pub fn add(&mut self, outcome: &Arc<Outcome>) {
        if self.overflow.is_some() {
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
            _ => Kept::Whole(Arc::clone(outcome)),
        };
        self.bytes += outcome.bytes();
        match Limit::JournalOutcomes
            .check(self.entries.len() + 1)
            .and(Limit::JournalBytes.check(self.bytes))
        {
            Ok(()) => {
                self.positions[outcome.kind() as usize].push(self.entries.len() as u32);
                self.entries.push(entry);
            }
            Err(limit) => *self = Self { overflow: Some(limit), ..Self::default() },
        }
    }

    /// All outcomes but errors and checks.
    pub fn commands(&self) -> Result<impl Iterator<Item = &Outcome>, Limit> {
        let whole = self.entries.iter().filter_map(|entry| match entry {
            Kept::Whole(outcome) => Some(&**outcome),
            Kept::Remains(_) => None,
        });
        self.overflow.map_or(Ok(whole), Err)
    }

    pub fn positions(&self, kind: Kind) -> Result<&[u32], Limit> {
        self.overflow.map_or(Ok(&self.positions[kind as usize]), Err)
    }

    pub fn facts(&self, position: usize) -> Json {
        match &self.entries[position] {
            Kept::Whole(outcome) => render::facts(outcome),
            Kept::Remains(remains) => serde_json::to_value(remains).unwrap_or_default(),
        }
    }

    /// Rolls are most of what is counted, so their facts are read without writing them all.
    pub fn quick_fact(&self, position: usize, name: &str) -> Option<Value> {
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
