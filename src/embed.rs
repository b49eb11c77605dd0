//! The whole public interface. It is small because every release must keep it.

use std::fmt;
use std::sync::Arc;

use crate::dice::{Seed, SeedError};
use crate::games::multiplier::Rules;
use crate::outcome;
use crate::render;
use crate::session;
use crate::text::Source;
use crate::work::{Meter, Unwatched};

/// One session's games, dice and variables. It has no access to files.
pub struct Session(session::Session);

/// What one command gave.
#[derive(Clone, Debug)]
pub struct Outcome(Arc<outcome::Outcome>);

/// A seed that is empty, longer than 200 characters, or holds control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidSeed(SeedError);

impl Session {
    /// Starts a session under the built-in rules. The same seed gives the same dice.
    pub fn new(seed: &str) -> Result<Self, InvalidSeed> {
        let (seed, meter) =
            (Seed::new(seed).map_err(InvalidSeed)?, Meter::unlimited(Arc::new(Unwatched)));
        Ok(Self(session::Session::new(seed, Rules::built_in(), meter)))
    }

    /// Runs a line or a whole script, up to its first failure, which is then the last outcome.
    pub fn run(&mut self, text: &str) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.0.run_script(&Arc::new(Source::new("", text)), &mut outcomes);
        outcomes.into_iter().map(Outcome).collect()
    }
}

impl Outcome {
    /// Such as `roll`, `coupons` or `error`.
    pub fn kind(&self) -> &str {
        self.0.kind().word()
    }

    /// Whether this is an error or an unmet expectation.
    pub fn is_failure(&self) -> bool {
        self.0.is_failure()
    }

    /// The facts as one JSON object, as `--json` writes them.
    pub fn json(&self) -> String {
        render::json(&self.0).trim_end().to_owned()
    }

    /// The words for a person, 80 columns wide and without colour. They may change between releases.
    pub fn text(&self) -> String {
        render::plain(&self.0)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Session")
            .field("seed", &self.0.state.seed.as_str())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for InvalidSeed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&render::errors::explain(&self.0.into()).in_one_line())
    }
}

impl std::error::Error for InvalidSeed {}

#[cfg(test)]
mod tests {
    #[test]
    fn a_session_and_its_outcomes_can_be_shared_between_threads() {
        fn shared<T: Send + Sync>(value: T) -> T {
            value
        }
        let mut session = shared(super::Session::new("1").unwrap());
        let outcomes = std::thread::spawn(move || session.run("coupons 25")).join().unwrap();
        assert_eq!(shared(outcomes)[0].kind(), "coupons");
    }
}
