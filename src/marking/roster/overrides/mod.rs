//! The teacher's last word: scores, adjustments, and whose a file is.

mod amounts;
mod reading;
mod writing;

pub use amounts::{Adjustment, Score};
pub use reading::on_line;

/// A row that sets or adjusts one student's mark, or scores one goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Override {
    pub student: String,
    /// The goal's title. It is empty for the whole mark.
    pub goal: String,
    pub score: Option<f64>,
    pub adjust: Option<Adjustment>,
    /// The maximum that its numbers were meant for. Without one, it is the present maximum.
    pub out_of: Option<f64>,
    pub reason: String,
    /// What the work earned when the row was made, and its fingerprint then, which may be empty.
    pub earned: Option<f64>,
    pub work: String,
    pub line: usize,
}

/// A row that says whose something is.
#[derive(Clone, Debug, PartialEq)]
pub struct Owner {
    pub student: String,
    pub file: String,
    /// The fingerprint of the one file that is meant. Without one, all of its submission is.
    pub work: String,
    pub line: usize,
}

#[derive(Clone, Default)]
pub struct Overrides {
    pub rows: Vec<Override>,
    pub owners: Vec<Owner>,
    /// The lines that name a student and change nothing.
    pub blank: Vec<usize>,
}

impl Override {
    /// A score such as `80%` has a scale of its own, so an adjustment beside it gets its own row.
    pub fn with_score(self, given: Option<Score>) -> Vec<Self> {
        let Some(Score { points, out_of }) = given else { return vec![self] };
        match (out_of, self.out_of) {
            (None, _) => vec![Self { score: Some(points), ..self }],
            (Some(own), Some(max)) => vec![Self { score: Some(points * max / own), ..self }],
            (Some(_), None) => {
                let scored = Self {
                    score: Some(points),
                    out_of,
                    adjust: None,
                    earned: None,
                    ..self.clone()
                };
                [scored, self].into_iter().filter(Self::has_an_amount).collect()
            }
        }
    }

    pub fn has_an_amount(&self) -> bool {
        self.score.is_some() || self.adjust.is_some()
    }

    /// The same share of another maximum.
    pub(super) fn rescaled(self, max: f64) -> Self {
        let Some(out_of) = self.out_of.filter(|&out_of| out_of != max) else { return self };
        let scale = |points: f64| points * max / out_of;
        Self {
            score: self.score.map(|points| scale(points).min(max)),
            earned: self.earned.map(scale),
            adjust: self.adjust.map(|adjustment| match adjustment {
                Adjustment::Points(points) => Adjustment::Points(scale(points)),
                percent => percent,
            }),
            out_of: Some(max),
            ..self
        }
    }
}

impl Overrides {
    pub fn remove(&mut self, line: usize) {
        self.rows.retain(|row| row.line != line);
        self.owners.retain(|owner| owner.line != line);
    }
}
