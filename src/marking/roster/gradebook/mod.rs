//! A teacher's exported gradebook: reading it, and finding each student's row.

mod cells;
mod fill;

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use crate::marking::roster::{Student, System};
use crate::render::errors::Explanation;
use crate::render::words::{code, listed, shortened};
use crate::text::typography::as_typed;
use crate::text::{self, Charset, TextError, closest};
use cells::Row;

/// The headings that identify a student, by what they hold.
const IDS: &[&str] = &["id", "identifier"];
const LOGINS: &[&str] = &["sis login id", "username", "login"];
const NAMES: &[&str] = &["student", "full name", "name"];
const OTHERS: &[&str] = &["sis user id", "student id", "id number", "email address", "email"];
/// A title or a `sep=` line may come before the headings.
const MOST_ROWS_ABOVE: usize = 20;
const MOST_CELLS: usize = 5_000_000;

pub struct Gradebook {
    text: String,
    charset: Charset,
    delimiter: u8,
    headings: Vec<String>,
    rows: Vec<Row>,
    /// For each column that identifies students, the rows that hold each value.
    index: HashMap<(usize, String), Vec<usize>>,
}

fn plain(text: &str) -> String {
    let text: String = text.chars().map(as_typed).nfkc().collect();
    text.to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// The same for "Díaz, Ana" and "ana diaz", and for an id that a spreadsheet made into `0101.0`.
fn identity(text: &str) -> String {
    let text = plain(text);
    let text = text.strip_prefix("participant ").unwrap_or(&text);
    if let Ok(number) = text.replace(',', "").parse::<f64>()
        && text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
        && number < 1e15
    {
        return number.to_string();
    }
    let unaccented: String =
        text.nfd().filter(|&mark| !unicode_normalization::char::is_combining_mark(mark)).collect();
    let mut words: Vec<&str> =
        unaccented.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

fn identifies(heading: &str) -> bool {
    [IDS, LOGINS, NAMES, OTHERS].concat().contains(&plain(heading).as_str())
}

pub enum GradebookError {
    NotText(TextError),
    Other(Explanation),
}

impl Gradebook {
    pub fn read(bytes: &[u8]) -> Result<Self, GradebookError> {
        let problem =
            |message: String, help: &str| GradebookError::Other(Explanation::new(message, help));
        let (text, charset) = text::decode_exactly(bytes).map_err(GradebookError::NotText)?;
        let headings_with = |delimiter: u8| {
            let rows = cells::rows(&text, delimiter)
                .map_while(Result::ok)
                .take(MOST_ROWS_ABOVE)
                .enumerate();
            let values = rows.map(|(number, row)| {
                (
                    number,
                    row.into_iter().map(|cell| cells::value(&text[cell])).collect::<Vec<String>>(),
                )
            });
            let mut found = values.filter(|(_, values)| {
                values.len() > 1 && values.iter().any(|value| identifies(value))
            });
            found.next().map(|(number, headings)| (delimiter, number, headings))
        };
        let candidates = [b',', b';', b'\t', b'|'].into_iter().filter_map(headings_with);
        let (delimiter, above, headings) =
            candidates.max_by_key(|(_, _, headings)| headings.len()).ok_or_else(|| {
                problem(
                    "no column in it says who the students are".into(),
                    "export it as CSV, with a column headed `ID`, `Identifier`, `Username` \
                 or `Student`",
                )
            })?;
        if text.bytes().filter(|&byte| [delimiter, b'\n', b'\r'].contains(&byte)).count()
            > MOST_CELLS
        {
            return Err(problem(
                "it is past the limit of 5 million cells".into(),
                "export one class at a time",
            ));
        }
        let rows = cells::rows(&text, delimiter)
            .skip(above + 1)
            .collect::<Result<Vec<Row>, usize>>()
            .map_err(|offset| {
                let line = text[..offset].matches('\n').count() + 1;
                problem(format!("a quote on line {line} is never closed"), "export it again")
            })?;
        let mut book = Self {
            text: text.into_owned(),
            charset,
            delimiter,
            headings,
            rows,
            index: HashMap::new(),
        };
        for column in book.columns(&[IDS, LOGINS, NAMES, OTHERS].concat()) {
            for row in 0..book.rows.len() {
                book.index
                    .entry((column, identity(&book.cell(row, column))))
                    .or_default()
                    .push(row);
            }
        }
        Ok(book)
    }

    fn cell(&self, row: usize, column: usize) -> String {
        self.rows[row]
            .get(column)
            .map(|cell| cells::value(&self.text[cell.clone()]))
            .unwrap_or_default()
    }

    fn columns(&self, headings: &[&str]) -> Vec<usize> {
        let position =
            |wanted: &&str| self.headings.iter().position(|heading| plain(heading) == *wanted);
        headings.iter().filter_map(position).collect()
    }

    /// Takes a whole heading, or one without the id or total that the system adds to it.
    pub fn column(&self, name: &str) -> Result<usize, Explanation> {
        let wanted = plain(name);
        let exact = |heading: &str| plain(heading) == wanted;
        let titled = |heading: &str| {
            plain(heading)
                .strip_prefix(&wanted)
                .is_some_and(|rest| [" (", " [", " |"].iter().any(|sign| rest.starts_with(sign)))
        };
        for matches in [&exact as &dyn Fn(&str) -> bool, &titled] {
            let found: Vec<usize> = (0..self.headings.len())
                .filter(|&column| matches(&self.headings[column]))
                .collect();
            let names = listed(found.iter().map(|&column| code(&self.headings[column])), "or");
            match found[..] {
                [] => {}
                [column] if identifies(&self.headings[column]) => {
                    return Err(Explanation::new(
                        format!("the column {names} identifies the students"),
                        "name the assignment's column",
                    ));
                }
                [column] => return Ok(column),
                _ => {
                    return Err(Explanation::new(
                        format!("the column could be {names}"),
                        "give the whole heading, which must be the only one of its name",
                    ));
                }
            }
        }
        let others = || {
            self.headings
                .iter()
                .filter(|heading| !identifies(heading) && !heading.is_empty())
                .map(String::as_str)
        };
        let help = match closest(name, others()) {
            Some(near) => format!("did you mean {}?", code(near)),
            None => format!("it has {}", shortened(&listed(others().map(code), "and"), 600)),
        };
        Err(Explanation::new(format!("there is no column {}", code(name)), help))
    }

    /// A system's own id decides where the gradebook has it, because two students may share a name.
    fn rows_of(&self, student: &Student) -> BTreeSet<usize> {
        let (by_key, or_by_id) = match student.system {
            System::Canvas => (self.columns(&["id"]), Vec::new()),
            System::Moodle => (self.columns(&["identifier"]), self.columns(NAMES)),
            System::Blackboard => (self.columns(LOGINS), Vec::new()),
            System::Plain => (self.columns(&[IDS, LOGINS, NAMES, OTHERS].concat()), Vec::new()),
        };
        let (columns, value) =
            if by_key.is_empty() { (or_by_id, &student.id) } else { (by_key, &student.key) };
        let rows =
            columns.into_iter().filter_map(|column| self.index.get(&(column, identity(value))));
        rows.flatten().copied().filter(|_| !value.trim().is_empty()).collect()
    }

    pub fn login(&self, student: &Student) -> Option<String> {
        let rows = self.rows_of(student);
        let login =
            self.cell(*rows.first().filter(|_| rows.len() == 1)?, *self.columns(LOGINS).first()?);
        (!login.is_empty()).then_some(login)
    }
}
