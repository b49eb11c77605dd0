//! Finding the student that a teacher names.

use std::collections::{BTreeSet, HashMap};

use super::{Gradebook, Seat, Student, spelling};
use crate::homework::Player;
use crate::render::words::code;
use crate::text::closest;

/// Each suggestion goes through the whole class.
const MOST_SUGGESTIONS: usize = 20;

#[derive(PartialEq, Eq, Hash)]
pub enum Clue {
    Key(String),
    Name(String),
    /// The gradebook's row is theirs alone; or they are its group; or it may be theirs.
    OwnRow(usize),
    GroupRow(usize),
    PossibleRow(usize),
}

/// The students by all that they can be named by.
#[derive(Default)]
pub struct Directory(HashMap<Clue, BTreeSet<usize>>);

impl Directory {
    pub fn of(students: &[Student]) -> Self {
        let mut directory = Self::default();
        students.iter().enumerate().for_each(|(index, student)| directory.add(index, student));
        directory
    }

    pub fn add(&mut self, index: usize, student: &Student) {
        // Overrides hold the gradebook's key, which is often the username, and may be used without it.
        let is_own =
            student.is_nameless || (student.player.is_some() && student.objection.is_none());
        let players = student.players.iter().filter(|_| is_own).map(Player::as_str);
        let names = student.names();
        let keys = names.iter().map(String::as_str).chain(players);
        let rows: Vec<Clue> = match &student.seat {
            Seat::Rows(rows) if rows.len() == 1 => vec![Clue::OwnRow(rows[0])],
            Seat::Rows(rows) => rows.iter().copied().map(Clue::GroupRow).collect(),
            Seat::Unclear(rows) => rows.iter().copied().map(Clue::PossibleRow).collect(),
        };
        let name = Some(spelling::name(&student.name)).filter(|name| !name.is_empty());
        let keys = keys.map(|key| Clue::Key(spelling::key(key)));
        for clue in keys.chain(name.map(Clue::Name)).chain(rows) {
            self.0.entry(clue).or_default().insert(index);
        }
    }

    pub fn with(&self, clues: impl IntoIterator<Item = Clue>) -> Vec<usize> {
        let found = clues.into_iter().filter_map(|clue| self.0.get(&clue)).flatten();
        found.copied().collect::<BTreeSet<usize>>().into_iter().collect()
    }

    pub fn named(&self, text: &str, rows: &[usize]) -> Vec<usize> {
        let (key, name) = (spelling::key(text), spelling::name(text));
        if key.is_empty() {
            return Vec::new();
        }
        self.with(
            [Clue::Key(key), Clue::Name(name)]
                .into_iter()
                .chain(rows.iter().copied().map(Clue::OwnRow)),
        )
    }
}

/// Why a name is of no use, after so many `earlier` ones that were not either.
pub fn matches_nobody(
    text: &str,
    students: &[Student],
    book: Option<&Gradebook>,
    earlier: usize,
) -> String {
    let in_book = book.iter().flat_map(|book| book.students().map(|row| book.name(row)));
    let known = students.iter().map(|student| student.name.clone()).chain(in_book);
    let known: Vec<String> = known.take_while(|_| earlier < MOST_SUGGESTIONS).collect();
    match (closest(text, known.iter().map(String::as_str)), book) {
        (Some(near), _) => format!("matches nobody; did you mean {}?", code(near)),
        (None, Some(_)) => "matches nobody".into(),
        (None, None) => "matches nobody; a student who handed in nothing needs a gradebook".into(),
    }
}
