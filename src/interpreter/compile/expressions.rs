//! Expressions that give a value.

use super::Compiler;
use super::layout::literal;
use crate::interpreter::code::{Control, Op, Operands, Register, Row, Slot};
use crate::interpreter::cost::free;
use crate::interpreter::{Value, format, operators, sequences};
use crate::language::{Access, Expr, ExprKind, Fragment, Name, Operator, SessionVariable};
use crate::text::Span;

impl Compiler<'_> {
    /// The session's variable of this name, unless a function's own hides it.
    pub(super) fn session_variable(&self, name: &Name) -> Option<SessionVariable> {
        SessionVariable::named(name.as_str()).filter(|_| self.local(name).is_none())
    }

    fn may_be_a_fact(&self, name: &Name) -> bool {
        !self.own_names.contains(name)
            && self.tested.is_some_and(|kind| kind.facts().any(|fact| fact == name.as_str()))
    }

    /// The slot that holds an expression's value without any instruction.
    pub(super) fn ready(&mut self, expr: &Expr) -> Option<Slot> {
        let slot = match &expr.kind {
            ExprKind::Name(name)
                if self.may_be_a_fact(name) || self.session_variable(name).is_some() =>
            {
                return None;
            }
            ExprKind::Name(name) => self.variable(name),
            ExprKind::TooLarge => self.constant(Value::Unset),
            _ => return literal(expr).map(|value| self.constant(value)),
        };
        Some(self.mention(slot, expr.span))
    }

    /// A slot that holds the expression's value. It may be a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Slot {
        self.ready(expr).unwrap_or_else(|| {
            let to = self.temporary();
            self.scoped(|compiler| compiler.work_out(expr, to));
            to.into()
        })
    }

    /// Only the last instruction writes to `to`, so a failed assignment changes nothing.
    pub(super) fn compute(&mut self, expr: &Expr, to: Register) {
        match self.ready(expr) {
            Some(from) => self.deliver(from, to, expr.span),
            None => self.scoped(|compiler| compiler.work_out(expr, to)),
        }
    }

    /// A register for results on the way to `to`.
    pub(super) fn scratch(&mut self, to: Register) -> Register {
        if self.code.is_temporary(to) { to } else { self.temporary() }
    }

    fn work_out(&mut self, expr: &Expr, to: Register) {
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
                    Op::Apply {
                        to,
                        arguments,
                        cost: free,
                        function: |items| Ok(Value::list(items.to_vec())?),
                    },
                    span,
                );
            }
            ExprKind::Negate(number) => {
                let arguments = self.row([&**number]);
                self.emit(
                    Op::Apply {
                        to,
                        arguments,
                        cost: free,
                        function: |values| operators::negate(&values[0]),
                    },
                    span,
                );
            }
            ExprKind::Arithmetic(first, rest) => {
                let (scratch, mut left) = (self.scratch(to), self.operand(first));
                let only_adds = rest.iter().all(|(operator, _)| *operator == Operator::Add);
                let stem = (only_adds && rest.len() > 1 && left == to.into()).then_some(to);
                for (index, (operator, part)) in rest.iter().enumerate() {
                    let to = if index + 1 == rest.len() { to } else { scratch };
                    self.scoped(|compiler| {
                        let right = compiler.operand(part);
                        compiler.arithmetic(*operator, to, [left, right], first.span.to(part.span));
                    });
                    if let (Some(stem), Some(op)) = (stem, self.code.ops.last_mut())
                        && let Op::Add(operands) = *op
                    {
                        *op = Op::AddOnto(stem, operands);
                    }
                    left = to.into();
                }
            }
            ExprKind::Access(first, steps)
                if let [Access::Index(row), Access::Index(column)] = &**steps =>
            {
                self.cell([first, row, column], to);
            }
            ExprKind::Access(first, steps) => {
                let (scratch, mut of) = (self.scratch(to), self.operand(first));
                for (index, step) in steps.iter().enumerate() {
                    let to = if index + 1 == steps.len() { to } else { scratch };
                    self.scoped(|compiler| compiler.access(of, step, to, span));
                    of = to.into();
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
            ExprKind::Conditional(parts) => self.conditional(parts, to),
            ExprKind::Comprehension(made) => self.comprehension(made, None, to, span),
            _ => self.logic(expr, to, false),
        }
    }

    fn arithmetic(&mut self, operator: Operator, to: Register, sides: [Slot; 2], span: Span) {
        let [left, right] = sides.map(|side| self.register(side, span));
        let op = match operator {
            Operator::Add => Op::Add,
            Operator::Subtract => Op::Subtract,
            Operator::Multiply => Op::Multiply,
            Operator::Divide => Op::Divide,
            Operator::FloorDivide => Op::FloorDivide,
            Operator::Remainder => Op::Remainder,
            Operator::Power => Op::Power,
        };
        self.emit(op(Operands { to, left, right }), span);
    }

    /// In a filter, a fact of the outcome comes before any variable.
    fn name(&mut self, name: &Name, to: Register, span: Span) {
        let found = self.label();
        if self.may_be_a_fact(name) {
            self.control(Control::Fact { name: name.clone(), to, found }, span);
        }
        if let Some(variable) = self.session_variable(name) {
            self.control(Control::Variable(variable, to), span);
        } else {
            let from = self.variable(name);
            self.mention(from, span);
            self.deliver(from, to, span);
        }
        self.place(found);
    }

    /// `rows[i][j]`.
    fn cell(&mut self, parts @ [_, row, column]: [&Expr; 3], to: Register) {
        let (scratch, [of, outer, inner]) =
            (self.scratch(to), parts.map(|part| self.operand(part)));
        let path = [self.register(outer, row.span), self.register(inner, column.span)];
        if let Slot::Register(of) = of
            && !self.code.is_temporary(of)
        {
            self.emit(Op::IndexCell { to, of, path }, column.span);
        }
        self.index(scratch, of, path[0], row.span);
        self.index(to, scratch.into(), path[1], column.span);
    }

    pub(super) fn index(&mut self, to: Register, of: Slot, index: Register, span: Span) {
        let op = match of {
            Slot::Register(of) if !self.code.is_temporary(of) => {
                Op::IndexVariable { to, of, index }
            }
            _ => Op::Index { to, of, index },
        };
        self.emit(op, span);
    }

    fn access(&mut self, of: Slot, step: &Access, to: Register, span: Span) {
        match step {
            Access::Fact(name, span) => {
                let name = self.constant(Value::text(name.as_str()));
                self.apply(
                    (free, |values| {
                        sequences::fact(&values[0], values[1].as_str().unwrap_or_default())
                    }),
                    &[of, name],
                    to,
                    *span,
                );
            }
            Access::Index(position) => {
                let index = self.operand(position);
                let index = self.register(index, position.span);
                self.index(to, of, index, position.span);
            }
            Access::Slice(bounds) => {
                let arguments = Row { length: 4, ..self.copied(&[of], span) };
                self.row(&**bounds);
                self.emit(
                    Op::Apply {
                        to,
                        arguments,
                        cost: sequences::cost_of_slice,
                        function: |values| sequences::slice(&values[0], &values[1..]),
                    },
                    span,
                );
            }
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
                            (format::cost, |values| {
                                format::formatted(
                                    &values[0],
                                    values[1].as_str().unwrap_or_default(),
                                )
                            }),
                            &slots,
                            piece,
                            value.span,
                        );
                        piece.into()
                    }
                };
                text = Some(text.map_or(right, |left| {
                    compiler.arithmetic(Operator::Add, to, [left, right], span);
                    to.into()
                }));
            });
        }
        text.unwrap_or_else(|| self.constant(Value::text("")))
    }
}
