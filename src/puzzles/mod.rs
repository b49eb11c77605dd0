//! The puzzles' rules, as pure functions.

pub mod cipher;
pub mod coupons;
pub mod emilia;
pub mod sheet;
pub mod weight;
