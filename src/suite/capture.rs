//! The host of one run of one test.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::TestResult;
use super::doubts::{self, ScriptLine, line_of};
use crate::limits::Limit;
use crate::outcome::{FileError, Notice, Outcome};
use crate::render;
use crate::session::{Host, Setback, Sink};
use crate::system::{RecordingFile, files};
use crate::text::Source;

pub struct Capture<'a> {
    pub result: &'a mut TestResult,
    /// What the run would write to standard output, if that is to be compared.
    pub text: Option<String>,
    pub fails_fast: bool,
    pub reached: HashSet<ScriptLine>,
}

impl Host for Capture<'_> {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.withhold(outcome);
        if outcome.is_failure() {
            self.result.fail(outcome);
        } else if let Some(text) = &mut self.text
            && Limit::ScriptBytes.check(text.len()).is_ok()
            && !matches!(&**outcome, Outcome::Print(printed) if printed.is_aside)
        {
            *text += &render::plain(outcome);
        }
        ControlFlow::Continue(())
    }

    fn withhold(&mut self, outcome: &Arc<Outcome>) {
        if let Outcome::Expect(checked) = &**outcome {
            self.result.checks += 1;
            self.reached.insert(line_of(&checked.place));
            self.result.warn(doubts::refused_for_a_slip(checked));
        }
    }

    fn notice(&mut self, notice: Notice) {
        if let Notice::Quit(way) = notice {
            self.result.warn(doubts::cut_short(&way, &self.reached));
        }
    }

    fn goes_on_after(&self, setback: Setback) -> bool {
        setback == Setback::UnmetExpectation && !self.fails_fast
    }

    fn read(&mut self, path: &Path, limit: Limit) -> Result<Source, FileError> {
        files::read(&files::at_home(path), limit)
    }

    fn create(&mut self, path: &Path) -> Result<Box<dyn Sink>, FileError> {
        Ok(Box::new(RecordingFile::create(&files::at_home(path))?))
    }
}
