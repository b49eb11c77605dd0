//! Turning statements into [`Code`]. Each name is looked up here, once.

mod calls;
mod changes;
mod comprehensions;
mod conditions;
mod expressions;
mod layout;
mod loops;
mod statements;

use std::sync::Arc;

use super::code::{Code, Control, Errand, Guarded, Mention, Op, Register, Row, Slot, Target};
use super::cost::Cost;
use super::program::Program;
use super::{Computed, EvalError, Value};
use crate::language::{Expr, Kind, Name, Statement, SyntaxError};
use crate::text::{Source, Span};
use crate::work::price;
use layout::Layout;

/// The code of a statement outside any function.
pub fn statement(program: &mut Program, source: &Arc<Source>, statement: &Statement) -> Code {
    let mut layout = Layout { borrows: true, ..Layout::default() };
    layout.add_statement(statement);
    let mut compiler = Compiler::new(program, source, layout, 0);
    compiler.statement(statement);
    let value = compiler.constant(Value::Null);
    compiler.emit(Op::Finish(value), statement.span);
    compiler.finish()
}

/// The code of a nameless function that gives an expression's value.
pub fn formula(
    program: &mut Program,
    source: &Arc<Source>,
    parameters: &[Name],
    expr: &Expr,
) -> Code {
    let mut layout = Layout::with(parameters);
    layout.add_expression(expr);
    let mut compiler = Compiler::new(program, source, layout, parameters.len());
    let value = compiler.temporary();
    compiler.compute(expr, value);
    compiler.emit(Op::Finish(value.into()), expr.span);
    compiler.finish()
}

struct Compiler<'a> {
    program: &'a mut Program,
    code: Code,
    layout: Layout,
    /// The position that each label stands for.
    labels: Vec<u32>,
    /// The first temporary register that is free.
    top: u32,
    /// The loops and guards around the current statement, outermost first.
    around: Vec<Around>,
    /// The variables of the comprehensions around the current expression, outermost first.
    own_names: Vec<Name>,
    /// Inside a `where`: the kind of outcome that it tests.
    tested: Option<Kind>,
    /// Inside an `expect`, whose failure shows the values that decided it.
    takes_notes: bool,
    /// Inside a rehearsal: where it ends, which it does rather than call a user's function.
    rehearsal: Option<Target>,
}

#[derive(Clone, Copy)]
enum Around {
    Loop { next_pass: Target, exit: Target },
    Guard(Guarded),
}

impl<'a> Compiler<'a> {
    fn new(
        program: &'a mut Program,
        source: &Arc<Source>,
        layout: Layout,
        parameter_count: usize,
    ) -> Self {
        let variables = layout.variables.names.clone();
        let borrowed = variables.iter().filter(|_| layout.borrows);
        let unset = variables.iter().map(|_| Value::Unset);
        let mut start: Vec<Value> = unset.chain(layout.literals.iter().cloned()).collect();
        start.resize(start.len() + layout.own_names, Value::Unset);
        let code = Code {
            source: Arc::clone(source),
            borrowed: borrowed.map(|name| program.globals.number(name)).collect(),
            variables,
            parameter_count,
            size: start.len(),
            start,
            ..Code::default()
        };
        let (top, (labels, around, own_names, tested, takes_notes, rehearsal)) =
            (code.size as u32, Default::default());
        Self {
            program,
            code,
            layout,
            labels,
            top,
            around,
            own_names,
            tested,
            takes_notes,
            rehearsal,
        }
    }

    fn finish(mut self) -> Code {
        for target in self.code.ops.iter_mut().filter_map(Op::target_mut) {
            *target = self.labels[*target as usize];
        }
        Code {
            work: price::of_instructions(self.code.ops.len()),
            size: self.code.size + 1,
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

    fn label(&mut self) -> Target {
        self.labels.push(0);
        self.labels.len() as Target - 1
    }

    /// Makes a label stand for the next instruction.
    fn place(&mut self, label: Target) {
        self.labels[label as usize] = self.code.ops.len() as u32;
    }

    fn label_here(&mut self) -> Target {
        let label = self.label();
        self.place(label);
        label
    }

    /// The most work that the instructions from a label to here can take.
    fn work_since(&self, label: Target) -> u32 {
        price::of_instructions(self.code.ops.len() - self.labels[label as usize] as usize) as u32
    }

    /// Runs `otherwise` unless the user has defined the function by then, and `defined` if so.
    fn by_definition(
        &mut self,
        name: &Name,
        span: Span,
        otherwise: impl FnOnce(&mut Self),
        defined: impl FnOnce(&mut Self),
    ) {
        let (function, target, end) = (self.program.function(name), self.label(), self.label());
        self.emit(Op::JumpIfDefined { function, target }, span);
        self.scoped(otherwise);
        self.emit(Op::Jump(end), span);
        self.place(target);
        self.scoped(defined);
        self.place(end);
    }

    /// Frees the temporaries that `compile` takes.
    fn scoped(&mut self, compile: impl FnOnce(&mut Self)) {
        let top = self.top;
        compile(self);
        self.top = top;
    }

    fn temporary(&mut self) -> Register {
        self.top += 1;
        self.code.size = self.code.size.max(self.top as usize);
        Register(self.top - 1)
    }

    fn constant(&mut self, value: Value) -> Slot {
        if let Some(index) = self.layout.find_literal(&value) {
            return Slot::Register(Register((self.code.variables.len() + index) as u32));
        }
        self.code.constants.push(value);
        Slot::Constant(self.code.constants.len() as u32 - 1)
    }

    /// The slot of one of the user's variables.
    fn variable(&mut self, name: &Name) -> Slot {
        self.local(name).map_or_else(|| Slot::Global(self.program.globals.number(name)), Slot::from)
    }

    fn local(&self, name: &Name) -> Option<Register> {
        let first_own = self.code.start.len() - self.layout.own_names;
        let own =
            self.own_names.iter().rposition(|own| own == name).map(|at| (first_own + at) as u32);
        own.or_else(|| self.layout.variables.find(name)).map(Register)
    }

    /// The register of a variable that this code sets.
    fn assigned(&mut self, name: &Name) -> Register {
        self.local(name).unwrap_or_else(|| Register(self.layout.variables.number(name)))
    }

    fn mention(&mut self, slot: Slot, span: Span) -> Slot {
        self.code.mentions.push(Mention { at: self.code.ops.len(), slot, span });
        slot
    }

    /// A register with a slot's value. Call it just before the instruction that reads it.
    fn register(&mut self, slot: Slot, span: Span) -> Register {
        if let Slot::Register(register) = slot { register } else { self.loaded(slot, span) }
    }

    /// Like [`Self::register`], for a reader that is not the slot's last.
    fn kept(&mut self, slot: Slot, span: Span) -> Register {
        match slot {
            Slot::Register(register) if !self.code.is_temporary(register) => register,
            _ => self.loaded(slot, span),
        }
    }

    fn loaded(&mut self, from: Slot, span: Span) -> Register {
        let to = self.temporary();
        self.emit(Op::Load { to, from }, span);
        to
    }

    fn deliver(&mut self, from: Slot, to: Register, span: Span) {
        match from {
            Slot::Register(from) if from == to && self.code.is_temporary(to) => {}
            Slot::Register(from) => self.emit(Op::Copy { to, from }, span),
            _ => self.emit(Op::Load { to, from }, span),
        }
    }

    /// Works out expressions into temporaries side by side.
    fn row<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Row {
        let first = self.top;
        for expr in exprs {
            let to = self.temporary();
            self.compute(expr, to);
        }
        Row { first: Register(first), length: self.top - first }
    }

    fn copied(&mut self, slots: &[Slot], span: Span) -> Row {
        let first = Register(self.top);
        for &from in slots {
            let to = self.temporary();
            self.deliver(from, to, span);
        }
        Row { first, length: slots.len() as u32 }
    }

    fn apply(
        &mut self,
        (cost, function): (Cost, fn(&[Value]) -> Computed),
        slots: &[Slot],
        to: Register,
        span: Span,
    ) {
        self.scoped(|compiler| {
            let arguments = compiler.copied(slots, span);
            compiler.emit(Op::Apply { to, arguments, cost, function }, span);
        });
    }
}
