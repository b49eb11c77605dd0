//! A homework's goals, in words for the student.

mod play;
mod trials;

pub use play::command_for;
pub use trials::{aspect, got, remark, show_trial, typed};

use super::errors::{self, explain};
use super::words::{code, counted, listed, score};
use super::{Page, Role, styled};
use crate::outcome::{Assessed, Attainment, GoalKind, Obstacle, Progress, Reason};

/// Such as `2 of 3 goals`. Those that only the teacher can judge are not counted.
pub fn tally(progress: &Progress) -> String {
    let judged = progress.goals.iter().filter(|goal| !goal.is_the_teachers()).count();
    format!("{} of {}", progress.met(), counted(judged, "goal"))
}

/// Such as `3 goals, for 10 marks`.
pub fn extent(goals: usize, max: f64) -> String {
    format!("{}, for {}", counted(goals, "goal"), counted(score(max), "mark"))
}

/// Such as `4 marks`, or `2 of 4 marks` for a share.
pub fn worth(goal: &Assessed) -> String {
    let whole = counted(score(goal.worth), "mark");
    match goal.points() {
        Some(points) if points > 0.0 && !goal.is_met() => format!("{} of {whole}", score(points)),
        _ => whole,
    }
}

pub fn show(page: &mut Page, progress: &Progress) {
    page.say(Role::Heading.of(&progress.title));
    page.prose(&progress.instructions);
    page.gap();
    for goal in &progress.goals {
        let tick = match goal.attainment {
            Attainment::Met => Role::Good.of("[x] "),
            Attainment::Unknown => Role::Warning.of("[?] "),
            Attainment::Unmet => Role::Faint.of("[ ] "),
        };
        page.hang(tick, styled![&goal.title, Role::Faint.of(format!(" ({})", worth(goal)))]);
        page.indented(|page| page.indented(|page| show_goal(page, goal)));
    }
    page.gap();
    page.say(styled![Role::Value.of(tally(progress)), format!(" met, for {}", marks(progress))]);
}

/// What the goals that are met come to, as the end of a sentence.
pub fn marks(progress: &Progress) -> String {
    let marks = format!("{} of {}", score(progress.score), counted(score(progress.max), "mark"));
    let earns = |goal: &Assessed| goal.points().is_some_and(|points| points > 0.0);
    let is_open = progress.goals.iter().any(|goal| earns(goal) && more_checks(goal).is_some());
    let proviso = if is_open { " if the hidden checks pass too" } else { "" };
    let unknown = progress.goals.iter().filter(|goal| goal.points().is_none());
    match unknown.map(|goal| goal.worth).reduce(|sum, worth| sum + worth) {
        Some(worth) => format!("{marks}{proviso}. Your teacher decides on {} more.", score(worth)),
        None => format!("{marks}{proviso}."),
    }
}

fn show_goal(page: &mut Page, goal: &Assessed) {
    if goal.is_met() {
        cautions(goal).into_iter().for_each(|text| page.say(text));
    } else {
        page.prose(&goal.task);
        why_unmet(page, goal);
    }
    more_checks(goal).into_iter().for_each(|text| page.say(Role::Faint.of(text)));
}

/// For a goal that has just become met, or ceased to be.
pub fn change(page: &mut Page, goal: &Assessed, progress: &Progress) {
    let lead = if goal.is_met() {
        Role::Good.of("Goal met: ")
    } else {
        Role::Warning.of("No longer met: ")
    };
    page.hang(lead, format!("{} ({})", goal.title, tally(progress)));
}

pub fn more_checks(goal: &Assessed) -> Option<String> {
    let is_untold = goal.hidden_failed + goal.hidden_unknown == 0 && !goal.is_the_teachers();
    (goal.hidden > 0 && is_untold).then(|| {
        format!("Your teacher has {} for this goal.", counted(goal.hidden, "hidden check"))
    })
}

pub fn why_unmet(page: &mut Page, goal: &Assessed) {
    shortfall(goal).into_iter().for_each(|text| page.say(text));
    match (&goal.reading.obstacle, &goal.reading.syntax_error) {
        (Some(Obstacle::Syntax), Some(error)) => errors::show(page, error),
        (None | Some(Obstacle::Lacking(_)), _) => trials::show(page, goal),
        _ => {}
    }
    findings(goal).into_iter().for_each(|text| page.say(text));
    page.prose(&goal.advice);
}

/// What stood in the way, or what was lacking in the play.
pub fn shortfall(goal: &Assessed) -> Option<String> {
    let Some(obstacle) = &goal.reading.obstacle else { return play::shortfall(goal) };
    let file = goal.reading.file.as_ref().or(goal.file.as_ref()).map_or("the program", |name| name);
    Some(match obstacle {
        Obstacle::Unwritten => match (&goal.function, &goal.file) {
            (Some(function), Some(file)) => {
                format!("You have not written {} in {file}.", code(function))
            }
            (Some(function), None) => format!("You have not written {}.", code(function)),
            (None, _) => format!("You have not written {file}."),
        },
        Obstacle::NoRecording => "This goal needs a recording, and none was handed in.".into(),
        Obstacle::Syntax => format!("Python cannot read {file}."),
        Obstacle::Lacking(what) => format!(
            "Fairground does not support {what}, so it cannot judge this goal. That is no mistake of yours."
        ),
        Obstacle::Several(files) => match &files[..] {
            [(only, _)] => {
                format!("There is no {file}, and it is not clear whether {only} is meant.")
            }
            _ => format!(
                "It is not clear which file is meant: {}.",
                listed(files.iter().map(|(name, _)| name), "or")
            ),
        },
        Obstacle::Unread(other) => format!("There is no {file}, and {other} cannot be run."),
        Obstacle::NotRun(judged) if judged.reason == Reason::CompileError => {
            sentence(&format!("it does not compile: {}", judged.line))
        }
        Obstacle::NotRun(judged) => sentence(&format!("it was not run: {}", judged.line)),
        Obstacle::ByHand => "Your teacher marks this by hand.".into(),
        Obstacle::Concealed => "Your teacher's checks for this program are all hidden.".into(),
    })
}

/// What a student should know even where the goal is met.
pub fn cautions(goal: &Assessed) -> Vec<String> {
    let (reading, mut said) = (&goal.reading, Vec::new());
    if let (Some(used), Some(wanted), true) = (&reading.file, &goal.file, reading.is_a_stand_in) {
        said.push(format!("There is no {wanted}, so {used} is used in its place."));
    }
    if let (Some(error), None) = (&reading.syntax_error, &reading.obstacle) {
        let (line, file) = (error.place.line(), error.place.source.file_name());
        let why = explain(&error.cause).message;
        said.push(format!(
            "Line {line} of {file} has a mistake, so that part was left out: {why}."
        ));
    }
    said.extend(outside(goal));
    said
}

pub fn outside(goal: &Assessed) -> Option<String> {
    let (function, name) = goal.function.as_ref().zip(goal.reading.outside.as_ref())?;
    Some(format!(
        "{} uses {}, which is not set inside it. A typed function is marked alone, so that line will fail.",
        code(function),
        code(name)
    ))
}

/// The sentences under a goal's trials.
pub fn findings(goal: &Assessed) -> Vec<String> {
    let mut said = cautions(goal);
    if goal.hidden_failed > 0 {
        let is_a_surprise = goal.kind != GoalKind::Play
            && !goal.trials.is_empty()
            && goal.trials.iter().all(|trial| trial.holds());
        let lesson = " The examples that you could see work, but your code must be right for other values too.";
        let failed = counted(goal.hidden_failed, "hidden check");
        said.push(format!(
            "{failed} failed, out of {}.{}",
            goal.hidden,
            if is_a_surprise { lesson } else { "" }
        ));
    }
    if goal.hidden_unknown > 0 {
        said.push(format!("{} could not be judged.", counted(goal.hidden_unknown, "hidden check")));
    }
    said
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let mut sentence: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    sentence += letters.as_str();
    if !sentence.ends_with(['?', '.']) {
        sentence.push('.');
    }
    sentence
}
