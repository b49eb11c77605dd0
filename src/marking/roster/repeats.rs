//! The same work, handed in or downloaded more than once.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::download::Entry;
use crate::limits::Limit;
use crate::session::recording::starts_one;
use crate::text::{decode_anything, has_extension};

/// Each is compared with each, and all may be in memory at once.
const MOST_COMPARED: usize = 24;

/// A file that is read only if it has to be compared.
struct Compared {
    entry: Entry,
    /// `None` if it cannot be read, or is too large.
    bytes: OnceCell<Option<Vec<u8>>>,
}

impl Compared {
    fn bytes(&self) -> Option<&[u8]> {
        let read = || {
            let bytes = self.entry.first_bytes(Limit::SubmittedBytes.max() + 1).ok()?;
            Limit::SubmittedBytes.check(bytes.len()).ok().map(|()| bytes)
        };
        self.bytes.get_or_init(read).as_deref()
    }

    fn name(&self) -> String {
        self.entry.path.rsplit('/').next().unwrap_or_default().to_lowercase()
    }

    fn recording(&self) -> Option<String> {
        let text = decode_anything(self.bytes()?);
        starts_one(&text).then(|| text.trim().replace('\r', ""))
    }

    /// Whether it is the same file, or a recording that goes on from the other.
    fn holds_all_of(&self, other: &Self) -> bool {
        let are_recordings =
            [self, other].iter().all(|file| has_extension(&file.entry.path, "jsonl"));
        let goes_on = || {
            let (later, earlier) = (self.recording()?, other.recording()?);
            Some(later.starts_with(&earlier))
        };
        (self.name() == other.name() && self.bytes().is_some() && self.bytes() == other.bytes())
            || (are_recordings && goes_on() == Some(true))
    }
}

/// Leaves out each file that another holds all of.
pub fn each_once(files: Vec<Entry>) -> Vec<Entry> {
    if files.len() > MOST_COMPARED {
        return files;
    }
    let mut kept: Vec<Compared> = Vec::new();
    for entry in files {
        let file = Compared { entry, bytes: OnceCell::new() };
        match kept.iter_mut().find(|known| known.holds_all_of(&file)) {
            Some(known) => {
                known.entry.uploaded = file.entry.uploaded.max(known.entry.uploaded.clone());
            }
            None => {
                kept.retain(|known| !file.holds_all_of(known));
                kept.push(file);
            }
        }
    }
    kept.into_iter().map(|file| file.entry).collect()
}

/// Files that differ and have one name each get a folder, so that a teacher can tell them apart.
pub fn tell_apart(files: &mut [Entry]) {
    let mut namesakes: BTreeMap<String, Vec<&mut Entry>> = BTreeMap::new();
    for file in files {
        namesakes.entry(file.path.clone()).or_default().push(file);
    }
    for all in namesakes.into_values().filter(|all| all.len() > 1) {
        for (file, number) in all.into_iter().zip(1..) {
            file.path = format!("version {number}/{}", file.path);
        }
    }
}
