//! Windows, where a student's program gets limits on time and output, but not on memory.

use std::ffi::OsString;
use std::io;
use std::process::{Child, ChildStdin, Command};

use super::Quota;

pub const PYTHON: &[&str] = &["py", "python"];

pub fn prepare_terminal() {
    #[cfg(windows)]
    colored::control::set_virtual_terminal(true).ok();
}

/// A program and whatever it starts. Dropping it ends those that still descend from it.
pub struct Family {
    pub head: Child,
}

impl Family {
    pub fn start(
        words: &[OsString],
        _: Quota,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        prepare(command.args(arguments));
        command.spawn().map(|head| Self { head })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if matches!(self.head.try_wait(), Ok(None)) {
            Command::new("taskkill")
                .args(["/T", "/F", "/PID", &self.head.id().to_string()])
                .output()
                .ok();
        }
        self.head.kill().and_then(|()| self.head.wait()).ok();
    }
}

pub fn become_limited(_: Quota, _: &[OsString]) -> io::Error {
    io::ErrorKind::Unsupported.into()
}

pub fn has_unread_input(_: &ChildStdin) -> bool {
    false
}

pub fn make_executable(_: &std::path::Path) -> io::Result<()> {
    Ok(())
}

pub fn file_number(_: &std::fs::Metadata) -> Option<(u64, u64)> {
    None
}

pub fn has_other_names(_: &std::fs::Metadata) -> bool {
    false
}
