//! How each course system names a student's files, and finds the student's row.

mod blackboard;
mod brightspace;
mod canvas;
mod moodle;
pub mod names;

use super::download::{Entry, shared_depth};
use super::{Gradebook, Seat};

#[derive(Debug)]
pub struct System {
    /// What `--from` takes.
    pub word: &'static str,
    pub title: &'static str,
    /// What it adds to a download that is nobody's work.
    pub own_files: &'static [&'static str],
    /// Whether an upload adds to the earlier ones, rather than taking their place.
    pub uploads_add_up: bool,
    /// Reads a whole download. A file outside the pattern gets no label.
    read: fn(&Batch<'_>) -> Vec<Option<Label>>,
}

/// The loosest pattern comes last, and loses a tie.
pub static SYSTEMS: &[System] = &[
    System { word: "moodle", title: "Moodle", read: moodle::read, ..NAMES_OF_FILES },
    System {
        word: "brightspace",
        title: "Brightspace",
        own_files: &["index.html"],
        uploads_add_up: true,
        read: brightspace::read,
    },
    System { word: "blackboard", title: "Blackboard", read: blackboard::read, ..NAMES_OF_FILES },
    System { word: "canvas", title: "Canvas", read: canvas::read, ..NAMES_OF_FILES },
    NAMES_OF_FILES,
];

const NAMES_OF_FILES: System = System {
    word: "names",
    title: "the names of its files",
    own_files: &[],
    uploads_add_up: false,
    read: |batch| vec![None; batch.entries.len()],
};
pub static NAMES: &System = &NAMES_OF_FILES;

/// Files that were downloaded together.
pub struct Batch<'a> {
    pub entries: &'a [&'a Entry],
    pub gradebook: Option<&'a Gradebook>,
    /// Whether the teacher has said which system it is.
    pub is_certain: bool,
}

/// What a file's name says.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// What tells students apart.
    pub key: String,
    /// What a rubric sees as `student`, and a name for people. Either may be the key.
    pub id: String,
    pub name: String,
    pub seat: Seat,
    pub late: Option<bool>,
    /// The time of the attempt, in a form that sorts as text.
    pub attempt: String,
    /// A number that grows with each file that is uploaded, in such a form too.
    pub upload: String,
    /// The student's own name for the file. Empty for a receipt or an empty folder.
    pub file: String,
    pub remark: Option<String>,
    /// Whether it is such as `game`, or fits no row of the gradebook.
    pub is_nameless: bool,
}

impl Label {
    pub fn new(key: &str, file: &str) -> Self {
        Self {
            key: key.into(),
            id: key.into(),
            name: key.into(),
            file: file.into(),
            ..Self::default()
        }
    }
}

impl Batch<'_> {
    /// The first part of each path that `read` understands, with the rest of the path after it.
    fn parts<'e, T>(entry: &'e Entry, read: impl Fn(&'e str) -> Option<T>) -> Option<(T, &'e str)> {
        let mut rest = entry.path.as_str();
        loop {
            let (part, after) = rest.split_once('/').unwrap_or((rest, ""));
            match read(part) {
                Some(found) => return Some((found, after)),
                None if after.is_empty() => return None,
                None => rest = after,
            }
        }
    }

    /// Each path without the folders that all are in.
    fn unwrapped(&self) -> impl Iterator<Item = &str> {
        let depth = shared_depth(self.entries);
        self.entries
            .iter()
            .map(move |entry| entry.path.splitn(depth + 1, '/').last().unwrap_or_default())
    }

    fn seat(&self, find: impl FnOnce(&Gradebook) -> Vec<usize>) -> Seat {
        self.gradebook.map(find).map(Seat::one_of).unwrap_or_default()
    }

    /// The system whose pattern fits the most files, unless the teacher has named one.
    pub fn read(&self, named: Option<&'static System>) -> (&'static System, Vec<Option<Label>>) {
        let readings =
            SYSTEMS.iter().filter(|system| named.is_none_or(|named| named.word == system.word));
        let fit = |(system, labels): &(&System, Vec<Option<Label>>)| {
            let fitting = labels.iter().flatten();
            let seated = fitting.clone().filter(|label| !label.seat.rows().is_empty()).count();
            (fitting.clone().count(), seated, fitting.count() == 0 && system.word == NAMES.word)
        };
        readings
            .rev()
            .map(|system| (system, (system.read)(self)))
            .max_by_key(fit)
            .unwrap_or((NAMES, Vec::new()))
    }
}

/// A file's own name, and what follows it in the path.
fn inside(file: &str, rest: &str) -> String {
    [file, rest].into_iter().filter(|part| !part.is_empty()).collect::<Vec<&str>>().join("/")
}
