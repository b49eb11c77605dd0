//! Marking the picked files, step for step as `fairground grade` marks those on a disk.

use std::io::{Cursor, Write};
use std::sync::Arc;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Done, Office, overrides};
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::marking;
use crate::marking::grade::{Grader, Scheme};
use crate::marking::report::{self, Import, Mark};
use crate::marking::roster::{Gradebook, Holds, Origin, Overrides, Roster, SYSTEMS, Upload};
use crate::render::errors::Explanation;
use crate::text::decode_anything;
use crate::web::protocol::{ClassFiles, Export, Folder, Job, Picked, SchemeFiles};

/// A class before the overrides, and the files that it was read from.
pub struct Class {
    files: (SchemeFiles, ClassFiles),
    grader: Grader,
    class: marking::Class,
}

pub struct Marked<'a> {
    pub job: &'a Job,
    pub roster: &'a Roster,
    pub marks: Vec<Mark<'a>>,
    pub warnings: Vec<String>,
    pub book: Option<&'a Gradebook>,
    /// The column, and the gradebook with that filled in.
    pub import: Option<(usize, Import)>,
    /// How the files' names start.
    stem: String,
}

impl Office {
    pub(super) fn upload(&self, file: &Picked) -> Upload {
        let holds = Holds::Bytes { folder: String::new(), stored: Arc::new(self.held(file)) };
        Upload { path: file.name.clone().into(), name: file.name.clone(), holds }
    }

    fn folder(&self, Folder { name, files, empty_folders }: &Folder) -> Upload {
        let files =
            files.iter().map(|file| (file.name.clone(), Origin::File(Arc::new(self.held(file)))));
        let mut found: Vec<(String, Origin)> = files
            .chain(empty_folders.iter().map(|path| (path.clone(), Origin::EmptyFolder)))
            .collect();
        found.sort_by(|(one, _), (other, _)| one.split('/').cmp(other.split('/')));
        Upload { path: name.into(), name: name.clone(), holds: Holds::Files(found) }
    }

    fn scheme(&self, files: &SchemeFiles) -> Done<Scheme> {
        let rubric = match (&files.assignment, &files.rubric) {
            (Some(file), _) => return self.assignment(file),
            (_, Some(file)) => self.rubric(file)?,
            _ => {
                return Err(Explanation::new(
                    "there is nothing to mark by",
                    "add your assignment file, or a rubric",
                )
                .into());
            }
        };
        let rules = match &files.rules {
            Some(file) => Arc::new(Rules::read(self.data(file)?)?),
            None => Rules::built_in(),
        };
        let story = match &files.story {
            Some(file) => Arc::new(Story::read(self.data(file)?)?),
            None => Story::built_in(),
        };
        Ok(Scheme::Rubric { rubric, rules, story })
    }

    fn read_class(&self, Job { scheme, class, .. }: &Job) -> Done<Class> {
        let all =
            || class.files.iter().chain(class.folders.iter().flat_map(|folder| &folder.files));
        Limit::ClassFiles.check(all().count())?;
        Limit::ClassBytes.check(all().map(|file| file.size).sum::<u64>())?;
        let (grader, book) = (
            Grader::new(self.scheme(scheme)?),
            class.gradebook.as_ref().map(|file| self.gradebook(file)).transpose()?,
        );
        let folders = class.folders.iter().map(|folder| self.folder(folder));
        let uploads: Vec<Upload> =
            class.files.iter().map(|file| self.upload(file)).chain(folders).collect();
        let system = SYSTEMS.iter().find(|system| class.system.as_deref() == Some(system.word));
        let gathered = marking::Class::gather(&grader, &uploads, book, system, None)?;
        if gathered.handed_in.students.is_empty() {
            return Err(Explanation::new(
                "nothing was handed in there",
                "add the class's zip, its folder, or the students' files",
            )
            .into());
        }
        Ok(Class { files: (scheme.clone(), class.clone()), grader, class: gathered })
    }

    pub(super) fn with_marks<T>(
        &mut self,
        job: &Job,
        take: impl FnOnce(Marked<'_>) -> T,
    ) -> Done<T> {
        let known = self
            .class
            .take()
            .filter(|class| class.files.0 == job.scheme && class.files.1 == job.class);
        let class = known.map_or_else(|| self.read_class(job), Ok)?;
        let Class { grader, class, .. } = self.class.insert(class);
        let overrides = Overrides::read(decode_anything(&overrides::file(&job.overrides)))?;
        let (book, roster) = (class.book.as_ref(), class.roster(grader, overrides)?);
        let assignment = grader.scheme.assignment();
        let title = job.column.as_deref().or(assignment.map(|assignment| assignment.title()));
        let column = book.zip(title).map(|(book, title)| book.column(title));
        let column =
            if job.column.is_some() { column.transpose()? } else { column.and_then(Result::ok) };
        let marking::Marked { marks, warnings, import } =
            class.mark(grader, &roster, (column, job.out_of), None, &self.meter)?;
        let import = column.zip(import);
        let stem = assignment.map(|assignment| assignment.slug() + "-").unwrap_or_default();
        Ok(take(Marked { job, roster: &roster, marks, warnings, book, import, stem }))
    }
}

impl Marked<'_> {
    fn notes(&self) -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, mark) in
            report::feedback_names(&self.roster.students).into_iter().zip(&self.marks)
        {
            zip.start_file(
                name,
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )?;
            zip.write_all(mark.note().as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub fn export(self, export: Export) -> Done<(String, Vec<u8>)> {
        let no_column = || {
            Explanation::new(
                "no column is chosen",
                "add your gradebook, and choose the homework under Column",
            )
        };
        let (name, bytes) = match export {
            Export::Gradebook => ("gradebook.csv", self.import.ok_or_else(no_column)?.1.bytes),
            Export::Marks => ("marks.csv", report::csv(&self.marks)),
            Export::Notes => (
                "notes.zip",
                self.notes().map_err(|error| {
                    Explanation::new(format!("the notes cannot be packed: {error}"), "")
                })?,
            ),
            Export::Working => ("working.txt", report::workings(&self.marks)),
            Export::Overrides => ("overrides.csv", overrides::file(&self.job.overrides)),
        };
        Ok((self.stem + name, bytes))
    }
}
