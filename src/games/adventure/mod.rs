//! A branching adventure, played from a story that is plain data.

mod check;
mod event;
mod fight;
mod format;
pub mod lint;
mod marks;
mod play;
mod story;

pub use event::{Event, Tactic};
pub use fight::Fight;
pub use format::{Choice, Link, Monster};
pub use play::{Action, Adventure, AdventureError, Turn};
pub use story::Story;
