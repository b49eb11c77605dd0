//! Working out an expression into a register.

use super::Compiler;
use crate::interpreter::code::{Op, Operands, Rare, Register, ScriptOp};
use crate::interpreter::value::Value;
use crate::language::{Collection, Expr, ExprKind, Operator, Sign};
use crate::text::Span;

/// A whole number that is written out, with any minus sign.
pub fn int_literal(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Int(number) => Some(*number),
        ExprKind::Unary(Sign::Minus, inner) => int_literal(inner)?.checked_neg(),
        _ => None,
    }
}

impl Compiler<'_, '_> {
    /// A register with the value: a variable's own, which must not be written to, or a new one.
    pub(super) fn value(&mut self, expr: &Expr) -> Register {
        let own = expr.as_name().filter(|_| !self.noted.contains(&expr.span));
        own.and_then(|name| self.register_of(name, expr.span)).unwrap_or_else(|| self.fresh(expr))
    }

    /// The value in a new register.
    pub(super) fn fresh(&mut self, expr: &Expr) -> Register {
        let to = self.temporary();
        self.put(expr, to);
        to
    }

    /// A variable is written to only at the end, since a part may read it or fail.
    pub(super) fn put(&mut self, expr: &Expr, to: Register) {
        self.scoped(|this| this.put_unnoted(expr, to));
        if self.noted.contains(&expr.span) {
            self.script_op(ScriptOp::Note(to), expr.span);
        }
    }

    /// Lets `compile` use the topmost register for all its steps, and gives `to` the last result.
    pub(super) fn on_top(
        &mut self,
        to: Register,
        span: Span,
        compile: impl FnOnce(&mut Self, Register),
    ) {
        let is_on_top = usize::from(to) >= self.first_temporary && usize::from(to) + 1 == self.top;
        let register = if is_on_top { to } else { self.temporary() };
        compile(self, register);
        self.copy(to, register, span);
    }

    /// The value of a literal, or of a tuple of them.
    pub(super) fn literal(&mut self, expr: &Expr) -> Option<Value> {
        let heap = &mut *self.context.heap;
        Some(match &expr.kind {
            _ if let Some(number) = int_literal(expr) => Value::Int(number),
            ExprKind::None => Value::None,
            ExprKind::Ellipsis => Value::Ellipsis,
            ExprKind::Bool(truth) => (*truth).into(),
            ExprKind::Big(number) => heap.whole((**number).clone()),
            ExprKind::Decimal(number) => (*number).into(),
            ExprKind::Text(text) => heap.text(text),
            ExprKind::Tuple(items) => {
                let items: Vec<Value> =
                    items.iter().map(|item| self.literal(item)).collect::<Option<_>>()?;
                self.context.heap.tuple(&items)
            }
            _ => return None,
        })
    }

    fn put_unnoted(&mut self, expr: &Expr, to: Register) {
        let span = expr.span;
        if let Some(value) = self.literal(expr) {
            return self.constant(to, value, span);
        }
        match &expr.kind {
            ExprKind::Name(name) => self.name(name, to, false, span),
            ExprKind::Unary(sign, operand) => {
                let operand = self.value(operand);
                self.emit(Op::Unary(*sign, to, operand), span);
            }
            ExprKind::Arithmetic(first, links) => self.chain(first, links, to),
            ExprKind::Conditional(parts) => {
                let ([value, condition, other], otherwise, end) =
                    (&**parts, self.label(), self.label());
                self.jump_if(false, condition, otherwise);
                self.put(value, to);
                self.jump(Op::Jump(0), end, span);
                self.place(otherwise);
                self.put(other, to);
                self.place(end);
            }
            ExprKind::Attribute(object, name, _) => {
                let (object, name) = (self.value(object), self.symbol(name));
                self.emit(Op::Attribute(to, object, name), span);
            }
            ExprKind::Item(parts) => {
                let container = self.value(&parts[0]);
                let op = match &parts[1].kind {
                    ExprKind::Slice(bounds) => Op::Slice(to, container, self.row(&**bounds)),
                    _ => Op::Item(to, container, self.value(&parts[1])),
                };
                self.emit(op, span);
            }
            ExprKind::Slice(bounds) => {
                let first = self.row(&**bounds);
                self.rare(Rare::NewSlice(first), span);
                self.copy(to, first, span);
            }
            ExprKind::Walrus(name, value) => {
                let value = self.fresh(value);
                self.store(name, value, span);
                self.copy(to, value, span);
            }
            ExprKind::Compare(first, links) => self.comparison_value(first, links, to, span),
            ExprKind::List(items) => self.sequence(items, false, to, span),
            ExprKind::Tuple(items) => self.sequence(items, true, to, span),
            ExprKind::Yield(item) => {
                let nothing = Expr { kind: ExprKind::None, span };
                let item = self.value(item.as_deref().unwrap_or(&nothing));
                self.give(item, span);
                self.emit(Op::None(to), span);
            }
            ExprKind::Unsupported(what) => self.unsupported(what, span),
            _ => self.on_top(to, span, |this, to| this.put_in_steps(expr, to)),
        }
    }

    /// For what writes to its register more than once, or needs those above it.
    fn put_in_steps(&mut self, expr: &Expr, to: Register) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::And(parts) => self.deciding(parts, false, to, span),
            ExprKind::Or(parts) => self.deciding(parts, true, to, span),
            ExprKind::Not(operand) => {
                self.truth(to, span, |this, no| this.jump_if(true, operand, no))
            }
            ExprKind::Call(function, arguments)
                if self.is_script() && expr.counted_kind().is_some() =>
            {
                self.count_or_call(expr, function, arguments, to);
            }
            ExprKind::Call(function, arguments) => self.call(function, arguments, to, span),
            ExprKind::Lambda(function) => self.function(function, to, span),
            ExprKind::Template(fragments) => self.template(fragments, to, span),
            ExprKind::Set(items) => self.set(items, false, to, span),
            ExprKind::Dict(pairs) => self.dict(pairs, to, span),
            ExprKind::Comprehension(made) if made.makes == Collection::Generator => {
                self.generator(expr, made, to);
            }
            ExprKind::Comprehension(made) => self.comprehension(expr, made, to),
            ExprKind::Count(kind, filter) => self.count(*kind, filter, to, span),
            ExprKind::YieldFrom(_) => self.unsupported("the value of `yield from`", span),
            _ => self.unsupported("this expression here", span),
        }
    }

    /// The values in new registers, one after the other. Gives the first.
    pub(super) fn row<'e>(&mut self, values: impl IntoIterator<Item = &'e Expr>) -> Register {
        let first = self.temporaries(0);
        for value in values {
            self.fresh(value);
        }
        first
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)], to: Register) {
        let mut left = self.value(first);
        let is_own = usize::from(left) + 1 == self.top && first.as_name().is_none();
        let so_far = if is_own || links.len() == 1 { left } else { self.temporary() };
        for (index, (operator, right)) in links.iter().enumerate() {
            let result = if index + 1 == links.len() { to } else { so_far };
            self.arithmetic(result, left, *operator, right, false, first.span.to(right.span));
            left = result;
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        to: Register,
        left: Register,
        operator: Operator,
        right: &Expr,
        in_place: bool,
        span: Span,
    ) {
        let with_int = int_literal(right).and_then(|right| {
            let operands = Operands { to, left, right: right.try_into().ok()?, in_place };
            match operator {
                Operator::Add => Some(Op::AddInt(operands)),
                Operator::Subtract => Some(Op::SubtractInt(operands)),
                Operator::Multiply => Some(Op::MultiplyInt(operands)),
                Operator::FloorDivide => Some(Op::FloorDivideInt(operands)),
                Operator::Remainder => Some(Op::RemainderInt(operands)),
                _ => None,
            }
        });
        let op = with_int.unwrap_or_else(|| {
            let operands =
                Operands { to, left, right: self.scoped(|this| this.value(right)), in_place };
            match operator {
                Operator::Add => Op::Add(operands),
                Operator::Subtract => Op::Subtract(operands),
                Operator::Multiply => Op::Multiply(operands),
                Operator::Divide => Op::Divide(operands),
                Operator::FloorDivide => Op::FloorDivide(operands),
                Operator::Remainder => Op::Remainder(operands),
                _ => Op::Arithmetic(operator, operands),
            }
        });
        self.emit(op, span);
    }
}
