//! Where homework has been recorded at the prompt, so that it is found from any folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{files, platform};

const VERSION: u32 = 1;

/// One line of the list. Lines are only ever added, so two prompts cannot undo each other's.
#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    path: PathBuf,
}

fn list() -> Option<PathBuf> {
    Some(platform::state_folder()?.join("homework.jsonl"))
}

/// Some may have been moved or deleted since.
pub fn all() -> Vec<PathBuf> {
    let bytes = list().and_then(|list| fs::read(list).ok()).unwrap_or_default();
    let lines = bytes.split(|&byte| byte == b'\n');
    let entries = lines.filter_map(|line| serde_json::from_slice::<Entry>(line).ok());
    entries.filter(|entry| entry.version == VERSION).map(|entry| entry.path).collect()
}

/// A failure loses no work: the file is still found from its own folder.
pub fn add(recording: &Path) -> Option<()> {
    let (list, path) = (list()?, std::path::absolute(files::at_home(recording)).ok()?);
    if all().contains(&path) {
        return Some(());
    }
    let line = serde_json::to_string(&Entry { version: VERSION, path }).ok()? + "\n";
    fs::create_dir_all(list.parent()?).ok()?;
    File::options().append(true).create(true).open(list).ok()?.write_all(line.as_bytes()).ok()
}
