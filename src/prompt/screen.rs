//! The terminal as a dialogue's screen.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::dialogue::Screen;
use crate::outcome::{FileError, Outcome};
use crate::render::Page;
use crate::replay::Replay;
use crate::session::recording::Recorder;
use crate::system::{ConsoleHost, RecordingFile, files, saved_games};
use crate::work::Meter;

impl Screen for ConsoleHost<'_> {
    fn remark(&mut self, write: &mut dyn FnMut(&mut Page)) {
        self.console.remark(write);
    }

    fn complain(&mut self, write: &mut dyn FnMut(&mut Page)) {
        self.console.complain(write);
    }

    fn take_latest(&mut self) -> Option<Arc<Outcome>> {
        self.latest.take()
    }

    fn last_game(&self) -> Option<PathBuf> {
        self.last_game.clone()
    }

    fn last_game_is_a_recording(&self) -> bool {
        self.last_game.as_deref().is_some_and(|game| !saved_games::holds(game))
    }

    fn open(&mut self, path: &Path) -> Result<Box<dyn BufRead>, FileError> {
        Ok(Box::new(BufReader::new(files::open(&files::at_home(path))?)))
    }

    fn reopen(
        &mut self,
        path: &Path,
        meter: Meter,
    ) -> Result<Option<(Replay, Option<Recorder>)>, FileError> {
        RecordingFile::resume(&files::at_home(path), meter).map(Some)
    }
}
