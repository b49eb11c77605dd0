//! Finding a homework's recordings, and a place for a new one.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::recording_file::{continues, header_of, is_open};
use super::{homework_list, saved_games};
use crate::session::recording::Header;
use crate::text::has_extension;

/// Where a student will look for the file, the likelier first.
fn folders() -> impl DoubleEndedIterator<Item = PathBuf> {
    env::current_dir().ok().into_iter().chain(env::home_dir())
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(".jsonl")
}

/// In each folder, `name`, or that with a number if it is taken.
pub fn free_paths(name: &str) -> impl Iterator<Item = PathBuf> {
    folders().filter_map(move |folder| {
        let numbered = (2..).map(|copy| folder.join(format!("{}-{copy}.jsonl", stem(name))));
        std::iter::once(folder.join(name))
            .chain(numbered)
            .find(|path| path.symlink_metadata().is_err())
    })
}

/// The recordings of one homework by one player. Of two with the same work, the later is preferred.
pub struct Recordings(Vec<PathBuf>);

impl Recordings {
    /// Looks among the saved games, the listed files, and those whose names start as `name` does.
    pub fn find(name: &str, fits: impl Fn(&Header) -> bool) -> Self {
        let entries = folders().rev().flat_map(fs::read_dir).flatten().flatten();
        let mut named: Vec<PathBuf> = entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(stem(name)))
            .map(|entry| entry.path())
            .filter(|path| has_extension(path, "jsonl"))
            .collect();
        // A file that has been gone on in comes before a student's spare copy of it.
        let listed = homework_list::all();
        named.retain(|path| !listed.contains(path));
        let all = saved_games::paths().into_iter().rev().chain(named).chain(listed);
        let is_one = |path: &PathBuf| match header_of(path) {
            Some(header) => fits(&header),
            // Windows lets nobody read a file that another prompt has locked.
            None => path.ends_with(name) && is_open(path),
        };
        Self(all.filter(is_one).collect())
    }

    /// Takes out the one that was played last, or another that holds all of its work.
    pub fn take_best(&mut self) -> Option<PathBuf> {
        let modified = |path: &&PathBuf| fs::metadata(path).and_then(|about| about.modified()).ok();
        let latest = self.0.iter().max_by_key(modified)?;
        let best = fullest(latest, &self.0).to_owned();
        self.0.retain(|path| *path != best);
        Some(best)
    }
}

fn fullest<'a>(start: &'a Path, others: &'a [PathBuf]) -> &'a Path {
    others.iter().fold(start, |best, other| if continues(other, best) { other } else { best })
}

/// The homework's own file, if a saved game is a copy of one. Going on in the copy would leave
/// the file to hand in behind.
pub fn original_of(saved_game: &Path) -> PathBuf {
    fullest(saved_game, &homework_list::all()).to_owned()
}
