//! A mark as JSON.

use serde_json::{Value as Json, json};

use super::Mark;
use crate::outcome::{Judged, Reason};
use crate::render::words::rounded;
use crate::text::whole_if_possible;

/// What only `grade` or only `check` has.
pub enum Facts {
    Grade { recordings: Vec<String>, same_as: Vec<String> },
    Check { file: Option<String>, transcript: String, reason: Reason, cases: Vec<CaseResult> },
}

#[derive(Clone)]
pub struct CaseResult {
    /// The lines that are typed, or else the case's name.
    pub input: String,
    pub is_typed: bool,
    pub expected: String,
    pub judged: Judged,
}

impl CaseResult {
    pub fn input_in_a_line(&self) -> String {
        self.input.replace('\n', " ")
    }

    fn json(&self) -> Json {
        let Judged { ruling, reason, line, .. } = &self.judged;
        json!({ "input": self.input, "expected": self.expected, "verdict": ruling, "reason": reason, "line": line })
    }
}

impl Mark<'_> {
    pub fn json(&self) -> Json {
        let student = self.student;
        let mut facts = match &self.facts {
            Facts::Grade { recordings, same_as } => json!({
                "kind": "grade",
                "student": student.id,
                "name": student.name,
                "files": recordings,
                "status": self.status,
                "same_as": same_as,
                "player": student.player,
                "code": self.code(),
            }),
            Facts::Check { file, transcript, reason, cases } => json!({
                "kind": "check",
                "student": student.id,
                "name": student.name,
                "file": file,
                "transcript": transcript,
                "verdict": self.status,
                "reason": reason,
                "cases": cases.iter().map(CaseResult::json).collect::<Json>(),
            }),
        };
        let criteria = self.criteria.iter().map(|criterion| {
            json!({
                "name": criterion.name,
                "worth": whole_if_possible(criterion.worth),
                "passed": criterion.is_met(),
                "result": criterion.attainment,
                "earned": criterion.points().map(rounded).map(whole_if_possible),
                "working": criterion.working,
            })
        });
        let reasons = student.overrides.iter().map(|row| &*row.reason);
        let reasons: Vec<&str> = reasons.filter(|reason| !reason.is_empty()).collect();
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
