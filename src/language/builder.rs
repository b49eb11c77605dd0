//! Putting the statements of blocks together into a tree.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use super::grammar::{Heading, Part, Role};
use super::layout::Event;
use super::{Block, Expr, Statement, StatementKind};
use crate::text::Span;

/// A statement whose blocks are still being read.
struct Unfinished {
    /// Its `role` is that of its latest arm.
    heading: Box<Heading>,
    span: Span,
    decorators: Vec<(Expr, Span)>,
    /// The statements of that arm so far.
    body: Block,
}

/// Takes the events of a text up to its first mistake.
#[derive(Default)]
pub struct Builder {
    open: Vec<Unfinished>,
    decorators: Vec<(Expr, Span)>,
    pub finished: VecDeque<Statement>,
}

impl Builder {
    pub fn add(&mut self, event: Event) {
        match event {
            Event::Statement(statement) => self.place(statement),
            Event::Decorator(decorator, span) => self.decorators.push((decorator, span)),
            Event::Open(heading, span) => {
                let decorators = take(&mut self.decorators);
                self.open.push(Unfinished { heading, span, decorators, body: Vec::new() });
            }
            Event::Arm(arm) => {
                if let Some(block) = self.open.last_mut() {
                    block.begin_arm(*arm);
                }
            }
            Event::Close(last) => self.close(last),
            Event::Mistake(_) => {}
        }
    }

    fn place(&mut self, statement: Statement) {
        match self.open.last_mut() {
            Some(block) => block.body.push(statement),
            None => self.finished.push_back(statement),
        }
    }

    fn close(&mut self, last: Span) {
        let Some(mut block) = self.open.pop() else { return };
        block.end_arm();
        let Heading { part, wrappers, .. } = *block.heading;
        match (part, self.open.last_mut().map(|outer| &mut outer.heading.part)) {
            (Part::Case(case), Some(Part::Statement(StatementKind::Match(_, cases)))) => {
                cases.push(case)
            }
            (Part::Statement(mut kind), _) => {
                let unwrapped =
                    wrappers.iter().find_map(|wrapper| wrapper.inner()).unwrap_or(block.span);
                let text = block.decorators.first().map_or(unwrapped, |&(_, span)| span).to(last);
                let decorators =
                    block.decorators.into_iter().map(|(decorator, _)| decorator).collect();
                match &mut kind {
                    StatementKind::Def(function) => {
                        let function = Arc::make_mut(function);
                        (function.decorators, function.text) = (decorators, text);
                    }
                    StatementKind::Class(class) => {
                        (class.decorators, class.text) = (decorators, text)
                    }
                    _ => {}
                }
                let kind = wrappers.into_iter().fold(kind, |kind, wrapper| wrapper.around(kind));
                self.place(Statement { kind, span: block.span });
            }
            _ => {}
        }
    }
}

impl Unfinished {
    fn begin_arm(&mut self, arm: Heading) {
        self.end_arm();
        self.heading.role = arm.role;
        self.heading.wrappers.splice(0..0, arm.wrappers);
        match (&mut self.heading.part, arm.part) {
            (Part::Statement(StatementKind::If(arms, _)), Part::Condition(test)) => {
                arms.push((test, Vec::new()))
            }
            (Part::Statement(StatementKind::Try(attempt)), Part::Handler(handler)) => {
                attempt.handlers.push(handler)
            }
            _ => {}
        }
    }

    fn end_arm(&mut self) {
        let place = match &mut self.heading.part {
            Part::Statement(kind) => block_of(kind, self.heading.role),
            Part::Case(case) => Some(&mut case.body),
            _ => None,
        };
        if let Some(place) = place {
            *place = take(&mut self.body);
        }
    }
}

/// Where the statements of a statement's latest arm belong.
fn block_of(kind: &mut StatementKind, role: Role) -> Option<&mut Block> {
    Some(match kind {
        StatementKind::If(_, otherwise) if role == Role::Else => otherwise,
        StatementKind::If(arms, _) => &mut arms.last_mut()?.1,
        StatementKind::While(_, blocks)
        | StatementKind::For(.., blocks)
        | StatementKind::Repeat(_, blocks) => {
            if role == Role::Else {
                &mut blocks.otherwise
            } else {
                &mut blocks.body
            }
        }
        StatementKind::Try(attempt) => match role {
            Role::Try => &mut attempt.body,
            Role::Else => &mut attempt.otherwise,
            Role::Finally => &mut attempt.finally,
            _ => &mut attempt.handlers.last_mut()?.body,
        },
        StatementKind::Def(function) => &mut Arc::make_mut(function).body,
        StatementKind::Class(class) => &mut class.body,
        StatementKind::With(_, body) => body,
        _ => return None,
    })
}
