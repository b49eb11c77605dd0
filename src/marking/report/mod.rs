//! Reporting on a class, for both `grade` and `check`: the table and every file of marks.

mod attainment;
mod exports;
mod import;
mod last_word;
mod note;
mod table;
mod working;

pub use attainment::Attainment;
pub use exports::{as_text, csv, feedback_names, gradescope, is_an_export, quoted_csv};
pub use import::Import;
pub use last_word::settle;
pub use note::is_a_note;
use serde_json::{Value as Json, json};
pub use table::{met_by, show, tally};
pub use working::workings;

use super::roster::Student;
use crate::outcome::Assessed;
use crate::render::words::score;
use crate::text::whole_if_possible;

/// One student's result.
pub struct Mark<'a> {
    pub student: &'a Student,
    pub status: &'static str,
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
    pub criteria: Vec<Criterion>,
    /// What was looked at, in plain text for the student's note.
    pub account: String,
    /// For the teacher's working: each recording's verdict, and the student's functions.
    pub verdicts: String,
    pub code: String,
    /// The JSON facts that only `grade` or only `check` has.
    pub facts: Json,
}

#[derive(Clone, Default)]
pub struct Criterion {
    pub name: String,
    /// Otherwise its name is an expression.
    pub is_named: bool,
    pub worth: f64,
    pub attainment: Attainment,
    /// For a program's case: what was lacking in a few words, and the whole run in plain text.
    pub shortfall: String,
    pub reason: String,
    /// For a recording: what the student is told, and what only the teacher sees.
    pub assessed: Option<Assessed>,
    pub working: String,
}

impl Criterion {
    pub fn is_met(&self) -> bool {
        self.attainment == Attainment::Met
    }

    pub fn points(&self) -> Option<f64> {
        self.attainment.points(self.worth)
    }
}

impl<'a> Mark<'a> {
    /// A result without a score, whose remarks say what the download tells.
    pub fn new(student: &'a Student, status: &'static str, criteria: Vec<Criterion>) -> Self {
        Self {
            student,
            status,
            earned: None,
            score: None,
            max: criteria.iter().map(|criterion| criterion.worth).sum::<f64>() + 0.0,
            remarks: student.remarks.clone(),
            for_teacher: Vec::new(),
            alerts: student.alerts.clone(),
            criteria,
            account: String::new(),
            verdicts: String::new(),
            code: String::new(),
            facts: Json::Null,
        }
    }

    /// One criterion that is unknown leaves the whole without a mark.
    pub fn add_up(&mut self) {
        self.earned =
            self.criteria.iter().try_fold(0.0, |sum, criterion| Some(sum + criterion.points()?));
    }

    /// Whether the score is not simply what was earned.
    pub fn is_overruled(&self) -> bool {
        self.score.is_some() && !self.student.overrides.is_empty()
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

    /// The lower, the sooner the teacher should look at it.
    pub fn calm(&self) -> u8 {
        let is_settled = self.student.given_score().is_some();
        let signs = [
            !self.alerts.is_empty() && !is_settled,
            self.score.is_none(),
            !self.findings().is_empty(),
        ];
        signs.into_iter().take_while(|sign| !sign).count() as u8
    }

    pub fn needs_attention(&self) -> bool {
        self.calm() < 2
    }

    pub fn fraction(&self) -> Option<String> {
        self.score.map(|points| format!("{}/{}", score(points), score(self.max)))
    }

    pub fn json(&self) -> Json {
        let (student, mut facts) = (self.student, self.facts.clone());
        let criteria = self.criteria.iter().map(|criterion| {
            json!({ "name": criterion.name, "worth": whole_if_possible(criterion.worth), "passed": criterion.is_met(), "result": criterion.attainment.word(), "working": criterion.working })
        });
        let reasons: Vec<&str> = student
            .overrides
            .iter()
            .map(|row| &*row.reason)
            .filter(|reason| !reason.is_empty())
            .collect();
        let overridden = (!student.overrides.is_empty()).then(|| {
            json!({ "reason": reasons.join("; "), "earned": self.earned.map(whole_if_possible) })
        });
        facts["score"] = self.score.map(whole_if_possible).into();
        facts["max"] = whole_if_possible(self.max);
        facts["criteria"] = criteria.collect();
        facts["notes"] = self.notes().into();
        facts["system"] = student.system.word.into();
        facts["late"] = student.late.into();
        facts["override"] = overridden.into();
        facts
    }
}
