//! The course's own problems.

use super::multiplier;
use super::problem::{Case, Method, Problem};
use crate::text::Source;
use crate::text::data::DataError;
use crate::work::Meter;

pub const NAMES: [&str; 6] = ["multiplier", "coupons", "weight", "craps", "emilia", "decode"];

/// No file can describe craps, which is judged by statistics, or the Multiplier, which is played.
pub fn file_of(name: &str) -> Option<&'static str> {
    Some(match name {
        "coupons" => include_str!("problems/coupons.toml"),
        "weight" => include_str!("problems/weight.toml"),
        "emilia" => include_str!("problems/emilia.toml"),
        "decode" => include_str!("problems/decode.toml"),
        _ => return None,
    })
}

impl Problem {
    /// Takes a name in small letters. Only a problem with a file can have `hidden` cases.
    pub fn built_in(
        name: &str,
        hidden: &[String],
        meter: &Meter,
    ) -> Option<Result<Self, DataError>> {
        let (method, cases, hints) = match name {
            "craps" => {
                let mut cases = vec![Case::named("many games", "about 49.29% won")];
                cases.extend(["0", "-5", "2.5"].map(|games| Case::unmarked(vec![games.into()])));
                (Method::Craps, cases, ["craps", "dice", "point"])
            }
            "multiplier" => {
                let cases =
                    multiplier::case_names().map(|name| Case::named(name, "as in the rules"));
                (Method::Multiplier, cases.collect(), ["multipl", "bank", "roll"])
            }
            _ => return Some(Self::read(Source::new(name, file_of(name)?), hidden, meter)),
        };
        let hints = hints.map(str::to_owned).into();
        Some(Ok(Self { method, cases, hints, patience: 1, ..Self::default() }))
    }
}
