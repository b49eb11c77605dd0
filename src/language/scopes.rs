//! Checking `global` and `nonlocal`, which takes a whole function.

use std::collections::{HashMap, HashSet};

use super::{
    Clause, Expr, ExprKind, Name, Pattern, Statement, StatementKind, SyntaxError, SyntaxFault,
};

/// The names of the top level, of a function or of a class.
#[derive(Default)]
pub struct Names {
    /// Where each is first used or set.
    first_seen: HashMap<Name, usize>,
    /// With the word that declares it.
    declared: HashMap<Name, &'static str>,
}

impl Names {
    /// Takes the statements of the top level, one after another.
    pub fn check(&mut self, statement: &Statement) -> Result<(), SyntaxError> {
        let (mut scopes, outer) = (Vec::new(), HashSet::new());
        self.visit(statement, &outer, &mut scopes)?;
        scopes.into_iter().try_for_each(|inner| check_scope(inner, &outer))
    }

    fn see(&mut self, name: &Name, at: usize) {
        let first = self.first_seen.entry(name.clone()).or_insert(at);
        *first = at.min(*first);
    }

    fn see_all(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Name(name) | ExprKind::Walrus(name, _) => {
                self.see(name, value.span.range().start)
            }
            ExprKind::Comprehension(made) => {
                // All else in it has a scope of its own.
                if let Some(Clause::For(_, sequence)) = made.clauses.first() {
                    self.see_all(sequence);
                }
                return;
            }
            _ => {}
        }
        value.parts().into_iter().for_each(|part| self.see_all(part));
    }

    /// `outer` holds the variables of the functions around this scope.
    /// Leaves the functions and classes that it meets in `scopes`.
    fn visit<'a>(
        &mut self,
        statement: &'a Statement,
        outer: &HashSet<Name>,
        scopes: &mut Vec<&'a StatementKind>,
    ) -> Result<(), SyntaxError> {
        let (kind, at) = (&statement.kind, statement.span.range().start);
        kind.expressions().into_iter().for_each(|value| self.see_all(value));
        match kind {
            StatementKind::Global(names) => self.declare(names, "global", statement),
            StatementKind::Nonlocal(names) => {
                self.declare(names, "nonlocal", statement)?;
                match names.iter().all(|name| outer.contains(name)) {
                    true => Ok(()),
                    false => Err(SyntaxError::new(statement.span, SyntaxFault::NoOuterVariable)),
                }
            }
            StatementKind::Def(_) | StatementKind::Class(_) | StatementKind::Hint(_) => {
                set_by(kind).iter().for_each(|name| self.see(name, at));
                scopes.push(kind);
                Ok(())
            }
            _ => kind.inner().into_iter().try_for_each(|inner| self.visit(inner, outer, scopes)),
        }
    }

    fn declare(
        &mut self,
        names: &[Name],
        word: &'static str,
        statement: &Statement,
    ) -> Result<(), SyntaxError> {
        for name in names {
            let is_seen =
                self.first_seen.get(name).is_some_and(|&at| at < statement.span.range().start);
            if is_seen
                || self.declared.insert(name.clone(), word).is_some_and(|before| before != word)
            {
                return Err(SyntaxError::new(statement.span, SyntaxFault::DeclaredLate(word)));
            }
        }
        Ok(())
    }
}

fn check_scope(kind: &StatementKind, outer: &HashSet<Name>) -> Result<(), SyntaxError> {
    let (mut names, mut scopes, mut visible) = (Names::default(), Vec::new(), HashSet::new());
    if let StatementKind::Def(function) = kind {
        for parameter in &function.parameters {
            names.see(&parameter.name, 0);
            visible.insert(parameter.name.clone());
        }
        function.body.iter().for_each(|statement| add_variables(&statement.kind, &mut visible));
    } else {
        visible.insert(Name::new("__class__"));
    }
    kind.inner()
        .into_iter()
        .try_for_each(|statement| names.visit(statement, outer, &mut scopes))?;
    if !scopes.is_empty() {
        visible.extend(outer.iter().cloned());
        visible.retain(|name| names.declared.get(name) != Some(&"global"));
    }
    scopes.into_iter().try_for_each(|inner| check_scope(inner, &visible))
}

/// Adds all that a statement and its blocks set in their own scope.
fn add_variables(kind: &StatementKind, variables: &mut HashSet<Name>) {
    variables.extend(set_by(kind));
    for part in kind.expressions().into_iter().flat_map(Expr::walk) {
        if let ExprKind::Walrus(name, _) = &part.kind {
            variables.insert(name.clone());
        }
    }
    if !matches!(kind, StatementKind::Def(_) | StatementKind::Class(_)) {
        kind.inner().into_iter().for_each(|inner| add_variables(&inner.kind, variables));
    }
}

/// The names that a statement itself sets.
fn set_by(kind: &StatementKind) -> Vec<Name> {
    let names: Vec<&Name> = match kind {
        StatementKind::Assign(targets, _) | StatementKind::Delete(targets) => {
            targets.iter().flat_map(Expr::names).collect()
        }
        StatementKind::Update(target, ..) | StatementKind::For(target, ..) => target.names(),
        StatementKind::With(items, _) => {
            items.iter().flat_map(|(_, target)| target).flat_map(Expr::names).collect()
        }
        StatementKind::Hint(name) => vec![name],
        StatementKind::Def(function) => vec![&function.name],
        StatementKind::Class(class) => vec![&class.name],
        StatementKind::Try(attempt) => {
            attempt.handlers.iter().flat_map(|handler| &handler.name).collect()
        }
        StatementKind::Match(_, cases) => {
            let patterns = cases.iter().flat_map(|case| case.pattern.walk());
            let captures = patterns.filter_map(|pattern| match pattern {
                Pattern::Capture(name) | Pattern::Rest(name) => name.as_ref(),
                Pattern::Named(_, name) => Some(name),
                _ => None,
            });
            captures.collect()
        }
        StatementKind::Import(all) | StatementKind::ImportFrom(_, all) => {
            return all.iter().map(super::Alias::variable).collect();
        }
        _ => Vec::new(),
    };
    names.into_iter().cloned().collect()
}
