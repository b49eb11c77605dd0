//! Where blocks open and close.
//!
//! A block whose first line is indented under a `:` is closed by its indents, and one that follows
//! its `:` on the same line is closed with that line. In a script, an `end` in the heading's column
//! is such a block's own, and any other block is closed by `end`, however it is indented.
//!
//! Lines are taken one at a time and no tree is kept, so the prompt can try a line on a copy.

mod block;
mod indents;

pub use block::{Body, LineStart, OpenBlock};

use super::grammar::*;
use super::indent::Indent;
use super::{Expr, Misfit, Statement, SyntaxError, SyntaxFault};
use crate::limits::Limit;
use crate::text::Span;

/// What lines come to, in their order.
pub enum Event {
    Statement(Statement),
    Decorator(Expr, Span),
    Open(Box<Heading>, Span),
    Arm(Box<Heading>),
    /// With the last thing that belongs to the block.
    Close(Span),
    Mistake(SyntaxError),
}

#[derive(Clone, Default)]
pub struct Layout {
    /// Outermost first.
    pub open: Vec<OpenBlock>,
    pub largest_block: usize,
    /// A decorator that waits for its `def` or `class`.
    pub decorator: Option<Span>,
    /// Whether a heading without a colon is taken to have one, as it is in some recordings.
    pub forgives_colons: bool,
    outside: Setting,
    latest: Span,
    /// The latest wrong indent. The lines after it have the same fault.
    misfit: Option<Indent>,
}

fn report(events: &mut Vec<Event>, span: Span, fault: SyntaxFault) {
    events.push(Event::Mistake(SyntaxError::new(span, fault)));
}

impl Layout {
    pub fn new(mode: Mode) -> Self {
        Self { outside: Setting { mode, ..Setting::default() }, ..Self::default() }
    }

    pub fn setting(&self) -> Setting {
        self.open.last().map_or(self.outside, |block| block.inside)
    }

    /// Before a line of another text. An error that is about an earlier line points at its start.
    pub fn forget_places(&mut self) {
        for block in &mut self.open {
            (block.start, block.heading) = Default::default();
        }
        self.decorator = self.decorator.map(|_| Span::default());
    }

    fn is_python(&self) -> bool {
        self.outside.mode == Mode::Python
    }

    /// Reads the line that starts at the byte `at`, with those that go on with it. Gives the byte
    /// at which the next one starts.
    pub fn read_line(&mut self, text: &str, at: usize, events: &mut Vec<Event>) -> usize {
        // Nothing looks further than a line can be long.
        let longest = Limit::LineBytes.max() as usize;
        let mut input =
            Input::new(&text[..text.ceil_char_boundary(at + longest + 1)], at, self.outside);
        let earlier = events.len();
        if let Some(line) = LineStart::of(input) {
            self.follow_indent(line, events);
            let mut is_first = true;
            while !input.at_line_end() {
                input = self.read_piece(input, line, is_first, events);
                is_first = false;
            }
        }
        if let Err(limit) = Limit::LineBytes.check(input.token.start() - at) {
            events.truncate(earlier);
            report(events, Span::new(at..at), SyntaxFault::Limit(limit));
            return text.len();
        }
        input.token.end()
    }

    fn read_piece<'a>(
        &mut self,
        mut input: Input<'a>,
        line: LineStart,
        is_first: bool,
        events: &mut Vec<Event>,
    ) -> Input<'a> {
        if input.is(";") && !self.is_python() {
            return input.advance();
        }
        if let Some(block) = self.open.last_mut().filter(|block| block.body == Body::Awaited) {
            block.body =
                if block.has_a_colon || block.is_broken { Body::Inline } else { Body::UntilEnd };
        }
        input.setting = self.setting();
        let (rest, piece) = piece_or_error(input);
        let span = input.to(rest);
        if let Some(decorator) = self.decorator.take()
            && !piece.as_ref().map_or(true, can_be_decorated)
        {
            report(events, decorator, SyntaxFault::LoneDecorator);
        }
        match piece {
            Ok(Piece::Simple(kind)) => events.push(Event::Statement(Statement { kind, span })),
            Ok(Piece::Decorator(decorator)) => {
                self.decorator = Some(span);
                events.push(Event::Decorator(decorator, span));
            }
            Ok(Piece::End) if self.open.is_empty() => {
                report(events, span, SyntaxFault::NoOpenBlock)
            }
            Ok(Piece::End) => {
                self.latest = span;
                self.close(events);
            }
            Ok(Piece::Heading(heading)) => {
                if !is_first && self.is_python() {
                    report(events, input.token.span, SyntaxFault::HeadingInLine);
                } else if rest.is(";") && self.is_python() {
                    report(events, rest.token.span, SyntaxFault::Unexpected);
                }
                if let Err(error) =
                    self.begin(heading.role, span, line, rest.follows_a_colon(), false)
                {
                    events.push(Event::Mistake(error));
                }
                let is_an_arm = heading.role.arm().is_some();
                events.push(if is_an_arm {
                    Event::Arm(heading)
                } else {
                    Event::Open(heading, span)
                });
            }
            Err(Broken { error, role }) => {
                events.push(Event::Mistake(error));
                if let Some(role) = role {
                    // A broken heading still opens its block, and its own error is the one to report.
                    let _ = self.begin(role, span, line, rest.follows_a_colon(), true);
                }
            }
        }
        self.measure(span, events);
        if rest.is(";") { rest.advance() } else { rest }
    }

    /// A block is held in memory whole, so its size is limited.
    fn measure(&mut self, span: Span, events: &mut Vec<Event>) {
        self.latest = span;
        if let Some(start) = self.open.first().map(|outermost| outermost.start)
            && Limit::BlockBytes.check(self.largest_block).is_ok()
        {
            self.largest_block = self.largest_block.max(start.to(span).range().len());
            if let Err(limit) = Limit::BlockBytes.check(self.largest_block) {
                report(events, span, SyntaxFault::Limit(limit));
            }
        }
    }

    /// Opens a block or an arm, even if that is a mistake.
    fn begin(
        &mut self,
        role: Role,
        span: Span,
        line: LineStart,
        has_a_colon: bool,
        is_broken: bool,
    ) -> Result<(), SyntaxError> {
        let has_a_colon = has_a_colon || self.forgives_colons;
        let mut block = OpenBlock {
            indent: line.indent,
            body: Body::Awaited,
            has_a_colon,
            first: role,
            latest: role,
            start: span,
            heading: span,
            is_broken,
            inside: self.setting(),
        };
        let mut mistake = None;
        match (role.arm(), self.open.last_mut()) {
            (Some(_), Some(open)) if open.takes(role) => {
                (block.indent, block.first, block.start) = (open.indent, open.first, open.start);
                block.is_broken |= open.is_broken;
                if open.body == Body::UntilEnd {
                    (block.body, block.heading, block.has_a_colon) =
                        (open.body, open.heading, open.has_a_colon);
                }
                self.open.pop();
            }
            (Some("except"), Some(open)) if open.latest == Role::LastExcept => {
                mistake = Some((open.heading, SyntaxFault::Unreachable("except")));
                self.open.pop();
            }
            (Some(word), _) => {
                mistake = Some((span, SyntaxFault::StrayArm(word)));
                (block.latest, block.is_broken) = (Role::Unknown, true);
            }
            (None, Some(open)) if open.first == Role::Match => {
                if open.latest == Role::LastCase {
                    mistake = Some((open.heading, SyntaxFault::Unreachable("case")));
                }
                open.latest = role;
                if role == Role::LastCase {
                    open.heading = span;
                }
            }
            (None, _) => {}
        }
        block.inside = inside(role, self.setting());
        self.open.push(block);
        if self.open.len() as u64 == Limit::Nesting.max() + 1 {
            mistake = Some((span, SyntaxFault::Limit(Limit::Nesting)));
        }
        mistake.map_or(Ok(()), |(span, fault)| Err(SyntaxError::new(span, fault)))
    }

    fn close(&mut self, events: &mut Vec<Event>) {
        if let Some(block) =
            self.open.pop().filter(|block| block.latest == Role::Try && !block.is_broken)
        {
            report(events, block.heading, SyntaxFault::NoHandler);
        }
        if let Some(decorator) = self.decorator.take() {
            report(events, decorator, SyntaxFault::LoneDecorator);
        }
        events.push(Event::Close(self.latest));
    }

    /// At the end of the text.
    pub fn finish(&mut self, events: &mut Vec<Event>) {
        let is_unclosed = |block: &&OpenBlock| matches!(block.body, Body::Awaited | Body::UntilEnd);
        if let Some(block) = self.open.iter().rfind(is_unclosed).filter(|block| !block.is_broken) {
            let fault = if block.has_a_colon {
                SyntaxFault::Indent(Misfit::NoBody)
            } else {
                SyntaxFault::UnclosedBlock
            };
            report(events, block.heading, fault);
        }
        while !self.open.is_empty() {
            self.close(events);
        }
        if let Some(decorator) = self.decorator.take() {
            report(events, decorator, SyntaxFault::LoneDecorator);
        }
    }
}

fn can_be_decorated(piece: &Piece) -> bool {
    match piece {
        Piece::Heading(heading) => matches!(heading.role, Role::Def | Role::AsyncDef | Role::Class),
        _ => matches!(piece, Piece::Decorator(_)),
    }
}

/// Where the statements under a heading stand.
fn inside(role: Role, outside: Setting) -> Setting {
    let setting = Setting {
        in_match: role == Role::Match,
        blocks: outside.blocks.saturating_add(1),
        ..outside
    };
    let mode = if outside.mode == Mode::Prompt { Mode::Script } else { outside.mode };
    let own = |scope| Setting { mode, scope, in_loop: false, ..setting };
    match role {
        Role::Loop => Setting { in_loop: true, ..setting },
        Role::Def => own(Scope::Function),
        Role::AsyncDef => own(Scope::AsyncFunction),
        Role::Class => own(Scope::Class),
        // Nothing is known of it, so nothing is out of place in it.
        Role::Unknown => Setting { in_loop: true, ..own(Scope::Function) },
        _ => setting,
    }
}
