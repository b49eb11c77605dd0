//! My code: what it starts with, what is wrong in it, and whether it has been run.

use super::assist::LONGEST_ASSISTED;
use super::protocol::Problem;
use crate::interpreter::{EvalError, FailedCall};
use crate::language::{
    Declaration, Statement, StatementKind, python_statements, script_statements, statements,
};
use crate::outcome::{Cause, Error, Got, Progress};
use crate::render::errors::{Explanation, explain};
use crate::session::Library;
use crate::text::{Source, Span};

/// It is a script, unless it makes sense only as Python, as a program that sets `account` does.
pub fn source(code: &str) -> Source {
    let is_python = script_statements(code).is_err() && python_statements(code).is_ok();
    Source::new(if is_python { "My code.py" } else { "My code" }, code)
}

/// The functions that there are, and the first line of each that a goal still wants.
pub fn starter(library: &Library, progress: Option<&Progress>) -> String {
    let unwritten =
        progress.iter().flat_map(|progress| &progress.goals).filter(|goal| goal.is_unwritten());
    let mut parts = vec![library.text()];
    for stub in
        unwritten.filter_map(|goal| Some(format!("def {}:\n    pass", goal.function.as_ref()?)))
    {
        parts.extend((!parts.contains(&stub)).then_some(stub));
    }
    parts.retain(|part| !part.is_empty());
    parts.iter().map(|part| format!("{part}\n")).collect::<Vec<String>>().join("\n")
}

fn problem(code: &str, span: Span, explanation: &Explanation) -> Problem {
    let units = |at: usize| code.get(..at).unwrap_or(code).encode_utf16().count();
    let (from, to) = (units(span.range().start), units(span.range().end));
    Problem { from, to, message: explanation.in_one_line() }
}

/// What shows without running it.
pub fn problems(code: &str) -> Vec<Problem> {
    let errors = statements(&source(if code.len() > LONGEST_ASSISTED { "" } else { code })).err();
    let errors = errors.into_iter().flatten();
    errors.map(|error| problem(code, error.span, &explain(&error.into()))).collect()
}

/// Where it stopped when it ran, and where its functions stopped when the goals called them.
pub fn failures(code: &str, error: Option<&Error>, progress: Option<&Progress>) -> Vec<Problem> {
    let own = error
        .filter(|error| error.place.source.text == code && !matches!(error.cause, Cause::Syntax(_)))
        .map(|error| problem(code, error.place.span, &explain(&error.cause)));
    let in_goals = progress.iter().flat_map(|progress| &progress.goals).filter_map(|goal| {
        goal.trials.iter().find_map(|trial| {
            let Got::Error(error) = &trial.got else { return None };
            let failed = error.failed_call()?;
            let (_, place) = failed.stopped_in.as_ref()?;
            let (start, inner) = (code.rfind(&place.source.text)?, place.span.range());
            // The editor shows the line itself.
            let unplaced =
                EvalError::InCall(Box::new(FailedCall { stopped_in: None, ..failed.clone() }));
            Some(problem(
                code,
                Span::new(start + inner.start..start + inner.end),
                &explain(&unplaced.into()),
            ))
        })
    });
    own.into_iter().chain(in_goals).collect()
}

fn is_a_stub(body: &[Statement]) -> bool {
    matches!(body, [Statement { kind: StatementKind::Pass, .. }])
}

/// Whether it holds a function that the recording lacks, or cannot be run at all.
pub fn is_unrun(code: &str, library: &Library) -> bool {
    let (source, mut written) = (source(code), Library::default());
    if source.is_python() {
        return library.files().all(|file| file.code.text != code);
    }
    let Ok(statements) = statements(&source) else { return true };
    for statement in &statements {
        let text = match &statement.kind {
            StatementKind::Def(function) if !is_a_stub(&function.body) => function.text,
            StatementKind::Class(class) => class.text,
            _ => continue,
        };
        if let Some(declaration) = Declaration::read(source.slice(text)) {
            written.add(declaration);
        }
    }
    written.declarations().into_iter().any(|declaration| !library.holds(declaration))
}
