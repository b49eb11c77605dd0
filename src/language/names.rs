//! The fixed words of the language, and users' own names.

use std::sync::Arc;

/// Defines an enum whose variants are each spelled by one word.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const WORDS: &[&str] = &[$($word),*];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            /// Takes a word in lower case.
            pub fn named(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

words! {
    /// What sort of outcome a command gives.
    Kind {
        Roll = "roll", Bank = "bank", Stats = "stats", Prizes = "prizes", Buy = "buy",
        Status = "status", New = "new", Simulate = "simulate", Emilia = "emilia",
        EmiliaRange = "emilia_range", Decode = "decode", Encode = "encode", Coupons = "coupons",
        Weight = "weight", Craps = "craps", Dice = "dice", Odds = "odds", Adventure = "adventure",
        Sheet = "sheet", Seed = "seed", Load = "load", Print = "print", Expect = "expect",
        Error = "error", Help = "help", Rules = "rules",
    }
}

words! {
    /// What the session keeps up to date, and `let` cannot set.
    SessionVariable {
        Account = "account", Points = "points", Round = "round", Rolls = "rolls", Sixes = "sixes",
        Over = "over", Bought = "bought", Seed = "seed", Scene = "scene", Hp = "hp",
        FoeHp = "foe_hp", Deaths = "deaths", Ending = "ending", Last = "last",
    }
}

words! {
    /// A game or puzzle that `rules` explains.
    Subject {
        Multiplier = "multiplier", Emilia = "emilia", Cipher = "cipher", Coupons = "coupons",
        Weight = "weight", Craps = "craps", Adventure = "adventure",
    }
}

/// Words that cannot be the name of a variable.
pub const KEYWORDS: &[&str] = &["and", "or", "not", "in", "true", "false", "null"];

/// A name in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

impl Name {
    pub fn new(text: &str) -> Self {
        Self(text.to_lowercase().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
