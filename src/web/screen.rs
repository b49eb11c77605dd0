//! The page as a dialogue's screen. Its files are the editor's, and those that were opened in it.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, Cursor};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::browser::Browser;
use super::keeping::Tape;
use super::printing::drawn;
use super::protocol::{CodeFile, Effects};
use super::recordings;
use super::transcript::Transcript;
use crate::dialogue::{Abridger, Screen};
use crate::limits::Limit;
use crate::limits::page::{FLOOD_BYTES, FLOOD_LINES};
use crate::outcome::{Cause, Error, FileError, FileFault, Notice, Outcome};
use crate::render::errors::Explanation;
use crate::render::{self, Page, Role};
use crate::replay::{Replay, replay};
use crate::session::recording::Recorder;
use crate::session::{Host, Reply, Session, Sink};
use crate::text::{self, Source};
use crate::work::{Halt, Meter};

/// No opened file can have this name, because its brackets would be replaced.
const THIS_GAME: &str = "<this game>";

/// A longer line would be cut short on the page.
const LONGEST_OPEN_LINE: usize = 5_000;
/// The start of a longer line is shown only while the program sleeps, so that printing stays quick.
const LONGEST_LIVE_LINE: usize = 200;
/// Once a program has slept for so many seconds, what it printed before no longer counts as a flood.
const PAUSE: f64 = 1.0;

/// The file that `record` asks for. The download is taken from the tape, so this holds nothing.
struct Unwritten;

impl Sink for Unwritten {
    fn append(&mut self, _: &str) -> Result<(), FileError> {
        Ok(())
    }

    fn clear(&mut self) -> Result<(), FileError> {
        Ok(())
    }

    fn discard(self: Box<Self>) {}
}

pub struct PageScreen {
    pub browser: Arc<dyn Browser>,
    pub columns: usize,
    pub transcript: Transcript,
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// The editor's files, as they came with the latest request.
    pub code: Vec<CodeFile>,
    /// What a trial types into the program, before the student is asked.
    pub answers: VecDeque<String>,
    /// A trial's random numbers, before chance takes over.
    pub draws: VecDeque<u64>,
    /// A sheet would show the answer to a homework that is only about programming.
    pub shows_sheets: bool,
    pub tape: Tape,
    pub effects: Effects,
    /// The latest that was shown.
    pub error: Option<Error>,
    latest: Option<Arc<Outcome>>,
    abridger: Abridger,
    /// What `print` has written since its last line end.
    open_line: String,
    /// Since the last pause.
    printed_bytes: usize,
    slept: f64,
}

/// A page has no folders.
fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl PageScreen {
    pub fn new(browser: &Arc<dyn Browser>, columns: usize) -> Self {
        Self {
            browser: Arc::clone(browser),
            columns,
            transcript: Transcript::new(Arc::clone(browser)),
            files: BTreeMap::new(),
            code: Vec::new(),
            answers: VecDeque::new(),
            draws: VecDeque::new(),
            shows_sheets: true,
            tape: Tape::new(Arc::clone(browser)),
            effects: Effects::default(),
            error: None,
            latest: None,
            abridger: Abridger::default(),
            open_line: String::new(),
            printed_bytes: 0,
            slept: 0.0,
        }
    }

    pub fn code_file(&self, name: &str) -> Option<&CodeFile> {
        self.code.iter().find(|file| file.name == name)
    }

    fn bytes(&self, path: &Path) -> Result<Arc<[u8]>, FileError> {
        if path == THIS_GAME {
            return Ok(self.tape.text().as_bytes().into());
        }
        let name = name_of(path);
        let code = self.code_file(&name).map(|file| file.text.as_bytes().into());
        code.or_else(|| self.files.get(&name).cloned()).ok_or_else(|| FileFault::NotOpened.at(path))
    }

    fn write(&mut self, write: impl FnOnce(&mut Page, &mut Abridger)) {
        let mut page = Page::flowing(self.columns);
        if !self.open_line.is_empty() {
            let line = std::mem::take(&mut self.open_line);
            self.show_printed(&line);
            self.browser.show_unfinished("");
        }
        write(&mut page, &mut self.abridger);
        self.transcript.add_page(&page);
    }

    pub fn finish_line(&mut self) {
        self.write(|_, _| {});
    }

    /// Shows the last lines of a long output, and counts anew.
    pub fn pause(&mut self) {
        self.transcript.finish();
        self.printed_bytes = 0;
        self.slept = 0.0;
    }

    /// Whether the output looks as if it had no end.
    pub fn is_flooded(&self) -> bool {
        self.transcript.skipped() > FLOOD_LINES || self.printed_bytes > FLOOD_BYTES
    }

    /// The line on which `input` waits. It may have been begun by `print`.
    pub fn line_of(&self, question: &str) -> String {
        let last = question.rsplit('\n').next().unwrap_or_default();
        drawn(&format!("{}{last}", self.open_line))
    }

    pub fn echo_answer(&mut self, question: &str, answer: &str) {
        let asked = self.line_of(question);
        self.open_line.clear();
        self.browser.show_unfinished("");
        let spans = [(Role::Plain, &*asked), (Role::Value, answer)];
        self.transcript.add([spans.into_iter()].into_iter(), false);
    }

    /// The log takes only whole lines, so the start of one waits here for its rest.
    fn print(&mut self, text: &str) {
        if self.abridger.is_in_a_run() || self.open_line.len() > LONGEST_OPEN_LINE {
            self.write(|page, abridger| {
                if abridger.is_in_a_run() {
                    abridger.begin(page);
                }
            });
        }
        self.printed_bytes += text.len();
        let was_open = !self.open_line.is_empty();
        match text.rsplit_once('\n') {
            Some((whole, rest)) => {
                let lines = std::mem::replace(&mut self.open_line, rest.to_owned()) + whole;
                self.show_printed(&lines);
            }
            None => self.open_line += text,
        }
        if (was_open || !self.open_line.is_empty()) && self.open_line.len() < LONGEST_LIVE_LINE {
            self.browser.show_unfinished(&drawn(&self.open_line));
        }
    }

    fn show_printed(&mut self, lines: &str) {
        let drawn = drawn(lines);
        self.transcript.add([[(Role::Plain, &*drawn)].into_iter()].into_iter(), false);
    }
}

impl Host for PageScreen {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.latest = Some(Arc::clone(outcome));
        self.effects.reads_from_top = matches!(
            **outcome,
            Outcome::Help(_) | Outcome::Rules(_) | Outcome::Sheet(_) | Outcome::Goals(_)
        ) || matches!(&**outcome, Outcome::Bank(bank) if bank.facts.bank.over);
        if let Outcome::Error(refused) = &**outcome {
            let Error { place, cause, .. } = &refused.error;
            // To stop one's own program is no mistake.
            if matches!(cause, Cause::Halt(Halt::Interrupted)) && place.source.is_python() {
                self.hint(&format!("Stopped at line {} of {}.", place.line(), place.source.name));
                return ControlFlow::Continue(());
            }
            self.error = Some(refused.error.clone());
        }
        if let Outcome::Print(printed) = &**outcome {
            self.print(&printed.text);
            return if self.is_flooded() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            };
        }
        if matches!(**outcome, Outcome::Sheet(_)) && !self.shows_sheets {
            self.refuse(&Explanation::new(
                "this homework has no sheets",
                "Goals says what each program has to do",
            ));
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
        if let Notice::ClearScreen = notice {
            self.open_line.clear();
            self.transcript.clear_screen();
            return self.pause();
        }
        if let Notice::NotSaved(_) = notice {
            self.effects.is_too_long = true;
            self.browser.set_stopped(true);
        }
        self.write(|page, abridger| match notice {
            Notice::RunBegins => abridger.begin(page),
            Notice::RunEnds => abridger.end(page),
            // A download does not grow as a file does, and is announced when it is whole.
            Notice::Recording(_) | Notice::NotSaved(_) => {}
            _ => render::notice(page, &notice),
        });
    }

    fn now(&self) -> Option<f64> {
        self.browser.now()
    }

    /// A worker cannot be put to sleep and still hear Stop, so it watches the clock.
    fn sleep(&mut self, seconds: f64) {
        self.browser.show_unfinished(&drawn(&self.open_line));
        self.slept += seconds;
        if self.slept >= PAUSE {
            self.pause();
        }
        let Some(began) = self.now() else { return };
        while self.now().is_some_and(|now| now < began + seconds) && !self.browser.interrupted() {}
    }

    fn ask(&mut self, question: &str) -> Result<Reply, Cause> {
        let Some(answer) = self.answers.pop_front() else { return Ok(Reply::Later) };
        self.print(question);
        self.echo_answer("", &answer);
        Ok(Reply::Line(answer))
    }

    /// The code may have changed since the trial, and want a smaller die.
    fn draw(&mut self, among: u64) -> Option<u64> {
        self.draws.pop_front().filter(|&drawn| drawn < among)
    }

    fn keeps_file(&self, name: &str) -> bool {
        self.code_file(name).is_some()
    }

    fn read(&mut self, path: &Path, limit: Limit) -> Result<Source, FileError> {
        let bytes = self.bytes(path)?;
        limit.check(bytes.len()).map_err(|limit| FileFault::TooLarge(limit).at(path))?;
        let text = text::decode(&bytes).map_err(|error| FileFault::NotText(error).at(path))?;
        Ok(Source::new(name_of(path), text))
    }

    fn create(&mut self, _: &Path) -> Result<Box<dyn Sink>, FileError> {
        Ok(Box::new(Unwritten))
    }

    fn create_saved_game(&mut self) -> Result<(PathBuf, Box<dyn Sink>), FileError> {
        self.tape.clear()?;
        Ok((PathBuf::new(), Box::new(self.tape.clone())))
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
        Some(THIS_GAME.into())
    }

    fn how_to_hand_in(&self, _: &Session, _: &str) -> String {
        "Download recording makes the file to hand in.".into()
    }

    fn open(&mut self, path: &Path) -> Result<Box<dyn BufRead>, FileError> {
        Ok(Box::new(Cursor::new(self.bytes(path)?)))
    }

    fn reopen(
        &mut self,
        path: &Path,
        meter: Meter,
    ) -> Result<Option<(Replay, Option<Recorder>)>, FileError> {
        if path == THIS_GAME {
            self.hint(
                "This work is saved as you play, and is all here. My work lists your other games.",
            );
            return Ok(None);
        }
        let bytes = self.bytes(path)?;
        let replayed = replay(&*bytes, meter, &mut drop);
        let (None, Some(session)) = (&replayed.finding, &replayed.session) else {
            return Ok(Some((replayed, None)));
        };
        self.effects.elsewhere = Some(recordings::opened(&bytes, session));
        Ok(None)
    }
}
