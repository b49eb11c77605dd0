//! An override remembers the work that it was made for, so that later work is pointed out.

use super::Mark;
use crate::marking::roster::Override;
use crate::render::words::score;

impl Mark<'_> {
    /// What the work earns by itself, for one goal or for them all.
    pub fn earned_for(&self, goal: Option<usize>) -> Option<f64> {
        match goal {
            Some(goal) => self.criteria[goal].assessed.as_ref()?.points(),
            None => self.earned,
        }
    }

    fn is_outdated(&self, row: &Override) -> bool {
        match (&self.fingerprint, row.earned) {
            (Some(now), _) if !row.work.is_empty() => *now != row.work,
            (_, Some(then)) if row.goal.is_empty() => self.earned.map(score) != Some(score(then)),
            _ => false,
        }
    }

    pub fn point_out_changes(&mut self) {
        let earns = |points: Option<f64>| points.map_or("no mark".to_owned(), score);
        let (student, mut changes) = (self.student, Vec::new());
        if let Some(row) = student.overrides.iter().find(|row| self.is_outdated(row)) {
            let change = match (row.earned, self.earned) {
                (None, None) => String::new(),
                (then, now) => {
                    format!(": it earned {} then, and earns {} now", earns(then), earns(now))
                }
            };
            changes.push(format!("the work has changed since you set this mark{change}"));
        }
        for (goal, _) in student.goal_scores.iter().filter(|(_, row)| self.is_outdated(row)) {
            let name = &self.criteria[*goal].name;
            changes.push(format!("the work has changed since you scored \"{name}\""));
        }
        self.has_changed = !changes.is_empty();
        self.alerts.splice(0..0, changes);
    }
}
