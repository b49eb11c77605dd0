//! Conditions, as jumps and as values.

use super::expressions::int_literal;
use super::{Compiler, Label};
use crate::interpreter::code::{Op, Register, Test};
use crate::language::{Comparison, Expr, ExprKind};
use crate::text::Span;

impl Compiler<'_, '_> {
    /// Jumps if the condition's truth is `wanted`, and otherwise goes on.
    pub(super) fn jump_if(&mut self, wanted: bool, condition: &Expr, target: Label) {
        let span = condition.span;
        self.scoped(|this| match &condition.kind {
            _ if this.noted.contains(&span) => this.jump_on_value(wanted, condition, target),
            ExprKind::Bool(truth) if *truth == wanted => this.jump(Op::Jump(0), target, span),
            ExprKind::Bool(_) => {}
            ExprKind::Not(operand) => this.jump_if(!wanted, operand, target),
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let (decides, end) = (matches!(condition.kind, ExprKind::Or(_)), this.label());
                let Some((last, others)) = parts.split_last() else { return };
                for part in others {
                    this.jump_if(decides, part, if decides == wanted { target } else { end });
                }
                this.jump_if(wanted, last, target);
                this.place(end);
            }
            ExprKind::Compare(left, links) if let [(comparison, right)] = &**links => {
                let left = this.value(left);
                let op = this.comparing_jump(wanted, left, *comparison, right, span);
                this.jump(op, target, span);
            }
            _ => this.jump_on_value(wanted, condition, target),
        });
    }

    fn jump_on_value(&mut self, wanted: bool, condition: &Expr, target: Label) {
        let value = self.value(condition);
        self.jump(Op::If(wanted, value, 0), target, condition.span);
    }

    /// Emits all that the comparison needs, and gives the jump itself.
    pub(super) fn comparing_jump(
        &mut self,
        wanted: bool,
        left: Register,
        comparison: Comparison,
        right: &Expr,
        span: Span,
    ) -> Op {
        type Forms = (fn(Test, i32) -> Op, fn(Test<i8>, i32) -> Op);
        let (with_register, with_int): Forms = match comparison {
            Comparison::Less => (Op::IfLess, Op::IfLessInt),
            Comparison::AtMost => (Op::IfAtMost, Op::IfAtMostInt),
            Comparison::Greater => (Op::IfGreater, Op::IfGreaterInt),
            Comparison::AtLeast => (Op::IfAtLeast, Op::IfAtLeastInt),
            Comparison::Equal => (Op::IfEqual, Op::IfEqualInt),
            Comparison::NotEqual => (Op::IfNotEqual, Op::IfNotEqualInt),
            Comparison::Is | Comparison::IsNot if matches!(right.kind, ExprKind::None) => {
                return Op::IfNone(wanted == (comparison == Comparison::Is), left, 0);
            }
            _ => {
                let (right, result) = (self.value(right), self.temporary());
                self.emit(Op::Compare(comparison, result, left, right), span);
                return Op::If(wanted, result, 0);
            }
        };
        match int_literal(right).and_then(|number| number.try_into().ok()) {
            Some(right) => with_int(Test { wanted, left, right }, 0),
            None => with_register(Test { wanted, left, right: self.value(right) }, 0),
        }
    }

    /// `a < b < c`, which works out `b` once.
    pub(super) fn comparison_value(
        &mut self,
        first: &Expr,
        links: &[(Comparison, Expr)],
        to: Register,
        span: Span,
    ) {
        let result = if links.len() == 1 { to } else { self.temporary() };
        let (mut left, end) = (self.value(first), self.label());
        let kept = self.temporary();
        for (index, (comparison, right)) in links.iter().enumerate() {
            let right = self.scoped(|this| this.value(right));
            self.emit(Op::Compare(*comparison, result, left, right), span);
            if index + 1 < links.len() {
                self.jump(Op::If(false, result, 0), end, span);
                self.copy(kept, right, span);
                left = kept;
            }
        }
        self.place(end);
        self.copy(to, result, span);
    }

    /// The first part whose truth `decides`, or else the last.
    pub(super) fn deciding(&mut self, parts: &[Expr], decides: bool, to: Register, span: Span) {
        let end = self.label();
        for (index, part) in parts.iter().enumerate() {
            self.put(part, to);
            if index + 1 < parts.len() {
                self.jump(Op::If(decides, to, 0), end, span);
            }
        }
        self.place(end);
    }

    /// `True`, unless `test` jumps to its label.
    pub(super) fn truth(&mut self, to: Register, span: Span, test: impl FnOnce(&mut Self, Label)) {
        let (no, end) = (self.label(), self.label());
        test(self, no);
        self.constant(to, true.into(), span);
        self.jump(Op::Jump(0), end, span);
        self.place(no);
        self.constant(to, false.into(), span);
        self.place(end);
    }
}
