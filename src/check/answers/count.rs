//! How many there are of something, with or without the list.

use super::tokens::{Token, tokens};
use super::{Found, Reading, last_line};

/// A timing, or a count of the other numbers.
fn is_beside_the_point(line: &[Token], range: &[f64]) -> bool {
    let has_one_figure =
        line.iter().filter_map(Token::number).filter(|number| !range.contains(number)).count() == 1;
    has_one_figure
        && line.iter().any(|token| token.is(&["not", "non", "seconds", "ms", "elapsed", "took"]))
}

pub fn read(expected: f64, words: &[String], inputs: &[String], output: &str) -> Reading {
    // The ends of the range, however a program puts them.
    let ends = inputs
        .iter()
        .flat_map(|input| input.parse::<f64>())
        .flat_map(|end| [end - 1.0, end, end + 1.0]);
    let range: Vec<f64> = ends.chain([0.0, 1.0]).filter(|end| *end != expected).collect();
    let lines: Vec<(&str, Vec<Token>)> = output
        .lines()
        .map(|line| (line, tokens(line)))
        .filter(|(_, tokens)| !tokens.is_empty() && !is_beside_the_point(tokens, &range))
        .collect();
    let numbers = |tokens: &[Token]| {
        tokens
            .iter()
            .filter_map(Token::number)
            .filter(|number| !range.contains(number))
            .collect::<Vec<f64>>()
    };
    let wording = |tokens: &[Token]| tokens.iter().filter_map(Token::word).collect::<String>();
    let wordings: Vec<String> = lines.iter().map(|(_, tokens)| wording(tokens)).collect();

    // A summary has a counting word and few numbers, and is not a line of the list.
    let mut candidates: Vec<(f64, &str)> = Vec::new();
    for (at, (line, tokens)) in lines.iter().enumerate() {
        let is_unique = || wordings.iter().filter(|other| **other == wordings[at]).nth(1).is_none();
        let found = numbers(tokens);
        let before_a_list =
            tokens.iter().position(|token| token.is_sign("[{")).map(|end| numbers(&tokens[..end]));
        match (found.len(), tokens.iter().any(|token| token.starts_with(words)) && is_unique()) {
            (1..=2, true) => candidates.extend(found.iter().map(|&number| (number, *line))),
            (3.., true) => {
                // The count may share its line with the list, at either end, where it breaks the order.
                let ends = [
                    (found[0], found[0] > found[1]),
                    (found[found.len() - 1], found[found.len() - 1] < found[found.len() - 2]),
                ];
                let outside = ends
                    .into_iter()
                    .filter(|(_, breaks_order)| *breaks_order)
                    .map(|(number, _)| number);
                candidates.extend(
                    outside.chain(before_a_list.unwrap_or_default()).map(|number| (number, *line)),
                );
            }
            _ => {}
        }
    }
    let all: Vec<f64> = lines.iter().flat_map(|(_, tokens)| numbers(tokens)).collect();
    let last = last_line(output);
    let ends_apart = matches!(all[..], [_])
        || matches!(all[..], [.., before, end] if end < before && numbers(&tokens(last)).len() == 1);
    if ends_apart {
        candidates.extend(all.last().map(|&number| (number, last)));
    }
    match (candidates.last(), candidates.iter().find(|(number, _)| *number == expected)) {
        (Some(&(number, line)), _) if number == expected => Reading::new(Found::Right, line),
        (_, Some(&(_, line))) if candidates.iter().all(|(_, other)| *other == line) => {
            Reading::new(Found::Right, line)
        }
        (_, Some(&(_, line))) => Reading::new(Found::Unclear, line),
        (Some(&(_, line)), None)
            if all.first() != Some(&expected) && !numbers(&tokens(last)).contains(&expected) =>
        {
            Reading::new(Found::Wrong, line)
        }
        // A count of 0 or 1 looks like an end of the range.
        (None, None)
            if all.is_empty() && tokens(last).iter().any(|token| token.number() == Some(0.0)) =>
        {
            Reading::new(Found::Wrong, last)
        }
        _ => Reading::new(if all.is_empty() { Found::Nothing } else { Found::Unclear }, last),
    }
}
