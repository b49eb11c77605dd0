//! A goal's calls, runs and cases: what was expected, what came, and where the two first differ.

use std::ops::Range;

use super::sentence;
use crate::outcome::{
    Aspect, Assessed, Attainment, Difference, GoalKind, Got, Judged, Reason, Trial,
};
use crate::render::errors::in_a_run;
use crate::render::words::{code, counted, listed, number, shortened};
use crate::render::{Page, Role, Table, styled};
use crate::text::typography::{is_control, revealed};

const LONGEST_CELL: usize = 120;
const LONGEST_LINE: usize = 200;
/// Of a long output, the lines around the first difference are shown.
const LINES_BEFORE: usize = 7;
const MOST_LINES: usize = 12;
/// Of a problem's cases that fail, so many are explained.
const MOST_CASES: usize = 3;

/// Such as `` `5` and `11` ``.
pub fn typed(lines: &str) -> String {
    match lines.lines().count() {
        0 => "nothing".into(),
        _ => shortened(listed(lines.lines().map(code), "and"), LONGEST_LINE),
    }
}

pub fn got(got: &Got) -> String {
    match got {
        Got::Value(value) => shortened(value, LONGEST_CELL),
        Got::Error(_) => "an error".into(),
        Got::Flood => "output without end".into(),
        Got::Judged(judged) => judged.line.clone(),
        Got::NotTried => "not tried".into(),
    }
}

/// What is compared, where that is not a call's result.
pub fn aspect(trial: &Trial) -> Option<String> {
    match trial.aspect {
        Aspect::Value => None,
        Aspect::Output => Some("what it prints".into()),
        Aspect::Argument(at) => Some(format!("what it leaves in argument {}", at + 1)),
    }
}

/// A piece of text, with what cannot be seen in it named.
fn named(text: &str, at: &Range<usize>) -> String {
    let piece = &text[at.clone()];
    match piece.chars().collect::<Vec<char>>()[..] {
        [] if at.start == text.len() => "nothing more".into(),
        [] => "an empty line".into(),
        [' '] => "a space".into(),
        ['\t'] => "a tab".into(),
        [found] if is_control(found) || found.is_whitespace() => {
            format!("U+{:04X}", u32::from(found))
        }
        _ => code(revealed(piece).replace('\t', "<tab>").replace('\u{a0}', "<U+00A0>")),
    }
}

fn line_of(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches(|found| at == text.len() && found == '\n').matches('\n').count()
}

fn difference(
    trial: &Trial,
    Difference { expected, got }: &Difference,
    text: &str,
) -> Option<String> {
    let place = match trial.aspect {
        Aspect::Output => format!("on line {}", number(line_of(text, got.start) + 1)),
        // Two short values that look different need no pointing at.
        _ if text.len().max(trial.expected.len()) < 12
            && text.is_ascii()
            && !text.contains(' ') =>
        {
            return None;
        }
        _ => format!("at character {}", number(text[..got.start].chars().count() + 1)),
    };
    let (expected, got) = (named(&trial.expected, expected), named(text, got));
    Some(format!("The first difference is {place}: expected {expected}, got {got}."))
}

fn of_case(trial: &Trial, Judged { reason, line, .. }: &Judged) -> String {
    match reason {
        Reason::WrongAnswer if trial.aspect == Aspect::Output => {
            format!("Expected {}, and got \"{line}\".", trial.expected)
        }
        Reason::WrongAnswer | Reason::OtherReading | Reason::WrongDice | Reason::WrongRounds => {
            sentence(line)
        }
        Reason::Timeout if trial.attainment == Attainment::Unmet => {
            "It was still running when its time was up.".into()
        }
        Reason::IgnoredInput => format!("It always prints \"{line}\", whatever is typed."),
        Reason::UnclearOutput if trial.aspect == Aspect::Value => sentence(line),
        Reason::NoOutput => "It prints nothing.".into(),
        Reason::UnclearOutput => format!(
            "The answer could not be found in \"{line}\". Print it beside words that say what it is."
        ),
        _ => sentence(&format!("{}: {line}", reason.in_words())),
    }
}

/// Why a trial does not hold, in a sentence or two.
pub fn remark(trial: &Trial) -> Option<String> {
    match &trial.got {
        _ if trial.holds() => None,
        Got::Error(error) if trial.aspect == Aspect::Output && error.failed_call().is_none() => {
            let (line, file) = (error.place.line(), error.place.source.file_name());
            Some(sentence(&format!("line {line} of {file}: {}", in_a_run(&error.cause).in_one_line())))
        }
        Got::Error(error) => Some(sentence(&in_a_run(&error.cause).in_one_line())),
        Got::Flood => Some("It printed far more than was expected. Look for a loop that never ends.".into()),
        Got::Value(value) if value == "None" && trial.aspect == Aspect::Value => Some(
            "`None` means that the function gave nothing back. `print` only shows a value; `return` gives it back.".into(),
        ),
        Got::Value(value) => difference(trial, trial.difference.as_ref()?, value),
        Got::Judged(judged) => Some(of_case(trial, judged)),
        Got::NotTried => None,
    }
}

fn show_lines(page: &mut Page, heading: &str, text: &str, around: usize) {
    if text.trim().is_empty() {
        return page.say(format!("{heading} nothing."));
    }
    page.say(format!("{heading}:"));
    let (first, all) = (around.saturating_sub(LINES_BEFORE), text.trim_end().lines().count());
    if first > 0 {
        page.verbatim(Role::Faint.of(format!("  ({} above)", counted(first, "line"))));
    }
    for line in text.trim_end().lines().skip(first).take(MOST_LINES) {
        page.verbatim(format!("  {}", shortened(revealed(line), LONGEST_LINE)));
    }
    if let more @ 1.. = all.saturating_sub(first + MOST_LINES) {
        page.verbatim(Role::Faint.of(format!("  ({} more)", counted(more, "line"))));
    }
}

/// One that does not hold, in full.
pub fn show_trial(page: &mut Page, trial: &Trial) {
    let at = trial.difference.as_ref();
    match (&trial.got, trial.aspect) {
        (Got::Value(text), Aspect::Output) => {
            show_lines(
                page,
                "Expected",
                &trial.expected,
                at.map_or(0, |at| line_of(&trial.expected, at.expected.start)),
            );
            show_lines(
                page,
                "Your code printed",
                text,
                at.map_or(0, |at| line_of(text, at.got.start)),
            );
        }
        _ if !trial.printed.trim().is_empty() => {
            show_lines(page, "Your code printed", &trial.printed, 0)
        }
        _ => {}
    }
    remark(trial).into_iter().for_each(|text| page.say(text));
}

fn table(page: &mut Page, trials: &[Trial]) {
    let mut table = Table::new(&["call", "expected", "got", ""]);
    for trial in trials {
        let (role, word) = match trial.got {
            Got::Value(_) if trial.holds() => (Role::Good, "ok"),
            Got::Value(_) => (Role::Bad, "wrong"),
            _ => (Role::Bad, ""),
        };
        let asked = aspect(trial)
            .map_or(trial.asked.clone(), |aspect| format!("{}, {aspect}", trial.asked));
        let [asked, expected, got] = [&asked, &trial.expected, &got(&trial.got)]
            .map(|text| shortened(text.trim_end().replace('\n', " / "), LONGEST_CELL));
        table.row(styled![asked, expected, role.of(got), role.of(word)]);
    }
    table.draw(page);
}

pub fn show(page: &mut Page, goal: &Assessed) {
    let mut failed: Vec<&Trial> = goal.trials.iter().filter(|trial| !trial.holds()).collect();
    failed.sort_by_key(|trial| trial.attainment == Attainment::Unknown);
    let is_an_error = |trial: &&&Trial| matches!(trial.got, Got::Error(_));
    let Some(first) = failed.iter().find(is_an_error).or(failed.first()) else { return };
    let held = format!("{} of {}", goal.trials.len() - failed.len(), goal.trials.len());
    match goal.kind {
        GoalKind::Function => {
            table(page, &goal.trials);
            show_trial(page, first);
        }
        GoalKind::Program => {
            page.say(format!("Runs that are right: {held}. With {} typed:", typed(&first.asked)));
            page.indented(|page| show_trial(page, first));
        }
        _ => {
            page.say(format!("Cases that are right: {held}."));
            let mut told: Vec<String> = Vec::new();
            for trial in failed {
                let Some(why) =
                    remark(trial).filter(|why| !told.contains(why) && told.len() < MOST_CASES)
                else {
                    continue;
                };
                let lead = if trial.attainment == Attainment::Unknown { "? " } else { "- " };
                page.hang(
                    lead,
                    format!("{}: {why}", shortened(trial.asked.replace('\n', " "), LONGEST_CELL)),
                );
                told.push(why);
            }
        }
    }
}
