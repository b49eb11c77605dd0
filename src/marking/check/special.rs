//! The problems that have no file.

use super::cases::Case;
use super::multiplier;
use super::problem::{Method, Problem};

impl Problem {
    /// The two that no file can describe: one is judged by statistics, and one by playing it.
    pub fn without_a_file(name: &str) -> Option<Self> {
        let (method, cases, hints) = match name {
            "craps" => {
                let unmarked = ["0", "-5", "2.5"].map(|games| Case::unmarked(vec![games.into()]));
                (
                    Method::Craps,
                    [Case::named("many games", "about 49.29% won")]
                        .into_iter()
                        .chain(unmarked)
                        .collect(),
                    ["craps", "dice", "point"],
                )
            }
            "multiplier" => (
                Method::Multiplier,
                multiplier::case_names().map(|name| Case::named(name, "as in the rules")).collect(),
                ["multipl", "bank", "roll"],
            ),
            _ => return None,
        };
        Some(Self {
            method,
            cases,
            hints: hints.map(str::to_owned).into(),
            patience: 1,
            ..Self::default()
        })
    }
}
