//! What only a statement's text shows: its indents and its escapes.

use super::{Difference, Found, parts};
use crate::language::indents::{indent_of, is_deeper};
use crate::language::{ExprKind, Statement, StatementKind};
use crate::text::{Source, Span};

/// What Python gives a meaning to after a backslash, and this language keeps as it is typed.
const PYTHONS_ESCAPES: &str = "uUxNabfv01234567";

pub fn examine(statement: &Statement, source: &Source, found: &mut Found) {
    let texts = parts(statement)
        .filter(|part| matches!(part.kind, ExprKind::Text(_) | ExprKind::Template(_)));
    for text in texts {
        let mut characters = source.slice(text.span).char_indices();
        while let Some((at, _)) = characters.find(|&(_, found)| found == '\\') {
            if characters.next().is_some_and(|(_, escaped)| PYTHONS_ESCAPES.contains(escaped)) {
                let at = text.span.range().start + at;
                found.push((Difference::Escape, Span::new(at..at + 2)));
                break;
            }
        }
    }
    match &statement.kind {
        StatementKind::If(arms) => {
            arms.iter().for_each(|(_, body)| compare_indents(statement, body, source, found))
        }
        StatementKind::Def(definition) => {
            compare_indents(statement, &definition.body, source, found)
        }
        StatementKind::Repeat(_, body)
        | StatementKind::While(_, body)
        | StatementKind::For(.., body) => {
            compare_indents(statement, body, source, found);
        }
        _ => {}
    }
}

/// The indent of a statement's line, and whether nothing else stands before the statement.
fn indent<'a>(statement: &Statement, source: &'a Source) -> (&'a str, bool) {
    let start = statement.span.range().start;
    let before = &source.text[source.line_at(start).1.start..start];
    (indent_of(before), indent_of(before).len() == before.len())
}

/// A body that is not indented at all claims nothing.
fn compare_indents(block: &Statement, body: &[Statement], source: &Source, found: &mut Found) {
    let outer = indent(block, source).0;
    let lines = body.iter().map(|statement| (statement, indent(statement, source)));
    let lines: Vec<_> = lines
        .filter(|(_, (_, is_first))| *is_first)
        .map(|(statement, (indent, _))| (statement, indent))
        .collect();
    let contradiction = lines.windows(2).find_map(|pair| {
        let [(above, before), (statement, indent)] = *pair else { return None };
        let is_inside = is_deeper(before, outer) && !is_deeper(indent, outer);
        let looks_inside = is_deeper(indent, before)
            && !matches!(above.kind, StatementKind::Call(_))
            && !above.kind.inner().is_empty();
        (is_inside || looks_inside).then_some((Difference::Indent { is_inside }, statement.span))
    });
    found.extend(contradiction);
}
