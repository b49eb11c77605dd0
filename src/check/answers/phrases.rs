//! An answer that is one of several phrases, each of which may have several wordings.

use std::cmp::Reverse;

use super::{Found, Reading, last_line, last_lines};
use crate::check::problem::{Answer, Case};

/// With one blank around each word, and in small letters unless case matters.
fn spaced(text: &str, match_case: bool) -> String {
    let text = if match_case { text.to_owned() } else { text.to_lowercase() };
    let text = text.replace("n't", " not").replace("n’t", " not");
    text.split(|found: char| !found.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .flat_map(|word| [" ", word, " "])
        .collect()
}

pub fn read(index: usize, answer: &Answer, runs: &[(&Case, &str)]) -> Vec<Reading> {
    let spaced = |text: &str| spaced(text, answer.match_case);
    // Each wording, with the number of its phrase.
    let mut wordings: Vec<(String, usize)> = (answer.phrases.iter().enumerate())
        .flat_map(|(phrase, all)| all.wordings().iter().map(move |text| (spaced(text), phrase)))
        .collect();
    wordings.sort_by_key(|(text, _)| Reverse(text.len()));
    // A longer wording uses up its words, so `not a leap year` is not also `a leap year`.
    let count = |(_, output): &(&Case, &str)| {
        let mut text = spaced(output);
        let each = wordings.iter().map(|(wording, _)| {
            let found = text.matches(wording).count();
            text = text.replace(wording, "|");
            found
        });
        each.collect::<Vec<usize>>()
    };
    let counts: Vec<Vec<usize>> = runs.iter().map(count).collect();
    // What every run prints is a prompt, unless no run prints anything else.
    let varies = counts.iter().any(|other| *other != counts[0]);
    let least =
        |at: usize| counts.iter().map(|counts| counts[at]).min().filter(|_| varies).unwrap_or(0);
    let meant = |case: &Case| {
        wordings.iter().find(|(text, _)| *text == spaced(case.text(index))).map(|found| found.1)
    };
    let said_in = |(counts, (_, output)): (&Vec<usize>, &(&Case, &str))| {
        let mut said =
            (0..wordings.len()).filter(|&at| counts[at] > least(at)).map(|at| &wordings[at]);
        let (text, phrase) = said.next()?;
        let mut lines = output.lines().filter(|line| spaced(line).contains(text));
        let is_only_asked =
            !varies && runs.len() > 1 && lines.clone().all(|line| line.contains([':', '?']));
        let has_a_rival = said.any(|(other, of)| other.len() == text.len() && of != phrase);
        (!is_only_asked && !has_a_rival)
            .then(|| (*phrase, lines.next_back().unwrap_or_default().to_owned()))
    };
    let said: Vec<Option<(usize, String)>> = counts.iter().zip(runs).map(said_in).collect();
    // A program that says only what no case expects may have another wording of the same answers.
    let is_expected = |phrase: usize| runs.iter().any(|(case, _)| meant(case) == Some(phrase));
    let is_understood = said.iter().flatten().any(|(phrase, _)| is_expected(*phrase));
    let is_silent =
        |output: &str| varies && runs.iter().all(|(_, other)| other.starts_with(output.trim_end()));
    let readings = runs.iter().zip(&said).map(|((case, output), said)| match said {
        Some((phrase, line)) if meant(case) == Some(*phrase) => Reading::new(Found::Right, line),
        Some((_, line)) if is_understood => Reading::new(Found::Wrong, line),
        None if is_silent(output) => Reading::new(Found::Nothing, last_line(output)),
        _ => Reading::new(Found::Unclear, &last_lines(output)),
    });
    readings.collect()
}
