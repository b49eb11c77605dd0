//! The outcomes so far, kept for `count` and for a late `record`.

use std::sync::Arc;

use super::Outcome;
use crate::language::Kind;
use crate::limits::Limit;

#[derive(Default)]
pub struct Journal {
    outcomes: Vec<Arc<Outcome>>,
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
        self.bytes += outcome.bytes();
        match Limit::JournalOutcomes
            .check(self.outcomes.len() + 1)
            .and(Limit::JournalBytes.check(self.bytes))
        {
            Ok(()) => {
                self.positions[outcome.kind() as usize].push(self.outcomes.len() as u32);
                self.outcomes.push(Arc::clone(outcome));
            }
            Err(limit) => *self = Self { overflow: Some(limit), ..Self::default() },
        }
    }

    pub fn all(&self) -> Result<&[Arc<Outcome>], Limit> {
        self.overflow.map_or(Ok(&self.outcomes), Err)
    }

    pub fn of_kind(
        &self,
        kind: Kind,
    ) -> Result<impl ExactSizeIterator<Item = (usize, &Outcome)>, Limit> {
        let all = self.all()?;
        Ok(self.positions[kind as usize].iter().map(|&at| (at as usize, &*all[at as usize])))
    }
}
