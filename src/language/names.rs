//! The fixed words of the language, and users' own names.

use std::sync::Arc;

use crate::text::words;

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
            Self::Simulate => "games mean std_error percentiles mean_rolls prizes seed",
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

/// Words that cannot be the name of a variable in a script. All but the last three are Python's.
pub const KEYWORDS: &[&str] = &[
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield", "true", "false", "null",
];

const PYTHON_KEYWORDS: &[&str] = KEYWORDS.split_at(KEYWORDS.len() - 3).0;

pub fn is_python_keyword(word: &str) -> bool {
    PYTHON_KEYWORDS.contains(&word)
}

/// The keyword of Python's that a word would be in another letter case.
pub fn keyword_like(word: &str) -> Option<&'static str> {
    PYTHON_KEYWORDS.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn is_script_literal(word: &str) -> bool {
    KEYWORDS[PYTHON_KEYWORDS.len()..].iter().any(|literal| literal.eq_ignore_ascii_case(word))
}

/// A name as it was typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

impl std::borrow::Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl Name {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it is this one of Fairground's own words, which ignore letter case.
    pub fn is_word(&self, word: &str) -> bool {
        self.0.eq_ignore_ascii_case(word)
    }

    /// What it means in a script, unless it is called or is a function's own variable.
    pub fn session_variable(&self) -> Option<SessionVariable> {
        SessionVariable::named(&self.0.to_ascii_lowercase())
    }
}
