//! Everything that differs between operating systems.

#[cfg_attr(target_os = "linux", path = "confine/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "confine/elsewhere.rs")]
#[cfg(unix)]
mod confine;
#[cfg(unix)]
mod launcher;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod native;
#[cfg(unix)]
mod warden;

use std::io::IsTerminal;
use std::path::PathBuf;

use etcetera::BaseStrategy;
pub use native::{
    Family, PYTHON, Sandbox, ending, file_number, has_other_names, has_unread_input,
    make_executable, prepare_terminal, run_as_helper,
};
use serde::{Deserialize, Serialize};

/// What a student's program may use.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    /// Of processor time, which a busy computer does not use up.
    pub seconds: u64,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix limits memory"))]
    pub memory_bytes: u64,
    pub file_bytes: u64,
}

/// The files that a confined program can reach, beside the system's own programs and libraries.
#[derive(Clone, Debug)]
#[cfg_attr(not(unix), expect(dead_code, reason = "Windows confines nothing"))]
pub struct Reach {
    pub scratch: PathBuf,
    pub readable: Vec<PathBuf>,
}

/// What this computer cannot do to a program.
#[derive(Debug, Deserialize, Serialize)]
pub struct Shortfalls {
    /// Why files and the network cannot be closed.
    pub confinement: Option<String>,
    /// The names of the limits that cannot be set.
    pub limits: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
pub enum Ending {
    Success,
    Failure,
    Crash,
    OutOfTime,
    /// By the warden, or by a system that is short of memory.
    Killed,
}

pub fn is_capable_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("fairground"))
}
