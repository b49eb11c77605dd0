//! Telling what a dropped file is. One that is wrong is refused before it takes another's place.

use std::io::Read;
use std::sync::Arc;

use super::class::column_of;
use super::overrides;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::homework::{Assignment, Rubric};
use crate::limits::Limit;
use crate::marking::grade::Scheme;
use crate::marking::report::{is_a_note, is_an_export};
use crate::marking::roster::{Context, Entry, Gradebook, HandedIn};
use crate::outcome::FileFault;
use crate::render::errors::Explanation;
use crate::render::words::{code, counted, reason, some_of};
use crate::text::{decode_anything, has_extension};
use crate::web::opening::{FileKind, kind_of};
use crate::web::protocol::{FileSort, Job, Picked, TeacherReply};
use crate::web::teacher::{Done, Office, about};

const FIRST_LOOK_BYTES: u64 = Limit::DataFileBytes.max();
const NOTE_START_BYTES: u64 = 1_000;

fn sorted(sort: FileSort, about: impl Into<String>) -> Done<TeacherReply> {
    Ok(TeacherReply::Sort { sort, about: about.into(), overrides: String::new() })
}

/// A gradebook may have one such heading too, but among many others.
fn heads_overrides(line: &str) -> bool {
    let line = line.to_lowercase().replace('"', "");
    let headings: Vec<&str> = line.split([',', ';', '\t']).map(str::trim).collect();
    let is_ours = |heading: &&str| ["score", "adjust", "reason", "file", "goal"].contains(heading);
    let (ours, others): (Vec<&str>, Vec<&str>) = headings.iter().partition(|&each| is_ours(each));
    others.contains(&"student") && (ours.len() > 1 || (ours.len() == 1 && others.len() < 3))
}

impl Office {
    pub(super) fn assignment(&self, file: &Picked) -> Done<Scheme> {
        let assignment = Assignment::read(self.data(file)?, &self.meter)?;
        Scheme::of_assignment(Arc::new(assignment)).map_err(about(file))
    }

    pub(super) fn rubric(&self, file: &Picked) -> Done<Rubric> {
        let rubric = Rubric::read(self.held(file).source(Limit::PageFileBytes)?)?;
        let empty = || {
            about(file)(Explanation::new(
                "there is nothing to give marks for",
                "a rubric needs an `expect` line",
            ))
        };
        Some(rubric).filter(|rubric| !rubric.criteria.is_empty()).ok_or_else(empty)
    }

    pub(super) fn gradebook(&self, file: &Picked) -> Done<Gradebook> {
        Gradebook::read(&self.held(file).bytes(Limit::GradebookBytes)?, file.name.as_ref())?
            .map_err(about(file))
    }

    /// A seating list or half a download would pass for a gradebook, but has less than the real one.
    fn lack_in(&mut self, book: &Gradebook, job: &Job) -> Done<Option<Explanation>> {
        let Some(file) = &job.class.gradebook else { return Ok(None) };
        let Ok(loaded) = self.gradebook(file) else { return Ok(None) };
        let column = match self.grader(&job.scheme) {
            Ok(grader) => column_of(&loaded, job, &grader.scheme)?,
            Err(_) => None,
        };
        let heading = column.map(|column| loaded.heading(column));
        let is_missing = |row: &usize| book.find_exactly(&loaded.key(*row)).is_empty();
        let missing: Vec<String> =
            loaded.students().filter(is_missing).map(|row| loaded.title(row)).collect();
        let lack = match heading.filter(|heading| book.column(heading).is_err()) {
            Some(heading) => format!("it has no column {}", code(heading)),
            None if missing.is_empty() => return Ok(None),
            None => format!("it lacks {}", some_of(missing.into_iter())),
        };
        let name = &file.name;
        Ok(Some(Explanation::new(
            format!("{lack}, so {name} stays the gradebook"),
            format!("if this one is to take its place, remove {name} first"),
        )))
    }

    fn sort_table(&mut self, job: &Job, file: &Picked, start: &str) -> Done<TeacherReply> {
        if is_an_export(start) {
            return Err(about(file)(Explanation::new(
                "these are marks that Fairground wrote",
                "give the gradebook as your course system exports it",
            )));
        }
        if start.lines().take(5).any(heads_overrides) {
            let read = overrides::read(&self.data(file)?.text).map_err(about(file))?;
            let (sort, overrides) = (FileSort::Overrides, read.text());
            return Ok(TeacherReply::Sort { sort, about: String::new(), overrides });
        }
        let book = self.gradebook(file)?;
        match self.lack_in(&book, job)? {
            Some(lack) => Err(about(file)(lack)),
            None => sorted(FileSort::Gradebook, counted(book.students().count(), "student")),
        }
    }

    fn sort_zip(&self, file: &Picked) -> Done<TeacherReply> {
        let inside = HandedIn::gather(&[self.upload(file)], Context::default())?.submissions;
        let is_our_note = |entry: &Entry| {
            entry
                .first_bytes(NOTE_START_BYTES)
                .is_ok_and(|start| is_a_note(&decode_anything(&start)))
        };
        let mut files = inside.iter().flat_map(|submission| &submission.files).peekable();
        if files.peek().is_some() && files.all(is_our_note) {
            let slip =
                Explanation::new("these are notes that Fairground wrote", "add the students' work");
            return Err(about(file)(slip));
        }
        sorted(FileSort::Download, "")
    }

    pub fn sort(&mut self, job: &Job, file: &Picked) -> Done<TeacherReply> {
        Limit::ClassBytes
            .check(file.size)
            .map_err(|limit| FileFault::TooLarge(limit).at(file.name.as_ref()))?;
        let is = |extensions: &[&str]| {
            extensions.iter().any(|extension| has_extension(&file.name, extension))
        };
        let mut start = Vec::new();
        let looked = self.held(file).take(FIRST_LOOK_BYTES).read_to_end(&mut start);
        looked.map_err(|error| FileFault::CannotRead(reason(&error)).at(file.name.as_ref()))?;
        let start = decode_anything(&start);
        match kind_of(&file.name, &start) {
            _ if is(&["zip"]) => self.sort_zip(file),
            _ if is(&["csv", "tsv", "xlsx", "xls", "ods"]) => self.sort_table(job, file, &start),
            _ if is(&["html"]) && start.contains("<title>Fairground") => {
                Err(about(file)(Explanation::new(
                    "this is a page, which holds no hidden checks",
                    "mark with your own file, whose name ends in `.toml`",
                )))
            }
            FileKind::Assignment => {
                let scheme = self.assignment(file)?;
                let title = scheme.assignment().map(Assignment::title).unwrap_or_default();
                sorted(
                    FileSort::Assignment,
                    format!("{title}, {}", counted(scheme.criteria().len(), "goal")),
                )
            }
            FileKind::Story => sorted(FileSort::Story, Story::read(self.data(file)?).map(|_| "")?),
            FileKind::Rules => sorted(FileSort::Rules, Rules::read(self.data(file)?).map(|_| "")?),
            FileKind::Script => match self.rubric(file) {
                Err(_) if !is(&["rubric"]) => sorted(FileSort::Submission, ""),
                rubric => sorted(FileSort::Rubric, counted(rubric?.criteria.len(), "check")),
            },
            _ => sorted(FileSort::Submission, ""),
        }
    }
}
