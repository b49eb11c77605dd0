//! All of the prompt that needs no terminal: questions, open blocks, completion and colours.

mod abridge;
pub mod complete;
mod goals;
pub mod greeting;
pub mod highlight;
mod hints;
mod lines;
mod own_words;
mod recordings;
mod status;
mod vocabulary;

use std::collections::VecDeque;
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use abridge::Abridger;
use recordings::Stepping;

use crate::language::statements;
use crate::language::table::Spec;
use crate::outcome::{FileError, Outcome, Progress};
use crate::render::errors::Explanation;
use crate::render::{Page, Role};
use crate::replay::Replay;
use crate::session::recording::{Autosave, Recorder};
use crate::session::{Ending, Exit, Host, Session};
use crate::text::{Source, shortened};
use crate::work::{Halt, Meter};

const LONGEST_QUESTION: usize = 400;

/// What a dialogue needs from its front end, beyond what a session does.
pub trait Screen: Host {
    fn remark(&mut self, write: &mut dyn FnMut(&mut Page));

    fn complain(&mut self, write: &mut dyn FnMut(&mut Page));

    /// The outcome that was shown last, if it has not been taken yet.
    fn take_latest(&mut self) -> Option<Arc<Outcome>>;

    /// The saved game that a bare `resume` or `replay` means.
    fn last_game(&self) -> Option<PathBuf>;

    /// Whether that game is a file for the user to hand in.
    fn last_game_is_a_recording(&self) -> bool {
        false
    }

    fn open(&mut self, path: &Path) -> Result<Box<dyn BufRead>, FileError>;

    /// Replays a recording to go on with it. Gives a recorder if the file can and should grow.
    /// Gives nothing if the front end goes on with it apart from this session.
    fn reopen(
        &mut self,
        path: &Path,
        meter: Meter,
    ) -> Result<Option<(Replay, Option<Recorder>)>, FileError>;

    /// A sentence. `name` is a good one for the file.
    fn how_to_hand_in(&self, session: &Session, name: &str) -> String {
        match session.recording() {
            Some(path) => format!("Hand in {}.", path.display()),
            None => format!("`record {name}` makes the file to hand in."),
        }
    }

    fn refuse(&mut self, explanation: &Explanation) {
        self.complain(&mut |page| explanation.show(page));
    }

    fn hint(&mut self, text: &str) {
        self.remark(&mut |page| page.say(Role::Faint.of(text)));
    }
}

/// What to do after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    GoOn,
    /// It has a syntax error, so nothing ran.
    Refused,
    Failed,
    Interrupted,
    /// `input` waits for the next line.
    Asking,
    Leave,
}

fn next_after(ending: Ending) -> Next {
    match ending.early {
        None => Next::GoOn,
        Some(Exit::Asking) => Next::Asking,
        // `sys.exit` ends only the program.
        Some(Exit::Status(0)) => Next::GoOn,
        Some(Exit::Status(_)) => Next::Failed,
        Some(Exit::Quit | Exit::OutputClosed) => Next::Leave,
        Some(Exit::Halt(Halt::Interrupted)) => Next::Interrupted,
        Some(Exit::Failure | Exit::Halt(_)) => Next::Failed,
    }
}

/// A command whose input is being asked for.
struct Question {
    spec: &'static Spec,
    answers: Vec<String>,
}

pub struct Dialogue {
    pub session: Session,
    typing: lines::Typing,
    /// The lines of a paste that have not been read yet.
    unread: VecDeque<String>,
    question: Option<Question>,
    stepping: Option<Stepping>,
    /// The lines of the statement that is being typed, and the finished ones, for the history.
    entry: String,
    finished: Vec<String>,
    /// The outcome that the next hint is about.
    latest: Option<Arc<Outcome>>,
    /// How the goals stood after the last line.
    pub progress: Option<Progress>,
}

impl Dialogue {
    /// `last_game` says when the game that `resume` would bring back was played.
    pub fn begin(session: Session, last_game: Option<&str>, screen: &mut dyn Screen) -> Self {
        let dialogue = Self::without_greeting(session, screen);
        let Self { session, progress, .. } = &dialogue;
        screen.remark(&mut |page| greeting::show(page, session, progress.as_ref(), last_game));
        dialogue
    }

    pub fn without_greeting(mut session: Session, screen: &mut dyn Screen) -> Self {
        let progress = session.progress().and_then(Result::ok);
        if let Autosave::Off = session.autosave {
            session.autosave = Autosave::Wanted;
        }
        session.save(None, screen);
        Self {
            session,
            typing: lines::Typing::default(),
            unread: VecDeque::new(),
            question: None,
            stepping: None,
            entry: String::new(),
            finished: Vec::new(),
            latest: None,
            progress,
        }
    }

    /// How many blocks and brackets are open.
    pub fn depth(&self) -> usize {
        self.typing.depth()
    }

    pub fn is_stepping(&self) -> bool {
        self.stepping.is_some()
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.stepping.is_some() || self.session.question().is_some()
    }

    /// What stands in front of the cursor.
    pub fn label(&self, columns: usize) -> String {
        match (&self.question, self.depth()) {
            (Some(Question { spec, answers }), _) => format!("{} ", spec.asks[answers.len()]),
            (None, _) if self.stepping.is_some() => {
                "Enter shows the next command, and q the rest > ".into()
            }
            (None, _) if let Some(question) = self.session.question() => {
                match question.rsplit('\n').next().unwrap_or_default() {
                    "" => "? ".into(),
                    last => Role::Plain.of(shortened(last, LONGEST_QUESTION)).text().to_owned(),
                }
            }
            (None, _) if self.typing.is_indented() => "... ".into(),
            (None, 0) => status::label(&self.session.state, columns),
            (None, depth) => format!("...{} ", "  ".repeat(depth.min(4))),
        }
    }

    /// Drops an open question or block, and says whether there was one.
    pub fn cancel(&mut self, screen: &mut dyn Screen) -> bool {
        let (was_asking, was_open) = (self.is_asking(), self.depth() > 0);
        (self.question, self.stepping) = (None, None);
        self.session.answer(None, screen);
        self.unread.clear();
        self.drop_block();
        if was_open {
            screen.hint("The unfinished block is dropped. Up brings it back.");
        }
        was_asking || was_open
    }

    fn drop_block(&mut self) {
        self.typing = lines::Typing::default();
        let entry = std::mem::take(&mut self.entry);
        if !entry.trim().is_empty() {
            self.finished.push(entry);
        }
    }

    /// What is new for the history. A block is one entry.
    pub fn take_history(&mut self) -> Vec<String> {
        std::mem::take(&mut self.finished)
    }

    /// Takes what was typed, or a paste of many lines.
    pub fn submit(&mut self, text: &str, screen: &mut dyn Screen) -> Next {
        if let Some(stepping) = self.stepping.take() {
            self.step(stepping, text, screen);
            return Next::GoOn;
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let next = match self.question.take() {
            Some(question) => self.answer(question, &text, screen),
            None if self.session.question().is_some() => {
                let next = next_after(self.session.answer(Some(&text.replace('\n', " ")), screen));
                self.read_lines(next, screen)
            }
            None => self.lines(&text, screen),
        };
        self.conclude(screen);
        next
    }

    /// Runs a whole script, whose questions are answered as a typed line's are.
    pub fn run_script(&mut self, source: &Arc<Source>, screen: &mut dyn Screen) -> Next {
        self.cancel(screen);
        let next = next_after(self.session.run_typed(source, statements(source), screen));
        self.conclude(screen);
        next
    }

    /// The lines of the block that is being typed.
    pub fn unfinished(&self) -> &str {
        &self.entry
    }

    fn conclude(&mut self, screen: &mut dyn Screen) {
        if self.depth() == 0 && self.unread.is_empty() {
            self.drop_block();
        }
        self.note_goals(screen);
        // Only a question's last line stands in front of the cursor.
        if let Some((above, _)) =
            self.session.question().and_then(|question| question.rsplit_once('\n'))
        {
            screen.remark(&mut |page| page.block(above));
        }
    }

    /// Builds the whole command from the answers and runs it. A refused one is asked for again.
    fn answer(
        &mut self,
        Question { spec, mut answers }: Question,
        answer: &str,
        screen: &mut dyn Screen,
    ) -> Next {
        let answer = answer.trim().replace('\n', " ");
        if answers.is_empty() && answer.is_empty() {
            return Next::GoOn;
        }
        // An answer such as `5'8"`, or a wrong one, leaves nothing more to ask.
        let is_all = answers.len() + 1 == spec.asks.len()
            || !answer.bytes().all(|byte| byte.is_ascii_digit());
        answers.push(answer);
        if !is_all {
            self.question = Some(Question { spec, answers });
            return Next::GoOn;
        }
        let next = self.run_text(&format!("{} {}", spec.word, answers.join(" ")), screen);
        screen.take_latest();
        if next == Next::Failed {
            screen.hint("Try again, or press Enter to go back.");
            self.question = Some(Question { spec, answers: Vec::new() });
        }
        next
    }
}
