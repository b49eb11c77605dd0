//! A short text that changes whenever a student's work does. Overrides store it.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Read};

use super::{Entry, Student};
use crate::dice::fnv1a;
use crate::limits::Limit;

/// Files that cannot be read are all alike.
fn digest(content: io::Result<&mut dyn BufRead>) -> u64 {
    let mut bytes = Vec::new();
    let read =
        content.and_then(|all| all.take(Limit::SubmittedBytes.max()).read_to_end(&mut bytes));
    read.map_or(0, |_| fnv1a(bytes))
}

/// It starts with a letter, so that a spreadsheet leaves it alone.
fn in_letters(digest: u64) -> String {
    format!("w{digest:016x}")
}

fn of_digests(digests: BTreeSet<u64>) -> String {
    in_letters(fnv1a(digests.into_iter().flat_map(u64::to_be_bytes)))
}

pub fn fingerprint_of<'a>(files: impl IntoIterator<Item = &'a [u8]>) -> String {
    of_digests(files.into_iter().map(|bytes| fnv1a(bytes.iter().copied())).collect())
}

impl Entry {
    pub fn fingerprint(&self) -> String {
        in_letters(self.read(digest))
    }
}

impl Student {
    /// The names and the order of the files do not count.
    pub fn fingerprint(&self) -> String {
        let mut digests = BTreeSet::new();
        self.each_file(&mut |_, content| {
            digests.insert(digest(content));
        });
        of_digests(digests)
    }
}
