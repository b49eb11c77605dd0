//! Lines that arrive one at a time, at the prompt or through a pipe.

use super::blocks::{Assembler, Style};
use super::indents::Body;
use super::script::{Errors, read};
use super::tokens::is_word_character;
use super::{Mode, Statement, SyntaxError};
use crate::limits::Limit;

/// What the prompt puts in front of a line, for each block around it.
pub const INDENT: &str = "    ";

/// Whole lines, until they make whole statements. Their blocks close with `end`.
#[derive(Default)]
pub struct Pending {
    assembler: Assembler,
    text: String,
}

impl Pending {
    /// The first mistake that a line would have if it came next.
    pub fn mistake_in(&self, line: &str, mode: Mode) -> Option<SyntaxError> {
        let mut trial = self.assembler.outline();
        trial.add_line(line, 0, mode);
        trial.errors.into_iter().next()
    }

    pub fn push(&mut self, line: &str, mode: Mode) {
        self.assembler.add_line(line, self.text.len(), mode);
        self.text.extend([line, "\n"]);
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.text
            .split(|next| !is_word_character(next))
            .any(|found| found.eq_ignore_ascii_case(word))
    }

    /// How many blocks still wait for their `end`.
    pub fn depth(&self) -> usize {
        if Limit::ScriptBytes.check(self.text.len()).is_ok()
            && Limit::BlockBytes.check(self.assembler.largest_block).is_ok()
        {
            self.assembler.open.len()
        } else {
            0
        }
    }

    /// The text so far and its statements. Leaves nothing pending.
    pub fn take(&mut self) -> (String, Result<Vec<Statement>, Errors>) {
        let Self { assembler, text } = std::mem::take(self);
        (text, assembler.closed().finish())
    }
}

/// What has been typed or pasted so far, read with colons and indents.
pub struct Indented(Assembler);

impl Indented {
    pub fn read(text: &str) -> Self {
        Self(read(text, Assembler::new(Style::Indents), Mode::Prompt, &|| true))
    }

    /// Whether it has a block with a colon, and no `end`.
    pub fn looks_like_python(&self) -> bool {
        self.0.looks_like_python()
    }

    /// The first mistake that no further line can mend.
    pub fn mistake(&self) -> Option<&SyntaxError> {
        self.0.errors.first()
    }

    /// The indent of each open block's first line, from the innermost out.
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.0.open.iter().rev().map(|block| &*block.indent)
    }

    pub fn awaits_a_body(&self) -> bool {
        self.0.open.last().is_some_and(|block| block.body == Body::Awaited)
    }

    /// The deepest indent that the next line can have.
    pub fn next_indent(&self) -> String {
        self.0.open.last().map_or_else(String::new, |block| match &block.body {
            Body::Awaited => block.indent.clone() + INDENT,
            Body::Inline => block.indent.clone(),
            Body::Indented(indent) => indent.clone(),
        })
    }

    pub fn finish(self) -> Result<Vec<Statement>, Errors> {
        self.0.closed().finish()
    }
}
