//! Blocks that end with their indent, as Python's do.

use super::blocks::Assembler;
use super::joiner::without_comment;
use super::tokens::{self, any_keyword};
use super::{Misfit, SyntaxError, SyntaxFault};
use crate::text::Span;
use crate::text::typography::is_blank;

/// Where the statements of an open block stand.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Body {
    #[default]
    Awaited,
    /// After the colon, on the block's own line.
    Inline,
    Indented(String),
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(is_blank).len()]
}

/// Whether the line starts with `elif` or `else`.
pub fn is_an_arm(line: &str) -> bool {
    any_keyword(&["elif", "else"])(tokens::line(line, 0)).is_ok()
}

pub fn ends_with_a_colon(line: &str) -> bool {
    without_comment(line).trim_end().ends_with(':')
}

/// Indents are compared as they are typed, so the width of a tab never matters.
pub fn is_deeper(indent: &str, than: &str) -> bool {
    indent.len() > than.len() && indent.starts_with(than)
}

impl Assembler {
    /// Closes the blocks that a line's indent leaves. `start` is the line's first word.
    pub(super) fn follow_indent(&mut self, line: &str, start: Span) {
        let (indent, is_an_arm) = (indent_of(line), is_an_arm(line));
        let margin = self.margin.get_or_insert_with(|| indent.to_owned()).clone();
        if let Some(block) = self.open.last_mut().filter(|block| block.body == Body::Awaited) {
            if is_deeper(indent, &block.indent) && !is_an_arm {
                block.body = Body::Indented(indent.to_owned());
                return;
            }
            self.miss_body();
        }
        let mut has_left_a_block = false;
        let level = loop {
            let Some(block) = self.open.last() else { break &margin };
            match &block.body {
                _ if is_an_arm && block.indent == indent => return,
                Body::Indented(body)
                    if is_deeper(indent, &block.indent) || !block.indent.starts_with(indent) =>
                {
                    break body;
                }
                body => has_left_a_block |= *body != Body::Inline,
            }
            self.close();
        };
        let misfit = match is_deeper(indent, level) {
            _ if indent == level && is_an_arm && !self.open.is_empty() => Misfit::Arm,
            _ if indent == level => return,
            _ if indent.contains('\t') != level.contains('\t') && !level.is_empty() => Misfit::Tabs,
            true if !has_left_a_block => Misfit::TooDeep,
            _ => Misfit::Between,
        };
        // The lines after it have the same fault.
        if self.misfit.replace(indent.to_owned()).is_none_or(|before| before != indent) {
            self.report(SyntaxError::new(start, SyntaxFault::Indent(misfit)));
        }
    }

    /// Reports the innermost block if nothing stands in it.
    pub(super) fn miss_body(&mut self) {
        let Some(block) = self.open.last_mut().filter(|block| block.body == Body::Awaited) else {
            return;
        };
        let (span, is_sound) = (block.latest_heading, !block.is_reported);
        block.body = Body::Inline;
        if is_sound {
            self.report(SyntaxError::new(span, SyntaxFault::Indent(Misfit::NoBody)));
        }
    }
}
