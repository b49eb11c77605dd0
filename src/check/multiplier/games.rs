//! The scripted games: a few for each rule, each with a total that is printed nowhere else.

use std::sync::{Arc, LazyLock};

use crate::games::multiplier::{Game, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestMove {
    Roll([u16; 2]),
    Bank,
}

/// Each rule, and the openings that test it: two digits are a roll, and `/` banks.
pub const RULES: [(&str, &[&str]); 8] = [
    ("adding", &["45 33 /", "86 22 35 /"]),
    ("a 1", &["45 13 33 /", "45 / 46 41 32 /", "45 16 /", "45 61 33 /", "35 71 /"]),
    ("snake eyes", &["45 / 35 11 33 /", "45 / 35 11 /"]),
    ("a 7", &["45 43 /", "86 35 52 23 /", "86 45 25 /", "86 35 44 34 /"]),
    ("banking 50", &["45 / 86 86 86 44 /", "45 / 86 86 85 44 /", "45 / 86 86 86 86 86 22 /"]),
    ("banking 75", &["45 / 86 86 86 86 86 23 /", "45 / 86 86 86 86 86 86 65 22 /"]),
    ("banking 100", &["45 / 86 86 86 86 86 86 65 23 /", "45 / 86 86 86 86 86 86 86 86 /"]),
    (
        "double sixes",
        &[
            "45 / 66 66 66 66 66 /",
            "45 / 66 66 66 66 /",
            "45 / 66 66 66 66 66 66 /",
            "45 / 66 66 66 13 66 66 /",
            "66 66 66 / 66 66 /",
            "66 66 66 66 84 /",
        ],
    ),
];
/// Plain rounds that fill a game up. Each is under 50.
const BALLAST: [&str; 5] = ["86 85 46 /", "85 86 35 23 /", "86 84 65 /", "86 86 85 /", "85 36 /"];

pub fn moves(text: &str) -> Vec<TestMove> {
    let each = text.split(' ').map(|word| match *word.as_bytes() {
        [nine, six] => TestMove::Roll([nine, six].map(|digit| u16::from(digit - b'0'))),
        _ => TestMove::Bank,
    });
    each.collect()
}

/// An opening, filled up to a whole game. Its total ends in no 0 or 5, as a prize's price may.
pub fn whole_game(opening: &str, rounds: usize) -> Vec<TestMove> {
    let played = opening.matches('/').count();
    let ballast = BALLAST.iter().cycle().take(rounds.saturating_sub(played + 1));
    let start: Vec<TestMove> =
        [opening].into_iter().chain(ballast.copied()).flat_map(moves).collect();
    let endings = ["86 32 /", "86 33 /"].map(|last| {
        [start.clone(), if rounds > played { moves(last) } else { Vec::new() }].concat()
    });
    endings.iter().find(|game| !right_total(game).is_multiple_of(5)).unwrap_or(&endings[0]).clone()
}

/// The account after these moves by the built-in rules, however many rounds they make.
pub fn right_total(moves: &[TestMove]) -> u64 {
    right_score(moves).0
}

/// The account and the points.
pub fn right_score(moves: &[TestMove]) -> (u64, u64) {
    static ENDLESS: LazyLock<Arc<Rules>> =
        LazyLock::new(|| Arc::new(Rules { rounds: u32::MAX, ..Rules::clone(&Rules::built_in()) }));
    let mut game = Game::new(Arc::clone(&ENDLESS));
    for made in moves {
        match *made {
            TestMove::Roll(faces) => drop(game.roll(faces, true)),
            TestMove::Bank => drop(game.bank()),
        }
    }
    (game.score.account, game.score.points)
}

/// As it is typed at the prompt.
pub fn typed(moves: &[TestMove]) -> String {
    let each = moves.iter().map(|made| match made {
        TestMove::Roll([nine, six]) => format!("roll {nine} {six}"),
        TestMove::Bank => "bank".to_owned(),
    });
    each.collect::<Vec<String>>().join("; ")
}
