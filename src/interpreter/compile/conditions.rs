//! Conditions, which become jumps, and the filters of `count`.

use super::Compiler;
use crate::interpreter::code::{Control, JumpLabel, Op, Slot};
use crate::interpreter::{EvalError, Value, operators};
use crate::language::{Comparison, Expr, ExprKind, Kind};
use crate::text::Span;

impl Compiler<'_> {
    /// Jumps if the expression counts as `truth`.
    pub(super) fn jump_if(&mut self, truth: bool, expr: &Expr, target: JumpLabel) {
        self.scoped(|compiler| match &expr.kind {
            ExprKind::Not(operand) => compiler.jump_if(!truth, operand, target),
            ExprKind::Compare(first, rest) => {
                compiler.jump_if_compared(truth, first, rest, target, false)
            }
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let (deciding, past) = (matches!(expr.kind, ExprKind::Or(_)), compiler.label());
                for (index, part) in parts.iter().enumerate() {
                    if deciding == truth || index + 1 == parts.len() {
                        compiler.jump_if(truth, part, target);
                    } else {
                        compiler.jump_if(deciding, part, past);
                    }
                }
                compiler.place(past);
            }
            _ => {
                let value = compiler.operand(expr);
                compiler.emit(Op::JumpIf { truth, target, value }, expr.span);
            }
        });
    }

    fn jump_if_compared(
        &mut self,
        truth: bool,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        target: JumpLabel,
        noted: bool,
    ) {
        let (past, mut left) = (self.label(), self.part(first, noted));
        for (index, (comparison, part)) in rest.iter().enumerate() {
            let (comparison, next) = (*comparison, self.part(part, noted));
            let (truth, target, right) = match (index + 1 == rest.len(), truth) {
                (true, _) => (truth, target, next),
                (false, true) => (false, past, next.kept()),
                (false, false) => (false, target, next.kept()),
            };
            self.emit(
                Op::JumpIfCompared { comparison, truth, target, left, right },
                first.span.to(part.span),
            );
            left = next;
        }
        self.place(past);
    }

    /// A part of a condition. If it is `noted`, its value and those that decide it are kept.
    fn part(&mut self, expr: &Expr, noted: bool) -> Slot {
        if !noted {
            return self.operand(expr);
        }
        let to = self.temporary();
        self.scoped(|compiler| match &expr.kind {
            ExprKind::Not(_) | ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) => {
                compiler.logic(expr, to, true)
            }
            ExprKind::Count(kind, filter) => compiler.count(*kind, filter, to, expr.span, true),
            _ => compiler.compute(expr, to),
        });
        self.control(Control::Note(to), expr.span);
        to
    }

    /// The value of a comparison, `not`, `and` or `or`.
    pub(super) fn logic(&mut self, expr: &Expr, to: Slot, noted: bool) {
        let (span, holds, end) = (expr.span, self.label(), self.label());
        match &expr.kind {
            ExprKind::Compare(first, rest) => {
                self.jump_if_compared(true, first, rest, holds, noted)
            }
            ExprKind::Not(operand) => {
                let value = self.part(operand, noted);
                self.emit(Op::JumpIf { truth: false, target: holds, value }, span);
            }
            _ => {
                // As in Python, the value is that of the part which decides.
                let (truth, value) = (matches!(expr.kind, ExprKind::Or(_)), self.scratch(to));
                for part in expr.parts() {
                    self.scoped(|compiler| {
                        let from = compiler.part(part, noted);
                        compiler.deliver(from, value, span);
                    });
                    self.emit(Op::JumpIf { truth, target: end, value: value.kept() }, span);
                }
                self.place(end);
                return self.deliver(value, to, span);
            }
        }
        let (no, yes) = (self.constant(Value::Bool(false)), self.constant(Value::Bool(true)));
        self.emit(Op::Copy { to, from: no }, span);
        self.emit(Op::Jump(end), span);
        self.place(holds);
        self.emit(Op::Copy { to, from: yes }, span);
        self.place(end);
    }

    /// A slot with `true` or `false`. Any other value is an error.
    pub(super) fn verdict(&mut self, condition: &Expr, noted: bool) -> Slot {
        self.takes_notes = noted;
        let (value, to) = (self.part(condition, noted), self.temporary());
        self.takes_notes = false;
        self.apply(
            |values| operators::condition(&values[0]).map(Value::Bool),
            &[value],
            to,
            condition.span,
        );
        to
    }

    /// A loop over the outcomes, which tallies how many of the filter's parts each one meets.
    pub(super) fn count(&mut self, kind: Kind, filter: &Expr, to: Slot, span: Span, noted: bool) {
        if self.in_filter {
            return self.control(Control::Fail(EvalError::NestedCount), span);
        }
        let parts = filter.conjuncts();
        self.control(Control::BeginCount { kind, parts: parts.len() }, span);
        let (next, done) = (self.label(), self.label());
        self.emit(Op::Jump(next), span);
        let body = self.label_here();
        let takes_notes = std::mem::replace(&mut self.takes_notes, noted);
        self.in_filter = true;
        for (met, part) in parts.iter().enumerate() {
            let holds = self.label();
            self.scoped(|compiler| {
                let value = compiler.part(part, noted);
                compiler.emit(Op::JumpIf { truth: true, target: holds, value }, span);
            });
            self.control(Control::Tally(met), span);
            self.emit(Op::Jump(next), span);
            self.place(holds);
        }
        (self.in_filter, self.takes_notes) = (false, takes_notes);
        self.control(Control::Tally(parts.len()), span);
        self.place(next);
        self.control(Control::NextOutcome { done, work: self.work_since(body) }, span);
        self.emit(Op::Jump(body), span);
        self.place(done);
        self.control(Control::EndCount { to, noted }, span);
    }
}
