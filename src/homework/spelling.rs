//! Assignments and rubrics forgive a name's letter case, and take `1e3` for a whole number.

use super::names::Known;
use crate::interpreter::is_built_in;
use crate::language::{Expr, ExprKind, Kind, Name};
use crate::text::Source;

/// Gives each name that is not known as it stands the spelling of one that is.
pub fn respell(expr: &mut Expr, known: &Known, function: Option<&Name>, source: &Source) {
    let mut names = known.clone();
    names.extend(function.map(|function| function.as_str().to_owned()));
    respell_part(expr, &names, source);
}

fn respell_name(name: &mut Name, known: &Known) {
    if known.contains(name.as_str()) {
        return;
    }
    let small = name.as_str().to_lowercase();
    if let Some(alike) = known.iter().find(|known| known.to_lowercase() == small) {
        *name = Name::new(alike);
    } else if is_built_in(&small) && !is_built_in(name.as_str()) {
        *name = Name::new(&small);
    }
}

fn respell_part(expr: &mut Expr, known: &Known, source: &Source) {
    let mut more: Vec<String> =
        expr.own_names().into_iter().map(|name| name.as_str().to_owned()).collect();
    match &mut expr.kind {
        ExprKind::Name(name) => {
            respell_name(name, known);
            if name.is_word("none") && !known.contains(name.as_str()) {
                expr.kind = ExprKind::None;
            }
        }
        ExprKind::Attribute(_, name, _) => *name = Name::new(&name.as_str().to_lowercase()),
        ExprKind::Count(kind, _) => more.extend(Kind::facts(*kind).map(str::to_owned)),
        ExprKind::Decimal(number)
            if source.slice(expr.span).contains(['e', 'E'])
                && number.fract() == 0.0
                && number.abs() < i64::MAX as f64 =>
        {
            expr.kind = ExprKind::Int(*number as i64)
        }
        _ => {}
    }
    let wider = (!more.is_empty()).then(|| known.iter().cloned().chain(more).collect());
    for part in expr.parts_mut() {
        respell_part(part, wider.as_ref().unwrap_or(known), source);
    }
}
