//! What a student's play lacks for a goal.

use super::sentence;
use crate::language::Kind;
use crate::outcome::{Assessed, Nearest};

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
