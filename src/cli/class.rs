//! `fairground grade` and `fairground check`.

use std::path::Path;
use std::sync::Arc;

use super::args::{Check, Grade};
use super::job::Job;
use super::{Abort, Finished, Status, wrong_call};
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::marking::check::{Checker, show_cases};
use crate::marking::grade::{Grader, Rubric};
use crate::system::{Console, files, monitor};
use crate::work::Meter;

pub fn grade(
    args: &Grade,
    rules: Arc<Rules>,
    rules_file: Option<&Path>,
    console: &mut Console,
) -> Finished {
    let rubric = match &args.rubric {
        Some(path) => Rubric::read(files::read(path, Limit::ScriptBytes)?)
            .map_err(|errors| Abort::Errors(errors, Status::Failure))?,
        None => Rubric::default(),
    };
    if rubric.criteria().is_empty() && (args.rubric.is_some() || args.class.column.is_some()) {
        return Err(wrong_call(
            "there is nothing to give marks for",
            "give `--rubric FILE`, with at least one `expect` line",
        ));
    }
    let story = args
        .story
        .as_ref()
        .map(|path| {
            Ok::<_, Abort>(Arc::new(Story::read(files::read(path, Limit::DataFileBytes)?)?))
        })
        .transpose()?;
    let inputs = [args.rubric.as_deref(), args.story.as_deref(), rules_file];
    let job = monitor::abruptly(|| Job::prepare(&args.class, inputs.into_iter().flatten()))?;
    let explains = args.class.feedback.is_some() || args.class.gradescope.is_some();
    let grader =
        Grader { rubric: &rubric, rules, story, gradebook: job.gradebook.as_ref(), explains };
    let (marks, warnings) =
        grader.grade(&job.roster.students, &Meter::unlimited(monitor::with_progress()))?;
    job.report(marks, warnings, console)
}

pub fn check(args: &Check, console: &mut Console) -> Finished {
    let checker = Checker::new(args.problem, args.timeout, args.run.as_deref())?;
    let job = monitor::abruptly(|| Job::prepare(&args.class, []))?;
    let (marks, warnings) =
        checker.check(&job.roster.students, &Meter::unlimited(monitor::with_progress()))?;
    if let [only] = &marks[..] {
        console.remark(|page| show_cases(page, only));
    }
    job.report(marks, warnings, console)
}
