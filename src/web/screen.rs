//! The page as a dialogue's screen. Its files are those that were opened in it.

use std::collections::BTreeMap;
use std::io::{BufRead, Cursor};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::transcript::{Browser, Transcript};
use crate::dialogue::{Abridger, Screen};
use crate::limits::Limit;
use crate::outcome::{Cause, FileError, FileFault, Notice, Outcome, Printed};
use crate::render::scripting::printed_text;
use crate::render::{self, Page};
use crate::replay::{Replay, replay};
use crate::session::recording::Recorder;
use crate::session::{Host, Reply, Sink};
use crate::text::{self, Source};
use crate::work::Meter;

/// No opened file can have this name, because its brackets would be replaced.
const LAST_GAME: &str = "<last game>";

/// A longer line would be cut short on the page.
const LONGEST_OPEN_LINE: usize = 5_000;

/// A recording in memory, which the session writes and the page reads.
#[derive(Clone)]
pub struct Tape {
    pub name: String,
    text: Arc<Mutex<String>>,
    limit: Limit,
}

impl Tape {
    fn new(name: String, limit: Limit) -> Self {
        Self { name, text: Arc::default(), limit }
    }

    pub fn named(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }
    }

    pub fn text(&self) -> MutexGuard<'_, String> {
        self.text.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for Tape {
    fn append(&mut self, more: &str) -> Result<(), FileError> {
        let mut text = self.text();
        let fits = self.limit.check(text.len() + more.len());
        fits.map_err(|limit| FileFault::TooLarge(limit).at(self.name.as_ref()))?;
        text.push_str(more);
        Ok(())
    }

    fn clear(&mut self) -> Result<(), FileError> {
        self.text().clear();
        Ok(())
    }

    fn discard(self: Box<Self>) {
        self.text().clear();
    }
}

pub struct PageScreen {
    pub columns: usize,
    pub transcript: Transcript,
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// What `record` has asked for.
    pub download: Option<Tape>,
    pub saved: Option<Tape>,
    pub earlier_games: usize,
    last_game: Option<Arc<[u8]>>,
    latest: Option<Arc<Outcome>>,
    abridger: Abridger,
    /// What `print` has written since its last line end.
    open_line: String,
}

/// A page has no folders.
fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl PageScreen {
    pub fn new(browser: Arc<dyn Browser>, columns: usize, last_game: Option<String>) -> Self {
        Self {
            columns,
            transcript: Transcript::new(browser),
            files: BTreeMap::new(),
            download: None,
            saved: None,
            earlier_games: 0,
            last_game: last_game.map(|text| text.into_bytes().into()),
            latest: None,
            abridger: Abridger::default(),
            open_line: String::new(),
        }
    }

    /// Leaves the saved game as it is, for `resume`. Says whether there was one.
    pub fn put_game_aside(&mut self) -> bool {
        let Some(saved) = self.saved.take() else { return false };
        self.last_game = Some(saved.text().as_bytes().into());
        self.earlier_games += 1;
        true
    }

    fn bytes(&self, path: &Path) -> Result<Arc<[u8]>, FileError> {
        let found = if path == LAST_GAME {
            self.last_game.as_ref()
        } else {
            self.files.get(&name_of(path))
        };
        found.cloned().ok_or_else(|| FileFault::NotOpened.at(path))
    }

    fn write(&mut self, write: impl FnOnce(&mut Page, &mut Abridger)) {
        let mut page = Page::new(self.columns);
        if !self.open_line.is_empty() {
            page.block(&std::mem::take(&mut self.open_line));
        }
        write(&mut page, &mut self.abridger);
        self.transcript.add_page(&page);
    }

    pub fn finish_line(&mut self) {
        self.write(|_, _| {});
    }

    /// The log takes only whole lines, so the start of one waits here for its rest.
    fn print_onto_line(&mut self, printed: &Printed) {
        let mut text = std::mem::take(&mut self.open_line) + &printed_text(printed);
        text.extend(printed.end.is_none().then_some('\n'));
        match text.rsplit_once('\n') {
            Some((whole, rest)) => {
                self.write(|page, _| page.block(whole));
                self.open_line = rest.to_owned();
            }
            None => self.open_line = text,
        }
    }
}

impl Host for PageScreen {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.latest = Some(Arc::clone(outcome));
        if let Outcome::Print(printed) = &**outcome
            && (printed.end.is_some() || !self.open_line.is_empty())
        {
            if self.open_line.len() > LONGEST_OPEN_LINE {
                self.finish_line();
            }
            self.print_onto_line(printed);
            return ControlFlow::Continue(());
        }
        self.write(|page, abridger| {
            abridger.show(page, outcome);
            if outcome.is_failure() {
                render::outcome(page, outcome);
            }
        });
        ControlFlow::Continue(())
    }

    fn notice(&mut self, notice: Notice) {
        self.write(|page, abridger| match notice {
            Notice::RunBegins => abridger.begin(page),
            Notice::RunEnds => abridger.end(page),
            // A download does not grow as a file does, and is announced when it is whole.
            Notice::Recording(_) => {}
            _ => render::notice(page, &notice),
        });
    }

    fn takes_warnings(&self) -> bool {
        true
    }

    fn ask(&mut self, _: &str) -> Result<Reply, Cause> {
        Ok(Reply::Later)
    }

    fn read(&mut self, path: &Path, limit: Limit) -> Result<Source, FileError> {
        let bytes = self.bytes(path)?;
        limit.check(bytes.len()).map_err(|limit| FileFault::TooLarge(limit).at(path))?;
        let text = text::decode(&bytes).map_err(|error| FileFault::NotText(error).at(path))?;
        Ok(Source::new(name_of(path), text))
    }

    fn create(&mut self, path: &Path) -> Result<Box<dyn Sink>, FileError> {
        Ok(Box::new(self.download.insert(Tape::new(name_of(path), Limit::RecordingBytes)).clone()))
    }

    fn create_saved_game(&mut self) -> Result<(PathBuf, Box<dyn Sink>), FileError> {
        self.put_game_aside();
        let tape = self.saved.insert(Tape::new("the game".into(), Limit::PageFileBytes));
        Ok((PathBuf::new(), Box::new(tape.clone())))
    }
}

impl Screen for PageScreen {
    fn remark(&mut self, write: &mut dyn FnMut(&mut Page)) {
        self.write(|page, _| write(page));
    }

    fn complain(&mut self, write: &mut dyn FnMut(&mut Page)) {
        self.remark(write);
    }

    fn take_latest(&mut self) -> Option<Arc<Outcome>> {
        self.latest.take()
    }

    fn last_game(&self) -> Option<PathBuf> {
        self.last_game.as_ref().map(|_| LAST_GAME.into())
    }

    fn open(&mut self, path: &Path) -> Result<Box<dyn BufRead>, FileError> {
        Ok(Box::new(Cursor::new(self.bytes(path)?)))
    }

    fn reopen(
        &mut self,
        path: &Path,
        meter: Meter,
    ) -> Result<(Replay, Option<Recorder>), FileError> {
        Ok((replay(self.open(path)?, meter, &mut drop), None))
    }
}
