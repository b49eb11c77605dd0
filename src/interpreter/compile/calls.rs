//! Calls of functions and methods, and the names that `import` gives them.

use serde_json::Value as Json;

use super::Compiler;
use crate::interpreter::built_ins::{counted_kind, unknown_function};
use crate::interpreter::code::{Control, Errand, Mutation, Op, Operand, Register, Row, Slot};
use crate::interpreter::program::Function;
use crate::interpreter::{BuiltIn, Value};
use crate::language::{
    Comparison, Expr, ExprKind, Imported, Invocation, MATH_NUMBERS, Name, SyntaxError, SyntaxFault,
    table,
};
use crate::text::{Span, closest};

impl Compiler<'_> {
    /// What is called, and with what. After `import math as m`, `m.floor(x)` is no method.
    fn callee<'e>(&mut self, name: &Name, arguments: &'e [Expr]) -> (u32, &'e [Expr]) {
        let module = arguments.first().and_then(Expr::as_name).filter(|_| name.is_a_method());
        let dotted = module.map(|module| Name::new(&[module.as_str(), name.as_str()].concat()));
        match dotted.and_then(|dotted| self.program.functions.find(&dotted)) {
            Some(function) => (function, &arguments[1..]),
            None => (self.program.function(name), arguments),
        }
    }

    pub(super) fn call(&mut self, name: &Name, arguments: &[Expr], to: Register, span: Span) {
        let (function, arguments) = self.callee(name, arguments);
        let meaning = self.program.meanings[function as usize];
        match meaning {
            Function::BuiltIn(method) if method.changes_a_list() => {
                return self.mutate(method, arguments, to, span);
            }
            Function::BuiltIn(method)
                if method.is_a_method()
                    && !self.takes_notes
                    && let Some(Slot::Register(of)) = self.ready(&arguments[0]) =>
            {
                let (first, length) = (self.temporary(), arguments.len() as u32);
                self.row(&arguments[1..]);
                return self.emit(
                    Op::CallMethod { method, to, of, arguments: Row { first, length } },
                    span,
                );
            }
            Function::Unknown if name.is_a_method() => {
                let error = unknown_function(name, arguments[0].as_name(), []);
                return self.control(Control::Fail(error), span);
            }
            _ => {}
        }
        let arguments = match arguments {
            // `len(items)` reads the variable where it is.
            [only @ Expr { kind: ExprKind::Name(_), .. }]
                if self.rehearsal.is_none()
                    && let Some(Slot::Register(first)) = self.ready(only) =>
            {
                Row { first, length: 1 }
            }
            [Expr { kind: ExprKind::Comprehension(made), span }] => {
                let first = self.temporary();
                self.scoped(|compiler| compiler.comprehension(made, Some(name), first, *span));
                Row { first, length: 1 }
            }
            _ => self.row(arguments),
        };
        if let Some(target) = self.rehearsal {
            self.emit(Op::JumpIfDefined { function, target }, span);
        }
        self.emit(Op::Call { function, to, arguments }, span);
        if self.takes_notes {
            self.control(Control::Note(to), span);
        }
    }

    /// A list that is in no variable is changed where it was worked out, as in `text.split().pop()`.
    fn mutate(&mut self, method: &'static BuiltIn, arguments: &[Expr], to: Register, span: Span) {
        let (variable, indexes) = arguments[0].as_place().unwrap_or((&arguments[0], Vec::new()));
        let list = match variable.as_name() {
            Some(_) => self.operand(variable),
            None => self.row([variable]).first.into(),
        };
        let depth = indexes.len();
        let row = self.row(indexes.into_iter().chain(&arguments[1..]));
        if let Some(target) = self.rehearsal {
            self.emit(Op::Jump(target), span);
        }
        self.control(Control::Mutate(Mutation { method, list, depth, row, to }), span);
    }

    pub(super) fn count_all(&mut self, call: &Expr, to: Register) {
        match counted_kind(call) {
            Ok(kind) => self.control(Control::CountAll(kind, to), call.span),
            Err(error) => self.reject(error),
        }
    }

    /// A call that stands on its own.
    pub(super) fn invoke(&mut self, Invocation { call, shown, as_command }: &Invocation) {
        let (span, count) = (call.span, Name::new("count"));
        let (name, arguments) = match &call.kind {
            ExprKind::Call(name, arguments) => (name, &**arguments),
            _ => (&count, &[][..]),
        };
        let run = |compiler: &mut Self| {
            let to = compiler.temporary();
            compiler.compute(call, to);
            if !*shown {
                return compiler.emit(Op::Clear(to), span);
            }
            let (slot, null, end) =
                (Slot::Register(to), compiler.constant(Value::Null), compiler.label());
            let sides = [slot, null].map(|side| compiler.kept(side, span));
            compiler.jump_if_holds(true, Comparison::Equal, sides, end, span);
            compiler.ask(Errand::Show(Operand { slot, span, word: None }), span);
            compiler.place(end);
        };
        let function = self.callee(name, arguments).0;
        let built_in = match self.program.meanings[function as usize] {
            Function::BuiltIn(built_in) => Some(built_in),
            _ => None,
        };
        let undefined = |compiler: &mut Self| {
            let own = || compiler.program.defined().map(|(name, _)| name.as_str());
            let may_be_a_command = built_in.is_none()
                && !name.is_a_method()
                && closest(name.as_str(), own()).is_none();
            match (as_command, table::suggest(name.as_str()).filter(|_| may_be_a_command)) {
                (Some(command), _) => compiler.or_its_error(command),
                (None, Some(command)) => {
                    let fault =
                        SyntaxFault::UnknownCall { typed: name.as_str().to_owned(), command };
                    compiler.reject(SyntaxError::new(span, fault));
                }
                (None, None) if *shown || built_in.is_some_and(BuiltIn::has_an_effect) => {
                    run(compiler)
                }
                (None, None) => {
                    run(compiler);
                    compiler.reject(SyntaxError::new(span, SyntaxFault::BareExpression));
                }
            }
        };
        if name.is_a_method() {
            undefined(self)
        } else {
            self.by_definition(name, span, undefined, run)
        }
    }

    /// A function's new name holds from here on in the text, and hides none of the user's.
    pub(super) fn import(&mut self, name: &Name, imported: &Imported, span: Span) {
        let value = match imported {
            Imported::Function(built_in) => {
                let (new, old) = (self.program.function(name), self.program.function(built_in));
                if self.program.definition(new).is_none() {
                    self.program.meanings[new as usize] = self.program.meanings[old as usize];
                }
                return;
            }
            Imported::Number(number) => (*number).into(),
            Imported::Numbers => Json::from_iter(MATH_NUMBERS).into(),
        };
        let (from, to) = (self.constant(value), self.assigned(name));
        self.deliver(from, to, span);
    }
}
