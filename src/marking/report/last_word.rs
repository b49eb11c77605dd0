//! From what was earned to the final mark: scaling, and the teacher's scores and adjustments.

use std::collections::HashMap;

use super::Mark;
use crate::marking::roster::Adjustment;
use crate::render::words::score;

/// Scales the marks to another maximum, and gives the teacher the last word.
pub fn settle(marks: &mut [Mark<'_>], out_of: Option<f64>) {
    let mut of_groups = HashMap::new();
    for mark in marks.iter_mut().filter(|mark| mark.student.group.is_none()) {
        mark.scale(out_of);
        mark.overrule(mark.earned);
        if mark.student.seat.rows().len() > 1 {
            of_groups.insert(mark.student.title(), (mark.status, mark.score));
        }
    }
    for mark in marks {
        let Some(group) = &mark.student.group else { continue };
        let (status, shared) = of_groups.get(group).copied().unwrap_or((mark.status, None));
        mark.scale(out_of);
        (mark.status, mark.remarks) = (status, vec![format!("the work is that of {group}")]);
        mark.overrule(shared);
    }
}

fn signed(amount: f64) -> String {
    format!("{}{}", if amount < 0.0 { '-' } else { '+' }, score(amount.abs()))
}

impl Mark<'_> {
    fn scale(&mut self, out_of: Option<f64>) {
        if let Some(max) = out_of {
            let factor = if self.max > 0.0 { max / self.max } else { 0.0 };
            self.criteria.iter_mut().for_each(|criterion| criterion.worth *= factor);
            (self.earned, self.max) = (self.earned.map(|earned| earned * factor), max);
        }
    }

    /// A score comes first, and then the adjustments together.
    fn overrule(&mut self, earned: Option<f64>) {
        let (rows, mut said) = (&self.student.overrides, Vec::new());
        let because =
            |reason: &str| if reason.is_empty() { String::new() } else { format!(": {reason}") };
        self.score = earned;
        if let Some((row, given)) = rows.iter().find_map(|row| Some((row, row.score?))) {
            let instead = earned.map(|earned| format!(" in place of {}", score(earned)));
            said.push(format!(
                "the teacher gave {}{}{}",
                score(given),
                instead.unwrap_or_default(),
                because(&row.reason)
            ));
            self.score = Some(given);
        }
        let adjustments = || rows.iter().filter_map(|row| Some((row.adjust?, &row.reason)));
        for (adjustment, reason) in adjustments() {
            let points = signed(adjustment.points(self.max));
            let amount = match adjustment {
                Adjustment::Points(_) => points,
                Adjustment::Percent(percent) => {
                    format!("{}% of the maximum ({points})", signed(percent))
                }
            };
            match self.score {
                Some(_) => said
                    .push(format!("the teacher adjusted the mark by {amount}{}", because(reason))),
                None => self
                    .for_teacher
                    .push(format!("there is no mark to adjust by {amount}, so give a `score`")),
            }
        }
        if let (Some(before), Some(_)) = (self.score, adjustments().next()) {
            let change: f64 =
                adjustments().map(|(adjustment, _)| adjustment.points(self.max)).sum();
            let after = (before + change).clamp(0.0, self.max) + 0.0;
            let bound = if after == before + change {
                ""
            } else {
                ", since a mark stays within 0 and the maximum"
            };
            let result = format!("; so {} became {}{bound}", score(before), score(after));
            said.last_mut().into_iter().for_each(|last| last.push_str(&result));
            self.score = Some(after);
        }
        self.remarks.splice(0..0, said);
    }
}
