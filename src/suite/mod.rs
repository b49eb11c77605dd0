//! `fairground test`: running scripts as a test suite.

mod capture;
mod doubts;
mod junit;
mod result;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use capture::Capture;
pub use junit::junit;
pub use result::TestResult;

use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::homework::{Assignment, Player};
use crate::limits::Limit;
use crate::outcome::{Cause, Error, FileError};
use crate::session::{Exit, Session};
use crate::system::{files, monitor};
use crate::text::has_extension;
use crate::work::Meter;

pub struct Script {
    pub path: PathBuf,
    /// Whether it was named itself, and not found in a folder.
    pub named: bool,
}

pub struct Plan<'a> {
    pub rules: Arc<Rules>,
    pub rules_file: Option<&'a Path>,
    pub assignment: Option<(&'a Path, Arc<Assignment>)>,
    pub seeds: Vec<Seed>,
    /// A script that passes gets its `.out` file rewritten, or made if it was named.
    pub update: bool,
    pub fails_fast: bool,
    pub is_strict: bool,
}

fn is_test(path: &Path) -> bool {
    has_extension(path, "fair")
        && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"_"))
}

/// The tests whose paths hold `filter`, each once, and a warning for each `.out` file without one.
pub fn find(paths: &[PathBuf], filter: &str) -> Result<(Vec<Script>, Vec<String>), FileError> {
    let (mut found, filter) = (Vec::new(), filter.to_lowercase());
    for path in paths {
        let named = !path.is_dir();
        let inside =
            if named { files::open(path).map(|_| vec![path.clone()])? } else { files::walk(path)? };
        found.extend(inside.into_iter().map(|path| Script {
            path: path.strip_prefix(".").map_or(path.clone(), PathBuf::from),
            named,
        }));
    }
    found.retain(|file| file.path.to_string_lossy().to_lowercase().contains(&filter));
    let compared: HashSet<PathBuf> = found
        .iter()
        .filter(|file| is_test(&file.path))
        .map(|file| file.path.with_extension("out"))
        .collect();
    let is_orphan = |file: &&Script| {
        !file.named && has_extension(&file.path, "out") && !compared.contains(&file.path)
    };
    let warnings = found.iter().filter(is_orphan).map(|file| doubts::orphan(&file.path)).collect();

    // Of a file and a link to it, the file is the test, since its `.out` lies beside it.
    let real: HashSet<_> = found
        .iter()
        .filter(|file| is_test(&file.path) && !file.path.is_symlink())
        .map(|file| files::identity(&file.path))
        .collect();
    let mut seen = HashSet::new();
    found.retain(|file| {
        let identity = files::identity(&file.path);
        is_test(&file.path)
            && !(file.path.is_symlink() && real.contains(&identity))
            && seen.insert(identity)
    });
    Ok((found, warnings))
}

impl Plan<'_> {
    pub fn run(&self, script: &Script) -> TestResult {
        let (began, mut result) = (Instant::now(), TestResult::new(&script.path, self.is_strict));
        if let Err(error) = self.run_each_seed(script, &mut result) {
            result.fail(&Error::unplaced(error).into());
        }
        let has_output = script.path.with_extension("out").exists();
        result.warn(
            (result.checks + result.failed == 0 && !has_output)
                .then(|| doubts::checks_nothing(&script.path)),
        );
        result.time = began.elapsed();
        result
    }

    fn run_each_seed(&self, script: &Script, result: &mut TestResult) -> Result<(), FileError> {
        let (source, expected) = (
            Arc::new(files::read(&script.path, Limit::ScriptBytes)?),
            script.path.with_extension("out"),
        );
        let meter = Meter::unlimited(monitor::with_progress());
        for seed in self.seeds.iter().take_while(|_| !monitor::interrupted()) {
            let (is_usual, failed_before) = (*seed == Seed::from_number(0), result.failed);
            let compares = is_usual && (expected.exists() || (self.update && script.named));
            result.repeat_with =
                (!is_usual || self.seeds.len() > 1).then(|| self.command_for(script, seed));
            let (player, meter) = (Player::new(seed.as_str()).ok(), meter.share(u64::MAX));
            let mut session = match &self.assignment {
                Some((_, assignment)) => assignment.begin(player.as_ref(), seed.clone(), meter),
                None => Session::new(seed.clone(), Arc::clone(&self.rules), meter),
            };
            let mut capture = Capture {
                result,
                text: compares.then(String::new),
                fails_fast: self.fails_fast,
                reached: HashSet::new(),
            };
            if let Some(Exit::Status(status)) = session.run_script(&source, &mut capture).early
                && status != 0
            {
                capture.result.fail(&Error::unplaced(Cause::Exited(status)).into());
            }
            if let Some(text) = capture.text {
                result.compared = true;
                result.compare(&text, &expected, self.update)?;
            }
            result.runs += 1;
            result
                .failed_seeds
                .extend((result.failed > failed_before).then(|| seed.as_str().to_owned()));
            if self.fails_fast && !result.passed() {
                break;
            }
        }
        Ok(())
    }

    fn command_for(&self, script: &Script, seed: &Seed) -> String {
        let word =
            |text: &str| shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from);
        let assignment = self.assignment.as_ref().map(|(path, _)| ("assignment", *path));
        let file = assignment.or(self.rules_file.map(|path| ("rules", path)));
        let rules = file
            .map(|(flag, path)| format!(" --{flag} {}", word(&path.to_string_lossy())))
            .unwrap_or_default();
        format!(
            "fairground test {} --seed {}{rules}",
            word(&script.path.to_string_lossy()),
            word(seed.as_str())
        )
    }
}
