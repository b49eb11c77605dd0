//! Reading and writing whole files.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::platform;
use crate::limits::Limit;
use crate::outcome::{FileError, FileFault};
use crate::render::words::reason;
use crate::text::{self, Source, closest};

/// How many neighbours of a missing file are compared with its name.
const MOST_NEIGHBOURS: usize = 2_000;
const START_BYTES: u64 = 4096;

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn read_error(path: &Path, error: &io::Error) -> FileError {
    match error.kind() {
        _ if path.is_dir() && error.kind() != ErrorKind::PermissionDenied => FileFault::IsFolder,
        // Windows calls a wildcard that matched nothing an invalid name.
        ErrorKind::NotFound | ErrorKind::InvalidFilename => {
            FileFault::NotFound { suggestion: similar_file(path) }
        }
        _ => FileFault::CannotRead(reason(error)),
    }
    .at(path)
}

pub fn write_error(path: &Path, error: &io::Error) -> FileError {
    match error.kind() {
        _ if path.is_dir() => FileFault::IsFolder,
        ErrorKind::AlreadyExists => FileFault::Exists,
        ErrorKind::NotFound => FileFault::NoFolder,
        _ => FileFault::CannotWrite(reason(error)),
    }
    .at(path)
}

fn similar_file(path: &Path) -> Option<String> {
    let entries = fs::read_dir(folder_of(path)).ok()?.take(MOST_NEIGHBOURS);
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    let wanted = path.file_name()?.to_str()?;
    let near = closest(wanted, names.iter().map(String::as_str).filter(|&name| name != wanted))?;
    Some(path.with_file_name(near).display().to_string())
}

pub fn open(path: &Path) -> Result<File, FileError> {
    if path.is_dir() {
        return Err(FileFault::IsFolder.at(path));
    }
    File::open(path).map_err(|error| read_error(path, &error))
}

pub fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    let too_large = |limit| FileFault::TooLarge(limit).at(path);
    limit.check(file.metadata().map_or(0, |about| about.len())).map_err(too_large)?;
    // A device or a pipe has no size, and perhaps no end.
    file.take(limit.max() + 1).read_to_end(&mut bytes).map_err(|error| read_error(path, &error))?;
    limit.check(bytes.len()).map_err(too_large)?;
    Ok(bytes)
}

pub fn read(path: &Path, limit: Limit) -> Result<Source, FileError> {
    let text = text::decode(&read_bytes(path, limit)?)
        .map_err(|error| FileFault::NotText(error).at(path))?;
    let mut source = Source::new(path.display().to_string(), text);
    source.folder = path.parent().map(PathBuf::from).unwrap_or_default();
    Ok(source)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Finds out before long work whether [`write`] would be refused.
pub fn check_can_write(path: &Path, existing: Existing) -> Result<(), FileError> {
    let fault = match existing {
        _ if path.is_dir() => FileFault::IsFolder,
        _ if !folder_of(path).is_dir() => FileFault::NoFolder,
        Existing::Keep if path.is_file() => FileFault::Exists,
        _ => return Ok(()),
    };
    Err(fault.at(path))
}

/// Writes all of a file or none of it. One that is replaced keeps its permissions and links.
pub fn write(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), FileError> {
    let target = path.canonicalize().unwrap_or(path.to_owned());
    check_can_write(path, existing)?;
    write_by_way_of(folder_of(&target), &target, bytes, existing)
        .map_err(|error| write_error(path, &error))
}

/// The same, for a folder that is handed out: a run that is killed leaves its draft outside it.
pub fn write_among(
    folder: &Path,
    path: &Path,
    bytes: &[u8],
    existing: Existing,
) -> Result<(), FileError> {
    check_can_write(path, existing)?;
    let target = path.canonicalize().unwrap_or(path.to_owned());
    write_by_way_of(&folder.join(".."), &target, bytes, existing)
        .or_else(|_| write(path, bytes, existing))
}

fn write_by_way_of(
    drafts: &Path,
    target: &Path,
    bytes: &[u8],
    existing: Existing,
) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    if old.as_ref().map_or(target.is_symlink(), |old| !old.is_file()) {
        // A device, or a link to a file that is yet to be, must stay what it is.
        return fs::write(target, bytes);
    }
    let create = |draft: &Path| File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".fairground").make_in(drafts, create)?;
    old.iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
    draft.as_file_mut().write_all(bytes)?;
    if old.as_ref().is_some_and(platform::has_other_names) {
        // Its other names must see the new text too. The draft has shown that there is room for it.
        draft.close()?;
        let mut file = File::options().write(true).open(target)?;
        file.write_all(bytes)?;
        return file.set_len(bytes.len() as u64);
    }
    match existing {
        Existing::Keep => draft.persist_noclobber(target)?,
        Existing::Replace => draft.persist(target)?,
    };
    Ok(())
}

/// The same for all names of one file, also of one that is yet to be written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    Number(u64, u64),
    Path(PathBuf),
}

pub fn identity(path: &Path) -> Identity {
    let unwritten = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    match fs::metadata(path).ok().and_then(|about| platform::file_number(&about)) {
        Some((device, number)) => Identity::Number(device, number),
        None => {
            Identity::Path(path.canonicalize().ok().or_else(unwritten).unwrap_or(path.to_owned()))
        }
    }
}

/// The first few lines of a text file. Empty for anything else.
pub fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    path.is_file()
        .then(|| File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut bytes)));
    text::decode(&bytes).unwrap_or_default()
}

pub fn walk_error(folder: &Path, error: walkdir::Error) -> FileError {
    let path = error.path().unwrap_or(folder).to_owned();
    read_error(&path, &error.into())
}

/// The files under a folder, in order, without hidden ones. A linked folder is entered once.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let (mut entered, mut found) = (HashSet::new(), Vec::new());
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (!entry.file_type().is_dir() || entered.insert(identity(entry.path())))
    };
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        match entry {
            Ok(entry) => found.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error) if error.loop_ancestor().is_some() => {}
            // A link that leads nowhere is a file that cannot be read, which its reader will say.
            Err(error) if error.path().is_some_and(Path::is_symlink) => {
                found.extend(error.path().map(Path::to_owned))
            }
            Err(error) => return Err(walk_error(folder, error)),
        }
    }
    Ok(found)
}

/// `~` is the home folder, unless there is a folder of that name. A script's folder may precede it.
pub fn at_home(path: &Path) -> PathBuf {
    let tilde = path
        .ancestors()
        .find(|start| start.file_name().is_some_and(|name| name == "~") && !start.exists());
    let moved = || Some(std::env::home_dir()?.join(path.strip_prefix(tilde?).ok()?));
    moved().unwrap_or(path.to_owned())
}
