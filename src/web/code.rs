//! What is wrong in the editor's files, at its place.

use super::assist::LONGEST_ASSISTED;
use super::protocol::{CodeFile, Failure, Problem};
use crate::interpreter::{EvalError, FailedCall};
use crate::language::statements;
use crate::outcome::{Cause, Error, Got, Progress, Trial};
use crate::render::errors::{Explanation, explain, in_a_run};
use crate::text::{Place, Source, Span};
use crate::work::Halt;

fn problem(code: &str, span: Span, explanation: &Explanation) -> Problem {
    let units = |at: usize| code.get(..at).unwrap_or(code).encode_utf16().count();
    let (from, to) = (units(span.range().start), units(span.range().end));
    Problem { from, to, message: explanation.in_one_line() }
}

/// What shows without running it.
pub fn problems(file: &Source) -> Vec<Problem> {
    if file.text.len() > LONGEST_ASSISTED {
        return Vec::new();
    }
    let errors = statements(file).err().unwrap_or_default().into_iter();
    errors.map(|error| problem(&file.text, error.span, &explain(&error.into()))).collect()
}

/// Where a goal's call or run stopped.
fn stop_in(trial: &Trial) -> Option<(&Place, Explanation)> {
    let Got::Error(error) = &trial.got else { return None };
    let Some(failed) = error.failed_call() else {
        return Some((&error.place, in_a_run(&error.cause)));
    };
    // The editor shows the line itself.
    let unplaced = EvalError::InCall(Box::new(FailedCall { stopped_in: None, ..failed.clone() }));
    Some((&failed.stopped_in.as_ref()?.1, explain(&unplaced.into())))
}

/// Where the code stopped when it ran, and when the goals tried it. A file that has changed has none.
pub fn failures(
    files: &[CodeFile],
    error: Option<&Error>,
    progress: Option<&Progress>,
) -> Vec<Failure> {
    let is_news =
        |error: &&Error| !matches!(error.cause, Cause::Syntax(_) | Cause::Halt(Halt::Interrupted));
    let in_the_run = error.filter(is_news).map(|error| (&error.place, explain(&error.cause)));
    let goals = progress.iter().flat_map(|progress| &progress.goals);
    let in_goals = goals.filter_map(|goal| goal.trials.iter().find_map(stop_in));

    let mut failures: Vec<Failure> = Vec::new();
    for (place, explanation) in in_the_run.into_iter().chain(in_goals) {
        let Source { name, text, .. } = &*place.source;
        let problem = problem(text, place.span, &explanation);
        let is_current = files.iter().any(|file| file.name == *name && file.text == *text);
        let is_told =
            failures.iter().any(|told| told.file == *name && told.problem.from == problem.from);
        if is_current && !is_told {
            failures.push(Failure { file: name.clone(), problem });
        }
    }
    failures
}
