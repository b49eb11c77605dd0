//! Telling what a dropped file is. One that is wrong is refused before it takes another's place.

use std::io::Read;
use std::sync::Arc;

use super::{Done, Office, about, overrides};
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::homework::{Assignment, Rubric};
use crate::limits::Limit;
use crate::marking::grade::Scheme;
use crate::marking::report::is_an_export;
use crate::marking::roster::{Context, Gradebook, Overrides, Roster};
use crate::outcome::FileFault;
use crate::render::errors::Explanation;
use crate::render::words::{counted, reason};
use crate::text::{decode_anything, has_extension};
use crate::web::opening::{FileKind, kind_of};
use crate::web::protocol::{FileSort, Picked, TeacherReply};

const FIRST_LOOK_BYTES: u64 = Limit::DataFileBytes.max();
const OVERRIDE_HEADINGS: [&str; 7] =
    ["student", "score", "adjust", "reason", "file", "version", ""];

fn sorted(sort: FileSort, about: impl Into<String>) -> Done<TeacherReply> {
    Ok(TeacherReply::Sort { sort, about: about.into(), overrides: Vec::new() })
}

fn heads_overrides(line: &str) -> bool {
    let headings = line.to_lowercase().replace('"', "");
    let mut headings = headings.split([',', ';', '\t']).map(str::trim);
    line.to_lowercase().contains("student")
        && headings.all(|heading| OVERRIDE_HEADINGS.contains(&heading))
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

    fn sort_table(&self, file: &Picked, start: &str) -> Done<TeacherReply> {
        if is_an_export(start) {
            return Err(about(file)(Explanation::new(
                "these are marks that Fairground wrote",
                "give the gradebook as your course system exports it",
            )));
        }
        let as_overrides = || {
            let rows =
                overrides::rows(Overrides::read(self.data(file)?.text).map_err(about(file))?);
            Ok(TeacherReply::Sort {
                sort: FileSort::Overrides,
                about: counted(rows.len(), "override"),
                overrides: rows,
            })
        };
        match start.lines().take(5).any(heads_overrides) {
            true => as_overrides(),
            false => sorted(
                FileSort::Gradebook,
                counted(self.gradebook(file)?.students().count(), "student"),
            ),
        }
    }

    pub(super) fn sort(&self, file: &Picked) -> Done<TeacherReply> {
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
            _ if is(&["zip"]) => {
                let unknown = Context::default();
                sorted(
                    FileSort::Download,
                    Roster::gather(&[self.upload(file)], unknown).map(|_| "")?,
                )
            }
            _ if is(&["csv", "tsv", "xlsx", "xls", "ods"]) => self.sort_table(file, &start),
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
