//! Linux and macOS.

use std::ffi::OsString;
use std::fs::Metadata;
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use super::{LIMITED, Quota};

pub const PYTHON: &[&str] = &["python3", "python"];

/// The programs that were started on purpose, and are not strays.
static STARTED: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn started() -> MutexGuard<'static, Vec<Pid>> {
    STARTED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn prepare_terminal() {}

/// A program and whatever it starts. Dropping it ends them all.
pub struct Family {
    pub head: Child,
}

impl Family {
    /// Limits can only be set from inside without `unsafe`, so our own binary goes first.
    pub fn start(
        words: &[OsString],
        quota: Quota,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        let limits =
            [quota.seconds, quota.memory_bytes, quota.file_bytes].map(|limit| limit.to_string());
        command.arg(LIMITED).args(limits).arg("--").args(words).process_group(0);
        prepare(&mut command);
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid())).ok();
        let mut started = started();
        let head = command.spawn()?;
        started.push(Pid::from_child(&head));
        Ok(Self { head })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let pid = Pid::from_child(&self.head);
        process::kill_process_group(pid, Signal::KILL).ok();
        self.head.kill().and_then(|()| self.head.wait()).ok();
        let mut started = started();
        started.retain(|&other| other != pid);
        end_strays(&started);
    }
}

/// On Linux, a process that left its group is handed to us when its parent ends.
fn end_strays(started: &[Pid]) {
    const MOST_GENERATIONS: usize = 100;
    let parent_of = |pid: Pid| {
        let status =
            std::fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
        Pid::from_raw(status.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?)
    };
    for _ in 0..MOST_GENERATIONS {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let all =
            entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        let is_stray =
            |pid: &Pid| !started.contains(pid) && parent_of(*pid) == Some(process::getpid());
        let strays: Vec<Pid> = all.filter(is_stray).collect();
        if strays.is_empty() {
            return;
        }
        for stray in strays {
            process::kill_process(stray, Signal::KILL).ok();
            process::waitpid(Some(stray), process::WaitOptions::empty()).ok();
        }
    }
}

/// Takes on the limits and turns into the program. Returns only if that fails.
pub fn become_limited(quota: Quota, words: &[OsString]) -> io::Error {
    // Data is capped and not address space, of which Java reserves far more than it uses.
    let limits = [
        (Resource::Cpu, quota.seconds),
        (Resource::Data, quota.memory_bytes),
        (Resource::Fsize, quota.file_bytes),
        (Resource::Core, 0),
    ];
    for (resource, most) in limits {
        // This fails only where a stricter limit is already in force.
        process::setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) }).ok();
    }
    match words {
        [program, arguments @ ..] => Command::new(program).args(arguments).exec(),
        [] => io::ErrorKind::NotFound.into(),
    }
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
