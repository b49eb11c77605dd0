//! Why a condition came out as it did: the values that decided it.

use super::Value;
use super::evaluate::Scope;
use crate::language::{Expr, ExprKind, Kind};
use crate::text::Span;

/// More than this explains nothing.
const MOST_PIECES: usize = 12;

#[derive(Clone, Debug)]
pub enum Evidence {
    Value(Span, Value),
    /// How a `count` narrowed down its outcomes.
    Count {
        kind: Kind,
        total: usize,
        /// Each part of the filter, and how many met it and all those before it.
        steps: Vec<(Span, usize)>,
        /// The position of the latest outcome that came nearest, or met the whole filter.
        nearest: Option<usize>,
        /// Why that outcome fell short.
        shortfall: Vec<Evidence>,
    },
}

impl Scope<'_> {
    pub fn evidence(&self, condition: &Expr) -> Vec<Evidence> {
        let mut found = Vec::new();
        self.gather(condition, &mut found);
        found.truncate(MOST_PIECES);
        found
    }

    fn holds(&self, part: &Expr) -> bool {
        self.value(part).is_ok_and(|value| value.is_true())
    }

    fn gather(&self, expr: &Expr, found: &mut Vec<Evidence>) {
        if found.len() >= MOST_PIECES {
            return;
        }
        match &expr.kind {
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let decides = matches!(expr.kind, ExprKind::Or(_));
                match parts.iter().find(|part| self.holds(part) == decides) {
                    Some(deciding) => self.gather(deciding, found),
                    None => parts.iter().for_each(|part| self.gather(part, found)),
                }
            }
            ExprKind::Not(operand) => self.gather(operand, found),
            ExprKind::Compare(first, rest) => {
                self.gather(first, found);
                rest.iter().for_each(|(_, part)| self.gather(part, found));
            }
            ExprKind::Null
            | ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Decimal(_)
            | ExprKind::Text(_) => {}
            kind => {
                found.extend(self.value(expr).map(|value| Evidence::Value(expr.span, value)));
                if let (ExprKind::Count(kind, Some(filter)), None) = (kind, self.facts) {
                    found.extend(self.narrowing(*kind, filter));
                }
            }
        }
    }

    fn narrowing(&self, kind: Kind, filter: &Expr) -> Option<Evidence> {
        let parts = if let ExprKind::And(parts) = &filter.kind {
            parts
        } else {
            std::slice::from_ref(filter)
        };
        let mut steps: Vec<(Span, usize)> = parts.iter().map(|part| (part.span, 0)).collect();
        let (mut total, mut most_met, mut nearest) = (0, 0, None);
        let counted = self.for_each_outcome(kind, |position, scope| {
            let met = parts.iter().take_while(|part| scope.holds(part)).count();
            steps[..met].iter_mut().for_each(|step| step.1 += 1);
            total += 1;
            if met >= most_met {
                (most_met, nearest) = (met, Some((position, scope.facts.cloned())));
            }
            Ok(())
        });
        counted.ok()?;
        let shortfall = nearest
            .as_ref()
            .zip(parts.get(most_met))
            .map(|((_, facts), unmet)| Scope { facts: facts.as_ref(), ..*self }.evidence(unmet));
        steps.truncate((most_met + 1).min(MOST_PIECES));
        let nearest = nearest.map(|(position, _)| position);
        Some(Evidence::Count {
            kind,
            total,
            steps,
            nearest,
            shortfall: shortfall.unwrap_or_default(),
        })
    }
}
