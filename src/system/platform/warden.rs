//! A process that outlives ours. However we end, even by `kill -9`, its input closes: it then ends
//! every program and removes their folder. Until then it ends any that starts too many others.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use nix::unistd;
use rustix::process::{self, Pid, Signal};

use crate::limits::programs::MOST_PROCESSES;

/// The hidden subcommand.
pub const WARDEN: &str = "run-warden";
/// The warden removes no folder but one that was made for it.
pub const FOLDER_PREFIX: &str = "fairground-check-";
const BETWEEN_COUNTS: Duration = Duration::from_millis(10);

pub struct Warden(Child);

impl Warden {
    pub fn start(folder: &Path) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        // In a group of its own, it gets none of the terminal's signals.
        command.arg(WARDEN).arg(folder).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().map(Self)
    }

    pub fn watch(&self, group: Pid) -> io::Result<()> {
        self.tell(group.as_raw_pid())
    }

    pub fn forget(&self, group: Pid) -> io::Result<()> {
        self.tell(-group.as_raw_pid())
    }

    /// One write, so that the lines of two threads cannot mix.
    fn tell(&self, number: i32) -> io::Result<()> {
        let mut pipe = self.0.stdin.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        pipe.write_all(format!("{number}\n").as_bytes())
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        // Waiting closes its input.
        self.0.wait().ok();
    }
}

/// The life of the warden's own process.
pub fn keep_watch(folder: &Path) {
    if !folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(FOLDER_PREFIX)) {
        return;
    }
    let (sender, numbers) = mpsc::channel::<i32>();
    thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(|line| line.ok()?.parse().ok());
        lines.try_for_each(|number| sender.send(number))
    });
    let (mut groups, mut counted) = (HashSet::new(), Instant::now());
    loop {
        match numbers.recv_timeout(BETWEEN_COUNTS) {
            Ok(group @ 1..) => _ = groups.insert(group),
            Ok(negated) => _ = groups.remove(&-negated),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if counted.elapsed() >= BETWEEN_COUNTS {
            end_crowds(&groups);
            counted = Instant::now();
        }
    }
    groups.into_iter().for_each(end_group);
    // A program that is being ended may still finish making one file.
    if fs::remove_dir_all(folder).is_err() {
        thread::sleep(10 * BETWEEN_COUNTS);
        fs::remove_dir_all(folder).ok();
    }
}

fn end_crowds(groups: &HashSet<i32>) {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut sizes = HashMap::new();
    for group in processes.filter_map(group_of).filter(|group| groups.contains(group)) {
        let size = sizes.entry(group).or_insert(0);
        *size += 1;
        if *size == MOST_PROCESSES + 1 {
            end_group(group);
        }
    }
}

/// By `nix`, since `rustix` rules out the group 0 that the kernel's own threads have.
fn group_of(process: i32) -> Option<i32> {
    unistd::getpgid(Some(unistd::Pid::from_raw(process))).ok().map(unistd::Pid::as_raw)
}

fn end_group(group: i32) {
    if let Some(group) = Pid::from_raw(group) {
        process::kill_process_group(group, Signal::KILL).ok();
    }
}
