//! Whole lines that arrive one at a time, at the prompt or through a pipe, until they make whole
//! statements. Each is read once here, and once more when its statement is taken.

use super::grammar::Input;
use super::layout::{Body, Event, Layout, LineStart};
use super::lexer::Lexer;
use super::{Mode, SyntaxError};
use crate::limits::Limit;

pub struct Pending {
    mode: Mode,
    layout: Layout,
    text: String,
}

impl Pending {
    pub fn new(mode: Mode) -> Self {
        Self { mode, layout: Layout::new(mode), text: String::new() }
    }

    fn start_of(&self, line: &str) -> Option<LineStart> {
        LineStart::of(Input::new(line, 0, self.layout.setting()))
    }

    /// Whether the line is outside all the open blocks, which are then to be taken before it.
    pub fn ends_before(&self, line: &str) -> bool {
        let is_left = |start| self.layout.open.iter().rev().all(|block| block.is_left_by(start));
        !self.layout.open.is_empty() && self.start_of(line).is_some_and(is_left)
    }

    /// The first mistake that a line would have if it came next, with its place in that line.
    pub fn mistake_in(&self, line: &str) -> Option<SyntaxError> {
        let (mut trial, mut events) = (self.layout.clone(), Vec::new());
        trial.forget_places();
        trial.read_line(line, 0, &mut events);
        events.into_iter().find_map(|event| match event {
            Event::Mistake(error) => Some(error),
            _ => None,
        })
    }

    pub fn push(&mut self, line: &str) {
        let mut at = self.text.len();
        self.text.extend([line, "\n"]);
        while at < self.text.len() {
            at = self.layout.read_line(&self.text, at, &mut Vec::new());
        }
    }

    /// Pushes a line, and takes each text that is then whole.
    pub fn feed(&mut self, line: &str) -> Vec<String> {
        let mut ready = Vec::new();
        if self.ends_before(line) {
            ready.push(self.take());
        }
        self.push(line);
        if self.depth() == 0 {
            ready.push(self.take());
        }
        ready
    }

    /// The text so far. Leaves nothing pending.
    pub fn take(&mut self) -> String {
        std::mem::replace(self, Self::new(self.mode)).text
    }

    pub fn mentions(&self, word: &str) -> bool {
        Lexer::of_script(&self.text).tokens(0).any(|token| token.text == word)
    }

    /// How many blocks are open. There is no use in waiting for one that is past a limit.
    pub fn depth(&self) -> usize {
        let fits = Limit::ScriptBytes
            .check(self.text.len())
            .and(Limit::BlockBytes.check(self.layout.largest_block));
        if fits.is_ok() {
            self.layout.open.len() + usize::from(self.layout.decorator.is_some())
        } else {
            0
        }
    }

    pub fn awaits_a_body(&self) -> bool {
        let is_empty = self
            .layout
            .open
            .last()
            .is_some_and(|block| block.has_a_colon && block.body == Body::Awaited);
        is_empty || self.layout.decorator.is_some()
    }

    /// Whether blocks are open, and none of them needs an `end`.
    pub fn is_indented(&self) -> bool {
        self.depth() > 0
            && self
                .layout
                .open
                .iter()
                .all(|block| block.has_a_colon && block.body != Body::UntilEnd)
    }

    /// The indent that an editor offers for the next line, if the first block is an indented one.
    pub fn next_indent(&self) -> Option<String> {
        let (first, last) = (self.layout.open.first()?, self.layout.open.last()?);
        let indent = match last.body {
            _ if !first.has_a_colon || first.body == Body::UntilEnd => return None,
            Body::Indented(body) => body,
            Body::Inline => last.indent,
            Body::Awaited | Body::UntilEnd => last.indent.deeper(),
        };
        Some(indent.text())
    }

    /// An `else` or its like that was typed at the editor's indent moves out to its block.
    pub fn aligned(&self, line: &str) -> String {
        let block = self.start_of(line).and_then(|start| {
            let mut around = self.layout.open.iter().rev().filter(|block| !block.is_left_by(start));
            around.find(|block| start.arm.is_some_and(|arm| block.takes(arm)))
        });
        match block {
            Some(block) if block.body != Body::UntilEnd => block.indent.text() + line.trim_start(),
            _ => line.to_owned(),
        }
    }
}
