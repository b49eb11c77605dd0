//! Names that a program has not set itself: built-ins, and modules.

use std::sync::Arc;

use super::{Machine, Wants};
use crate::interpreter::code::{Op, Register, UNIT_BYTES};
use crate::interpreter::heap::Module;
use crate::interpreter::known::cpython_names;
use crate::interpreter::modules::{LIBRARY, PRELUDE, prelude_functions};
use crate::interpreter::symbols::Symbol;
use crate::interpreter::trap::{Attempt, Reason, Trap};
use crate::interpreter::types::{TYPES, Type};
use crate::interpreter::value::{Handle, Value};
use crate::interpreter::{EvalError, Failure, Mistake, Request, Task, built_ins};
use crate::language::{self, ExprKind, Name, Statement, StatementKind};
use crate::text::{Place, Source, closest};
use crate::work::price;

/// CPython has these before it looks at any file.
const ALWAYS_OURS: [&str; 4] = ["math", "os", "sys", "time"];

impl Machine {
    /// Gives a global variable that is not set the built-in of its name.
    pub(super) fn find_built_in(&mut self, slot: u32) -> Attempt<()> {
        let global = self.heap.owners[slot as usize];
        let name = self.heap.symbols.name(global.name).clone();
        let module = self.heap.module(global.module);
        if let Some(lacking) = global.lacking {
            return Err(self.heap.lacking_module(lacking));
        }
        let lacking_star = module.lacking_star;
        if let Some(value) = self.built_in(name.as_str(), global.module)? {
            (self.heap.globals[slot as usize], self.heap.owners[slot as usize].built_in) =
                (value, value);
            return Ok(());
        }
        if let Some(lacking) = lacking_star {
            return Err(self.heap.lacking_module(lacking));
        }
        if cpython_names("builtins").contains(&name.as_str()) {
            return Err(Trap::unsupported(format!("`{}`", name.as_str())));
        }
        let place = self.place();
        let is_called =
            matches!(self.program.ops[self.current.next as usize - 1], Op::CallGlobal { .. })
                || place
                    .source
                    .text
                    .get(place.span.range().end..)
                    .is_some_and(|rest| rest.starts_with('('));
        Err(self.unknown_name(name.as_str(), is_called))
    }

    fn built_in(&mut self, name: &str, module: Handle) -> Attempt<Option<Value>> {
        let (is_library, module) =
            (self.heap.module(module).is_library, self.heap.module(module).name.clone());
        let own = built_ins::named(&format!("{module}.{name}")).filter(|_| is_library);
        let class = TYPES.iter().find(|(class, known, _)| *known == name && class.is_public());
        Ok(match name {
            "__name__" => Some(self.heap.text(&module)),
            "NotImplemented" => Some(Value::NotImplemented),
            "Ellipsis" => Some(Value::Ellipsis),
            "IOError" => Some(Value::Class(Type::OSError.handle())),
            _ if name.starts_with('_') && !is_library && own.is_none() => None,
            _ if own.is_some() => own,
            _ if let Some((class, ..)) = class => Some(Value::Class(class.handle())),
            _ if let Some(row) = built_ins::named(name) => Some(row),
            _ if prelude_functions().any(|(known, _)| known == name) => {
                Some(self.prelude_function(name)?)
            }
            _ => None,
        })
    }

    /// Each is compiled when it is first needed, so that starting costs nothing.
    pub(super) fn prelude_function(&mut self, name: &str) -> Attempt {
        let symbol = self.heap.intern(name);
        if let Some(&function) = self.heap.module(PRELUDE).slots.get(&symbol)
            && let function @ Value::Function(_) = self.heap.globals[function as usize]
        {
            return Ok(function);
        }
        let text =
            prelude_functions().find(|(known, _)| *known == name).map_or("", |(_, text)| text);
        let source = Arc::new(Source::new("prelude.py", format!("def {text}")));
        let statements = language::statements(&source).unwrap_or_default();
        let Some(Statement { kind: StatementKind::Def(definition), .. }) = statements.first()
        else {
            return Err(Trap::unsupported(format!("`{name}`")));
        };
        let mut compiler = self.compiler(&source, PRELUDE);
        let (defaults, unit) =
            (compiler.literals(definition.defaults()), compiler.function(definition));
        let function = self.new_function(unit, defaults, Vec::new());
        self.heap.set_module_variable(PRELUDE, symbol, function);
        Ok(function)
    }

    /// A function that works out a text for `eval`.
    pub(super) fn evaluator(&mut self, text: Value) -> Attempt {
        let text = self.heap.str(text).map(|text| text.trim().to_owned()).unwrap_or_default();
        self.heap.charge(price::PARSED_BYTE * (10 + text.len() as u64))?;
        // A file is forgiven its curly quotes, but a program may count on this error.
        if !text.is_ascii() {
            return Err(Trap::unsupported("`eval` of a text that is not ASCII"));
        }
        let expr =
            language::python_expression(&text).map_err(|_| Trap::unworded(Type::SyntaxError))?;
        let (caller, _) = self.program.locate(self.current.next);
        let is_beyond_us = |part: &language::Expr| match &part.kind {
            ExprKind::Name(name) => caller.variables.contains(name),
            kind => matches!(kind, ExprKind::Walrus(..) | ExprKind::Lambda(_) | ExprKind::Yield(_)),
        };
        if expr.walk().any(is_beyond_us) || self.heap.module(caller.module).is_library {
            return Err(Trap::unsupported("`eval` with a function's own variables"));
        }
        let module = caller.module;
        self.heap.grew(UNIT_BYTES + text.len());
        Ok(self.function_of(&expr, &[], &Arc::new(Source::new("eval.py", text)), module))
    }

    pub(super) fn import(&mut self, to: Register, name: &Name) -> Attempt<Option<Request>> {
        let name = name.as_str();
        if let Some(module) = self.heap.module_named(name) {
            self[to] = Value::Module(module);
            return Ok(None);
        }
        let (importer, _) = self.program.locate(self.current.next);
        let ours = LIBRARY.iter().find(|(known, _)| *known == name);
        let may_be_a_file = !self.heap.module(importer.module).is_library
            && !ALWAYS_OURS.contains(&name)
            && !name.contains('.')
            && (ours.is_none() || importer.source.is_python());
        let file = match self.supplied_module.take() {
            None if may_be_a_file => return self.request(Task::Import(name.to_owned())),
            supplied => supplied.flatten(),
        };
        let is_library = file.is_none();
        match file
            .or_else(|| ours.map(|(_, text)| Arc::new(Source::new(format!("{name}.py"), *text))))
        {
            Some(source) => self.run_module(name, &source, is_library, to)?,
            None => self[to] = self.lacking_module(name)?,
        }
        Ok(None)
    }

    fn run_module(
        &mut self,
        name: &str,
        source: &Arc<Source>,
        is_library: bool,
        to: Register,
    ) -> Attempt<()> {
        self.check_depth()?;
        let statements = language::statements(source).map_err(|mut errors| {
            let error = errors.swap_remove(0);
            let place = Place::new(source, error.span);
            Trap::new(Reason::FailAt(Failure { error: EvalError::Syntax(error), place }))
        })?;
        if !is_library {
            self.heap.charge(price::PARSED_BYTE * source.text.len() as u64)?;
        }
        let module =
            self.heap.add_module(Module { name: name.to_owned(), is_library, ..Module::default() });
        let unit = self.compiler(source, module).block(&statements, Value::Module(module));
        let Value::Function(body) = self.new_function(unit, Vec::new(), Vec::new()) else {
            return Ok(());
        };
        self.enter(body, &[], &[], self.current.base + u32::from(to), Wants::Result)
    }

    /// One that CPython may have is refused only when it is used.
    fn lacking_module(&mut self, name: &str) -> Attempt {
        let known = || cpython_names("modules").iter().chain(cpython_names("packages")).copied();
        if name.contains('.') || known().any(|known| known == name) {
            let module = Module { name: name.to_owned(), is_lacking: true, ..Module::default() };
            return Ok(Value::Module(self.heap.add_module(module)));
        }
        let suggestion = closest(name, LIBRARY.map(|(name, _)| name)).map(str::to_owned);
        let trap = Trap::error(Type::ModuleNotFoundError, format!("No module named '{name}'"));
        Err(trap.because(Mistake::UnknownModule { name: name.to_owned(), suggestion }))
    }

    /// What we lack leaves a global variable unset, and is refused when that is read.
    pub(super) fn import_name(
        &mut self,
        module: Value,
        name: Symbol,
        slot: Option<u32>,
    ) -> Attempt {
        if let (Value::Module(module), Some(slot)) = (module, slot)
            && self.heap.module(module).is_lacking
        {
            self.heap.owners[slot as usize].lacking = Some(module);
            return Ok(Value::Unset);
        }
        self.heap.attribute(module, name).map_err(|mut trap| {
            if let Reason::Raise { class, argument, .. } = &mut *trap.0 {
                (*class, *argument) = (Type::ImportError, None);
            }
            trap
        })
    }

    pub(super) fn import_all(&mut self, from: Value) -> Attempt<()> {
        let (Value::Module(from), into) = (from, self.program.locate(self.current.next).0.module)
        else {
            return Ok(());
        };
        let Module { ref name, is_library, is_lacking, .. } = *self.heap.module(from);
        let names = cpython_names(&format!("module {name}"));
        if is_lacking {
            self.heap.modules[into.index()].lacking_star = Some(from);
        }
        if is_library {
            for &name in names {
                let name = self.heap.intern(name);
                let slot = self.heap.slot(into, name) as usize;
                match self.heap.attribute(Value::Module(from), name) {
                    Ok(value) => self.heap.globals[slot] = value,
                    Err(_) if self.heap.globals[slot] == Value::Unset => {
                        self.heap.owners[slot].lacking = Some(from)
                    }
                    Err(_) => {}
                }
            }
            return Ok(());
        }
        let variables: Vec<_> = self.heap.module_variables(from).collect();
        self.heap.charge(price::ITEM * self.heap.globals.len() as u64)?;
        for (name, value) in variables {
            match self.heap.symbols.text(name) {
                "__all__" => return Err(Trap::unsupported("`__all__`")),
                private if private.starts_with('_') => {}
                _ => self.heap.set_module_variable(into, name, value),
            }
        }
        Ok(())
    }
}
