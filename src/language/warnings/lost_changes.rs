//! Changes to a copy of a list, which in Python would reach the list itself.

use std::collections::HashMap;

use super::{Difference, Found, parts, within};
use crate::language::{
    Definition, Expr, ExprKind, Name, Operator, Sequence, Statement, StatementKind,
};
use crate::text::Span;

const CHANGING_METHODS: [&str; 8] =
    [".append", ".clear", ".extend", ".insert", ".pop", ".remove", ".reverse", ".sort"];

/// For each function that has a result: the parameters that it changes, each with its position and
/// whether it is returned.
#[derive(Default)]
pub struct Changers(HashMap<Name, Vec<(usize, Name, bool)>>);

fn variable_of(place: &Expr) -> Option<&Name> {
    place.as_place()?.0.as_name()
}

/// Where a body first changes the list in each variable, unless it has made its own list by then.
fn changes(body: &[Statement]) -> HashMap<&Name, Option<Span>> {
    let mut first = HashMap::new();
    for statement in body.iter().flat_map(|statement| within(statement, false)) {
        let called = parts(statement).filter_map(|part| match &part.kind {
            ExprKind::Call(name, all) if CHANGING_METHODS.contains(&name.as_str()) => all.first(),
            _ => None,
        });
        let set = match &statement.kind {
            StatementKind::Change(change) => vec![&change.place],
            StatementKind::Assign(targets, _) => targets
                .iter()
                .flat_map(Expr::places)
                .filter(|place| place.as_name().is_none())
                .collect(),
            // `items += [1]`, whose sum starts where the statement does.
            StatementKind::Let(_, Expr { kind: ExprKind::Arithmetic(old, more), span })
                if *span == statement.span
                    && matches!(
                        **more,
                        [(Operator::Add, Expr { kind: ExprKind::List(_), .. })]
                    ) =>
            {
                vec![&**old]
            }
            _ => Vec::new(),
        };
        for name in called.chain(set).filter_map(variable_of) {
            first.entry(name).or_insert(Some(statement.span));
        }
        for name in statement.kind.assigned() {
            first.entry(name).or_insert(None);
        }
    }
    first
}

/// The variables that a body returns, or also those that it stores, whole or in a list.
fn handed_on(body: &[Statement], counts_storing: bool) -> Vec<&Name> {
    let values =
        body.iter().flat_map(|statement| within(statement, false)).filter_map(|statement| {
            match &statement.kind {
                StatementKind::Return(value) => value.as_ref(),
                StatementKind::Let(_, value) if counts_storing => Some(value),
                StatementKind::Change(change) if counts_storing => Some(&change.value),
                _ => None,
            }
        });
    values.flat_map(Expr::names).collect()
}

impl Changers {
    pub fn examine(&mut self, statement: &Statement, found: &mut Found) {
        match &statement.kind {
            StatementKind::Def(definition) => self.define(definition, found),
            StatementKind::For(names, sequence, body)
                if let Sequence::Items(rows) = &**sequence =>
            {
                let is_stored = rows.walk().any(|part| part.as_name().is_some());
                let (changes, kept) = (changes(body), handed_on(body, true));
                let lost = names.names().filter(|name| is_stored && !kept.contains(name));
                found.extend(lost.filter_map(|name| {
                    Some((Difference::LostRow(name.clone()), (*changes.get(name)?)?))
                }));
            }
            _ => {}
        }
        for part in parts(statement).filter(|_| !self.0.is_empty()) {
            let ExprKind::Call(function, arguments) = &part.kind else { continue };
            let is_dropped = matches!(&statement.kind, StatementKind::Call(alone) if alone.call.span == part.span && !alone.shown);
            for &(at, ref parameter, is_returned) in self.0.get(function).into_iter().flatten() {
                if let Some(list) = arguments.get(at).filter(|list| variable_of(list).is_some())
                    && (is_dropped || !is_returned)
                {
                    let (function, parameter) = (function.clone(), parameter.clone());
                    found.push((
                        Difference::LostParameter { function, parameter, is_returned },
                        list.span,
                    ));
                }
            }
        }
    }

    /// A function with a result may use its copy only to work that out, so its calls decide.
    fn define(
        &mut self,
        Definition { name, parameters, body, .. }: &Definition,
        found: &mut Found,
    ) {
        let (changes, returned) = (changes(body), handed_on(body, false));
        let mut all = body.iter().flat_map(|statement| within(statement, false));
        let has_a_result =
            all.any(|statement| matches!(statement.kind, StatementKind::Return(Some(_))));
        self.0.remove(name);
        for (at, parameter) in parameters.iter().enumerate() {
            let Some(&Some(span)) = changes.get(parameter) else { continue };
            let (function, is_returned, parameter) =
                (name.clone(), returned.contains(&parameter), parameter.clone());
            if has_a_result {
                self.0.entry(function).or_default().push((at, parameter, is_returned));
            } else {
                found.push((Difference::LostParameter { function, parameter, is_returned }, span));
            }
        }
    }
}
