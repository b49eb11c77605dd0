//! The one way from a class's files to its marks, under the terminal and the page.

use super::grade::Grader;
use super::report::{self, Import, Mark};
use super::roster::{Context, Gradebook, Overrides, Roster, System, Upload};
use crate::outcome::FileError;
use crate::render::errors::Explanation;
use crate::running::Launcher;
use crate::work::{Halt, Meter};

/// All that was handed in, before the teacher's overrides.
pub struct Class {
    pub book: Option<Gradebook>,
    pub handed_in: Roster,
}

pub struct Marked<'a> {
    pub marks: Vec<Mark<'a>>,
    /// About the class as a whole.
    pub warnings: Vec<String>,
    /// The gradebook with a column filled in.
    pub import: Option<Import>,
}

impl Class {
    /// With `only`, all the files are that one student's.
    pub fn gather(
        grader: &Grader,
        uploads: &[Upload],
        book: Option<Gradebook>,
        system: Option<&'static System>,
        only: Option<&str>,
    ) -> Result<Self, FileError> {
        let (gradebook, assignment) = (book.as_ref(), grader.scheme.assignment());
        let handed_in = Roster::gather(uploads, Context { gradebook, system, only, assignment })?;
        Ok(Self { book, handed_in })
    }

    /// The students, each with what the overrides say of them.
    pub fn roster(&self, grader: &Grader, overrides: Overrides) -> Result<Roster, Explanation> {
        let mut roster = self.handed_in.clone();
        roster.apply(overrides, self.book.as_ref(), grader.scheme.criteria())?;
        Ok(roster)
    }

    /// Without a `launcher`, only Python is run.
    pub fn mark<'a>(
        &self,
        grader: &Grader,
        roster: &'a Roster,
        (column, out_of): (Option<usize>, Option<f64>),
        launcher: Option<&dyn Launcher>,
        meter: &Meter,
    ) -> Result<Marked<'a>, Halt> {
        let book = self.book.as_ref();
        let (mut marks, of_the_marks) = grader.grade(&roster.students, book, launcher, meter)?;
        report::settle(&mut marks, out_of);
        let import = book.zip(column).map(|(book, column)| Import::new(book, column, &marks));
        Ok(Marked { marks, warnings: [roster.warnings.clone(), of_the_marks].concat(), import })
    }
}
