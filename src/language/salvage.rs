//! The sound part of a file that has syntax errors.

use std::ops::Range;

use super::{Statement, SyntaxError, statements};
use crate::limits::scripts::MOST_ERRORS;
use crate::text::Source;

/// At the start of a line, these go on with the statement above.
const CONTINUATIONS: [&str; 5] = ["else", "elif", "except", "finally", "end"];

/// A syntax error, and the bytes of the top-level statement that holds it.
pub type Spoilt = (SyntaxError, Range<usize>);

/// Each top-level statement that has no syntax error, and those that were left out.
pub fn salvaged(source: &Source) -> (Vec<Statement>, Vec<Spoilt>) {
    let (mut rest, mut spoilt) = (Source::new(&*source.name, &*source.text), Vec::new());
    while spoilt.len() < MOST_ERRORS {
        let error = match statements(&rest) {
            Ok(sound) => return (sound, spoilt),
            Err(mut errors) => errors.swap_remove(0),
        };
        let range = statement_around(&rest.text, error.span.range().start);
        // Blanks keep the rest where it was, so that its places hold in the whole text.
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        let blanks: String = rest.text[range.clone()].bytes().map(blank).collect();
        rest.text.replace_range(range.clone(), &blanks);
        spoilt.push((error, range));
    }
    (Vec::new(), spoilt)
}

fn statement_around(text: &str, offset: usize) -> Range<usize> {
    let (mut start, mut at, mut is_decorated) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        let word = line.split(|found: char| !found.is_alphanumeric() && found != '_').next();
        let is_outermost = !line.starts_with([' ', '\t', '\n', '#', ')', ']', '}'])
            && !word.is_some_and(|word| CONTINUATIONS.contains(&word));
        if is_outermost && !std::mem::replace(&mut is_decorated, line.starts_with('@')) {
            if at > offset {
                return start..at;
            }
            start = at;
        }
        at += line.len();
    }
    start..text.len()
}
