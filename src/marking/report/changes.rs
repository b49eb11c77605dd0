//! An override remembers the work that it was made for, so that later work is pointed out.

use super::Mark;
use crate::marking::roster::{Override, fingerprint_of};
use crate::render::words::score;
use crate::running::SourceFile;

impl Mark<'_> {
    /// What the work earns by itself, for one goal or for them all.
    pub fn earned_for(&self, goal: Option<usize>) -> Option<f64> {
        match goal {
            Some(goal) => self.criteria[goal].assessed.as_ref()?.points(),
            None => self.earned,
        }
    }

    /// A goal's score is for its own file, where it has one.
    pub fn fingerprint_of_file(&self, goal: usize) -> Option<String> {
        let goal = self.criteria[goal].assessed.as_ref()?;
        let is_its_own = |file: &&SourceFile| match (&goal.reading.file, &goal.file) {
            (Some(judged), _) => file.name() == judged,
            (_, Some(wanted)) => file.is_called(wanted),
            _ => false,
        };
        let own: Vec<&SourceFile> = self.files.iter().filter(is_its_own).collect();
        (!own.is_empty()).then(|| fingerprint_of(own.iter().map(|file| file.bytes())))
    }

    fn is_outdated(&self, row: &Override) -> bool {
        match (&self.fingerprint, row.earned) {
            (Some(now), _) if !row.work.is_empty() => *now != row.work,
            (_, Some(then)) if row.goal.is_empty() => self.earned.map(score) != Some(score(then)),
            _ => false,
        }
    }

    /// Whether the teacher scored this goal on other work than there is now.
    pub fn has_an_outdated_score(&self, goal: usize) -> bool {
        let mut rows = self.student.goal_scores.iter().filter(|(scored, _)| *scored == goal);
        rows.any(|(_, row)| {
            self.is_outdated(row) && self.fingerprint_of_file(goal).as_ref() != Some(&row.work)
        })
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
        for goal in (0..self.criteria.len()).filter(|&goal| self.has_an_outdated_score(goal)) {
            let name = &self.criteria[goal].name;
            changes.push(format!("the work has changed since you scored \"{name}\""));
        }
        self.has_changed = !changes.is_empty();
        self.alerts.splice(0..0, changes);
    }
}
