//! `fairground grade` and `fairground check`.

use std::path::Path;
use std::sync::Arc;

use super::args::{CheckArgs, GradeArgs};
use super::job::Job;
use super::{Abort, ExitStatus, Finished, about, assign, wrong_call};
use crate::check::{Checker, FILES, MISTAKES, Mistake, Problem, show_cases};
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::homework::Rubric;
use crate::limits::Limit;
use crate::marking::grade::{Grader, Scheme};
use crate::render::words::{code, listed};
use crate::system::{Console, files, monitor};
use crate::text::Source;
use crate::text::has_extension;
use crate::work::Meter;

fn scheme(args: &GradeArgs, rules: Arc<Rules>) -> Result<Scheme, Abort> {
    if let Some(path) = &args.assignment {
        return Scheme::of_assignment(assign::read(path, ExitStatus::Failure)?)
            .map_err(about(path));
    }
    let rubric = match &args.rubric {
        Some(path) => Rubric::read(files::read(path, Limit::ScriptBytes)?)
            .map_err(|errors| Abort::Errors(errors, ExitStatus::Failure))?,
        None => Rubric::default(),
    };
    if rubric.criteria.is_empty() && (args.rubric.is_some() || args.class.column.is_some()) {
        return Err(wrong_call(
            "there is nothing to give marks for",
            "give `--assignment FILE`, or `--rubric FILE` with at least one `expect` line",
        ));
    }
    let story = match &args.story {
        Some(path) => Arc::new(Story::read(files::read(path, Limit::DataFileBytes)?)?),
        None => Story::built_in(),
    };
    Ok(Scheme::Rubric { rubric, rules, story })
}

pub fn grade(
    args: &GradeArgs,
    rules: Arc<Rules>,
    rules_file: Option<&Path>,
    console: &mut Console,
) -> Finished {
    let grader = Grader::new(scheme(args, rules)?);
    let inputs =
        [args.assignment.as_deref(), args.rubric.as_deref(), args.story.as_deref(), rules_file];
    let job = monitor::abruptly(|| {
        Job::prepare(&args.class, inputs.into_iter().flatten(), grader.scheme.assignment())
    })?;
    let meter = Meter::unlimited(monitor::with_progress());
    let (marks, warnings) = grader.grade(&job.roster.students, job.gradebook.as_ref(), &meter)?;
    job.report(marks, warnings, console)
}

pub fn check(args: &CheckArgs, console: &mut Console) -> Finished {
    let name = args.problem.to_lowercase();
    let built_in = FILES.into_iter().find(|(known, _)| *known == name).map(|(_, text)| text);
    if args.print {
        let text = built_in.ok_or_else(|| {
            wrong_call(
                format!("{} has no file to print", code(&args.problem)),
                "`coupons`, `weight`, `emilia` and `decode` have one",
            )
        })?;
        let _ = console.write(text);
        return Ok(ExitStatus::Success);
    }
    let (own, path) = (Problem::without_a_file(&name), Path::new(&args.problem));
    let file = (own.is_none() && built_in.is_none()).then_some(path);
    if file.is_some() && !path.exists() && path.extension().is_none() {
        return Err(wrong_call(
            format!("there is no problem {}", code(&args.problem)),
            "use `multiplier`, `coupons`, `weight`, `craps`, `emilia`, `decode`, or a problem's `.toml` file",
        ));
    }
    let problem = match (own, built_in) {
        (Some(problem), _) => problem,
        (_, Some(text)) => Problem::read(Source::new(&name, text))?,
        _ => Problem::read(files::read(path, Limit::DataFileBytes)?)?,
    };
    let mut checker = Checker::new(problem, args.timeout, args.run.as_deref(), !args.unconfined)?;
    checker.accepted = args
        .accept
        .iter()
        .map(|reading| reading_named(reading, &name))
        .collect::<Result<_, _>>()?;
    checker.explains = args.class.writes_notes()
        || (!console.json
            && matches!(&args.class.paths[..], [only] if only.is_file() && !has_extension(only, "zip")));
    let job = monitor::abruptly(|| Job::prepare(&args.class, file, None))?;
    let (marks, warnings) =
        checker.check(&job.roster.students, &Meter::unlimited(monitor::with_progress()))?;
    if let [only] = &marks[..] {
        console.remark(|page| show_cases(page, only));
    }
    job.report(marks, warnings, console)
}

fn reading_named(name: &str, problem: &str) -> Result<Mistake, Abort> {
    let readings = || MISTAKES.iter().filter_map(|&mistake| Some((mistake, mistake.reading()?)));
    let found =
        readings().find(|(_, known)| known.eq_ignore_ascii_case(name) && problem == "multiplier");
    found.map(|(mistake, _)| mistake).ok_or_else(|| {
        let help = listed(readings().map(|(_, known)| code(known)), "or");
        wrong_call(
            format!("{} is no reading of this problem", code(name)),
            format!("`check multiplier` accepts {help}"),
        )
    })
}
