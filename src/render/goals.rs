//! A homework's goals, in words for the student.

use super::errors::explain;
use super::words::{code, counted, score, shortened};
use super::{Page, Role, Table, styled};
use crate::language::Kind;
use crate::outcome::{Assessed, Got, Nearest, Progress};

const LONGEST_CELL: usize = 120;

/// Such as `2 of 3 goals`.
pub fn tally(progress: &Progress) -> String {
    format!("{} of {}", progress.met(), counted(progress.goals.len(), "goal"))
}

/// Such as `3 goals, for 10 marks`.
pub fn extent(goals: usize, max: f64) -> String {
    format!("{}, for {}", counted(goals, "goal"), counted(score(max), "mark"))
}

pub fn show(page: &mut Page, progress: &Progress) {
    page.say(Role::Heading.of(&progress.title));
    progress.instructions.trim().lines().for_each(|line| page.say(line));
    page.gap();
    for goal in &progress.goals {
        let tick = if goal.met { Role::Good.of("[x] ") } else { Role::Faint.of("[ ] ") };
        let worth = Role::Faint.of(format!(" ({})", counted(score(goal.worth), "mark")));
        page.hang(tick, styled![&goal.title, worth]);
        page.indented(|page| {
            page.indented(|page| {
                (!goal.met).then(|| why_unmet(page, goal));
                more_checks(goal).into_iter().for_each(|text| page.say(Role::Faint.of(text)));
            })
        });
    }
    page.gap();
    let marks = format!("{} of {}", score(progress.score), counted(score(progress.max), "mark"));
    let is_open = progress.goals.iter().any(|goal| goal.met && more_checks(goal).is_some());
    let proviso = if is_open { " if the hidden checks pass too" } else { "" };
    page.say(styled![Role::Value.of(tally(progress)), format!(" met, for {marks}{proviso}.")]);
}

/// For a goal that has just become met, or ceased to be.
pub fn change(page: &mut Page, goal: &Assessed, progress: &Progress) {
    let lead =
        if goal.met { Role::Good.of("Goal met: ") } else { Role::Warning.of("No longer met: ") };
    page.hang(lead, format!("{} ({})", goal.title, tally(progress)));
}

pub fn more_checks(goal: &Assessed) -> Option<String> {
    (goal.hidden > 0 && goal.hidden_failed == 0).then(|| {
        format!("Your teacher has {} for this goal.", counted(goal.hidden, "hidden check"))
    })
}

pub fn why_unmet(page: &mut Page, goal: &Assessed) {
    shortfall(goal).into_iter().for_each(|text| page.say(text));
    table(page, goal);
    findings(goal).into_iter().for_each(|text| page.say(text));
    goal.advice.trim().lines().for_each(|line| page.say(line));
}

pub fn got(got: &Got) -> String {
    match got {
        Got::Value(value) => shortened(value, LONGEST_CELL),
        Got::Error(_) => "an error".into(),
        Got::NotTried => "not tried".into(),
    }
}

fn table(page: &mut Page, goal: &Assessed) {
    if goal.is_unwritten || goal.trials.iter().all(|trial| trial.held) {
        return;
    }
    let mut table = Table::new(&["call", "expected", "got", ""]);
    for trial in &goal.trials {
        let (role, word) = match trial.got {
            Got::Value(_) if trial.held => (Role::Good, "ok"),
            Got::Value(_) => (Role::Bad, "wrong"),
            _ => (Role::Bad, ""),
        };
        let [asked, expected] =
            [&trial.asked, &trial.expected].map(|text| shortened(text, LONGEST_CELL));
        table.row(styled![asked, expected, role.of(got(&trial.got)), role.of(word)]);
    }
    table.draw(page);
}

/// The sentences under a function's table.
pub fn findings(goal: &Assessed) -> Vec<String> {
    let mut unheld = goal.trials.iter().filter(|trial| !trial.held);
    let error = unheld.clone().find_map(|trial| match &trial.got {
        Got::Error(cause) => Some(sentence(&explain(cause).in_one_line())),
        _ => None,
    });
    let gives_nothing = unheld
        .any(|trial| matches!(&trial.got, Got::Value(value) if value == "None"))
        .then(|| "`None` means that the function gave nothing back. `print` only shows a value; `return` gives it back.".to_owned());
    let hidden = (goal.hidden_failed > 0).then(|| {
        let only_those = goal.function.is_some() && goal.trials.iter().all(|trial| trial.held);
        format!(
            "{} failed, out of {}.{}",
            counted(goal.hidden_failed, "hidden check"),
            goal.hidden,
            if only_those { " The examples that you could see work, but the function must be right for other values too." } else { "" }
        )
    });
    [error, gives_nothing, hidden].into_iter().flatten().collect()
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!text.ends_with(['?', '.'])).then_some('.')).collect()
}

/// What a student types for an outcome of this kind.
pub fn command_for(kind: Kind) -> &'static str {
    match kind {
        Kind::Emilia => "emilia NUMBER",
        Kind::EmiliaRange => "emilia FROM..TO",
        Kind::Dice => "roll 2d6",
        kind => kind.word(),
    }
}

/// What was lacking, as a sentence. There is none where only an expression could say it.
pub fn shortfall(goal: &Assessed) -> Option<String> {
    if let (Some(function), true) = (&goal.function, goal.is_unwritten) {
        return Some(format!("You have not written {}.", code(function)));
    }
    let text = match goal.nearest.as_ref()? {
        Nearest::NoOutcome(kind) if !kind.is_recorded() => return None,
        Nearest::NoOutcome(kind) => format!("you have not used `{}`", command_for(*kind)),
        Nearest::OtherOutcome { wanted, found } => {
            format!("you used `{}`, but this needs `{}`", command_for(*found), command_for(*wanted))
        }
        Nearest::Values(_, values) => {
            let said: Vec<String> =
                values.iter().filter_map(|(name, value)| in_plain_words(name, value)).collect();
            said.join(", and ")
        }
    };
    (!text.is_empty()).then(|| sentence(&text))
}

fn in_plain_words(name: &str, value: &str) -> Option<String> {
    Some(match (&*name.to_lowercase(), value) {
        ("given", "True") => {
            "you typed or loaded your own dice, or jumped to a scene, so that game does not count"
                .into()
        }
        ("over", "False") => "the game is not finished".into(),
        ("ending", "None") => "your adventure has not reached an ending".into(),
        ("scene" | "hp", "None") => "you have not started the adventure".into(),
        ("beaten", "[]") => "you have not won a fight".into(),
        ("beaten", _) => format!("you have beaten only {}", value.trim_matches(['[', ']'])),
        ("is_emilia", "False") => "the number that you tried is no Emilia number".into(),
        ("seed", _) => format!("you played on the seed {value}"),
        ("assigned", _) => format!("your own seed is {value}"),
        ("text", _) => format!("your message came out as {value}"),
        ("games", _) => format!("the number of games was {value}"),
        (_, "True" | "False" | "None") => return None,
        (name, _) if name.chars().all(|found| found.is_alphanumeric() || found == '_') => {
            format!("your closest try had {value} for `{name}`")
        }
        _ => return None,
    })
}
