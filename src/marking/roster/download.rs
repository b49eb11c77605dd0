//! What a teacher gives to be marked: a file, a folder or a zip. A front end supplies the bytes.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::archive::{self, Archive, Sort};
use crate::outcome::FileFault;
use crate::render::words::reason;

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

pub trait Content: Read + Seek + Send {}

impl<T: Read + Seek + Send> Content for T {}

/// A file that is read only as far as it is needed, so that a large zip never fills the memory.
pub trait Stored: Send + Sync {
    fn open(&self) -> io::Result<Box<dyn Content>>;

    /// A number that no other file of the class has.
    fn identity(&self) -> u64;

    /// The files that lie beside it, if it was named by itself and they may be its helpers.
    fn neighbours(&self) -> Vec<(String, Arc<dyn Stored>)> {
        Vec::new()
    }
}

pub struct Upload {
    /// As the teacher knows it, for messages.
    pub path: PathBuf,
    pub name: String,
    pub holds: Holds,
}

pub enum Holds {
    /// `folder` is the name of the one that it lies in.
    Bytes { folder: String, stored: Arc<dyn Stored> },
    /// Each by its path inside the folder.
    Files(Vec<(String, Origin)>),
}

#[derive(Clone)]
pub enum Origin {
    File(Arc<dyn Stored>),
    /// With its place in the zip, and that file's identity.
    Zip(Archive, usize, u64),
    /// It may lead to a classmate's work or the teacher's files, so it is never followed.
    Link,
    EmptyFolder,
}

#[derive(Clone)]
pub struct Entry {
    /// With `/` between its parts. An empty folder's ends with one.
    pub path: String,
    /// Its path in the download, which stays when it is known by the student's own name for it.
    pub found_as: String,
    pub origin: Origin,
    /// When the course system says that it came, in a form that sorts as text. It may be empty.
    pub uploaded: String,
}

pub struct Download {
    /// Whose it is, if it turns out to be one student's.
    pub owner: String,
    pub is_zip: bool,
    pub entries: Vec<Entry>,
}

pub fn is_clutter(name: &str) -> bool {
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
    pub fn of(upload: &Upload) -> Self {
        let name: String = upload.name.nfc().collect();
        match &upload.holds {
            Holds::Files(found) => Self::new(name, false, found.clone()),
            Holds::Bytes { folder, stored } => {
                let entry = Entry::new(name, Origin::File(Arc::clone(stored)));
                Self { owner: folder.nfc().collect(), is_zip: false, entries: vec![entry] }
            }
        }
    }

    pub fn of_zip(name: &str, stored: &dyn Stored) -> Result<Self, FileFault> {
        let file = stored.open().map_err(|error| FileFault::CannotRead(reason(&error)))?;
        let (zip, listed) =
            archive::open(file).map_err(|error| FileFault::BadZip(error.to_string()))?;
        let found = listed.into_iter().map(|listed| match listed.sort {
            Sort::File => (listed.name, Origin::Zip(zip.clone(), listed.index, stored.identity())),
            Sort::Folder => (listed.name, Origin::EmptyFolder),
            Sort::Link => (listed.name, Origin::Link),
        });
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        Ok(Self::new(stem.nfc().collect(), true, found.collect()))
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
            Origin::EmptyFolder => Some(Entry::new(format!("{path}/"), Origin::EmptyFolder)),
            _ => Some(Entry::new(path.clone(), origin.clone())),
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
    pub fn new(path: String, origin: Origin) -> Self {
        Self { found_as: path.clone(), path, origin, uploaded: String::new() }
    }

    /// The same for as long as it is the same file.
    pub fn identity(&self) -> (u64, Option<usize>) {
        match &self.origin {
            Origin::File(stored) => (stored.identity(), None),
            Origin::Zip(_, index, zip) => (*zip, Some(*index)),
            Origin::Link | Origin::EmptyFolder => (0, None),
        }
    }

    pub fn neighbours(&self) -> Vec<Self> {
        let Origin::File(stored) = &self.origin else { return Vec::new() };
        stored
            .neighbours()
            .into_iter()
            .map(|(name, file)| Self::new(name, Origin::File(file)))
            .collect()
    }

    pub fn first_bytes(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read(|content| content?.take(most).read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    pub fn read<T>(&self, take: impl FnOnce(io::Result<&mut dyn BufRead>) -> T) -> T {
        match &self.origin {
            Origin::File(stored) => match stored.open() {
                Ok(file) => take(Ok(&mut BufReader::new(file))),
                Err(error) => take(Err(error)),
            },
            Origin::Zip(zip, index, _) => archive::read(&mut zip.clone(), *index, take),
            Origin::Link => {
                take(Err(io::Error::other("a link is never followed, so put a copy in its place")))
            }
            Origin::EmptyFolder => take(Err(io::ErrorKind::NotFound.into())),
        }
    }
}
