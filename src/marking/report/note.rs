//! A student's note, from which a dispute can be settled.

use super::{Attainment, Criterion, Mark};
use crate::render::Page;
use crate::render::words::score;
use crate::text::typography::revealed;

const MARK: &str = "Mark: ";

/// Whether a file that starts with this text is a note. A long name may take a few lines.
pub fn is_a_note(start: &str) -> bool {
    start.lines().skip(1).take(4).any(|line| line.starts_with(MARK) && line.ends_with(')'))
}

impl Mark<'_> {
    pub fn note(&self) -> String {
        let mut page = Page::default();
        page.say(self.student.title());
        page.say(format!(
            "{MARK}{} ({})",
            self.fraction().as_deref().unwrap_or("none"),
            if self.is_overruled() {
                "set by your teacher".into()
            } else {
                self.status.replace('_', " ")
            }
        ));
        self.remarks.iter().for_each(|remark| page.hang("Note: ", remark));
        let is_replaced = self.student.given_score().is_some();
        let judged = || {
            self.criteria.iter().enumerate().filter(|(_, criterion)| !criterion.reason.is_empty())
        };
        for (heading, attainment) in [
            ("What you did:", Attainment::Met),
            ("What is missing:", Attainment::Unmet),
            ("What your teacher will look at:", Attainment::Unknown),
        ] {
            let is_listed = attainment == Attainment::Met || !is_replaced;
            let mut criteria = judged()
                .filter(|(_, criterion)| is_listed && criterion.attainment == attainment)
                .peekable();
            if criteria.peek().is_some() {
                page.gap();
                page.say(heading);
            }
            criteria
                .for_each(|(index, criterion)| page.hang("- ", in_plain_words(index, criterion)));
        }
        page.gap();
        if self.is_overruled() && (judged().next().is_some() || !self.account.is_empty()) {
            page.say("Your teacher's mark stands. This is what the program found before it:");
            page.gap();
        }
        self.account.lines().for_each(|line| page.verbatim(line));
        for (index, criterion) in judged() {
            let sign = ["[not met] ", "[review]  ", "[met]     "][criterion.attainment as usize];
            let earned = criterion.points().map_or("?".to_owned(), score);
            page.gap();
            page.hang(
                sign,
                format!(
                    "{}. {} ({earned} of {})",
                    index + 1,
                    criterion.name,
                    score(criterion.worth)
                ),
            );
            criterion.reason.lines().for_each(|line| page.verbatim(format!("    {line}")));
        }
        revealed(&page.plain())
    }
}

fn in_plain_words(index: usize, criterion: &Criterion) -> String {
    let name = if criterion.is_named {
        criterion.name.clone()
    } else {
        format!("criterion {} below", index + 1)
    };
    let shortfall =
        Some(&criterion.shortfall).filter(|text| !text.is_empty() && !criterion.is_met());
    format!("{name}{}", shortfall.map(|text| format!(": {text}")).unwrap_or_default())
}
