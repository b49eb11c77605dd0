//! What a session needs from the world around it.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Cause, Outcome};
use crate::limits::Limit;
use crate::text::{Place, Source, TextError};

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

/// An open recording.
pub trait Sink: Send + Sync {
    /// Writes all of `text`, or none of it.
    fn append(&mut self, text: &str) -> Result<(), FileError>;

    /// Removes a file that was only just created.
    fn discard(self: Box<Self>);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    UnmetExpectation,
    Refusal,
}

/// News that is no outcome of a command.
#[derive(Clone, Debug)]
pub enum Notice {
    Recording(PathBuf),
    TooLongToGrade,
    /// The session is no longer saved by itself.
    NotSaved(Box<Cause>),
    /// Where `quit` stands, then each call and `source` that led to it.
    Quit(Vec<Place>),
    /// The outcomes from here to `RunEnds` are one `roll until`.
    RunBegins,
    RunEnds,
}

pub trait Host {
    /// Breaks if nobody is listening any more.
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()>;

    /// Hears of an outcome that `quiet` hides.
    fn withhold(&mut self, _outcome: &Arc<Outcome>) {}

    fn notice(&mut self, _notice: Notice) {}

    fn goes_on_after(&self, _setback: Setback) -> bool {
        false
    }

    fn read(&mut self, path: &Path, _limit: Limit) -> Result<Source, FileError> {
        Err(FileFault::Forbidden.at(path))
    }

    /// A new file in which the session saves itself.
    fn create_saved_game(&mut self) -> Result<(PathBuf, Box<dyn Sink>), FileError> {
        Err(FileFault::Forbidden.at(Path::new("")))
    }

    fn create(&mut self, path: &Path) -> Result<Box<dyn Sink>, FileError> {
        Err(FileFault::Forbidden.at(path))
    }
}

/// A host without files, which keeps the outcomes.
#[derive(Default)]
pub struct Collector {
    pub outcomes: Vec<Arc<Outcome>>,
}

impl Host for Collector {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.outcomes.push(Arc::clone(outcome));
        ControlFlow::Continue(())
    }
}
