//! Whose work this is: from files, folders and zips to students and their rows in the gradebook.
//!
//! The system is decided once for a whole download. Where a name can be read several ways the
//! gradebook decides, and where it cannot, the student gets no row.

mod archive;
mod cells;
mod contents;
mod download;
mod gradebook;
mod naming;
mod overrides;
mod players;
pub mod spelling;
mod student;
mod systems;
mod table;

use std::collections::BTreeMap;

pub use archive::sought;
pub use download::{Content, Entry, Holds, Origin, Stored, Upload, is_clutter};
use download::{Download, shared_depth};
pub use gradebook::Gradebook;
pub use overrides::{Adjustment, Overrides};
pub use student::{Seat, Student};
use systems::names::{self, Stray};
use systems::{Batch, Label, NAMES};
pub use systems::{SYSTEMS, System};

use crate::homework::Assignment;
use crate::outcome::FileError;
use crate::render::words::{counted, listed};
use crate::text::has_extension;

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

#[derive(Clone, Default)]
pub struct Roster {
    pub students: Vec<Student>,
    pub warnings: Vec<String>,
}

fn is_named_by_a_system(name: String) -> bool {
    let entry = Entry::new(name, Origin::EmptyFolder);
    Batch { entries: &[&entry], gradebook: None, is_certain: false }.read(None).0.word != NAMES.word
}

/// A download, and whether it is only a piece of one, such as a file that a wildcard found.
fn open(upload: &Upload, setting: Context<'_>) -> Result<(Download, bool), FileError> {
    let mut download = match &upload.holds {
        Holds::Bytes { stored, .. } if has_extension(&upload.name, "zip") => {
            let unpacked = || Download::of_zip(upload, &**stored);
            match setting.only {
                // One student's zip that is damaged is their trouble, and no wrong call.
                Some(_) => unpacked().unwrap_or_else(|_| Download::of(upload)),
                None if is_named_by_a_system(upload.name.clone()) => Download::of(upload),
                None => return Ok((unpacked()?, false)),
            }
        }
        _ => Download::of(upload),
    };
    let is_one_students = download.owner.contains([' ', '_'])
        && is_named_by_a_system(download.owner.clone())
        && !download.owner.ends_with(|last: char| last.is_ascii_digit());
    if is_one_students {
        download
            .entries
            .iter_mut()
            .for_each(|entry| entry.path = format!("{}/{}", download.owner, entry.path));
    }
    Ok((download, is_one_students || matches!(upload.holds, Holds::Bytes { .. })))
}

impl Roster {
    pub fn gather(uploads: &[Upload], setting: Context<'_>) -> Result<Self, FileError> {
        let downloads: Vec<(Download, bool)> =
            uploads.iter().map(|upload| open(upload, setting)).collect::<Result<_, _>>()?;
        let entries = || downloads.iter().flat_map(|(download, _)| &download.entries);
        let mut roster = Self::default();
        if let Some(only) = setting.only {
            let seat = Seat::one_of(
                setting.gradebook.map(|book| book.find_exactly(only)).unwrap_or_default(),
            );
            let label = |file: &str| Label { seat: seat.clone(), ..Label::new(only, file) };
            let found: Vec<(Label, &Entry)> =
                entries().map(|entry| (label(&entry.path), entry)).collect();
            roster.students.push(if found.is_empty() {
                Student::without_files(NAMES, label(""))
            } else {
                Student::new(NAMES, found)
            });
            roster.identify(setting);
            return Ok(roster);
        }
        let mut groups = BTreeMap::new();
        for (system, label, entry) in label_all(&downloads, setting, &mut roster.warnings) {
            groups
                .entry((system.word, label.key.to_lowercase()))
                .or_insert((system, Vec::new()))
                .1
                .push((label, entry));
        }
        roster.students =
            groups.into_values().map(|(system, found)| Student::new(system, found)).collect();
        // Among several paths, an empty folder may be a student who handed in nothing.
        for (download, _) in downloads
            .iter()
            .filter(|(download, _)| download.entries.is_empty() && downloads.len() > 1)
        {
            let seat = Seat::one_of(
                setting.gradebook.map(|book| book.find(&download.owner)).unwrap_or_default(),
            );
            roster.students.push(Student::without_files(
                NAMES,
                Label { seat, ..Label::new(&download.owner, "") },
            ));
        }
        roster.identify(setting);
        roster.sort();
        Ok(roster)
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

fn label_all<'a>(
    downloads: &'a [(Download, bool)],
    setting: Context<'_>,
    warnings: &mut Vec<String>,
) -> Vec<(&'static System, Label, &'a Entry)> {
    let (pieces, whole): (Vec<_>, Vec<_>) =
        downloads.iter().partition(|(_, is_a_piece)| *is_a_piece);
    let (mut labelled, mut strays, mut stray_entries) = (Vec::new(), Vec::new(), Vec::new());
    for batch in whole.into_iter().map(|download| vec![download]).chain([pieces]) {
        let (homes, entries): (Vec<&Download>, Vec<&Entry>) = batch
            .iter()
            .flat_map(|(download, _)| download.entries.iter().map(move |entry| (download, entry)))
            .unzip();
        let (system, labels) = Batch {
            entries: &entries,
            gradebook: setting.gradebook,
            is_certain: setting.system.is_some(),
        }
        .read(setting.system);
        if system.word != NAMES.word && !labels.is_empty() && labels.iter().all(Option::is_none) {
            warnings.push(format!(
                "no file is named as {} names them, so each is read by its own name.",
                system.title
            ));
        }
        let shared = shared_depth(&entries);
        for ((label, entry), home) in labels.into_iter().zip(&entries).zip(homes) {
            // A zip of a folder has that folder around everything.
            let wrappers = if system.word == NAMES.word {
                shared.min(usize::from(home.is_zip && entries.len() > 1))
            } else {
                shared
            };
            match label {
                Some(label) => labelled.push((system, label, *entry)),
                None if entry
                    .path
                    .split('/')
                    .nth(shared)
                    .is_some_and(|name| system.own_files.contains(&name)) => {}
                None => {
                    strays.push(Stray { owner: &home.owner, path: &entry.path, shared, wrappers });
                    stray_entries.push(*entry);
                }
            }
        }
    }
    let labels = names::read(&strays, setting, warnings);
    labelled
        .extend(labels.into_iter().zip(stray_entries).map(|(label, entry)| (NAMES, label, entry)));
    labelled
}
