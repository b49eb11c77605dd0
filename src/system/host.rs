//! The host of a session that runs at the console, with real files.

use std::io::{self, BufReader};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::{Console, RecordingFile, files, monitor, saved_games};
use crate::dialogue::Abridger;
use crate::limits::Limit;
use crate::outcome::{Cause, FileError, FileFault, Notice, Outcome};
use crate::render;
use crate::session::{Host, Reply, Setback, Sink};
use crate::text::has_extension;
use crate::text::{Lines, Source};

/// How long Ctrl-C may go unnoticed in a sleep, in seconds.
const LONGEST_NAP: f64 = 0.02;

pub struct ConsoleHost<'a> {
    pub console: &'a mut Console,
    pub keeps_going: bool,
    pub at_prompt: bool,
    /// The outcome that was shown last.
    pub latest: Option<Arc<Outcome>>,
    /// The saved game that was the latest when the prompt began.
    pub last_game: Option<PathBuf>,
    /// Whether standard input holds commands, and so no answers.
    pub reads_commands: bool,
    answers: Option<Lines<'static>>,
    abridger: Abridger,
}

impl<'a> ConsoleHost<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        Self {
            console,
            keeps_going: false,
            at_prompt: false,
            latest: None,
            last_game: None,
            reads_commands: false,
            answers: None,
            abridger: Abridger::default(),
        }
    }

    fn next_answer(&mut self) -> io::Result<Option<String>> {
        let lines = match &mut self.answers {
            Some(lines) => lines,
            none => none.insert(Lines::new(BufReader::new(io::stdin()), Limit::LineBytes.max())?),
        };
        Ok(lines.next_line()?.map(|line| line.text))
    }
}

impl Host for ConsoleHost<'_> {
    fn show(&mut self, outcome: &Arc<Outcome>) -> ControlFlow<()> {
        self.latest = Some(Arc::clone(outcome));
        if let Outcome::Print(printed) = &**outcome {
            if self.abridger.is_in_a_run() {
                self.console.remark(|page| self.abridger.begin(page));
            }
            return match (printed.is_aside, self.console.json) {
                (true, _) => {
                    self.console.write_aside(&printed.text);
                    ControlFlow::Continue(())
                }
                (false, true) => self.console.write(&render::json(outcome)),
                (false, false) => self.console.write(&printed.text),
            };
        }
        let shown = self.console.show(|page| self.abridger.show(page, outcome));
        if outcome.is_failure() {
            self.console.complain(|page| render::outcome(page, outcome));
        }
        if self.console.json { self.console.write(&render::json(outcome)) } else { shown }
    }

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::RunBegins if self.at_prompt => {
                self.console.remark(|page| self.abridger.begin(page))
            }
            Notice::RunBegins | Notice::RunEnds => {
                self.console.remark(|page| self.abridger.end(page))
            }
            Notice::ClearScreen => self.console.clear_screen(),
            Notice::Quit(_) => {}
            Notice::Recording(ref path) if !self.at_prompt => {
                if has_extension(path, "fair") {
                    self.console.complain(|page| render::notice(page, &notice));
                }
            }
            Notice::Recording(_) => self.console.remark(|page| render::notice(page, &notice)),
            Notice::TooLongToGrade | Notice::NotSaved(_) => {
                self.console.complain(|page| render::notice(page, &notice))
            }
        }
    }

    fn writes_json(&self) -> bool {
        self.console.json
    }

    fn now(&self) -> Option<f64> {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().ok()?;
        self.console.is_terminal().then_some(since_1970.as_secs_f64())
    }

    fn sleep(&mut self, seconds: f64) {
        let began = Instant::now();
        while self.console.is_terminal() && !monitor::interrupted() {
            let left = seconds - began.elapsed().as_secs_f64();
            let Ok(nap) = Duration::try_from_secs_f64(left.min(LONGEST_NAP)) else { break };
            std::thread::sleep(nap);
        }
    }

    fn ask(&mut self, question: &str) -> Result<Reply, Cause> {
        if self.at_prompt {
            return Ok(Reply::Later);
        } else if self.reads_commands {
            return Err(Cause::NobodyToAsk);
        }
        if !self.console.json {
            let _ = self.console.write(question);
        }
        self.console.flush();
        match monitor::abruptly(|| self.next_answer()) {
            Ok(line) => Ok(line.map_or(Reply::EndOfInput, Reply::Line)),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Err(Limit::LineBytes.into())
            }
            Err(error) => Err(FileFault::CannotRead(render::words::reason(&error))
                .at(Path::new("<stdin>"))
                .into()),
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
