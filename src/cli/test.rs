//! `fairground test`.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::args::Test;
use super::{Finished, Status, if_exists};
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::render::errors::Explanation;
use crate::render::words::counted;
use crate::render::{Role, spans};
use crate::suite::{self, TestResult};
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

pub fn run(args: &Test, rules: &Arc<Rules>, console: &mut Console) -> Finished {
    let scripts = suite::find(&args.paths)?;
    if let Some(path) = &args.junit {
        files::check_can_write(path, treatment_of(path))
            .map_err(|error| if_exists(error, NOT_A_REPORT))?;
    }
    let mut results: Vec<TestResult> = Vec::new();
    for script in &scripts {
        let result = suite::run(script, rules, args.update);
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
        });
        console.report(|| json_line(&facts), |page| result.show(page));
        if console.json && !result.passed() {
            console.complain(|page| result.show(page));
        }
        results.push(result);
    }
    if let Some(path) = &args.junit {
        files::write(path, suite::junit(&results).as_bytes(), treatment_of(path))?;
    }
    if results.is_empty() {
        let help = "a test is a `.fair` file whose name does not start with `_`";
        console.complain(|page| Explanation::new("no tests were found", help).show(page));
        return Ok(Status::Failure);
    }
    let failed = results.iter().filter(|result| !result.passed()).count();
    console.remark(|page| {
        let verdict = if failed == 0 {
            Role::Good.of("all passed")
        } else {
            Role::Bad.of(format!("{failed} failed"))
        };
        page.verbatim("");
        page.say(spans![format!("{}: ", counted(results.len(), "test")), verdict, "."]);
        if args.update && scripts.iter().all(|script| !script.path.with_extension("out").exists()) {
            page.say("There is no `.out` file to update. To make one, name the script itself.");
        }
    });
    Ok(if failed == 0 { Status::Success } else { Status::Failure })
}
