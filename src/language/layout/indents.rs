//! Following the indent of each line.

use std::cmp::Ordering;

use super::{Body, Event, Layout, LineStart, report};
use crate::language::grammar::Role;
use crate::language::indent::Indent;
use crate::language::{Misfit, SyntaxFault};

impl Layout {
    /// Closes the blocks that a line leaves, and checks that it lines up with what remains.
    pub(super) fn follow_indent(&mut self, line: LineStart, events: &mut Vec<Event>) {
        let is_python = self.is_python();
        if let Some(block) = self.open.last_mut().filter(|block| block.body == Body::Awaited) {
            let is_deeper =
                line.indent.compare(block.indent).is_gt() && !line.goes_on_with_a_block();
            if is_deeper && (block.has_a_colon || block.is_broken) {
                block.body = Body::Indented(line.indent);
                if !line.indent.agrees_with(block.indent) {
                    report(events, line.span, SyntaxFault::Indent(Misfit::Tabs));
                }
                return;
            }
            block.body = if is_python { Body::Inline } else { Body::UntilEnd };
            if is_python && !block.is_broken {
                report(events, block.heading, SyntaxFault::Indent(Misfit::NoBody));
            }
        }
        let mut left = None;
        while let Some(block) = self.open.last().filter(|block| block.is_left_by(line)) {
            if let Body::Indented(body) = block.body {
                left = Some(body);
            }
            self.close(events);
        }
        let level = match self.open.last_mut() {
            None if is_python => Indent::default(),
            None => return,
            Some(block) => match block.body {
                _ if line.is_an_end => return,
                Body::Awaited | Body::UntilEnd => return,
                _ if line.indent.compare(block.indent).is_eq() => block.indent,
                Body::Indented(body) => match line.arm.and_then(Role::arm) {
                    Some(word) => return report(events, line.span, SyntaxFault::StrayArm(word)),
                    None => body,
                },
                Body::Inline if is_python => block.indent,
                Body::Inline => {
                    block.body = Body::UntilEnd;
                    return;
                }
            },
        };
        let misfit = match line.indent.compare(level) {
            _ if !line.indent.agrees_with(level) => Misfit::Tabs,
            Ordering::Equal => return,
            Ordering::Greater if left.is_none() => Misfit::TooDeep,
            _ => Misfit::Between,
        };
        if self.misfit.replace(line.indent) != Some(line.indent) {
            report(events, line.span, SyntaxFault::Indent(misfit));
        }
    }
}
