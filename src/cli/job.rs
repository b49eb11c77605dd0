//! What `grade` and `check` share: reading the class, and reporting its marks.

use std::fs;
use std::path::{Path, PathBuf};

use super::args::ClassArgs;
use super::outputs::Outputs;
use super::uploads::Uploads;
use super::{Abort, ExitStatus, Finished, about, existing, wrong_call};
use crate::homework::Assignment;
use crate::limits::Limit;
use crate::marking::report::{self, Import, Mark};
use crate::marking::roster::{Foreknowledge, Gradebook, Overrides, Roster};
use crate::render::Page;
use crate::render::words::listed;
use crate::system::{Console, files, monitor};
use crate::text::json_line;
use crate::text::typography::revealed;

pub struct Job<'a> {
    args: &'a ClassArgs,
    pub roster: Roster,
    pub gradebook: Option<Gradebook>,
    column: Option<usize>,
    notes: Vec<PathBuf>,
}

fn read_gradebook(path: &Path, title: Option<&str>) -> Result<(Gradebook, Option<usize>), Abort> {
    let bytes = files::read_bytes(path, Limit::GradebookBytes)?;
    let book = Gradebook::read(&bytes, path)?.map_err(about(path))?;
    let column = title.map(|title| book.column(title)).transpose().map_err(about(path))?;
    Ok((book, column))
}

impl<'a> Job<'a> {
    /// Finds everything that is wrong with the call before the long work starts.
    pub fn prepare(
        args: &'a ClassArgs,
        inputs: impl IntoIterator<Item = &'a Path>,
        assignment: Option<&Assignment>,
    ) -> Result<Self, Abort> {
        let read = args.gradebook.as_ref().map(|path| read_gradebook(path, args.column.as_deref()));
        let (gradebook, column) = read.transpose()?.unzip();
        let outputs = Outputs::new(args, inputs);
        let setting = Foreknowledge {
            gradebook: gradebook.as_ref(),
            system: args.from,
            only: args.student.as_deref(),
            assignment,
        };
        let uploads = Uploads::find(&args.paths, &|path| outputs.is_ours(path))?;
        let mut roster = Roster::gather(&uploads.all, setting)?;
        if roster.students.is_empty() && args.gradescope.is_some() {
            // Gradescope needs its file whatever was handed in.
            roster =
                Roster::gather(&uploads.all, Foreknowledge { only: Some("student"), ..setting })?;
        }
        if roster.students.is_empty() {
            return Err(wrong_call(
                "nothing was handed in there",
                "name the class's zip, a folder with a file or folder for each student, or the files",
            ));
        }
        if let Some(path) = &args.overrides {
            let overrides = Overrides::read(files::read(path, Limit::DataFileBytes)?.text);
            overrides
                .and_then(|overrides| roster.apply(overrides, gradebook.as_ref()))
                .map_err(about(path))?;
        }
        let notes = outputs.plan(&mut roster, &uploads.files)?;
        Ok(Self { args, roster, gradebook, column: column.flatten(), notes })
    }

    fn write(&self, marks: &[Mark<'_>], import: Option<&Import>) -> Result<(), Abort> {
        let args = self.args;
        let write = |path: &Path, bytes: &[u8]| files::write(path, bytes, existing(args.force));
        if let Some(folder) = &args.feedback {
            fs::create_dir_all(folder).map_err(|error| files::write_error(folder, &error))?;
            self.notes.iter().zip(marks).try_for_each(|(path, mark)| {
                files::write_among(folder, path, mark.note().as_bytes(), existing(args.force))
            })?;
        }
        args.csv.iter().try_for_each(|path| write(path, &report::csv(marks)))?;
        args.working.iter().try_for_each(|path| write(path, &report::workings(marks)))?;
        args.gradescope.iter().try_for_each(|path| write(path, &report::gradescope(marks)))?;
        args.output.iter().zip(import).try_for_each(|(path, import)| write(path, &import.bytes))?;
        Ok(())
    }

    /// The files come first, so that a closed pipe loses none of them.
    pub fn report(
        &self,
        mut marks: Vec<Mark<'_>>,
        mut warnings: Vec<String>,
        console: &mut Console,
    ) -> Finished {
        let args = self.args;
        report::settle(&mut marks, args.out_of);
        let import = monitor::abruptly(|| {
            self.gradebook
                .as_ref()
                .zip(self.column)
                .map(|(book, column)| Import::new(book, column, &marks))
        });
        self.write(&marks, import.as_ref())?;
        if args.gradescope.is_some() && marks.len() > 1 {
            warnings.push("Gradescope reads one student's results, and this file holds the whole class's. In an autograder, add `--student ID`.".into());
        }

        let written: Vec<_> =
            [&args.csv, &args.feedback, &args.working, &args.output, &args.gradescope]
                .into_iter()
                .flatten()
                .map(|path| path.display())
                .collect();
        let summary = |page: &mut Page| {
            args.student.is_none().then(|| page.say(self.roster.provenance()));
            import.iter().for_each(|import| import.show(page));
        };
        console.report(
            || marks.iter().map(|mark| json_line(&mark.json())).collect(),
            |page| {
                if let [only] = &marks[..]
                    && only.criteria.iter().any(|criterion| !criterion.working.is_empty())
                {
                    page.block(&only.working());
                }
                report::show(page, &marks);
                summary(page);
                if !written.is_empty() {
                    page.say(format!("Wrote {}.", listed(written, "and")));
                }
            },
        );
        let is_unseen = console.json && import.is_some();
        console.complain(|page| {
            is_unseen.then(|| summary(page));
            self.roster
                .warnings
                .iter()
                .chain(&warnings)
                .for_each(|warning| page.warn(revealed(warning)));
        });
        Ok(ExitStatus::Success)
    }
}
