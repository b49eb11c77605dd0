//! `fairground test`: running scripts as a test suite.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use similar::TextDiff;

use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::render::words::counted;
use crate::render::{self, Page, Role, spans};
use crate::session::{Error, FileError, FileFault, Host, Outcome, Session, Setback, Sink};
use crate::system::files::{self, Existing};
use crate::system::{RecordingFile, monitor};
use crate::text::Source;
use crate::work::Meter;

const MOST_FAILURES_SHOWN: usize = 200;
const MOST_DIFF_LINES: usize = 200;

pub struct Script {
    pub path: PathBuf,
    /// Whether it was named itself, and not found in a folder.
    pub named: bool,
}

pub struct TestResult {
    pub path: PathBuf,
    pub checks: usize,
    pub failed: usize,
    failures: Vec<Arc<Outcome>>,
    diff: Vec<String>,
    compared: bool,
    updated: bool,
    time: Duration,
}

pub fn find(paths: &[PathBuf]) -> Result<Vec<Script>, FileError> {
    let is_test = |path: &PathBuf| {
        files::has_extension(path, "fair")
            && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"_"))
    };
    let mut scripts: Vec<Script> = Vec::new();
    for path in paths {
        let named = !path.is_dir();
        let found =
            if named { files::open(path).map(|_| vec![path.clone()])? } else { files::walk(path)? };
        let found = found
            .into_iter()
            .filter(is_test)
            .map(|path| path.strip_prefix(".").map_or(path.clone(), PathBuf::from));
        scripts.extend(found.map(|path| Script { path, named }));
    }
    let mut seen = std::collections::HashSet::new();
    scripts.retain(|script| seen.insert(script.path.clone()));
    Ok(scripts)
}

/// Keeps the text that a run would write to standard output, and its failures apart.
struct Capture {
    text: Option<String>,
    result: TestResult,
}

impl Host for Capture {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.result.checks += usize::from(matches!(**outcome, Outcome::Expect(_)));
        if outcome.is_failure() {
            self.result.fail(Arc::clone(outcome));
        } else if let Some(text) =
            self.text.as_mut().filter(|text| Limit::ScriptBytes.check(text.len()).is_ok())
        {
            *text += &render::plain(outcome);
        }
        ControlFlow::Continue(())
    }

    fn withhold(&mut self, outcome: &Arc<Outcome>) {
        self.result.checks += usize::from(matches!(**outcome, Outcome::Expect(_)));
    }

    fn goes_on_after(&self, setback: Setback) -> bool {
        setback == Setback::UnmetExpectation
    }

    fn read(&mut self, path: &Path, limit: Limit) -> Result<Source, FileError> {
        files::read(path, limit)
    }

    fn create(&mut self, path: &Path) -> Result<Box<dyn Sink>, FileError> {
        Ok(Box::new(RecordingFile::create(path)?))
    }
}

/// With `update`, a script that passes gets its `.out` file rewritten, or made if it was named.
pub fn run(script: &Script, rules: &Arc<Rules>, update: bool) -> TestResult {
    let (began, expected) = (Instant::now(), script.path.with_extension("out"));
    let compared = expected.exists() || (update && script.named);
    let result = TestResult {
        path: script.path.clone(),
        checks: 0,
        failed: 0,
        failures: Vec::new(),
        diff: Vec::new(),
        compared,
        updated: false,
        time: Duration::ZERO,
    };
    let mut capture = Capture { text: compared.then(String::new), result };
    let meter = Meter::unlimited(monitor::with_progress());
    let mut session =
        Session::new(Seed::from_number(0), Arc::clone(rules), meter, render::describe);
    let ran = files::read(&script.path, Limit::ScriptBytes)
        .map(|source| session.run_script(&Arc::new(source), &mut capture));
    let Capture { text, mut result } = capture;
    if let Err(error) =
        ran.and_then(|_| text.map_or(Ok(()), |text| result.compare(&text, &expected, update)))
    {
        result.fail(Arc::new(Error::unplaced(error).into()));
    }
    TestResult { time: began.elapsed(), ..result }
}

impl TestResult {
    pub fn passed(&self) -> bool {
        self.failed == 0 && self.diff.is_empty()
    }

    /// How the run compares with its `.out` file, if it has one.
    pub fn output(&self) -> Option<&'static str> {
        self.compared.then_some(if self.updated {
            "updated"
        } else if self.diff.is_empty() {
            "matches"
        } else {
            "differs"
        })
    }

    fn fail(&mut self, outcome: Arc<Outcome>) {
        self.failed += 1;
        self.failures.extend((self.failed <= MOST_FAILURES_SHOWN).then_some(outcome));
    }

    fn compare(&mut self, actual: &str, path: &Path, update: bool) -> Result<(), FileError> {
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
        let diff =
            TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&expected, &tidied);
        let unified =
            diff.unified_diff().header(&path.display().to_string(), "this run").to_string();
        self.diff = unified.lines().take(MOST_DIFF_LINES + 1).map(str::to_owned).collect();
        Ok(())
    }

    pub fn show(&self, page: &mut Page) {
        let status = if self.passed() { Role::Good.of("pass  ") } else { Role::Bad.of("FAIL  ") };
        let checks = match self.failed {
            0 => counted(self.checks, "check"),
            failed => counted(failed, "failure"),
        };
        let output = self.output().map(|state| format!(", output {state}")).unwrap_or_default();
        page.verbatim(spans![
            status,
            self.path.display().to_string(),
            Role::Faint.of(format!(" ({checks}{output})"))
        ]);
        page.indented(|page| self.details(page));
    }

    fn details(&self, page: &mut Page) {
        self.failures.iter().for_each(|failure| render::outcome(page, failure));
        if self.failed > self.failures.len() {
            page.say(format!("... and {} more", self.failed - self.failures.len()));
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
    }
}

pub fn junit(results: &[TestResult]) -> String {
    let mut suite = TestSuite::new("fairground");
    for result in results {
        let mut status = if result.passed() {
            TestCaseStatus::success()
        } else {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        };
        let mut page = Page::default();
        result.details(&mut page);
        let details = page.plain();
        let first_failure = details.lines().next().filter(|_| result.failed > 0);
        status.set_message(first_failure.unwrap_or("the output differs")).set_description(&details);
        let mut case = TestCase::new(result.path.display().to_string(), status);
        case.set_classname("fairground").set_time(result.time).set_assertions(result.checks);
        suite.add_test_case(case);
    }
    let mut report = Report::new("fairground");
    report.add_test_suite(suite);
    report.to_string().unwrap_or_default()
}
