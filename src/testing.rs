//! What the unit tests share.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Text made of the language's own words and signs, which gets further than random letters do.
pub fn token_soup() -> impl Strategy<Value = String> {
    let others = "0 1 2 5 9 -1 2.5 1e3 1e30 10,000 2d6 x last .count points over true null ( ) [ ] , ; \
        .. + - * // % = == < \" ' “ é # : \\ and or not in as worth error until when count len at none";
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
