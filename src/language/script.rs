//! Reading a whole text: which style its blocks have, and then its statements.

use std::collections::VecDeque;

use super::blocks::{Assembler, Style};
use super::{Joiner, Mode, Statement, SyntaxError};

pub type Errors = Vec<SyntaxError>;

/// The whole lines of a text, each with the byte at which it starts.
#[derive(Default)]
struct WholeLines {
    joiner: Joiner,
    ready: VecDeque<String>,
    /// How much of the text has been read, and how much has been given out.
    read: usize,
    given: usize,
}

impl WholeLines {
    fn next(&mut self, text: &str) -> Option<(String, usize)> {
        while self.ready.is_empty() {
            match text.get(self.read..).and_then(|rest| rest.split('\n').next()) {
                Some(line) => {
                    self.read += line.len() + 1;
                    self.ready.extend(self.joiner.push(line));
                }
                None => self.ready.push_back(self.joiner.finish()?),
            }
        }
        let line = self.ready.pop_front()?;
        let start = self.given;
        self.given += line.len() + 1;
        Some((line, start))
    }
}

/// Reads a text in one style, until that has plainly failed or `goes_on` says no.
pub(super) fn read(
    text: &str,
    mut assembler: Assembler,
    mode: Mode,
    goes_on: &dyn Fn() -> bool,
) -> Assembler {
    let mut lines = WholeLines::default();
    while !assembler.has_failed()
        && goes_on()
        && let Some((line, start)) = lines.next(text)
    {
        assembler.add_line(&line, start, mode);
    }
    assembler
}

/// A text that has no syntax errors. Its statements are parsed again as they are asked for.
#[derive(Default)]
pub struct Script {
    pub largest_block: usize,
    lines: WholeLines,
    assembler: Assembler,
}

impl Script {
    /// A text that is valid with `end` blocks has those. Otherwise its colons and indents count.
    ///
    /// It stops early once `goes_on` says no, and the result then means nothing.
    pub fn check(text: &str, goes_on: &dyn Fn() -> bool) -> Result<Self, Errors> {
        let check = |style| read(text, Assembler::checking(style), Mode::Script, goes_on).closed();
        let mut checked = check(Style::Ends);
        if !checked.errors.is_empty()
            && let indented = check(Style::Indents)
            && indented.looks_like_python()
        {
            checked = indented;
        }
        let (largest_block, assembler) = (checked.largest_block, Assembler::new(checked.style));
        checked.finish().map(|_| Self { largest_block, assembler, ..Self::default() })
    }

    /// Statements that are parsed already.
    pub fn of(statements: Vec<Statement>) -> Self {
        let mut script = Self::default();
        (script.assembler.finished, script.lines.read) = (statements.into(), usize::MAX);
        script
    }

    /// Takes the text that was checked.
    pub fn next(&mut self, text: &str, goes_on: &dyn Fn() -> bool) -> Option<Statement> {
        while self.assembler.finished.is_empty() && goes_on() {
            let Some((line, start)) = self.lines.next(text) else {
                self.assembler = std::mem::take(&mut self.assembler).closed();
                break;
            };
            self.assembler.add_line(&line, start, Mode::Script);
        }
        self.assembler.finished.pop_front()
    }
}

/// All statements of a text at once.
pub fn statements(text: &str) -> Result<Vec<Statement>, Errors> {
    let mut script = Script::check(text, &|| true)?;
    Ok(std::iter::from_fn(|| script.next(text, &|| true)).collect())
}
