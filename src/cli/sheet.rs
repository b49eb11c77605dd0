//! `fairground sheet`.

use std::sync::Arc;

use super::{Abort, ExitStatus, Finished, USE_FORCE, args, existing, if_exists};
use crate::dice::Seed;
use crate::documents::{Format, Handout};
use crate::games::multiplier::Rules;
use crate::language::{Command, FileName, Statement, StatementKind};
use crate::outcome::{Cause, Outcome};
use crate::render::sheet::{blank_outline, draw, outline};
use crate::render::words::counted;
use crate::render::{self, Role};
use crate::session::{Latest, Session};
use crate::system::{Console, files, monitor};
use crate::text::Span;
use crate::work::Meter;

/// Goes through a session, as `sheet` at the prompt does, so that the test plan is run.
fn make(problem: &str) -> Result<Arc<Outcome>, Abort> {
    let command = Command::Sheet(FileName { name: problem.to_owned(), span: Span::default() });
    let statement =
        Statement { kind: StatementKind::Command(Box::new(command)), span: Span::default() };
    let meter = Meter::unlimited(monitor::with_progress());
    let mut latest = Latest { outcome: None, read: Some(files::read) };
    Session::new(Seed::from_number(0), Rules::built_in(), meter).run(
        &Arc::default(),
        Ok([statement]),
        &mut latest,
    );
    let outcome = latest.outcome.expect("a command gives an outcome");
    match &*outcome {
        Outcome::Error(refused) => Err(match &refused.error.cause {
            Cause::SheetRows(_) | Cause::Data(_) => {
                Abort::Errors(vec![refused.error.clone()], ExitStatus::Failure)
            }
            cause => cause.clone().into(),
        }),
        _ => Ok(outcome),
    }
}

pub fn run(args: &args::SheetArgs, console: &mut Console) -> Finished {
    let output = args
        .output
        .as_deref()
        .map(|path| Format::of(path).map(|format| (path, format)))
        .transpose()?;
    let outcomes: Vec<Arc<Outcome>> =
        args.problems.iter().map(|problem| make(problem)).collect::<Result<_, _>>()?;
    let details = || {
        [
            ("Student name", args.student.clone()),
            ("Class/section", args.class.clone()),
            ("Assignment", args.assignment.clone()),
        ]
    };
    let sheets = outcomes.iter().filter_map(|outcome| {
        if let Outcome::Sheet(shown) = &**outcome { Some(&shown.sheet) } else { None }
    });
    let mut handouts: Vec<Handout> = sheets
        .map(|sheet| Handout {
            title: format!("Algorithm sheet: {}", sheet.title),
            details: details(),
            parts: if args.blank { blank_outline() } else { outline(sheet) },
        })
        .collect();
    handouts.extend(outcomes.is_empty().then(|| Handout {
        title: "Algorithm sheet".into(),
        details: details(),
        parts: blank_outline(),
    }));

    if let Some((path, format)) = output {
        if args
            .problems
            .iter()
            .any(|problem| files::identity(problem.as_ref()) == files::identity(path))
        {
            return Err(super::wrong_call(
                "the output would replace the sheet's own file",
                "pick another name",
            ));
        }
        files::write(path, &format.write(&handouts)?, existing(args.force))
            .map_err(|error| if_exists(error, USE_FORCE))?;
    }
    let tested = if args.blank { "" } else { " Every test was run, and holds." };
    console.report(
        || outcomes.iter().map(|outcome| render::json(outcome)).collect(),
        |page| match output {
            Some((path, _)) => page.say(format!(
                "Wrote {} to {}.{tested}",
                counted(handouts.len(), "sheet"),
                path.display()
            )),
            None => {
                for Handout { title, details, parts } in handouts {
                    page.heading(title);
                    details
                        .iter()
                        .filter(|(_, value)| !value.is_empty())
                        .for_each(|(label, value)| page.say(format!("{label}: {value}")));
                    draw(page, parts);
                }
                page.gap();
                page.say(
                    Role::Faint
                        .of(format!("`-o FILE` writes this as `.docx`, `.pdf` or `.md`.{tested}")),
                );
            }
        },
    );
    Ok(ExitStatus::Success)
}
