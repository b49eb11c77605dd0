//! A student's note: the mark, what earned it, and what to do about the rest.

use super::{Criterion, Mark};
use crate::outcome::{Attainment, GoalKind, Status};
use crate::render::words::{counted, score};
use crate::render::{Page, goals};
use crate::text::typography::revealed;

const MARK: &str = "Mark: ";

/// Whether a file that starts with this text is a note. A long name may take a few lines.
pub fn is_a_note(start: &str) -> bool {
    start.lines().skip(1).take(4).any(|line| line.starts_with(MARK) && line.ends_with(')'))
}

impl Criterion {
    fn earned(&self) -> String {
        format!("({} of {})", self.points().map_or("?".to_owned(), score), score(self.worth))
    }

    /// Why it is not met, for the student.
    pub(super) fn explain(&self, page: &mut Page) {
        if let Some(remark) = self.by_hand.as_ref().filter(|remark| !remark.is_empty()) {
            page.hang("Your teacher says: ", remark);
        }
        match (&self.assessed, self.attainment) {
            (None, _) | (_, Attainment::Met) => {}
            (Some(goal), Attainment::Unknown) if goal.kind == GoalKind::Play => {}
            (Some(goal), attainment) if goal.attainment == attainment => {
                goals::why_unmet(page, goal)
            }
            // The teacher has settled what was unclear. What was surely wrong is still worth knowing.
            (Some(goal), _) => {
                let wrong =
                    goal.trials.iter().filter(|trial| trial.attainment == Attainment::Unmet);
                wrong.filter_map(goals::remark).take(1).for_each(|text| page.say(text));
                page.prose(&goal.advice);
            }
        }
    }

    fn in_plain_words(&self, index: usize) -> String {
        match (&self.assessed, self.is_named) {
            _ if self.by_hand.is_some() => {
                format!("{} {}, marked by your teacher", self.name, self.earned())
            }
            (Some(_), true) => format!("{} {}", self.name, self.earned()),
            (Some(_), false) => format!("check {}, `{}` {}", index + 1, self.name, self.earned()),
            _ if self.is_met() || self.shortfall.is_empty() => self.name.clone(),
            _ => format!("{}: {}", self.name, self.shortfall),
        }
    }
}

impl Mark<'_> {
    fn summary(&self) -> String {
        let met = self.criteria.iter().filter(|criterion| criterion.is_met()).count();
        match self.status {
            _ if self.student.given_score().is_some() => "set by your teacher".into(),
            _ if self.is_overruled() => "adjusted by your teacher".into(),
            Status::Consistent if self.earned.is_none() => "your teacher will look at it".into(),
            Status::Consistent
                if self.criteria.iter().any(|criterion| criterion.assessed.is_some()) =>
            {
                format!("{met} of {} met", counted(self.criteria.len(), "goal"))
            }
            status => status.in_words(),
        }
    }

    pub fn note(&self) -> String {
        let mut page = Page::default();
        page.say(self.student.title());
        page.say(format!(
            "{MARK}{} ({})",
            self.fraction().as_deref().unwrap_or("none"),
            self.summary()
        ));
        self.remarks.iter().for_each(|remark| page.hang("Note: ", remark));
        let is_replaced = self.student.given_score().is_some();
        for (heading, attainment) in [
            ("What you did:", Attainment::Met),
            ("What is missing:", Attainment::Unmet),
            ("What your teacher will look at:", Attainment::Unknown),
        ] {
            let is_listed = |(_, criterion): &(usize, &Criterion)| {
                (criterion.assessed.is_some()
                    || criterion.by_hand.is_some()
                    || !criterion.reason.is_empty())
                    && criterion.attainment == attainment
                    && (attainment != Attainment::Unknown || !is_replaced)
            };
            let mut criteria = self.criteria.iter().enumerate().filter(is_listed).peekable();
            if criteria.peek().is_some() {
                page.gap();
                page.say(heading);
            }
            for (index, criterion) in criteria {
                page.hang("- ", criterion.in_plain_words(index));
                page.indented(|page| page.indented(|page| criterion.explain(page)));
            }
        }
        let has_runs = self.criteria.iter().any(|criterion| !criterion.reason.is_empty());
        if has_runs || !self.account.is_empty() {
            page.gap();
            if self.is_overruled() {
                page.say("Your teacher's mark stands. This is what the program found before it:");
                page.gap();
            }
        }
        self.account.lines().for_each(|line| page.verbatim(line));
        self.show_details(&mut page, |criterion| criterion.reason.clone());
        revealed(&page.plain())
    }

    /// Each criterion that has any, under a heading of its own.
    pub(super) fn show_details(&self, page: &mut Page, details: fn(&Criterion) -> String) {
        for (criterion, number) in self.criteria.iter().zip(1..) {
            let details = details(criterion);
            if !details.is_empty() {
                let sign = match criterion.attainment {
                    Attainment::Unmet => "[not met] ",
                    Attainment::Unknown => "[review]  ",
                    Attainment::Met => "[met]     ",
                };
                page.gap();
                page.hang(sign, format!("{number}. {} {}", criterion.name, criterion.earned()));
                details.lines().for_each(|line| page.verbatim(format!("    {line}")));
            }
        }
    }
}
