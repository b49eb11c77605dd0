//! An answer that is one of several phrases.

use super::{Found, Reading, last_lines};
use crate::marking::check::cases::Case;

/// In small letters, with one blank around each word.
fn spaced(text: &str) -> String {
    let text = text.to_lowercase().replace("n't", " not").replace("n’t", " not");
    text.split(|found: char| !found.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .flat_map(|word| [" ", word, " "])
        .collect()
}

pub fn read(answer: usize, phrases: &[String], runs: &[(&Case, &str)]) -> Vec<Reading> {
    let mut phrases: Vec<String> = phrases.iter().map(|phrase| spaced(phrase)).collect();
    phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
    // A longer phrase uses up its words, so `not a leap year` is not also `a leap year`.
    let count = |(_, output): &(&Case, &str)| {
        let mut text = spaced(output);
        let each = phrases.iter().map(|phrase| {
            let found = text.matches(phrase).count();
            text = text.replace(phrase, "|");
            found
        });
        each.collect::<Vec<usize>>()
    };
    let counts: Vec<Vec<usize>> = runs.iter().map(count).collect();
    // What every run prints is a prompt, unless no run prints anything else.
    let least = |phrase: usize| counts.iter().map(|counts| counts[phrase]).min().unwrap_or(0);
    let varies = counts.iter().any(|other| *other != counts[0]);
    let readings = runs.iter().zip(&counts).map(|((case, output), counts)| {
        let said = (0..phrases.len())
            .find(|&phrase| counts[phrase] > if varies { least(phrase) } else { 0 });
        let is_only_asked = !varies
            && output
                .lines()
                .filter(|line| said.is_some_and(|said| spaced(line).contains(&phrases[said])))
                .all(|line| line.contains([':', '?']));
        match said.map(|said| &phrases[said]).filter(|_| !is_only_asked || runs.len() == 1) {
            Some(phrase) => {
                let line =
                    output.lines().rfind(|line| spaced(line).contains(phrase)).unwrap_or_default();
                Reading::new(
                    if *phrase == spaced(case.text(answer)) { Found::Right } else { Found::Wrong },
                    line,
                )
            }
            None => Reading::new(Found::Unclear, &last_lines(output)),
        }
    });
    readings.collect()
}
