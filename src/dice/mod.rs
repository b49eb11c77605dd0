//! Seeded streams of dice, faces given ahead of them, and exact odds.

mod loaded;
pub mod odds;
mod pool;
mod seed;
mod stream;

pub use loaded::{Cup, Loaded};
pub use pool::{Group, Pool, PoolError, PoolRoll};
pub use seed::{Seed, SeedError, fnv1a};
pub use stream::{Key, Stream};

/// A face that was given for a die that does not have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoSuchFace {
    pub face: u16,
    pub sides: u16,
}

/// Where a game gets its dice from.
pub trait Dice {
    fn roll(&mut self, sides: u16) -> Result<u16, NoSuchFace>;
}
