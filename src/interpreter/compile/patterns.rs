//! `match`.

use super::{Compiler, Label};
use crate::interpreter::code::{Op, Rare, Register};
use crate::language::{Case, Comparison, Expr, ExprKind, Pattern};
use crate::text::Span;

impl Compiler<'_, '_> {
    pub(super) fn cases(&mut self, subject: &Expr, cases: &[Case], span: Span) {
        let (subject, before, end) = (self.fresh(subject), self.assigned, self.label());
        for case in cases {
            let next = self.label();
            self.pattern(&case.pattern, subject, next, span);
            if let Some(guard) = &case.guard {
                self.jump_if(false, guard, next);
            }
            self.block(&case.body);
            self.jump(Op::Jump(0), end, span);
            self.place(next);
            self.assigned = before;
        }
        self.place(end);
    }

    /// Sets the pattern's names, or jumps to `unlike`.
    fn pattern(&mut self, pattern: &Pattern, subject: Register, unlike: Label, span: Span) {
        self.scoped(|this| match pattern {
            Pattern::Value(value) => {
                let is_unique = matches!(value.kind, ExprKind::None | ExprKind::Bool(_));
                let comparison = if is_unique { Comparison::Is } else { Comparison::Equal };
                let op = this.comparing_jump(false, subject, comparison, value, value.span);
                this.jump(op, unlike, value.span);
            }
            Pattern::Capture(name) | Pattern::Rest(name) => {
                if let Some(name) = name {
                    this.store(name, subject, span);
                }
            }
            Pattern::Named(inner, name) => {
                this.pattern(inner, subject, unlike, span);
                this.store(name, subject, span);
            }
            Pattern::Either(choices) => {
                let alike = this.label();
                for choice in choices {
                    let next = this.label();
                    this.pattern(choice, subject, next, span);
                    this.jump(Op::Jump(0), alike, span);
                    this.place(next);
                }
                this.jump(Op::Jump(0), unlike, span);
                this.place(alike);
            }
            Pattern::Sequence(parts) => {
                let rest = parts.iter().position(|part| matches!(part, Pattern::Rest(_)));
                let (to, has_rest) = (this.temporary(), rest.is_some());
                let length = parts.len() - usize::from(has_rest);
                this.rare(Rare::IsSequence { to, value: subject, length, has_rest }, span);
                this.jump(Op::If(false, to, 0), unlike, span);
                let first = this.unpack(subject, parts.len(), rest, span);
                for (index, part) in parts.iter().enumerate() {
                    this.pattern(part, first.saturating_add(index as u8), unlike, span);
                }
            }
            Pattern::Unsupported(span) => {
                this.unsupported("a pattern for a class or a dictionary", *span)
            }
        });
    }
}
