//! What the class's results say about the criteria themselves.

use super::findings::Findings;
use super::nearest;
use crate::homework::Criterion;
use crate::marking::report::Attainment;
use crate::marking::roster::Student;
use crate::render::words::{counted, shortened};

/// A criterion that cannot be evaluated is more often the teacher's slip than the student's.
pub fn unevaluated(
    criteria: &[Criterion],
    scheme: &str,
    students: &[Student],
    findings: &[Findings],
) -> Vec<String> {
    let ways = [(Attainment::Unmet, "counts as unmet"), (Attainment::Unknown, "leaves no mark")];
    let all = criteria.iter().enumerate().flat_map(|criterion| ways.map(|way| (criterion, way)));
    let warnings = all.filter_map(|((index, criterion), (attainment, effect))| {
        let errors = students.iter().zip(findings).filter_map(|(student, found)| {
            let best = found.best.get(index).filter(|best| best.attainment == attainment)?;
            best.error.as_ref().map(|error| (student.title(), error))
        });
        let (students, errors): (Vec<String>, Vec<&String>) = errors.unzip();
        Some(format!(
            "check the {scheme} before you use these marks. \"{}\" could not be \
             evaluated, and {effect}, for {} ({}): {}.",
            criterion.name,
            counted(students.len(), "student"),
            shortened(students.join(", "), 200),
            errors.first()?
        ))
    });
    warnings.collect()
}

/// A criterion that nobody meets may ask for the wrong thing.
pub fn unmet_by_all(criteria: &[Criterion], findings: &[Findings]) -> Vec<String> {
    let warnings = criteria.iter().enumerate().filter_map(|(index, criterion)| {
        let sound =
            findings.iter().filter(|found| found.refusal.is_none() && found.unread.is_empty());
        let judged = || sound.clone().filter_map(|found| found.best.get(index));
        let nearest = nearest::of_class(judged().filter_map(|best| best.assessed.nearest.as_ref()));
        (judged().any(|best| best.error.is_none())
            && judged().all(|best| best.attainment == Attainment::Unmet))
        .then(|| format!("nobody met \"{}\".{nearest}", criterion.name))
    });
    warnings.collect()
}

/// If nobody played it, the file to mark by is the likelier slip.
pub fn played_by_nobody(findings: &[Findings]) -> Option<String> {
    let mut refusals =
        findings.iter().map(|found| found.refusal.as_ref().map(|(status, _)| *status));
    let is_astray = refusals.clone().all(|status| status.is_some())
        && refusals.any(|status| status == Some("other_assignment"));
    is_astray.then(|| {
        "no submission could be marked by this assignment. If you changed its title, seed, rules or story after handing it out, change that back.".into()
    })
}
