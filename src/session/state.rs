//! The games and their dice: everything that a command can change.

use std::sync::Arc;

use crate::dice::{Loaded, Seed, Stream};
use crate::games::adventure::Adventure;
use crate::games::multiplier::{Finals, Game, Rules};

/// Cheap to copy, so that a command can work on a copy and be refused without a trace.
#[derive(Clone, Debug)]
pub struct State {
    pub seed: Seed,
    pub game: Game,
    pub finals: Finals,
    pub adventure: Option<Adventure>,
    pub loaded: Loaded,
    pub(super) multiplier_dice: Stream,
    pub(super) adventure_dice: Stream,
    pub(super) free_dice: Stream,
    /// For `randint` and `choice`.
    pub(super) random: Stream,
    /// How many `craps` and `simulate` commands have run. Each takes the next family of streams.
    pub(super) craps_runs: u64,
    pub(super) simulations: u64,
    /// Whether any result so far depends on a seed.
    pub used_dice: bool,
    /// Whether the adventure was played more recently than the Multiplier.
    pub adventured_last: bool,
}

impl State {
    /// The streams' names are frozen: see `docs/dice.md`.
    pub fn new(seed: Seed, rules: Arc<Rules>) -> Self {
        Self {
            game: Game::new(rules),
            finals: Finals::default(),
            adventure: None,
            loaded: Loaded::default(),
            multiplier_dice: Stream::new(seed.key("multiplier")),
            adventure_dice: Stream::new(seed.key("adventure")),
            free_dice: Stream::new(seed.key("dice")),
            random: Stream::new(seed.key("random")),
            craps_runs: 0,
            simulations: 0,
            used_dice: false,
            adventured_last: false,
            seed,
        }
    }

    /// Whether neither the Multiplier nor an adventure has been begun.
    pub fn is_unplayed(&self) -> bool {
        !self.game.is_under_way() && !self.game.is_over() && self.adventure.is_none()
    }

    /// The adventure under way, if it is the game that was played last.
    pub fn adventure_in_view(&self) -> Option<&Adventure> {
        self.adventure_under_way().filter(|_| self.adventured_last)
    }

    /// The adventure, unless it has reached an ending.
    pub fn adventure_under_way(&self) -> Option<&Adventure> {
        self.adventure.as_ref().filter(|adventure| adventure.ending().is_none())
    }
}
