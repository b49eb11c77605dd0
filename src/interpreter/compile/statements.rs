//! Statements other than loops.

use std::sync::Arc;

use super::layout::literal;
use super::{Around, Compiler, Layout};
use crate::interpreter::Value;
use crate::interpreter::code::{Code, Control, Errand, Guarded, Op, Operand, Slot};
use crate::language::{
    Command, Definition, Expectation, Expr, ExprKind, Name, Statement, StatementKind, SyntaxError,
};
use crate::text::Span;

impl Compiler<'_> {
    pub(super) fn block(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        let (span, top) = (statement.span, self.top);
        match &statement.kind {
            StatementKind::Command(command) => {
                // A scene may well be called `ending`, so only the user's own variables count there.
                let sees_session = !matches!(**command, Command::Adventure { .. });
                let command = command.map(|argument| self.argument(argument, sees_session));
                self.ask(Errand::Command(command), span);
            }
            StatementKind::Let(name, value) => {
                let to = self.assigned(name);
                self.compute(value, to);
            }
            StatementKind::Change(change) => self.change(change, span),
            StatementKind::Call(invocation) => self.invoke(invocation),
            StatementKind::Show(expr) => {
                let operand = self.argument(expr, true);
                self.ask(Errand::Show(operand), span);
            }
            StatementKind::Assign(targets, value) => self.assign(targets, value),
            StatementKind::Import(names) => {
                // Inside a function, it is part of that function's text.
                if self.layout.borrows {
                    self.ask(Errand::Declare, span);
                }
                names.iter().for_each(|(name, imported)| self.import(name, imported, span))
            }
            StatementKind::Expect(expectation) => self.expect(expectation),
            StatementKind::ExpectError(inner) => {
                let end = self.label();
                self.guarded(Guarded::Catch(end, span), span, |compiler| {
                    compiler.or_its_error(inner)
                });
                self.place(end);
            }
            StatementKind::Quiet(inner) => {
                self.guarded(Guarded::Quiet, span, |compiler| compiler.statement(inner))
            }
            StatementKind::RollUntil(condition) => self.roll_until(condition, span),
            StatementKind::Source(file) => self.ask(Errand::Source(file.clone()), file.span),
            StatementKind::Record(file) => self.ask(Errand::Record(file.clone()), file.span),
            StatementKind::Quit => self.ask(Errand::Quit, span),
            StatementKind::Repeat(times, body) => self.repeat(times, body, span),
            StatementKind::While(condition, body) => self.repeat_while(condition, body, span),
            StatementKind::For(names, sequence, body) => self.for_each(names, sequence, body, span),
            StatementKind::If(arms) => self.branch(arms, span),
            StatementKind::Def(definition) => self.define(definition, span),
            StatementKind::Return(value) => self.give_back(value.as_ref(), span),
            StatementKind::Break | StatementKind::Continue => {
                self.leave_pass(matches!(statement.kind, StatementKind::Break), span)
            }
            StatementKind::Pass => {}
        }
        self.top = top;
    }

    fn expect(&mut self, expectation: &Expectation) {
        let Expectation { condition, name, is_silent, .. } = expectation;
        let (span, asked, is_silent) = (condition.span, self.label(), *is_silent);
        self.control(Control::BeginNotes, span);
        let verdict = if is_silent {
            let value = self.condition(condition, true);
            self.register(value, span)
        } else {
            self.verdict(condition, true)
        };
        let (null, to) = (self.constant(Value::Null), self.temporary());
        self.deliver(null, to, span);
        // The message of an `assert` is worked out only if it is needed.
        if is_silent {
            let value = self.kept(verdict.into(), span);
            self.emit(Op::JumpIf { truth: true, value, target: asked }, span);
        }
        name.iter().for_each(|name| self.compute(name, to));
        self.place(asked);
        let (name, condition) = (to.into(), Arc::clone(condition));
        self.ask(Errand::Expect { verdict, name, condition, is_silent }, span);
    }

    fn define(
        &mut self,
        Definition { name, parameters, defaults, body, text }: &Definition,
        span: Span,
    ) {
        let mut layout = Layout::with(parameters);
        body.iter().for_each(|statement| layout.add_statement(statement));
        let mut inner = Compiler::new(self.program, &self.code.source, layout, parameters.len());
        let required = parameters.len() - defaults.len();
        for (start, default) in inner.code.start[required..].iter_mut().zip(defaults) {
            *start = literal(default).unwrap_or_default();
        }
        inner.block(body);
        inner.give_back(None, span);
        let code = Code { name: Some(name.clone()), required, text: *text, ..inner.finish() };
        let function = self.program.function(name);
        self.ask(Errand::Declare, *text);
        self.control(Control::Define(function, Arc::new(code)), span);
    }

    pub(super) fn or_its_error(&mut self, parsed: &Result<Statement, SyntaxError>) {
        match parsed {
            Ok(statement) => self.statement(statement),
            Err(error) => self.reject(error.clone()),
        }
    }

    fn argument(&mut self, expr: &Expr, sees_session: bool) -> Operand {
        let span = expr.span;
        let ExprKind::Word(word) = &expr.kind else {
            return Operand { slot: self.operand(expr), span, word: None };
        };
        let name = Name::new(word);
        let slot = if sees_session {
            self.operand(&Expr { kind: ExprKind::Name(name), span })
        } else {
            self.variable(&name)
        };
        Operand { slot, span, word: Some(Value::text(&**word)) }
    }

    fn branch(&mut self, arms: &[(Option<Expr>, Vec<Statement>)], span: Span) {
        let end = self.label();
        for (index, (condition, body)) in arms.iter().enumerate() {
            let next_arm = self.label();
            if let Some(condition) = condition {
                self.jump_if(false, condition, next_arm);
            }
            self.block(body);
            if index + 1 < arms.len() {
                self.emit(Op::Jump(end), span);
            }
            self.place(next_arm);
        }
        self.place(end);
    }

    fn guarded(&mut self, guard: Guarded, span: Span, inside: impl FnOnce(&mut Self)) {
        self.control(Control::Enter(guard), span);
        self.around.push(Around::Guard(guard));
        inside(self);
        self.around.pop();
        self.leave(guard, span);
    }

    fn leave(&mut self, guard: Guarded, span: Span) {
        self.control(Control::Leave, span);
        if let Guarded::Catch(_, span) = guard {
            self.ask(Errand::NotRefused, span);
        }
    }

    fn leave_pass(&mut self, breaks: bool, span: Span) {
        for around in self.around.clone().into_iter().rev() {
            match around {
                Around::Guard(guard) => self.leave(guard, span),
                Around::Loop { next_pass, exit } => {
                    return self.emit(Op::Jump(if breaks { exit } else { next_pass }), span);
                }
            }
        }
    }

    fn give_back(&mut self, value: Option<&Expr>, span: Span) {
        let mut slot = match value {
            Some(value) => self.operand(value),
            None => self.constant(Value::Null),
        };
        for around in self.around.clone().into_iter().rev() {
            let Around::Guard(guard) = around else { continue };
            // An unknown name is still an error inside the guard.
            slot = Slot::Register(self.copied(&[slot], span).first);
            self.leave(guard, span);
        }
        let value = self.register(slot, span);
        self.emit(Op::Return { value, in_use: self.top }, span);
    }
}
