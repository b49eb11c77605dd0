//! Algorithm sheets, as data. `docs/sheets.md` describes the format.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::limits::puzzles::MOST_TESTS;
use crate::text::Source;
use crate::text::data::{Check, DataError, DataFile, Flaw, counted, key_path, not_blank, require};

pub const BUILT_IN: [(&str, &str); 3] = [
    ("coupons", include_str!("coupons.toml")),
    ("weight", include_str!("weight.toml")),
    ("craps", include_str!("craps.toml")),
];

/// The assignment asks for at least three tests of each sort.
pub const FEWEST_TESTS: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub problem: String,
    pub title: String,
    pub statement: String,
    pub assumptions: Vec<String>,
    pub input: Vec<String>,
    pub output: Vec<String>,
    pub positive: Vec<Positive>,
    pub negative: Vec<Negative>,
    pub algorithm: String,
}

/// A command, and facts that its outcome must have.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Positive {
    pub command: String,
    pub expect: Map<String, Json>,
    /// How the sheet shows the inputs, where the command would not be clear.
    pub inputs: Option<String>,
    pub why: Option<String>,
}

/// A command that must be refused.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Negative {
    pub command: String,
    pub inputs: Option<String>,
    pub why: Option<String>,
}

/// The ends of an expected result written as `{ from = 48, to = 51 }`.
pub fn range_of(expected: &Json) -> Option<(f64, f64)> {
    expected.get("from")?.as_f64().zip(expected.get("to")?.as_f64())
}

impl Sheet {
    pub fn built_in(problem: &str) -> Option<Source> {
        let (name, text) = BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(problem))?;
        Some(Source::new(format!("built-in {name} sheet"), *text))
    }

    pub fn read(source: Source) -> Result<(Self, DataFile), DataError> {
        let (sheet, file): (Self, DataFile) = DataFile::read(source)?;
        sheet.check().map_err(|flaw| file.error(flaw))?;
        Ok((sheet, file))
    }

    fn check(&self) -> Check {
        let texts = [
            ("title", &self.title),
            ("statement", &self.statement),
            ("algorithm", &self.algorithm),
        ];
        for (key, text) in texts {
            not_blank(text, key_path![key])?;
        }
        for (key, tests) in [("positive", self.positive.len()), ("negative", self.negative.len())] {
            let allowed = FEWEST_TESTS..=MOST_TESTS;
            counted(tests, "tests", allowed, key_path![key])?;
        }
        self.positive.iter().enumerate().try_for_each(|(index, test)| {
            require(!test.expect.is_empty(), key_path!["positive", index, "expect"], Flaw::Blank)
        })
    }
}
