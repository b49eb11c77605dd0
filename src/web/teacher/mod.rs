//! The teacher's desk: setting a homework, and marking it with the same code as `grade`.

mod marking;
mod setting;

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
    memory: marking::Memory,
}

impl Office {
    pub fn new(browser: Arc<dyn Browser>) -> Self {
        let meter = Meter::unlimited(Arc::clone(&browser) as _);
        Self { meter, browser, memory: marking::Memory::default() }
    }

    fn held(&self, file: &Picked) -> Held {
        Held::new(&self.browser, file)
    }

    fn data(&self, file: &Picked) -> Done<Source> {
        Ok(self.held(file).source(Limit::DataFileBytes)?)
    }

    pub fn answer(&mut self, request: Request) -> Done<Reply> {
        Ok(match request {
            Request::ReadyMade { random } => {
                Reply::ReadyMade { goals: setting::ready_made(random, &self.meter)? }
            }
            Request::Check { draft } => {
                Reply::Check { proof: setting::check(&draft, &self.meter).0 }
            }
            Request::Adopt { draft, file } => {
                let (draft, source) =
                    setting::adopt(draft, self.held(&file).source(Limit::PageFileBytes)?)?;
                Reply::Adopt { draft, source }
            }
            Request::Publish { draft, page } => {
                Reply::Publish { handed_out: self.publish(&draft, page.as_deref())? }
            }
            Request::Sort { job, file } => self.sort(&job, &file)?,
            Request::Mark { job } => {
                Reply::Mark { results: self.with_marks(&job, |marked| Ok(marked.results()))? }
            }
            Request::Overrule { job, student, change } => self.overrule(job, &student, change)?,
            Request::Look { job, student } => Reply::Look {
                dossier: self.with_marks(&job, |marked| Ok(marked.dossier(&student)))?,
            },
            Request::Read { job, student, file } => {
                let (name, bytes) = self.with_marks(&job, |marked| marked.file(&student, file))?;
                self.browser.download(&name, &bytes);
                Reply::Read { reading: marking::view_of(&name, &bytes) }
            }
            Request::Run { job, student, file, typed, dice } => {
                let program = self.with_marks(&job, |marked| marked.program(&student, file))?;
                marking::run(&program, &typed, dice, &self.meter)
            }
            Request::Replay { job, student } => {
                Reply::Replay { steps: self.with_marks(&job, |marked| marked.steps(&student))? }
            }
            Request::Export { job, export } => {
                let (name, bytes) = self.with_marks(&job, |marked| marked.export(export))?;
                self.browser.download(&name, &bytes);
                Reply::Export
            }
        })
    }
}

#[cfg(test)]
impl Office {
    fn asks(&mut self, request: Request) -> Result<Reply, String> {
        let worded = |Trouble(lines)| lines.iter().map(super::tests::text_of).collect();
        self.answer(request).map_err(worded)
    }
}
