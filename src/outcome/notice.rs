//! News that is no outcome of a command.

use std::path::PathBuf;

use super::Cause;
use crate::text::Place;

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
