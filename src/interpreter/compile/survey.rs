//! Which names a piece of code sets and reads, and which of them its inner functions share.

use std::collections::BTreeSet;

use crate::language::{
    Clause, Collection, Comprehension, Definition, Expr, ExprKind, Name, Pattern, Statement,
    StatementKind,
};

/// The hidden variable through which `super()` finds its class.
pub const CLASS_CELL: &str = "__class__";

type Names = BTreeSet<Name>;

#[derive(Default)]
pub struct Survey {
    pub bound: Names,
    pub used: Names,
    /// Those that an inner function uses.
    pub shared: Names,
    pub globals: Names,
    nonlocals: Names,
    /// Those that `:=` sets in the middle of an expression.
    pub unsteady: Names,
    /// Those that may lose their value again.
    pub deleted: Names,
    pub yields: bool,
}

impl Survey {
    pub fn of_function(function: &Definition) -> Self {
        let mut survey = Self::of_block(&function.body);
        survey.bound.extend(function.parameters.iter().map(|parameter| parameter.name.clone()));
        survey
    }

    pub fn of_block(block: &[Statement]) -> Self {
        let mut survey = Self::default();
        block.iter().for_each(|statement| survey.statement(statement));
        let Self { bound, globals, nonlocals, .. } = &mut survey;
        bound.retain(|name| !globals.contains(name) && !nonlocals.contains(name));
        survey
    }

    pub fn of_expression(expr: &Expr) -> Self {
        let mut survey = Self::default();
        survey.expression(expr);
        survey
    }

    /// All but its first sequence, which is worked out outside it.
    pub fn of_comprehension(made: &Comprehension) -> Self {
        let mut survey = Self::of_expression(&made.item);
        for (index, clause) in made.clauses.iter().enumerate() {
            match clause {
                Clause::For(target, _) if index == 0 => survey.expression(target),
                Clause::For(target, items) => {
                    survey.expression(target);
                    survey.expression(items);
                }
                Clause::If(condition) => survey.expression(condition),
            }
        }
        survey
    }

    /// The names that it takes from the code around it.
    pub fn free(&self) -> impl Iterator<Item = &Name> {
        let is_free = |name: &&Name| !self.bound.contains(*name) && !self.globals.contains(*name);
        self.used.union(&self.nonlocals).filter(is_free)
    }

    fn bind<'a>(&mut self, names: impl IntoIterator<Item = &'a Name>) {
        self.bound.extend(names.into_iter().cloned());
    }

    fn share(&mut self, function: &Definition) {
        let inner = Self::of_function(function);
        self.used.extend(inner.free().cloned());
        self.shared.extend(inner.free().cloned());
    }

    fn statement(&mut self, statement: &Statement) {
        statement.kind.expressions().into_iter().for_each(|expr| self.expression(expr));
        match &statement.kind {
            StatementKind::Assign(targets, _) => self.bind(targets.iter().flat_map(Expr::names)),
            StatementKind::Update(target, ..) | StatementKind::For(target, ..) => {
                self.bind(target.names())
            }
            StatementKind::Hint(name) => self.bind([name]),
            StatementKind::Delete(targets) => {
                self.bind(targets.iter().flat_map(Expr::names));
                self.deleted.extend(targets.iter().flat_map(Expr::names).cloned());
            }
            StatementKind::Def(function) => {
                self.bind([&function.name]);
                return self.share(function);
            }
            StatementKind::Class(class) => {
                self.bind([&class.name]);
                let mut inner = Self::of_block(&class.body);
                inner.shared.remove(CLASS_CELL);
                inner.used.remove(CLASS_CELL);
                self.used.extend(inner.used.into_iter().chain(inner.nonlocals));
                return self.shared.extend(inner.shared);
            }
            StatementKind::Global(names) => self.globals.extend(names.iter().cloned()),
            StatementKind::Nonlocal(names) => self.nonlocals.extend(names.iter().cloned()),
            StatementKind::Try(attempt) => {
                let names = || attempt.handlers.iter().flat_map(|handler| &handler.name);
                self.bind(names());
                self.deleted.extend(names().cloned());
            }
            StatementKind::Match(_, cases) => {
                for pattern in cases.iter().flat_map(|case| case.pattern.walk()) {
                    if let Pattern::Capture(Some(name))
                    | Pattern::Rest(Some(name))
                    | Pattern::Named(_, name) = pattern
                    {
                        self.bind([name]);
                    }
                }
            }
            StatementKind::With(items, _) => {
                self.bind(items.iter().flat_map(|(_, target)| target).flat_map(Expr::names));
            }
            StatementKind::Import(aliases) | StatementKind::ImportFrom(_, aliases) => {
                self.bound.extend(aliases.iter().map(|alias| alias.variable()));
            }
            _ => {}
        }
        statement.kind.inner().into_iter().for_each(|inner| self.statement(inner));
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) => {
                if name.as_str() == "super" {
                    self.used.insert(Name::new(CLASS_CELL));
                }
                self.used.insert(name.clone());
            }
            ExprKind::Word(word) => _ = self.used.insert(Name::new(word)),
            ExprKind::Walrus(name, _) => {
                for names in [&mut self.bound, &mut self.used, &mut self.unsteady] {
                    names.insert(name.clone());
                }
            }
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => self.yields = true,
            ExprKind::Lambda(function) => {
                function.defaults().for_each(|default| self.expression(default));
                self.share(function);
            }
            ExprKind::Comprehension(made) => return self.comprehension(made, &expr.own_names()),
            _ => {}
        }
        expr.parts().into_iter().for_each(|part| self.expression(part));
    }

    fn comprehension(&mut self, made: &Comprehension, own: &[&Name]) {
        if let Some(Clause::For(_, items)) = made.clauses.first() {
            self.expression(items);
        }
        let inner = Self::of_comprehension(made);
        let shared = if made.makes == Collection::Generator { &inner.used } else { &inner.shared };
        self.shared.extend(shared.iter().filter(|name| !own.contains(name)).cloned());
        self.used.extend(inner.used.iter().filter(|name| !own.contains(name)).cloned());
        self.bound.extend(inner.bound);
        self.unsteady.extend(inner.unsteady);
    }
}
