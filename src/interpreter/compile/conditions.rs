//! Conditions, which become jumps, and the filters of `count`.

use super::Compiler;
use crate::interpreter::code::{Branch, Control, Op, Register, Slot, Target};
use crate::interpreter::cost::free;
use crate::interpreter::{EvalError, Value, operators};
use crate::language::Comparison::{
    AtLeast, AtMost, Equal, Greater, In, Is, IsNot, Less, NotEqual, NotIn,
};
use crate::language::{Comparison, Expr, ExprKind, Kind};
use crate::text::Span;

impl Compiler<'_> {
    /// Jumps if the expression counts as `truth`.
    pub(super) fn jump_if(&mut self, truth: bool, expr: &Expr, target: Target) {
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
                compiler.jump_if_value(truth, value, target, expr.span);
            }
        });
    }

    pub(super) fn jump_if_value(&mut self, truth: bool, value: Slot, target: Target, span: Span) {
        let value = self.register(value, span);
        self.emit(Op::JumpIf { truth, value, target }, span);
    }

    fn jump_if_compared(
        &mut self,
        truth: bool,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        target: Target,
        noted: bool,
    ) {
        let start = self.code.ops.len();
        let (past, mut left) = (self.label(), self.part(first, noted));
        for (index, (comparison, part)) in rest.iter().enumerate() {
            let (next, span) = (self.part(part, noted), first.span.to(part.span));
            let left_side = self.register(left, span);
            let (truth, target, right) = if index + 1 == rest.len() {
                (truth, target, self.register(next, span))
            } else {
                (false, if truth { past } else { target }, self.kept(next, span))
            };
            self.jump_if_holds(truth, *comparison, [left_side, right], target, span);
            left = next;
        }
        self.hasten_test_of_divisibility(start);
        self.place(past);
    }

    pub(super) fn jump_if_holds(
        &mut self,
        truth: bool,
        written: Comparison,
        [left, right]: [Register; 2],
        target: Target,
        span: Span,
    ) {
        let branch = Branch { left, right, target, written };
        let op = match (written, truth) {
            (Equal, true) | (NotEqual, false) => Op::JumpIfEqual(branch),
            (NotEqual, true) | (Equal, false) => Op::JumpIfNotEqual(branch),
            (Less, true) | (AtLeast, false) => Op::JumpIfLess(branch),
            (AtMost, true) | (Greater, false) => Op::JumpIfAtMost(branch),
            (Greater, true) | (AtMost, false) => Op::JumpIfGreater(branch),
            (AtLeast, true) | (Less, false) => Op::JumpIfAtLeast(branch),
            (In, true) | (NotIn, false) => Op::JumpIfFound(In, branch),
            (NotIn, true) | (In, false) => Op::JumpIfFound(NotIn, branch),
            (Is, true) | (IsNot, false) => Op::JumpIfFound(Is, branch),
            (IsNot, true) | (Is, false) => Op::JumpIfFound(IsNot, branch),
        };
        self.emit(op, span);
    }

    /// Puts a short cut in front of the two instructions that have just tested `n % d == 0`.
    fn hasten_test_of_divisibility(&mut self, start: usize) {
        let (remainder, branch, truth) = match self.code.ops[start..] {
            [Op::Remainder(remainder), Op::JumpIfEqual(branch)] => (remainder, branch, true),
            [Op::Remainder(remainder), Op::JumpIfNotEqual(branch)] => (remainder, branch, false),
            _ => return,
        };
        if let Some(Value::Int(0)) = self.code.start.get(branch.right.0 as usize) {
            let (number, divisor, target) = (remainder.left, remainder.right, branch.target);
            self.code.ops.insert(start, Op::JumpIfMultiple { truth, number, divisor, target });
            self.code.spans.insert(start, self.code.spans[start]);
        }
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
        Slot::Register(to)
    }

    /// The value of a comparison, `not`, `and` or `or`.
    pub(super) fn logic(&mut self, expr: &Expr, to: Register, noted: bool) {
        let (span, holds, end) = (expr.span, self.label(), self.label());
        match &expr.kind {
            ExprKind::Compare(first, rest) => {
                self.jump_if_compared(true, first, rest, holds, noted)
            }
            ExprKind::Not(operand) => {
                let value = self.part(operand, noted);
                self.jump_if_value(false, value, holds, span);
            }
            _ => {
                // As in Python, the value is that of the part which decides.
                let (truth, value) = (matches!(expr.kind, ExprKind::Or(_)), self.scratch(to));
                for part in expr.parts() {
                    self.scoped(|compiler| {
                        let from = compiler.part(part, noted);
                        compiler.deliver(from, value, span);
                        let value = compiler.kept(Slot::Register(value), span);
                        compiler.emit(Op::JumpIf { truth, value, target: end }, span);
                    });
                }
                self.place(end);
                return self.deliver(Slot::Register(value), to, span);
            }
        }
        let (no, yes) = (self.constant(false.into()), self.constant(true.into()));
        self.deliver(no, to, span);
        self.emit(Op::Jump(end), span);
        self.place(holds);
        self.deliver(yes, to, span);
        self.place(end);
    }

    /// `value if condition else other`.
    pub(super) fn conditional(&mut self, [value, condition, other]: &[Expr; 3], to: Register) {
        let (otherwise, end) = (self.label(), self.label());
        self.jump_if(false, condition, otherwise);
        self.compute(value, to);
        self.emit(Op::Jump(end), value.span);
        self.place(otherwise);
        self.compute(other, to);
        self.place(end);
    }

    /// A condition's value, with those that decide it kept if it is `noted`.
    pub(super) fn condition(&mut self, condition: &Expr, noted: bool) -> Slot {
        self.takes_notes = noted;
        let value = self.part(condition, noted);
        self.takes_notes = false;
        value
    }

    /// A register with `true` or `false`. Any other value is an error.
    pub(super) fn verdict(&mut self, condition: &Expr, noted: bool) -> Register {
        let (value, to) = (self.condition(condition, noted), self.temporary());
        self.apply(
            (free, |values| operators::condition(&values[0]).map(Value::from)),
            &[value],
            to,
            condition.span,
        );
        to
    }

    /// A loop over the outcomes, which tallies how many of the filter's parts each one meets.
    pub(super) fn count(
        &mut self,
        kind: Kind,
        filter: &Expr,
        to: Register,
        span: Span,
        noted: bool,
    ) {
        if self.tested.is_some() {
            return self.control(Control::Fail(EvalError::NestedCount), span);
        }
        let parts = filter.conjuncts();
        self.control(Control::BeginCount { kind, parts: parts.len() }, span);
        let (next, done) = (self.label(), self.label());
        self.emit(Op::Jump(next), span);
        let body = self.label_here();
        let takes_notes = std::mem::replace(&mut self.takes_notes, noted);
        self.tested = Some(kind);
        for (met, part) in parts.iter().enumerate() {
            let holds = self.label();
            self.scoped(|compiler| {
                let value = compiler.part(part, noted);
                compiler.jump_if_value(true, value, holds, span);
            });
            self.control(Control::Tally(met), span);
            self.emit(Op::Jump(next), span);
            self.place(holds);
        }
        (self.tested, self.takes_notes) = (None, takes_notes);
        self.control(Control::Tally(parts.len()), span);
        self.place(next);
        self.control(Control::NextOutcome { done, work: self.work_since(body) }, span);
        self.emit(Op::Jump(body), span);
        self.place(done);
        self.control(Control::EndCount { to, noted }, span);
    }
}
