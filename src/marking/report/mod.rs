//! Reporting on a class, for both `grade` and `check`: the table and every file of marks.

mod exports;

pub use exports::{csv, feedback_names, gradescope};
use serde_json::Value as Json;

use super::roster::Student;
use crate::render::words::{counted, number, score, shortened};
use crate::render::{Page, Role, Table, spans};

const LONGEST_NAME: usize = 60;

/// One student's result.
pub struct Mark<'a> {
    pub student: &'a Student,
    pub status: &'static str,
    /// A student who cannot be marked has none, rather than a silent zero.
    pub score: Option<f64>,
    pub max: f64,
    /// Why there is no mark, or what a teacher should know about it.
    pub remarks: Vec<String>,
    /// Remarks that name other students, and so stay out of this one's note.
    pub for_teacher: Vec<String>,
    pub criteria: Vec<Criterion>,
    /// What was looked at, in plain text for the student's note.
    pub account: String,
    pub json: Json,
}

#[derive(Clone)]
pub struct Criterion {
    pub name: String,
    pub worth: f64,
    /// `None` where it was not decided.
    pub passed: Option<bool>,
    /// Plain text. Left empty when no note is to be written.
    pub reason: String,
}

impl<'a> Mark<'a> {
    /// A result without a score, whose remarks say what the download tells.
    pub fn new(student: &'a Student, status: &'static str, criteria: Vec<Criterion>) -> Self {
        let attempts = (student.attempts > 1).then(|| {
            format!("the latest of {} attempts is used ({})", student.attempts, student.attempted)
        });
        let remarks =
            attempts.into_iter().chain(student.late.then(|| "handed in late".to_owned())).collect();
        let max = criteria.iter().map(|criterion| criterion.worth).sum::<f64>() + 0.0;
        Self {
            student,
            status,
            score: None,
            max,
            remarks,
            for_teacher: Vec::new(),
            criteria,
            account: String::new(),
            json: Json::Null,
        }
    }

    /// Gives the mark that the criteria add up to.
    pub fn add_up(&mut self) {
        let met = self.criteria.iter().filter(|criterion| criterion.passed == Some(true));
        self.score = Some(met.map(|criterion| criterion.worth).sum::<f64>() + 0.0);
    }

    /// Scales the mark and all its parts to another maximum.
    pub fn scale_to(&mut self, max: f64) {
        let factor = if self.max > 0.0 { max / self.max } else { 0.0 };
        self.criteria.iter_mut().for_each(|criterion| criterion.worth *= factor);
        (self.score, self.max) = (self.score.map(|score| score * factor), max);
        (self.json["score"], self.json["max"]) =
            (self.score.map(whole_if_possible).into(), whole_if_possible(max));
        let listed =
            self.json.get_mut("criteria").and_then(Json::as_array_mut).into_iter().flatten();
        listed
            .zip(&self.criteria)
            .for_each(|(facts, criterion)| facts["worth"] = whole_if_possible(criterion.worth));
    }

    pub fn notes(&self) -> Vec<&str> {
        self.remarks.iter().chain(&self.for_teacher).map(String::as_str).collect()
    }

    fn fraction(&self) -> Option<String> {
        self.score.map(|points| format!("{}/{}", score(points), score(self.max)))
    }

    /// The note from which a dispute can be settled.
    pub fn feedback(&self) -> String {
        let mut page = Page::default();
        page.say(self.student.title());
        page.say(format!(
            "Mark: {} ({})",
            self.fraction().as_deref().unwrap_or("none"),
            self.status.replace('_', " ")
        ));
        self.remarks.iter().for_each(|remark| page.hang("Note: ", remark));
        page.gap();
        self.account.lines().for_each(|line| page.verbatim(line));
        for criterion in self.criteria.iter().filter(|criterion| !criterion.reason.is_empty()) {
            let (sign, earned) = match criterion.passed {
                Some(true) => ("[met]     ", score(criterion.worth)),
                Some(false) => ("[not met] ", "0".to_owned()),
                None => ("[review]  ", "?".to_owned()),
            };
            page.gap();
            page.hang(sign, format!("{} ({earned} of {})", criterion.name, score(criterion.worth)));
            criterion.reason.lines().for_each(|line| page.verbatim(format!("    {line}")));
        }
        page.plain()
    }
}

/// A mark for JSON: `7`, not `7.0`.
pub fn whole_if_possible(points: f64) -> Json {
    if points.fract() == 0.0 && points < 1e15 { (points as i64).into() } else { points.into() }
}

pub fn show(page: &mut Page, marks: &[Mark<'_>]) {
    let criteria = marks.first().map_or(&[][..], |mark| &mark.criteria);
    let mut table =
        Table::new(&["student", "status", ">mark", if criteria.len() > 1 { "met" } else { "" }]);
    for mark in marks {
        let full = mark.score == Some(mark.max);
        let role = if mark.score.is_none() {
            Role::Warning
        } else if full {
            Role::Good
        } else {
            Role::Plain
        };
        let signs = mark
            .criteria
            .iter()
            .map(|criterion| criterion.passed.map_or('?', |met| if met { '+' } else { '-' }));
        let decided =
            criteria.len() > 1 && mark.criteria.iter().any(|criterion| criterion.passed.is_some());
        table.row(spans![
            shortened(&mark.student.title(), LONGEST_NAME),
            role.of(mark.status.replace('_', " ")),
            Role::Value.of(mark.fraction().filter(|_| !criteria.is_empty()).unwrap_or("-".into())),
            if decided { signs.collect() } else { String::new() }
        ]);
    }
    table.draw(page);

    let marked: Vec<&Mark<'_>> = marks.iter().filter(|mark| mark.score.is_some()).collect();
    if !criteria.is_empty() && !marked.is_empty() {
        let mut table = Table::new(&[">", "criterion", ">worth", ">met by"]);
        for (index, criterion) in criteria.iter().enumerate() {
            let met =
                marked.iter().filter(|mark| mark.criteria[index].passed == Some(true)).count();
            table.row(spans![
                number(index + 1),
                &criterion.name,
                score(criterion.worth),
                format!("{met} of {}", marked.len())
            ]);
        }
        page.gap();
        table.draw(page);
    }
    if marks.iter().any(|mark| !mark.notes().is_empty()) {
        page.heading("Notes");
    }
    for mark in marks.iter().filter(|mark| !mark.notes().is_empty()) {
        page.hang(
            "- ",
            spans![
                Role::Value.of(shortened(&mark.student.title(), LONGEST_NAME)),
                format!(": {}.", mark.notes().join("; "))
            ],
        );
    }
    page.gap();
    let (students, without) = (counted(marks.len(), "student"), marks.len() - marked.len());
    page.say(match criteria {
        [] => format!("{students}: {} consistent. `--rubric FILE` gives marks.", marked.len()),
        _ => format!("{students}: {} marked, {without} without a mark.", marked.len()),
    });
}
