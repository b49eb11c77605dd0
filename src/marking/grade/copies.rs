//! Programs that are the same but for names, comments and spacing. It never changes a mark.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::findings::Findings;
use super::scheme::Scheme;
use crate::language::skeleton;
use crate::marking::report::Mark;
use crate::render::words::some_of;

/// About a dozen lines. Shorter programs come out alike without any copying.
const FEWEST_TOKENS: usize = 80;

/// `None` for a short program.
fn digest(text: &str) -> Option<u64> {
    let tokens = Some(skeleton(text)).filter(|tokens| tokens.len() >= FEWEST_TOKENS)?;
    Some(BuildHasherDefault::<DefaultHasher>::default().hash_one(tokens))
}

/// What each of a student's programs is called, by its digest. What they were given is left out.
pub fn programs(found: &Findings, scheme: &Scheme) -> BTreeMap<u64, String> {
    let own = found.files.iter().filter(|file| file.is_python() && !file.is_borrowed);
    let texts =
        own.map(|file| (file.text(), file.name())).chain([(&*found.typed, "the typed code")]);
    let mut programs: BTreeMap<u64, String> =
        texts.filter_map(|(text, name)| Some((digest(text)?, name.to_owned()))).collect();
    let goals = scheme.assignment().into_iter().flat_map(|assignment| &assignment.content.goals);
    for starter in goals.filter_map(|goal| digest(&goal.starter)) {
        programs.remove(&starter);
    }
    programs
}

pub fn point_out(findings: &[Arc<Findings>], marks: &mut [Mark<'_>]) {
    let mut authors: BTreeMap<u64, BTreeSet<usize>> = BTreeMap::new();
    for (student, found) in findings.iter().enumerate() {
        for digest in found.programs.keys() {
            authors.entry(*digest).or_default().insert(student);
        }
    }
    let is_telling = |sharers: &BTreeSet<usize>| {
        sharers.len() == 2 || (sharers.len() > 2 && sharers.len() * 2 <= findings.len())
    };
    let titles: Vec<String> = marks.iter().map(|mark| mark.student.title()).collect();
    for (student, (found, mark)) in findings.iter().zip(marks).enumerate() {
        let mut shared: BTreeMap<&BTreeSet<usize>, BTreeSet<&String>> = BTreeMap::new();
        for (digest, name) in found.programs.iter().filter(|(it, _)| is_telling(&authors[it])) {
            shared.entry(&authors[digest]).or_default().insert(name);
        }
        for (sharers, names) in shared {
            let others = sharers.iter().filter(|&&other| other != student);
            let others: Vec<&String> = others.map(|&other| &titles[other]).collect();
            let verb = if names.len() == 1 { "is" } else { "are" };
            mark.alerts.push(format!(
                "{} {verb} the same but for names, comments and spacing as code by {}",
                some_of(names.into_iter()),
                some_of(others.into_iter())
            ));
        }
    }
}
