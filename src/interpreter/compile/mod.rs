//! Turning statements into [`Code`]. Each name is looked up here, once.

mod conditions;
mod expressions;
mod loops;
mod statements;
mod steps;

use std::sync::Arc;

use super::code::{Area, Code, Control, Errand, Guarded, JumpLabel, Op, Row, Slot, SlotUse};
use super::names::{Names, Numbering};
use super::{Computed, EvalError, Value};
use crate::language::{Expr, Name, Statement, StatementKind, SyntaxError};
use crate::text::{Source, Span};
use crate::work::price;

/// The code of a statement outside any function.
pub fn statement(names: &mut Names, source: &Arc<Source>, statement: &Statement) -> Code {
    let mut compiler = Compiler::new(names, source, &[], &[]);
    compiler.repeats = has_a_loop(statement);
    compiler.statement(statement);
    compiler.finish(None, statement.span)
}

/// The code of a nameless function that gives an expression's value.
pub fn formula(names: &mut Names, source: &Arc<Source>, parameters: &[Name], expr: &Expr) -> Code {
    let mut compiler = Compiler::new(names, source, parameters, &[]);
    let value = compiler.operand(expr);
    compiler.finish(Some(value), expr.span)
}

struct Compiler<'a> {
    names: &'a mut Names,
    code: Code,
    locals: Numbering,
    /// The first temporary slot that is free.
    top: u32,
    /// The loops and guards around the current statement, outermost first.
    around: Vec<Around>,
    /// Whether this is a function or a loop, which is worth making fast.
    repeats: bool,
    in_filter: bool,
    /// Inside an `expect`, whose failure shows the values that decided it.
    takes_notes: bool,
    /// Inside a rehearsal: where it ends, which it does rather than call a user's function.
    rehearsal: Option<JumpLabel>,
}

#[derive(Clone, Copy)]
enum Around {
    Loop { next_pass: JumpLabel, exit: JumpLabel },
    Guard(Guarded),
}

fn has_a_loop(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Repeat(..) | StatementKind::While(..) | StatementKind::For(..) => true,
        other => other.inner().into_iter().any(has_a_loop),
    }
}

/// Adds the names that a function's body sets, which are therefore its own.
fn add_assigned<'s>(statements: impl IntoIterator<Item = &'s Statement>, locals: &mut Numbering) {
    for statement in statements {
        let assigned = match &statement.kind {
            StatementKind::Let(name, _) => std::slice::from_ref(name),
            StatementKind::For(names, ..) => names,
            _ => &[],
        };
        for name in assigned {
            locals.number(name);
        }
        add_assigned(statement.kind.inner(), locals);
    }
}

impl<'a> Compiler<'a> {
    fn new(
        names: &'a mut Names,
        source: &Arc<Source>,
        parameters: &[Name],
        body: &[Statement],
    ) -> Self {
        let mut locals = Numbering::default();
        for name in parameters {
            locals.number(name);
        }
        add_assigned(body, &mut locals);
        let code = Code::new(source, parameters.len(), locals.names.len());
        let top = code.size as u32;
        Self {
            names,
            code,
            locals,
            top,
            around: Vec::new(),
            repeats: !parameters.is_empty() || !body.is_empty(),
            in_filter: false,
            takes_notes: false,
            rehearsal: None,
        }
    }

    fn finish(mut self, value: Option<Slot>, span: Span) -> Code {
        let value = value.unwrap_or_else(|| self.constant(Value::Null));
        self.emit(Op::Return(value), span);
        Code {
            steps: steps::steps(&self.code, self.repeats),
            locals: self.locals.names,
            ..self.code
        }
    }

    fn emit(&mut self, op: Op, span: Span) {
        self.code.ops.push(op);
        self.code.spans.push(span);
    }

    fn control(&mut self, control: Control, span: Span) {
        self.emit(Op::Control(Box::new(control)), span);
    }

    fn ask(&mut self, question: Errand, span: Span) {
        self.control(Control::Ask(Box::new(question)), span);
    }

    fn reject(&mut self, error: SyntaxError) {
        let span = error.span;
        self.control(Control::Fail(EvalError::Syntax(error)), span);
    }

    fn label(&mut self) -> JumpLabel {
        self.code.labels.push(0);
        JumpLabel(self.code.labels.len() as u32 - 1)
    }

    /// Makes a label stand for the next instruction.
    fn place(&mut self, label: JumpLabel) {
        self.code.labels[label.0 as usize] = self.code.ops.len() as u32;
    }

    fn label_here(&mut self) -> JumpLabel {
        let label = self.label();
        self.place(label);
        label
    }

    /// The most work that the instructions from a label to here can take.
    fn work_since(&self, label: JumpLabel) -> u32 {
        price::of_instructions(self.code.ops.len() - self.code.target(label)) as u32
    }

    /// Runs `otherwise` unless the user has defined the function by then, and `defined` if so.
    fn by_definition(
        &mut self,
        name: &Name,
        span: Span,
        otherwise: impl FnOnce(&mut Self),
        defined: impl FnOnce(&mut Self),
    ) {
        let (function, target, end) = (self.names.function(name), self.label(), self.label());
        self.emit(Op::JumpIfDefined { function, target }, span);
        self.scoped(otherwise);
        self.emit(Op::Jump(end), span);
        self.place(target);
        self.scoped(defined);
        self.place(end);
    }

    /// Frees the temporary slots that `compile` takes.
    fn scoped(&mut self, compile: impl FnOnce(&mut Self)) {
        let top = self.top;
        compile(self);
        self.top = top;
    }

    fn temporary(&mut self) -> Slot {
        self.top += 1;
        self.code.size = self.code.size.max(self.top as usize);
        Slot { area: Area::Temporary, index: self.top - 1 }
    }

    fn constant(&mut self, value: impl Into<Option<Value>>) -> Slot {
        let value = value.into();
        if let Some(index) =
            value.as_ref().filter(|_| self.repeats).and_then(|value| self.names.literal(value))
        {
            return Slot { area: Area::Global, index };
        }
        self.code.constants.push(value);
        Slot { area: Area::Constant, index: self.code.constants.len() as u32 - 1 }
    }

    /// The slot of one of the user's variables.
    fn variable(&mut self, name: &Name) -> Slot {
        match self.locals.find(name) {
            Some(index) => Slot { area: Area::Local, index },
            None => Slot { area: Area::Global, index: self.names.variables.number(name) },
        }
    }

    fn mention(&mut self, slot: Slot, span: Span) -> Slot {
        self.code.mentions.push(SlotUse { at: self.code.ops.len() as u32, slot, span });
        slot
    }

    /// Works out expressions into slots side by side.
    fn row<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Row {
        let first = self.top;
        for expr in exprs {
            let to = self.temporary();
            self.compute(expr, to);
        }
        Row { first, length: self.top - first }
    }

    fn copied(&mut self, slots: &[Slot], span: Span) -> Row {
        let first = self.top;
        for &from in slots {
            let to = self.temporary();
            self.emit(Op::Copy { to, from }, span);
        }
        Row { first, length: self.top - first }
    }

    fn apply(&mut self, function: fn(&[Value]) -> Computed, slots: &[Slot], to: Slot, span: Span) {
        self.scoped(|compiler| {
            let arguments = compiler.copied(slots, span);
            compiler.emit(Op::Apply { to, arguments, function }, span);
        });
    }
}
