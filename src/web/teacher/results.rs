//! A class's marks, and one student's work, as the page shows them.

use std::collections::HashMap;

use super::class::Marked;
use super::overrides::FIRST_LINE;
use crate::limits::Limit;
use crate::limits::page::MOST_STEPS;
use crate::marking::grade::recordings_of;
use crate::marking::report::{self, Mark};
use crate::marking::roster::Student;
use crate::render::words::counted;
use crate::replay::{if_a_recording, replay, show_step};
use crate::text::has_extension;
use crate::text::typography::revealed;
use crate::web::protocol::{Dossier, GoalBar, LogLine, ResultRow, Results};
use crate::web::transcript::lines_of;
use crate::work::Meter;

const PROGRAMS: [&str; 4] = ["java", "c", "cpp", "cc"];

/// `is_only` says that no other submission was found under its file's name.
fn row(mark: &Mark<'_>, marked: &Marked<'_>, is_only: bool) -> ResultRow {
    let student = mark.student;
    let has_no_cell = marked.book.is_some() && student.seat.rows().is_empty();
    let no_cell = has_no_cell
        .then_some("no one row of the gradebook is this student's")
        .filter(|_| mark.alerts.is_empty());
    ResultRow {
        student: student.title(),
        handle: if student.found_as.is_empty() { student.key.clone() } else { student.title() },
        status: mark.status.in_words(),
        mark: mark.fraction(),
        goals: mark
            .criteria
            .iter()
            .map(|criterion| criterion.attainment.word().to_owned())
            .collect(),
        notes: no_cell.into_iter().chain(mark.findings()).map(revealed).collect(),
        needs_attention: has_no_cell || mark.needs_attention(),
        file: (!student.found_as.is_empty())
            .then(|| if is_only { student.found_as.clone() } else { student.title() }),
        overrides: student
            .overrides
            .iter()
            .map(|row| row.line)
            .chain(student.handed_over.clone())
            .map(|line| line - FIRST_LINE)
            .collect(),
    }
}

pub fn of(marked: Marked<'_>) -> Results {
    let Marked { marks, roster, book, import, warnings, .. } = &marked;
    let mut found_as: HashMap<&str, usize> = HashMap::new();
    marks.iter().for_each(|mark| *found_as.entry(&mark.student.found_as).or_default() += 1);
    let row = |mark: &Mark<'_>| row(mark, &marked, found_as[&*mark.student.found_as] == 1);
    let mut in_order: Vec<(_, ResultRow)> =
        marks.iter().map(|mark| (mark.urgency(), row(mark))).collect();
    in_order.sort_by_key(|(urgency, row)| (!row.needs_attention, *urgency));
    let filled = book.zip(import.as_ref());
    let empty_handed = filled.iter().flat_map(|(book, (_, import))| {
        import.empty_handed.iter().map(|&row| (book.title(row), book.key(row)))
    });
    let absent = empty_handed.map(|(student, handle)| ResultRow {
        student,
        handle,
        status: "handed in nothing".into(),
        mark: None,
        goals: Vec::new(),
        notes: Vec::new(),
        needs_attention: false,
        file: None,
        overrides: Vec::new(),
    });
    let absentees = match absent.clone().count() {
        0 => String::new(),
        count => format!(" {count} more handed in nothing."),
    };
    let criteria = marks.first().map_or(&[][..], |mark| &mark.criteria).iter().enumerate();
    let goals = criteria.map(|(index, criterion)| {
        let (met, judged) = report::met_by(marks, index);
        GoalBar { title: criterion.name.clone(), met, judged }
    });
    let is_a_program = |name: &str| PROGRAMS.iter().any(|extension| has_extension(name, extension));
    let programmers = marks
        .iter()
        .filter(|mark| mark.student.files.iter().any(|file| is_a_program(&file.path)))
        .count();
    let report = lines_of(|page| {
        page.say(roster.provenance());
        import.iter().for_each(|(_, import)| import.show(page));
        warnings.iter().for_each(|warning| page.warn(revealed(warning)));
        if programmers > 0 {
            page.warn(format!(
                "{} handed in a program that is not in Python, which this page cannot run. `fairground grade` marks those, in a terminal.",
                counted(programmers, "student")
            ));
        }
    });
    Results {
        rows: in_order.into_iter().map(|(_, row)| row).chain(absent).collect(),
        goals: goals.collect(),
        tally: report::tally(marks) + &absentees,
        report,
        columns: book.iter().flat_map(|book| book.columns_for_marks()).map(String::from).collect(),
        column: filled.map(|(book, (column, _))| book.heading(*column).to_owned()),
        other_maximum: filled.and_then(|(_, (_, import))| import.maxima).map(|(theirs, _)| theirs),
        people: book
            .iter()
            .flat_map(|book| book.students().map(|row| (book.title(row), book.key(row))))
            .collect(),
    }
}

fn steps(student: &Student, meter: &Meter) -> Vec<Vec<LogLine>> {
    let (recordings, mut steps) = (recordings_of(student, meter), Vec::new());
    let allowance = || meter.share(Limit::GradedWork.max());
    student.each_file(&mut |name, content| {
        let is_wanted = steps.len() < MOST_STEPS && recordings.iter().any(|known| known == name);
        let Some(recording) = content.and_then(if_a_recording).ok().flatten().filter(|_| is_wanted)
        else {
            return;
        };
        let replayed = replay(recording, allowance(), &mut |step| {
            steps.extend(
                (steps.len() < MOST_STEPS).then(|| lines_of(|page| show_step(page, &step))),
            );
        });
        let is_cut_short = steps.len() >= MOST_STEPS;
        steps.push(lines_of(|page| {
            is_cut_short.then(|| {
                page.warn(format!("only the first {} are shown.", counted(MOST_STEPS, "step")))
            });
            page.say(format!("End of {name}."));
            replayed.show_verdict(page);
        }));
    });
    steps
}

pub fn dossier(marked: Marked<'_>, student: &str, meter: &Meter) -> Dossier {
    let found = marked.marks.iter().find(|mark| mark.student.title() == student);
    let dossier = |mark: &Mark<'_>| Dossier {
        note: mark.note(),
        working: mark.working(),
        code: revealed(&mark.code()),
        steps: steps(mark.student, meter),
    };
    found.map(dossier).unwrap_or_default()
}
