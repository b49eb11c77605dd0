//! Reading a whole text.

use super::builder::Builder;
use super::layout::{Event, Layout};
use super::scopes::Names;
use super::{Mode, Statement, SyntaxError, SyntaxFault};
use crate::limits::Limit;
use crate::limits::scripts::MOST_ERRORS;
use crate::text::Source;

pub type Errors = Vec<SyntaxError>;

/// Gives the statements of a text one at a time, and keeps its mistakes.
#[derive(Default)]
struct Reader {
    layout: Layout,
    builder: Builder,
    /// Where the next line starts, until the text has ended.
    at: Option<usize>,
    events: Vec<Event>,
    errors: Errors,
}

impl Reader {
    fn new(layout: Layout) -> Self {
        Self { layout, at: Some(0), ..Self::default() }
    }

    fn next(&mut self, text: &str, goes_on: &dyn Fn() -> bool) -> Option<Statement> {
        while self.builder.finished.is_empty() && goes_on() {
            let at = self.at.take()?;
            if at < text.len() {
                self.at = Some(self.layout.read_line(text, at, &mut self.events));
            } else {
                self.layout.finish(&mut self.events);
            }
            for event in self.events.drain(..) {
                match event {
                    Event::Mistake(error) => self.errors.push(error),
                    _ if self.errors.is_empty() => self.builder.add(event),
                    _ => {}
                }
            }
            let is_past_a_limit = |error: &SyntaxError| match error.fault {
                SyntaxFault::Limit(Limit::Nesting) => {
                    Limit::Nesting.check(self.layout.open.len()).is_err()
                }
                SyntaxFault::Limit(_) => true,
                _ => false,
            };
            if self.errors.len() >= MOST_ERRORS || self.errors.iter().any(is_past_a_limit) {
                self.at = None;
            }
        }
        self.builder.finished.pop_front()
    }
}

/// Reads all of a text, and hands each statement to `take`. Gives the size of the largest block.
fn read(
    text: &str,
    layout: Layout,
    goes_on: &dyn Fn() -> bool,
    mut take: impl FnMut(Statement),
) -> Result<usize, Errors> {
    let declares = text.contains("global") || text.contains("nonlocal");
    let (mut reader, mut names, mut errors) = (Reader::new(layout), Names::default(), Vec::new());
    while let Some(statement) = reader.next(text, goes_on) {
        if declares
            && errors.len() < MOST_ERRORS
            && let Err(error) = names.check(&statement)
        {
            errors.push(error);
        }
        take(statement);
    }
    errors.append(&mut reader.errors);
    errors.sort_by_key(|error| error.span.range().start);
    errors.dedup_by_key(|error| error.span.range().start);
    errors.truncate(MOST_ERRORS);
    if errors.is_empty() { Ok(reader.layout.largest_block) } else { Err(errors) }
}

pub(super) fn read_all(text: &str, layout: Layout) -> Result<Vec<Statement>, Errors> {
    let mut all = Vec::new();
    read(text, layout, &|| true, |statement| all.push(statement))?;
    Ok(all)
}

fn layout_of(source: &Source) -> Layout {
    Layout::new(if source.is_python() { Mode::Python } else { Mode::Script })
}

/// All statements of a text at once. Its name says whether it is Python or a script.
pub fn statements(source: &Source) -> Result<Vec<Statement>, Errors> {
    read_all(&source.text, layout_of(source))
}

pub fn script_statements(text: &str) -> Result<Vec<Statement>, Errors> {
    read_all(text, Layout::new(Mode::Script))
}

/// What is typed at the prompt, where a bare value is shown.
pub fn typed_statements(text: &str) -> Result<Vec<Statement>, Errors> {
    read_all(text, Layout::new(Mode::Prompt))
}

/// A text that has no syntax errors. Its statements are parsed again as they are asked for, so
/// that a long one is never held as one tree.
#[derive(Default)]
pub struct Script {
    pub largest_block: usize,
    reader: Reader,
}

impl Script {
    /// It stops early once `goes_on` says no, and the result then means nothing.
    pub fn check(source: &Source, goes_on: &dyn Fn() -> bool) -> Result<Self, Errors> {
        let largest_block = read(&source.text, layout_of(source), goes_on, drop)?;
        Ok(Self { largest_block, reader: Reader::new(layout_of(source)) })
    }

    /// Statements that are parsed already.
    pub fn of(statements: Vec<Statement>) -> Self {
        let mut script = Self::default();
        script.reader.builder.finished = statements.into();
        script
    }

    /// Takes the source that was checked.
    pub fn next(&mut self, source: &Source, goes_on: &dyn Fn() -> bool) -> Option<Statement> {
        self.reader.next(&source.text, goes_on)
    }
}
