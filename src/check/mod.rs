//! Judging a whole program by a problem, whatever its own words and questions are.

mod answers;
mod built_in;
mod craps;
mod judge;
mod manners;
mod multiplier;
mod problem;
mod problem_file;

pub use answers::last_line;
pub use built_in::{NAMES, file_of};
use manners::Typist;
pub use multiplier::Mistake;
pub use problem::{Case, Method, Problem};

use crate::limits::Limit;
use crate::limits::programs::{CRAPS_OUTPUT_BYTES, OUTPUT_BYTES, USUAL_SECONDS};
use crate::outcome::{Judged, Reason};
use crate::running::{
    Language, Launcher, OwnRunner, Program, Run, Runner, SourceFile, error_line, hindrance_of,
};
use crate::work::Meter;

const NEEDS_THE_TERMINAL: &str =
    "only Python is run here; `fairground grade` runs other languages, in a terminal";

pub struct Checker {
    pub problem: Problem,
    /// The processor time of one run, before the problem's patience.
    pub seconds: u64,
    /// The other readings of the Multiplier's rules that pass.
    pub accepted: Vec<Mistake>,
}

/// A student's program among their files.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub main: &'a SourceFile,
    /// Its Python, with what that imports.
    pub program: &'a Program,
    pub files: &'a [SourceFile],
}

pub struct Examined<'a> {
    /// Unmarked cases that were not run are missing.
    pub cases: Vec<(&'a Case, Judged)>,
    pub transcript: String,
}

impl Checker {
    pub fn new(problem: Problem) -> Self {
        Self { problem, seconds: USUAL_SECONDS, accepted: Vec::new() }
    }

    /// The error says why it was not run at all. After an interruption the result means nothing.
    pub fn examine(
        &self,
        entry: Entry<'_>,
        launcher: Option<&dyn Launcher>,
        meter: &Meter,
    ) -> Result<Examined<'_>, Judged> {
        let is_python = entry.main.is_python();
        if self.problem.method == Method::Multiplier {
            if !is_python {
                let why = "only a Multiplier in Python can be played";
                return Err(Judged::review(Reason::NotRun, why));
            }
            let run = start(entry.program, Limit::GoalBytes)?;
            let (judged, transcript) = multiplier::judge(run, self.seconds, &self.accepted, meter);
            return Ok(Examined {
                cases: self.problem.cases.iter().zip(judged).collect(),
                transcript,
            });
        }
        let most_bytes =
            if self.problem.method == Method::Craps { CRAPS_OUTPUT_BYTES } else { OUTPUT_BYTES };
        let as_a_process = || {
            let launcher = launcher.ok_or(Judged::review(Reason::NotRun, NEEDS_THE_TERMINAL))?;
            Ok(self.try_cases(&*launcher.build(entry.main, entry.files, most_bytes)?, entry))
        };
        if !is_python || launcher.is_some_and(|own| own.has_command_for(Language::Python)) {
            return as_a_process();
        }
        let run = start(entry.program, Limit::VariableBytes)?;
        let examined = self.try_cases(&OwnRunner::new(run, most_bytes, meter), entry);
        let lacks = |(case, judged): &(&Case, Judged)| {
            case.is_marked && matches!(judged.reason, Reason::Unsupported | Reason::NeedsALibrary)
        };
        if !examined.cases.iter().any(lacks) {
            return Ok(examined);
        }
        Ok(as_a_process().unwrap_or(examined))
    }

    /// Hidden cases are run last, so that a program cannot keep one and show it in another run.
    fn try_cases(&self, runner: &dyn Runner, entry: Entry<'_>) -> Examined<'_> {
        let Self { problem, seconds, .. } = self;
        let (marked, unmarked): (Vec<&Case>, Vec<&Case>) =
            problem.cases.iter().partition(|case| case.is_marked);
        let (hidden, shown): (Vec<&Case>, Vec<&Case>) =
            marked.into_iter().partition(|case| case.is_hidden);
        let plain = Typist::new(runner, seconds * problem.patience);
        let (typist, judged) = match problem.method {
            Method::Craps => craps::judge(plain, entry.files),
            _ => judge::marked(problem, plain, &shown),
        };
        let values = |case: &Case| match problem.method {
            Method::Craps => vec![craps::FIRST_SIZE.to_string()],
            _ => case.values.clone(),
        };
        let mut cases: Vec<(&Case, Judged)> = shown.iter().copied().zip(judged).collect();
        for (case, judged) in &mut cases {
            judged.scenario = Some(typist.scenario(&values(case)));
        }
        let worst = cases.iter().find(|(_, judged)| judged.reason != Reason::Right);
        let explained = worst.filter(|_| runner.explains());
        let transcript =
            explained.map(|(case, _)| typist.transcript(&values(case))).unwrap_or_default();
        let always_hangs = cases.iter().all(|(_, judged)| judged.reason == Reason::Timeout);
        if let Some((_, timeout)) = cases.first().filter(|_| always_hangs).cloned() {
            cases.extend(hidden.into_iter().map(|case| (case, timeout.clone())));
            return Examined { cases, transcript };
        }
        cases.extend(unmarked.into_iter().map(|case| (case, judge::unmarked(typist, case))));
        if !hidden.is_empty() {
            // An output is read beside those of the other cases.
            let (_, judged) = judge::marked(problem, plain, &[&hidden[..], &shown].concat());
            cases.extend(hidden.into_iter().zip(judged));
        }
        Examined { cases, transcript }
    }
}

fn start(program: &Program, memory: Limit) -> Result<Run, Judged> {
    Run::new(program, memory).map_err(|error| {
        hindrance_of(&error)
            .unwrap_or_else(|| Judged::fail(Reason::CompileError, error_line(&error)))
    })
}
