//! Everything that differs between operating systems.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod native;

use std::io::IsTerminal;
use std::path::PathBuf;

use etcetera::BaseStrategy;
pub use native::{
    Family, PYTHON, become_limited, file_number, has_other_names, has_unread_input,
    make_executable, prepare_terminal,
};

/// The hidden subcommand through which a student's program is started under limits.
pub const LIMITED: &str = "run-limited";

/// What a student's program may use.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub seconds: u64,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix limits memory"))]
    pub memory_bytes: u64,
    pub file_bytes: u64,
}

pub fn is_capable_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("fairground"))
}
