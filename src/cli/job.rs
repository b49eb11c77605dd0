//! What `grade` and `check` share: reading the class from the disk, and writing its marks.

use std::fs;
use std::path::{Path, PathBuf};

use super::args::ClassArgs;
use super::outputs::Outputs;
use super::uploads::Uploads;
use super::{Abort, ExitStatus, Finished, about, existing, wrong_call};
use crate::limits::Limit;
use crate::marking::grade::{Grader, Scheme};
use crate::marking::roster::{Gradebook, Overrides, Roster, Student};
use crate::marking::{Class, Marked, report};
use crate::processes::Processes;
use crate::render::Page;
use crate::render::words::{listed, score};
use crate::running::Language;
use crate::system::{Console, files, monitor};
use crate::text::typography::revealed;
use crate::text::{has_extension, json_line};
use crate::work::Meter;

struct Job<'a> {
    args: &'a ClassArgs,
    class: Class,
    roster: Roster,
    column: Option<usize>,
    notes: Vec<PathBuf>,
}

/// `inputs` are the files that the scheme was read from.
pub fn run<'a>(
    scheme: Scheme,
    args: &'a ClassArgs,
    inputs: impl IntoIterator<Item = &'a Path>,
    console: &mut Console,
) -> Finished {
    let is_one_file =
        matches!(&args.paths[..], [only] if only.is_file() && !has_extension(only, "zip"));
    let explains = args.writes_notes() || (is_one_file && !console.json);
    let mut processes = Processes::new(args.run.as_deref(), !args.unconfined, explains)?;
    let grader = Grader::new(scheme);
    let job = monitor::abruptly(|| Job::prepare(args, inputs, &grader))?;
    // `--run` is for other languages. Where nobody used one, it is meant for the usual ones.
    processes.runs_everything = !job.roster.students.iter().any(is_in_another_language);
    let meter = Meter::unlimited(monitor::with_progress());
    let mut marked = job.class.mark(
        &grader,
        &job.roster,
        (job.column, args.out_of),
        Some(&processes),
        &meter,
    )?;
    marked.warnings.extend(processes.warnings());
    if args.gradescope.is_some() && marked.marks.len() > 1 {
        marked.warnings.push("Gradescope reads one student's results, and this file holds the whole class's. In an autograder, add `--student ID`.".into());
    }
    // The files come first, so that a closed pipe loses none of them.
    job.write(&marked)?;
    job.report(&marked, console);
    Ok(ExitStatus::Success)
}

fn is_in_another_language(student: &Student) -> bool {
    student.files.iter().filter_map(|file| Language::of(&file.path)).min() == Some(Language::Other)
}

fn read_gradebook(path: &Path, title: Option<&str>) -> Result<(Gradebook, Option<usize>), Abort> {
    let bytes = files::read_bytes(path, Limit::GradebookBytes)?;
    let book = Gradebook::read(&bytes, path)?.map_err(about(path))?;
    let column = title.map(|title| book.column(title)).transpose().map_err(about(path))?;
    Ok((book, column))
}

fn read_overrides(path: &Path) -> Result<Overrides, Abort> {
    Overrides::read(files::read(path, Limit::DataFileBytes)?.text).map_err(about(path))
}

impl<'a> Job<'a> {
    /// Finds everything that is wrong with the call before the long work starts.
    fn prepare(
        args: &'a ClassArgs,
        inputs: impl IntoIterator<Item = &'a Path>,
        grader: &Grader,
    ) -> Result<Self, Abort> {
        let read = args.gradebook.as_ref().map(|path| read_gradebook(path, args.column.as_deref()));
        let (book, column) = read.transpose()?.unzip();
        let outputs = Outputs::new(args, inputs);
        let uploads = Uploads::find(&args.paths, &|path| outputs.is_ours(path))?;
        let mut class =
            Class::gather(grader, &uploads.all, book, args.from, args.student.as_deref())?;
        if class.handed_in.submissions.is_empty() && args.gradescope.is_some() {
            // Gradescope needs its file whatever was handed in.
            class = Class::gather(grader, &uploads.all, class.book, args.from, Some("student"))?;
        }
        if class.handed_in.submissions.is_empty() {
            return Err(wrong_call(
                "nothing was handed in there",
                "name the class's zip, a folder with a file or folder for each student, or the files",
            ));
        }
        let column = column.flatten();
        if let Some((theirs, ours)) = class.unsettled_scale(grader, column, args.out_of) {
            let (theirs, ours) = (score(theirs), score(ours));
            return Err(wrong_call(
                format!("the column is out of {theirs}, but the marks are out of {ours}"),
                format!(
                    "add `--out-of {theirs}` to scale them, or `--out-of {ours}` to keep them as they are"
                ),
            ));
        }
        let path = args.overrides.as_deref();
        let overrides = path.map(read_overrides).transpose()?.unwrap_or_default();
        let roster = class.roster(grader, overrides, args.out_of);
        let mut roster = roster.map_err(about(path.unwrap_or(Path::new(""))))?;
        let notes = outputs.plan(&mut roster, &uploads.files)?;
        Ok(Self { args, class, roster, column, notes })
    }

    fn write(&self, Marked { marks, import, .. }: &Marked<'_>) -> Result<(), Abort> {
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

    fn report(&self, Marked { marks, warnings, import }: &Marked<'_>, console: &mut Console) {
        let args = self.args;
        let written = [&args.csv, &args.feedback, &args.working, &args.output, &args.gradescope];
        let written: Vec<_> = written.into_iter().flatten().map(|path| path.display()).collect();
        let summary = |page: &mut Page| {
            if args.student.is_none() {
                page.say(self.roster.provenance());
            }
            import.iter().for_each(|import| import.show(page));
        };
        console.report(
            || marks.iter().map(|mark| json_line(&mark.json())).collect(),
            |page| {
                if let [only] = &marks[..] {
                    report::show_cases(page, only);
                    if only.criteria.iter().any(|criterion| !criterion.working.is_empty()) {
                        page.block(&only.working());
                    }
                }
                report::show(page, marks);
                summary(page);
                if !written.is_empty() {
                    page.say(format!("Wrote {}.", listed(written, "and")));
                }
            },
        );
        let is_unseen = console.json && import.is_some();
        console.complain(|page| {
            if is_unseen {
                summary(page);
            }
            warnings.iter().for_each(|warning| page.warn(revealed(warning)));
        });
    }
}
