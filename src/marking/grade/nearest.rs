//! The nearest that a class came to a criterion that nobody met.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::outcome::Nearest;
use crate::render::words::counted;

const MOST_SHOWN: usize = 3;

fn for_teacher(nearest: &Nearest) -> String {
    match nearest {
        Nearest::NoOutcome(kind) => format!("there is no `{}` at all", kind.word()),
        Nearest::OtherOutcome { wanted, found } => {
            format!("they have `{}` but no `{}`", found.word(), wanted.word())
        }
        Nearest::Values(_, values) => values
            .iter()
            .map(|(typed, value)| format!("`{typed}` was {value}"))
            .collect::<Vec<String>>()
            .join(" and "),
    }
}

/// The most usual among the nearest, as a sentence that starts with a space.
pub fn of_class<'a>(all: impl Iterator<Item = &'a Nearest>) -> String {
    let mut students: BTreeMap<&Nearest, usize> = BTreeMap::new();
    all.for_each(|nearest| *students.entry(nearest).or_default() += 1);
    let rank = |nearest: &Nearest| match nearest {
        Nearest::NoOutcome(_) => 0,
        Nearest::OtherOutcome { .. } => 1,
        Nearest::Values(parts, _) => 2 + parts,
    };
    let best = students.keys().map(|nearest| rank(nearest)).max();
    let mut nearest: Vec<(&Nearest, usize)> =
        students.into_iter().filter(|(nearest, _)| Some(rank(nearest)) == best).collect();
    nearest.sort_by_key(|&(_, students)| Reverse(students));
    let shown = nearest.iter().take(MOST_SHOWN).map(|(nearest, students)| {
        format!("{} ({})", for_teacher(nearest), counted(students, "student"))
    });
    best.map(|_| format!(" The nearest: {}.", shown.collect::<Vec<String>>().join("; ")))
        .unwrap_or_default()
}
