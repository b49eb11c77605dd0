//! The teacher's last word: a CSV of `student`, `score` and `reason`.

use std::collections::HashMap;

use super::spelling::{self, is_number, number, plain};
use super::student::Override;
use super::systems::{Label, NAMES};
use super::table::Spreadsheet;
use super::{Gradebook, Roster, Seat, Student};
use crate::render::errors::Explanation;
use crate::render::words::{code, listed};
use crate::text::closest;
use crate::text::typography::as_typed;

#[derive(Default)]
pub struct Overrides {
    rows: Vec<Override>,
    /// The lines that name a student and give no score.
    blank: Vec<usize>,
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
            ["student", "score"].iter().all(|wanted| row.iter().any(|cell| plain(cell) == *wanted))
        };
        let table = Spreadsheet::read(text, is_heading)?.ok_or_else(|| {
            Explanation::new(
                "it has no row of headings",
                "start it with `student,score,reason`; the reason may be left out",
            )
        })?;
        let mut overrides = Self::default();
        if let Some(version) = table.column("version")
            && let Some(row) =
                table.rows().find(|&row| !["", "1"].contains(&&*table.cell(row, version)))
        {
            return Err(Explanation::new(
                format!("line {} has a version other than 1", table.line(row)),
                "a later release may read it",
            ));
        }
        for row in table.rows() {
            let cell = |heading: &str| {
                table.column(heading).map(|column| table.cell(row, column)).unwrap_or_default()
            };
            let beyond = (table.headings.len()..table.width(row))
                .map(|column| table.cell(row, column))
                .filter(|cell| !cell.is_empty());
            let reason = [cell("reason")]
                .into_iter()
                .chain(beyond)
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(", ");
            let (student, typed) = (cell("student"), cell("score"));
            if typed.is_empty() {
                overrides.blank.extend((!student.is_empty()).then(|| table.line(row)));
                continue;
            }
            let line = table.line(row);
            let next = table.cell(row, table.column("score").unwrap_or(0) + 1);
            let is_split = table.delimiter == b','
                && is_number(&typed)
                && is_number(&next)
                && (table.width(row) > table.headings.len() || next == cell("reason"));
            let is_grouped = typed.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
            let problem = |what: String, help: &str| {
                Err(Explanation::new(format!("on line {line}, {what}"), help))
            };
            match number(&typed).filter(|score| (0.0..=1e6).contains(score)) {
                _ if is_split => {
                    return problem(
                        format!(
                            "{} could be one score or two cells",
                            code(format_args!("{typed},{next}"))
                        ),
                        "write a decimal with a point, as in `7.5`",
                    );
                }
                Some(_) if is_grouped => {
                    return problem(
                        format!("the comma in {} could mark thousands or a fraction", code(&typed)),
                        "write `1000`, or `1.5`",
                    );
                }
                Some(score) => overrides.rows.push(Override {
                    student: student.trim_start_matches('\'').to_owned(),
                    score: score + 0.0,
                    reason,
                    line,
                }),
                None => {
                    return problem(
                        format!("{} is not a score", code(&typed)),
                        "write a plain number from 0, such as `7.5`, and put a name that has a comma in quotes",
                    );
                }
            }
        }
        Ok(overrides)
    }
}

impl Roster {
    /// The students that a teacher's text names: by id, name or title, or through the gradebook.
    pub fn find(&self, text: &str, gradebook: Option<&Gradebook>) -> Vec<usize> {
        let (key, name) = (spelling::key(text), spelling::name(text));
        let rows = gradebook.map(|book| book.find_exactly(text)).unwrap_or_default();
        let is_named = |student: &Student| {
            // A group's number is no student's.
            let by_key = student.seat.rows().len() < 2 && spelling::key(&student.key) == key;
            let by_name = !name.is_empty() && spelling::name(&student.name) == name;
            let by_title = [&student.id, &student.title(), &student.found_as]
                .iter()
                .any(|known| spelling::key(known) == key);
            by_key
                || by_name
                || by_title
                || student.seat.only_row().is_some_and(|row| rows.contains(&row))
        };
        (0..self.students.len())
            .filter(|&index| !key.is_empty() && is_named(&self.students[index]))
            .collect()
    }

    /// The student that a row names. One who has no submission of their own joins the class.
    fn student_for(&mut self, text: &str, gradebook: Option<&Gradebook>) -> Result<usize, String> {
        let found = self.find(text, gradebook);
        let rows = gradebook.map(|book| book.find_exactly(text)).unwrap_or_default();
        let titles = |rows: &[usize]| {
            gradebook
                .iter()
                .flat_map(|book| rows.iter().map(|&row| book.title(row)))
                .collect::<Vec<String>>()
        };
        let several = |names: Vec<String>| {
            Err(format!("could be {}; give the id or the username", listed(names, "or")))
        };
        match (&found[..], &rows[..], gradebook) {
            (_, [_, _, ..], _) => several(titles(&rows)),
            (&[index], [], _) => Ok(index),
            (&[index], &[row], _) => match &mut self.students[index].seat {
                Seat::Rows(own) if !own.is_empty() && !own.contains(&row) => {
                    several([titles(own), titles(&rows)].concat())
                }
                Seat::Rows(own) if own.len() > 1 => Ok(index),
                seat => {
                    *seat = Seat::Rows(rows);
                    Ok(index)
                }
            },
            (_, &[row], Some(book))
                if found.iter().all(|&index| {
                    self.students[index].seat.only_row().is_none_or(|own| own == row)
                }) =>
            {
                let label = Label {
                    name: book.name(row),
                    seat: Seat::Rows(rows),
                    ..Label::new(&book.key(row), "")
                };
                self.students.push(Student::without_files(NAMES, label));
                Ok(self.students.len() - 1)
            }
            ([], ..) => {
                let known: Vec<String> = self
                    .students
                    .iter()
                    .map(|student| student.name.clone())
                    .chain(
                        gradebook.iter().flat_map(|book| book.students().map(|row| book.name(row))),
                    )
                    .collect();
                let near = closest(text, known.iter().map(String::as_str))
                    .map(|near| format!("; did you mean {}?", code(near)));
                Err(format!(
                    "matches nobody{}",
                    near.unwrap_or_else(|| if gradebook.is_some() {
                        ""
                    } else {
                        "; a student who handed in nothing needs `--gradebook`"
                    }
                    .into())
                ))
            }
            _ => several(found.iter().map(|&index| self.students[index].title()).collect()),
        }
    }

    pub fn apply(
        &mut self,
        overrides: Overrides,
        gradebook: Option<&Gradebook>,
    ) -> Result<(), Explanation> {
        let mut given: HashMap<usize, Override> = HashMap::new();
        for row in overrides.rows {
            match self.student_for(&row.student, gradebook) {
                Ok(index) => {
                    if let Some(earlier) = given
                        .insert(index, row.clone())
                        .filter(|earlier| earlier.score != row.score)
                    {
                        let message = format!(
                            "lines {} and {} give {} different scores",
                            earlier.line,
                            row.line,
                            self.students[index].title()
                        );
                        return Err(Explanation::new(message, "keep one of them"));
                    }
                }
                Err(why) => self.warnings.push(format!(
                    "line {} of the overrides is not used: {} {why}",
                    row.line,
                    code(&row.student)
                )),
            }
        }
        given.into_iter().for_each(|(index, row)| self.students[index].overridden = Some(row));
        if !overrides.blank.is_empty() {
            self.warnings.push(format!(
                "the overrides give no score on line {}, so that changes nothing.",
                listed(overrides.blank, "and")
            ));
        }
        self.sort();
        Ok(())
    }
}
