//! One way to run a student's program: on our own machine, or through a [`Launcher`] as a process.

mod execution;
mod files;
mod machine;
mod own;
mod run;

pub use execution::{End, Execution, Launcher, Runner, Typing, without_terminal_codes};
pub use files::{Language, Order, Program, SourceFile};
pub use machine::{Machine, lacking};
pub use own::{OwnRunner, error_line, hindrance_of};
pub use run::{Event, Run, Shown, Stop};
