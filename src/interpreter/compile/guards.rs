//! `try`, `raise` and `assert`, and leaving a block early. Entering a `try` costs nothing: an error
//! finds its handler by where it happened.

use std::sync::Arc;

use super::variables::Assigned;
use super::{Compiler, Enclosing};
use crate::interpreter::code::{Guarded, Op, Rare, Register, ScriptOp, Signal};
use crate::language::{Expr, ExprKind, Handler, Try};
use crate::text::Span;

impl Compiler<'_, '_> {
    pub(super) fn attempt(&mut self, attempt: &Try, span: Span) {
        if attempt.finally.is_empty() {
            return self.with_handlers(attempt, span);
        }
        let finally = |this: &mut Self| this.block(&attempt.finally);
        self.with_finally(span, |this| this.with_handlers(attempt, span), finally);
    }

    fn with_finally(
        &mut self,
        span: Span,
        body: impl FnOnce(&mut Self),
        finally: impl FnOnce(&mut Self),
    ) {
        let (before, link) = (self.assigned, self.temporaries(2));
        let (block, end) = (self.label(), self.label());
        self.enclosing.push(Enclosing::Finally { block, link });
        let range = self.stretch(|this| this.scoped(body));
        self.enclosing.pop();
        self.jump(Op::Subroutine(link, 0), block, span);
        self.jump(Op::Jump(0), end, span);

        let after = std::mem::replace(&mut self.assigned, before);
        self.place(block);
        self.guard(range, Guarded::Try { error: link, handler: self.here() });
        finally(self);
        self.rare(Rare::EndFinally(link), span);
        self.place(end);
        self.assigned = after;
    }

    fn with_handlers(&mut self, attempt: &Try, span: Span) {
        let (before, end) = (self.assigned, self.label());
        let range = self.stretch(|this| this.block(&attempt.body));
        self.block(&attempt.otherwise);
        if attempt.handlers.is_empty() {
            return;
        }
        self.jump(Op::Jump(0), end, span);

        let (mut after, error) = (self.assigned, self.temporary());
        self.guard(range, Guarded::Try { error, handler: self.here() });
        self.handling.push(error);
        for handler in &attempt.handlers {
            let next = self.label();
            self.assigned = before;
            if let Some(class) = &handler.class {
                let (class_value, to) = self.scoped(|this| (this.value(class), this.temporary()));
                self.rare(Rare::Catches { to, error, class: class_value }, class.span);
                self.jump(Op::If(false, to, 0), next, class.span);
            }
            self.scoped(|this| this.handler(handler, error, span));
            self.jump(Op::Jump(0), end, span);
            after = after.and(self.assigned);
            self.place(next);
        }
        self.handling.pop();
        self.rare(Rare::Raise { error, cause: None }, span);
        self.place(end);
        self.assigned = after;
    }

    fn handler(&mut self, handler: &Handler, error: Register, span: Span) {
        let Some(name) = &handler.name else { return self.block(&handler.body) };
        self.store(name, error, span);
        self.with_finally(span, |this| this.block(&handler.body), |this| this.unset(name, span));
    }

    pub(super) fn raise(&mut self, error: Option<&Expr>, cause: Option<&Expr>, span: Span) {
        match error.map(|error| self.value(error)).or(self.handling.last().copied()) {
            Some(error) => {
                let cause = cause.map(|cause| self.value(cause));
                self.rare(Rare::Raise { error, cause }, span);
            }
            None => self.unsupported("a bare `raise` outside its `except`", span),
        }
        self.assigned = Assigned::UNREACHABLE;
    }

    pub(super) fn assert(&mut self, condition: &Arc<Expr>, message: Option<&Expr>, span: Span) {
        let (held, value) = (self.label(), self.noting(condition));
        self.jump(Op::If(true, value, 0), held, condition.span);
        match message {
            Some(message) => self.put(message, value),
            None => self.emit(Op::Unset(value), span),
        }
        self.rare(Rare::FailAssertion(value, Arc::clone(condition)), condition.span);
        self.place(held);
        self.script_op(ScriptOp::EndNotes, span);
        if self.is_script() {
            self.script_op(ScriptOp::Signal(Signal::Asserted), condition.span);
        }
    }

    /// `break`, or with `goes_on` `continue`.
    pub(super) fn leave_pass(&mut self, goes_on: bool, span: Span) {
        for outer in self.enclosing.clone().into_iter().rev() {
            match outer {
                Enclosing::Finally { block, link } => {
                    self.jump(Op::Subroutine(link, 0), block, span)
                }
                Enclosing::Loop { again, exit } => {
                    self.jump(Op::Jump(0), if goes_on { again } else { exit }, span);
                    break;
                }
            }
        }
        self.assigned = Assigned::UNREACHABLE;
    }

    pub(super) fn give_back(&mut self, value: Option<&Expr>, span: Span) {
        let nothing = Expr { kind: ExprKind::None, span };
        let value = value.unwrap_or(&nothing);
        if self.survey.yields && !matches!(value.kind, ExprKind::None) {
            self.unsupported("`return` with a value in a generator", span);
        }
        let mut result = self.value(value);
        for outer in self.enclosing.clone().into_iter().rev() {
            if let Enclosing::Finally { block, link } = outer {
                self.copy(link + 1, result, span);
                self.jump(Op::Subroutine(link, 0), block, span);
                result = link + 1;
            }
        }
        self.emit(Op::Return(result), span);
        self.assigned = Assigned::UNREACHABLE;
    }
}
