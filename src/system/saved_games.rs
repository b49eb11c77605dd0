//! The folder in which each session at the prompt saves itself.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::files::write_error;
use super::recording_file::{continues, header_of, is_open};
use super::{RecordingFile, platform};
use crate::limits::Limit;
use crate::outcome::{FileError, FileFault};
use crate::text::has_extension;

fn folder() -> Option<PathBuf> {
    Some(platform::state_folder()?.join("games"))
}

/// With the time of its last command, the latest first.
fn all() -> Vec<(SystemTime, PathBuf)> {
    let entries = folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let games = entries.filter(|entry| has_extension(entry.path(), "jsonl"));
    let mut games: Vec<_> = games
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    games.sort_by(|one, other| other.cmp(one));
    games
}

/// The latest first.
pub fn paths() -> Vec<PathBuf> {
    all().into_iter().map(|(_, path)| path).collect()
}

pub fn holds(path: &Path) -> bool {
    path.parent() == folder().as_deref()
}

/// A full disk or a kill can leave a file with no more than its first line.
fn has_a_command(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| BufReader::new(file).split(b'\n').nth(1).is_some())
}

/// The latest game that no open prompt is playing, and its age.
pub fn latest() -> Option<(PathBuf, Duration)> {
    let (played, path) =
        all().into_iter().find(|(_, path)| !is_open(path) && has_a_command(path))?;
    Some((path, played.elapsed().unwrap_or_default()))
}

/// A homework is kept however old it is, unless a later game holds all of it.
fn can_go(game: &Path, later: &[PathBuf]) -> bool {
    let is_homework = header_of(game).is_some_and(|header| header.assignment.is_some());
    !is_open(game) && (!is_homework || later.iter().any(|later| continues(later, game)))
}

/// Makes the file for a new game, and removes the oldest to make room.
pub fn create() -> Result<(PathBuf, RecordingFile), FileError> {
    let folder = folder().ok_or_else(|| FileFault::NoFolder.at(Path::new("the saved game")))?;
    fs::create_dir_all(&folder).map_err(|error| write_error(&folder, &error))?;
    let (earlier, now) = (paths(), UNIX_EPOCH.elapsed().unwrap_or_default());
    let path = folder.join(format!("{}-{}.jsonl", now.as_micros(), std::process::id()));
    let file = RecordingFile::create(&path)?;
    for (index, old) in earlier.iter().enumerate().skip(Limit::SavedGames.max() as usize - 1) {
        if can_go(old, &earlier[..index]) {
            fs::remove_file(old).ok();
        }
    }
    Ok((path, file))
}
