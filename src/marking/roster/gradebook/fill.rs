//! Filling in one column of a gradebook, and leaving every other byte as it was.

use std::collections::BTreeSet;

use super::{Gradebook, IDS, LOGINS, MOST_ROWS_ABOVE, NAMES, OTHERS, cells, plain};
use crate::marking::report::Mark;
use crate::render::words::{code, counted, score};
use crate::render::{Page, Role};

/// What filling in found.
pub struct Filled {
    pub bytes: Vec<u8>,
    heading: String,
    written: usize,
    replaced: usize,
    not_in_gradebook: Vec<String>,
    unclear: Vec<String>,
    without_submission: Vec<String>,
    /// The column's maximum and the marks', if they differ.
    maxima: Option<(f64, f64)>,
}

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}

impl Gradebook {
    /// How the row names its student. A blank row, a total or `Points Possible` has none.
    fn student_in(&self, row: usize) -> Option<String> {
        let first = |headings: &[&str]| {
            self.columns(headings)
                .into_iter()
                .map(|column| self.cell(row, column))
                .find(|cell| !cell.is_empty())
        };
        let name = first(&[NAMES, LOGINS, IDS, OTHERS].concat())?;
        let keys = [IDS, LOGINS].concat();
        let has_a_key = self.columns(&keys).is_empty() || first(&keys).is_some();
        (has_a_key && plain(&name) != "points possible").then_some(name)
    }

    fn maximum(&self, column: usize) -> Option<f64> {
        let in_heading = self.headings[column]
            .split_once("Total Pts: ")
            .and_then(|(_, rest)| decimal(rest.split([' ', ']']).next()?));
        let is_points_row = |row: &usize| {
            self.columns(NAMES)
                .iter()
                .any(|&name| plain(&self.cell(*row, name)) == "points possible")
        };
        let in_row = || {
            decimal(
                &self.cell((0..self.rows.len().min(MOST_ROWS_ABOVE)).find(is_points_row)?, column),
            )
        };
        let in_column =
            || {
                decimal(&self.cell(
                    self.rows.len().checked_sub(1)?,
                    *self.columns(&["maximum grade"]).first()?,
                ))
            };
        in_heading.or_else(in_row).or_else(in_column)
    }

    /// Follows the gradebook, which a spreadsheet may have saved with decimal commas.
    fn has_decimal_commas(&self) -> bool {
        let is_one = |cell: &str| {
            cell.split_once(',').is_some_and(|(_, fraction)| (1..=2).contains(&fraction.len()))
                && decimal(cell).is_some()
        };
        self.rows.iter().flatten().any(|cell| is_one(&cells::value(&self.text[cell.clone()])))
    }

    pub fn fill(&self, column: usize, marks: &[Mark<'_>]) -> Filled {
        let rows: Vec<BTreeSet<usize>> =
            marks.iter().map(|mark| self.rows_of(mark.student)).collect();
        let mut claims = vec![0; self.rows.len()];
        rows.iter().flatten().for_each(|&row| claims[row] += 1);
        let (mut scores, mut not_in_gradebook, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
        for (mark, rows) in marks.iter().zip(&rows) {
            match rows.first() {
                None => not_in_gradebook.push(mark.student.title()),
                Some(&row) if rows.len() == 1 && claims[row] == 1 => {
                    scores.extend(mark.score.map(|points| (row, score(points))))
                }
                Some(_) => unclear.push(mark.student.title()),
            }
        }
        scores.sort();
        let changes = |(row, points): &&(usize, String)| {
            let old = self.cell(*row, column);
            !old.is_empty() && decimal(&old) != decimal(points)
        };
        Filled {
            bytes: self.charset.encode(&self.with_cells(column, &scores)).into_owned(),
            heading: self.headings[column].clone(),
            written: scores.len(),
            replaced: scores.iter().filter(changes).count(),
            not_in_gradebook,
            unclear,
            without_submission: (0..self.rows.len())
                .filter(|&row| claims[row] == 0)
                .filter_map(|row| self.student_in(row))
                .collect(),
            maxima: self
                .maximum(column)
                .zip(marks.first().map(|mark| mark.max))
                .filter(|(theirs, ours)| theirs != ours),
        }
    }

    /// `scores` are in the order of their rows.
    fn with_cells(&self, column: usize, scores: &[(usize, String)]) -> String {
        let (mut text, mut copied, delimiter) =
            (String::new(), 0, char::from(self.delimiter).to_string());
        let point = if self.has_decimal_commas() { "," } else { "." };
        for (row, points) in scores {
            let (row, points) = (&self.rows[*row], points.replace('.', point));
            let end = row.last().map_or(0, |cell| cell.end);
            let cell = row.get(column).cloned().unwrap_or(end..end);
            let quote = if self.text[cell.clone()].starts_with('"') || points.contains(&delimiter) {
                "\""
            } else {
                ""
            };
            let padding = delimiter.repeat((column + 1).saturating_sub(row.len()));
            text.extend([&self.text[copied..cell.start], &padding, quote, &points, quote]);
            copied = cell.end;
        }
        text + &self.text[copied..]
    }
}

impl Filled {
    pub fn show(&self, page: &mut Page) {
        page.say(format!(
            "Filled in {} under {}. A student without a mark keeps the cell as it was.",
            counted(self.written, "mark"),
            code(&self.heading)
        ));
        let lists = [
            ("Handed in, but not in the gradebook", &self.not_in_gradebook),
            ("Not filled in, because the row is not clear", &self.unclear),
            ("In the gradebook, but handed in nothing", &self.without_submission),
        ];
        for (title, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            page.hang("- ", vec![Role::Warning.of(format!("{title}: ")), names.join("; ").into()]);
        }
        if self.replaced > 0 {
            page.warn(format!(
                "the new file replaces {} that the column already had.",
                counted(self.replaced, "different mark")
            ));
        }
        if let Some((theirs, ours)) = self.maxima {
            let (theirs, ours) = (score(theirs), score(ours));
            page.warn(format!(
                "the column is out of {theirs}, but the marks are out of {ours}. \
                 `--out-of {theirs}` scales them."
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::marking::roster::{Student, System};
    use crate::testing::seeded;

    fn student(system: System, key: &str) -> Student {
        let (id, name) = (key.to_owned(), key.to_owned());
        Student {
            id,
            name,
            system,
            key: key.into(),
            late: false,
            attempts: 1,
            attempted: String::new(),
            files: Vec::new(),
        }
    }

    fn filled(text: &str, students: &[Student], points: f64) -> Option<(String, Filled)> {
        let book = Gradebook::read(text.as_bytes()).ok()?;
        let marks: Vec<Mark> = students
            .iter()
            .map(|student| Mark { score: Some(points), ..Mark::new(student, "", Vec::new()) })
            .collect();
        let filled = book.fill(book.column("week 3").ok()?, &marks);
        Some((String::from_utf8(filled.bytes.clone()).unwrap(), filled))
    }

    #[test]
    fn only_the_one_cell_changes() {
        let before = "\u{feff}sep=;\r\nStudent;ID;Week 3 (77);Week 30 (78)\r\n  Points \
             Possible;;10,00;5,00\r\n\r\n\"Díaz; \
             \"\"A\"\"\";0101;;=1\r\nNg;102\r\nOkafor;103;9;1";
        let (after, report) = filled(
            before,
            &[
                student(System::Canvas, "101"),
                student(System::Canvas, "102"),
                student(System::Canvas, "9"),
            ],
            7.5,
        )
        .unwrap();
        assert_eq!(after, before.replace("0101;", "0101;7,5").replace("Ng;102", "Ng;102;7,5"));
        assert_eq!(
            (report.not_in_gradebook, report.without_submission),
            (vec!["9".to_owned()], vec!["Okafor".to_owned()])
        );
    }

    #[test]
    fn a_name_that_fits_two_rows_fills_neither() {
        let before = "Student,Week 3\n\"Ng, Sam\",\n\"Ng, Sam\",\n\"Díaz, Ana\",\n";
        let (after, report) = filled(
            before,
            &[student(System::Plain, "sam ng"), student(System::Plain, "ana_diaz")],
            4.0,
        )
        .unwrap();
        assert_eq!(after, before.replace("Ana\",", "Ana\",4"));
        assert_eq!(report.unclear, ["sam ng"]);
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_gradebook_without_marks_comes_back_unchanged(rows in "[1,;\"é \r\n]{0,40}") {
            let text = format!("ID,Week 3\n{rows}");
            filled(&text, &[student(System::Canvas, "1")], 1.0);
            prop_assert!(filled(&text, &[], 1.0).is_none_or(|(after, _)| after == text));
        }
    }
}
