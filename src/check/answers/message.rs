//! An answer that is one word, such as a decoded message.

use super::{Found, Reading, last_line};
use crate::check::problem::Case;

/// The words of an output, in capitals unless case matters, less any echo of its input.
fn words(case: &Case, output: &str, match_case: bool) -> Vec<String> {
    let output = case.values.iter().fold(output.to_owned(), |text, typed| text.replace(typed, " "));
    output
        .split(|next: char| !next.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(|word| if match_case { word.to_owned() } else { word.to_uppercase() })
        .collect()
}

pub fn read(answer: usize, match_case: bool, runs: &[(&Case, &str)]) -> Vec<Reading> {
    let all: Vec<Vec<String>> =
        runs.iter().map(|(case, output)| words(case, output, match_case)).collect();
    let is_fixed =
        |word: &&String| runs.len() > 2 && all.iter().all(|others| others.contains(word));
    let readings = runs.iter().zip(&all).map(|(&(case, output), words)| {
        let expected = case.text(answer);
        let varying: Vec<&String> = words.iter().filter(|word| !is_fixed(word)).collect();
        let letters: String =
            words.iter().filter(|word| word.len() == 1).map(String::as_str).collect();
        let line_with = |word: &str| {
            output
                .lines()
                .rfind(|line| line.to_uppercase().contains(&word.to_uppercase()))
                .unwrap_or(last_line(output))
        };
        let has_trace = output.lines().count() > expected.len();
        match varying.last() {
            _ if words.iter().any(|word| word == expected) || letters.ends_with(expected) => {
                Reading::new(Found::Right, line_with(expected))
            }
            None => Reading::new(Found::Nothing, last_line(output)),
            // Letters among other output, a run on each line, are for a person to put together.
            Some(last) if has_trace && last.len() == 1 => {
                Reading::new(Found::Unclear, last_line(output))
            }
            Some(last) => Reading::new(Found::Wrong, line_with(last)),
        }
    });
    readings.collect()
}
