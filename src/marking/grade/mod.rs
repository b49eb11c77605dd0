//! Marking each student's recordings and files, by an assignment, a rubric or a problem.

mod alike;
mod cases;
mod copies;
mod findings;
mod judgement;
mod nearest;
mod scheme;
mod submission;
mod warnings;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use findings::Findings;
use rayon::prelude::*;
pub use scheme::Scheme;
use submission::Submission;

use super::report::Mark;
use super::roster::{Gradebook, Student};
use crate::dice::Seed;
use crate::homework::Rubric;
use crate::running::Launcher;
use crate::work::{Halt, Meter};

/// All that findings depend on: the files, and what a rubric reads of the student.
type Key = (Vec<(String, (u64, Option<usize>))>, Vec<String>);

/// It remembers what it has found, so that an override or a late file marks nobody else again.
pub struct Grader {
    pub scheme: Scheme,
    found: Mutex<HashMap<Key, Arc<Findings>>>,
}

/// The names of the files that grading takes as a student's recordings.
pub fn recordings_of(student: &Student, meter: &Meter) -> Vec<String> {
    Submission::read(student, &Scheme::of_rubric(Rubric::default()), meter).found.recordings
}

impl Grader {
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, found: Mutex::default() }
    }

    fn found(&self) -> MutexGuard<'_, HashMap<Key, Arc<Findings>>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn examine(
        &self,
        student: &Student,
        book: Option<&Gradebook>,
        launcher: Option<&dyn Launcher>,
        meter: &Meter,
    ) -> Result<Arc<Findings>, Halt> {
        let provided = judgement::provided(student, book);
        let files = student.files.iter().map(|file| (file.path.clone(), file.identity()));
        let read = provided.iter().filter(|_| matches!(self.scheme, Scheme::Rubric { .. }));
        let key = (files.collect(), read.map(ToString::to_string).collect());
        if let Some(known) = self.found().get(&key) {
            return Ok(Arc::clone(known));
        }
        let submission = Submission::read(student, &self.scheme, meter);
        let findings =
            Arc::new(submission.judge(&self.scheme, (student, book), launcher, meter)?);
        meter.poll()?;
        self.found().insert(key, Arc::clone(&findings));
        Ok(findings)
    }

    /// The marks, and warnings about the class as a whole.
    pub fn grade<'s>(
        &self,
        students: &'s [Student],
        book: Option<&Gradebook>,
        launcher: Option<&dyn Launcher>,
        progress: &Meter,
    ) -> Result<(Vec<Mark<'s>>, Vec<String>), Halt> {
        let task = progress.task(students.len() as u64);
        let findings = students.par_iter().with_max_len(1).map(|student| {
            task.advance(0)?;
            let findings = self.examine(student, book, launcher, progress)?;
            task.advance(1).map(|()| findings)
        });
        let findings: Vec<Arc<Findings>> = findings.collect::<Result<_, Halt>>()?;
        let (mut marks, warnings) = match self.scheme {
            Scheme::Problem(_) => {
                let all = students.iter().zip(&findings);
                (all.map(|(student, found)| cases::mark(student, found)).collect(), Vec::new())
            }
            _ => self.marks_by_goals(students, &findings, book),
        };
        copies::point_out(&findings, &mut marks);
        for (mark, found) in marks.iter_mut().zip(&findings) {
            let student = mark.student;
            if student.all_overrides().any(|row| !row.work.is_empty()) {
                mark.fingerprint =
                    Some(found.fingerprint.get_or_init(|| student.fingerprint()).clone());
            }
        }
        Ok((marks, warnings))
    }

    fn marks_by_goals<'s>(
        &self,
        students: &'s [Student],
        findings: &[Arc<Findings>],
        book: Option<&Gradebook>,
    ) -> (Vec<Mark<'s>>, Vec<String>) {
        let games: Vec<&[(Seed, u64)]> = findings.iter().map(|found| &*found.games).collect();
        let (twins, common_seeds) = alike::find(&games);
        let (criteria, mut warnings) = (self.scheme.criteria(), self.scheme.doubts());
        warnings.extend(warnings::unevaluated(criteria, self.scheme.word(), students, findings));
        warnings.extend(warnings::unmet_by_all(criteria, findings));
        warnings.extend(warnings::played_by_nobody(findings));
        warnings.extend(common_seeds.iter().map(|seed| {
            format!(
                "most of the class used the seed {}, so games that are alike on it are \
                 not pointed out.",
                seed.as_str()
            )
        }));
        let marks = students.iter().zip(findings).zip(twins).map(|((student, found), twins)| {
            found.mark(student, criteria, twins.into_iter().map(|twin| &students[twin]).collect())
        });
        let mut marks: Vec<Mark<'s>> = marks.collect();
        if let Some(assignment) = self.scheme.assignment() {
            warnings::point_out_borrowed_seeds(assignment, book, findings, &mut marks);
        }
        (marks, warnings)
    }
}

#[cfg(test)]
mod tests;
