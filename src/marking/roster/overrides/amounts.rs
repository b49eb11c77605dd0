//! Scores and adjustments as a teacher types them, in a cell or on the page.

use std::fmt;

use crate::marking::roster::spelling::{number, plain};
use crate::render::errors::Explanation;
use crate::render::words::code;

const LARGEST: f64 = 1e6;

/// Such as `12`, `12/15` or `80%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    pub out_of: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Points(f64),
    /// Of the maximum.
    Percent(f64),
}

/// A spreadsheet needs an apostrophe in front of `+3` to keep its sign.
fn tidied(typed: &str) -> String {
    plain(typed).trim_start_matches('\'').to_owned()
}

/// `digits` is a part of what was `typed`, with no sign or unit.
fn amount(digits: &str, typed: &str, (what, help): (&str, &str)) -> Result<f64, Explanation> {
    let digits = digits.trim();
    let is_plain = |found: &f64| (0.0..=LARGEST).contains(found) && !digits.starts_with(['+', '-']);
    match number(digits).filter(is_plain) {
        Some(_) if digits.split_once(',').is_some_and(|(_, rest)| rest.len() == 3) => {
            Err(Explanation::new(
                format!("the comma in {} could mark thousands or a fraction", code(typed)),
                "write `1000`, or `1.5`",
            ))
        }
        Some(amount) => Ok(amount),
        None => Err(Explanation::new(format!("{} is not {what}", code(typed)), help)),
    }
}

/// A number from 0, or `None` for a blank.
pub(super) fn plain_number(typed: &str) -> Result<Option<f64>, Explanation> {
    match tidied(typed) {
        digits if digits.is_empty() => Ok(None),
        digits => amount(&digits, typed, ("a number", "write one such as `15`")).map(Some),
    }
}

impl Score {
    pub(super) fn is_above(self, max: f64) -> bool {
        self.out_of.is_none() && self.points > max
    }

    /// `None` for a blank.
    pub fn read(typed: &str) -> Result<Option<Self>, Explanation> {
        let text = tidied(typed);
        let wanted = ("a score", "write one such as `7.5`, `12/15` or `80%`");
        let amount = |digits| amount(digits, typed, wanted);
        let (points, out_of) = match (&*text, text.split_once('/'), text.strip_suffix('%')) {
            ("", ..) => return Ok(None),
            ("ex" | "excused" | "exempt" | "n/a", ..) => {
                return Err(Explanation::new(
                    format!("{} is not a score", code(typed)),
                    "excuse the student in your course system: a cell that says so is left alone",
                ));
            }
            _ if text.starts_with(['+', '-']) && text.len() > 1 => {
                let signed = code(text.replace(' ', ""));
                return Err(Explanation::new(
                    format!("the score {signed} has a sign, and a score is the whole mark"),
                    format!("to change the mark by that much, put {signed} under `adjust`"),
                ));
            }
            (_, Some((points, out_of)), _) => (amount(points)?, Some(amount(out_of)?)),
            (.., Some(percent)) => (amount(percent)?, Some(100.0)),
            (points, ..) => (amount(points)?, None),
        };
        if out_of.is_some_and(|out_of| points > out_of || out_of == 0.0) {
            let message = format!("{} is more than the whole", code(typed));
            return Err(Explanation::new(message, wanted.1));
        }
        Ok(Some(Self { points, out_of }))
    }
}

impl Adjustment {
    /// `None` for a blank.
    pub fn read(typed: &str) -> Result<Option<Self>, Explanation> {
        let text = tidied(typed).replace(' ', "");
        if text.is_empty() {
            return Ok(None);
        }
        let help = "write points such as `+3` or `-1.5`, or a share of the maximum such as `-10%`";
        let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
        let amount = |digits| amount(digits, typed, ("an adjustment", help));
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
        Ok(Some(match unsigned.strip_suffix('%') {
            Some(digits) => Self::Percent(sign * amount(digits)?),
            None => Self::Points(sign * amount(unsigned)?),
        }))
    }

    pub fn points(self, max: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => max * percent / 100.0,
        }
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(formatter, "{points:+}"),
            Self::Percent(percent) => write!(formatter, "{percent:+}%"),
        }
    }
}
