//! The ways in which a broken test can pass.

use std::collections::HashSet;
use std::path::Path;

use crate::interpreter::{EvalError, Mistake, NumberFault};
use crate::language::{self, Lexeme, Statement, StatementKind, lexemes};
use crate::limits::Limit;
use crate::outcome::{Cause, Checked, Grounds, Outcome};
use crate::render::words::code;
use crate::system::files;
use crate::text::{Place, Source};

/// How far `source` is followed in a part of a script that did not run.
const DEEPEST_SOURCE: usize = 4;

/// The name of a script, and a line in it.
pub type ScriptLine = (String, usize);

pub fn line_of(place: &Place) -> ScriptLine {
    (place.source.name.clone(), place.line())
}

/// `expect error coupons nn` passes because there is no `nn`, unless the next line looks at why.
pub fn refused_for_a_slip(checked: &Checked) -> Option<String> {
    let Grounds::Refused(outcome) = &checked.grounds else { return None };
    let Outcome::Error(refused) = &**outcome else { return None };
    let Cause::Eval(error) = &refused.error.cause else { return None };
    let name = match (&**error, error.mistake()) {
        (EvalError::BadNumber { fault: NumberFault::Word { word: name, .. }, .. }, _)
        | (_, Some(Mistake::UnknownName { name, .. })) => name,
        (_, Some(Mistake::UnsetLocal { name, .. })) => name.as_str(),
        _ => return None,
    };
    let after = &checked.place.source.text[checked.place.span.range().end..];
    let mut statements = after
        .split(['\n', ';'])
        .map(str::trim)
        .filter(|text| !text.is_empty() && !text.starts_with('#'));
    let reads_last = |text: &str| {
        lexemes(text)
            .any(|(lexeme, word)| lexeme == Lexeme::Name && word.eq_ignore_ascii_case("last"))
    };
    let (file, line) = line_of(&checked.place);
    (!statements.next().is_some_and(reads_last)).then(|| {
        format!("{file}:{line}: this `expect error` passes only because there is no {}. If that is meant, check `last.code` on the next line.", code(name))
    })
}

/// `way` is where `quit` stands, and each call and `source` that led to it.
pub fn cut_short(way: &[Place], reached: &HashSet<ScriptLine>) -> Option<String> {
    let (file, line) = way
        .iter()
        .find_map(|place| first_unreached(&place.source, place.span.range().end, reached, 0))?;
    let (quit_file, quit_line) = line_of(way.first()?);
    let quit = code(way.first()?.text());
    Some(format!(
        "{quit_file}:{quit_line}: {quit} ends the test before the `expect` at {file}:{line}."
    ))
}

/// The first check that was to come after byte `from`, itself or in a function or a sourced file.
fn first_unreached(
    source: &Source,
    from: usize,
    reached: &HashSet<ScriptLine>,
    depth: usize,
) -> Option<ScriptLine> {
    let statements = language::statements(source).ok()?;
    let starts_later = |statement: &Statement| statement.span.range().start >= from;
    let has_more = statements.iter().any(starts_later);
    let mut waiting: Vec<(&Statement, bool)> =
        statements.iter().rev().map(|statement| (statement, false)).collect();
    while let Some((statement, may_be_called)) = waiting.pop() {
        let found = match &statement.kind {
            _ if !may_be_called && !starts_later(statement) => None,
            StatementKind::Expect(_) | StatementKind::ExpectError(_) => {
                Some((source.name.clone(), source.line_at(statement.span.range().start).0))
                    .filter(|line| !reached.contains(line))
            }
            StatementKind::Source(file) if depth < DEEPEST_SOURCE => {
                let inner = files::read(&source.folder.join(&file.name), Limit::ScriptBytes).ok();
                inner.and_then(|inner| first_unreached(&inner, 0, reached, depth + 1))
            }
            _ => None,
        };
        if found.is_some() {
            return found;
        }
        let may_be_called = may_be_called
            || (has_more
                && matches!(statement.kind, StatementKind::Def(_) | StatementKind::Class(_)));
        waiting
            .extend(statement.kind.inner().into_iter().rev().map(|inner| (inner, may_be_called)));
    }
    None
}

pub fn checks_nothing(path: &Path) -> String {
    format!(
        "{} checks nothing. Add an `expect` or a `.out` file, or start its name with `_` if it is a helper.",
        path.display()
    )
}

pub fn orphan(path: &Path) -> String {
    format!(
        "{} has no test beside it, so nothing compares it. Rename or remove it.",
        path.display()
    )
}
