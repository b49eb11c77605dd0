//! Marking the picked files, step for step as `fairground grade` marks those on a disk.

use std::sync::Arc;

use super::overrides;
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::marking::grade::{Grader, Scheme};
use crate::marking::report::{Import, Mark};
use crate::marking::roster::{Gradebook, Holds, Origin, Roster, SYSTEMS, Upload};
use crate::marking::{self, Class};
use crate::render::errors::Explanation;
use crate::web::protocol::{ClassFiles, Folder, Job, Picked, SchemeFiles};
use crate::web::teacher::{Done, Office};
use crate::work::Meter;

/// What was read last, each with the files that it was read from.
#[derive(Default)]
pub struct Memory {
    /// It knows what it has judged, so an override or a late file marks nobody else again.
    grader: Option<(SchemeFiles, Arc<Grader>)>,
    class: Option<(ClassFiles, Arc<Class>)>,
}

pub struct Marked<'a> {
    pub job: &'a Job,
    pub scheme: &'a Scheme,
    pub roster: &'a Roster,
    pub marks: Vec<Mark<'a>>,
    pub warnings: Vec<String>,
    pub book: Option<&'a Gradebook>,
    /// The column, and the gradebook with that filled in.
    pub import: Option<(usize, Import)>,
    /// The column's maximum and that of the marks, if they differ and the teacher has not chosen.
    pub unsettled_scale: Option<(f64, f64)>,
    pub meter: &'a Meter,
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

    pub(super) fn grader(&mut self, files: &SchemeFiles) -> Done<Arc<Grader>> {
        if let Some((_, known)) = self.memory.grader.as_ref().filter(|(read, _)| read == files) {
            return Ok(Arc::clone(known));
        }
        let grader = Arc::new(Grader::new(self.scheme(files)?));
        self.memory = Memory { grader: Some((files.clone(), Arc::clone(&grader))), class: None };
        Ok(grader)
    }

    fn class(&mut self, grader: &Grader, files: &ClassFiles) -> Done<Arc<Class>> {
        if let Some((_, known)) = self.memory.class.as_ref().filter(|(read, _)| read == files) {
            return Ok(Arc::clone(known));
        }
        let all =
            || files.files.iter().chain(files.folders.iter().flat_map(|folder| &folder.files));
        Limit::ClassFiles.check(all().count())?;
        Limit::ClassBytes.check(all().map(|file| file.size).sum::<u64>())?;
        let book = files.gradebook.as_ref().map(|file| self.gradebook(file)).transpose()?;
        let folders = files.folders.iter().map(|folder| self.folder(folder));
        let uploads: Vec<Upload> =
            files.files.iter().map(|file| self.upload(file)).chain(folders).collect();
        let system = SYSTEMS.iter().find(|system| files.system.as_deref() == Some(system.word));
        let class = Arc::new(Class::gather(grader, &uploads, book, system, None)?);
        if class.handed_in.submissions.is_empty() {
            return Err(Explanation::new(
                "nothing was handed in there",
                "add the class's zip, its folder, or the students' files",
            )
            .into());
        }
        self.memory.class = Some((files.clone(), Arc::clone(&class)));
        Ok(class)
    }

    pub fn with_marks<T>(
        &mut self,
        job: &Job,
        take: impl FnOnce(Marked<'_>) -> Done<T>,
    ) -> Done<T> {
        let grader = self.grader(&job.scheme)?;
        let class = self.class(&grader, &job.class)?;
        let (scheme, book, meter) = (&grader.scheme, class.book.as_ref(), &self.meter);
        let roster = &class.roster(&grader, overrides::read(&job.overrides)?, job.out_of).map_err(
            |slip| Explanation {
                message: format!("the overrides do not fit: {}", slip.message),
                ..slip
            },
        )?;
        let column = book.map(|book| column_of(book, job, scheme)).transpose()?.flatten();
        let marking::Marked { marks, warnings, import } =
            class.mark(&grader, roster, (column, job.out_of), None, meter)?;
        let (import, unsettled_scale) =
            (column.zip(import), class.unsettled_scale(&grader, column, job.out_of));
        take(Marked { job, scheme, roster, marks, warnings, book, import, unsettled_scale, meter })
    }
}

/// The one that the teacher chose, or else the one that has the homework's title.
pub fn column_of(book: &Gradebook, job: &Job, scheme: &Scheme) -> Done<Option<usize>> {
    Ok(match (&job.column, scheme.assignment()) {
        (Some(heading), _) => Some(book.column(heading)?),
        (None, assignment) => {
            assignment.and_then(|assignment| book.column(assignment.title()).ok())
        }
    })
}

impl<'a> Marked<'a> {
    /// One who handed in nothing has none, until the teacher says something of them.
    pub fn mark_of(&self, handle: &str) -> Option<&Mark<'a>> {
        self.marks.iter().find(|mark| mark.student.handle == handle)
    }

    pub fn work_of(&self, handle: &str) -> Done<&Mark<'a>> {
        Ok(self.mark_of(handle).ok_or_else(|| Explanation::new("they handed in nothing", ""))?)
    }
}
