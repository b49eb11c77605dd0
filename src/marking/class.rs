//! The one way from a class's files to its marks, under the terminal and the page.

use super::grade::Grader;
use super::report::{self, Import, Mark};
use super::roster::{Context, Gradebook, HandedIn, Overrides, Roster, System, Upload};
use crate::outcome::FileError;
use crate::render::errors::Explanation;
use crate::render::words::score;
use crate::running::Launcher;
use crate::work::{Halt, Meter};

/// All that was handed in, before the teacher's overrides.
pub struct Class {
    pub book: Option<Gradebook>,
    pub handed_in: HandedIn,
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
        let handed_in = HandedIn::gather(uploads, Context { gradebook, system, only, assignment })?;
        Ok(Self { book, handed_in })
    }

    /// The students, each with what the overrides say of them, on the scale that is written out.
    pub fn roster(
        &self,
        grader: &Grader,
        overrides: Overrides,
        out_of: Option<f64>,
    ) -> Result<Roster, Explanation> {
        let (scheme, gradebook) = (&grader.scheme, self.book.as_ref());
        let setting = Context { gradebook, assignment: scheme.assignment(), ..Context::default() };
        let mut handed_in = self.handed_in.clone();
        handed_in.hand_all_over(&overrides.owners, setting);
        let mut roster = handed_in.into_people(setting);
        roster.apply(overrides, gradebook, scheme.criteria(), out_of.unwrap_or(scheme.max()))?;
        Ok(roster)
    }

    /// The column's maximum and the marks', if they differ and the teacher has chosen no scale.
    pub fn unsettled_scale(
        &self,
        grader: &Grader,
        column: Option<usize>,
        out_of: Option<f64>,
    ) -> Option<(f64, f64)> {
        let (theirs, ours) = (self.book.as_ref()?.maximum(column?)?, grader.scheme.max());
        (out_of.is_none() && score(theirs) != score(ours)).then_some((theirs, ours))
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
        marks.iter_mut().for_each(Mark::point_out_changes);
        let import = book.zip(column).map(|(book, column)| Import::new(book, column, &marks));
        Ok(Marked { marks, warnings: [roster.warnings.clone(), of_the_marks].concat(), import })
    }
}
