//! An answer that is one word, such as a decoded message.

use super::{Found, Reading, last_line};
use crate::marking::check::cases::Case;

/// The words of an output, in capitals, less any echo of its input.
fn words(case: &Case, output: &str) -> Vec<String> {
    let output = case.values.iter().fold(output.to_owned(), |text, typed| text.replace(typed, " "));
    output
        .split(|next: char| !next.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_uppercase)
        .collect()
}

pub fn read(answer: usize, runs: &[(&Case, &str)]) -> Vec<Reading> {
    let all: Vec<Vec<String>> = runs.iter().map(|(case, output)| words(case, output)).collect();
    let is_fixed =
        |word: &&String| runs.len() > 2 && all.iter().all(|others| others.contains(word));
    // A prompt without a blank after it runs into the answer.
    let is_glued = |word: &str, expected: &str| {
        let lead = word.strip_suffix(expected).filter(|lead| lead.len() > 2);
        lead.is_some_and(|lead| {
            runs.len() > 2
                && all.iter().all(|others| others.iter().any(|other| other.starts_with(lead)))
        })
    };
    let readings = runs.iter().zip(&all).map(|(&(case, output), words)| {
        let expected = case.text(answer);
        let varying: Vec<&String> = words.iter().filter(|word| !is_fixed(word)).collect();
        let letters: String =
            words.iter().filter(|word| word.len() == 1).map(String::as_str).collect();
        let line_with = |word: &str| {
            output
                .lines()
                .rfind(|line| line.to_uppercase().contains(word))
                .unwrap_or(last_line(output))
        };
        let has_trace = output.lines().count() > expected.len();
        match varying.last() {
            _ if words.iter().any(|word| word == expected || is_glued(word, expected))
                || letters.ends_with(expected) =>
            {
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
