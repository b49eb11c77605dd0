//! The recording format. `docs/dice.md` describes it.
//!
//! Released recordings depend on this file: a change to an `input` or to a list
//! of facts needs a new version.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::dice::Seed;
use crate::games::adventure::{Action, Tactic};
use crate::games::multiplier::Rules;
use crate::language::{Declaration, Quoted};
use crate::outcome::{Deed, OddsOf, Outcome};
use crate::text::Source;
use crate::text::typography::is_blank;

pub const FORMAT: &str = "fairground-recording";
/// Version 1 has no files, and its functions were written for a language in which lists were copied
/// and names had no letter case.
pub const VERSION: u64 = 2;

/// Whether a text is meant as a recording or holds part of one, sound or not.
pub fn looks_like_one(text: &str) -> bool {
    let has_json =
        text.lines().any(|line| line.trim_start_matches(is_blank).starts_with(['{', '[']));
    has_json && (text.contains(FORMAT) || (text.contains("\"kind\"") && text.contains("\"input\"")))
}

/// Whether what was given as a script is a recording.
pub fn starts_one(text: &str) -> bool {
    text.lines()
        .find(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .is_some_and(looks_like_one)
}

/// The first line, apart from `format`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub version: u64,
    pub seed: Seed,
    pub player: Option<String>,
    pub rules: Arc<Rules>,
    /// The text of the students' copy.
    pub assignment: Option<Arc<str>>,
}

impl Header {
    pub fn line(&self) -> Json {
        let Self { version, seed, player, rules, assignment } = self;
        let mut line = json!({
            "format": FORMAT,
            "version": version,
            "seed": seed,
            "player": player,
            "rules": rules,
        });
        if let Some(text) = assignment {
            line["assignment"] = (**text).into();
        }
        line
    }
}

/// What a line after the first stands for.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Command(&'a Arc<Outcome>),
    Code(&'a Code),
}

#[derive(Clone)]
pub enum Code {
    Typed(Declaration),
    File(Arc<Source>),
}

impl Code {
    pub fn text(&self) -> &str {
        match self {
            Self::Typed(declaration) => &declaration.text,
            Self::File(file) => &file.text,
        }
    }

    pub fn line(&self) -> Json {
        match self {
            Self::Typed(typed) => json!({ "kind": typed.word(), "input": typed.text }),
            Self::File(file) => json!({ "kind": "file", "name": file.name, "input": file.text }),
        }
    }
}

/// Stands for every fact that the outcome has.
const ALL: &[&str] = &["*"];

/// A command in canonical form, and the facts that a replay compares.
fn layout(outcome: &Outcome) -> Option<(String, &'static [&'static str])> {
    const STANDING: &[&str] = &["round", "points", "account", "over"];
    Some(match outcome {
        Outcome::Roll(roll) => {
            let [nine, six] = roll.facts.dice;
            let input =
                if roll.facts.by_hand { format!("roll {nine} {six}") } else { "roll".into() };
            (input, &["dice", "sum", "effect", "points", "account", "round", "seed", "given"])
        }
        Outcome::Bank(_) => {
            ("bank".into(), &["round", "banked", "multiplier", "account", "over", "seed", "given"])
        }
        Outcome::Stats(_) => ("stats".into(), &["rounds", "sums"]),
        Outcome::Prizes(_) => ("prizes".into(), &["account", "prizes"]),
        Outcome::Buy(buy) => (
            format!("buy {} {}", buy.facts.index + 1, buy.facts.count),
            &["prize", "count", "account", "prizes"],
        ),
        Outcome::Status(_) => ("status".into(), STANDING),
        Outcome::New(_) => ("new".into(), STANDING),
        Outcome::Simulate(run) => (
            format!("simulate {} bank when {}", run.summary.games, run.condition),
            &["games", "mean", "std_error", "percentiles"],
        ),
        Outcome::Puzzle(solved) => {
            let numbers = solved.numbers.iter().map(|number| format!(" {number}"));
            (solved.kind.word().to_owned() + &numbers.collect::<String>(), ALL)
        }
        Outcome::EmiliaRange(census) => {
            let count = if census.numbers.is_some() { "" } else { "count " };
            (format!("emilia {count}{}..{}", census.from, census.to), &["from", "to", "count"])
        }
        Outcome::Decode(cipher) => (format!("decode {}", cipher.typed), &["text"]),
        Outcome::Encode(cipher) => (format!("encode {}", cipher.typed), &["text"]),
        Outcome::Craps(series) => (
            format!("craps {}", series.facts.tally.games),
            &["games", "wins", "percent", "throws", "by_point", "seed", "given"],
        ),
        Outcome::Dice(roll) => (format!("roll {}", roll.pool), &["dice", "total"]),
        Outcome::Odds(odds) => match &odds.of {
            OddsOf::Craps => ("odds craps".into(), &[]),
            OddsOf::Roll => ("odds roll".into(), &[]),
            OddsOf::Dice(pool) => (format!("odds {pool}"), &[]),
        },
        Outcome::Adventure(played) => {
            let input = match played.facts.deed {
                Deed::Started { jumped: false, .. } => "adventure".into(),
                Deed::Started { jumped: true, .. } => {
                    format!("adventure at {}", Quoted(&played.facts.turn.scene))
                }
                Deed::Acted(Action::Choose(number)) => format!("choose {number}"),
                Deed::Acted(Action::Fight(Tactic::Sword)) => "attack sword".into(),
                Deed::Acted(Action::Fight(Tactic::Boomerang)) => "attack boomerang".into(),
                Deed::Acted(Action::Fight(Tactic::Cover)) => "cover".into(),
                Deed::Acted(Action::Retreat) => "retreat".into(),
                Deed::Acted(Action::Look) => "look".into(),
            };
            (
                input,
                &[
                    "scene", "hp", "deaths", "items", "beaten", "foe", "foe_hp", "ending", "seed",
                    "given",
                ],
            )
        }
        Outcome::Sheet(shown) if shown.built_in => {
            (format!("sheet {}", shown.sheet.problem), &["problem"])
        }
        Outcome::Seed(seeded) if seeded.set => {
            (format!("seed {}", Quoted(seeded.seed.as_str())), &["seed"])
        }
        Outcome::Seed(_) => ("seed".into(), &["seed"]),
        Outcome::Load(queue) if queue.added == 0 => ("load none".into(), &["faces"]),
        Outcome::Load(queue) => {
            let added = queue.faces.faces(queue.faces.len() - queue.added..queue.faces.len());
            (
                added.iter().fold("load".into(), |input, face| input + " " + &face.to_string()),
                &["faces"],
            )
        }
        _ => return None,
    })
}

/// The line for an outcome, without any `story`, or `None` if it is not recorded.
pub fn entry(outcome: &Outcome) -> Option<Map<String, Json>> {
    let (input, names) = layout(outcome)?;
    let mut line = Map::with_capacity(names.len() + 2);
    line.insert("kind".into(), outcome.kind().word().into());
    line.insert("input".into(), input.into());
    if let Some(Json::Object(facts)) =
        (!names.is_empty()).then(|| serde_json::to_value(outcome).ok()).flatten()
    {
        line.extend(
            facts.into_iter().filter(|(name, _)| names == ALL || names.contains(&name.as_str())),
        );
    }
    Some(line)
}
