//! Limits can only be set from inside without `unsafe`, so our own binary starts first, takes
//! them on, and then turns into the student's program.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use rustix::process::{self, Resource, Rlimit};

use super::{Quota, Reach, Shortfalls, confine};

/// The hidden subcommand.
pub const LAUNCHER: &str = "run-limited";

#[derive(Parser)]
pub struct Launcher {
    seconds: u64,
    memory_bytes: u64,
    file_bytes: u64,
    /// Without it, the program is not confined.
    #[arg(long)]
    scratch: Option<PathBuf>,
    #[arg(long)]
    readable: Vec<PathBuf>,
    /// Without any, it is a trial, which prints its shortfalls.
    #[arg(last = true)]
    words: Vec<OsString>,
}

pub fn command(words: &[OsString], quota: Quota, reach: Option<&Reach>) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    let limits = [quota.seconds, quota.memory_bytes, quota.file_bytes];
    command.arg(LAUNCHER).args(limits.map(|limit| limit.to_string()));
    if let Some(reach) = reach {
        command.arg("--scratch").arg(&reach.scratch);
        for path in &reach.readable {
            command.arg("--readable").arg(path);
        }
    }
    command.arg("--").args(words);
    Ok(command)
}

impl Launcher {
    /// Returns only from a trial, or if the program cannot be started.
    pub fn launch(self) -> io::Result<()> {
        let limits = self.take_on_limits();
        let reach = self.scratch.map(|scratch| Reach { scratch, readable: self.readable });
        let confinement =
            reach.and_then(|reach| confine::shut_in(&reach).err()).map(|error| error.to_string());
        match (&self.words[..], confinement) {
            ([], confinement) => {
                Ok(serde_json::to_writer(io::stdout(), &Shortfalls { confinement, limits })?)
            }
            (_, Some(reason)) => Err(io::Error::other(reason)),
            ([program, arguments @ ..], None) => Err(Command::new(program).args(arguments).exec()),
        }
    }

    /// The names of those that cannot be set.
    fn take_on_limits(&self) -> Vec<String> {
        let limit = |resource, soft: u64, hard: u64| {
            let allowed = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
            let (current, maximum) = (Some(soft.min(allowed)), Some(hard.min(allowed)));
            process::setrlimit(resource, Rlimit { current, maximum }).is_ok()
        };
        let attempts = [
            // The soft limit has a signal of its own, which tells it from a crash.
            ("processor time", limit(Resource::Cpu, self.seconds, self.seconds + 1)),
            // Data and not address space, of which Java reserves far more than it uses.
            ("memory", limit(Resource::Data, self.memory_bytes, self.memory_bytes)),
            ("the size of a file", limit(Resource::Fsize, self.file_bytes, self.file_bytes)),
            ("core dumps", limit(Resource::Core, 0, 0)),
            ("the number of processes", confine::bound_processes().is_ok()),
        ];
        attempts.iter().filter(|(_, is_set)| !is_set).map(|(name, _)| name.to_string()).collect()
    }
}
