//! Why a condition came out as it did: the values that decided it.
//!
//! They are noted while the condition is worked out, so a function in it runs only once.

use std::collections::{HashMap, HashSet};

use super::Data;
use crate::language::{Expr, ExprKind, Kind};
use crate::text::{Span, shortened};

/// More than this explains nothing.
const MOST_PIECES: usize = 12;
const LONGEST_VALUE: usize = 400;

#[derive(Clone, Debug)]
pub enum Evidence {
    /// A part of the condition, and its value as it would be typed.
    Value(Span, String),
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

#[derive(Clone, Debug)]
struct Noted {
    value: Data,
    is_true: bool,
}

/// The values of a condition's parts, by where they stand in the text.
#[derive(Clone, Debug, Default)]
pub struct Notebook {
    values: Vec<(Span, Noted)>,
    counts: Vec<(Span, Counting)>,
}

/// A `count ... where` that is under way.
#[derive(Clone, Debug)]
pub struct Counting {
    pub span: Span,
    pub kind: Kind,
    /// How many outcomes have been tested, and the position of the one that is being tested.
    pub total: usize,
    pub position: usize,
    /// For each part of the filter, how many met it and all those before it.
    met: Vec<usize>,
    most_met: usize,
    nearest: Option<usize>,
    notes_on_nearest: Notebook,
}

impl Counting {
    pub fn new(kind: Kind, parts: usize, span: Span) -> Self {
        Self {
            span,
            kind,
            total: 0,
            position: 0,
            met: vec![0; parts],
            most_met: 0,
            nearest: None,
            notes_on_nearest: Notebook::default(),
        }
    }

    /// Ends the test of one outcome, and empties the notebook for the next.
    pub fn tally(&mut self, parts_met: usize, notes: &mut Notebook) {
        self.total += 1;
        self.met[..parts_met].iter_mut().for_each(|count| *count += 1);
        if parts_met >= self.most_met {
            (self.most_met, self.nearest) = (parts_met, Some(self.position));
            std::mem::swap(&mut self.notes_on_nearest, notes);
        }
        notes.values.clear();
    }

    pub fn matches(&self) -> usize {
        self.met.last().copied().unwrap_or(0)
    }

    fn evidence(&self, filter: &Expr) -> Evidence {
        let parts = filter.conjuncts();
        let steps = parts.iter().map(|part| part.span).zip(self.met.iter().copied());
        let unmet = parts.get(self.most_met).filter(|_| self.total > 0);
        Evidence::Count {
            kind: self.kind,
            total: self.total,
            steps: steps.take((self.most_met + 1).min(MOST_PIECES)).collect(),
            nearest: self.nearest,
            shortfall: unmet.map(|part| self.notes_on_nearest.evidence(part)).unwrap_or_default(),
        }
    }
}

impl Notebook {
    pub fn add(&mut self, span: Span, value: Data, is_true: bool) {
        self.values.push((span, Noted { value, is_true }));
    }

    pub fn add_count(&mut self, span: Span, counting: Counting) {
        self.counts.push((span, counting));
    }

    pub fn evidence(&self, condition: &Expr) -> Vec<Evidence> {
        let values = self.values.iter().map(|(span, noted)| (*span, noted)).collect();
        let mut gathering = Gathering { values, counts: &self.counts, found: Vec::new() };
        gathering.gather(condition);
        gathering.found.truncate(MOST_PIECES);
        gathering.found
    }
}

struct Gathering<'a> {
    values: HashMap<Span, &'a Noted>,
    counts: &'a [(Span, Counting)],
    found: Vec<Evidence>,
}

impl Gathering<'_> {
    fn truth_of(&self, part: &Expr) -> Option<bool> {
        self.values.get(&part.span).map(|noted| noted.is_true)
    }

    fn add(&mut self, expr: &Expr) {
        if let Some(noted) = self.values.get(&expr.span) {
            self.found.push(Evidence::Value(expr.span, shortened(&noted.value, LONGEST_VALUE)));
        }
    }

    fn gather(&mut self, expr: &Expr) {
        match &expr.kind {
            _ if self.found.len() >= MOST_PIECES => {}
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let decides = Some(matches!(expr.kind, ExprKind::Or(_)));
                match parts.iter().find(|part| self.truth_of(part) == decides) {
                    Some(deciding) => self.gather(deciding),
                    None => parts.iter().for_each(|part| self.gather(part)),
                }
            }
            ExprKind::Not(_) | ExprKind::Compare(..) => {
                expr.parts().into_iter().for_each(|part| self.gather(part))
            }
            _ if is_a_literal(expr) => {}
            ExprKind::Count(_, filter) => {
                self.add(expr);
                let counted = self.counts.iter().find(|(span, _)| *span == expr.span);
                self.found.extend(counted.map(|(_, counting)| counting.evidence(filter)));
            }
            // Inside any other part, only the calls were noted.
            _ => expr.walk().for_each(|part| self.add(part)),
        }
    }
}

fn is_a_literal(expr: &Expr) -> bool {
    use ExprKind::{Big, Bool, Decimal, Int, None, Text};
    matches!(expr.kind, None | Bool(_) | Int(_) | Big(_) | Decimal(_) | Text(_))
}

/// The parts of a condition whose values may explain it.
pub fn noted_parts(condition: &Expr) -> HashSet<Span> {
    // Each part is waiting with whether it stands directly in a test.
    let (mut noted, mut waiting) = (HashSet::new(), vec![(condition, true)]);
    while let Some((part, is_tested)) = waiting.pop() {
        let is_a_test = matches!(
            part.kind,
            ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) | ExprKind::Compare(..)
        );
        let is_a_count = matches!(part.kind, ExprKind::Count(..));
        if (is_tested && !is_a_literal(part))
            || is_a_count
            || matches!(part.kind, ExprKind::Call(..))
        {
            noted.insert(part.span);
        }
        if !matches!(part.kind, ExprKind::Comprehension(_)) {
            let tests_its_parts = is_a_count || (is_tested && is_a_test);
            waiting.extend(part.parts().into_iter().map(|inner| (inner, tests_its_parts)));
        }
    }
    noted
}
