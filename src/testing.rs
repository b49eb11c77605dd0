//! What the unit tests share.

use std::sync::Arc;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::outcome::Outcome;
use crate::session::Session;
use crate::text::Source;
use crate::work::{Meter, Unwatched};

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Text made of the language's own words and signs, which gets further than random letters do.
pub fn token_soup() -> impl Strategy<Value = String> {
    let others = "0 1 2 5 9 -1 2.5 1e3 1e30 10,000 2d6 x last .count points over true null ( ) [ ] , ; \
        .. + - * // % = == < \" ' “ é # : \\ and or not in as worth error until when count len at none \
 f( f\"{x}\" ** += [0] .append( range( max( def return break";
    let tokens: Vec<&str> =
        crate::language::table::words().chain(others.split_whitespace()).chain(["\n"; 8]).collect();
    let token = (proptest::sample::select(tokens), proptest::bool::weighted(0.9));
    proptest::collection::vec(token, 0..14).prop_map(|tokens| {
        tokens
            .into_iter()
            .flat_map(|(token, spaced)| [token, if spaced { " " } else { "" }])
            .collect()
    })
}

/// Lines that between them use every command. Many are refused in one state and not in another.
pub const LINES: &[&str] = &[
    "roll",
    "roll",
    "roll 9 6",
    "roll 6, 6",
    "roll 10 1",
    "roll until points >= 15",
    "bank",
    "bank",
    "status",
    "stats",
    "prizes",
    "buy 1",
    "buy 2 stickers",
    "buy panda 9",
    "new",
    "repeat 5; roll 9 6; bank; end",
    "simulate 20 bank when points >= len(seed) + 5 or rolls > 9",
    "simulate 5 bank when -points * 1.5 < -20 or round in [2, \"é\\\"\"]",
    "simulate 3 bank when 1 // points > 0",
    "emilia 84",
    "emilia 85",
    "emilia 1 to 100",
    "emilia count 5..1,000",
    "decode \"xx y\"",
    "decode \"\"é#;\\",
    "encode Hi there",
    "coupons (points + 3)",
    "weight 5'8\"",
    "weight 6.5",
    "craps 1",
    "craps 300",
    "roll 2d6 - d4 + 1",
    "roll d2",
    "odds 3d6",
    "odds craps",
    "odds roll",
    "adventure",
    "adventure at castle-boss",
    "adventure at mine-mimic",
    "1",
    "2",
    "choose 3",
    "sword",
    "boomerang",
    "cover",
    "retreat",
    "look",
    "sheet coupons",
    "seed",
    "seed Spring-Quiz",
    "seed \"a \\\"b\\\" ;#\"",
    "load 9 6",
    "load 2, 7",
    "load 1",
    "load none",
    "print last",
    "help",
    "let x = 1",
    "expect error roll 0 0",
];

pub fn some_lines() -> impl Strategy<Value = Vec<&'static str>> {
    proptest::collection::vec(proptest::sample::select(LINES), 0..30)
}

/// A session whose work is bounded, so that no generated script runs for long.
pub fn session(seed: u64) -> Session {
    let meter = Meter::new(Arc::new(Unwatched), 200_000_000);
    Session::new(Seed::from_number(seed), Rules::built_in(), meter)
}

pub fn run(session: &mut Session, text: &str) -> Vec<Arc<Outcome>> {
    let mut outcomes = Vec::new();
    session.run_script(&Arc::new(Source::new("", text)), &mut outcomes);
    outcomes
}
