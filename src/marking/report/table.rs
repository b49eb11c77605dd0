//! The class's marks on the screen.

use super::{CaseResult, Criterion, Facts, Mark};
use crate::outcome::{Attainment, Reason, Ruling};
use crate::render::words::{counted, here, number, score, shortened};
use crate::render::{Page, Role, Table, styled};

const LONGEST_NAME: usize = 60;

fn sign(criterion: &Criterion) -> char {
    match criterion.attainment {
        Attainment::Met => '+',
        Attainment::Unknown => '?',
        Attainment::Unmet if criterion.share > 0.0 => '~',
        Attainment::Unmet => '-',
    }
}

fn is_judged(mark: &Mark<'_>) -> bool {
    mark.earned.or(mark.before_hand_marking()).is_some()
}

/// Every case of one program.
pub fn show_cases(page: &mut Page, mark: &Mark<'_>) {
    let Facts::Check { cases, transcript, .. } = &mark.facts else { return };
    let mut table = Table::new(&["input", "result", "expected", "output"]);
    for case @ CaseResult { judged, expected, .. } in cases {
        let role = match judged.ruling {
            Ruling::Pass => Role::Good,
            Ruling::Fail => Role::Bad,
            Ruling::Review | Ruling::Unmarked => Role::Warning,
        };
        let result = match judged.reason {
            Reason::Right | Reason::Answered => judged.ruling.word().to_owned(),
            reason => format!("{}: {}", judged.ruling.word(), reason.in_words()),
        };
        let line = judged.line.replace('\n', " ");
        table.row(styled![shortened(case.input_in_a_line(), 12), role.of(result), expected, line]);
    }
    table.draw(page);
    page.gap();
    transcript.lines().for_each(|line| page.verbatim(line));
    page.gap();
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
        let signs = mark.criteria.iter().map(sign);
        let decided = criteria.len() > 1 && signs.clone().any(|sign| sign != '?');
        let so_far = mark.before_hand_marking().map(|points| format!("{} + ?", score(points)));
        table.row(styled![
            shortened(mark.student.title(), LONGEST_NAME),
            role.of(mark.status.in_words()),
            Role::Value.of(mark
                .fraction()
                .filter(|_| !criteria.is_empty())
                .or(so_far)
                .unwrap_or("-".into())),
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

    if !criteria.is_empty() && marks.iter().any(is_judged) {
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
    noted.sort_by_key(|mark| mark.urgency());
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
    let judged = || {
        marks.iter().filter(|mark| is_judged(mark) && mark.criteria[criterion].points().is_some())
    };
    (judged().filter(|mark| mark.criteria[criterion].is_met()).count(), judged().count())
}

pub fn tally(marks: &[Mark<'_>]) -> String {
    let strays = marks.iter().filter(|mark| mark.is_a_stray_file()).count();
    let (people, marked) =
        (marks.len() - strays, marks.iter().filter(|mark| mark.score.is_some()).count());
    let students = match strays {
        0 => counted(people, "student"),
        _ => format!(
            "{}, beside {} of nobody's",
            counted(people, "student"),
            counted(strays, "file")
        ),
    };
    match marks.first().is_none_or(|mark| mark.criteria.is_empty()) {
        true => format!(
            "{students}: {marked} consistent. `--assignment FILE` or `--rubric FILE` gives marks."
        ),
        false => {
            let waiting = match marks.iter().filter_map(Mark::before_hand_marking).count() {
                0 => String::new(),
                count => format!(
                    " {count} of those only wait to be marked by hand{}.",
                    here(", in `--overrides` with `student,goal,score`", "")
                ),
            };
            format!("{students}: {marked} marked, {} without a mark.{waiting}", people - marked)
        }
    }
}
