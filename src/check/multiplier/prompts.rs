//! What a program's question suggests as answers, and whether two questions are the same.

use std::collections::BTreeSet;

/// The likelier ones first.
const USUAL_WORDS: [&str; 22] = [
    "roll", "bank", "yes", "no", "stop", "hold", "keep", "continue", "again", "save", "end",
    "play", "start", "hit", "stay", "stand", "throw", "go", "done", "pass", "cash", "quit",
];
const MOST_ANSWERS: usize = 14;
const LAST_LINES: usize = 9;

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|found: char| !found.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The words of the question's own line, without its numbers.
pub fn gist(text: &str) -> BTreeSet<String> {
    let line = text.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default();
    words(line)
        .filter(|word| word.chars().all(char::is_alphabetic))
        .map(str::to_lowercase)
        .collect()
}

pub fn is_alike(one: &BTreeSet<String>, other: &BTreeSet<String>) -> bool {
    2 * one.intersection(other).count() >= one.len().max(other.len())
}

pub fn answers(text: &str) -> Vec<String> {
    let lines: Vec<&str> =
        text.lines().rev().filter(|line| !line.trim().is_empty()).take(LAST_LINES).collect();
    let question = lines.first().copied().unwrap_or_default();
    let is_set_off = |line: &str, word: &str| {
        let at = word.as_ptr().addr() - line.as_ptr().addr();
        let (before, after) = (&line[..at], &line[at + word.len()..]);
        let is_an_item = word.len() == 1
            && before.trim().is_empty()
            && after.trim_start().starts_with(['.', ')', ':', '-', '=']);
        is_an_item
            || before.ends_with(['(', '[', '\'', '"', '/', '<'])
                && after.starts_with([')', ']', '\'', '"', '/', '>'])
            || after.starts_with('/')
    };
    let is_short =
        |word: &&str| word.len() == 1 || !word.starts_with(|first: char| first.is_ascii_digit());
    let set_off = lines
        .iter()
        .flat_map(|line| words(line).filter(is_short).filter(move |word| is_set_off(line, word)));
    let letters = words(question).filter(|word| word.len() == 1 && !["a", "s", "t"].contains(word));
    let is_in = |lines: &[&str], usual: &str| {
        lines.iter().flat_map(|line| words(line)).any(|word| word.eq_ignore_ascii_case(usual))
    };
    let usual = USUAL_WORDS.into_iter().filter(|usual| is_in(&[question], usual));
    let nearby = USUAL_WORDS.into_iter().filter(|usual| is_in(&lines, usual));
    let all = set_off
        .take(7)
        .chain(letters)
        .chain(usual)
        .chain(["", "y", "n", "1", "2"])
        .chain(nearby)
        .chain(["yes", "no", "r", "b"])
        .chain(words(question).rev());
    let mut seen = BTreeSet::new();
    all.filter(|answer| seen.insert(*answer)).take(MOST_ANSWERS).map(str::to_owned).collect()
}

/// The answer that leaves a shop, as in `0 to leave`, `7. Exit` or `type done`.
pub fn way_out(text: &str) -> String {
    const LEAVING: [&str; 6] = ["leave", "exit", "quit", "done", "finish", "stop"];
    let in_line = |line: &str| {
        let all: Vec<String> = words(line).map(str::to_lowercase).collect();
        let at = all.iter().position(|word| LEAVING.contains(&&**word))?;
        Some(match &all[..at] {
            [.., key, to] if to == "to" => {
                if key == "enter" {
                    String::new()
                } else {
                    key.clone()
                }
            }
            [key] if key.len() == 1 => key.clone(),
            _ => all[at].clone(),
        })
    };
    text.lines().rev().take(LAST_LINES).find_map(in_line).unwrap_or_else(|| "n".to_owned())
}
