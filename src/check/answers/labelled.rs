//! Judging answers that are labelled numbers.

use std::collections::BTreeSet;

use super::mentions::{AnswerWords, Mention, is_advice};
use super::tokens::tokens;
use super::{Found, Reading, last_line, last_lines};

/// Decimals that differ by less are the same, however they were worked out.
const ROUNDING: f64 = 1e-9;

/// The expected value of each quantity, and the output.
type Sample<'a> = (Vec<f64>, &'a str);

fn is_near(found: f64, right: f64, tolerance: f64) -> bool {
    (found - right).abs() <= tolerance + ROUNDING
}

/// `steps` holds, for each run, the other numbers that a right program may print.
pub fn read(vocabulary: &AnswerWords<'_>, runs: &[Sample<'_>], steps: &[&[f64]]) -> Vec<Reading> {
    let mut mentions: Vec<Vec<Mention<'_>>> =
        runs.iter().map(|(_, output)| vocabulary.mentions(output)).collect();
    drop_what_never_changes(vocabulary, &mut mentions);
    for (mention, (answers, _)) in mentions
        .iter_mut()
        .zip(runs)
        .flat_map(|(all, run)| all.iter_mut().map(move |mention| (mention, run)))
    {
        if is_near(
            mention.value,
            answers[mention.quantity],
            vocabulary.quantities[mention.quantity].tolerance,
        ) {
            mention.value = answers[mention.quantity];
        }
    }
    let is_named =
        |quantity: usize| mentions.iter().flatten().any(|mention| mention.quantity == quantity);
    let is_all_optional = vocabulary.quantities.iter().all(|quantity| quantity.optional);
    let shows_labels = |quantity: usize| {
        is_named(quantity) && (is_all_optional || !vocabulary.quantities[quantity].optional)
    };
    if !(0..vocabulary.quantities.len()).any(shows_labels) {
        return by_position(vocabulary, runs);
    }
    let mut readings: Vec<(Found, Vec<&str>)> = vec![(Found::Right, Vec::new()); runs.len()];
    for (index, quantity) in vocabulary.quantities.iter().enumerate() {
        let of_it: Vec<Vec<&Mention<'_>>> = mentions
            .iter()
            .map(|all| all.iter().filter(|mention| mention.quantity == index).collect())
            .collect();
        let expected: Vec<f64> = runs.iter().map(|(answers, _)| answers[index]).collect();
        let trusted = settings_always_right(&of_it, &expected);
        for (case, (found, lines)) in readings.iter_mut().enumerate() {
            let is_right = |mention: &&&Mention<'_>| mention.value == expected[case];
            let unplaced = || numbers_in(runs[case].1).contains(&expected[case]);
            let (own, line) = match (of_it[case].iter().rfind(is_right), of_it[case].last()) {
                (Some(right), _)
                    if trusted || of_it[case].iter().all(|mention| is_right(&mention)) =>
                {
                    (Found::Right, Some(right.line))
                }
                (Some(_), Some(last)) => (Found::Unclear, Some(last.line)),
                (_, Some(_)) if trusted && expected[case] == 0.0 => (Found::Right, None),
                (_, Some(last)) => (Found::Wrong, Some(last.line)),
                _ if quantity.optional
                    && !is_named(index)
                    && has_a_stray_number(runs, case, steps[case]) =>
                {
                    (Found::Unclear, None)
                }
                _ if quantity.optional || expected[case] == 0.0 => (Found::Right, None),
                _ if !is_named(index) || (unplaced() && mentions[case].is_empty()) => {
                    (Found::Unclear, None)
                }
                _ => (Found::Wrong, None),
            };
            if own > *found {
                (*found, *lines) = (own, Vec::new());
            }
            lines.extend(line.filter(|line| own == *found && !lines.contains(line)));
        }
    }
    // Every case has its right numbers and none is read as right: the labels may be misread.
    let has_its_numbers = |(answers, output): &Sample<'_>| {
        answers.iter().all(|answer| numbers_in(output).contains(answer))
    };
    if runs.len() > 2
        && runs.iter().all(has_its_numbers)
        && readings.iter().all(|(found, _)| *found == Found::Wrong)
    {
        readings.iter_mut().for_each(|(found, _)| *found = Found::Unclear);
    }
    let readings = readings.into_iter().zip(runs).map(|((found, lines), (_, output))| match lines
        .is_empty()
    {
        true => Reading::new(found, last_line(output)),
        // A lone number means nothing without its label.
        false if !lines.concat().contains(char::is_alphabetic) => {
            Reading::new(found, &last_lines(output))
        }
        false => Reading::new(
            found,
            &lines.iter().map(|line| line.trim()).collect::<Vec<&str>>().join(" / "),
        ),
    });
    readings.collect()
}

/// What every run prints alike is a prompt, if it is one of the rules' numbers
/// or the answer is elsewhere.
fn drop_what_never_changes(vocabulary: &AnswerWords<'_>, mentions: &mut [Vec<Mention<'_>>]) {
    let alike = |one: &Mention<'_>, other: &Mention<'_>| {
        one.value == other.value && one.setting == other.setting && one.quantity == other.quantity
    };
    let mut fixed = mentions.first().filter(|_| mentions.len() > 2).cloned().unwrap_or_default();
    fixed.retain(|mention| {
        mentions.iter().all(|others| others.iter().any(|other| alike(mention, other)))
    });
    let varies = |quantity: usize| {
        mentions.iter().flatten().any(|mention| {
            mention.quantity == quantity && !fixed.iter().any(|other| alike(mention, other))
        })
    };
    let is_prompt = |mention: &&Mention<'_>| {
        varies(mention.quantity)
            || vocabulary.quantities[mention.quantity].constants.contains(&mention.value)
    };
    let prompts: Vec<&Mention<'_>> = fixed.iter().filter(is_prompt).collect();
    mentions
        .iter_mut()
        .for_each(|all| all.retain(|mention| !prompts.iter().any(|prompt| alike(mention, prompt))));
}

/// Whether some of the program's statements are never wrong, and between them give every answer.
/// Its other mentions are then steps on the way, such as what is left after the candy.
fn settings_always_right(mentions: &[Vec<&Mention<'_>>], expected: &[f64]) -> bool {
    let cases = || mentions.iter().zip(expected);
    let last_of = |all: &[&Mention<'_>], setting: &str| {
        all.iter().rfind(|mention| mention.setting == setting).map(|mention| mention.value)
    };
    let mut settings: BTreeSet<&str> =
        mentions.iter().flatten().map(|mention| mention.setting.as_str()).collect();
    settings.retain(|setting| {
        cases().all(|(all, &right)| last_of(all, setting).is_none_or(|value| value == right))
    });
    cases().all(|(all, &right)| {
        right == 0.0 || settings.iter().any(|setting| last_of(all, setting).is_some())
    })
}

/// A number that nothing explains may be a wrong answer under a name that is not known.
fn has_a_stray_number(runs: &[Sample<'_>], case: usize, steps: &[f64]) -> bool {
    let is_stray = |number: &f64| {
        !steps.is_empty()
            && !runs[case].0.contains(number)
            && !steps.contains(number)
            && !runs.iter().all(|(_, output)| numbers_in(output).contains(number))
    };
    runs[case]
        .1
        .lines()
        .filter(|line| !is_advice(line))
        .flat_map(numbers_in)
        .any(|number| is_stray(&number))
}

fn numbers_in(output: &str) -> Vec<f64> {
    output.lines().flat_map(tokens).filter_map(|token| token.number()).collect()
}

/// Without keywords, the answers may be the last numbers, in the assignment's order.
fn by_position(vocabulary: &AnswerWords<'_>, runs: &[Sample<'_>]) -> Vec<Reading> {
    let ends_with = |(answers, output): &Sample<'_>, count: usize| {
        let numbers = numbers_in(output);
        numbers.len() >= count
            && (0..count).all(|index| {
                is_near(
                    numbers[numbers.len() - count + index],
                    answers[index],
                    vocabulary.quantities[index].tolerance,
                )
            })
    };
    let quantities = runs.first().map_or(1, |(answers, _)| answers.len());
    let matches = |count: &usize| runs.iter().filter(|run| ends_with(run, *count)).count();
    let count = (quantities.min(2)..=quantities).max_by_key(matches).unwrap_or(1);
    // A lone number can only be the answer; several must be shown to be in order.
    let only_answers =
        quantities == 1 && runs.iter().all(|(_, output)| numbers_in(output).len() == 1);
    let order_is_known = only_answers || 2 * matches(&count) > runs.len();
    let readings = runs.iter().map(|run| {
        let found = match (order_is_known, ends_with(run, count)) {
            _ if numbers_in(run.1).is_empty() => Found::Nothing,
            (true, true) => Found::Right,
            (true, false) => Found::Wrong,
            (false, _) => Found::Unclear,
        };
        Reading::new(found, last_line(run.1))
    });
    readings.collect()
}
