//! The gradebook with the marks filled in, and all that a teacher should know before importing it.

use std::collections::{BTreeMap, BTreeSet};

use super::Mark;
use crate::marking::roster::spelling::{number, plain};
use crate::marking::roster::{Gradebook, Seat};
use crate::render::words::{code, counted, here, listed, score};
use crate::render::{Page, Role};

const MOST_CANDIDATES: usize = 6;

#[derive(Default)]
pub struct Import {
    pub bytes: Vec<u8>,
    heading: String,
    written: usize,
    changed: Vec<String>,
    excused: Vec<String>,
    not_assigned: Vec<String>,
    not_in_gradebook: Vec<String>,
    unclear: Vec<String>,
    without_submission: Vec<String>,
    /// The rows of those students.
    pub empty_handed: Vec<usize>,
    /// The students whose marks the system's import will skip, by the reason.
    skipped: BTreeMap<&'static str, Vec<String>>,
    /// The column's maximum and the marks', if they differ.
    maxima: Option<(f64, f64)>,
}

impl Import {
    pub fn new(book: &Gradebook, column: usize, marks: &[Mark<'_>]) -> Self {
        let maxima = book.maximum(column).zip(marks.first().map(|mark| mark.max));
        let mut import = Self {
            heading: book.heading(column).to_owned(),
            maxima: maxima.filter(|(theirs, ours)| score(*theirs) != score(*ours)),
            ..Self::default()
        };
        let (claims, in_doubt) = import.claims(book, marks);
        let is_missing = |row: &usize| {
            !claims.contains_key(row)
                && !in_doubt.contains(row)
                && plain(&book.name(*row)) != "student, test"
        };
        import.empty_handed = book.students().filter(is_missing).collect();
        import.without_submission =
            import.empty_handed.iter().map(|&row| book.title(row)).collect();

        let (mut cells, obstacle) = (Vec::new(), book.obstacles(column));
        for (row, claimants) in claims {
            let title = book.title(row);
            let [mark] = claimants[..] else {
                let files =
                    listed(claimants.iter().map(|mark| code(&mark.student.found_as)), "and");
                import.unclear.push(format!("{files} could each be the work of {title}"));
                continue;
            };
            let Some(points) = mark.score else { continue };
            for &row in book.rows_of(row) {
                let old = book.mark(row, column);
                let left_alone = match &*plain(&old) {
                    "ex" | "excused" | "exempt" => Some(&mut import.excused),
                    "n/a" => Some(&mut import.not_assigned),
                    _ => None,
                };
                if let Some(list) = left_alone {
                    list.push(format!("{title}, who earned {}", score(points)));
                    continue;
                }
                if !["", "-", "needs grading"].contains(&&*plain(&old))
                    && number(&old).map(score) != Some(score(points))
                {
                    import.changed.push(format!("{title} from {old} to {}", score(points)));
                }
                if let Some(reason) = obstacle(row, points) {
                    import.skipped.entry(reason).or_default().push(title.clone());
                }
                cells.push((row, score(points)));
            }
        }
        Self { written: cells.len(), bytes: book.with_marks(column, cells), ..import }
    }

    /// The marks that claim each row, and the rows that are only candidates.
    fn claims<'m>(
        &mut self,
        book: &Gradebook,
        marks: &'m [Mark<'m>],
    ) -> (BTreeMap<usize, Vec<&'m Mark<'m>>>, BTreeSet<usize>) {
        let (mut claims, mut in_doubt) =
            (BTreeMap::<usize, Vec<&Mark<'_>>>::new(), BTreeSet::new());
        let overruled = marks.iter().filter(|mark| mark.is_overruled());
        let settled: BTreeSet<usize> =
            overruled.filter_map(|mark| mark.student.seat.only_row()).collect();
        for mark in marks {
            match &mark.student.seat {
                Seat::Rows(rows) | Seat::Unclear(rows) if rows.is_empty() => {
                    self.not_in_gradebook.push(mark.student.title())
                }
                Seat::Rows(rows) => {
                    rows.iter().for_each(|&row| claims.entry(row).or_default().push(mark))
                }
                Seat::Unclear(rows) if rows.iter().all(|row| settled.contains(row)) => {}
                Seat::Unclear(rows) => {
                    let candidates =
                        listed(rows.iter().take(MOST_CANDIDATES).map(|&row| book.title(row)), "or");
                    self.unclear.push(format!(
                        "`{}` could be the work of {candidates}",
                        mark.student.found_as
                    ));
                    in_doubt.extend(rows);
                }
            }
        }
        // The teacher's word comes first, and one for the student before one for their group.
        let rank =
            |mark: &Mark<'_>| mark.is_overruled().then(|| mark.student.seat.only_row().is_some());
        for claimants in claims.values_mut() {
            let best = claimants.iter().map(|mark| rank(mark)).max().flatten();
            claimants.retain(|mark| rank(mark) == best);
        }
        (claims, in_doubt)
    }

    pub fn show(&self, page: &mut Page) {
        page.say(format!(
            "Filled in {} under {}. A student without a mark keeps the cell as it was.",
            counted(self.written, "mark"),
            code(&self.heading)
        ));
        let lists = [
            ("Changed", &self.changed),
            ("Excused, and left so", &self.excused),
            ("Not assigned (N/A), and left so", &self.not_assigned),
            ("Handed in, but not in the gradebook", &self.not_in_gradebook),
            ("In the gradebook, but handed in nothing", &self.without_submission),
        ];
        for (title, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            page.hang("- ", vec![Role::Warning.of(format!("{title}: ")), names.join("; ").into()]);
        }
        for doubt in &self.unclear {
            page.hang("- ", vec![Role::Warning.of("Not filled in: "), format!("{doubt}.").into()]);
        }
        if !self.unclear.is_empty() || !self.not_in_gradebook.is_empty() {
            page.say(here("To settle one, give the student's username or id from the gradebook, and the mark or the file, in `--overrides FILE`. If the system was misread, name it with `--from`.", "To settle one, open its row and say whose it is. If the system was misread, choose it under Course system."));
        }
        for (reason, students) in &self.skipped {
            page.warn(format!(
                "the import will skip {}, because {reason}: {}.",
                counted(students.len(), "mark"),
                students.join("; ")
            ));
        }
        if let Some((theirs, ours)) = self.maxima {
            let (theirs, ours) = (score(theirs), score(ours));
            page.warn(format!("the column is out of {theirs}, but the marks are out of {ours}."));
        }
    }
}
