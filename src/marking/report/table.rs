//! The class's marks on the screen.

use super::Mark;
use crate::render::words::{counted, number, score, shortened};
use crate::render::{Page, Role, Table, styled};

const LONGEST_NAME: usize = 60;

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
        let signs =
            mark.criteria.iter().map(|criterion| ['-', '?', '+'][criterion.attainment as usize]);
        let decided = criteria.len() > 1 && signs.clone().any(|sign| sign != '?');
        table.row(styled![
            shortened(mark.student.title(), LONGEST_NAME),
            role.of(mark.status.replace('_', " ")),
            Role::Value.of(mark.fraction().filter(|_| !criteria.is_empty()).unwrap_or("-".into())),
            [
                if decided { signs.collect() } else { String::new() },
                if mark.is_overruled() { "(override)" } else { "" }.to_owned()
            ]
            .join(" ")
            .trim()
            .to_owned()
        ]);
    }
    table.draw(page);

    if !criteria.is_empty() && marks.iter().any(|mark| mark.earned.is_some()) {
        let mut table = Table::new(&[">", "criterion", ">worth", ">met by"]);
        for (index, criterion) in criteria.iter().enumerate() {
            let (met, judged) = met_by(marks, index);
            table.row(styled![
                number(index + 1),
                &criterion.name,
                score(criterion.worth),
                format!("{met} of {judged}")
            ]);
        }
        page.gap();
        table.draw(page);
    }
    let mut noted: Vec<&Mark<'_>> =
        marks.iter().filter(|mark| !mark.findings().is_empty()).collect();
    noted.sort_by_key(|mark| mark.calm());
    if !noted.is_empty() {
        page.heading("Notes");
    }
    for mark in noted {
        page.hang(
            "- ",
            styled![
                Role::Value.of(shortened(mark.student.title(), LONGEST_NAME)),
                format!(": {}.", mark.findings().join("; "))
            ],
        );
    }
    page.gap();
    page.say(tally(marks));
}

/// How many met a criterion, and how many were judged on it.
pub fn met_by(marks: &[Mark<'_>], criterion: usize) -> (usize, usize) {
    let judged = || marks.iter().filter(|mark| mark.earned.is_some());
    (judged().filter(|mark| mark.criteria[criterion].is_met()).count(), judged().count())
}

pub fn tally(marks: &[Mark<'_>]) -> String {
    let (students, marked) =
        (counted(marks.len(), "student"), marks.iter().filter(|mark| mark.score.is_some()).count());
    match marks.first().is_none_or(|mark| mark.criteria.is_empty()) {
        true => format!(
            "{students}: {marked} consistent. `--assignment FILE` or `--rubric FILE` gives marks."
        ),
        false => format!("{students}: {marked} marked, {} without a mark.", marks.len() - marked),
    }
}
