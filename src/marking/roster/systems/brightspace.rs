//! `10001-500001 - Ana Diaz - Oct 9, 2026 935 AM`, then `/` or ` - ` and the file.

use super::{Batch, Label, inside};
use crate::marking::roster::Gradebook;
use crate::marking::roster::gradebook::Field;
use crate::marking::roster::spelling::{is_number, words};

/// How each month's name starts, in English, French and Spanish.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene"],
    &["feb", "fev"],
    &["mar"],
    &["apr", "avr", "abr"],
    &["may", "mai"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "aou", "ago"],
    &["sep"],
    &["oct"],
    &["nov"],
    &["dec", "dic"],
];

/// `Oct 9, 2026 935 AM` or `9 octobre 2026 9 h 35`, in a form that sorts.
fn time(text: &str) -> Option<String> {
    let words = words(text);
    let month = words.iter().find_map(|word| {
        MONTHS.iter().position(|starts| starts.iter().any(|start| word.starts_with(start)))
    })?;
    let numbers: Vec<&str> = words
        .iter()
        .flat_map(|word| word.split(|found: char| !found.is_ascii_digit()))
        .filter(|digits| !digits.is_empty())
        .collect();
    let [day, year, clock @ ..] = &numbers[..] else { return None };
    let clock: u32 = clock
        .iter()
        .take(2)
        .copied()
        .collect::<String>()
        .parse()
        .ok()
        .filter(|_| year.len() == 4)?;
    let half = text.to_lowercase().replace(['.', ' '], "");
    let hour = match (half.ends_with("am"), half.ends_with("pm")) {
        (false, false) => clock / 100,
        (_, is_pm) => clock / 100 % 12 + 12 * u32::from(is_pm),
    };
    Some(format!("{year}-{:02}-{day:0>2} {hour:02}:{:02}", month + 1, clock % 100))
}

/// The user's number, the name, the time and the file.
fn split(part: &str) -> Option<(&str, String, String, String)> {
    let pieces: Vec<&str> = part.split(" - ").collect();
    let (user, _) = pieces[0]
        .split_once('-')
        .filter(|(user, folder)| is_number(user) && is_number(folder.trim()))?;
    let (at, time) = (2..pieces.len()).find_map(|at| Some((at, time(pieces[at])?)))?;
    Some((user, pieces[1..at].join(" - ").trim().to_owned(), time, pieces[at + 1..].join(" - ")))
}

/// A school may put the username before the name, and the gradebook may have no such column.
fn rows(book: &Gradebook, name: &str) -> Vec<usize> {
    let is_username = |word: &str| {
        word.starts_with(|first: char| !first.is_uppercase()) && !book.has(Field::Login)
    };
    match (book.find(name), name.split_once(' ')) {
        (rows, Some((first, rest))) if rows.is_empty() && is_username(first) => book.find(rest),
        (rows, _) => rows,
    }
}

pub fn read(batch: &Batch<'_>) -> Vec<Option<Label>> {
    let label = |entry| {
        let ((user, name, attempt, file), rest) = Batch::parts(entry, split)?;
        let seat = batch.seat(|book| rows(book, &name));
        Some(Label {
            id: name.clone(),
            name,
            seat,
            attempt,
            ..Label::new(user, &inside(&file, rest))
        })
    };
    batch.entries.iter().map(|entry| label(entry)).collect()
}
