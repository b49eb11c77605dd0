//! `seed`, `load`, `print` and `expect`.

use super::errors::{self, explain};
use super::words::{code, counted, number, shortened};
use super::{Page, Role, styled};
use crate::interpreter::Evidence;
use crate::outcome::{Checked, Grounds, Outcome, Printed, Queued, Seeded};
use crate::text::Source;

/// How much of its condition or name an expectation shows.
const LONGEST_VALUE: usize = 400;
const MOST_FACES: usize = 200;

pub fn seed(page: &mut Page, seeded: &Seeded) {
    let seed = Role::Value.of(seeded.seed.as_str());
    page.say(match (seeded.set, seeded.abandoned_a_game) {
        (false, _) => styled!["The seed is ", seed, "."],
        (true, false) => styled!["Starting afresh from seed ", seed, "."],
        (true, true) => {
            styled!["Starting afresh from seed ", seed, ". The game under way is dropped."]
        }
    });
}

pub fn load(page: &mut Page, queued: &Queued) {
    let faces: Vec<String> = queued.faces.faces(0..MOST_FACES).iter().map(u16::to_string).collect();
    let more = queued.faces.len() - faces.len();
    page.say(match (faces.join(" "), more) {
        _ if faces.is_empty() => "No faces are loaded.".to_owned(),
        (faces, 0) => format!("Loaded for the next dice: {faces}"),
        (faces, _) => format!("Loaded for the next dice: {faces} and {} more", number(more)),
    });
}

/// A console and the page write its text as it is, and do not come here.
pub fn print(page: &mut Page, printed: &Printed) {
    match printed.text.strip_suffix('\n') {
        Some(lines) => page.block(lines),
        None => page.unfinished(&printed.text),
    }
}

pub fn expect(page: &mut Page, checked: &Checked) {
    let subject = checked.name.as_deref().unwrap_or(checked.place.text());
    let subject = shortened(subject, LONGEST_VALUE);
    match &checked.grounds {
        Grounds::Refused(outcome) => {
            let Outcome::Error(refused) = &**outcome else { return };
            let reason = explain(&refused.error.cause).message;
            page.hang(Role::Good.of("ok: "), Role::Faint.of(format!("refused: {reason}")));
        }
        Grounds::Values(_) if checked.passed => {
            page.hang(Role::Good.of("ok: "), Role::Faint.of(subject))
        }
        Grounds::Values(found) => {
            let message = checked.name.as_ref().map_or("this is not true", |_| &subject);
            page.hang(Role::Bad.of("failed: "), message);
            errors::point_at(page, &checked.place);
            page.indented(|page| evidence(page, found, &checked.place.source, &|_| None));
            errors::show_trace(page, &checked.trace, &checked.place);
        }
        Grounds::NotRefused => {
            page.hang(
                Role::Bad.of("failed: "),
                "an error was expected, but the statement was accepted",
            );
            errors::point_at(page, &checked.place);
            errors::show_trace(page, &checked.trace, &checked.place);
        }
    }
}

/// `line_of` turns an outcome's position into its line in a recording, where there is one.
pub fn evidence(
    page: &mut Page,
    found: &[Evidence],
    source: &Source,
    line_of: &dyn Fn(usize) -> Option<usize>,
) {
    for piece in found {
        match piece {
            Evidence::Value(span, value) => {
                let typed = source.slice(*span);
                if typed != value {
                    page.say(styled![format!("{} is ", code(typed)), Role::Value.of(value)]);
                }
            }
            Evidence::Count { kind, total: 0, .. } => {
                page.say(format!("there is no `{}` outcome at all", kind.word()))
            }
            Evidence::Count { kind, total, steps, nearest, shortfall } => {
                let steps = steps.iter().enumerate().map(|(index, &(span, met))| {
                    let among = if index == 0 { "" } else { " of those" };
                    format!("{}{among} with {}", number(met), code(source.slice(span)))
                });
                let outcomes = counted(total, &format!("`{}` outcome", kind.word()));
                page.say(format!(
                    "{outcomes} in all; {}",
                    steps.collect::<Vec<String>>().join("; ")
                ));
                let line = nearest
                    .and_then(line_of)
                    .map(|line| format!(" is on line {line} of the recording"));
                if !shortfall.is_empty() {
                    page.say(format!("the nearest{}:", line.unwrap_or_default()));
                    page.indented(|page| evidence(page, shortfall, source, line_of));
                } else if let Some(line) = line {
                    page.say(format!("the latest{line}"));
                }
            }
        }
    }
}
