//! From files, folders and a class's zip to a list of students and what each handed in.

mod archive;
mod gradebook;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use archive::Archive;
pub use gradebook::{Gradebook, GradebookError};
use names::Label;
pub use names::System;

use crate::session::{FileError, FileFault};
use crate::system::files;

/// Files past this many in one submission are not looked at.
const MOST_FILES: usize = 500;
const MOST_ZIPS: usize = 10;

#[derive(Clone)]
enum Origin {
    Disk(PathBuf),
    Zip(Archive, usize),
}

#[derive(Clone)]
pub struct Handed {
    /// The student's own name for it.
    pub name: String,
    origin: Origin,
}

pub struct Student {
    /// What a rubric sees as `student`.
    pub id: String,
    /// The name for people that the download has, or else the id.
    pub name: String,
    pub system: System,
    /// What finds the student's row in that system's gradebook.
    pub key: String,
    pub late: bool,
    /// How many attempts there were, and the time of the latest, which is the one in `files`.
    pub attempts: usize,
    pub attempted: String,
    pub files: Vec<Handed>,
}

/// Is handed each file's name and content.
pub type Visit<'a> = &'a mut dyn FnMut(&str, io::Result<&mut dyn BufRead>);

impl Handed {
    pub fn on_disk(&self) -> Option<&Path> {
        if let Origin::Disk(path) = &self.origin { Some(path) } else { None }
    }

    fn read(&self, take: impl FnOnce(io::Result<&mut dyn BufRead>)) {
        match &self.origin {
            Origin::Disk(path) => match File::open(path) {
                Ok(file) => take(Ok(&mut BufReader::new(file))),
                Err(error) => take(Err(error)),
            },
            Origin::Zip(zip, index) => archive::read(&mut zip.clone(), *index, take),
        }
    }
}

impl Student {
    /// Visits each file, and those inside a zip that the student made.
    pub fn each_file(&self, visit: Visit<'_>) {
        let (mut left, mut zips) = (MOST_FILES, 0..MOST_ZIPS);
        for file in &self.files {
            let Some(fewer) = left.checked_sub(1) else { return };
            left = fewer;
            file.read(|content| match content {
                Ok(zip) if files::has_extension(&file.name, "zip") && zips.next().is_some() => {
                    match archive::open_inner(zip) {
                        Ok(mut inner) => {
                            for (name, index) in archive::entries(&mut inner).into_iter().take(left)
                            {
                                left -= 1;
                                archive::read(&mut inner, index, |content| {
                                    visit(&format!("{}/{name}", file.name), content)
                                });
                            }
                        }
                        Err(error) => visit(&file.name, Err(error)),
                    }
                }
                content => visit(&file.name, content),
            });
        }
    }

    /// The name, and the system's number for the student, which tells namesakes apart.
    pub fn title(&self) -> String {
        if self.name == self.key {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.key)
        }
    }
}

/// One path from the command line, with its files by their paths inside it.
struct Root {
    /// Whose it is, if it turns out to be one student's.
    owner: String,
    is_zip: bool,
    files: Vec<(String, Origin)>,
}

fn name_of(path: &Path) -> String {
    let name = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
    name(path).or_else(|| name(&path.canonicalize().ok()?)).unwrap_or_default()
}

impl Root {
    fn open(path: &Path, ours: &[PathBuf]) -> Result<Self, FileError> {
        let is_zip = !path.is_dir()
            && files::has_extension(path, "zip")
            && names::from_a_system(&name_of(path), 0).is_none();
        let (owner, files) = if path.is_dir() {
            let ours: Vec<PathBuf> =
                ours.iter().filter_map(|own| own.canonicalize().ok()).collect();
            let real = path.canonicalize().unwrap_or_default();
            let found = files::walk(path)?.into_iter().filter_map(|file| {
                let inside = file
                    .strip_prefix(path)
                    .ok()
                    .filter(|inside| !ours.iter().any(|own| real.join(inside).starts_with(own)))?;
                Some((archive::tidy(&inside.to_string_lossy())?, Origin::Disk(file)))
            });
            (name_of(path), found.collect())
        } else if is_zip {
            let damaged = |error: io::Error| {
                FileFault::CannotRead(format!("{error}; download it again")).at(path)
            };
            let mut zip = archive::open(files::open(path)?).map_err(damaged)?;
            let found = archive::entries(&mut zip)
                .into_iter()
                .map(|(name, index)| (name, Origin::Zip(zip.clone(), index)));
            (names::from_its_own_name(&name_of(path)).key, found.collect())
        } else {
            files::open(path)?;
            let folder = path.parent().map(name_of).unwrap_or_default();
            let in_moodle = names::from_a_system(&folder, usize::MAX).is_some();
            let name =
                if in_moodle { format!("{folder}/{}", name_of(path)) } else { name_of(path) };
            (folder, vec![(name, Origin::Disk(path.to_owned()))])
        };
        Ok(Self { owner, is_zip, files })
    }

    fn labels(&self) -> Vec<Label> {
        let paths = || self.files.iter().map(|(path, _)| path.as_str());
        let part = |path: &'_ str, depth: usize| path.split('/').nth(depth).map(str::to_owned);
        let is_shared = |depth: &usize| {
            let first = paths().next().and_then(|path| part(path, *depth));
            first.is_some()
                && paths()
                    .all(|path| part(path, depth + 1).is_some() && part(path, *depth) == first)
        };
        let shared = (0..).take_while(is_shared).count();
        // A zip of a folder has that folder around everything.
        let unwrapped = self.is_zip && shared > 0 && self.files.len() > 1;
        let own_name = |path: &str| {
            names::from_its_own_name(
                path.split_once('/').filter(|_| unwrapped).map_or(path, |(_, rest)| rest),
            )
        };
        paths()
            .map(|path| names::from_a_system(path, shared).unwrap_or_else(|| own_name(path)))
            .collect()
    }
}

/// `ours` are the teacher's own files, which may lie in the same folder.
/// With `only`, all the files are that one student's.
pub fn gather(
    paths: &[PathBuf],
    ours: &[PathBuf],
    only: Option<&str>,
) -> Result<Vec<Student>, FileError> {
    let distinct = paths.iter().enumerate().filter(|(index, path)| !paths[..*index].contains(path));
    let roots: Vec<Root> =
        distinct.map(|(_, path)| Root::open(path, ours)).collect::<Result<_, _>>()?;
    let labels: Vec<Vec<Label>> = roots.iter().map(Root::labels).collect();

    // `ana/game.jsonl ben/game.jsonl` are two students, and neither is called "game".
    let mut owners: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for (root, label) in roots
        .iter()
        .zip(&labels)
        .flat_map(|(root, labels)| labels.iter().map(move |label| (root, label)))
    {
        if label.system == System::Plain {
            owners.entry(label.key.to_lowercase()).or_default().insert(&root.owner);
        }
    }
    let by_owner = owners.values().any(|owners| owners.len() > 1);

    let mut labelled: Vec<(Label, &Origin)> = Vec::new();
    for (root, labels) in roots.iter().zip(labels) {
        labelled.extend(root.files.iter().zip(labels).map(|((path, origin), label)| match only {
            Some(student) => (Label::plain(student, path), origin),
            None if by_owner && label.system == System::Plain => {
                (Label::plain(&root.owner, path), origin)
            }
            None => (label, origin),
        }));
    }
    let from_blackboard = labelled
        .iter_mut()
        .map(|(label, _)| label)
        .filter(|label| label.system == System::Blackboard);
    names::strip_assignment(&mut from_blackboard.collect::<Vec<_>>());

    let mut groups: BTreeMap<(System, String), Vec<(Label, &Origin)>> = BTreeMap::new();
    for (label, origin) in labelled {
        groups.entry((label.system, label.key.to_lowercase())).or_default().push((label, origin));
    }
    let mut students: Vec<Student> = groups.into_values().map(student).collect();
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    Ok(students)
}

/// `files` is never empty.
fn student(mut files: Vec<(Label, &Origin)>) -> Student {
    files.sort_by(|(one, _), (other, _)| one.file.cmp(&other.file));
    let attempts: BTreeSet<&String> = files.iter().map(|(label, _)| &label.attempt).collect();
    let attempted = attempts.last().map(|&time| time.clone()).unwrap_or_default();
    let latest =
        files.iter().filter(|(label, _)| label.attempt == attempted && !label.file.is_empty());
    let Label { system, key, name, .. } = files[0].0.clone();
    Student {
        id: if system == System::Moodle { name.clone() } else { key.clone() },
        name: if name.is_empty() { key.clone() } else { name },
        system,
        key,
        late: files.iter().any(|(label, _)| label.late),
        attempts: attempts.len(),
        files: latest
            .map(|(label, origin)| Handed { name: label.file.clone(), origin: (*origin).clone() })
            .collect(),
        attempted,
    }
}
