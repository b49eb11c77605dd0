//! The fixed words of the language, and users' own names.

use std::sync::Arc;

/// Defines an enum whose variants are each spelled by one word.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
        Error = "error", Help = "help", Rules = "rules", Goals = "goals",
    }
}

impl Kind {
    pub fn is_recorded(self) -> bool {
        !matches!(
            self,
            Self::Print | Self::Expect | Self::Error | Self::Help | Self::Rules | Self::Goals
        )
    }

    /// The names of its facts, so that a rubric can be checked before any game is replayed.
    pub fn facts(self) -> impl Iterator<Item = &'static str> {
        let names = match self {
            Self::Roll => "dice sum effect points account round seed given",
            Self::Bank => "round banked multiplier account over seed given",
            Self::Status | Self::New => "round points account over rolls sixes",
            Self::Stats => "rounds sums",
            Self::Prizes => "account prizes",
            Self::Buy => "prize count account prizes seed given",
            Self::Simulate => "games mean std_error percentiles mean_rolls prizes",
            Self::Emilia => "number is_emilia sum_pair difference_pair",
            Self::EmiliaRange => "from to count numbers",
            Self::Decode | Self::Encode | Self::Help | Self::Rules => "text",
            Self::Coupons => "coupons candy_bars gumballs left",
            Self::Weight => "feet inches pounds",
            Self::Craps => "games wins percent throws by_point seed given",
            Self::Dice => "dice total",
            Self::Odds => "outcomes",
            Self::Adventure => {
                "scene choices hp deaths items beaten foe foe_hp foe_move ending seed given"
            }
            Self::Sheet => {
                "problem title statement assumptions input output positive negative algorithm"
            }
            Self::Seed => "seed",
            Self::Load => "faces",
            Self::Goals => "score max goals",
            Self::Print => "values",
            Self::Expect => "passed name line",
            Self::Error => "code line message",
        };
        names.split(' ').chain(["kind"])
    }
}

/// A puzzle that takes only numbers, and touches neither the dice nor the game.
#[derive(Clone, Copy, Debug)]
pub enum Puzzle {
    Emilia,
    Coupons,
    Weight,
}

impl Puzzle {
    /// Its word is also the command's.
    pub fn kind(self) -> Kind {
        match self {
            Self::Emilia => Kind::Emilia,
            Self::Coupons => Kind::Coupons,
            Self::Weight => Kind::Weight,
        }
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

    /// A method is called by its name with the dot, and what stands before that is an argument.
    pub fn is_a_method(&self) -> bool {
        self.0.starts_with('.')
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
