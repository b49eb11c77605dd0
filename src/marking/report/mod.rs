//! Reporting on a class, for both `grade` and `check`: the table and every file of marks.

mod changes;
mod exports;
mod facts;
mod import;
mod last_word;
mod note;
mod table;
mod working;

pub use exports::{csv, feedback_names, gradescope, is_an_export};
pub use facts::{CaseResult, Facts};
pub use import::Import;
pub use last_word::settle;
pub use note::is_a_note;
pub use table::{met_by, show, show_cases, tally};
pub use working::workings;

use super::roster::Student;
use crate::outcome::{Assessed, Attainment, GoalKind, Status};
use crate::render::words::score;
use crate::running::SourceFile;

/// One student's result.
pub struct Mark<'a> {
    pub student: &'a Student,
    pub status: Status,
    /// What the criteria add up to. A student who cannot be marked has nothing, not a silent zero.
    pub earned: Option<f64>,
    /// The final mark, which the teacher may have set.
    pub score: Option<f64>,
    pub max: f64,
    /// Why there is no mark, or what a teacher should know about it.
    pub remarks: Vec<String>,
    /// Remarks that name other students, and so stay out of this one's note.
    pub for_teacher: Vec<String>,
    /// Those of them that the teacher should read first.
    pub alerts: Vec<String>,
    /// That of the work, if an override has one to compare it with, and whether they differ.
    pub fingerprint: Option<String>,
    pub has_changed: bool,
    pub criteria: Vec<Criterion>,
    /// What was looked at, in plain text for the student's note.
    pub account: String,
    /// For the teacher's working: each recording's verdict, the student's files, and what they typed.
    pub verdicts: String,
    pub files: Vec<SourceFile>,
    pub typed: String,
    pub facts: Facts,
}

#[derive(Clone, Default)]
pub struct Criterion {
    pub name: String,
    /// Otherwise its name is an expression.
    pub is_named: bool,
    pub worth: f64,
    pub attainment: Attainment,
    /// How much of its worth is earned, from 0 to 1.
    pub share: f64,
    /// The teacher's remark, if they have scored it. It may be empty.
    pub by_hand: Option<String>,
    /// For a program's case: what was lacking in a few words, and the whole run in plain text.
    pub shortfall: String,
    pub reason: String,
    /// For a goal: what the student is told, and what only the teacher sees.
    pub assessed: Option<Assessed>,
    pub working: String,
}

/// How soon the teacher should look at a mark. The soonest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Alert,
    NoMark,
    Remark,
    None,
}

impl Criterion {
    pub fn is_met(&self) -> bool {
        self.attainment == Attainment::Met
    }

    pub fn points(&self) -> Option<f64> {
        self.attainment.points(self.worth, self.share)
    }

    /// Takes a score out of its worth.
    pub fn set_by_hand(&mut self, score: f64, remark: &str) {
        self.attainment = Attainment::of(score >= self.worth);
        self.share = if self.worth > 0.0 { score / self.worth } else { 1.0 };
        self.by_hand = Some(remark.to_owned());
    }

    /// Whether it is marked by hand, and has no score yet.
    pub fn waits_for_the_teacher(&self) -> bool {
        self.by_hand.is_none()
            && self.assessed.as_ref().is_some_and(|goal| goal.kind == GoalKind::ByHand)
    }
}

impl<'a> Mark<'a> {
    /// A result without a score, whose remarks say what the download tells.
    pub fn new(
        student: &'a Student,
        status: Status,
        criteria: Vec<Criterion>,
        facts: Facts,
    ) -> Self {
        Self {
            student,
            status,
            earned: None,
            score: None,
            max: criteria.iter().map(|criterion| criterion.worth).sum::<f64>() + 0.0,
            remarks: student.remarks.clone(),
            for_teacher: Vec::new(),
            alerts: student.alerts.clone(),
            fingerprint: None,
            has_changed: false,
            criteria,
            account: String::new(),
            verdicts: String::new(),
            files: Vec::new(),
            typed: String::new(),
            facts,
        }
    }

    /// One criterion that is unknown leaves the whole without a mark.
    pub fn add_up(&mut self) {
        self.earned =
            self.criteria.iter().try_fold(0.0, |sum, criterion| Some(sum + criterion.points()?));
    }

    /// What is earned so far, if the rest only waits to be marked by hand.
    pub fn before_hand_marking(&self) -> Option<f64> {
        let mut judged =
            self.criteria.iter().filter(|criterion| !criterion.waits_for_the_teacher());
        let sum = judged.try_fold(0.0, |sum, criterion| Some(sum + criterion.points()?));
        sum.filter(|_| {
            self.score.is_none() && self.criteria.iter().any(Criterion::waits_for_the_teacher)
        })
    }

    /// Whether the score is not simply what was earned.
    pub fn is_overruled(&self) -> bool {
        self.score.is_some() && !self.student.overrides.is_empty()
    }

    /// Whether it is only a file that names nobody and holds nothing to mark, such as a syllabus.
    pub fn is_a_stray_file(&self) -> bool {
        self.student.is_unclaimed() && self.status == Status::Missing && self.score.is_none()
    }

    /// What is unusual about it.
    pub fn findings(&self) -> Vec<&str> {
        self.remarks
            .iter()
            .chain(&self.alerts)
            .chain(&self.for_teacher)
            .map(String::as_str)
            .collect()
    }

    pub fn notes(&self) -> Vec<&str> {
        self.findings().into_iter().chain(self.student.identified_by.as_deref()).collect()
    }

    pub fn urgency(&self) -> Urgency {
        if self.has_changed || (!self.alerts.is_empty() && self.student.given_score().is_none()) {
            Urgency::Alert
        } else if self.score.is_none() {
            Urgency::NoMark
        } else if self.findings().is_empty() {
            Urgency::None
        } else {
            Urgency::Remark
        }
    }

    pub fn needs_attention(&self) -> bool {
        self.urgency() <= Urgency::NoMark
    }

    pub fn fraction(&self) -> Option<String> {
        self.score.map(|points| format!("{}/{}", score(points), score(self.max)))
    }

    /// All of the student's code, for a person to read.
    pub fn code(&self) -> String {
        let programs =
            self.files.iter().filter(|file| file.language.is_some() && !file.text().is_empty());
        let files =
            programs.map(|file| format!("# in {}\n{}\n", file.name(), file.text().trim_end()));
        files.collect::<String>() + &self.typed
    }
}
