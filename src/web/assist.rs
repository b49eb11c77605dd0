//! Quick answers that need no session, so the page has them even while its worker is busy.

use std::sync::Arc;

use super::protocol::{Assistance, Cover};
use crate::dialogue::complete::{self, Vocabulary};
use crate::dialogue::highlight;
use crate::dice::Seed;
use crate::homework::{Player, of_copy};
use crate::language::Declaration;
use crate::outcome::Cause;
use crate::render::errors::explain;
use crate::session::Library;
use crate::text::typography::without_invisible;
use crate::work::{Meter, Unwatched};

/// A longer text is typed without colours or offers, so that the keys stay quick.
pub const LONGEST_ASSISTED: usize = 50_000;

fn worded(cause: impl Into<Cause>) -> String {
    explain(&cause.into()).in_one_line()
}

/// `before` is the part of `text` that stands before the cursor.
pub fn assist(text: &str, before: &str, vocabulary: &Vocabulary, files: Vec<String>) -> Assistance {
    if text.len() > LONGEST_ASSISTED {
        return Assistance::default();
    }
    let line = before.rsplit('\n').next().unwrap_or_default();
    let offers = complete::offers(line, vocabulary, |_| files);
    Assistance {
        spans: highlight::roles(text).collect(),
        usage: complete::usage(line).filter(|_| before == text),
        kept: before[..before.len() - line.len() + offers.start].to_owned(),
        offers: offers.words,
    }
}

pub fn seed(link: &str) -> Result<String, String> {
    Seed::typed(&without_invisible(link)).map(|seed| seed.as_str().to_owned()).map_err(worded)
}

pub fn player(typed: &str) -> Result<String, String> {
    Player::new(typed).map(|player| player.as_str().to_owned()).map_err(worded)
}

pub fn cover(students_copy: &str) -> Result<Cover, String> {
    let assignment =
        of_copy(students_copy, &Meter::unlimited(Arc::new(Unwatched))).map_err(worded)?;
    Ok(Cover { title: assignment.title().to_owned(), identity: assignment.identity() })
}

/// The functions among typed lines. A game saved in version 1 has them nowhere else.
pub fn functions_in(history: &[String]) -> String {
    let mut library = Library::default();
    history
        .iter()
        .filter_map(|entry| Declaration::read(entry))
        .for_each(|found| library.add(found));
    library.text()
}
