//! How a student did on one criterion, and how much of that they are shown.

use super::criterion::Criterion;
use super::record::Reads;
use crate::interpreter::Evidence;
use crate::limits::programs::TRANSCRIPT_BYTES;
use crate::outcome::{
    Assessed, Attainment, Cause, GoalKind, Got, Nearest, Obstacle, Reading, Reason, Trial,
};
use crate::running::lacking;
use crate::text::shortened;

/// Why a condition has no value, where that is no fault of the student's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Limit,
    Lacks(&'static str),
}

/// One call, run, case or condition.
#[derive(Clone)]
pub struct Tried {
    pub trial: Trial,
    pub is_hidden: bool,
    /// For a condition: its position, and the values that decided it.
    pub condition: Option<usize>,
    pub evidence: Vec<Evidence>,
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Default)]
pub struct Verdict {
    pub tried: Vec<Tried>,
    pub reading: Reading,
    pub nearest: Option<Nearest>,
    pub reads: Reads,
    /// Whether a typed function was judged, and the work that it took.
    pub is_typed: bool,
    pub work: u64,
}

impl Tried {
    pub fn new(mut trial: Trial, is_hidden: bool) -> Self {
        trial.printed = shortened(&trial.printed, TRANSCRIPT_BYTES);
        let mut tried =
            Self { trial, is_hidden, condition: None, evidence: Vec::new(), doubt: None };
        if tried.lacking().is_some() {
            tried.trial.attainment = Attainment::Unknown;
        }
        tried
    }

    /// The Python that we lack, if it met any.
    pub fn lacking(&self) -> Option<String> {
        match &self.trial.got {
            Got::Error(error) if let Cause::Eval(error) = &error.cause => lacking(error),
            _ => None,
        }
    }

    fn is_beyond_us(&self) -> bool {
        matches!(&self.trial.got, Got::Judged(judged) if judged.reason == Reason::Unsupported)
            || self.lacking().is_some()
    }
}

impl Verdict {
    fn count(&self, attainment: Attainment) -> usize {
        self.tried.iter().filter(|tried| tried.trial.attainment == attainment).count()
    }

    pub fn attainment(&self, criterion: &Criterion) -> Attainment {
        match (self.count(Attainment::Unmet), self.count(Attainment::Unknown)) {
            _ if let Some(obstacle) = &self.reading.obstacle => obstacle.attainment(),
            (0, 0) => Attainment::Met,
            (_, 0) => Attainment::Unmet,
            (0, _) => Attainment::Unknown,
            _ if criterion.is_partial || self.tried.iter().any(Tried::is_beyond_us) => {
                Attainment::Unknown
            }
            _ => Attainment::Unmet,
        }
    }

    /// There is none if any condition has plainly failed.
    pub fn doubt(&self) -> Option<Doubt> {
        let unheld = self.tried.iter().filter(|tried| !tried.trial.holds());
        unheld.map(|tried| tried.doubt).reduce(|first, next| next.and(first))?
    }

    /// Of a hidden check, this holds only that it failed.
    pub fn for_student(&self, criterion: &Criterion) -> Assessed {
        let (hidden, shown): (Vec<&Tried>, Vec<&Tried>) =
            self.tried.iter().partition(|tried| tried.is_hidden);
        let attainment = self.attainment(criterion);
        let hidden_with = |wanted| {
            let tried = hidden.iter().filter(|tried| !matches!(tried.trial.got, Got::NotTried));
            tried
                .filter(|tried| tried.trial.attainment == wanted && self.reading.obstacle.is_none())
                .count()
        };
        let mut reading = self.reading.clone();
        reading.obstacle = reading
            .obstacle
            .or(shown.iter().find_map(|tried| tried.lacking()).map(Obstacle::Lacking));
        let shown_conditions = criterion.conditions.iter().filter(|condition| !condition.is_hidden);
        Assessed {
            title: criterion.name.clone(),
            worth: criterion.worth,
            attainment,
            share: match attainment {
                Attainment::Met => 1.0,
                _ if criterion.is_partial => {
                    self.count(Attainment::Met) as f64 / self.tried.len().max(1) as f64
                }
                _ => 0.0,
            },
            kind: criterion.kind(),
            task: criterion.task.clone(),
            advice: criterion.advice.clone(),
            function: criterion.function().map(|function| function.text.clone()),
            file: criterion.file.clone(),
            reading,
            trials: match criterion.kind() {
                GoalKind::Play => Vec::new(),
                _ => shown.into_iter().map(|tried| tried.trial.clone()).collect(),
            },
            nearest: self.nearest.clone(),
            about: shown_conditions.flat_map(|condition| condition.counted_kinds()).next(),
            hidden: criterion.hidden,
            hidden_failed: hidden_with(Attainment::Unmet),
            hidden_unknown: hidden_with(Attainment::Unknown),
        }
    }
}
