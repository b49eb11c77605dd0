//! A branching adventure, played from a story that is plain data.

mod check;
mod fight;
pub mod lint;
mod marks;
mod play;
mod story;

pub use fight::{Fight, Tactic};
pub use play::{Action, Adventure, AdventureError, Event, Turn};
pub use story::{Choice, Link, Monster, Story};
