//! Expressions that give a value.

use super::Compiler;
use crate::interpreter::built_ins::counted_kind;
use crate::interpreter::code::{Area, Control, Op, Row, Slot};
use crate::interpreter::{Value, format, operators, sequences};
use crate::language::{Access, Expr, ExprKind, Fragment, Name, Operator, SessionVariable};
use crate::text::Span;

/// The value of an expression that is written out in full.
fn literal(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Null => Some(Value::Null),
        ExprKind::Bool(truth) => Some(Value::Bool(*truth)),
        ExprKind::Int(number) => Some(Value::Int(*number)),
        ExprKind::Decimal(number) => Some(Value::Decimal(*number)),
        ExprKind::Text(text) | ExprKind::Word(text) => Some(Value::text(&**text)),
        ExprKind::Negate(number) => operators::negate(&literal(number)?).ok(),
        ExprKind::List(items) => {
            Value::list(items.iter().map(literal).collect::<Option<_>>()?).ok()
        }
        _ => None,
    }
}

impl Compiler<'_> {
    /// The session's variable of this name, unless a function's own hides it.
    pub(super) fn session_variable(&self, name: &Name) -> Option<SessionVariable> {
        SessionVariable::named(name.as_str()).filter(|_| self.locals.find(name).is_none())
    }

    /// The slot that holds an expression's value without any instruction.
    fn ready(&mut self, expr: &Expr) -> Option<Slot> {
        let slot = match &expr.kind {
            ExprKind::Name(name) if self.in_filter || self.session_variable(name).is_some() => {
                return None;
            }
            ExprKind::Name(name) => self.variable(name),
            ExprKind::TooLarge => self.constant(None),
            _ => return literal(expr).map(|value| self.constant(value)),
        };
        Some(self.mention(slot, expr.span))
    }

    /// A slot that holds the expression's value. It may be a new temporary one.
    pub(super) fn operand(&mut self, expr: &Expr) -> Slot {
        self.ready(expr).unwrap_or_else(|| {
            let to = self.temporary();
            self.scoped(|compiler| compiler.work_out(expr, to));
            to
        })
    }

    /// Only the last instruction writes to `to`, so a failed assignment changes nothing.
    pub(super) fn compute(&mut self, expr: &Expr, to: Slot) {
        match self.ready(expr) {
            Some(from) => self.emit(Op::Copy { to, from }, expr.span),
            None => self.scoped(|compiler| compiler.work_out(expr, to)),
        }
    }

    /// A slot for results on the way to `to`.
    pub(super) fn scratch(&mut self, to: Slot) -> Slot {
        if to.area == Area::Temporary { to } else { self.temporary() }
    }

    pub(super) fn deliver(&mut self, from: Slot, to: Slot, span: Span) {
        if from != to {
            self.emit(Op::Copy { to, from }, span);
        }
    }

    fn work_out(&mut self, expr: &Expr, to: Slot) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Name(name) => self.name(name, to, span),
            ExprKind::Template(fragments) => {
                let text = self.template(fragments, span);
                self.deliver(text, to, span);
            }
            ExprKind::List(items) => {
                let arguments = self.row(items);
                self.emit(
                    Op::Apply { to, arguments, function: |items| Ok(Value::list(items.to_vec())?) },
                    span,
                );
            }
            ExprKind::Negate(number) => {
                let arguments = self.row([&**number]);
                self.emit(
                    Op::Apply { to, arguments, function: |values| operators::negate(&values[0]) },
                    span,
                );
            }
            ExprKind::Arithmetic(first, rest) => {
                let (scratch, mut left) = (self.scratch(to), self.operand(first));
                for (index, (operator, part)) in rest.iter().enumerate() {
                    let to = if index + 1 == rest.len() { to } else { scratch };
                    self.scoped(|compiler| {
                        let right = compiler.operand(part);
                        compiler.emit(
                            Op::Arithmetic { operator: *operator, to, left, right },
                            first.span.to(part.span),
                        );
                    });
                    left = to;
                }
            }
            // With both indexes ready, the machine reads `rows[i][j]` in one go.
            ExprKind::Access(first, steps)
                if let [Access::Index(row), Access::Index(column)] = &**steps =>
            {
                let (scratch, [of, index, inner]) =
                    (self.scratch(to), [&**first, row, column].map(|part| self.operand(part)));
                self.emit(Op::Index { to: scratch, of, index }, row.span);
                self.emit(Op::Index { to, of: scratch, index: inner }, column.span);
            }
            ExprKind::Access(first, steps) => {
                let (scratch, mut of) = (self.scratch(to), self.operand(first));
                for (index, step) in steps.iter().enumerate() {
                    let to = if index + 1 == steps.len() { to } else { scratch };
                    self.scoped(|compiler| compiler.access(of, step, to, span));
                    of = to;
                }
            }
            ExprKind::Call(name, arguments) if name.as_str() == "count" => self.by_definition(
                name,
                span,
                |compiler| compiler.count_all(expr, to),
                |compiler| compiler.call(name, arguments, to, span),
            ),
            ExprKind::Call(name, arguments) => self.call(name, arguments, to, span),
            ExprKind::Count(kind, filter) => self.count(*kind, filter, to, span, false),
            _ => self.logic(expr, to, false),
        }
    }

    /// In a filter, a fact of the outcome comes before any variable.
    fn name(&mut self, name: &Name, to: Slot, span: Span) {
        let found = self.label();
        if self.in_filter {
            self.control(Control::Fact { name: name.clone(), to, found }, span);
        }
        if let Some(variable) = self.session_variable(name) {
            self.emit(Op::Variable { to, variable }, span);
        } else {
            let from = self.variable(name);
            self.mention(from, span);
            self.emit(Op::Copy { to, from }, span);
        }
        self.place(found);
    }

    fn access(&mut self, of: Slot, step: &Access, to: Slot, span: Span) {
        match step {
            Access::Fact(name, span) => {
                let name = self.constant(Value::text(name.as_str()));
                self.apply(
                    |values| sequences::fact(&values[0], &values[1].printed()),
                    &[of, name],
                    to,
                    *span,
                );
            }
            Access::Index(position) => {
                let index = self.operand(position);
                self.emit(Op::Index { to, of, index }, position.span);
            }
            Access::Slice(bounds) => {
                let arguments = Row { length: 4, ..self.copied(&[of], span) };
                self.row(&**bounds);
                self.emit(
                    Op::Apply {
                        to,
                        arguments,
                        function: |values| sequences::slice(&values[0], &values[1..]),
                    },
                    span,
                );
            }
        }
    }

    pub(super) fn call(&mut self, name: &Name, arguments: &[Expr], to: Slot, span: Span) {
        let (function, arguments) = (self.names.function(name), self.row(arguments));
        if let Some(target) = self.rehearsal {
            self.emit(Op::JumpIfDefined { function, target }, span);
        }
        self.emit(Op::Call { function, to, arguments }, span);
        if self.takes_notes {
            self.control(Control::Note(to), span);
        }
    }

    fn count_all(&mut self, call: &Expr, to: Slot) {
        match counted_kind(call) {
            Ok(kind) => self.control(Control::CountAll(kind, to), call.span),
            Err(error) => self.reject(error),
        }
    }

    fn template(&mut self, fragments: &[Fragment], span: Span) -> Slot {
        let (to, mut text) = (self.temporary(), None);
        for fragment in fragments {
            self.scoped(|compiler| {
                let right = match fragment {
                    Fragment::Text(text) => compiler.constant(Value::text(text)),
                    Fragment::Field(value, format) => {
                        let piece = if text.is_none() { to } else { compiler.temporary() };
                        let slots = [compiler.operand(value), compiler.template(format, span)];
                        compiler.apply(
                            |values| format::formatted(&values[0], &values[1].printed()),
                            &slots,
                            piece,
                            value.span,
                        );
                        piece
                    }
                };
                text = Some(text.map_or(right, |left| {
                    compiler
                        .emit(Op::Arithmetic { operator: Operator::Add, to, left, right }, span);
                    to
                }));
            });
        }
        text.unwrap_or_else(|| self.constant(Value::text("")))
    }
}
