//! What a teacher wants to know about a recording, gathered as it is replayed.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::dice::Seed;
use crate::outcome::{Deed, Outcome};

#[derive(Default)]
pub struct Summary {
    /// The line of each command.
    pub lines: Vec<usize>,
    /// The seeds that dice were drawn from.
    pub seeds: BTreeSet<Seed>,
    /// Those that were started again after that, each with the first line that does so.
    pub restarts: BTreeMap<Seed, usize>,
    /// The lines that give dice by hand, load them, or jump into the adventure.
    pub given_lines: Vec<usize>,
    /// Whether any game used such a die or jump.
    pub given: bool,
    /// The account at the end of each finished Multiplier game.
    pub finals: Vec<u64>,
    /// For each game with a roll and a bank, its seed and a digest of its moves.
    pub games: Vec<(Seed, u64)>,
    current: Option<Moves>,
}

struct Moves {
    seed: Seed,
    digest: DefaultHasher,
    has_banked: bool,
    has_rolled: bool,
}

impl Summary {
    pub(super) fn add(&mut self, line: usize, outcome: &Outcome, seed: &Seed) {
        self.lines.push(line);
        self.given |= outcome.given() == Some(true);
        let uses_seed =
            outcome.given().is_some() || matches!(outcome, Outcome::Dice(_) | Outcome::Simulate(_));
        if uses_seed && !self.seeds.contains(seed) {
            self.seeds.insert(seed.clone());
        }
        let new_game = || Moves {
            seed: seed.clone(),
            digest: DefaultHasher::new(),
            has_banked: false,
            has_rolled: false,
        };
        match outcome {
            Outcome::Roll(roll) => {
                let moves = self.current.get_or_insert_with(new_game);
                roll.facts.dice.hash(&mut moves.digest);
                moves.has_rolled = true;
                self.given_lines.extend(roll.facts.by_hand.then_some(line));
            }
            Outcome::Bank(bank) => {
                let moves = self.current.get_or_insert_with(new_game);
                "bank".hash(&mut moves.digest);
                moves.has_banked = true;
                self.finals.extend(bank.facts.bank.over.then_some(bank.facts.bank.account));
            }
            Outcome::New(_) => self.end_game(),
            Outcome::Seed(seeded) if seeded.set => {
                if self.seeds.contains(seed) {
                    self.restarts.entry(seed.clone()).or_insert(line);
                }
                self.end_game();
            }
            Outcome::Load(queued) if queued.added > 0 => self.given_lines.push(line),
            Outcome::Adventure(played)
                if matches!(played.facts.deed, Deed::Started { jumped: true, .. }) =>
            {
                self.given_lines.push(line)
            }
            _ => {}
        }
    }

    pub(super) fn end_game(&mut self) {
        let game = self.current.take().filter(|moves| moves.has_rolled && moves.has_banked);
        self.games.extend(game.map(|moves| (moves.seed, moves.digest.finish())));
    }
}
