//! `fairground assign`, and reading an assignment for the other commands.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::args::AssignArgs;
use super::{
    Abort, ExitStatus, Finished, USE_FORCE, about, existing, if_exists, random_word, wrong_call,
};
use crate::homework::{Assignment, Mistake, is_a_teachers_file, ready_made};
use crate::limits::Limit;
use crate::outcome::{FileError, FileFault, GoalKind};
use crate::render::words::{number, score};
use crate::render::{Page, Table, goals, styled};
use crate::system::{Console, files, monitor};
use crate::text::{has_extension, json_line, whole_if_possible};
use crate::work::Meter;

/// `status` is that of a file with mistakes.
pub fn read(path: &Path, status: ExitStatus) -> Result<Arc<Assignment>, Abort> {
    let meter = Meter::unlimited(monitor::silent());
    let read = Assignment::read(files::read(path, Limit::DataFileBytes)?, &meter);
    meter.poll()?;
    Ok(Arc::new(read.map_err(|mistakes| refusal(mistakes, status))?))
}

fn refusal(mistakes: Vec<Mistake>, status: ExitStatus) -> Abort {
    Abort::Errors(mistakes.into_iter().map(|mistake| mistake.error).collect(), status)
}

/// Whether writing `text` there would lose a teacher's own work.
fn would_lose_work(path: &Path, text: &str) -> Result<bool, FileError> {
    match path.is_file().then(|| files::read(path, Limit::PageFileBytes)) {
        Some(Ok(old)) => Ok(old.text != text && is_a_teachers_file(&old.text)),
        Some(Err(error)) if matches!(error.fault, FileFault::CannotRead(_)) => Err(error),
        _ => Ok(false),
    }
}

fn write(args: &AssignArgs, path: &Path, text: &str) -> Result<(), Abort> {
    if args
        .file
        .iter()
        .chain(&args.page)
        .any(|input| files::identity(input) == files::identity(path))
    {
        return Err(wrong_call(
            format!(
                "{} is one of the files that are read, and would be overwritten",
                path.display()
            ),
            "give the students' copy a name of its own",
        ));
    }
    if would_lose_work(path, text)? {
        return Err(wrong_call(
            format!("{} is a teacher's assignment, and is never replaced", path.display()),
            "pick another name; if you no longer need that file, delete it first",
        ));
    }
    files::write(path, text.as_bytes(), existing(args.force))
        .map_err(|error| if_exists(error, USE_FORCE))
}

pub fn run(args: &AssignArgs, console: &mut Console) -> Finished {
    let Some(file) = &args.file else {
        let text = ready_made(random_word()?, &Meter::unlimited(monitor::silent()));
        match &args.output {
            Some(path) => write(args, path, &text)?,
            None => drop(console.write(&text)),
        }
        return Ok(ExitStatus::Success);
    };
    let assignment = read(file, ExitStatus::Failure)?;
    if assignment.content.is_a_copy() {
        return Err(wrong_call(
            format!(
                "{} is the students' copy, which lacks your solutions and hidden checks",
                file.display()
            ),
            "name your own file first, as in `fairground assign week.toml -o students.toml`",
        ));
    }
    let objections = assignment.objections();
    if !objections.is_empty() {
        return Err(refusal(objections, ExitStatus::Failure));
    }
    match (&args.output, &args.page) {
        (Some(path), Some(page)) => {
            let text = files::read(page, Limit::PageFileBytes)?.text;
            write(args, path, &assignment.inside(&text).map_err(about(page))?)?;
        }
        (Some(path), None) if has_extension(path, "html") => {
            return Err(wrong_call(
                "a students' page is made from Fairground's own",
                "add `--page fairground.html`",
            ));
        }
        (Some(path), None) => write(args, path, &assignment.students_copy)?,
        (None, _) => {}
    }
    let facts = json!({
        "kind": "assignment",
        "title": assignment.title(),
        "goals": assignment.criteria.len(),
        "max": whole_if_possible(assignment.content.max()),
        "file": args.output.as_ref().map(|path| path.to_string_lossy()),
    });
    console.report(
        || json_line(&facts),
        |page| {
            show_goals(page, &assignment);
            page.say(match &args.output {
                Some(path) => format!(
                    "Wrote {} for the students. Keep {} for `grade --assignment`.",
                    path.display(),
                    file.display()
                ),
                None => "The file is sound. `-o FILE` writes the students' copy.".into(),
            });
        },
    );
    console
        .complain(|page| assignment.warnings().into_iter().for_each(|warning| page.warn(warning)));
    Ok(ExitStatus::Success)
}

fn show_goals(page: &mut Page, assignment: &Assignment) {
    let mut table = Table::new(&["goal", ">worth", ">shown", ">hidden", "solution"]);
    for (goal, criterion) in assignment.content.goals.iter().zip(&assignment.criteria) {
        let solution = match (goal.kind(), &goal.solution) {
            (_, Some(_)) => "passes",
            (GoalKind::Function, None) => "none",
            (GoalKind::ByHand, None) => "by hand",
            _ => "",
        };
        let [shown, hidden] = [criterion.shown(), criterion.hidden].map(number);
        table.row(styled![&goal.title, score(goal.worth), shown, hidden, solution]);
    }
    table.draw(page);
    page.gap();
    let extent = goals::extent(assignment.criteria.len(), assignment.content.max());
    page.say(format!("{}: {extent}.", assignment.title()));
}
