//! The teacher's desk: setting a homework, and marking it with the same code as `grade`.

mod class;
mod draft;
mod overrides;
mod proof;
mod results;
mod sorting;

use std::sync::Arc;

use super::browser::{Browser, Held};
use super::protocol::{LogLine, Picked, TeacherReply as Reply, TeacherRequest as Request};
use super::transcript::lines_of;
use crate::homework::Mistake;
use crate::limits::Limit;
use crate::outcome::{Cause, Error};
use crate::render::errors::{self, Explanation};
use crate::text::Source;
use crate::work::Meter;

/// Why a request is refused, as the terminal would show it.
#[derive(serde::Serialize)]
pub struct Trouble(pub Vec<LogLine>);

type Done<T> = Result<T, Trouble>;

impl From<Vec<Error>> for Trouble {
    fn from(all: Vec<Error>) -> Self {
        Self(lines_of(|page| all.iter().for_each(|error| errors::show(page, error))))
    }
}

impl From<Vec<Mistake>> for Trouble {
    fn from(all: Vec<Mistake>) -> Self {
        all.into_iter().map(|mistake| mistake.error).collect::<Vec<Error>>().into()
    }
}

impl<C: Into<Cause>> From<C> for Trouble {
    fn from(cause: C) -> Self {
        vec![Error::unplaced(cause)].into()
    }
}

impl From<Explanation> for Trouble {
    fn from(explanation: Explanation) -> Self {
        Self(lines_of(|page| explanation.show(page)))
    }
}

fn about(file: &Picked) -> impl Fn(Explanation) -> Trouble {
    move |Explanation { message, help }| {
        Explanation::new(format!("{}: {message}", file.name), help).into()
    }
}

pub struct Office {
    browser: Arc<dyn Browser>,
    meter: Meter,
    /// What was marked last, so that an override costs no second replay.
    class: Option<class::Class>,
}

impl Office {
    pub fn new(browser: Arc<dyn Browser>) -> Self {
        Self { meter: Meter::unlimited(Arc::clone(&browser) as _), browser, class: None }
    }

    fn held(&self, file: &Picked) -> Held {
        Held::new(&self.browser, file)
    }

    fn data(&self, file: &Picked) -> Done<Source> {
        Ok(self.held(file).source(Limit::DataFileBytes)?)
    }

    pub fn answer(&mut self, request: Request) -> Done<Reply> {
        Ok(match request {
            Request::ReadyMade => Reply::ReadyMade { goals: draft::ready_made(&self.meter)? },
            Request::Check { draft } => {
                Reply::Check { checked: proof::check(&draft, &self.meter).0 }
            }
            Request::Adopt { draft, file } => {
                Reply::Adopt { draft: draft.adopt(self.data(&file)?)? }
            }
            Request::Publish { draft, page } => {
                let unsound = || {
                    Explanation::new(
                        "the homework still has mistakes",
                        "mend what is marked in the form",
                    )
                };
                let assignment = proof::check(&draft, &self.meter).1.ok_or_else(unsound)?;
                let (name, text) = match page {
                    Some(page) => (".html", assignment.inside(&page)?),
                    None => ("-teacher.toml", assignment.content.text()),
                };
                self.browser.download(&(assignment.slug() + name), text.as_bytes());
                Reply::Publish
            }
            Request::Sort { file } => self.sort(&file)?,
            Request::Mark { job } => Reply::Mark { results: self.with_marks(&job, results::of)? },
            Request::Look { job, student } => {
                let meter = self.meter.quietly(u64::MAX);
                Reply::Look {
                    dossier: self
                        .with_marks(&job, |marked| results::dossier(marked, &student, &meter))?,
                }
            }
            Request::Export { job, export } => {
                let (name, bytes) = self.with_marks(&job, |marked| marked.export(export))??;
                self.browser.download(&name, &bytes);
                Reply::Export
            }
        })
    }
}

#[cfg(test)]
mod tests;
