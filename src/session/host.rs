//! What a session needs from the world around it.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::limits::Limit;
use crate::outcome::{Cause, FileError, FileFault, Notice, Outcome};
use crate::text::Source;

/// An open recording.
pub trait Sink: Send + Sync {
    /// Writes all of `text`, or none of it.
    fn append(&mut self, text: &str) -> Result<(), FileError>;

    fn clear(&mut self) -> Result<(), FileError>;

    /// Removes a file that was only just created.
    fn discard(self: Box<Self>);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    UnmetExpectation,
    Refusal,
}

/// What becomes of a question.
pub enum Reply {
    Line(String),
    EndOfInput,
    /// The answer comes with the next thing that is typed.
    Later,
}

pub trait Host {
    /// Breaks if nobody is listening any more.
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()>;

    /// Hears of an outcome that `quiet` hides.
    fn withhold(&mut self, _outcome: &Arc<Outcome>) {}

    fn notice(&mut self, _notice: Notice) {}

    /// Whether it writes the values of a `print`, and not only its text.
    fn writes_json(&self) -> bool {
        false
    }

    /// The seconds since 1970, if a person is watching.
    fn now(&self) -> Option<f64> {
        None
    }

    /// Waits, if a person is watching, until the time is up or they interrupt.
    fn sleep(&mut self, _seconds: f64) {}

    fn ask(&mut self, _question: &str) -> Result<Reply, Cause> {
        Err(Cause::NobodyToAsk)
    }

    /// A program's next random number, below `among`, unless it is left to chance.
    fn draw(&mut self, _among: u64) -> Option<u64> {
        None
    }

    fn goes_on_after(&self, _setback: Setback) -> bool {
        false
    }

    fn read(&mut self, path: &Path, _limit: Limit) -> Result<Source, FileError> {
        Err(FileFault::Forbidden.at(path))
    }

    /// Whether it keeps this file of code itself, so that the recording need not.
    fn keeps_file(&self, _name: &str) -> bool {
        false
    }

    /// A new file in which the session saves itself.
    fn create_saved_game(&mut self) -> Result<(PathBuf, Box<dyn Sink>), FileError> {
        Err(FileFault::Forbidden.at(Path::new("")))
    }

    fn create(&mut self, path: &Path) -> Result<Box<dyn Sink>, FileError> {
        Err(FileFault::Forbidden.at(path))
    }
}

/// Keeps every outcome that is shown, and has no files.
impl Host for Vec<Arc<Outcome>> {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.push(Arc::clone(outcome));
        ControlFlow::Continue(())
    }

    fn writes_json(&self) -> bool {
        true
    }
}

type ReadFile = fn(&Path, Limit) -> Result<Source, FileError>;

/// Keeps only the latest outcome, even one that `quiet` hides.
#[derive(Default)]
pub struct Latest {
    pub outcome: Option<Arc<Outcome>>,
    /// Without it there are no files, as for anything that a student may have written.
    pub read: Option<ReadFile>,
}

impl Host for Latest {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.withhold(outcome);
        ControlFlow::Continue(())
    }

    fn withhold(&mut self, outcome: &Arc<Outcome>) {
        self.outcome = Some(Arc::clone(outcome));
    }

    fn read(&mut self, path: &Path, limit: Limit) -> Result<Source, FileError> {
        self.read.ok_or_else(|| FileFault::Forbidden.at(path))?(path, limit)
    }
}
