//! My code: what it starts with, what is wrong in it, and whether it has been run.

use std::sync::Arc;

use super::assist::LONGEST_ASSISTED;
use super::protocol::Problem;
use crate::interpreter::{EvalError, FailedCall};
use crate::language::{Declaration, Statement, StatementKind, Warner, statements};
use crate::outcome::{Cause, Error, Got, Progress};
use crate::render::errors::{Explanation, explain, explain_warning};
use crate::session::Library;
use crate::text::{Source, Span};

pub const NAME: &str = "My code";

/// The functions that there are, and the first line of each that a goal still wants.
pub fn starter(library: &Library, progress: Option<&Progress>) -> String {
    let unwritten =
        progress.iter().flat_map(|progress| &progress.goals).filter(|goal| goal.is_unwritten);
    let mut parts = vec![library.text()];
    for stub in
        unwritten.filter_map(|goal| Some(format!("def {}:\n    pass", goal.function.as_ref()?)))
    {
        parts.extend((!parts.contains(&stub)).then_some(stub));
    }
    parts.retain(|part| !part.is_empty());
    parts.iter().map(|part| format!("{part}\n")).collect::<Vec<String>>().join("\n")
}

fn problem(code: &str, span: Span, is_error: bool, explanation: &Explanation) -> Problem {
    let units = |at: usize| code.get(..at).unwrap_or(code).encode_utf16().count();
    let (from, to) = (units(span.range().start), units(span.range().end));
    Problem { from, to, is_error, message: explanation.in_one_line() }
}

/// What shows without running it.
pub fn problems(code: &str) -> Vec<Problem> {
    match statements(if code.len() > LONGEST_ASSISTED { "" } else { code }) {
        Err(errors) => errors
            .into_iter()
            .map(|error| problem(code, error.span, true, &explain(&error.into())))
            .collect(),
        Ok(statements) => {
            let (mut warner, source) = (Warner::default(), Arc::new(Source::new(NAME, code)));
            let warnings =
                statements.iter().flat_map(|statement| warner.examine(statement, &source));
            warnings
                .map(|warning| {
                    problem(code, warning.place.span, false, &explain_warning(&warning.difference))
                })
                .collect()
        }
    }
}

/// Where it stopped when it ran, and where its functions stopped when the goals called them.
pub fn failures(code: &str, error: Option<&Error>, progress: Option<&Progress>) -> Vec<Problem> {
    let own = error
        .filter(|error| error.place.source.text == code && !matches!(error.cause, Cause::Syntax(_)))
        .map(|error| problem(code, error.place.span, true, &explain(&error.cause)));
    let in_goals = progress.iter().flat_map(|progress| &progress.goals).filter_map(|goal| {
        goal.trials.iter().find_map(|trial| {
            let Got::Error(Cause::Eval(error)) = &trial.got else { return None };
            let EvalError::InCall(failed) = &**error else { return None };
            let (_, place) = failed.stopped_in.as_ref()?;
            let (start, inner) = (code.rfind(&place.source.text)?, place.span.range());
            // The editor shows the line itself.
            let unplaced =
                EvalError::InCall(Box::new(FailedCall { stopped_in: None, ..(**failed).clone() }));
            Some(problem(
                code,
                Span::new(start + inner.start..start + inner.end),
                true,
                &explain(&unplaced.into()),
            ))
        })
    });
    own.into_iter().chain(in_goals).collect()
}

/// Whether it holds a function that the recording lacks, or cannot be run at all.
pub fn is_unrun(code: &str, library: &Library) -> bool {
    let Ok(statements) = statements(code) else { return true };
    let (source, mut written) = (Source::new(NAME, code), Library::default());
    for statement in &statements {
        if let StatementKind::Def(definition) = &statement.kind
            && !matches!(definition.body[..], [Statement { kind: StatementKind::Pass, .. }])
        {
            Declaration::read(source.slice(definition.text))
                .into_iter()
                .for_each(|found| written.add(found));
        }
    }
    written.in_order().into_iter().any(|declaration| !library.holds(declaration))
}
