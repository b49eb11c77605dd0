//! Functions, generator expressions, classes and imports.

use std::sync::Arc;

use super::Compiler;
use super::survey::{CLASS_CELL, Survey};
use super::variables::Scope;
use crate::interpreter::code::{Op, Parameter, Rare, Register, Signal, Storage, Unit};
use crate::interpreter::modules::MAIN;
use crate::interpreter::symbols::Special;
use crate::interpreter::value::Value;
use crate::language::{
    self, Alias, Class, Clause, Comprehension, Definition, Expr, ExprKind, Label, Name, Passing,
    Statement, StatementKind,
};
use crate::text::Span;

pub fn docstring(body: &[Statement]) -> Option<Arc<str>> {
    match &body.first()?.kind {
        StatementKind::Expression(Expr { kind: ExprKind::Text(text), .. }) => {
            Some(Arc::clone(text))
        }
        _ => None,
    }
}

impl<'c> Compiler<'_, 'c> {
    /// The session notes what is defined at its top level, for its recording.
    fn announce(&mut self, text: Span) {
        if !self.is_function && self.scopes.is_empty() && self.context.module == MAIN {
            self.signal(Signal::Declare, text);
        }
    }

    pub(super) fn def(&mut self, function: &Definition, span: Span) {
        self.announce(function.text);
        self.decorated(&function.decorators, &function.name, span, |this, to| {
            this.function(function, to, span)
        });
    }

    fn decorated(
        &mut self,
        decorators: &[Expr],
        name: &Name,
        span: Span,
        make: impl FnOnce(&mut Self, Register),
    ) {
        let (first, to) = (self.row(decorators), self.temporary());
        self.scoped(|this| make(this, to));
        for (first, decorator) in (first..to).zip(decorators).rev() {
            self.emit(Op::Call { first, count: 1 }, decorator.span);
        }
        self.store(name, first, span);
    }

    /// `first` is the topmost register.
    pub(super) fn function(&mut self, function: &Definition, first: Register, span: Span) {
        self.scoped(|this| this.row(function.defaults()));
        let (unit, cells) = self.function_unit(function);
        self.rare(Rare::NewFunction { first, unit, cells }, span);
    }

    /// With the registers of the cells that it takes from here.
    pub(super) fn function_unit(&mut self, function: &Definition) -> (Arc<Unit>, Vec<Register>) {
        let parameters =
            function.parameters.iter().map(|parameter| self.parameter(parameter)).collect();
        let (mut inner, cells) = self.inner(function, Survey::of_function(function));
        let end = function.body.last().map_or(function.text, |last| last.span);
        if inner.survey.yields {
            inner.become_generator(function);
        }
        inner.block(&function.body);
        inner.give_back(None, end);
        (inner.finish(Some(function), parameters), cells)
    }

    fn become_generator(&mut self, function: &Definition) {
        let heap = &mut *self.context.heap;
        let name = heap.text(function.name.as_str());
        heap.constants.push(name);
        let name = heap.constants.len() as u32 - 1;
        self.emit(Op::NewGenerator { live: self.top as u8, name }, function.text);
    }

    fn parameter(&mut self, parameter: &language::Parameter) -> Parameter {
        let (name, passing) = (parameter.name.as_str(), parameter.passing);
        let typed = match (&parameter.default, passing) {
            (Some(default), _) => format!("{name}={}", self.context.source.slice(default.span)),
            (_, Passing::Rest) => format!("*{name}"),
            (_, Passing::NamedRest) => format!("**{name}"),
            _ => name.to_owned(),
        };
        Parameter {
            name: self.symbol(&parameter.name),
            passing,
            has_default: parameter.default.is_some(),
            typed,
        }
    }

    /// A compiler for a function inside this one, with its variables laid out.
    fn inner(
        &mut self,
        function: &Definition,
        survey: Survey,
    ) -> (Compiler<'_, 'c>, Vec<Register>) {
        let shared = survey.free().filter_map(|name| match self.local(name)? {
            Storage::Cell(cell) => Some((name.clone(), cell)),
            _ => None,
        });
        let (free, cells): (Vec<Name>, Vec<Register>) = shared.unzip();
        let mut inner = Compiler::new(self.context, Survey::default());
        inner.is_function = true;
        inner.prefix = format!("{}{}.<locals>.", self.prefix, function.name.as_str());
        inner.class_name.clone_from(&self.class_name);
        inner.filter = self.filter.map(|(kind, _)| (kind, 0));
        inner.first_parameter = function.parameters.first().map(|parameter| parameter.name.clone());
        for language::Parameter { name, .. } in &function.parameters {
            let register = inner.temporary();
            let storage = if survey.shared.contains(name) {
                inner.emit(Op::NewCell(register), function.text);
                Storage::Cell(register)
            } else {
                Storage::Register(register)
            };
            if !survey.deleted.contains(name) {
                inner.assigned.add(register);
            }
            inner.variables.insert(name.clone(), storage);
        }
        for name in free {
            let cell = inner.temporary();
            inner.variables.insert(name, Storage::Cell(cell));
        }
        for name in &survey.bound {
            if !inner.variables.contains_key(name) {
                let storage = inner.declare(name, &survey, function.text);
                inner.variables.insert(name.clone(), storage);
            }
        }
        (inner.first_temporary, inner.survey) = (inner.top, survey);
        (inner, cells)
    }

    /// A function of the first loop's state, which is worked out here and now.
    pub(super) fn generator(&mut self, expr: &Expr, made: &Comprehension, first: Register) {
        let Some(Clause::For(_, items)) = made.clauses.first() else { return };
        let span = expr.span;
        let parameter = |name| language::Parameter {
            name: Name::new(name),
            passing: Passing::ByPosition,
            default: None,
        };
        let function = Definition {
            name: Name::new("<genexpr>"),
            parameters: [".0", ".1", ".2"].map(parameter).into(),
            text: span,
            ..Definition::default()
        };
        let mut survey = Survey::of_comprehension(made);
        // What `:=` sets belongs to the code around it.
        survey.bound.clear();
        survey.used.retain(|name| !expr.own_names().contains(&name));
        let parameters =
            function.parameters.iter().map(|parameter| self.parameter(parameter)).collect();

        let (mut inner, cells) = self.inner(&function, survey);
        inner.first_parameter = None;
        let own = inner.own_variables(expr, made);
        let state = inner.temporaries(3);
        (0..3).for_each(|part| inner.copy(state + part, part, span));
        inner.become_generator(&function);
        inner.inside(own, state, made, |inner| {
            let item = inner.value(&made.item);
            inner.give(item, made.item.span);
        });
        inner.give_back(None, span);
        let unit = inner.finish(Some(&function), parameters);

        self.rare(Rare::NewFunction { first, unit, cells }, span);
        self.scoped(|this| this.open(items));
        self.emit(Op::Call { first, count: 3 }, span);
    }

    /// The body runs in the frame around it, and sets the attributes of the class directly.
    pub(super) fn class(&mut self, class: &Class, span: Span) {
        self.announce(class.text);
        self.decorated(&class.decorators, &class.name, span, |this, to| {
            match &class.parents[..] {
                [] => this.emit(Op::Unset(to), span),
                [parent] if parent.label == Label::Plain => this.put(&parent.value, to),
                _ => this.unsupported("a class with several parents or with settings", span),
            }
            this.rare(
                Rare::NewClass(to, Name::new(&format!("{}{}", this.prefix, class.name.as_str()))),
                span,
            );
            let cell = this.temporary();
            let doc =
                docstring(&class.body).map_or(Value::None, |doc| this.context.heap.text(&doc));
            this.constant(cell, doc, span);
            this.emit(Op::SetAttribute(to, cell, Special::Doc.into()), span);
            this.copy(cell, to, span);
            this.emit(Op::NewCell(cell), span);

            let Survey { bound: names, globals, .. } = Survey::of_block(&class.body);
            let prefix = format!("{}{}.", this.prefix, class.name.as_str());
            let outer = (
                std::mem::replace(&mut this.prefix, prefix),
                this.class_name.replace(class.name.clone()),
            );
            this.scopes.push(Scope::Own(vec![(Name::new(CLASS_CELL), Storage::Cell(cell))]));
            this.scopes.push(Scope::Class { names, globals, class: to });
            this.block(&class.body);
            this.scopes.truncate(this.scopes.len() - 2);
            (this.prefix, this.class_name) = outer;
            this.rare(Rare::FinishClass(to), span);
        });
    }

    pub(super) fn import(&mut self, aliases: &[Alias], span: Span) {
        self.announce(span);
        let module = self.temporary();
        for alias in aliases {
            // `import os.path` gives `os`.
            let name = if alias.alias.is_some() { alias.name.clone() } else { alias.variable() };
            self.rare(Rare::Import(module, name), alias.span);
            self.store(&alias.variable(), module, alias.span);
        }
    }

    pub(super) fn import_from(&mut self, from: &Name, aliases: &[Alias], span: Span) {
        self.announce(span);
        let (module, to) = (self.temporary(), self.temporary());
        self.rare(Rare::Import(module, from.clone()), span);
        if aliases.is_empty() {
            self.rare(Rare::ImportAll(module), span);
        }
        for alias in aliases {
            let (name, variable) = (self.symbol(&alias.name), alias.variable());
            let slot =
                if let Storage::Global(slot) = self.storage(&variable) { Some(slot) } else { None };
            self.rare(Rare::ImportName { to, module, name, slot }, alias.span);
            self.store(&variable, to, alias.span);
        }
    }
}
