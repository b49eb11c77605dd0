//! What a script adds to Python: its own names, commands, `count` and `expect`.

use super::Compiler;
use super::survey::Survey;
use crate::interpreter::code::{Guarded, Op, Operand, Rare, Register, ScriptOp, Signal, Storage};
use crate::interpreter::evidence::noted_parts;
use crate::interpreter::known::{SCRIPT_FUNCTIONS, SCRIPT_MODULES, is_built_in};
use crate::interpreter::value::Value;
use crate::interpreter::{EvalError, built_ins};
use crate::language::{
    Argument, Command, Expectation, Expr, ExprKind, Kind, Name, Statement, SyntaxError,
};
use crate::limits::Limit;
use crate::text::Span;

impl Compiler<'_, '_> {
    pub(super) fn signal(&mut self, signal: Signal, span: Span) {
        self.script_op(ScriptOp::Signal(signal), span);
    }

    fn script_function(&self, name: &Name) -> Option<Value> {
        let (word, row) = SCRIPT_FUNCTIONS.into_iter().find(|(word, _)| name.is_word(word))?;
        built_ins::named(row).filter(|_| !self.context.barred.contains(&word))
    }

    /// Whether calling this name may mean something else here than in a `.py` file.
    pub(super) fn is_a_word_of_scripts(&self, name: &Name) -> bool {
        self.is_script() && (name.is_word("round") || self.script_function(name).is_some())
    }

    /// Inside `where`, a name means the outcome's fact, unless the filter itself has set it.
    pub(super) fn fact_named(&self, name: &Name) -> Option<&'static str> {
        let (kind, outside) = self.filter?;
        kind.facts()
            .find(|fact| name.is_word(fact))
            .filter(|_| self.scoped_variable(name, outside).is_none())
    }

    pub(super) fn name(&mut self, name: &Name, to: Register, is_called: bool, span: Span) {
        let Some(fact) = self.fact_named(name).filter(|_| !is_called) else {
            return self.variable(name, to, is_called, span);
        };
        self.on_top(to, span, |this, to| {
            this.script_op(ScriptOp::Fact(to, fact), span);
            this.unless_set(to, span, |this| this.variable(name, to, false, span));
        });
    }

    fn unless_set(&mut self, register: Register, span: Span, otherwise: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.jump(Op::IfSet(true, register, 0), end, span);
        otherwise(self);
        self.place(end);
    }

    fn variable(&mut self, name: &Name, to: Register, is_called: bool, span: Span) {
        if !self.is_script() || !matches!(self.storage(name), Storage::Global(_)) {
            self.load(name, to, span);
        } else if is_called && name.is_word("round") {
            self.constant(to, built_ins::named("round").unwrap_or_default(), span);
        } else if let Some(variable) = name.session_variable().filter(|_| !is_called) {
            self.script_op(ScriptOp::Variable(to, variable), span);
        } else if let Some(function) = self.script_function(name) {
            self.load_if_set(name, to, span);
            self.unless_set(to, span, |this| this.constant(to, function, span));
        } else if SCRIPT_MODULES.contains(&name.as_str()) {
            self.load_if_set(name, to, span);
            self.unless_set(to, span, |this| this.rare(Rare::Import(to, name.clone()), span));
        } else {
            self.load(name, to, span);
        }
    }

    /// A name without a value is left to the command.
    fn operand(&mut self, argument: &Expr, knows_built_ins: bool) -> Operand {
        let (register, span) = (self.temporary(), argument.span);
        let (name, word) = match &argument.kind {
            ExprKind::Word(word) => (Some(Name::new(word)), Some(word.clone())),
            _ => (argument.as_name().cloned(), None),
        };
        match name {
            Some(name)
                if name.session_variable().is_some()
                    || (knows_built_ins && is_built_in(name.as_str())) =>
            {
                self.variable(&name, register, false, span);
            }
            Some(name) => self.load_if_set(&name, register, span),
            None => self.put(argument, register),
        }
        Operand { register, span, word }
    }

    pub(super) fn command(&mut self, command: &Command, span: Span) {
        let with_operands = Box::new(command.map(|argument| self.operand(argument, false)));
        let mut own = Vec::new();
        if let Command::Simulate { condition, .. } = command {
            for name in Survey::of_expression(condition).used {
                if self.local(&name).is_some() {
                    let register = self.temporary();
                    self.load_if_set(&name, register, condition.span);
                    own.push((name, register));
                }
            }
        }
        self.script_op(ScriptOp::Command(with_operands, own), span);
    }

    pub(super) fn show(&mut self, expr: &Expr) {
        let (value, is_a_call) =
            (self.operand(expr, true), matches!(expr.kind, ExprKind::Call(..)));
        self.script_op(ScriptOp::Show { value, is_a_call }, expr.span);
    }

    pub(super) fn print(&mut self, values: &[Expr], span: Span) {
        let first = self.temporary();
        self.constant(first, built_ins::named("print").unwrap_or_default(), span);
        self.row(values);
        self.emit(Op::Call { first, count: values.len() as u8 }, span);
    }

    /// Runs `call` while the user has a function of that name, and otherwise `ours`.
    fn own_function_or(
        &mut self,
        name: &Name,
        span: Span,
        call: impl FnOnce(&mut Self),
        ours: impl FnOnce(&mut Self),
    ) {
        let (otherwise, end) = (self.label(), self.label());
        let function = self.scoped(Self::temporary);
        self.load_if_set(name, function, span);
        self.script_op(ScriptOp::IsCallable(function), span);
        self.jump(Op::If(false, function, 0), otherwise, span);
        self.scoped(call);
        self.jump(Op::Jump(0), end, span);
        self.place(otherwise);
        ours(self);
        self.place(end);
    }

    pub(super) fn call_or_command(
        &mut self,
        call: &Expr,
        is_shown: bool,
        command: &Result<Statement, SyntaxError>,
    ) {
        let Some(name) = call.called_name() else { return };
        let as_call =
            |this: &mut Self| if is_shown { this.show(call) } else { _ = this.value(call) };
        self.own_function_or(name, call.span, as_call, |this| this.perhaps_broken(command));
    }

    fn perhaps_broken(&mut self, statement: &Result<Statement, SyntaxError>) {
        match statement {
            Ok(statement) => self.statement(statement),
            Err(error) => self.rare(Rare::Fail(EvalError::Syntax(error.clone())), error.span),
        }
    }

    pub(super) fn count_or_call(
        &mut self,
        expr: &Expr,
        function: &Expr,
        arguments: &[Argument],
        to: Register,
    ) {
        let (Some(name), Some(kind), span) = (function.as_name(), expr.counted_kind(), expr.span)
        else {
            return;
        };
        let call = |this: &mut Self| this.call(function, arguments, to, span);
        self.own_function_or(name, span, call, |this| {
            this.script_op(ScriptOp::CountAll(to, kind), span)
        });
    }

    pub(super) fn count(&mut self, kind: Kind, filter: &Expr, to: Register, span: Span) {
        if self.filter.is_some() {
            return self.rare(Rare::Fail(EvalError::NestedCount), span);
        }
        let parts = filter.conjuncts();
        self.script_op(ScriptOp::BeginCount { kind, parts: parts.len() }, span);
        let (next, end) = (self.label(), self.label());
        self.script_op(ScriptOp::NextOutcome(to), span);
        self.jump(Op::If(false, to, 0), end, span);
        self.filter = Some((kind, self.scopes.len()));
        for (index, part) in parts.iter().enumerate() {
            let met = self.label();
            self.jump_if(true, part, met);
            self.script_op(ScriptOp::Tally(index), span);
            self.jump(Op::Jump(0), next, span);
            self.place(met);
        }
        self.filter = None;
        self.script_op(ScriptOp::Tally(parts.len()), span);
        self.jump(Op::Jump(0), next, span);
        self.place(end);
        self.script_op(ScriptOp::EndCount(to), span);
    }

    /// Works out a condition into a new register, and notes the values that decide it.
    pub(super) fn noting(&mut self, condition: &Expr) -> Register {
        self.script_op(ScriptOp::BeginNotes, condition.span);
        self.noted = noted_parts(condition);
        let value = self.fresh(condition);
        self.noted.clear();
        value
    }

    pub(super) fn expect(&mut self, Expectation { condition, name, .. }: &Expectation) {
        let (verdict, span) = (self.noting(condition), condition.span);
        self.script_op(ScriptOp::CheckCondition(verdict), span);
        let name = self.fresh(name.as_ref().unwrap_or(&Expr { kind: ExprKind::None, span }));
        self.script_op(ScriptOp::Expect { verdict, name, condition: condition.clone() }, span);
    }

    pub(super) fn expect_error(&mut self, inner: &Result<Statement, SyntaxError>, span: Span) {
        let before = self.assigned;
        let range = self.stretch(|this| this.perhaps_broken(inner));
        self.signal(Signal::NotRefused, span);
        self.guard(range, Guarded::ExpectError { after: self.here(), span });
        self.assigned = before;
    }

    pub(super) fn quiet(&mut self, inner: &Statement) {
        let range = self.stretch(|this| this.statement(inner));
        self.guard(range, Guarded::Quiet);
    }

    fn verdict(&mut self, condition: &Expr) -> Register {
        let value = self.scoped(|this| this.value(condition));
        self.script_op(ScriptOp::CheckCondition(value), condition.span);
        value
    }

    /// A mistyped condition must not cost a roll, so its names are read first. It is tried too, unless
    /// it calls something. An error of its values may well go away with a roll.
    fn rehearse(&mut self, condition: &Expr) {
        let (scratch, mut waiting) = (self.temporary(), vec![condition]);
        while let Some(part) = waiting.pop() {
            match &part.kind {
                _ if part.counted_kind().is_some() => {}
                ExprKind::Comprehension(_) => {}
                ExprKind::Name(name) => self.variable(name, scratch, false, part.span),
                _ => waiting.extend(part.parts().into_iter().rev()),
            }
        }
        if !condition.walk().any(|part| {
            matches!(part.kind, ExprKind::Call(..) | ExprKind::Count(..) | ExprKind::Walrus(..))
        }) {
            let range = self.stretch(|this| _ = this.verdict(condition));
            self.guard(range, Guarded::Try { error: scratch, handler: self.here() });
        }
    }

    pub(super) fn roll_until(&mut self, condition: &Expr, span: Span) {
        self.rehearse(condition);
        self.signal(Signal::RunBegins, span);
        let most = Expr { kind: ExprKind::Int(Limit::RollsInARow.max() as i64), span };
        let (state, done) = (self.counted(&most), self.label());
        self.passes(state, None, span, |this, _, scratch| {
            this.command(&Command::Roll(None), span);
            let is_met = this.verdict(condition);
            this.jump(Op::If(true, is_met, 0), done, span);
            this.script_op(ScriptOp::IsOutOfRolls(scratch), span);
            this.jump(Op::If(true, scratch, 0), done, span);
        });
        self.rare(Rare::Fail(EvalError::NeverMet), condition.span);
        self.place(done);
        self.signal(Signal::RunEnds, span);
    }
}
