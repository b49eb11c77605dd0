//! `fairground grade` and `fairground check`.

use std::path::Path;
use std::sync::Arc;

use super::args::{CheckArgs, GradeArgs};
use super::{Abort, ExitStatus, Finished, about, assign, job, wrong_call};
use crate::check::{Checker, Method, Mistake, NAMES, Problem, file_of};
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::homework::Rubric;
use crate::limits::Limit;
use crate::marking::grade::Scheme;
use crate::render::words::{code, listed};
use crate::system::{Console, files, monitor};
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
    let inputs =
        [args.assignment.as_deref(), args.rubric.as_deref(), args.story.as_deref(), rules_file];
    job::run(scheme(args, rules)?, &args.class, inputs.into_iter().flatten(), console)
}

pub fn check(args: &CheckArgs, console: &mut Console) -> Finished {
    let (name, path) = (args.problem.to_lowercase(), Path::new(&args.problem));
    if args.print {
        let text = file_of(&name).ok_or_else(|| {
            wrong_call(
                format!("{} has no file to print", code(&args.problem)),
                "`coupons`, `weight`, `emilia` and `decode` have one",
            )
        })?;
        let _ = console.write(text);
        return Ok(ExitStatus::Success);
    }
    let meter = Meter::unlimited(monitor::silent());
    let (problem, file) = match Problem::built_in(&name, &[], &meter) {
        Some(problem) => (problem?, None),
        None if !path.exists() && path.extension().is_none() => {
            return Err(wrong_call(
                format!("there is no problem {}", code(&args.problem)),
                format!("use {}, or a problem's `.toml` file", NAMES.map(code).join(", ")),
            ));
        }
        None => (Problem::read(files::read(path, Limit::DataFileBytes)?, &[], &meter)?, Some(path)),
    };
    let accepted =
        args.accept.iter().map(|name| reading_named(name, &problem)).collect::<Result<_, _>>()?;
    let checker = Checker { problem, seconds: args.timeout, accepted };
    job::run(Scheme::of_problem(checker), &args.class, file, console)
}

fn reading_named(name: &str, problem: &Problem) -> Result<Mistake, Abort> {
    Mistake::of_reading(name).filter(|_| problem.method == Method::Multiplier).ok_or_else(|| {
        wrong_call(
            format!("{} is no reading of this problem", code(name)),
            format!("`check multiplier` accepts {}", listed(Mistake::readings().map(code), "or")),
        )
    })
}
