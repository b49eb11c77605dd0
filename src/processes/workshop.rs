//! One student's scratch folder, and the surroundings that their program and its compiler get.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;

use super::tools::Tool;
use crate::system::platform::{Family, Quota, Reach, Sandbox};

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// What programs expect to find set. None of it is the teacher's.
const STAND_INS: [(&str, &str); 4] =
    [("LANG", "C.UTF-8"), ("TERM", "xterm"), ("USER", "student"), ("LOGNAME", "student")];
const SETTINGS: [(&str, &str); 2] = [("PYTHONIOENCODING", "utf-8"), ("NO_COLOR", "1")];

/// The folder goes when this does.
pub struct Workshop<'a> {
    sandbox: &'a Sandbox,
    pub tool: &'a Tool,
    scratch: TempDir,
}

impl<'a> Workshop<'a> {
    pub fn new(sandbox: &'a Sandbox, tool: &'a Tool) -> io::Result<Self> {
        let workshop = Self { sandbox, tool, scratch: TempDir::new_in(&sandbox.folder)? };
        fs::create_dir(workshop.files())?;
        Ok(workshop)
    }

    /// An absolute path, so that no name can be taken for an option.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Where the student's files lie, and the program runs.
    pub fn files(&self) -> PathBuf {
        self.path("files")
    }

    pub fn start(
        &self,
        words: &[OsString],
        quota: Quota,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<Family> {
        let reach =
            Reach { scratch: self.scratch.path().to_owned(), readable: self.tool.readable.clone() };
        let folders = self.tool.program.parent().into_iter().chain(SYSTEM_PATH.map(Path::new));
        let path = env::join_paths(folders).map_err(io::Error::other)?;
        self.sandbox.start(words, quota, &reach, |command| {
            if self.sandbox.is_confined {
                command.env_clear().envs(STAND_INS).envs(self.tool.environment.clone());
                command.env("PATH", path).env("HOME", self.files());
            }
            prepare(command.current_dir(self.files()).env("TMPDIR", self.files()).envs(SETTINGS));
        })
    }
}
