//! Replaying each student's recordings, and marking them by a rubric or an assignment.

mod alike;
mod findings;
mod judgement;
mod nearest;
mod scheme;
mod warnings;

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::sync::{Mutex, MutexGuard, PoisonError};

use findings::{Findings, Objection};
use judgement::{Judgement, Replayed};
use rayon::prelude::*;
pub use scheme::Scheme;

use super::report::Mark;
use super::roster::{Gradebook, Student};
use crate::dice::Seed;
use crate::homework::{Assignment, Fit, Player, Rubric, given_by};
use crate::limits::Limit;
use crate::render::Page;
use crate::render::words::{self, code};
use crate::replay::{self, Replay};
use crate::session::Session;
use crate::session::recording::Header;
use crate::work::{Halt, Meter};

/// All that findings depend on within one download: the files, and the row that a rubric reads.
type Submission = (String, String, usize, Option<usize>);

/// It remembers what it has found, so that marking one download again after an override is quick.
pub struct Grader {
    pub scheme: Scheme,
    found: Mutex<HashMap<Submission, Findings>>,
}

/// The names of the files that grading takes as a student's recordings.
pub fn recordings_of(student: &Student, meter: &Meter) -> Vec<String> {
    Grader::new(Scheme::of_rubric(Rubric::default())).examine(student, None, meter).recordings
}

impl Grader {
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, found: Mutex::default() }
    }

    fn found(&self) -> MutexGuard<'_, HashMap<Submission, Findings>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The marks, and warnings about the class as a whole.
    pub fn grade<'s>(
        &self,
        students: &'s [Student],
        book: Option<&Gradebook>,
        progress: &Meter,
    ) -> Result<(Vec<Mark<'s>>, Vec<String>), Halt> {
        let task = progress.task(students.len() as u64);
        let findings = students.par_iter().map(|student| {
            let key = (
                student.title(),
                student.found_as.clone(),
                student.files.len(),
                student.seat.only_row(),
            );
            let known = self.found().get(&key).cloned();
            let findings = known.unwrap_or_else(|| self.examine(student, book, progress));
            task.advance(1)?;
            self.found().insert(key, findings.clone());
            Ok(findings)
        });
        let findings: Vec<Findings> = findings.collect::<Result<_, Halt>>()?;
        let games: Vec<&[(Seed, u64)]> = findings.iter().map(|found| &*found.games).collect();
        let (twins, common_seeds) = alike::find(&games);
        let (criteria, mut warnings) = (self.scheme.criteria(), self.scheme.doubts());
        warnings.extend(warnings::unevaluated(criteria, self.scheme.word(), students, &findings));
        warnings.extend(warnings::unmet_by_all(criteria, &findings));
        warnings.extend(warnings::played_by_nobody(&findings));
        warnings.extend(common_seeds.iter().map(|seed| {
            format!(
                "most of the class used the seed {}, so games that are alike on it are \
                 not pointed out.",
                seed.as_str()
            )
        }));
        let marks = students.iter().zip(findings).zip(twins).map(|((student, found), twins)| {
            found.into_mark(
                student,
                criteria,
                twins.into_iter().map(|twin| &students[twin]).collect(),
            )
        });
        Ok((marks.collect(), warnings))
    }

    fn examine(&self, student: &Student, book: Option<&Gradebook>, meter: &Meter) -> Findings {
        let mut found = Findings::default();
        student.each_file(&mut |name, content| match content
            .and_then(|content| read(name, content, &mut found, meter))
        {
            Ok(replay) => replay
                .into_iter()
                .for_each(|replay| self.weigh(name, &replay, student, book, &mut found)),
            Err(error) => {
                let is_a_limit = error.kind() == io::ErrorKind::QuotaExceeded;
                found.recordings.extend((!is_a_limit).then(|| name.to_owned()));
                let status = if is_a_limit { "too_long" } else { "unreadable" };
                found
                    .unread
                    .push((status, format!("{name} cannot be opened: {}", words::reason(&error))));
            }
        });
        found.account_for_other_files();
        found
    }

    fn weigh(
        &self,
        name: &str,
        replay: &Replay,
        student: &Student,
        book: Option<&Gradebook>,
        found: &mut Findings,
    ) {
        let header = replay.session.as_ref().map(|session| &session.header);
        let set = self.scheme.assignment().zip(header);
        let fit = set.map(|(assignment, header)| assignment.fit(header));
        if let Some(Fit::Other(why)) = fit {
            return found.misplaced.push((name.to_owned(), why));
        }
        let unsigned = || set.and_then(|(assignment, header)| objection_to(header, assignment));
        let (session, lines) =
            match (self.scheme.objection(replay).or_else(unsigned), &replay.session) {
                (Some((status @ ("unreadable" | "too_long"), reason)), _) => {
                    return found.unread.push((status, format!("{name}: {reason}")));
                }
                (Some((status, reason)), _) => {
                    return found.refuse((status, format!("{name}: {reason}")));
                }
                (None, Some(session)) => (session, &*replay.summary.lines),
                (None, None) => return,
            };
        found.remarks.extend(
            replay.torn.map(|line| format!("{name}: line {line} was cut off, and is skipped")),
        );
        if let Some(Fit::OtherGoals) = fit {
            found.remarks.push(format!(
                "{name} was played with other goals, and is marked by the teacher's present ones"
            ));
        }
        if set.is_some_and(|(assignment, _)| assignment.assigns_seeds()) {
            found.alerts.extend(replay.summary.restarts.get(&session.header.seed).map(|line| {
                format!("{name} starts the assigned seed again on line {line}, after its dice had been seen")
            }));
        }
        // An interrupted run has no marks at all.
        let Ok(judgements) = self.judge(Replayed { session, lines }, student, book) else { return };
        found.add(name, judgements);
    }

    fn judge(
        &self,
        replayed: Replayed<'_>,
        student: &Student,
        book: Option<&Gradebook>,
    ) -> Result<Vec<Judgement>, Halt> {
        match &self.scheme {
            Scheme::Rubric { rubric, .. } => replayed.judge_by_rubric(rubric, student, book),
            Scheme::Assignment(assignment) => {
                replayed.judge(&assignment.criteria, &given_by(replayed.session))
            }
        }
    }
}

/// Gives the replay of a file that is a recording with something in it.
fn read(
    name: &str,
    content: &mut dyn BufRead,
    found: &mut Findings,
    meter: &Meter,
) -> io::Result<Option<Replay>> {
    let Some(recording) = replay::if_a_recording(content)? else {
        found.others.push(name.to_owned());
        return Ok(None);
    };
    let meter = meter.quietly(found.work_left().min(Limit::GradedWork.max()));
    let mut replay = replay::replay(recording, meter, &mut drop);
    found.work = found.work.saturating_add(replay.work);
    match &replay.finding {
        Some(finding) if finding.may_be_an_essay(name) => {
            found.quotations.push((name.to_owned(), finding.describe()))
        }
        None if replay.session.as_ref().is_some_and(Session::is_empty) => {
            found.empty.push(name.to_owned())
        }
        _ => {
            found.recordings.push(name.to_owned());
            found.games.append(&mut replay.summary.games);
            let mut page = Page::default();
            page.say(format!("Recording: {name}"));
            page.indented(|page| replay.show_verdict(page));
            found.verdicts += &page.plain();
            let code = replay.session.as_ref().map(|session| session.library.text());
            found.code.extend(
                code.filter(|code| !code.is_empty()).map(|code| format!("# in {name}\n{code}\n")),
            );
            return Ok(Some(replay));
        }
    }
    Ok(None)
}

/// The first line must name a player, and start from that player's seed.
fn objection_to(header: &Header, assignment: &Assignment) -> Option<Objection> {
    let Some(player) = Player::of(header) else {
        return Some(("no_player", "it names no player".into()));
    };
    let assigned = assignment.seed_for(&player).filter(|seed| *seed != header.seed)?;
    let [found, assigned, player] =
        [header.seed.as_str(), assigned.as_str(), player.as_str()].map(code);
    Some((
        "mismatch",
        format!("line 1 has the seed {found}, but the player {player} gets {assigned}"),
    ))
}

#[cfg(test)]
mod tests;
