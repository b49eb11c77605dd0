//! The overrides as rows of the page, and as the file that `grade` reads.

use crate::marking::report::{as_text, quoted_csv};
use crate::marking::roster::{Adjustment, Overrides};
use crate::web::protocol::OverrideRow;

/// Row `n` of the page is on this line of the file, plus `n`.
pub const FIRST_LINE: usize = 2;

pub fn file(rows: &[OverrideRow]) -> Vec<u8> {
    let headings = ["student", "score", "adjust", "reason", "file"].map(String::from).into();
    let cells = |OverrideRow { student, score, adjust, reason, file }: &OverrideRow| {
        [student, score, adjust, reason, file]
            .map(|cell| as_text(&cell.trim().replace('\n', " ")))
            .into()
    };
    quoted_csv([headings].into_iter().chain(rows.iter().map(cells)))
}

pub fn rows(overrides: Overrides) -> Vec<OverrideRow> {
    let owners = overrides.owners.into_iter().map(|owner| OverrideRow {
        student: owner.student,
        file: owner.file,
        ..OverrideRow::default()
    });
    let marks = overrides.rows.into_iter().map(|row| OverrideRow {
        student: row.student,
        score: row.score.map(|score| score.to_string()).unwrap_or_default(),
        adjust: match row.adjust {
            Some(Adjustment::Points(points)) => format!("{points:+}"),
            Some(Adjustment::Percent(percent)) => format!("{percent:+}%"),
            None => String::new(),
        },
        reason: row.reason,
        file: String::new(),
    });
    owners.chain(marks).collect()
}
