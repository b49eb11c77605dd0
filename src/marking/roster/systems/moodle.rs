//! `Full Name_<participant>_assignsubmission_file/<file>`. A group has its own name and number there.

use super::{Batch, Label, inside};
use crate::marking::roster::gradebook::{Field, participant};
use crate::marking::roster::spelling::{self, is_number, words};
use crate::marking::roster::{Gradebook, Seat};

fn split(part: &str) -> Option<(&str, &str, &str)> {
    let (person, rest) = part.split_once("_assignsubmission_")?;
    // Those who are in no group hand in as the default one, which has no number.
    let numbered = person.rsplit_once('_').filter(|(_, number)| is_number(number));
    let (name, number) = numbered.unwrap_or((person.trim_end_matches('_'), ""));
    Some((name, number, rest.split_once('_').map_or("", |(_, file)| file)))
}

pub fn read(batch: &Batch<'_>) -> Vec<Option<Label>> {
    let label = |entry| {
        let ((name, number, file), rest) = Batch::parts(entry, split)?;
        let seat = batch.gradebook.map(|book| seat(book, name, number)).unwrap_or_default();
        let is_draft = |book: &Gradebook| {
            seat.rows().iter().any(|&row| book.cell(row, Field::Status).starts_with("Draft"))
        };
        let remark = batch
            .gradebook
            .is_some_and(is_draft)
            .then(|| "this is a draft, which was never submitted".to_owned());
        Some(Label {
            id: name.into(),
            name: name.into(),
            seat,
            remark,
            ..Label::new(if number.is_empty() { name } else { number }, &inside(file, rest))
        })
    };
    batch.entries.iter().map(|entry| label(entry)).collect()
}

/// The number may be a group's, so the name has to bear it out.
fn seat(book: &Gradebook, name: &str, number: &str) -> Seat {
    let (numbered, members, typed) =
        (book.rows_with(Field::Participant, number), book.group(name), words(name));
    let shares_a_word = |text: &str| {
        words(text).iter().any(|word| word.len() > 1 && !is_number(word) && typed.contains(word))
    };
    // Under blind marking, everyone is called `Participant`.
    let is_blind = |row: usize| {
        participant(&book.cell(row, Field::Participant))
            .is_some_and(|(word, _)| shares_a_word(word))
    };
    match numbered[..] {
        [row] if spelling::name(&book.name(row)) == spelling::name(name) => Seat::Rows(numbered),
        _ if !members.is_empty() => Seat::Rows(members),
        [row] if shares_a_word(&book.name(row)) || is_blind(row) => Seat::Rows(numbered),
        [_] if book.name(numbered[0]).is_empty() && !book.has(Field::Group) => Seat::Rows(numbered),
        [] if !book.has(Field::Participant) => Seat::one_of(book.rows_with(Field::Name, name)),
        [] => Seat::default(),
        _ => Seat::Unclear([numbered, book.rows_with(Field::Name, name)].concat()),
    }
}
