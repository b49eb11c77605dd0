//! Finding students whose games have the same seed, rolls and banks.

use std::collections::{BTreeMap, BTreeSet};

use crate::dice::Seed;

/// Enough to show that a game went round the class.
const MOST_NAMED: usize = 20;

/// For each student, the others with a game like one of theirs; and the seeds that were let pass.
///
/// Where most of the class shares a seed it was assigned, and like games are to be expected.
pub fn find<'a>(games: &[&'a [(Seed, u64)]]) -> (Vec<BTreeSet<usize>>, BTreeSet<&'a Seed>) {
    let mut by_seed: BTreeMap<&Seed, BTreeSet<usize>> = BTreeMap::new();
    let mut by_game: BTreeMap<&(Seed, u64), BTreeSet<usize>> = BTreeMap::new();
    for (student, game) in games
        .iter()
        .enumerate()
        .flat_map(|(student, games)| games.iter().map(move |game| (student, game)))
    {
        by_seed.entry(&game.0).or_default().insert(student);
        by_game.entry(game).or_default().insert(student);
    }
    let (mut twins, mut common) = (vec![BTreeSet::new(); games.len()], BTreeSet::new());
    for ((seed, _), students) in by_game.iter().filter(|(_, students)| students.len() > 1) {
        if by_seed[seed].len() * 2 > games.len() {
            common.insert(seed);
            continue;
        }
        for &student in students {
            twins[student]
                .extend(students.iter().filter(|&&other| other != student).take(MOST_NAMED));
        }
    }
    (twins, common)
}
