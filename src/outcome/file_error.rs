//! Why a file cannot be used.

use std::path::{Path, PathBuf};

use crate::limits::Limit;
use crate::text::TextError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    pub path: PathBuf,
    pub fault: FileFault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileFault {
    NotFound {
        suggestion: Option<String>,
    },
    /// A page has only the files that it was given.
    NotOpened,
    NoFolder,
    IsFolder,
    Exists,
    InUse,
    NotText(TextError),
    TooLarge(Limit),
    /// With what it is instead.
    BadZip(String),
    /// The operating system's own words.
    CannotRead(String),
    CannotWrite(String),
    /// This host has no files.
    Forbidden,
}

impl FileFault {
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}
