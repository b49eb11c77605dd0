//! What became of one test, over all its seeds.

use std::mem::replace;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token};

use super::doubts::{ScriptLine, line_of};
use crate::limits::Limit;
use crate::outcome::{FileError, FileFault, Outcome};
use crate::render::words::{counted, number, some_of};
use crate::render::{self, Page, Role, styled};
use crate::system::files::{self, Existing};

const MOST_LINES_SHOWN: usize = 100;
const MOST_SHOWN_OF_A_LINE: usize = 3;
const MOST_DIFF_LINES: usize = 200;

/// The failures of one line.
struct Failures {
    line: ScriptLine,
    count: usize,
    /// The first few, each with the command that repeats it.
    shown: Vec<(Outcome, Option<String>)>,
}

#[derive(Default)]
pub struct TestResult {
    pub path: PathBuf,
    pub checks: usize,
    pub failed: usize,
    pub failed_seeds: Vec<String>,
    pub warnings: Vec<String>,
    pub(super) runs: usize,
    pub(super) is_strict: bool,
    /// The command that repeats the run under way, if the seed is not the usual one.
    pub(super) repeat_with: Option<String>,
    pub(super) compared: bool,
    pub(super) time: Duration,
    failures: Vec<Failures>,
    diff: Vec<String>,
    updated: bool,
}

/// The start of a unified diff, with a few lines of context before each change.
fn differences(before: &str, after: &str) -> Vec<String> {
    let (input, mut shown) = (InternedInput::new(before, after), 0);
    let signed = |sign: char, lines: &[Token], range: Range<u32>| {
        let lines = lines[range.start as usize..range.end as usize].iter().take(MOST_DIFF_LINES);
        lines.map(|&line| format!("{sign}{}", input.interner[line].trim_end())).collect::<Vec<_>>()
    };
    let hunk = |Hunk { before, after }| {
        let context =
            before.start.saturating_sub(3).max(replace(&mut shown, before.end))..before.start;
        let heading = vec![format!("@@ line {} @@", context.start + 1)];
        let (kept, gone) =
            (signed(' ', &input.before, context), signed('-', &input.before, before));
        [heading, kept, gone, signed('+', &input.after, after)].concat()
    };
    Diff::compute(Algorithm::Myers, &input).hunks().flat_map(hunk).take(MOST_DIFF_LINES).collect()
}

impl TestResult {
    pub(super) fn new(path: &Path, is_strict: bool) -> Self {
        Self { path: path.to_owned(), is_strict, ..Self::default() }
    }

    pub fn passed(&self) -> bool {
        self.failed == 0 && self.diff.is_empty() && (self.warnings.is_empty() || !self.is_strict)
    }

    /// How the run compares with its `.out` file, if it has one.
    pub fn output(&self) -> Option<&'static str> {
        let compared = if self.diff.is_empty() { "matches" } else { "differs" };
        self.compared.then_some(if self.updated { "updated" } else { compared })
    }

    pub(super) fn warn(&mut self, warning: Option<String>) {
        let is_new = |warning: &String| {
            self.warnings.len() < MOST_LINES_SHOWN && !self.warnings.contains(warning)
        };
        self.warnings.extend(warning.filter(is_new));
    }

    pub(super) fn fail(&mut self, outcome: &Outcome) {
        let line = match outcome {
            Outcome::Expect(checked) => line_of(&checked.place),
            Outcome::Error(refused) => line_of(&refused.error.place),
            _ => return,
        };
        self.failed += 1;
        let at = self
            .failures
            .iter()
            .position(|known| known.line == line)
            .unwrap_or(self.failures.len());
        if at == self.failures.len() && at < MOST_LINES_SHOWN {
            self.failures.push(Failures { line, count: 0, shown: Vec::new() });
        }
        if let Some(failures) = self.failures.get_mut(at) {
            failures.count += 1;
            failures.shown.extend(
                (failures.count <= MOST_SHOWN_OF_A_LINE)
                    .then(|| (outcome.clone(), self.repeat_with.clone())),
            );
        }
    }

    pub(super) fn compare(
        &mut self,
        actual: &str,
        path: &Path,
        update: bool,
    ) -> Result<(), FileError> {
        Limit::ScriptBytes
            .check(actual.len())
            .map_err(|limit| FileFault::TooLarge(limit).at(path))?;
        // Editors change line ends and drop trailing blanks, and neither is a difference.
        let tidy = |text: &str| {
            text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>()
        };
        let expected = path.exists().then(|| files::read(path, Limit::ScriptBytes)).transpose()?;
        let (expected, tidied) = (expected.map(|source| tidy(&source.text)), tidy(actual));
        if expected.as_ref() == Some(&tidied) {
            return Ok(());
        }
        if update && self.failed == 0 {
            self.updated = true;
            return files::write(path, actual.as_bytes(), Existing::Replace);
        }
        let Some(expected) = expected else {
            self.compared = false;
            return Ok(());
        };
        let heading = [format!("--- {}", path.display()), "+++ this run".to_owned()];
        self.diff = heading.into_iter().chain(differences(&expected, &tidied)).collect();
        Ok(())
    }

    pub fn show(&self, page: &mut Page) {
        let status = if self.passed() { Role::Good.of("pass  ") } else { Role::Bad.of("FAIL  ") };
        let checks = match self.failed {
            0 => counted(self.checks, "check"),
            failed => counted(failed, "failure"),
        };
        let seeds = match (self.runs, self.failed_seeds.len()) {
            (0 | 1, _) => String::new(),
            (runs, 0) => format!(" on {} seeds", number(runs)),
            (runs, failed) => format!(" on {} of {} seeds", number(failed), number(runs)),
        };
        let output = self.output().map(|state| format!(", output {state}")).unwrap_or_default();
        page.verbatim(styled![
            status,
            self.path.display().to_string(),
            Role::Faint.of(format!(" ({checks}{seeds}{output})"))
        ]);
        page.indented(|page| self.details(page));
    }

    pub(super) fn details(&self, page: &mut Page) {
        for Failures { line: (file, line), count, shown } in &self.failures {
            for (outcome, command) in shown {
                render::outcome(page, outcome);
                command.iter().for_each(|command| {
                    page.verbatim(styled![
                        Role::Faint.of("  to repeat it: "),
                        Role::Command.of(command)
                    ])
                });
            }
            if *count > shown.len() {
                page.say(format!(
                    "... and {} at {file}:{line}",
                    counted(count - shown.len(), "more failure")
                ));
            }
        }
        if let elsewhere @ 1.. =
            self.failed - self.failures.iter().map(|failures| failures.count).sum::<usize>()
        {
            page.say(format!("... and {} on other lines", counted(elsewhere, "more failure")));
        }
        if self.failed_seeds.len() > 1 {
            page.say(format!("It fails on the seeds {}.", some_of(self.failed_seeds.iter())));
        }
        for line in self.diff.iter().take(MOST_DIFF_LINES) {
            let role = match line.as_bytes() {
                [b'+', ..] => Role::Good,
                [b'-', ..] => Role::Bad,
                _ => Role::Faint,
            };
            page.verbatim(role.of(line));
        }
        if !self.diff.is_empty() && self.failed == 0 {
            let cut = if self.diff.len() > MOST_DIFF_LINES { "The diff goes on. " } else { "" };
            page.say(format!("{cut}If this run is right, `--update` keeps it."));
        }

        self.warnings.iter().for_each(|warning| page.warn(warning));
    }
}
