//! A goal's calls, runs and cases, as the rows of a table.

use std::ops::Range;

use super::protocol::{Case, Marked, Tick, TrialRow};
use crate::outcome::{Aspect, Assessed, Attainment, GoalKind, Got, Reason, Scenario, Trial};
use crate::render::goals;
use crate::render::words::shortened;
use crate::text::typography::revealed;

/// Of a long text, so much is shown on each side of the first difference.
const LINES_AROUND: usize = 4;
const CHARACTERS_AROUND: usize = 240;
const LONGEST_PRINTED: usize = 1_000;

pub fn tick(attainment: Attainment) -> Tick {
    match attainment {
        Attainment::Met => Tick::Met,
        Attainment::Unmet => Tick::Unmet,
        Attainment::Unknown => Tick::Unknown,
    }
}

pub fn heading(goal: &Assessed) -> &'static str {
    match goal.kind {
        GoalKind::Function => "call",
        _ if goal.trials.iter().all(|trial| trial.aspect == Aspect::Output) => "typed",
        _ => "case",
    }
}

/// Why the trials leave a goal to the teacher.
pub fn why_unknown(goal: &Assessed) -> &'static str {
    let is_unsupported = |trial: &Trial| match &trial.got {
        Got::Judged(judged) => judged.reason == Reason::Unsupported,
        _ => trial.attainment == Attainment::Unknown,
    };
    if goal.trials.iter().any(is_unsupported) {
        "It uses Python that Fairground does not support, so your teacher decides. That is no mistake of yours."
    } else {
        "Fairground cannot tell whether this is right, so your teacher decides."
    }
}

/// Those that fail come first. A remark that several share is made once.
pub fn rows(goal: &Assessed) -> Vec<TrialRow> {
    let mut trials: Vec<&Trial> = goal.trials.iter().collect();
    if goal.kind == GoalKind::Problem {
        // The shortest case is the easiest to follow.
        trials.sort_by_key(|trial| (trial.aspect == Aspect::Output).then_some(trial.asked.len()));
    }
    trials.sort_by_key(|trial| trial.attainment);
    let mut rows: Vec<TrialRow> = Vec::new();
    for trial in trials {
        let mut row = row(trial, goal.kind);
        if row.sides.is_some() && rows.iter().any(|above| above.remark == row.remark) {
            row.remark = None;
        }
        rows.push(row);
    }
    rows
}

fn row(trial: &Trial, kind: GoalKind) -> TrialRow {
    let is_a_call = kind == GoalKind::Function;
    let case = match &trial.got {
        _ if is_a_call => Some(Case::Call { text: trial.asked.clone() }),
        Got::Judged(judged) => {
            let scenario = judged.scenario.clone();
            scenario.map(|Scenario { typed, draws }| Case::Typed { lines: typed, draws })
        }
        _ => Some(Case::Typed { lines: trial.asked.clone(), draws: Vec::new() }),
    };
    let shows_its_output = matches!((&trial.got, trial.aspect), (Got::Value(_), Aspect::Output));
    let printed = if trial.holds() || shows_its_output { "" } else { trial.printed.trim_end() };
    let sides_say_it_all = trial.aspect == Aspect::Output
        && matches!(&trial.got, Got::Judged(judged) if judged.reason == Reason::WrongAnswer);
    TrialRow {
        asked: shortened(trial.asked.trim_end(), CHARACTERS_AROUND),
        aspect: goals::aspect(trial).filter(|_| is_a_call),
        sides: sides(trial),
        tick: tick(trial.attainment),
        remark: goals::remark(trial).filter(|_| !sides_say_it_all),
        printed: shortened(printed, LONGEST_PRINTED),
        case: case.filter(|_| !trial.holds()),
    }
}

fn sides(trial: &Trial) -> Option<(Marked, Marked)> {
    let difference = trial.difference.as_ref();
    let got = match &trial.got {
        // Such a case is a rule of a game, and has no one answer.
        Got::Judged(_) if trial.aspect == Aspect::Value => return None,
        // The remark has the rest.
        Got::Judged(judged) if !trial.holds() && judged.reason != Reason::WrongAnswer => {
            marked(&judged.reason.in_words(), None)
        }
        Got::Value(text) => marked(text, difference.map(|at| at.got.clone())),
        other => marked(&goals::got(other), None),
    };
    Some((marked(&trial.expected, difference.map(|at| at.expected.clone())), got))
}

fn marked(text: &str, difference: Option<Range<usize>>) -> Marked {
    match difference {
        Some(at) => Marked {
            before: end_of(&text[..at.start]),
            differing: Some(start_of(&text[at.clone()])),
            after: start_of(text[at.end..].trim_end()),
        },
        None => Marked { before: start_of(text.trim_end()), differing: None, after: String::new() },
    }
}

fn start_of(text: &str) -> String {
    let by_lines = text.match_indices('\n').nth(LINES_AROUND).map(|(at, _)| at + 1);
    let by_length = text.char_indices().nth(CHARACTERS_AROUND).map(|(at, _)| at);
    match by_lines.into_iter().chain(by_length).min() {
        Some(cut) => revealed(&text[..cut]) + "…",
        None => revealed(text),
    }
}

fn end_of(text: &str) -> String {
    let by_lines = text.rmatch_indices('\n').nth(LINES_AROUND).map(|(at, _)| at);
    let by_length = text.char_indices().nth_back(CHARACTERS_AROUND).map(|(at, _)| at);
    match by_lines.max(by_length) {
        Some(cut) => format!("…{}", revealed(&text[cut..])),
        None => revealed(text),
    }
}

#[cfg(test)]
mod tests {
    use super::marked;

    #[test]
    fn a_long_output_is_cut_around_its_first_difference() {
        let text: String = (10..40).map(|number| format!("é{number}\n")).collect();
        let at = text.find("25").unwrap();
        let shown = marked(&text, Some(at..at + 2));
        assert_eq!(shown.before, "…\né21\né22\né23\né24\né");
        assert_eq!(shown.differing.unwrap(), "25");
        assert_eq!(shown.after, "\né26\né27\né28\né29\n…");
    }
}
