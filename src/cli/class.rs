//! `fairground grade` and `fairground check`, and the files that both write.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{Check, Class, Grade};
use super::{Abort, Finished, Status, USE_FORCE, existing, if_exists, wrong_call};
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::marking::check::{Checker, show_cases};
use crate::marking::grade::{Grader, Rubric};
use crate::marking::report::{self, Mark};
use crate::marking::roster::{self, Gradebook, GradebookError, Student};
use crate::render::errors::Explanation;
use crate::render::words::listed;
use crate::session::FileFault;
use crate::system::{Console, files, monitor};
use crate::text::json_line;
use crate::work::Meter;

pub fn grade(
    args: &Grade,
    rules: Arc<Rules>,
    rules_file: Option<&Path>,
    console: &mut Console,
) -> Finished {
    let rubric = match &args.rubric {
        Some(path) => Rubric::read(files::read(path, Limit::ScriptBytes)?)
            .map_err(|errors| Abort::Errors(errors, Status::Failure))?,
        None => Rubric::default(),
    };
    if rubric.criteria().is_empty() && (args.rubric.is_some() || args.class.column.is_some()) {
        return Err(wrong_call(
            "there is nothing to give marks for",
            "give `--rubric FILE`, with at least one `expect` line",
        ));
    }
    let story = args
        .story
        .as_ref()
        .map(|path| {
            Ok::<_, Abort>(Arc::new(Story::read(files::read(path, Limit::DataFileBytes)?)?))
        })
        .transpose()?;
    let inputs = [args.rubric.as_deref(), args.story.as_deref(), rules_file];
    let job = Job::prepare(&args.class, inputs.into_iter().flatten())?;
    let explains = args.class.feedback.is_some() || args.class.gradescope.is_some();
    let grader =
        Grader { rubric: &rubric, rules, story, gradebook: job.gradebook.as_ref(), explains };
    let (marks, warnings) =
        grader.grade(&job.students, &Meter::unlimited(monitor::with_progress()))?;
    job.report(marks, warnings, console)
}

pub fn check(args: &Check, console: &mut Console) -> Finished {
    let checker = Checker::new(args.problem, args.timeout, args.run.as_deref())?;
    let job = Job::prepare(&args.class, [])?;
    let (marks, warnings) =
        checker.check(&job.students, &Meter::unlimited(monitor::with_progress()))?;
    if let [only] = &marks[..] {
        console.remark(|page| show_cases(page, only));
    }
    job.report(marks, warnings, console)
}

struct Job<'a> {
    args: &'a Class,
    students: Vec<Student>,
    gradebook: Option<Gradebook>,
    column: Option<usize>,
    notes: Vec<PathBuf>,
}

fn about(path: &Path, explanation: Explanation) -> Abort {
    wrong_call(format!("{}: {}", path.display(), explanation.message), explanation.help)
}

impl<'a> Job<'a> {
    /// Finds everything that is wrong with the call before the long work starts.
    fn prepare(args: &'a Class, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self, Abort> {
        let (mut gradebook, mut column) = (None, None);
        if let Some(path) = &args.gradebook {
            let book = Gradebook::read(&files::read_bytes(path, Limit::GradebookBytes)?).map_err(
                |error| match error {
                    GradebookError::NotText(error) => FileFault::NotText(error).at(path).into(),
                    GradebookError::Other(explanation) => about(path, explanation),
                },
            )?;
            column = args
                .column
                .as_ref()
                .map(|name| book.column(name))
                .transpose()
                .map_err(|explanation| about(path, explanation))?;
            gradebook = Some(book);
        }
        let inputs: Vec<&Path> = inputs.into_iter().chain(args.gradebook.as_deref()).collect();
        let outputs: Vec<&Path> = [&args.csv, &args.output, &args.gradescope]
            .into_iter()
            .flatten()
            .map(PathBuf::as_path)
            .collect();
        for (index, output) in outputs.iter().enumerate() {
            let mut others = inputs
                .iter()
                .chain(&outputs[..index])
                .copied()
                .chain(args.paths.iter().map(PathBuf::as_path));
            if others.any(|other| files::is_same_file(other, output)) {
                return Err(wrong_call(
                    format!("{} is named twice, and would be overwritten", output.display()),
                    "write each result to a file of its own",
                ));
            }
        }
        let ours: Vec<PathBuf> = inputs
            .iter()
            .chain(&outputs)
            .copied()
            .chain(args.feedback.as_deref())
            .map(Path::to_owned)
            .collect();
        let students = roster::gather(&args.paths, &ours, args.student.as_deref())?;
        if students.is_empty() {
            return Err(wrong_call(
                "nothing was handed in there",
                "name the class's zip, a folder with a file or folder for each student, \
                     or the files",
            ));
        }
        let names = || report::feedback_names(&students);
        let notes: Vec<PathBuf> = args
            .feedback
            .iter()
            .flat_map(|folder| names().into_iter().map(|name| folder.join(name)))
            .collect();
        if let Some(folder) =
            args.feedback.as_ref().filter(|folder| folder.exists() && !folder.is_dir())
        {
            return Err(wrong_call(
                format!("{} is a file", folder.display()),
                "`--feedback` takes a folder, and makes it if need be",
            ));
        }
        for path in outputs
            .into_iter()
            .chain(notes.iter().map(PathBuf::as_path).filter(|note| note.exists()))
        {
            files::check_can_write(path, existing(args.force))
                .map_err(|error| if_exists(error, USE_FORCE))?;
        }
        Ok(Self { args, students, gradebook, column, notes })
    }

    /// The files come first, so that a closed pipe loses none of them.
    fn report(
        &self,
        mut marks: Vec<Mark<'_>>,
        mut warnings: Vec<String>,
        console: &mut Console,
    ) -> Finished {
        let args = self.args;
        args.out_of
            .into_iter()
            .for_each(|max| marks.iter_mut().for_each(|mark| mark.scale_to(max)));
        let filled = self
            .gradebook
            .as_ref()
            .zip(self.column)
            .map(|(book, column)| book.fill(column, &marks));
        let write = |path: &Path, bytes: &[u8]| files::write(path, bytes, existing(args.force));
        if let Some(folder) = &args.feedback {
            fs::create_dir_all(folder).map_err(|error| files::write_error(folder, &error))?;
            self.notes
                .iter()
                .zip(&marks)
                .try_for_each(|(path, mark)| write(path, mark.feedback().as_bytes()))?;
        }
        args.csv.iter().try_for_each(|path| write(path, &report::csv(&marks)))?;
        args.gradescope.iter().try_for_each(|path| write(path, &report::gradescope(&marks)))?;
        args.output
            .iter()
            .zip(&filled)
            .try_for_each(|(path, filled)| write(path, &filled.bytes))?;
        if args.gradescope.is_some() && marks.len() > 1 {
            warnings.push(
                "Gradescope reads one student's results, and this file holds the whole \
                 class's. In an autograder, add `--student ID`."
                    .into(),
            );
        }

        let written: Vec<_> = [&args.csv, &args.feedback, &args.output, &args.gradescope]
            .into_iter()
            .flatten()
            .map(|path| path.display())
            .collect();
        console.report(
            || marks.iter().map(|mark| json_line(&mark.json)).collect(),
            |page| {
                report::show(page, &marks);
                filled.iter().for_each(|filled| filled.show(page));
                if !written.is_empty() {
                    page.say(format!("Wrote {}.", listed(written, "and")));
                }
            },
        );
        let unseen = filled.filter(|_| console.json);
        console.complain(|page| {
            unseen.iter().for_each(|filled| filled.show(page));
            warnings.iter().for_each(|warning| page.warn(warning));
        });
        Ok(Status::Success)
    }
}
