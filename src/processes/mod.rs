//! Building and running programs as confined processes: other languages, and Python that we lack.

mod blame;
mod command;
mod java;
mod process;
mod program;
mod runner;
mod tools;
mod workshop;

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use command::{OwnCommand, own_command};
use program::{BuildError, Program};
use runner::ProcessRunner;
use tools::Tools;
use workshop::Workshop;

use crate::limits::programs::{MEMORY_BYTES, OUTPUT_BYTES, USUAL_SECONDS};
use crate::outcome::{Judged, Reason};
use crate::render::errors::Explanation;
use crate::render::words::{code, listed, reason};
use crate::running::{Language, Launcher, Runner, SourceFile};
use crate::system::platform::{Quota, Sandbox};

#[derive(Default)]
pub struct Processes {
    is_confined: bool,
    /// Whether a note is written, which shows a run that went wrong.
    explains: bool,
    command: Option<OwnCommand>,
    /// Whether that command is for the usual languages too.
    pub runs_everything: bool,
    /// Nothing is set up until a program needs it.
    opened: OnceLock<Result<(Sandbox, Tools), Explanation>>,
    warnings: Mutex<BTreeSet<String>>,
}

impl Processes {
    pub fn new(
        command: Option<&str>,
        is_confined: bool,
        explains: bool,
    ) -> Result<Self, Explanation> {
        let mut processes = Self { is_confined, explains, ..Self::default() };
        if let Some(command) = command {
            let (_, tools) = processes.opened().map_err(Explanation::clone)?;
            processes.command = Some(own_command(command, tools)?);
        }
        Ok(processes)
    }

    /// For the teacher, once all programs have been run.
    pub fn warnings(&self) -> BTreeSet<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn warn(&self, warning: String) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    fn opened(&self) -> Result<&(Sandbox, Tools), &Explanation> {
        self.opened.get_or_init(|| self.open()).as_ref()
    }

    fn open(&self) -> Result<(Sandbox, Tools), Explanation> {
        let cannot_start = |error| {
            let message = format!("no program can be started: {}", reason(&error));
            Explanation::new(message, "check that the folder for temporary files can be written")
        };
        let sandbox = Sandbox::open(self.is_confined).map_err(cannot_start)?;
        let quota =
            Quota { seconds: USUAL_SECONDS, memory_bytes: MEMORY_BYTES, file_bytes: OUTPUT_BYTES };
        let shortfalls = sandbox.shortfalls(quota).map_err(cannot_start)?;
        if let Some(reason) = shortfalls.confinement.filter(|_| self.is_confined) {
            return Err(Explanation::new(
                format!("programs cannot be kept from your files and the network here: {reason}"),
                "check them on another computer, or add `--unconfined` if you trust every one",
            ));
        }
        if !shortfalls.limits.is_empty() {
            self.warn(format!(
                "This computer set no limit on {}.",
                listed(shortfalls.limits, "or")
            ));
        }
        let tools = Tools::new(sandbox.folder.path());
        Ok((sandbox, tools))
    }
}

impl Launcher for Processes {
    fn has_command_for(&self, language: Language) -> bool {
        self.command.is_some() && (self.runs_everything || language == Language::Other)
    }

    fn build(
        &self,
        main: &SourceFile,
        files: &[SourceFile],
        most_bytes: u64,
    ) -> Result<Box<dyn Runner + '_>, Judged> {
        let (sandbox, tools) = self.opened().map_err(|why| {
            self.warn(format!("{}.", why.in_one_line()));
            Judged::review(Reason::NotRun, "it cannot be run safely on this computer")
        })?;
        let is_wanted = main.language.is_some_and(|language| self.has_command_for(language));
        let command = self.command.as_ref().filter(|_| is_wanted);
        let tool = match command {
            Some(command) => &command.tool,
            None => tools.for_language(main.language).map_err(|tool| {
                let missing = format!("{} is not installed", code(tool));
                let way_out = "Install it and mark again.";
                self.warn(format!(
                    "{missing}, so programs that need it are left for review. {way_out}"
                ));
                Judged::review(Reason::NotRun, "the tool that it needs is not installed")
            })?,
        };
        let words = command.map(|command| &*command.words);
        let workshop = Workshop::new(sandbox, tool).map_err(BuildError::Io);
        match workshop.and_then(|workshop| Program::build(workshop, main, files, words)) {
            Ok(program) => {
                Ok(Box::new(ProcessRunner::new(program, files, most_bytes, self.explains)))
            }
            Err(BuildError::DoesNotCompile(output)) => {
                Err(blame::of_compile_error(main.language, &output, &tool.title))
            }
            Err(BuildError::Io(error)) => Err(Judged::review(Reason::NotRun, reason(&error))),
        }
    }
}
