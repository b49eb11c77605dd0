//! Marks as CSV, as Gradescope's `results.json`, and the names of feedback notes.

use std::collections::{HashMap, HashSet};

use serde_json::json;

use super::{Criterion, Mark};
use crate::marking::csv::{as_text, quoted_csv};
use crate::marking::roster::Student;
use crate::outcome::Attainment;
use crate::render::Page;
use crate::render::words::{rounded, score};
use crate::text::json_line;
use crate::text::typography::{revealed, visible};

const LONGEST_FILE_NAME: usize = 50;

/// Text for another system to show, whose only control character is the end of a line.
fn harmless(text: &str) -> String {
    revealed(text).chars().map(|found| if found == '\n' { found } else { visible(found) }).collect()
}

/// Whether a file that starts with this text was written by an earlier run.
pub fn is_an_export(start: &str) -> bool {
    start.replace('"', "").replace(';', ",").starts_with("student,name,status,score,max")
        || start.starts_with(super::working::HEADING)
        || (start.starts_with("{\"score\":") && start.contains("\"output\":"))
}

pub fn csv(marks: &[Mark<'_>]) -> Vec<u8> {
    let criteria = marks
        .first()
        .map_or(&[][..], |mark| &mark.criteria)
        .iter()
        .map(|criterion| as_text(&criterion.name));
    let heading = ["student", "name", "status", "score", "max"]
        .map(String::from)
        .into_iter()
        .chain(criteria)
        .chain(["notes".into()]);
    let rows = marks.iter().map(|mark| {
        let earned = |criterion: &Criterion| {
            criterion
                .points()
                .filter(|_| mark.earned.or(mark.before_hand_marking()).is_some())
                .map(score)
                .unwrap_or_default()
        };
        let (id, name) = (as_text(&mark.student.id), as_text(&mark.student.name));
        let start = [
            id,
            name,
            mark.status.word().into(),
            mark.score.map(score).unwrap_or_default(),
            score(mark.max),
        ];
        start
            .into_iter()
            .chain(mark.criteria.iter().map(earned))
            .chain([as_text(&mark.notes().join("; "))])
            .collect()
    });
    quoted_csv(std::iter::once(heading.collect()).chain(rows))
}

/// Gradescope runs once for each student. For a whole class, each test is named for its student.
pub fn gradescope(marks: &[Mark<'_>]) -> Vec<u8> {
    let tests = marks.iter().flat_map(|mark| {
        let owner =
            if marks.len() > 1 { format!("{}: ", mark.student.title()) } else { String::new() };
        mark.criteria.iter().map(move |criterion| {
            let points = criterion.points().filter(|_| mark.earned.is_some());
            let mut page = Page::default();
            criterion.explain(&mut page);
            let told = page.plain() + &criterion.reason;
            let output = if told.is_empty() { mark.remarks.join("; ") } else { told };
            let mut test = json!({
                "name": harmless(&format!("{owner}{}", criterion.name)).replace('\n', " "),
                "score": rounded(points.unwrap_or(0.0)),
                "max_score": rounded(criterion.worth),
                "output": harmless(&output),
                "output_format": "text",
            });
            if criterion.attainment != Attainment::Unknown {
                test["status"] = if criterion.is_met() { "passed" } else { "failed" }.into();
            }
            test
        })
    });
    let output = marks.iter().map(|mark| {
        let held = if mark.score.is_none() {
            "No mark could be given: the 0 is a placeholder for the teacher to review.\n"
        } else {
            ""
        };
        format!(
            "{}: {}\n{held}{}\n{}",
            mark.student.title(),
            mark.status.word(),
            mark.remarks.join("\n"),
            mark.account
        )
    });
    let results = json!({
        "score": rounded(marks.iter().filter_map(|mark| mark.score).sum()),
        "output": harmless(&output.collect::<Vec<String>>().join("\n")),
        "output_format": "text",
        "tests": tests.collect::<Vec<_>>(),
    });
    json_line(&results).into_bytes()
}

/// Each student's note is named by their id, and a namesake's by their number too.
pub fn feedback_names(students: &[Student]) -> Vec<String> {
    let mut bearers: HashMap<&str, usize> = HashMap::new();
    students.iter().for_each(|student| *bearers.entry(&student.id).or_default() += 1);
    let label = |student: &Student| {
        if bearers[&*student.id] > 1 {
            format!("{} {}", student.id, student.key)
        } else {
            student.id.clone()
        }
    };
    file_names(students.iter().map(label).collect::<Vec<String>>().iter().map(String::as_str))
}

/// A different, harmless file name for each, whatever the ids hold.
fn file_names<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let mut taken = HashSet::new();
    let name = |id: &str| {
        let safe = id.chars().map(|letter| {
            if letter.is_alphanumeric() || " -.".contains(letter) { letter } else { '_' }
        });
        let mut stem = safe
            .take(LONGEST_FILE_NAME)
            .collect::<String>()
            .trim_matches([' ', '.', '-'])
            .to_owned();
        if stem.is_empty()
            || DEVICES
                .contains(&stem.to_lowercase().trim_end_matches(|last: char| last.is_ascii_digit()))
        {
            stem.insert(0, '_');
        }
        let mut numbered = (1..).map(|copy| {
            if copy == 1 { format!("{stem}.txt") } else { format!("{stem} ({copy}).txt") }
        });
        numbered.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    ids.map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_students_text_stays_text() {
        assert_eq!(
            [as_text("=1+1"), as_text(" @cmd"), as_text("\t-2"), as_text("Ana")],
            ["'=1+1", "' @cmd", "'    -2", "Ana"]
        );
        let names = file_names(["../../etc", "Ana", "ana", "NUL", ""].into_iter());
        assert_eq!(names, ["_.._etc.txt", "Ana.txt", "ana (2).txt", "_NUL.txt", "_.txt"]);
    }
}
