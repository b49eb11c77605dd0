//! A class's marks, as the table shows them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::class::Marked;
use crate::marking::report::{self, Criterion, Mark, Urgency};
use crate::outcome::{Attainment, Status};
use crate::render::words::{counted, score};
use crate::running::Language;
use crate::text::typography::revealed;
use crate::web::protocol::{GoalBar, GoalSign, LogLine, ResultRow, Results};
use crate::web::transcript::lines_of;

/// Whether only the teacher can say what it earns, or should say it again.
pub fn needs_a_score(goal: usize, mark: &Mark<'_>) -> bool {
    let criterion = &mark.criteria[goal];
    let is_open = criterion.assessed.is_some() && criterion.points().is_none();
    mark.student.given_score().is_none() && (is_open || mark.has_an_outdated_score(goal))
}

pub fn sign(criterion: &Criterion) -> GoalSign {
    match criterion.attainment {
        Attainment::Met => GoalSign::Met,
        Attainment::Unmet if criterion.share > 0.0 => GoalSign::Partly,
        Attainment::Unmet => GoalSign::Unmet,
        Attainment::Unknown if criterion.assessed.is_some() => GoalSign::Unknown,
        Attainment::Unknown => GoalSign::Unjudged,
    }
}

fn needs_a_compiler(mark: &Mark<'_>) -> bool {
    let mut languages = mark.student.files.iter().filter_map(|file| Language::of(&file.path));
    languages.any(|language| matches!(language, Language::Java | Language::C | Language::Cpp))
}

impl Marked<'_> {
    fn row(&self, mark: &Mark<'_>) -> ResultRow {
        let (student, so_far) = (mark.student, mark.before_hand_marking());
        let has_no_cell = self.book.is_some() && student.seat.rows().is_empty();
        let no_cell = (has_no_cell && mark.alerts.is_empty())
            .then_some("no one row of the gradebook is this student's");
        // Everyone waits for a goal that is marked by hand, so that alone is no cause for alarm.
        let only_waits = so_far.is_some() && mark.urgency() == Urgency::NoMark;
        let unfinished = so_far.map(|points| format!("{} so far", score(points)));
        let findings = mark.alerts.iter().chain(&mark.remarks).chain(&mark.for_teacher);
        ResultRow {
            student: revealed(&student.title()),
            handle: student.handle.clone(),
            status: match mark.status {
                Status::Consistent => String::new(),
                status => status.in_words(),
            },
            mark: mark.fraction().or(unfinished).unwrap_or("no mark".into()),
            score: mark.score.or(so_far),
            goals: mark.criteria.iter().map(sign).collect(),
            notes: no_cell.into_iter().chain(findings.map(String::as_str)).map(revealed).collect(),
            needs_attention: has_no_cell || (mark.needs_attention() && !only_waits),
            needs_a_score: (0..mark.criteria.len()).any(|goal| needs_a_score(goal, mark)),
        }
    }

    fn empty_handed(&self) -> Vec<ResultRow> {
        let Some((book, (_, import))) = self.book.zip(self.import.as_ref()) else {
            return Vec::new();
        };
        let row = |&row: &usize| ResultRow {
            student: book.title(row),
            handle: book.key(row),
            status: "handed in nothing".into(),
            mark: "no mark".into(),
            ..ResultRow::default()
        };
        import.empty_handed.iter().map(row).collect()
    }

    fn remarks_on(&self, goal: usize) -> Vec<(String, String)> {
        let mut uses: BTreeMap<(String, String), usize> = BTreeMap::new();
        for (scored, row) in self.marks.iter().flat_map(|mark| &mark.student.goal_scores) {
            if *scored == goal && !row.reason.is_empty() {
                let given = row.score.map(score).unwrap_or_default();
                *uses.entry((given, row.reason.clone())).or_default() += 1;
            }
        }
        let mut remarks = Vec::from_iter(uses);
        remarks.sort_by_key(|(_, uses)| Reverse(*uses));
        remarks.into_iter().map(|(remark, _)| remark).collect()
    }

    fn report(&self) -> Vec<LogLine> {
        let programmers = self.marks.iter().filter(|mark| needs_a_compiler(mark)).count();
        lines_of(|page| {
            page.say(self.roster.provenance());
            if self.unsettled_scale.is_none() {
                self.import.iter().for_each(|(_, import)| import.show(page));
            }
            self.warnings.iter().for_each(|warning| page.warn(revealed(warning)));
            if programmers > 0 {
                page.warn(format!(
                    "{} handed in a program that is not in Python, which this page cannot run. `fairground grade` marks those, in a terminal.",
                    counted(programmers, "student")
                ));
            }
        })
    }

    pub fn results(&self) -> Results {
        let mut rows: Vec<ResultRow> = self.marks.iter().map(|mark| self.row(mark)).collect();
        rows.sort_by_key(|row| !row.needs_attention);
        let empty_handed = self.empty_handed();
        let absentees = match empty_handed.len() {
            0 => String::new(),
            count => format!(" {count} more handed in nothing."),
        };
        rows.extend(empty_handed);
        let goals = self.scheme.criteria().iter().enumerate().map(|(index, criterion)| {
            let (met, judged) = report::met_by(&self.marks, index);
            GoalBar { title: criterion.name.clone(), met, judged, remarks: self.remarks_on(index) }
        });
        let columns = self.book.iter().flat_map(|book| book.columns_for_marks());
        let filled = self.book.zip(self.import.as_ref());
        Results {
            rows,
            goals: goals.collect(),
            tally: report::tally(&self.marks) + &absentees,
            report: self.report(),
            columns: columns.map(String::from).collect(),
            column: filled.map(|(book, (column, _))| book.heading(*column).to_owned()),
            maxima: self.unsettled_scale,
            people: self
                .book
                .iter()
                .flat_map(|book| book.students().map(|row| (book.title(row), book.key(row))))
                .collect(),
            stem: self.stem(),
        }
    }
}
