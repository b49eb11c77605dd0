//! Files, streams, signals and processes: the program's dealings with the computer.

mod console;
pub mod files;
pub mod homework_files;
pub mod homework_list;
mod host;
pub mod monitor;
pub mod platform;
mod recording_file;
pub mod saved_games;

pub use console::Console;
pub use host::ConsoleHost;
pub use recording_file::RecordingFile;
