//! A teacher's exported gradebook, and the students in it.

mod column;
mod headings;
mod search;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use headings::KEYS;
pub use headings::{Field, participant};

use super::spelling::{self, plain};
use super::table::Spreadsheet;
use crate::outcome::{FileError, FileFault};
use crate::render::errors::Explanation;
use crate::text::{Charset, check_is_text};

pub struct Gradebook {
    table: Spreadsheet,
    charset: Charset,
    fields: Vec<(Field, usize)>,
    /// The rows that hold each key, name and group.
    index: HashMap<(Field, String), Vec<usize>>,
    /// The rows whose name or keys hold each word.
    by_word: HashMap<String, Vec<usize>>,
    /// Each student's first row, with their others: one who is in two sections has two.
    students: BTreeMap<usize, Vec<usize>>,
}

/// How a cell of this field is compared.
fn spelt(field: Field, text: &str) -> String {
    match (field, participant(text)) {
        (Field::Name, _) => spelling::name(text),
        (Field::Group, _) => spelling::words(text).join(" "),
        (Field::Participant, Some((_, number))) => spelling::key(number),
        _ => spelling::key(text),
    }
}

impl Gradebook {
    pub fn read(bytes: &[u8], path: &Path) -> Result<Result<Self, Explanation>, FileError> {
        let (text, charset) = Charset::decode(bytes);
        check_is_text(&text).map_err(|error| FileFault::NotText(error).at(path))?;
        Ok(Self::of_text(text.into_owned(), charset))
    }

    fn of_text(text: String, charset: Charset) -> Result<Self, Explanation> {
        let is_heading = |row: &[String], below: &[String]| {
            headings::fields(row, below).iter().any(|(field, _)| field.identifies())
        };
        let table = Spreadsheet::read(text, is_heading)?.ok_or_else(|| {
            Explanation::new("no column in it says who the students are", "export it as CSV, with a column headed `ID`, `Identifier`, `Username` or `Student`")
        })?;
        let first =
            table.rows().map(|row| table.cell(row, 0).into_owned()).find(|cell| !cell.is_empty());
        let fields = headings::fields(&table.headings, first.as_slice());
        let (index, by_word, students) = Default::default();
        let mut book = Self { table, charset, fields, index, by_word, students };
        let mut first_rows = HashMap::new();
        for row in book.rows_of_people() {
            let mut cells = book.keys(row);
            let first = *first_rows.entry((cells.clone(), book.name(row))).or_insert(row);
            // Without a key, two rows of one name may be namesakes.
            if first != row && !cells.is_empty() {
                book.students.entry(first).or_default().push(row);
                continue;
            }
            book.students.insert(row, vec![row]);
            cells.extend([
                (Field::Name, book.name(row)),
                (Field::Group, book.cell(row, Field::Group).into_owned()),
            ]);
            for (field, cell) in cells.into_iter().filter(|(_, cell)| !cell.is_empty()) {
                add(book.index.entry((field, spelt(field, &cell))).or_default(), row);
            }
            for word in book
                .spellings(row)
                .into_iter()
                .filter_map(|words| words.into_iter().max_by_key(String::len))
            {
                add(book.by_word.entry(word).or_default(), row);
            }
        }
        Ok(book)
    }

    pub fn has(&self, field: Field) -> bool {
        self.columns(field).next().is_some()
    }

    fn columns(&self, field: Field) -> impl Iterator<Item = usize> {
        self.fields.iter().filter(move |(found, _)| *found == field).map(|(_, column)| *column)
    }

    /// Empty if there is no such column.
    pub fn cell(&self, row: usize, field: Field) -> Cow<'_, str> {
        self.columns(field).next().map(|column| self.table.cell(row, column)).unwrap_or_default()
    }

    fn keys(&self, row: usize) -> Vec<(Field, String)> {
        let cells = KEYS.into_iter().flat_map(|field| {
            self.columns(field).map(move |column| (field, self.table.cell(row, column)))
        });
        cells
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(field, cell)| (field, cell.trim_start_matches('#').to_owned()))
            .collect()
    }

    pub fn name(&self, row: usize) -> String {
        match self.cell(row, Field::Name) {
            name if self.has(Field::Name) && !self.has(Field::FirstName) => name.into_owned(),
            // In German, the last name is headed `Name`.
            name if !self.has(Field::LastName) && !name.contains([' ', ',']) => {
                format!("{} {name}", self.cell(row, Field::FirstName)).trim().to_owned()
            }
            name if !name.is_empty() => name.into_owned(),
            _ => {
                format!("{} {}", self.cell(row, Field::FirstName), self.cell(row, Field::LastName))
                    .trim()
                    .to_owned()
            }
        }
    }

    /// The username, or else the email address's mailbox.
    pub fn login(&self, row: usize) -> String {
        match (self.cell(row, Field::Login).trim_start_matches('#'), self.cell(row, Field::Email)) {
            ("", email) => email.split_once('@').map_or("", |(mailbox, _)| mailbox).to_owned(),
            (login, _) => login.to_owned(),
        }
    }

    /// What tells this row from a namesake's, or else the name.
    pub fn key(&self, row: usize) -> String {
        self.keys(row).into_iter().next().map_or_else(|| self.name(row), |(_, key)| key)
    }

    pub fn title(&self, row: usize) -> String {
        match (self.name(row), self.key(row)) {
            (name, key) if name.is_empty() || name == key => key,
            (name, key) => format!("{name} ({key})"),
        }
    }

    /// Canvas's `Points Possible`, and Google Classroom's `Points`.
    fn is_points_row(&self, row: usize) -> bool {
        let mut cells = self
            .fields
            .iter()
            .filter(|(field, _)| field.identifies())
            .map(|(_, column)| self.table.cell(row, *column));
        cells.any(|cell| ["points possible", "points"].contains(&&*plain(&cell)))
    }

    /// One row for each student.
    pub fn students(&self) -> impl Iterator<Item = usize> {
        self.students.keys().copied()
    }

    /// All the rows of the student who has this one first.
    pub fn rows_of(&self, row: usize) -> &[usize] {
        self.students.get(&row).map_or(&[], Vec::as_slice)
    }

    /// The rows that are not blank, a total, the maximum, or Google Classroom's dates.
    fn rows_of_people(&self) -> Vec<usize> {
        let needs_a_key =
            [Field::Id, Field::Participant, Field::Login].into_iter().any(|field| self.has(field));
        let has_a_name = |row| !["", "date"].contains(&&*plain(&self.name(row)));
        let is_someone =
            |&row: &usize| !self.keys(row).is_empty() || (!needs_a_key && has_a_name(row));
        self.table.rows().filter(is_someone).filter(|&row| !self.is_points_row(row)).collect()
    }

    pub fn rows_with(&self, field: Field, text: &str) -> Vec<usize> {
        self.index.get(&(field, spelt(field, text))).cloned().unwrap_or_default()
    }

    /// The members of a group. Where its column's heading is unknown, any column may hold it.
    pub fn group(&self, name: &str) -> Vec<usize> {
        if self.has(Field::Group) {
            return self.rows_with(Field::Group, name);
        }
        // Moodle writes the group among its first columns, before any text of a student's.
        let is_free = |column: &usize| self.fields.iter().all(|(_, known)| known != column);
        let (wanted, is_translated) =
            (spelt(Field::Group, name), self.table.column("identifier").is_none());
        let members = |column: usize| {
            self.students()
                .filter(|&row| spelt(Field::Group, &self.table.cell(row, column)) == wanted)
                .collect::<Vec<usize>>()
        };
        (0..6)
            .filter(|column| is_translated && !wanted.is_empty() && is_free(column))
            .map(members)
            .find(|rows| !rows.is_empty())
            .unwrap_or_default()
    }
}

fn add(rows: &mut Vec<usize>, row: usize) {
    if rows.last() != Some(&row) {
        rows.push(row);
    }
}
