//! Comparing names and ids however they are spelt.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::typography::as_typed;

/// Words in a file's name that say what it is, and not whose.
const FILLER: &[&str] = &[
    "a",
    "assignment",
    "copy",
    "fairground",
    "file",
    "final",
    "game",
    "games",
    "homework",
    "hw",
    "jsonl",
    "lab",
    "late",
    "main",
    "multiplier",
    "my",
    "of",
    "program",
    "recording",
    "submission",
    "untitled",
    "v",
    "week",
    "cipher",
    "coupons",
    "craps",
    "decode",
    "weight",
    "adventure",
    "dice",
    "record",
    "rolls",
    "session",
];

/// In small letters, with single spaces.
pub fn plain(text: &str) -> String {
    let text: String = text.chars().map(as_typed).nfkc().collect();
    text.to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// The same for `#0101`, and for the `101.0` that a spreadsheet makes of it.
pub fn key(text: &str) -> String {
    let text: String = plain(text.trim_start_matches('#'))
        .nfd()
        .filter(|&mark| !is_combining_mark(mark))
        .collect();
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    match text.replace(',', "").parse::<f64>() {
        Ok(number) if is_number && number < 1e15 => number.to_string(),
        _ => text,
    }
}

/// Without accents, and without the signs that a zip drops from a name such as O'Neil.
pub fn words(text: &str) -> Vec<String> {
    let text: String = plain(text)
        .nfd()
        .filter(|&found| !is_combining_mark(found) && !"&<>\"`|':\\/".contains(found))
        .collect();
    text.split(|found: char| !found.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The same for "Díaz, Ana" and "ana diaz".
pub fn name(text: &str) -> String {
    let mut words = words(text);
    words.sort_unstable();
    words.join(" ")
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Takes one of [`words`], such as `game` or `week3`.
pub fn is_filler(word: &str) -> bool {
    FILLER.contains(&word.trim_end_matches(|last: char| last.is_ascii_digit()))
}

/// Whether a text is such as `game` or `Week 3 final`.
pub fn names_nobody(text: &str) -> bool {
    let words = words(text);
    words.iter().any(|word| is_filler(word) && word.len() > 3)
        && words.iter().all(|word| is_filler(word) || (is_number(word) && word.len() < 3))
}

/// A number with a decimal point or comma, and perhaps commas between its thousands.
pub fn number(text: &str) -> Option<f64> {
    let text = plain(text);
    let whole = text.split('.').next().unwrap_or_default();
    let is_grouped = whole.contains(',')
        && !whole.starts_with(['0', ','])
        && whole.split(',').skip(1).all(|group| group.len() == 3);
    text.replace(',', if is_grouped { "" } else { "." })
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
