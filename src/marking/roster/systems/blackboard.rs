//! `<assignment>_<username>_attempt_<time>_<file>`, beside a receipt. Both names may hold `_`.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use super::{Batch, Label, inside};
use crate::marking::roster::Seat;
use crate::marking::roster::download::Entry;
use crate::marking::roster::gradebook::Field;
use crate::text::decode_anything;

const ATTEMPT: [&str; 7] =
    ["attempt", "tentative", "versuch", "intento", "tentativo", "tentativa", "poging"];
const TIME: &str = "0000-00-00-00-00-00";
/// A receipt starts with `Name: Jo Smith (j_smith)`.
const RECEIPT_BYTES: u64 = 400;

struct Attempt<'a> {
    /// The assignment and the username.
    front: &'a str,
    time: &'a str,
    file: String,
}

/// The front, the word for `attempt`, the time, and what follows that.
fn split(part: &str) -> Option<[&str; 4]> {
    let is_time = |text: &str| {
        text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).eq(TIME.bytes())
    };
    part.match_indices('_').find_map(|(at, _)| {
        let (time, rest) =
            part[at + 1..].split_at_checked(TIME.len()).filter(|(time, _)| is_time(time))?;
        let (front, word) = part[..at].rsplit_once('_')?;
        Some([front, word, time, rest])
    })
}

fn attempts<'a>(batch: &Batch<'a>) -> Vec<Option<Attempt<'a>>> {
    let parts: Vec<_> = batch.entries.iter().map(|entry| Batch::parts(entry, split)).collect();
    // In any other language, the receipts show the word.
    let on_receipts: HashSet<&str> = parts
        .iter()
        .flatten()
        .filter(|([front, .., rest], _)| *rest == ".txt" && front.contains('_'))
        .map(|([_, word, ..], _)| *word)
        .collect();
    let attempt = |([front, word, time, rest], after): ([&'a str; 4], &str)| {
        let is_known = batch.is_certain
            || ATTEMPT.contains(&&*word.to_lowercase())
            || on_receipts.contains(word);
        is_known.then(|| Attempt {
            front,
            time,
            file: inside(rest.strip_prefix('_').unwrap_or_default(), after),
        })
    };
    parts.iter().map(|part| part.and_then(attempt)).collect()
}

/// Each way to cut the front into an assignment and a username.
fn cuts(front: &str) -> impl Iterator<Item = (&str, &str)> {
    let cuts = front.match_indices('_').map(|(at, _)| (&front[..at], &front[at + 1..]));
    cuts.chain((!front.contains('_')).then_some(("", front)))
}

fn first_line(entry: &Entry) -> String {
    let mut start = Vec::new();
    entry
        .read(|content| {
            content.and_then(|content| content.take(RECEIPT_BYTES).read_to_end(&mut start))
        })
        .ok();
    decode_anything(&start).lines().next().unwrap_or_default().trim_end().to_owned()
}

/// What speaks for a text being the assignment's title, the strongest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    receipts: usize,
    is_a_column: bool,
    files: usize,
    usernames_in_gradebook: usize,
}

pub fn read(batch: &Batch<'_>) -> Vec<Option<Label>> {
    let attempts = attempts(batch);
    let rows = |username: &str| {
        batch.gradebook.map(|book| book.rows_with(Field::Login, username)).unwrap_or_default()
    };
    let mut support: HashMap<&str, Support> = HashMap::new();
    for (entry, attempt) in batch.entries.iter().zip(&attempts) {
        let Some(attempt) = attempt else { continue };
        let receipt = if attempt.file.is_empty() { first_line(entry) } else { String::new() };
        for (title, username) in cuts(attempt.front) {
            let is_a_column =
                || batch.gradebook.is_some_and(|book| !book.columns_titled(title).is_empty());
            let support = support
                .entry(title)
                .or_insert_with(|| Support { is_a_column: is_a_column(), ..Support::default() });
            support.receipts += usize::from(receipt.ends_with(&format!("({username})")));
            support.files += 1;
            support.usernames_in_gradebook += usize::from(!rows(username).is_empty());
        }
    }
    let label = |attempt: Attempt<'_>| {
        let best = cuts(attempt.front).map(|(title, _)| support[title]).max();
        let usernames: Vec<&str> = cuts(attempt.front)
            .filter(|(title, _)| Some(support[title]) == best)
            .map(|(_, username)| username)
            .collect();
        let seat = Seat::one_of(usernames.iter().flat_map(|username| rows(username)).collect());
        let username = usernames
            .iter()
            .rfind(|username| seat.rows() == rows(username))
            .unwrap_or(&usernames[0]);
        Label { seat, attempt: attempt.time.into(), ..Label::new(username, &attempt.file) }
    };
    attempts.into_iter().map(|attempt| attempt.map(label)).collect()
}
