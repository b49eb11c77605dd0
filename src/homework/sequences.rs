//! In a goal, a tuple may stand for a list: in the condition, and in what the function gives.

use crate::interpreter::Data;
use crate::language::{Expr, ExprKind, Name};

pub fn with_lists(value: &Data) -> Data {
    match value {
        Data::List(items) | Data::Tuple(items) => {
            Data::List(items.iter().map(with_lists).collect())
        }
        Data::Dict(pairs) => {
            Data::Dict(pairs.iter().map(|(key, value)| (key.clone(), with_lists(value))).collect())
        }
        other => other.clone(),
    }
}

pub fn holds_a_sequence(value: &Data) -> bool {
    match value {
        Data::Dict(pairs) => pairs.iter().any(|(_, value)| holds_a_sequence(value)),
        _ => value.items().is_some(),
    }
}

/// What `function` is given stays as it is, and so does what must be hashed.
pub fn write_with_lists(expr: &mut Expr, function: &Name) {
    if expr.called_name() == Some(function) {
        return;
    }
    let parts = match &mut expr.kind {
        ExprKind::Tuple(items) => {
            expr.kind = ExprKind::List(std::mem::take(items));
            expr.parts_mut()
        }
        ExprKind::Set(_) => Vec::new(),
        ExprKind::Dict(pairs) => pairs.iter_mut().map(|(_, value)| value).collect(),
        ExprKind::Item(parts) => vec![&mut parts[0]],
        _ => expr.parts_mut(),
    };
    parts.into_iter().for_each(|part| write_with_lists(part, function));
}
