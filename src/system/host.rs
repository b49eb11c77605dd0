//! The host of a session that runs at the console, with real files.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Console, RecordingFile, files, saved_games};
use crate::limits::Limit;
use crate::render::words::counted;
use crate::render::{self, Role};
use crate::session::{FileError, Host, Notice, Outcome, Setback, Sink};
use crate::text::Source;

/// How many rolls are shown from each end of a long `roll until` at the prompt.
const ROLLS_AT_EACH_END: usize = 6;

pub struct ConsoleHost<'a> {
    pub console: &'a mut Console,
    pub keeps_going: bool,
    pub at_prompt: bool,
    /// The outcome that was shown last.
    pub latest: Option<Arc<Outcome>>,
    /// The saved game that was the latest when the prompt began.
    pub last_game: Option<PathBuf>,
    run: Option<Run>,
}

#[derive(Default)]
struct Run {
    rolls: usize,
    held_back: VecDeque<Arc<Outcome>>,
}

impl<'a> ConsoleHost<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        Self {
            console,
            keeps_going: false,
            at_prompt: false,
            latest: None,
            last_game: None,
            run: None,
        }
    }

    fn end_run(&mut self) {
        let Some(Run { rolls, held_back }) = self.run.take() else { return };
        self.console.remark(|page| {
            if let skipped @ 1.. = rolls.saturating_sub(ROLLS_AT_EACH_END + held_back.len()) {
                page.say(Role::Faint.of(format!("... {} ...", counted(skipped, "more roll"))));
            }
            held_back.iter().for_each(|outcome| render::outcome(page, outcome));
        });
    }
}

impl Host for ConsoleHost<'_> {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.latest = Some(Arc::clone(outcome));
        // A function in the condition may show something of its own.
        if !matches!(**outcome, Outcome::Roll(_)) && self.run.is_some() {
            self.notice(Notice::RunBegins);
        } else if let Some(run) = &mut self.run {
            run.rolls += 1;
            if run.rolls > ROLLS_AT_EACH_END {
                run.held_back.push_back(Arc::clone(outcome));
                run.held_back.drain(..run.held_back.len().saturating_sub(ROLLS_AT_EACH_END));
                return ControlFlow::Continue(());
            }
        }
        if outcome.is_failure() {
            self.console.complain(|page| render::outcome(page, outcome));
        }
        match self.console.json {
            true => self.console.write(&render::json(outcome)),
            false if outcome.is_failure() => ControlFlow::Continue(()),
            false => self.console.show(|page| render::outcome(page, outcome)),
        }
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::RunBegins => {
                self.end_run();
                self.run = (self.at_prompt && !self.console.json).then(Run::default)
            }
            Notice::RunEnds => self.end_run(),
            Notice::Quit(_) => {}
            Notice::Recording(ref path) if !self.at_prompt => {
                if files::has_extension(path, "fair") {
                    self.console.complain(|page| render::notice(page, &notice));
                }
            }
            Notice::Recording(_) => self.console.remark(|page| render::notice(page, &notice)),
            Notice::TooLongToGrade | Notice::NotSaved(_) => {
                self.console.complain(|page| render::notice(page, &notice))
            }
        }
    }

    fn goes_on_after(&self, _: Setback) -> bool {
        self.keeps_going
    }

    fn read(&mut self, path: &Path, limit: Limit) -> Result<Source, FileError> {
        files::read(&files::at_home(path), limit)
    }

    fn create(&mut self, path: &Path) -> Result<Box<dyn Sink>, FileError> {
        Ok(Box::new(RecordingFile::create(&files::at_home(path))?))
    }

    fn create_saved_game(&mut self) -> Result<(PathBuf, Box<dyn Sink>), FileError> {
        saved_games::create().map(|(path, file)| (path, Box::new(file) as _))
    }
}
