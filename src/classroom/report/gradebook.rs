//! A teacher's exported gradebook: finding each student's row, and filling in one column.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::Mark;
use super::cells::{self, Row};
use crate::classroom::submissions::{Student, System};
use crate::render::errors::Explanation;
use crate::render::words::{code, counted, listed, score, shortened};
use crate::render::{Page, Role};
use crate::text::typography::as_typed;
use crate::text::{self, Charset, TextError, closest};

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

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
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
        let (delimiter, above, headings) = candidates.max_by_key(|(_, _, headings)| headings.len()).ok_or_else(|| {
            problem("no column in it says who the students are".into(), "export it as CSV, with a column headed `ID`, `Identifier`, `Username` or `Student`")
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
            page.warn(format!("the column is out of {theirs}, but the marks are out of {ours}. `--out-of {theirs}` scales them."));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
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
        let before = "\u{feff}sep=;\r\nStudent;ID;Week 3 (77);Week 30 (78)\r\n  Points Possible;;10,00;5,00\r\n\r\n\"Díaz; \"\"A\"\"\";0101;;=1\r\nNg;102\r\nOkafor;103;9;1";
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
