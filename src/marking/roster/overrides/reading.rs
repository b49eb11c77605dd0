//! The overrides' file. Whatever it holds is used as it was typed, or refused by name.

use std::borrow::Cow;

use super::amounts::plain_number;
use super::writing::HEADINGS;
use super::{Adjustment, Override, Overrides, Owner, Score};
use crate::marking::roster::spelling::{is_number, plain};
use crate::marking::roster::table::Spreadsheet;
use crate::render::errors::Explanation;
use crate::render::words::{code, listed, score};
use crate::text::closest;
use crate::text::typography::as_typed;

struct Row<'a> {
    table: &'a Spreadsheet,
    row: usize,
    line: usize,
}

impl Row<'_> {
    fn cell(&self, heading: &str) -> Cow<'_, str> {
        let column = self.table.column(&plain(heading));
        column.map(|at| self.table.cell(self.row, at)).unwrap_or_default()
    }

    /// An apostrophe keeps a spreadsheet from taking it for a formula.
    fn text(&self, heading: &str) -> String {
        let cell = self.cell(heading);
        let unguarded =
            cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        unguarded.unwrap_or(&cell).to_owned()
    }

    /// A reason with commas and no quotes runs on past the last heading.
    fn reason(&self) -> String {
        let beyond = (self.table.headings.len()..self.table.width(self.row))
            .map(|at| self.table.cell(self.row, at).into_owned());
        let parts = [self.text("reason")].into_iter().chain(beyond);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// A decimal comma without quotes makes two cells of one.
    fn amount(&self, heading: &str) -> Result<Cow<'_, str>, Explanation> {
        let (table, typed) = (self.table, self.cell(heading));
        let next = table.cell(self.row, table.column(heading).unwrap_or(0) + 1);
        if table.delimiter == b','
            && is_number(typed.trim_start_matches(['\'', '+', '-']))
            && is_number(next.trim_end_matches('%'))
            && (table.width(self.row) > table.headings.len() || next == self.cell("reason"))
        {
            return Err(Explanation::new(
                format!("{} could be one score or two cells", code(format_args!("{typed},{next}"))),
                "write a decimal with a point, as in `7.5`",
            ));
        }
        Ok(typed)
    }

    fn score(&self) -> Result<Option<Score>, Explanation> {
        Score::read(&self.amount("score")?).map_err(|mut slip| {
            if self.table.width(self.row) > self.table.headings.len() {
                slip.help = "put a name that has a comma in quotes".into();
            }
            slip
        })
    }

    fn add_to(&self, overrides: &mut Overrides) -> Result<(), Explanation> {
        if !["", "1", "2"].contains(&&*self.cell("version")) {
            let message = "the version is other than 1 or 2";
            return Err(Explanation::new(message, "a later release may read it"));
        }
        let student = self.cell("student").trim_start_matches('\'').to_owned();
        let (given, adjust) = (self.score()?, Adjustment::read(&self.amount("adjust")?)?);
        let (goal, file, work, line) =
            (self.text("goal"), self.text("file"), self.text("work"), self.line);
        let has_an_amount = given.is_some() || adjust.is_some();
        if !file.is_empty() {
            let work = if has_an_amount { String::new() } else { work.clone() };
            overrides.owners.push(Owner { student: student.clone(), file, work, line });
        } else if !has_an_amount && !student.is_empty() {
            overrides.blank.push(line);
        }
        if !has_an_amount {
            return Ok(());
        }
        if adjust.is_some() && !goal.is_empty() {
            let help = "give the goal a `score`, and put the adjustment in a row of its own";
            return Err(Explanation::new("one goal cannot be adjusted", help));
        }
        let out_of = plain_number(&self.cell("out_of"))?;
        if let Some(max) =
            out_of.filter(|&max| max == 0.0 || given.is_some_and(|it| it.is_above(max)))
        {
            let message = format!("{} cannot be out of {}", code(self.cell("score")), score(max));
            return Err(Explanation::new(message, "change `score`, or `out_of`"));
        }
        let earned = plain_number(&self.cell("earned"))?;
        let reason = self.reason();
        let row =
            Override { student, goal, adjust, out_of, reason, earned, work, line, score: None };
        overrides.rows.extend(row.with_score(given));
        Ok(())
    }
}

/// A column that is not understood may be a slip for one that changes marks.
fn check_headings(table: &Spreadsheet) -> Result<(), Explanation> {
    for (at, heading) in table.plain_headings.iter().enumerate() {
        let is_known = HEADINGS.iter().any(|known| plain(known) == *heading);
        let is_in_use = || table.rows().any(|row| !table.cell(row, at).is_empty());
        let typed = code(&table.headings[at]);
        if is_known && table.column(heading) != Some(at) {
            return Err(Explanation::new(format!("two columns are headed {typed}"), "keep one"));
        }
        if !is_known && !heading.is_empty() {
            let help = match closest(heading, HEADINGS) {
                Some(near) => format!("did you mean {}?", code(near)),
                None => format!("delete it, or head it {}", listed(HEADINGS.map(code), "or")),
            };
            return Err(Explanation::new(format!("the column {typed} is unknown"), help));
        }
        if heading.is_empty() && is_in_use() {
            let message = format!("column {} has no heading", at + 1);
            return Err(Explanation::new(message, "give it one, or delete it"));
        }
    }
    Ok(())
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
        check_headings(&table)?;
        let mut overrides = Self::default();
        for (row, line) in table.rows().zip(table.lines()) {
            Row { table: &table, row, line }.add_to(&mut overrides).map_err(on_line(line))?;
        }
        Ok(overrides)
    }
}

pub fn on_line(line: usize) -> impl Fn(Explanation) -> Explanation {
    move |slip| Explanation { message: format!("on line {line}, {}", slip.message), ..slip }
}
