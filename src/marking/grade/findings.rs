//! What one student's files hold, and the mark that this comes to.

use serde_json::json;

use super::judgement::Judgement;
use crate::dice::Seed;
use crate::homework;
use crate::limits::Limit;
use crate::limits::marking::ALLOWANCES_PER_STUDENT;
use crate::marking::report::{Attainment, Criterion, Mark};
use crate::marking::roster::Student;
use crate::render::words::{counted, listed, shortened};
use crate::text::has_extension;

/// More notes on one student than this tell a teacher nothing new.
const MOST_UNREAD_NAMED: usize = 5;

/// A status other than `consistent`, and why.
pub type Objection = (&'static str, String);

#[derive(Clone, Default)]
pub struct Findings {
    pub recordings: Vec<String>,
    /// Recordings that hold no command or function, and files that are no recording.
    pub empty: Vec<String>,
    pub others: Vec<String>,
    /// Files such as an essay, which hold a line of a recording, each with why it is none.
    pub quotations: Vec<(String, String)>,
    /// Recordings of another homework, each with the difference.
    pub misplaced: Vec<(String, String)>,
    /// What may hold more of the student's work.
    pub unread: Vec<Objection>,
    /// The first recording that is not consistent gives the student's status.
    pub refusal: Option<Objection>,
    pub remarks: Vec<String>,
    pub alerts: Vec<String>,
    /// For each criterion, how the best recording did. Empty until one has been judged.
    pub best: Vec<Judgement>,
    pub verdicts: String,
    pub code: String,
    pub games: Vec<(Seed, u64)>,
    pub work: u64,
}

impl Findings {
    pub fn work_left(&self) -> u64 {
        (ALLOWANCES_PER_STUDENT * Limit::GradedWork.max()).saturating_sub(self.work)
    }

    pub fn add(&mut self, file: &str, mut judgements: Vec<Judgement>) {
        for judgement in &mut judgements {
            self.work += judgement.work;
            judgement.working.insert_str(0, &format!("in {file}\n"));
        }
        let nearness = |judgement: &Judgement| {
            let assessed = &judgement.assessed;
            let held = assessed.trials.iter().filter(|trial| trial.held).count();
            (judgement.attainment, !assessed.is_unwritten, held, assessed.nearest.clone())
        };
        for (earlier, later) in std::mem::take(&mut self.best).into_iter().zip(&mut judgements) {
            let both = format!("{}{}", earlier.working, later.working);
            if earlier.attainment == Attainment::Met || nearness(&earlier) > nearness(later) {
                *later = earlier;
            }
            if later.attainment != Attainment::Met {
                later.working = both;
            }
        }
        self.best = judgements;
    }

    pub fn refuse(&mut self, objection: Objection) {
        self.refusal.get_or_insert(objection);
    }

    /// Decides what the files that are no sound recording mean for the mark.
    pub fn account_for_other_files(&mut self) {
        let is_all_there_is = self.recordings.is_empty();
        for (name, why) in std::mem::take(&mut self.quotations) {
            if is_all_there_is {
                self.unread.push(("unreadable", format!("{name}: {why}")));
                self.recordings.push(name);
            } else {
                self.remarks
                    .push(format!("{name} holds part of a recording, but is none, and is skipped"));
            }
        }
        for (name, why) in std::mem::take(&mut self.misplaced).into_iter().take(MOST_UNREAD_NAMED) {
            if self.best.is_empty() && self.refusal.is_none() {
                self.refuse(("other_assignment", format!("{name}: {why}")));
            } else {
                self.remarks.push(format!("{name} is skipped: {why}"));
            }
        }
        let some = |names: &[String]| shortened(listed(names, "and"), 200);
        let no_command = (!self.empty.is_empty())
            .then(|| format!("there is no command in {}", some(&self.empty)));
        if self.recordings.is_empty() && self.unread.is_empty() {
            let instead = (!self.others.is_empty())
                .then(|| format!("no recording, only {}", some(&self.others)));
            return self.refuse((
                "missing",
                no_command.or(instead).unwrap_or("no file was handed in".into()),
            ));
        }
        self.remarks.extend(no_command);
        let spoilt = self.others.iter().filter(|name| has_extension(name, "jsonl"));
        self.unread
            .extend(spoilt.map(|name| ("unreadable", format!("{name} is empty or damaged"))));

        let earns_it_all = !self.best.is_empty()
            && self.best.iter().all(|best| {
                best.attainment.points(best.assessed.worth) == Some(best.assessed.worth)
            });
        for objection in self.unread.clone().into_iter().take(MOST_UNREAD_NAMED) {
            match self.refusal {
                None if !earns_it_all => self.refuse(objection),
                _ => self.remarks.push(objection.1),
            }
        }
    }

    pub fn into_mark<'a>(
        self,
        student: &'a Student,
        criteria: &[homework::Criterion],
        twins: Vec<&Student>,
    ) -> Mark<'a> {
        let (status, reason) = student.objection.clone().or(self.refusal).unzip();
        let unjudged = criteria.iter().map(|criterion| Criterion {
            name: criterion.name.clone(),
            is_named: criterion.is_named,
            worth: criterion.worth,
            ..Criterion::default()
        });
        let mut mark = Mark::new(student, status.unwrap_or("consistent"), unjudged.collect());
        mark.remarks.splice(0..0, reason);
        mark.remarks.extend(self.remarks);
        mark.alerts.extend(self.alerts);
        (mark.verdicts, mark.code) = (self.verdicts, self.code);

        let stands =
            !self.best.is_empty() && matches!(status, None | Some("unreadable" | "too_long"));
        for (criterion, best) in mark.criteria.iter_mut().zip(self.best) {
            if !stands || (status.is_some() && best.attainment != Attainment::Met) {
                continue;
            }
            let name = &criterion.name;
            match (best.error, best.attainment) {
                (Some(why), Attainment::Unknown) => {
                    mark.remarks.push(format!("\"{name}\" could not be worked out: {why}"))
                }
                (Some(_), _) => mark.for_teacher.push(format!("\"{name}\" could not be evaluated")),
                (None, _) => {}
            }
            if best.is_from_version_1 && best.attainment == Attainment::Unmet {
                mark.for_teacher.push(format!(
                    "\"{name}\" is unmet in a recording of version 1, whose function may rely on \
                     a meaning that differed from Python's"
                ));
            }
            // Notes go into the CSV, which gets passed around, so only the working says which.
            if best.failed_hidden > 0 {
                let failed = counted(best.failed_hidden, "hidden check");
                mark.for_teacher.push(format!("\"{name}\" fails only on {failed}"));
            }
            (criterion.attainment, criterion.assessed, criterion.working) =
                (best.attainment, Some(best.assessed), best.working);
        }
        if status.is_none() {
            mark.add_up();
        }
        if stands && mark.earned.is_none() && student.given_score().is_none() {
            mark.for_teacher
                .push("mend that and grade again, or give a score in the overrides".into());
        }
        if !twins.is_empty() {
            let names = shortened(listed(twins.iter().map(|twin| twin.title()), "and"), 300);
            mark.alerts
                .push(format!("a game has the same seed, rolls and banks as one by {names}"));
        }
        mark.facts = json!({
            "kind": "grade",
            "student": student.id,
            "name": student.name,
            "files": self.recordings,
            "status": mark.status,
            "same_as": twins.iter().map(|twin| &twin.id).collect::<Vec<_>>(),
            "player": student.player,
            "code": mark.code,
        });
        mark
    }
}
