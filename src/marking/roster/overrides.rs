//! The teacher's last word: a CSV of `student`, `score`, `adjust`, `goal` or `file`, and `reason`.

use std::borrow::Cow;

use super::spelling::{is_number, number, plain};
use super::table::Spreadsheet;
use crate::render::errors::Explanation;
use crate::render::words::code;
use crate::text::typography::as_typed;

const LARGEST_SCORE: f64 = 1e6;

/// A row of the overrides.
#[derive(Clone, Debug)]
pub struct Override {
    pub student: String,
    pub score: Option<f64>,
    pub adjust: Option<Adjustment>,
    /// The title of the one goal that it scores, out of that goal's own worth. It may be empty.
    pub goal: String,
    pub reason: String,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Points(f64),
    /// Of the maximum.
    Percent(f64),
}

impl Adjustment {
    pub fn points(self, max: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => max * percent / 100.0,
        }
    }
}

/// A row that says whose a submission is.
pub struct Owner {
    pub student: String,
    pub file: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Overrides {
    pub rows: Vec<Override>,
    pub owners: Vec<Owner>,
    /// The lines that name a student and change nothing.
    pub blank: Vec<usize>,
}

struct Row<'a> {
    table: &'a Spreadsheet,
    row: usize,
    line: usize,
}

impl Row<'_> {
    fn cell(&self, heading: &str) -> Cow<'_, str> {
        self.table.column(heading).map(|at| self.table.cell(self.row, at)).unwrap_or_default()
    }

    fn problem<T>(&self, what: String, help: impl Into<String>) -> Result<T, Explanation> {
        Err(Explanation::new(format!("on line {}, {what}", self.line), help.into()))
    }

    /// A reason with commas and no quotes runs on past the last heading.
    fn reason(&self) -> String {
        let beyond = (self.table.headings.len()..self.table.width(self.row))
            .map(|at| self.table.cell(self.row, at));
        let parts = [self.cell("reason")].into_iter().chain(beyond);
        let reason = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        // An apostrophe keeps a spreadsheet from taking it for a formula.
        let unguarded =
            reason.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        unguarded.unwrap_or(&reason).to_owned()
    }

    /// `digits` is the cell without its sign and unit.
    fn amount(&self, heading: &str, digits: &str, help: &str) -> Result<f64, Explanation> {
        let (table, typed) = (self.table, self.cell(heading));
        let next = table.cell(self.row, table.column(heading).unwrap_or(0) + 1);
        let is_split = table.delimiter == b','
            && is_number(digits)
            && is_number(next.trim_end_matches('%'))
            && (table.width(self.row) > table.headings.len() || next == self.cell("reason"));
        let is_grouped = digits.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
        let is_plain =
            |found: &f64| (0.0..=LARGEST_SCORE).contains(found) && !digits.starts_with(['+', '-']);
        match number(digits).filter(is_plain) {
            _ if is_split => self.problem(
                format!("{} could be one score or two cells", code(format_args!("{typed},{next}"))),
                "write a decimal with a point, as in `7.5`",
            ),
            Some(_) if is_grouped => self.problem(
                format!("the comma in {} could mark thousands or a fraction", code(&typed)),
                "write `1000`, or `1.5`",
            ),
            Some(amount) => Ok(amount),
            None => {
                let what = if heading == "score" { "a score" } else { "an adjustment" };
                self.problem(format!("{} is not {what}", code(&typed)), help)
            }
        }
    }

    /// A spreadsheet needs an apostrophe in front of `+3` to keep its sign.
    fn number_in(&self, heading: &str) -> String {
        plain(&self.cell(heading)).trim_start_matches('\'').replace(' ', "")
    }

    fn score(&self) -> Result<Option<f64>, Explanation> {
        let typed = plain(&self.cell("score"));
        match self.number_in("score") {
            signed if signed.starts_with(['+', '-']) && signed.len() > 1 => self.problem(
                format!("the score {} has a sign, and a score is the whole mark", code(&signed)),
                format!(
                    "to change the mark by that much, put {} in a column headed `adjust`",
                    code(&signed)
                ),
            ),
            _ if typed.is_empty() => Ok(None),
            _ => {
                let help = "write a plain number from 0, such as `7.5`, and put a name that has a comma in quotes";
                self.amount("score", &typed, help).map(Some)
            }
        }
    }

    fn adjust(&self) -> Result<Option<Adjustment>, Explanation> {
        let typed = self.number_in("adjust");
        if typed.is_empty() {
            return Ok(None);
        }
        let unsigned = typed.strip_prefix(['+', '-']).unwrap_or(&typed);
        let (digits, unit): (_, fn(f64) -> Adjustment) = match unsigned.strip_suffix('%') {
            Some(digits) => (digits, Adjustment::Percent),
            None => (unsigned, Adjustment::Points),
        };
        let help = "write points such as `+3` or `-1.5`, or a share of the maximum such as `-10%`";
        let amount = self.amount("adjust", digits, help)?;
        Ok(Some(unit(if typed.starts_with('-') { -amount } else { amount })))
    }
}

impl Overrides {
    pub fn read(mut text: String) -> Result<Self, Explanation> {
        if !text.contains('"') {
            text = text
                .chars()
                .map(|found| if as_typed(found) == '"' { '"' } else { found })
                .collect();
        }
        let is_heading = |row: &[String], _: &[String]| {
            let has = |wanted: &str| row.iter().any(|cell| plain(cell) == wanted);
            has("student") && (has("score") || has("adjust") || has("file"))
        };
        let table = Spreadsheet::read(text, is_heading)?.ok_or_else(|| {
            Explanation::new(
                "it has no row of headings",
                "start it with `student,score,reason` or `student,adjust,reason`; the reason may be left out",
            )
        })?;
        let mut overrides = Self::default();
        for (row, line) in table.rows().zip(table.lines()) {
            let row = Row { table: &table, row, line };
            if !["", "1", "2"].contains(&&*row.cell("version")) {
                let message = format!("line {line} has a version other than 1 or 2");
                return Err(Explanation::new(message, "a later release may read it"));
            }
            let student = row.cell("student").trim_start_matches('\'').to_owned();
            let goal = row.cell("goal").trim_start_matches('\'').to_owned();
            match (row.score()?, row.adjust()?) {
                (None, None) if !row.cell("file").is_empty() && !student.is_empty() => {
                    let file = row.cell("file").trim_start_matches('\'').to_owned();
                    overrides.owners.push(Owner { student, file, line })
                }
                (None, None) if student.is_empty() => {}
                (None, None) => overrides.blank.push(line),
                (_, Some(_)) if !goal.is_empty() => {
                    let help =
                        "give the goal a `score`, and put the adjustment in a row of its own";
                    return row.problem("one goal cannot be adjusted".into(), help);
                }
                (score, adjust) => overrides.rows.push(Override {
                    student,
                    goal,
                    score,
                    adjust,
                    reason: row.reason(),
                    line,
                }),
            }
        }
        Ok(overrides)
    }
}
