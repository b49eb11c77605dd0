//! The puzzles' rules, as pure functions.

pub mod cipher;
pub mod coupons;
pub mod emilia;
pub mod sheet;
pub mod weight;

/// The facts of a puzzle that takes only numbers.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(untagged)]
pub enum Solution {
    Emilia(emilia::Examination),
    Coupons(coupons::Redeemed),
    Weight(weight::Weight),
}
