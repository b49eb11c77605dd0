//! `fairground test`.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::args::TestArgs;
use super::{Abort, ExitStatus, Finished, assign, if_exists};
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::render::errors::Explanation;
use crate::render::words::counted;
use crate::render::{Role, styled};
use crate::suite::{self, Plan, TestResult};
use crate::system::files::{self, Existing};
use crate::system::{Console, monitor};
use crate::text::json_line;
use crate::work::Halt;

const NOT_A_REPORT: &str = "it is not an earlier JUnit report, so pick another name";

/// CI runs the same command again and again, so an earlier report is replaced, but nothing else is.
fn treatment_of(report: &Path) -> Existing {
    let is_a_report =
        |text: &str| text.is_empty() || (text.starts_with("<?xml") && text.contains("<testsuite"));
    super::existing(
        report.is_file()
            && files::read(report, Limit::ScriptBytes)
                .is_ok_and(|earlier| is_a_report(&earlier.text)),
    )
}

pub fn run(
    args: &TestArgs,
    rules: Arc<Rules>,
    rules_file: Option<&Path>,
    console: &mut Console,
) -> Finished {
    let seeds = match &args.seed {
        Some(text) => vec![Seed::typed(text)?],
        None => args.seeds.clone().unwrap_or(0..=0).map(Seed::from_number).collect(),
    };
    if args.update && !seeds.contains(&Seed::from_number(0)) {
        return Err(super::wrong_call(
            "a `.out` file holds the output on seed 0",
            "leave out the seed to update it",
        ));
    }
    let assignment = args
        .assignment
        .as_deref()
        .map(|path| Ok::<_, Abort>((path, assign::read(path, ExitStatus::WrongCall)?)));
    let plan = Plan {
        assignment: assignment.transpose()?,
        rules,
        rules_file,
        seeds,
        update: args.update,
        fails_fast: args.fail_fast,
        is_strict: args.strict,
    };
    let (scripts, warnings) = suite::find(&args.paths, args.filter.as_deref().unwrap_or_default())?;
    if let Some(path) = &args.junit {
        files::check_can_write(path, treatment_of(path))
            .map_err(|error| if_exists(error, NOT_A_REPORT))?;
    }
    let mut results: Vec<TestResult> = Vec::new();
    for script in &scripts {
        let result = plan.run(script);
        if monitor::interrupted() {
            return Err(Halt::Interrupted.into());
        }
        let facts = json!({
            "kind": "test",
            "file": result.path.to_string_lossy(),
            "passed": result.passed(),
            "checks": result.checks,
            "failures": result.failed,
            "output": result.output(),
            "failed_seeds": result.failed_seeds,
            "warnings": result.warnings,
        });
        console.report(|| json_line(&facts), |page| result.show(page));
        if console.json && !(result.passed() && result.warnings.is_empty()) {
            console.complain(|page| result.show(page));
        }
        let stops = args.fail_fast && !result.passed();
        results.push(result);
        if stops {
            break;
        }
    }
    console.complain(|page| warnings.iter().for_each(|warning| page.warn(warning)));
    if let Some(path) = &args.junit {
        files::write(path, suite::junit(&results).as_bytes(), treatment_of(path))?;
    }
    if results.is_empty() {
        let help = if args.filter.is_some() {
            "`--filter` looks for its text in each test's path"
        } else {
            "a test is a `.fair` file whose name does not start with `_`"
        };
        console.complain(|page| Explanation::new("no tests were found", help).show(page));
        return Ok(ExitStatus::Failure);
    }
    let failed = results.iter().filter(|result| !result.passed()).count();
    console.remark(|page| {
        let verdict = if failed == 0 {
            Role::Good.of("all passed")
        } else {
            Role::Bad.of(format!("{failed} failed"))
        };
        page.verbatim("");
        let unrun = Some(scripts.len() - results.len())
            .filter(|&unrun| unrun > 0)
            .map(|unrun| format!(", {unrun} not run"));
        let doubts =
            warnings.len() + results.iter().map(|result| result.warnings.len()).sum::<usize>();
        let effect = if args.strict {
            "`--strict` makes that a failure"
        } else {
            "`--strict` would make that a failure"
        };
        let doubts = (doubts > 0).then(|| format!(" {}; {effect}.", counted(doubts, "warning")));
        page.say(styled![
            format!("{}: ", counted(scripts.len(), "test")),
            verdict,
            unrun.unwrap_or_default(),
            ".",
            doubts.unwrap_or_default()
        ]);
        if args.update && scripts.iter().all(|script| !script.path.with_extension("out").exists()) {
            page.say("There is no `.out` file to update. To make one, name the script itself.");
        }
    });
    Ok(if failed == 0 && (warnings.is_empty() || !args.strict) {
        ExitStatus::Success
    } else {
        ExitStatus::Failure
    })
}
