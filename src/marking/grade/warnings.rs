//! What the class's results say about the criteria themselves.

use std::collections::HashMap;
use std::sync::Arc;

use super::findings::Findings;
use super::nearest;
use crate::dice::Seed;
use crate::homework::{Assignment, Criterion, Player};
use crate::marking::report::Mark;
use crate::marking::roster::{Gradebook, Student};
use crate::outcome::{Attainment, GoalKind, Status};
use crate::render::words::{counted, shortened};

/// A criterion that cannot be evaluated is more often the teacher's slip than the student's.
pub fn unevaluated(
    criteria: &[Criterion],
    scheme: &str,
    students: &[Student],
    findings: &[Arc<Findings>],
) -> Vec<String> {
    let ways = [(Attainment::Unmet, "counts as unmet"), (Attainment::Unknown, "leaves no mark")];
    let about_play = criteria.iter().enumerate().filter(|(_, goal)| goal.kind() == GoalKind::Play);
    let all = about_play.flat_map(|criterion| ways.map(|way| (criterion, way)));
    let warnings = all.filter_map(|((index, criterion), (attainment, effect))| {
        let errors = students.iter().zip(findings).filter_map(|(student, found)| {
            let best =
                found.best.get(index).filter(|best| best.assessed.attainment == attainment)?;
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
pub fn unmet_by_all(criteria: &[Criterion], findings: &[Arc<Findings>]) -> Vec<String> {
    let warnings = criteria.iter().enumerate().filter_map(|(index, criterion)| {
        let sound =
            findings.iter().filter(|found| found.refusal.is_none() && found.unread.is_empty());
        let judged = || sound.clone().filter_map(|found| found.best.get(index));
        let nearest = nearest::of_class(judged().filter_map(|best| best.assessed.nearest.as_ref()));
        (judged().any(|best| best.error.is_none())
            && judged().all(|best| best.assessed.share == 0.0)
            && judged().all(|best| best.assessed.attainment == Attainment::Unmet))
        .then(|| format!("nobody met \"{}\".{nearest}", criterion.name))
    });
    warnings.collect()
}

/// If nobody played it, the file to mark by is the likelier slip.
pub fn played_by_nobody(findings: &[Arc<Findings>]) -> Option<String> {
    let mut refusals =
        findings.iter().map(|found| found.refusal.as_ref().map(|(status, _)| *status));
    let is_astray = refusals.clone().all(|status| status.is_some())
        && refusals.any(|status| status == Some(Status::OtherAssignment));
    is_astray.then(|| {
        "no submission could be marked by this assignment. If you changed its title, seed, rules or story after handing it out, change that back.".into()
    })
}

/// A classmate's dice can be seen in advance, or their moves copied.
pub fn point_out_borrowed_seeds(
    assignment: &Assignment,
    book: Option<&Gradebook>,
    findings: &[Arc<Findings>],
    marks: &mut [Mark<'_>],
) {
    if findings.iter().all(|found| found.other_seeds.is_empty()) {
        return;
    }
    let in_book =
        book.iter().flat_map(|book| book.students().map(|row| (book.login(row), book.title(row))));
    let players = marks.iter().map(|Mark { student, .. }| {
        (student.player.clone().unwrap_or_else(|| student.id.clone()), student.title())
    });
    let seed_of = |(name, title): (String, String)| {
        Some((assignment.seed_for(&Player::new(&name).ok()?)?, title))
    };
    let owners: HashMap<Seed, String> = in_book.chain(players).filter_map(seed_of).collect();
    for (mark, found) in marks.iter_mut().zip(findings) {
        for (seed, owner) in found.other_seeds.iter().filter_map(|seed| owners.get_key_value(seed))
        {
            let (player, seed) = (mark.student.title(), seed.as_str());
            mark.alerts.push(format!("{player} played on {seed}, which is the seed of {owner}"));
        }
    }
}
