//! The column that takes the marks: finding it, its maximum, and how its numbers are written.

use std::borrow::Cow;

use super::{Field, Gradebook};
use crate::limits::marking::MOST_ROWS_ABOVE;
use crate::marking::roster::spelling::{number, plain};
use crate::render::errors::Explanation;
use crate::render::words::{code, listed, shortened};
use crate::text::closest;

/// What a system adds to an assignment's title.
const AFTER_A_TITLE: [&str; 5] = [" points grade", " (", " [", " |", " <"];
/// How Moodle ends the headings of an item's other columns, which take no points.
const NOT_POINTS: [&str; 3] = [" (percentage)", " (letter)", " (feedback)"];
/// Headings of columns that hold prose, even where that is `4,3`.
const PROSE: [&str; 7] = ["comment", "feedback", "notes", "text", "remark", "section", "answer"];
const NO: [&str; 6] = ["no", "non", "nein", "não", "nee", "nie"];

fn has_title(heading: &str, title: &str) -> bool {
    let starts_with_it = heading
        .strip_prefix(title)
        .is_some_and(|rest| AFTER_A_TITLE.iter().any(|sign| rest.starts_with(sign)));
    (starts_with_it || moodles_title(heading) == Some(title))
        && !NOT_POINTS.iter().any(|ending| heading.ends_with(ending))
}

/// The title in `assignment: week 3 (real)`, in any language.
fn moodles_title(heading: &str) -> Option<&str> {
    let (title, display) = heading.split_once(": ")?.1.strip_suffix(')')?.rsplit_once(" (")?;
    // Canvas's `quiz: week 3 (55)` ends in an id, and all that precedes it is the title.
    number(display).is_none().then_some(title)
}

impl Gradebook {
    fn identifies(&self, column: usize) -> bool {
        self.fields.iter().any(|&(field, found)| found == column && field.identifies())
    }

    /// By a whole heading, or else by one without what the system adds to a title.
    pub fn columns_titled(&self, title: &str) -> Vec<usize> {
        let (title, headings) = (plain(title), &self.table.plain_headings);
        let with = |fits: &dyn Fn(&str) -> bool| {
            (0..headings.len()).filter(|&column| fits(&headings[column])).collect::<Vec<usize>>()
        };
        Some(with(&|heading| heading == title))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| with(&|heading| has_title(heading, &title)))
    }

    /// The headings of all columns that do not say who the students are.
    pub fn columns_for_marks(&self) -> impl Iterator<Item = &str> {
        let headings = self.table.headings.iter().enumerate();
        headings
            .filter(|(column, heading)| !self.identifies(*column) && !heading.is_empty())
            .map(|(_, heading)| &**heading)
    }

    pub fn column(&self, title: &str) -> Result<usize, Explanation> {
        let (found, headings) = (self.columns_titled(title), &self.table.headings);
        let names = listed(found.iter().map(|&column| code(&headings[column])), "or");
        let others = || self.columns_for_marks();
        Err(match found[..] {
            [column] if !self.identifies(column) => return Ok(column),
            [_] => Explanation::new(
                format!("the column {names} identifies the students"),
                "name the assignment's column",
            ),
            [] => Explanation::new(
                format!("there is no column {}", code(title)),
                match closest(title, others()) {
                    Some(near) => format!("did you mean {}?", code(near)),
                    None => format!("it has {}", shortened(listed(others().map(code), "and"), 600)),
                },
            ),
            _ => Explanation::new(
                format!("the column could be {names}"),
                "give the whole heading, which must be the only one of its name",
            ),
        })
    }

    pub fn heading(&self, column: usize) -> &str {
        &self.table.headings[column]
    }

    pub fn mark(&self, row: usize, column: usize) -> Cow<'_, str> {
        self.table.cell(row, column)
    }

    fn points_possible(&self, column: usize) -> Option<Cow<'_, str>> {
        self.table
            .rows()
            .take(MOST_ROWS_ABOVE)
            .find(|&row| self.is_points_row(row))
            .map(|row| self.table.cell(row, column))
    }

    pub fn maximum(&self, column: usize) -> Option<f64> {
        let after = |sign: &str| {
            self.heading(column).split_once(sign)?.1.split([' ', ']', '>']).find_map(number)
        };
        let in_a_row = || number(&self.points_possible(column)?);
        let in_a_column = || number(&self.cell(self.students().next()?, Field::Maximum));
        after("Total Pts:").or_else(|| after("MaxPoints:")).or_else(in_a_row).or_else(in_a_column)
    }

    /// A test for why the system's import would skip a mark in a row.
    pub fn obstacles(&self, column: usize) -> impl Fn(usize, f64) -> Option<&'static str> {
        let is_read_only =
            self.points_possible(column).is_some_and(|cell| plain(&cell).contains("read only"));
        move |row, points| {
            let is_too_high =
                number(&self.cell(row, Field::Maximum)).is_some_and(|most| points > most);
            let obstacles = [
                (is_read_only, "the column is read-only"),
                (NO.contains(&&*plain(&self.cell(row, Field::Changeable))), "the grade is locked"),
                (
                    !self.cell(row, Field::Scale).is_empty(),
                    "the assignment is graded on a scale, not with numbers",
                ),
                (is_too_high, "the mark is above the maximum"),
            ];
            obstacles.into_iter().find(|(holds, _)| *holds).map(|(_, obstacle)| obstacle)
        }
    }

    /// A spreadsheet may have saved decimal commas. Only columns of numbers can tell.
    fn decimal_sign(&self, marks: usize) -> char {
        let sign_in = |column: usize| {
            let cells = || self.table.rows().map(|row| self.table.cell(row, column));
            let sign = |cell: Cow<'_, str>| {
                let (at, sign) = cell.char_indices().rfind(|(_, found)| ".,".contains(*found))?;
                (cell.len() - at <= 3 && number(&cell).is_some()).then_some(sign)
            };
            let is_a_mark = |cell: Cow<'_, str>| {
                cell.len() <= 2
                    || number(&cell).is_some()
                    || ["needs grading", "(read only)", "n/a"].contains(&&*plain(&cell))
            };
            cells().find_map(sign).filter(|_| column == marks || cells().all(is_a_mark))
        };
        let holds_numbers = |&column: &usize| {
            let is_known = self.fields.iter().any(|&(_, known)| known == column);
            !is_known
                && !self.has(Field::Participant)
                && !PROSE.iter().any(|word| self.table.plain_headings[column].contains(word))
        };
        let others = (0..self.table.headings.len()).filter(holds_numbers);
        [marks]
            .into_iter()
            .chain(self.columns(Field::Maximum))
            .chain(others)
            .find_map(sign_in)
            .unwrap_or('.')
    }

    /// The file with these marks in the column, and every other byte as it was.
    pub fn with_marks(&self, column: usize, mut marks: Vec<(usize, String)>) -> Vec<u8> {
        let sign = self.decimal_sign(column).to_string();
        marks.sort();
        marks.iter_mut().for_each(|(_, mark)| *mark = mark.replace('.', &sign));
        self.charset.encode(&self.table.with_cells(column, &marks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_finds_only_its_own_column_of_points() {
        for (heading, title, is_found) in [
            ("Assignment: Week 3 (Real)", "Week 3", true),
            ("Assignment: Week 3 (Real)", "Assignment: Week 3", true),
            ("Devoir\u{a0}: Week 3 (Brut)", "Week 3", true),
            ("Assignment: Week 3: Dice (part 1) (Real)", "Week 3: Dice (part 1)", true),
            ("Assignment: Week 3: Dice (Real)", "Dice", false),
            ("Assignment: Week 30 (Real)", "Week 3", false),
            ("Assignment: Week 3 (resit) (Real)", "Week 3", false),
            ("Assignment: Week 3 (Percentage)", "Week 3", false),
            ("Week 3 (Feedback)", "Week 3", false),
            ("Quiz: Week 3 (55)", "Week 3", false),
        ] {
            assert_eq!(has_title(&plain(heading), &plain(title)), is_found, "{heading}");
        }
    }
}
