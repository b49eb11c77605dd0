//! The nearest that a student came to a condition that did not hold.

use super::criterion::Condition;
use super::verdict::Tried;
use crate::interpreter::Evidence;
use crate::language::Kind;
use crate::outcome::{Got, Nearest};
use crate::session::Session;
use crate::text::shortened;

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

pub fn nearest(condition: &Condition, tried: &Tried, session: &Session) -> Option<Nearest> {
    if let Got::Error(_) = tried.trial.got {
        return None;
    }
    let has =
        |kind: Kind| session.recorded_outcomes(kind).is_ok_and(|outcomes| !outcomes.is_empty());
    let values = |evidence: &[Evidence]| -> Vec<(String, String)> {
        let values = evidence.iter().filter_map(|piece| match piece {
            Evidence::Value(span, value) => Some((
                shortened(condition.line.source.slice(*span), LONGEST_PART),
                shortened(value, LONGEST_PART),
            )),
            Evidence::Count { .. } => None,
        });
        values.filter(|(typed, value)| typed != value).take(MOST_SHOWN).collect()
    };
    let narrowed = tried.evidence.iter().find_map(|piece| match piece {
        Evidence::Count { steps, shortfall, .. } if !shortfall.is_empty() => {
            Some(Nearest::Values(steps.len(), values(shortfall)))
        }
        _ => None,
    });
    let lacking = || {
        let wanted = condition.counted_kinds().find(|&kind| !has(kind))?;
        let alike = ALIKE.iter().filter(|pair| pair.contains(&wanted)).flatten();
        Some(match alike.copied().find(|&kind| has(kind)) {
            Some(found) => Nearest::OtherOutcome { wanted, found },
            None => Nearest::NoOutcome(wanted),
        })
    };
    narrowed
        .or_else(lacking)
        .or_else(|| Some(Nearest::Values(0, values(&tried.evidence))))
        .filter(|nearest| !matches!(nearest, Nearest::Values(_, values) if values.is_empty()))
}
