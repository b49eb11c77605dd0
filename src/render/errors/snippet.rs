//! A line of source with a caret under one place.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_width::UnicodeWidthChar;

use crate::render::{Page, Role, styled};
use crate::text::Place;

/// What the gutter takes from the page's width, apart from the line's number.
const GUTTER: usize = 4;
const CUT: &str = "...";

/// As much of the start of `characters` as fits in `room` columns, and whether that is all.
fn fitting(characters: impl Iterator<Item = char>, room: usize) -> (Vec<char>, bool) {
    let (mut taken, mut used) = (Vec::new(), 0);
    for character in characters {
        used += character.width().unwrap_or(1).max(1);
        if used > room {
            taken.truncate(taken.len().saturating_sub(CUT.len()));
            taken.extend(CUT.chars().take(room));
            return (taken, false);
        }
        taken.push(character);
    }
    (taken, true)
}

pub fn point_at(page: &mut Page, place: &Place) {
    let (source, span) = (&place.source, place.span.range());
    let (number, line) = source.line_at(span.start);
    if !source.name.is_empty() {
        page.verbatim(styled![Role::Faint.of(" --> "), format!("{}:{number}", source.name)]);
    }
    let end = span.end.clamp(span.start, line.end.max(span.start));
    let pieces = [line.start..span.start, span.start..end, end..line.end]
        .map(|piece| source.text.get(piece));
    let [Some(before), Some(marked), Some(after)] = pieces else { return };
    if line.is_empty() {
        return;
    }

    // A long line is cut down to what lies around the place.
    let room = page.width.saturating_sub(GUTTER + number.to_string().len()).max(12);
    let wanted_after = marked.chars().chain(after.chars()).take(room).count().min(room * 2 / 3);
    let (before, _) = fitting(before.trim_start().chars().rev(), room - wanted_after);
    let (marked, is_whole) = fitting(marked.chars(), room - before.len());
    let (after, _) = fitting(
        after.chars().filter(|_| is_whole),
        room.saturating_sub(before.len() + marked.len()),
    );
    let safe = |characters: &mut dyn Iterator<Item = char>| {
        Role::Plain.of(characters.collect::<String>().replace('\t', " ")).text().to_owned()
    };
    let (before, marked) = (safe(&mut before.into_iter().rev()), safe(&mut marked.into_iter()));
    let shown = format!("{before}{marked}{}", safe(&mut after.into_iter()));

    let caret = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(&shown)
        .line_start(number)
        .line_numbering(!source.name.is_empty())
        .annotation(caret);
    let drawn = Renderer::plain()
        .term_width(usize::MAX / 2)
        .render(&[Group::with_level(Level::ERROR).element(snippet)]);
    let rows: Vec<(&str, &str)> = drawn
        .lines()
        .filter_map(|row| row.split_once('|'))
        .filter(|row| !row.1.is_empty())
        .collect();
    for (index, (gutter, text)) in rows.iter().enumerate() {
        let role = if index == 0 { Role::Plain } else { Role::Bad };
        page.verbatim(styled![Role::Faint.of(format!("{gutter}|")), role.of(text)]);
    }
}
