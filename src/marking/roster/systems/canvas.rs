//! `lastfirst[_LATE]_<user>_<attachment>_<file>`. A group's name, with any numbers, may stand first.

use std::collections::{HashMap, HashSet};

use super::{Batch, Label, inside};
use crate::marking::roster::Seat;
use crate::marking::roster::gradebook::Field;
use crate::marking::roster::spelling::{is_number, words};

/// One way to read a file's name.
#[derive(Clone)]
struct NameParts<'a> {
    name: String,
    user: &'a str,
    /// Empty for text that was typed in.
    attachment: &'a str,
    late: bool,
    file: String,
    /// Whether the numbers could be a whole date, and whether they could be part of a date or time.
    is_a_date: bool,
    is_weak: bool,
}

fn is_year(text: &str) -> bool {
    text.parse().is_ok_and(|year: u32| (2000..2050).contains(&year))
}

fn readings(path: &str) -> Vec<NameParts<'_>> {
    let (part, rest) = path.split_once('/').unwrap_or((path, ""));
    let pieces: Vec<&str> = part.split('_').collect();

    let is_small = |text: &str| text.parse().is_ok_and(|number: u32| number < 60);
    let reading = |at: usize| {
        let (user, attachment, file) = match pieces[at..] {
            [user, typed_in @ ("text.html" | "link.html")] if is_number(user) => {
                (user, "", typed_in.to_owned())
            }
            [user, attachment, _, ..] if is_number(user) && is_number(attachment) => {
                (user, attachment, pieces[at + 2..].join("_"))
            }
            _ => return None,
        };
        let late = at > 1 && pieces[at - 1].eq_ignore_ascii_case("late");
        let (before, after) = (
            pieces[at - 1],
            file.split(|found: char| !found.is_ascii_digit()).next().unwrap_or_default(),
        );
        let is_a_date = [[before, user, attachment], [user, attachment, after]]
            .iter()
            .any(|three| three.iter().all(|piece| is_small(piece) || is_year(piece)))
            || (user.len() == 8 && is_year(&user[..4]) && attachment.len() <= 6);
        let is_weak = is_a_date
            || attachment.starts_with('0')
            || is_year(attachment)
            || (is_small(attachment) && (is_small(user) || is_year(user)));
        let name = pieces[..at - usize::from(late)].join("_");
        Some(NameParts {
            name,
            user,
            attachment,
            late,
            file: inside(&file, rest),
            is_a_date,
            is_weak,
        })
    };
    (1..pieces.len()).filter_map(reading).collect()
}

/// `[LATE_]anon_<code>_<attachment>_<file>`, which no row can match.
fn anonymous(path: &str) -> Option<Label> {
    let (late, rest) = path.strip_prefix("LATE_").map_or((false, path), |rest| (true, rest));
    let [code, attachment, file] =
        rest.strip_prefix("anon_")?.splitn(3, '_').collect::<Vec<&str>>()[..]
    else {
        return None;
    };
    let remark = Some("anonymous grading hides whose this is".to_owned());
    is_number(attachment).then(|| Label {
        late: Some(late),
        remark,
        ..Label::new(&format!("anon_{code}"), file)
    })
}

struct Judge<'a> {
    batch: &'a Batch<'a>,
    /// The names under which each number appears as a user.
    names: HashMap<&'a str, HashSet<String>>,
}

impl Judge<'_> {
    fn rows(&self, reading: &NameParts<'_>) -> Vec<usize> {
        self.batch.gradebook.map(|book| book.rows_with(Field::Id, reading.user)).unwrap_or_default()
    }

    /// Whether the name in the file bears out the row of the number.
    fn agrees(&self, reading: &NameParts<'_>) -> bool {
        let typed = words(&reading.name).concat();
        let fits = |word: &String| {
            typed == *word || (word.len() > 1 && (typed.starts_with(word) || typed.ends_with(word)))
        };
        let is_theirs = |row: &usize| {
            self.batch.gradebook.is_some_and(|book| {
                words(&book.name(*row)).iter().any(fits)
                    && (!reading.is_weak || self.by_name(reading).iter().all(|named| named == row))
            })
        };
        self.rows(reading).iter().any(is_theirs)
    }

    fn by_name(&self, reading: &NameParts<'_>) -> Vec<usize> {
        self.batch.gradebook.map(|book| book.find(&reading.name)).unwrap_or_default()
    }

    /// A user has one name in a download, so a number that has several is something else.
    fn is_consistent(&self, reading: &NameParts<'_>) -> bool {
        self.names[reading.user].len() == 1
    }

    /// Whether this file alone shows that the download is from Canvas.
    fn is_proof(&self, reading: &NameParts<'_>) -> bool {
        let is_doubtful = match self.batch.gradebook {
            Some(_) => {
                reading.is_weak
                    || (self.rows(reading).is_empty() && !self.by_name(reading).is_empty())
            }
            None => reading.is_a_date,
        };
        self.is_consistent(reading) && (self.agrees(reading) || !is_doubtful)
    }

    /// Whether a file in a Canvas download may rather have been named by its student.
    fn is_stray(&self, reading: &NameParts<'_>) -> bool {
        !self.batch.is_certain
            && !self.agrees(reading)
            && (reading.is_a_date
                || (reading.is_weak
                    && (!self.is_consistent(reading) || !self.by_name(reading).is_empty())))
    }
}

/// Keeps the readings that pass a test, unless none does.
fn prefer<'a>(readings: &mut Vec<NameParts<'a>>, test: impl Fn(&NameParts<'a>) -> bool) {
    if readings.iter().any(&test) {
        readings.retain(test);
    }
}

pub fn read(batch: &Batch<'_>) -> Vec<Option<Label>> {
    let paths: Vec<&str> = batch.unwrapped().collect();
    let all: Vec<Vec<NameParts<'_>>> = paths
        .iter()
        .map(|path| if anonymous(path).is_some() { Vec::new() } else { readings(path) })
        .collect();
    let mut judge = Judge { batch, names: HashMap::new() };
    for reading in all.iter().flatten() {
        judge.names.entry(reading.user).or_default().insert(reading.name.to_lowercase());
    }
    let is_canvas = batch.is_certain || all.iter().flatten().any(|reading| judge.is_proof(reading));
    // The attachments of one assignment have numbers of about one size.
    let usual_lengths: HashSet<usize> = all
        .iter()
        .filter(|readings| readings.len() == 1)
        .map(|readings| readings[0].attachment.len())
        .collect();

    let label = |mut readings: Vec<NameParts<'_>>| {
        readings.retain(|reading| is_canvas && !judge.is_stray(reading));
        prefer(&mut readings, |reading| !judge.rows(reading).is_empty());
        prefer(&mut readings, |reading| judge.agrees(reading));
        prefer(&mut readings, |reading| judge.is_consistent(reading));
        prefer(&mut readings, |reading| usual_lengths.contains(&reading.attachment.len()));
        let first = readings.first()?;
        let rows = readings.iter().flat_map(|reading| judge.rows(reading)).collect();
        let (key, seat) = match judge.is_consistent(first) || judge.agrees(first) {
            true => (first.user.to_owned(), Seat::one_of(rows)),
            false => (format!("{}_{}", first.name, first.user), Seat::Unclear(rows)),
        };
        Some(Label {
            id: first.user.into(),
            name: first.name.clone(),
            seat,
            late: Some(first.late),
            upload: format!("{:0>20}", first.attachment),
            ..Label::new(&key, &first.file)
        })
    };
    paths
        .iter()
        .zip(all.iter().cloned())
        .map(|(path, readings)| anonymous(path).or_else(|| label(readings)))
        .collect()
}
