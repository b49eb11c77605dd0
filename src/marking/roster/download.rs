//! What lies under one path from the command line: a file, a folder or a zip.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::archive::{self, Archive, Sort};
use crate::outcome::{FileError, FileFault};
use crate::system::files;

/// What systems and editors leave behind. Any other name that starts with a dot may be a student's.
const CLUTTER: &[&str] = &[
    "__MACOSX",
    "__pycache__",
    "Thumbs.db",
    "desktop.ini",
    ".DS_Store",
    ".directory",
    ".localized",
    ".idea",
    ".vs",
    ".vscode",
    ".venv",
    ".ipynb_checkpoints",
    ".classpath",
    ".project",
    ".settings",
    ".replit",
    ".Trashes",
];
const CLUTTER_STARTS: &[&str] = &["._", ".~", ".git", ".fairground", "~$"];

#[derive(Clone)]
pub enum Origin {
    Disk(PathBuf),
    Zip(Archive, usize),
    /// It may lead to a classmate's work or the teacher's files, so it is never followed.
    Link,
    EmptyFolder,
}

#[derive(Clone)]
pub struct Entry {
    /// With `/` between its parts. An empty folder's ends with one.
    pub path: String,
    pub origin: Origin,
}

pub struct Download {
    /// Whose it is, if it turns out to be one student's.
    pub owner: String,
    pub is_zip: bool,
    pub entries: Vec<Entry>,
}

pub fn name_of(path: &Path) -> String {
    let name = |path: &Path| path.file_name().map(|name| name.to_string_lossy().nfc().collect());
    name(path).or_else(|| name(&path.canonicalize().ok()?)).unwrap_or_default()
}

fn is_clutter(name: &str) -> bool {
    CLUTTER.contains(&name) || CLUTTER_STARTS.iter().any(|start| name.starts_with(start))
}

/// A path with `/` between its parts and no way out of its folder, unless it is only clutter.
pub fn tidy(path: &str) -> Option<String> {
    let parts: Vec<&str> =
        path.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).collect();
    (!parts.is_empty() && !parts.iter().any(|part| is_clutter(part)))
        .then(|| parts.join("/").nfc().collect())
}

impl Download {
    pub fn of_file(path: &Path) -> Result<Self, FileError> {
        files::open(path)?;
        let entry = Entry { path: name_of(path), origin: Origin::Disk(path.to_owned()) };
        Ok(Self {
            owner: path.parent().map(name_of).unwrap_or_default(),
            is_zip: false,
            entries: vec![entry],
        })
    }

    /// `is_ours` picks out the teacher's own files and folders, which may lie in the same place.
    pub fn of_folder(folder: &Path, is_ours: &dyn Fn(&Path) -> bool) -> Result<Self, FileError> {
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let mut found = Vec::new();
        for entry in walk.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
            let entry = entry.map_err(|error| files::walk_error(folder, error))?;
            let origin = match entry.file_type() {
                _ if is_ours(entry.path()) => continue,
                sort if sort.is_dir() => Origin::EmptyFolder,
                sort if sort.is_file() => Origin::Disk(entry.path().to_owned()),
                _ => Origin::Link,
            };
            found.push((
                entry
                    .path()
                    .strip_prefix(folder)
                    .unwrap_or(entry.path())
                    .to_string_lossy()
                    .into_owned(),
                origin,
            ));
        }
        Ok(Self::new(name_of(folder), false, found))
    }

    pub fn of_zip(path: &Path) -> Result<Self, FileError> {
        let damaged = |error: io::Error| {
            FileFault::CannotRead(format!("{error}; download it again")).at(path)
        };
        let (zip, listed) = archive::open(files::open(path)?).map_err(damaged)?;
        let found = listed.into_iter().map(|listed| match listed.sort {
            Sort::File => (listed.name, Origin::Zip(zip.clone(), listed.index)),
            Sort::Folder => (listed.name, Origin::EmptyFolder),
            Sort::Link => (listed.name, Origin::Link),
        });
        Ok(Self::new(name_of(&path.with_extension("")), true, found.collect()))
    }

    /// Keeps a folder only if nothing is in it.
    fn new(owner: String, is_zip: bool, found: Vec<(String, Origin)>) -> Self {
        let found: Vec<(String, Origin)> =
            found.into_iter().filter_map(|(path, origin)| Some((tidy(&path)?, origin))).collect();
        let parents: HashSet<&str> = found
            .iter()
            .flat_map(|(path, _)| path.match_indices('/').map(|(at, _)| &path[..at]))
            .collect();
        let entries = found.iter().filter_map(|(path, origin)| match origin {
            Origin::EmptyFolder if parents.contains(&**path) => None,
            Origin::EmptyFolder => {
                Some(Entry { path: format!("{path}/"), origin: Origin::EmptyFolder })
            }
            _ => Some(Entry { path: path.clone(), origin: origin.clone() }),
        });
        Self { owner, is_zip, entries: entries.collect() }
    }
}

/// How many folders all the entries are in.
pub fn shared_depth(entries: &[&Entry]) -> usize {
    let folder = |entry: &Entry, depth: usize| {
        entry.path.rsplit_once('/')?.0.split('/').nth(depth).map(str::to_owned)
    };
    let is_shared = |depth: &usize| {
        let first = entries.first().and_then(|entry| folder(entry, *depth));
        first.is_some() && entries.iter().all(|entry| folder(entry, *depth) == first)
    };
    (0..).take_while(is_shared).count()
}

impl Entry {
    pub fn on_disk(&self) -> Option<&Path> {
        if let Origin::Disk(path) = &self.origin { Some(path) } else { None }
    }

    pub fn read<T>(&self, take: impl FnOnce(io::Result<&mut dyn BufRead>) -> T) -> T {
        match &self.origin {
            Origin::Disk(path) => match File::open(path) {
                Ok(file) => take(Ok(&mut BufReader::new(file))),
                Err(error) => take(Err(error)),
            },
            Origin::Zip(zip, index) => archive::read(&mut zip.clone(), *index, take),
            Origin::Link => {
                take(Err(io::Error::other("a link is never followed, so put a copy in its place")))
            }
            Origin::EmptyFolder => take(Err(io::ErrorKind::NotFound.into())),
        }
    }
}
