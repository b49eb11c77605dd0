//! The nearest that a student came to a criterion that they did not meet.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::interpreter::{Evidence, World};
use crate::language::Kind;
use crate::render::words::{counted, shortened};
use crate::session::Session;
use crate::text::Source;

/// Commands that are easily taken for each other.
const ALIKE: [[Kind; 2]; 5] = [
    [Kind::Emilia, Kind::EmiliaRange],
    [Kind::Roll, Kind::Dice],
    [Kind::Encode, Kind::Decode],
    [Kind::Buy, Kind::Prizes],
    [Kind::Craps, Kind::Odds],
];
const MOST_SHOWN: usize = 3;
const LONGEST_PART: usize = 60;

/// The nearer is the greater.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearest {
    NoOutcome(&'static str),
    OtherOutcome {
        wanted: &'static str,
        found: &'static str,
    },
    /// How many parts of a filter were met, and the values that fell short.
    Values(usize, Vec<(String, String)>),
}

impl Nearest {
    pub fn of(
        evidence: &[Evidence],
        counted: &[Kind],
        rubric: &Source,
        session: &Session,
    ) -> Option<Self> {
        let has = |kind: Kind| session.outcomes(kind).is_ok_and(|outcomes| !outcomes.is_empty());
        let values = |evidence: &[Evidence]| -> Vec<(String, String)> {
            let values = evidence.iter().filter_map(|piece| match piece {
                Evidence::Value(span, value) => Some((
                    shortened(rubric.slice(*span), LONGEST_PART),
                    shortened(value, LONGEST_PART),
                )),
                Evidence::Count { .. } => None,
            });
            values.filter(|(typed, value)| typed != value).take(MOST_SHOWN).collect()
        };
        let narrowed = evidence.iter().find_map(|piece| match piece {
            Evidence::Count { steps, shortfall, .. } if !shortfall.is_empty() => {
                Some(Self::Values(steps.len(), values(shortfall)))
            }
            _ => None,
        });
        let lacking = || {
            let wanted = counted.iter().copied().find(|&kind| !has(kind))?;
            let other = ALIKE
                .iter()
                .filter(|pair| pair.contains(&wanted))
                .flatten()
                .find(|&&kind| has(kind));
            Some(other.map_or(Self::NoOutcome(wanted.word()), |found| Self::OtherOutcome {
                wanted: wanted.word(),
                found: found.word(),
            }))
        };
        narrowed
            .or_else(lacking)
            .or_else(|| Some(Self::Values(0, values(evidence))))
            .filter(|nearest| !matches!(nearest, Self::Values(_, values) if values.is_empty()))
    }

    /// Empty where only an expression could say it.
    pub fn for_student(&self) -> String {
        match self {
            Self::NoOutcome(kind) => format!("there is no {kind} in your recording"),
            Self::OtherOutcome { wanted, found } => {
                format!("your recording has {found}, but no {wanted}")
            }
            Self::Values(_, values) => {
                let named = values.iter().filter(|(typed, _)| {
                    typed.chars().all(|found| found.is_alphanumeric() || found == '_')
                });
                named
                    .map(|(name, value)| format!("{} was {value}", name.replace('_', " ")))
                    .collect::<Vec<String>>()
                    .join(", and ")
            }
        }
    }

    fn for_teacher(&self) -> String {
        match self {
            Self::NoOutcome(kind) => format!("there is no `{kind}` at all"),
            Self::OtherOutcome { wanted, found } => {
                format!("they have `{found}` but no `{wanted}`")
            }
            Self::Values(_, values) => values
                .iter()
                .map(|(typed, value)| format!("`{typed}` was {value}"))
                .collect::<Vec<String>>()
                .join(" and "),
        }
    }

    /// The most usual among the nearest, as a sentence that starts with a space.
    pub fn of_class<'a>(all: impl Iterator<Item = &'a Self>) -> String {
        let mut students: BTreeMap<&Self, usize> = BTreeMap::new();
        all.for_each(|nearest| *students.entry(nearest).or_default() += 1);
        let rank = |nearest: &Self| match nearest {
            Self::NoOutcome(_) => 0,
            Self::OtherOutcome { .. } => 1,
            Self::Values(parts, _) => 2 + parts,
        };
        let best = students.keys().map(|nearest| rank(nearest)).max();
        let mut nearest: Vec<(&Self, usize)> =
            students.into_iter().filter(|(nearest, _)| Some(rank(nearest)) == best).collect();
        nearest.sort_by_key(|&(_, students)| Reverse(students));
        let shown = nearest.iter().take(MOST_SHOWN).map(|(nearest, students)| {
            format!("{} ({})", nearest.for_teacher(), counted(students, "student"))
        });
        best.map(|_| format!(" The nearest: {}.", shown.collect::<Vec<String>>().join("; ")))
            .unwrap_or_default()
    }
}
