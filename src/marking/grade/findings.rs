//! What one student's files hold, and the mark that this comes to.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::copies::Likeness;
use super::judgement::Judgement;
use crate::dice::Seed;
use crate::homework;
use crate::limits::Limit;
use crate::limits::marking::ALLOWANCES_PER_STUDENT;
use crate::marking::report::{Criterion, Facts, Mark};
use crate::marking::roster::Student;
use crate::outcome::{Attainment, Obstacle, Status};
use crate::render::words::{counted, listed, score, shortened};
use crate::running::SourceFile;
use crate::text::has_extension;

/// More notes on one student than this tell a teacher nothing new.
const MOST_UNREAD_NAMED: usize = 5;

/// A status other than `consistent`, and why.
pub type Objection = (Status, String);

#[derive(Default)]
pub struct Findings {
    pub recordings: Vec<String>,
    /// Whether any of them counts.
    pub is_played: bool,
    /// Recordings that hold no command or code, and files that are no recording or program.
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
    /// For each criterion, the best that any of the work did.
    pub best: Vec<Judgement>,
    pub verdicts: String,
    pub files: Vec<SourceFile>,
    /// The functions that were typed, outside any file.
    pub typed: String,
    pub programs: Vec<Likeness>,
    /// That of all the files, once an override has asked for it.
    pub fingerprint: OnceLock<String>,
    pub games: Vec<(Seed, u64)>,
    /// Those that were played on, apart from the student's own.
    pub other_seeds: BTreeSet<Seed>,
    pub work: u64,
}

impl Findings {
    pub fn work_left(&self) -> u64 {
        (ALLOWANCES_PER_STUDENT * Limit::GradedWork.max()).saturating_sub(self.work)
    }

    pub fn add(&mut self, recording: Option<&str>, mut judgements: Vec<Judgement>) {
        for judgement in &mut judgements {
            let own = judgement.assessed.reading.file.as_deref();
            if let Some(file) = own.or(recording).filter(|_| !judgement.working.is_empty()) {
                judgement.working.insert_str(0, &format!("in {file}\n"));
            }
        }
        let nearness = |Judgement { assessed, .. }: &Judgement| {
            let held = assessed.trials.iter().filter(|trial| trial.holds()).count();
            let share = (assessed.share * 1e9) as u64;
            (assessed.attainment, share, !assessed.is_absent(), held, assessed.nearest.clone())
        };
        for (earlier, later) in std::mem::take(&mut self.best).into_iter().zip(&mut judgements) {
            let is_more =
                !earlier.assessed.is_absent() && !earlier.working.ends_with(&later.working);
            let both = is_more.then(|| format!("{}{}", earlier.working, later.working));
            if earlier.assessed.is_met() || nearness(&earlier) > nearness(later) {
                *later = earlier;
            }
            if let Some(both) = both.filter(|_| !later.assessed.is_met()) {
                later.working = both;
            }
        }
        self.best = judgements;
    }

    pub fn refuse(&mut self, objection: Objection) {
        self.refusal.get_or_insert(objection);
    }

    /// Whether there is anything to mark. A goal that is marked by hand may be in any file.
    fn has_work(&self) -> bool {
        let is_there = |best: &Judgement| match best.assessed.reading.obstacle {
            Some(Obstacle::ByHand) => !self.others.is_empty() || !self.files.is_empty(),
            _ => !best.assessed.is_absent(),
        };
        self.is_played || self.best.iter().any(is_there)
    }

    /// Decides what the files that are no sound recording or program mean for the mark.
    pub fn account_for_other_files(&mut self) {
        let has_work = self.has_work();
        let is_all_there_is = self.recordings.is_empty() && !has_work;
        for (name, why) in std::mem::take(&mut self.quotations) {
            if is_all_there_is {
                self.unread.push((Status::Unreadable, format!("{name}: {why}")));
                self.recordings.push(name);
            } else {
                self.remarks
                    .push(format!("{name} holds part of a recording, but is none, and is skipped"));
            }
        }
        // A goal that is left wanting may have been met in the recording of another homework.
        let is_wanting = !self.is_played
            && (!has_work || self.best.iter().any(|best| best.assessed.is_absent()));
        for (name, why) in std::mem::take(&mut self.misplaced).into_iter().take(MOST_UNREAD_NAMED) {
            if is_wanting && self.refusal.is_none() {
                self.refuse((Status::OtherAssignment, format!("{name}: {why}")));
            } else {
                self.remarks.push(format!("{name} is skipped: {why}"));
            }
        }
        let some = |names: &[String]| shortened(listed(names, "and"), 200);
        let no_command = (!self.empty.is_empty())
            .then(|| format!("there is no command in {}", some(&self.empty)));
        if !has_work && self.recordings.is_empty() && self.unread.is_empty() {
            let files = self
                .files
                .iter()
                .filter(|file| file.is_python())
                .map(|file| file.name().to_owned());
            let all: Vec<String> = self.others.iter().cloned().chain(files).collect();
            let instead =
                (!all.is_empty()).then(|| format!("nothing to mark, only {}", some(&all)));
            let why = no_command.or(instead).unwrap_or("no file was handed in".into());
            return self.refuse((Status::Missing, why));
        }
        self.remarks.extend(no_command);
        let spoilt = self.others.iter().filter(|name| has_extension(name, "jsonl"));
        self.unread
            .extend(spoilt.map(|name| (Status::Unreadable, format!("{name} is empty or damaged"))));

        let needs_no_more = |Judgement { assessed, .. }: &Judgement| {
            assessed.points() == Some(assessed.worth) || assessed.is_the_teachers()
        };
        let earns_it_all = has_work && !self.best.is_empty() && self.best.iter().all(needs_no_more);
        for objection in self.unread.clone().into_iter().take(MOST_UNREAD_NAMED) {
            match self.refusal {
                None if !earns_it_all => self.refuse(objection),
                _ => self.remarks.push(objection.1),
            }
        }
    }

    fn objection_to(&self, student: &Student) -> Option<Objection> {
        let has_a_program = self.files.iter().any(|file| file.language.is_some());
        let is_stray = student.is_unclaimed() && !has_a_program && self.recordings.is_empty();
        let stray = is_stray
            .then(|| (Status::Missing, "this is nobody's work, until you say whose".into()));
        student.objection.clone().or(self.refusal.clone()).or(stray)
    }

    pub fn mark<'a>(
        &self,
        student: &'a Student,
        criteria: &[homework::Criterion],
        twins: Vec<&Student>,
    ) -> Mark<'a> {
        let (status, reason) = self.objection_to(student).unzip();
        let unjudged = criteria.iter().map(|criterion| Criterion {
            name: criterion.name.clone(),
            is_named: criterion.is_named,
            worth: criterion.worth,
            ..Criterion::default()
        });
        let same_as = twins.iter().map(|twin| twin.id.clone()).collect();
        let facts = Facts::Grade { recordings: self.recordings.clone(), same_as };
        let mut mark =
            Mark::new(student, status.unwrap_or(Status::Consistent), unjudged.collect(), facts);
        mark.remarks.splice(0..0, reason);
        mark.remarks.extend_from_slice(&self.remarks);
        mark.alerts.extend_from_slice(&self.alerts);
        (mark.verdicts, mark.typed, mark.files) =
            (self.verdicts.clone(), self.typed.clone(), self.files.clone());

        for (goal, row) in &student.goal_scores {
            mark.criteria[*goal].set_by_hand(row.score.unwrap_or_default(), &row.reason);
        }
        // Work that was shown on paper has only the teacher's scores.
        let is_whole = status.is_none()
            || (status == Some(Status::Missing) && !student.goal_scores.is_empty());
        let stands = is_whole
            || (matches!(status, Some(Status::Unreadable | Status::TooLong)) && self.has_work());
        for (position, best) in self.best.iter().enumerate() {
            if stands && (is_whole || best.assessed.is_met()) {
                take_over(&mut mark, position, best);
            }
        }
        if is_whole
            || mark.criteria.iter().all(|criterion| criterion.by_hand.is_some())
                && !criteria.is_empty()
        {
            mark.add_up();
        }
        let is_open = |criterion: &Criterion| {
            criterion.points().is_none() && !criterion.waits_for_the_teacher()
        };
        if stands
            && (!is_whole || mark.criteria.iter().any(is_open))
            && student.given_score().is_none()
        {
            let way_out = if is_whole { "" } else { ", or mend the file and mark again" };
            mark.for_teacher.push(format!("give the score yourself{way_out}"));
        }
        if !twins.is_empty() {
            let names = shortened(listed(twins.iter().map(|twin| twin.title()), "and"), 300);
            mark.alerts
                .push(format!("a game has the same seed, rolls and banks as one by {names}"));
        }
        mark
    }
}

/// Puts one goal's judgement into a mark, unless the teacher has scored that goal.
fn take_over(mark: &mut Mark<'_>, position: usize, best: &Judgement) {
    let (criterion, assessed) = (&mut mark.criteria[position], &best.assessed);
    (criterion.assessed, criterion.working) = (Some(assessed.clone()), best.working.clone());
    if criterion.by_hand.is_some() {
        return;
    }
    (criterion.attainment, criterion.share) = (assessed.attainment, assessed.share);
    let name = format!("\"{}\"", criterion.name);
    match (&best.error, assessed.attainment) {
        (Some(why), Attainment::Unknown) => {
            mark.remarks.push(format!("{name} could not be worked out: {why}"))
        }
        (Some(_), _) => mark.for_teacher.push(format!("{name} could not be evaluated")),
        (None, _) => {}
    }
    let reading = &assessed.reading;
    match (&reading.obstacle, &reading.file, &assessed.file) {
        (Some(Obstacle::Several(files)), ..) => {
            let earns = |(file, points): &(String, Option<f64>)| {
                Some(format!("{file} would earn {}", score((*points)?)))
            };
            let each: Vec<String> = files.iter().filter_map(earns).collect();
            if !each.is_empty() {
                mark.for_teacher.push(format!("for {name}, {}", listed(each, "and")));
            }
        }
        (Some(Obstacle::Unwritten), None, Some(file)) if assessed.function.is_none() => {
            mark.for_teacher.push(format!("{file} was not handed in"));
        }
        (Some(Obstacle::NoRecording), ..) => {
            mark.for_teacher.push(format!("{name} needs a recording"))
        }
        (_, Some(used), Some(wanted)) if reading.is_a_stand_in => {
            mark.remarks.push(format!("there is no {wanted}, so {used} is marked for {name}"));
        }
        _ => {}
    }
    if best.is_from_version_1 && assessed.attainment == Attainment::Unmet {
        mark.for_teacher.push(format!(
            "{name} is unmet in a recording of version 1, whose function may rely on \
             a meaning that differed from Python's"
        ));
    }
    // Notes go into the CSV, which gets passed around, so only the working says which.
    if best.fails_only_hidden {
        let failed = counted(assessed.hidden_failed, "hidden check");
        mark.for_teacher.push(format!("{name} fails only on {failed}"));
    }
}
