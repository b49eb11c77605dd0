//! The games' rules, as pure functions and plain data.

pub mod adventure;
pub mod craps;
pub mod multiplier;
