//! An open block, and what a line's beginning means for it.

use std::cmp::Ordering;

use crate::language::grammar::{Input, Role, Setting, command_word};
use crate::language::indent::Indent;
use crate::text::Span;

/// Where the statements of an open block stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    Awaited,
    /// After the colon, on the heading's line.
    Inline,
    Indented(Indent),
    UntilEnd,
}

#[derive(Clone)]
pub struct OpenBlock {
    pub indent: Indent,
    pub body: Body,
    pub has_a_colon: bool,
    pub first: Role,
    /// Its latest arm, or its latest `case`.
    pub latest: Role,
    pub start: Span,
    pub heading: Span,
    /// Whether its heading has an error, which is then the only one to report.
    pub is_broken: bool,
    pub inside: Setting,
}

/// How a line begins.
#[derive(Clone, Copy)]
pub struct LineStart {
    pub indent: Indent,
    pub span: Span,
    pub is_an_end: bool,
    pub arm: Option<Role>,
}

impl LineStart {
    /// `None` for a line without a statement.
    pub fn of(input: Input<'_>) -> Option<Self> {
        (!input.at_line_end()).then(|| Self {
            indent: Indent::of(&input.lexer.text[input.read..]),
            span: input.token.span,
            is_an_end: input.is_word("end") && command_word(input).is_some(),
            arm: Role::of_word(input.token.text).filter(|role| role.arm().is_some()),
        })
    }

    pub fn goes_on_with_a_block(self) -> bool {
        self.is_an_end || self.arm.is_some()
    }
}

impl OpenBlock {
    pub fn is_left_by(&self, line: LineStart) -> bool {
        matches!(self.body, Body::Inline | Body::Indented(_))
            && match line.indent.compare(self.indent) {
                Ordering::Less => true,
                Ordering::Equal => !line.goes_on_with_a_block(),
                Ordering::Greater => false,
            }
    }

    pub fn takes(&self, arm: Role) -> bool {
        match self.latest {
            Role::If | Role::Elif => matches!(arm, Role::Elif | Role::Else),
            Role::Loop => arm == Role::Else,
            Role::Try => matches!(arm, Role::Except | Role::LastExcept | Role::Finally),
            Role::Except => arm != Role::Elif,
            Role::LastExcept => matches!(arm, Role::Else | Role::Finally),
            Role::Else => self.first == Role::Try && arm == Role::Finally,
            latest => latest == Role::Unknown,
        }
    }
}
