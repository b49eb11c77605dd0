//! Showing a long `roll until` in brief.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::outcome::Outcome;
use crate::render::words::counted;
use crate::render::{self, Page, Role};

const ROLLS_AT_EACH_END: usize = 6;

/// Holds back the rolls in the middle of a run.
#[derive(Default)]
pub struct Abridger {
    /// How many the run has had, while one is under way.
    rolls: Option<usize>,
    latest: VecDeque<Arc<Outcome>>,
}

impl Abridger {
    pub fn is_in_a_run(&self) -> bool {
        self.rolls.is_some()
    }

    /// Ends the run before it, if there is one.
    pub fn begin(&mut self, page: &mut Page) {
        self.end(page);
        self.rolls = Some(0);
    }

    /// Writes what is due on the arrival of `outcome`, unless that is a failure.
    pub fn show(&mut self, page: &mut Page, outcome: &Arc<Outcome>) {
        match (&mut self.rolls, &**outcome) {
            (Some(rolls), Outcome::Roll(_)) => {
                *rolls += 1;
                if *rolls > ROLLS_AT_EACH_END {
                    self.latest.push_back(Arc::clone(outcome));
                    self.latest.drain(..self.latest.len().saturating_sub(ROLLS_AT_EACH_END));
                    return;
                }
            }
            // A function in the condition may show something of its own.
            (Some(_), _) => self.begin(page),
            (None, _) => {}
        }
        if !outcome.is_failure() {
            render::outcome(page, outcome);
        }
    }

    pub fn end(&mut self, page: &mut Page) {
        let rolls = self.rolls.take().unwrap_or(0);
        if let skipped @ 1.. = rolls.saturating_sub(ROLLS_AT_EACH_END + self.latest.len()) {
            page.say(Role::Faint.of(format!("... {} ...", counted(skipped, "more roll"))));
        }
        self.latest.drain(..).for_each(|outcome| render::outcome(page, &outcome));
    }
}
