//! Programs that are the same but for names, comments and spacing. It never changes a mark.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::findings::Findings;
use super::scheme::Scheme;
use crate::language::Skeleton;
use crate::marking::report::Mark;
use crate::render::words::some_of;

/// About a dozen lines. Shorter programs come out alike without any copying.
const FEWEST_TOKENS: usize = 80;
/// So many have been given it, however large the class.
const MOST_SHARERS: usize = 200;

pub struct Likeness {
    name: String,
    /// A digest of its tokens.
    shape: u64,
    words: BTreeSet<String>,
}

impl Likeness {
    /// `None` for a short program.
    fn of(name: &str, text: &str) -> Option<Self> {
        let Skeleton { tokens, words } = Skeleton::of(text);
        let shape = BuildHasherDefault::<DefaultHasher>::default().hash_one(&tokens);
        (tokens.len() >= FEWEST_TOKENS).then(|| Self { name: name.to_owned(), shape, words })
    }

    /// Two who follow one recipe have one shape, but word their questions and answers differently.
    fn is_like(&self, other: &Self) -> bool {
        let shared = self.words.intersection(&other.words).count();
        self.shape == other.shape && shared * 4 >= self.words.len().max(other.words.len()) * 3
    }
}

/// A student's programs, without those that they were given.
pub fn programs(found: &Findings, scheme: &Scheme) -> Vec<Likeness> {
    let goals = scheme.assignment().into_iter().flat_map(|assignment| &assignment.content.goals);
    let starters: Vec<Likeness> =
        goals.filter_map(|goal| Likeness::of("", &goal.starter)).collect();
    let own = found.files.iter().filter(|file| file.is_python() && !file.is_borrowed);
    own.map(|file| (file.name(), file.text()))
        .chain([("the typed code", &*found.typed)])
        .filter_map(|(name, text)| Likeness::of(name, text))
        .filter(|program| !starters.iter().any(|starter| starter.is_like(program)))
        .collect()
}

pub fn point_out(findings: &[Arc<Findings>], marks: &mut [Mark<'_>]) {
    let mut by_shape: HashMap<u64, Vec<(usize, &Likeness)>> = HashMap::new();
    for (student, found) in findings.iter().enumerate() {
        for program in &found.programs {
            by_shape.entry(program.shape).or_default().push((student, program));
        }
    }
    let others_with = |program: &Likeness, student: usize| -> Option<BTreeSet<usize>> {
        let kin = by_shape.get(&program.shape).filter(|kin| kin.len() <= MOST_SHARERS)?;
        let alike =
            kin.iter().filter(|(other, theirs)| *other != student && theirs.is_like(program));
        let others: BTreeSet<usize> = alike.map(|(other, _)| *other).collect();
        let is_common = others.len() > 1 && (others.len() + 1) * 2 > findings.len();
        (!others.is_empty() && !is_common).then_some(others)
    };
    let titles: Vec<String> = marks.iter().map(|mark| mark.student.title()).collect();
    for (student, (found, mark)) in findings.iter().zip(marks).enumerate() {
        let mut shared: BTreeMap<BTreeSet<usize>, BTreeSet<&str>> = BTreeMap::new();
        for program in &found.programs {
            if let Some(others) = others_with(program, student) {
                shared.entry(others).or_default().insert(&program.name);
            }
        }
        for (others, names) in shared {
            let verb = if names.len() == 1 { "is" } else { "are" };
            mark.alerts.push(format!(
                "{} {verb} the same but for names, comments and spacing as code by {}",
                some_of(names.into_iter()),
                some_of(others.into_iter().map(|other| &titles[other]))
            ));
        }
    }
}
