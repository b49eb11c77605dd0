//! Windows, where a student's program gets limits on time and output, and nothing else.

use std::ffi::OsString;
use std::io;
use std::process::{Child, ChildStdin, Command, ExitCode, ExitStatus};

use tempfile::TempDir;

use super::{Ending, Quota, Reach, Shortfalls};

pub const PYTHON: &[&str] = &["py", "python"];

pub fn prepare_terminal() {
    #[cfg(windows)]
    colored::control::set_virtual_terminal(true).ok();
}

/// Where students' programs run.
pub struct Sandbox {
    pub folder: TempDir,
    pub is_confined: bool,
}

impl Sandbox {
    pub fn open(is_confined: bool) -> io::Result<Self> {
        Ok(Self { folder: TempDir::with_prefix("fairground-check-")?, is_confined })
    }

    pub fn shortfalls(&self, _: Quota) -> io::Result<Shortfalls> {
        Ok(Shortfalls {
            confinement: Some("only Linux can do that".into()),
            limits: ["processor time", "memory", "the number of processes"].map(Into::into).into(),
        })
    }

    pub fn start(
        &self,
        words: &[OsString],
        _: Quota,
        _: &Reach,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<Family> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        prepare(command.args(arguments));
        command.spawn().map(|head| Family { head })
    }
}

/// A program and whatever it starts. Dropping it ends those that still descend from it.
pub struct Family {
    pub head: Child,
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

pub fn ending(status: ExitStatus) -> Ending {
    if status.success() { Ending::Success } else { Ending::Failure }
}

pub fn run_as_helper() -> Option<ExitCode> {
    None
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
