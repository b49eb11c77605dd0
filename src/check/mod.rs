//! `fairground check`: running students' own programs against the rules.

mod answers;
mod blame;
mod cases;
mod craps;
mod java;
mod judge;
mod marking;
mod multiplier;
mod problem;
mod process;
mod program;
mod sources;
mod tools;
mod workshop;

use std::collections::BTreeSet;

use cases::Case;
use judge::{Judged, Verdict};
pub use marking::show_cases;
use marking::{Examined, mark};
pub use multiplier::{MISTAKES, Mistake};
use problem::Method;
pub use problem::{FILES, Problem};
use program::{BuildError, Program};
use rayon::prelude::*;
use sources::{Collected, Language, SourceFile};
use tools::{Tool, Tools};
use workshop::Workshop;

use crate::limits::programs::{CRAPS_OUTPUT_BYTES, MEMORY_BYTES, OUTPUT_BYTES};
use crate::marking::report::Mark;
use crate::marking::roster::Student;
use crate::render::errors::Explanation;
use crate::render::words::{self, code, listed, shortened};
use crate::system::monitor;
use crate::system::platform::{Quota, Sandbox};
use crate::work::{Halt, Meter};

pub struct Checker {
    problem: Problem,
    quota: Quota,
    sandbox: Sandbox,
    tools: Tools,
    /// The limits that this computer cannot set.
    missing_limits: Vec<String>,
    command: Option<OwnCommand>,
    /// The other readings of the Multiplier's rules that pass.
    pub accepted: Vec<Mistake>,
    /// Whether a note is written, which shows a run that went wrong.
    pub explains: bool,
}

/// What `--run` asks for.
struct OwnCommand {
    words: Vec<String>,
    tool: Tool,
}

impl Checker {
    pub fn new(
        problem: Problem,
        seconds: u64,
        command: Option<&str>,
        is_confined: bool,
    ) -> Result<Self, Explanation> {
        let file_bytes =
            if problem.method == Method::Craps { CRAPS_OUTPUT_BYTES } else { OUTPUT_BYTES };
        let quota =
            Quota { seconds: seconds * problem.patience, memory_bytes: MEMORY_BYTES, file_bytes };
        let cannot_start = |error| {
            let message = format!("no program can be started: {}", words::reason(&error));
            Explanation::new(message, "check that the folder for temporary files can be written")
        };
        let sandbox = Sandbox::open(is_confined).map_err(cannot_start)?;
        let shortfalls = sandbox.shortfalls(quota).map_err(cannot_start)?;
        if let Some(reason) = shortfalls.confinement.filter(|_| is_confined) {
            return Err(Explanation::new(
                format!("programs cannot be kept from your files and the network here: {reason}"),
                "check them on another computer, or add `--unconfined` if you trust every one",
            ));
        }
        let tools = Tools::new(sandbox.folder.path());
        Ok(Self {
            problem,
            quota,
            command: command.map(|command| own_command(command, &tools)).transpose()?,
            sandbox,
            tools,
            missing_limits: shortfalls.limits,
            accepted: Vec::new(),
            explains: false,
        })
    }

    /// The marks, and warnings for the teacher.
    pub fn check<'s>(
        &self,
        students: &'s [Student],
        progress: &Meter,
    ) -> Result<(Vec<Mark<'s>>, Vec<String>), Halt> {
        // `--run` is for other languages. Where nobody used one, it is meant for the usual ones.
        let is_in_another_language = |student: &Student| {
            student.files.iter().filter_map(|file| Language::of(&file.path)).min()
                == Some(Language::Other)
        };
        let runs_everything = !students.iter().any(is_in_another_language);
        let task = progress.task(students.len() as u64);
        let examined = students.par_iter().with_max_len(1).map(|student| {
            task.advance(0)?;
            let examined = self.examine(student, runs_everything);
            task.advance(1).map(|()| examined)
        });
        let examined: Vec<Examined> = examined.collect::<Result<_, _>>()?;
        let missing: BTreeSet<&str> =
            examined.iter().filter_map(|examined| examined.missing_tool).collect();
        let warnings = missing.iter().map(|tool| {
            format!(
                "{} is not installed, so programs that need it are left for review. \
             Install it and check again.",
                code(tool)
            )
        });
        let mut warnings: Vec<String> = warnings.collect();
        if !self.missing_limits.is_empty() {
            let limits = listed(&self.missing_limits, "or");
            warnings.push(format!("This computer set no limit on {limits}."));
        }
        Ok((
            students
                .iter()
                .zip(examined)
                .map(|(student, examined)| mark(student, &self.problem, examined))
                .collect(),
            warnings,
        ))
    }

    fn examine(&self, student: &Student, runs_everything: bool) -> Examined {
        let everywhere = |judged: Judged| {
            self.problem
                .cases
                .iter()
                .filter(|case| case.is_marked)
                .map(|_| judged.clone())
                .collect()
        };
        let Collected { sources, others, unread } = sources::collect(student);
        let Some((main, is_a_guess)) =
            sources::choose(&sources, &self.problem.hints, self.command.is_some())
        else {
            let names = listed(sources.iter().map(|source| &source.name).chain(&others), "and");
            let found = if !unread.is_empty() {
                "none among the files that could be read".to_owned()
            } else if names.is_empty() {
                "no file was handed in".to_owned()
            } else {
                format!("only {}", shortened(&names, 200))
            };
            return Examined {
                judged: everywhere(Judged::new(Verdict::Review, "no_program", found)),
                unread,
                ..Examined::default()
            };
        };
        let mut examined =
            Examined { file: Some(main.name.clone()), is_a_guess, unread, ..Examined::default() };
        if self.problem.method == Method::Multiplier && main.language != Some(Language::Python) {
            examined.judged = everywhere(Judged::new(
                Verdict::Review,
                "not_run",
                "only a Multiplier in Python can be played",
            ));
            return examined;
        }
        let command = self
            .command
            .as_ref()
            .filter(|_| runs_everything || main.language == Some(Language::Other));
        let command = command.filter(|_| self.problem.method != Method::Multiplier);
        let tool = match command {
            Some(command) => Ok(&command.tool),
            None => self.tools.for_language(main.language),
        };
        let Ok(tool) = tool else {
            examined.missing_tool = tool.err();
            examined.judged = everywhere(Judged::new(Verdict::Review, "not_run", ""));
            return examined;
        };
        let words = command.map(|command| &*command.words);
        examined.judged = match self.build_and_run(tool, main, &sources, words) {
            Ok((judged, transcript)) => {
                examined.transcript = transcript;
                judged.into_iter().map(|judged| blame::unless_console(judged, &sources)).collect()
            }
            Err(BuildError::DoesNotCompile(output)) => {
                everywhere(blame::of_compile_error(main.language, &output, &tool.title))
            }
            Err(BuildError::Io(error)) => {
                everywhere(Judged::new(Verdict::Review, "not_run", words::reason(&error)))
            }
        };
        examined
    }

    fn build_and_run(
        &self,
        tool: &Tool,
        main: &SourceFile,
        sources: &[SourceFile],
        command: Option<&[String]>,
    ) -> Result<(Vec<Judged>, String), BuildError> {
        let program = Program::build(Workshop::new(&self.sandbox, tool)?, main, sources, command)?;
        if self.problem.method == Method::Multiplier {
            return Ok(multiplier::judge(&program, self.quota, &self.accepted)?);
        }
        let (marked, unmarked): (Vec<&Case>, Vec<&Case>) =
            self.problem.cases.iter().partition(|case| case.is_marked);
        let (manner, mut judged) = match self.problem.method {
            Method::Craps => {
                craps::judge(&program, self.quota).map(|(manner, judged)| (manner, vec![judged]))?
            }
            _ => judge::marked(&self.problem, &program, &marked, self.quota)?,
        };
        let worst = marked
            .iter()
            .zip(&judged)
            .find(|(_, judged)| judged.verdict != Verdict::Pass)
            .filter(|_| self.explains);
        let values = |case: &Case| {
            if self.problem.method == Method::Craps {
                vec!["1000".to_owned()]
            } else {
                case.values.clone()
            }
        };
        let transcript = worst
            .map(|(case, _)| manner.transcript(&program, &values(case), self.quota))
            .transpose()?;
        let always_hangs = judged.iter().all(|judged| judged.reason == "timeout");
        for case in unmarked.into_iter().take_while(|_| !always_hangs && !monitor::interrupted()) {
            judged.push(judge::unmarked(&program, manner, case, self.quota)?);
        }
        Ok((judged, transcript.unwrap_or_default()))
    }
}

/// Splits `--run` into words once, so that no file name ever meets a shell.
fn own_command(command: &str, tools: &Tools) -> Result<OwnCommand, Explanation> {
    const HELP: &str = "write it like `--run 'ruby {}'`, with `{}` as a word of its own";
    let mut words = shlex::split(command)
        .ok_or_else(|| Explanation::new("`--run` has a quote that is never closed", HELP))?;
    if !words.iter().any(|word| word.contains("{}")) {
        return Err(Explanation::new("`--run` has no `{}` to stand for the file", HELP));
    }
    if words.iter().any(|word| word.contains("{}") && word.contains(char::is_whitespace)) {
        let help = "a shell would act on a student's file name; pass it as an argument: \
             `sh -c 'ruby \"$0\"' {}`";
        return Err(Explanation::new("`--run` has `{}` inside a quoted command", help));
    }
    let mut tool = Tool::default();
    if !words[0].contains("{}") {
        tool = tools.named(&words[0]).ok_or_else(|| {
            Explanation::new(
                format!("`--run` names {}, which is not installed", code(&words[0])),
                "install it, or give its path",
            )
        })?;
        words[0] = tool.program.to_string_lossy().into_owned();
    }
    // Programs run in a scratch folder, where the teacher's relative paths would lead nowhere.
    for word in words.iter_mut().skip(1) {
        if let Ok(path) = std::path::absolute(&word)
            && path.is_file()
        {
            *word = path.display().to_string();
            tool.readable.push(path);
        }
    }
    Ok(OwnCommand { words, tool })
}
