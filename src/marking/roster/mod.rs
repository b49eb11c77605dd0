//! Whose work this is: from files, folders and zips to students and their rows in the gradebook.
//!
//! The system is decided once for a whole download. Where a name can be read several ways the
//! gradebook decides, and where it cannot, the student gets no row.

mod archive;
mod cells;
mod contents;
mod directory;
mod download;
mod fingerprint;
mod gradebook;
mod handed_in;
mod naming;
mod overrides;
mod owners;
mod people;
mod players;
mod repeats;
pub mod spelling;
mod student;
mod systems;
mod table;

pub use archive::sought;
pub use download::{Content, Entry, Holds, Origin, Stored, Upload, is_clutter};
pub use fingerprint::fingerprint_of;
pub use gradebook::Gradebook;
pub use handed_in::HandedIn;
pub use overrides::{Adjustment, Override, Overrides, Owner, Score};
pub use student::{Seat, Student};
use systems::NAMES;
pub use systems::{SYSTEMS, System};

use crate::homework::Assignment;
use crate::outcome::FileError;
use crate::render::words::{counted, listed};

/// What is known before any file is looked at.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    pub gradebook: Option<&'a Gradebook>,
    pub system: Option<&'static System>,
    /// All the files are this one student's.
    pub only: Option<&'a str>,
    /// Under one, a recording's player says whose work it is too.
    pub assignment: Option<&'a Assignment>,
}

/// One student for each person or group, however many times they handed in.
#[derive(Clone, Default)]
pub struct Roster {
    pub students: Vec<Student>,
    pub warnings: Vec<String>,
}

impl Roster {
    /// Without any overrides.
    pub fn gather(uploads: &[Upload], setting: Context<'_>) -> Result<Self, FileError> {
        Ok(HandedIn::gather(uploads, setting)?.into_people(setting))
    }

    fn sort(&mut self) {
        self.students.sort_by_cached_key(|student| student.name.to_lowercase());
    }

    /// How the students were told apart, as a sentence.
    pub fn provenance(&self) -> String {
        match self
            .students
            .iter()
            .filter(|student| student.is_nameless && student.player.is_some())
            .count()
        {
            0 => self.provenance_of_names(),
            all if all == self.students.len() => {
                "The files name nobody, so each recording's player decided whose work it is.".into()
            }
            some => format!(
                "{} For {}, the recording's player decided.",
                self.provenance_of_names(),
                counted(some, "submission")
            ),
        }
    }

    fn provenance_of_names(&self) -> String {
        let count = |system: &System| {
            self.students
                .iter()
                .filter(|student| {
                    student.system.word == system.word && !student.found_as.is_empty()
                })
                .count()
        };
        let systems: Vec<&str> = SYSTEMS
            .iter()
            .filter(|system| system.word != NAMES.word && count(system) > 0)
            .map(|system| system.title)
            .collect();
        match (listed(systems, "and"), count(NAMES)) {
            (systems, _) if systems.is_empty() => {
                "Students are told apart by the names of their files or folders.".to_owned()
            }
            (systems, 0) => format!("Read as a download from {systems}."),
            (systems, others) => format!(
                "Read as a download from {systems}, and {} by a file's own name.",
                counted(others, "student")
            ),
        }
    }
}
