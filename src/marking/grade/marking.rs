//! One student's mark, as it builds up from their files.

use serde_json::json;

use super::nearest::Nearest;
use super::rubric::Judgement;
use crate::dice::Seed;
use crate::limits::Limit;
use crate::limits::marking::ALLOWANCES_PER_STUDENT;
use crate::marking::report::{Attainment, Criterion, Mark};
use crate::marking::roster::Student;
use crate::render::words::{listed, shortened};
use crate::text::has_extension;

/// More notes on one student than this tell a teacher nothing new.
const MOST_UNREAD_NAMED: usize = 5;

pub struct Marking<'a> {
    pub mark: Mark<'a>,
    pub recordings: Vec<String>,
    /// Recordings that hold no command, and files that are no recording.
    pub empty: Vec<String>,
    pub others: Vec<String>,
    /// Files such as an essay, which hold a line of a recording, each with why it is none.
    pub quotations: Vec<(String, String)>,
    /// What may hold more of the student's work, each with the status that it gives and why.
    pub unread: Vec<(&'static str, String)>,
    /// Whether the rubric has been applied to any recording.
    pub is_judged: bool,
    /// For each criterion, the nearest thing that the student did, and why it has no value.
    pub nearest: Vec<Option<Nearest>>,
    pub errors: Vec<Option<String>>,
    pub games: Vec<(Seed, u64)>,
    pub work_left: u64,
}

impl<'a> Marking<'a> {
    pub fn new(student: &'a Student, criteria: Vec<Criterion>) -> Self {
        let (recordings, empty, others, quotations, unread, games) = Default::default();
        Self {
            nearest: vec![None; criteria.len()],
            errors: vec![None; criteria.len()],
            mark: Mark::new(student, "consistent", criteria),
            recordings,
            empty,
            others,
            quotations,
            unread,
            is_judged: false,
            games,
            work_left: ALLOWANCES_PER_STUDENT * Limit::GradedWork.max(),
        }
    }

    /// A criterion is as good as it is in the student's best recording.
    pub fn add(&mut self, file: &str, judgements: Vec<Judgement>) {
        for (index, judgement) in judgements.into_iter().enumerate() {
            let (criterion, nearest) = (&mut self.mark.criteria[index], &mut self.nearest[index]);
            if criterion.is_met() {
                continue;
            }
            *nearest = nearest.take().max(judgement.nearest);
            criterion.shortfall = nearest.as_ref().map(Nearest::for_student).unwrap_or_default();
            if judgement.attainment == Attainment::Met {
                criterion.reason.clear();
            }
            if !judgement.reason.is_empty() {
                criterion.reason += &format!("in {file}\n{}", judgement.reason);
            }
            if !self.is_judged || judgement.attainment >= criterion.attainment {
                (criterion.attainment, self.errors[index]) =
                    (judgement.attainment, judgement.error);
            }
        }
        self.is_judged = true;
    }

    /// The first recording that is not consistent gives the student's status.
    pub fn refuse(&mut self, status: &'static str, reason: String) {
        if self.mark.status == "consistent" {
            self.mark.status = status;
            self.mark.remarks.insert(0, reason);
        }
    }

    /// Decides what the files that are no sound recording mean for the mark.
    fn account_for_other_files(&mut self) {
        let is_all_there_is = self.recordings.is_empty();
        for (name, why) in std::mem::take(&mut self.quotations) {
            if is_all_there_is {
                self.unread.push(("unreadable", format!("{name}: {why}")));
                self.recordings.push(name);
            } else {
                self.mark
                    .remarks
                    .push(format!("{name} holds part of a recording, but is none, and is skipped"));
            }
        }
        let some = |names: &[String]| shortened(listed(names, "and"), 200);
        let no_command = (!self.empty.is_empty())
            .then(|| format!("there is no command in {}", some(&self.empty)));
        if self.recordings.is_empty() && self.unread.is_empty() {
            let instead = (!self.others.is_empty())
                .then(|| format!("no recording, only {}", some(&self.others)));
            return self.refuse(
                "missing",
                no_command.or(instead).unwrap_or("no file was handed in".into()),
            );
        }
        self.mark.remarks.extend(no_command);
        let spoilt = self.others.iter().filter(|name| has_extension(name, "jsonl"));
        self.unread
            .extend(spoilt.map(|name| ("unreadable", format!("{name} is empty or damaged"))));

        let criteria = &self.mark.criteria;
        let earns_it_all = self.is_judged
            && !criteria.is_empty()
            && criteria.iter().all(|criterion| criterion.points() == Some(criterion.worth));
        for (status, reason) in self.unread.clone().into_iter().take(MOST_UNREAD_NAMED) {
            match self.mark.status {
                "consistent" if !earns_it_all => self.refuse(status, reason),
                _ => self.mark.remarks.push(reason),
            }
        }
    }

    pub fn finish(&mut self, twins: Vec<&Student>) {
        self.account_for_other_files();
        let mark = &mut self.mark;
        let stands =
            self.is_judged && ["consistent", "unreadable", "too_long"].contains(&mark.status);
        for (criterion, error) in mark.criteria.iter_mut().zip(&self.errors) {
            if !stands || (mark.status != "consistent" && !criterion.is_met()) {
                (criterion.attainment, criterion.reason) = (Attainment::Unknown, String::new());
            } else if let Some(why) = error {
                match criterion.attainment {
                    Attainment::Unknown => mark
                        .remarks
                        .push(format!("\"{}\" could not be worked out: {why}", criterion.name)),
                    _ => mark
                        .for_teacher
                        .push(format!("\"{}\" could not be evaluated", criterion.name)),
                }
            }
        }
        if mark.status == "consistent" {
            mark.add_up();
        }
        if stands && mark.earned.is_none() && mark.student.given_score().is_none() {
            mark.for_teacher
                .push("mend that and grade again, or give a score in `--overrides`".into());
        }
        if !twins.is_empty() {
            let names = shortened(listed(twins.iter().map(|twin| twin.title()), "and"), 300);
            mark.for_teacher
                .push(format!("a game has the same seed, rolls and banks as one by {names}"));
        }
        mark.facts = json!({
            "kind": "grade",
            "student": mark.student.id,
            "name": mark.student.name,
            "files": self.recordings,
            "status": mark.status,
            "same_as": twins.iter().map(|twin| &twin.id).collect::<Vec<_>>(),
        });
    }
}
