//! Linux and macOS.

use std::ffi::OsString;
use std::fs::Metadata;
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitCode, ExitStatus};
use std::sync::Arc;

use clap::Parser;
use rustix::process::{self, Pid, Signal};
use tempfile::TempDir;

use super::launcher::{self, LAUNCHER, Launcher};
use super::warden::{self, FOLDER_PREFIX, WARDEN, Warden};
use super::{Ending, Quota, Reach, Shortfalls};

pub const PYTHON: &[&str] = &["python3", "python"];

pub fn prepare_terminal() {}

/// Where students' programs run. Nothing of them outlasts it.
pub struct Sandbox {
    warden: Arc<Warden>,
    pub folder: TempDir,
    pub is_confined: bool,
}

impl Sandbox {
    pub fn open(is_confined: bool) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        let folder = builder.prefix(FOLDER_PREFIX).permissions(PermissionsExt::from_mode(0o700));
        let folder = folder.tempdir()?;
        Ok(Self { warden: Arc::new(Warden::start(folder.path())?), folder, is_confined })
    }

    /// Found by a trial, in a process that runs no program.
    pub fn shortfalls(&self, quota: Quota) -> io::Result<Shortfalls> {
        let reach = Reach { scratch: self.folder.path().to_owned(), readable: Vec::new() };
        let trial = launcher::command(&[], quota, Some(&reach))?.output()?;
        Ok(serde_json::from_slice(&trial.stdout)?)
    }

    pub fn start(
        &self,
        words: &[OsString],
        quota: Quota,
        reach: &Reach,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<Family> {
        let mut command = launcher::command(words, quota, self.is_confined.then_some(reach))?;
        prepare(command.process_group(0));
        let family = Family { head: command.spawn()?, warden: self.warden.clone() };
        self.warden.watch(Pid::from_child(&family.head))?;
        Ok(family)
    }
}

/// A program and whatever it starts. Dropping it ends them all.
pub struct Family {
    pub head: Child,
    warden: Arc<Warden>,
}

impl Drop for Family {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.head);
        process::kill_process_group(group, Signal::KILL).ok();
        self.warden.forget(group).ok();
        self.head.kill().and_then(|()| self.head.wait()).ok();
    }
}

pub fn ending(status: ExitStatus) -> Ending {
    /// A shell adds this to the signal that ended its command.
    const SHELL_OFFSET: i32 = 128;
    let (out_of_time, killed) = (Signal::XCPU.as_raw(), Signal::KILL.as_raw());
    match status.signal() {
        Some(signal) if signal == out_of_time => Ending::OutOfTime,
        Some(signal) if signal == killed => Ending::Killed,
        Some(_) => Ending::Crash,
        None if status.success() => Ending::Success,
        None if status.code() == Some(SHELL_OFFSET + out_of_time) => Ending::OutOfTime,
        None => Ending::Failure,
    }
}

/// Does the work of the launcher or the warden, if this process was started as one.
pub fn run_as_helper() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1).peekable();
    match arguments.peek()?.to_str()? {
        WARDEN => warden::keep_watch(arguments.nth(1)?.as_ref()),
        LAUNCHER => {
            if let Err(error) = Launcher::parse_from(arguments).launch() {
                eprintln!("it cannot be started: {error}");
                return Some(ExitCode::FAILURE);
            }
        }
        _ => return None,
    }
    Some(ExitCode::SUCCESS)
}

/// Only Linux can tell.
pub fn has_unread_input(keyboard: &ChildStdin) -> bool {
    rustix::io::ioctl_fionread(keyboard).is_ok_and(|bytes| bytes > 0)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o700))
}

pub fn file_number(about: &Metadata) -> Option<(u64, u64)> {
    Some((about.dev(), about.ino()))
}

pub fn has_other_names(about: &Metadata) -> bool {
    about.nlink() > 1
}
