//! Statements, each handed to its own part of the compiler.

use super::Compiler;
use super::variables::Assigned;
use crate::interpreter::code::{Op, ScriptOp, Signal};
use crate::language::{Block, Expr, ExprKind, Operator, Statement, StatementKind};
use crate::text::Span;

/// `a, b = b, a` makes no tuple, up to this many.
const MOST_SWAPPED: usize = 8;

fn plain_row(expr: &Expr) -> Option<&[Expr]> {
    let ExprKind::Tuple(items) = &expr.kind else { return None };
    let is_plain = items.iter().all(|item| !matches!(item.kind, ExprKind::Starred(_)));
    (is_plain && items.len() <= MOST_SWAPPED).then_some(items)
}

impl Compiler<'_, '_> {
    pub(super) fn block(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        self.scoped(|this| match &statement.kind {
            StatementKind::Expression(expr) => match &expr.kind {
                ExprKind::Text(_) | ExprKind::Ellipsis => {}
                ExprKind::YieldFrom(items) => this.yield_from(items, span),
                _ => _ = this.value(expr),
            },
            StatementKind::Assign(targets, value) => this.assignment(targets, value),
            StatementKind::Update(target, operator, value) => {
                this.update(target, *operator, value, span)
            }
            StatementKind::Delete(targets) => targets.iter().for_each(|target| this.delete(target)),
            StatementKind::If(arms, otherwise) => this.branches(arms, otherwise, span),
            StatementKind::While(condition, blocks) => this.repeat_while(condition, blocks, span),
            StatementKind::For(target, sequence, blocks) => {
                this.for_each(target, sequence, blocks, span)
            }
            StatementKind::Break => this.leave_pass(false, span),
            StatementKind::Continue => this.leave_pass(true, span),
            StatementKind::Return(value) => this.give_back(value.as_ref(), span),
            StatementKind::Def(function) => this.def(function, span),
            StatementKind::Class(class) => this.class(class, span),
            StatementKind::Import(aliases) => this.import(aliases, span),
            StatementKind::ImportFrom(module, aliases) => this.import_from(module, aliases, span),
            StatementKind::Try(attempt) => this.attempt(attempt, span),
            StatementKind::Raise(error, cause) => {
                this.raise(error.as_deref(), cause.as_deref(), span)
            }
            StatementKind::Assert(condition, message) => {
                this.assert(condition, message.as_deref(), span)
            }
            StatementKind::Match(subject, cases) => this.cases(subject, cases, span),
            StatementKind::With(items, _) => {
                // `with open(...)` is best refused for its file.
                if let Some((manager, _)) = items.first() {
                    this.value(manager);
                }
                this.unsupported("`with`", span);
            }
            StatementKind::Unsupported(what) => this.unsupported(what, span),
            StatementKind::Pass
            | StatementKind::Hint(_)
            | StatementKind::Global(_)
            | StatementKind::Nonlocal(_) => {}

            StatementKind::Command(command) => this.command(command, span),
            StatementKind::CallOrCommand { call, is_shown, command } => {
                this.call_or_command(call, *is_shown, command)
            }
            StatementKind::Print(values) => this.print(values, span),
            StatementKind::Show(expr) => this.show(expr),
            StatementKind::Expect(expectation) => this.expect(expectation),
            StatementKind::ExpectError(inner) => this.expect_error(inner, span),
            StatementKind::Quiet(inner) => this.quiet(inner),
            StatementKind::RollUntil(condition) => this.roll_until(condition, span),
            StatementKind::Repeat(times, blocks) => this.repeat(times, blocks, span),
            StatementKind::Source(file) => {
                this.context.heap.has_sourcing_functions |= this.is_function;
                this.script_op(ScriptOp::Source(file.name.clone()), file.span);
            }
            StatementKind::Record(file) => {
                this.script_op(ScriptOp::Record(file.name.clone()), file.span)
            }
            StatementKind::Quit => this.signal(Signal::Quit, span),
        });
    }

    fn assignment(&mut self, targets: &[Expr], value: &Expr) {
        match targets {
            [target]
                if let Some((targets, values)) = plain_row(target).zip(plain_row(value))
                    && targets.len() == values.len() =>
            {
                let first = self.row(values);
                for (index, target) in targets.iter().enumerate() {
                    self.assign(target, first.saturating_add(index as u8));
                }
            }
            [target] if target.as_name().is_some() => {
                let to = self.destination(target);
                self.put(value, to);
                self.assign(target, to);
            }
            [target] => {
                let value = self.value(value);
                self.assign(target, value);
            }
            _ => {
                let value = self.fresh(value);
                targets.iter().for_each(|target| self.assign(target, value));
            }
        }
    }

    /// The target's own parts are worked out once.
    fn update(&mut self, target: &Expr, operator: Operator, value: &Expr, span: Span) {
        let (read, write, old) = match &target.kind {
            ExprKind::Attribute(object, name, _) => {
                let (object, name, old) = (self.value(object), self.symbol(name), self.temporary());
                (Op::Attribute(old, object, name), Op::SetAttribute(object, old, name), old)
            }
            ExprKind::Item(parts) => {
                let ([container, key], old) =
                    (parts.each_ref().map(|part| self.value(part)), self.temporary());
                (Op::Item(old, container, key), Op::SetItem(container, key, old), old)
            }
            _ => {
                let old = self.value(target);
                self.arithmetic(old, old, operator, value, true, span);
                return self.assign(target, old);
            }
        };
        self.emit(read, target.span);
        self.arithmetic(old, old, operator, value, true, span);
        self.emit(write, target.span);
    }

    fn branches(&mut self, arms: &[(Expr, Block)], otherwise: &Block, span: Span) {
        let (before, mut after, end) = (self.assigned, Assigned::UNREACHABLE, self.label());
        for (index, (condition, body)) in arms.iter().enumerate() {
            let next = self.label();
            self.jump_if(false, condition, next);
            self.block(body);
            if index + 1 < arms.len() || !otherwise.is_empty() {
                self.jump(Op::Jump(0), end, span);
            }
            after = after.and(std::mem::replace(&mut self.assigned, before));
            self.place(next);
        }
        self.block(otherwise);
        self.assigned = after.and(self.assigned);
        self.place(end);
    }
}
