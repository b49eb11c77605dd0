//! All of the prompt that needs no terminal: questions, open blocks, completion and colours.

mod abridge;
pub mod complete;
pub mod highlight;
mod hints;
mod own_words;
mod recordings;
mod status;

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use abridge::Abridger;
use recordings::Stepping;

use crate::interpreter::Value;
use crate::language::table::Spec;
use crate::language::{Joiner, Mode, Pending, SyntaxError, SyntaxFault};
use crate::outcome::{Error, FileError, Outcome};
use crate::render::errors::Explanation;
use crate::render::{Page, Role, styled};
use crate::replay::Replay;
use crate::session::recording::{Autosave, Recorder};
use crate::session::{Exit, Host, Session};
use crate::text::Source;
use crate::work::{Halt, Meter};

const HOW_BLOCKS_END: &str = "A block is open. `end` closes it, and Ctrl-C drops it.";

/// What a dialogue needs from its front end, beyond what a session does.
pub trait Screen: Host {
    fn remark(&mut self, write: &mut dyn FnMut(&mut Page));

    fn complain(&mut self, write: &mut dyn FnMut(&mut Page));

    /// The outcome that was shown last, if it has not been taken yet.
    fn take_latest(&mut self) -> Option<Arc<Outcome>>;

    /// The saved game that a bare `resume` or `replay` means.
    fn last_game(&self) -> Option<PathBuf>;

    fn open(&mut self, path: &Path) -> Result<Box<dyn BufRead>, FileError>;

    /// Replays a recording to go on with it. Gives a recorder if the file can and should grow.
    fn reopen(
        &mut self,
        path: &Path,
        meter: Meter,
    ) -> Result<(Replay, Option<Recorder>), FileError>;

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
    Failed,
    Interrupted,
    Leave,
}

/// A command whose input is being asked for.
struct Question {
    spec: &'static Spec,
    answers: Vec<String>,
}

pub struct Dialogue {
    pub session: Session,
    joiner: Joiner,
    pending: Pending,
    question: Option<Question>,
    stepping: Option<Stepping>,
    /// The lines of the statement that is being typed, and the finished ones, for the history.
    entry: String,
    finished: Vec<String>,
    /// What `_` was last set to.
    previous: Option<Value>,
}

impl Dialogue {
    /// `last_game` says when the game that `resume` would bring back was played.
    pub fn begin(mut session: Session, last_game: Option<&str>, screen: &mut dyn Screen) -> Self {
        let state = &session.state;
        let begun = state.game.is_under_way() || state.game.is_over();
        screen.remark(&mut |page| {
            page.say(styled![Role::Heading.of("Welcome to Fairground!"), Role::Faint.of(format!(" (seed {})", state.seed.as_str()))]);
            page.say(match state.adventure_under_way() {
                Some(_) => "Type `look` to see where your adventure stands, or `help`.",
                None if begun => "Type `status` to see where your game stands, or `help`.",
                None => "Type `roll` to start the dice game, or `help` to see what else there is.",
            });
            if let Some(when) = last_game.filter(|_| state.is_unplayed()) {
                page.say(format!("Your last game, from {when}, is saved. `resume` brings it back, and `record game.jsonl` then makes the file to hand in."));
            }
        });
        session.autosave = Autosave::Wanted;
        session.save(None, screen);
        let (joiner, pending, question, stepping, entry, finished, previous) = Default::default();
        Self { session, joiner, pending, question, stepping, entry, finished, previous }
    }

    /// How many blocks and brackets are open.
    pub fn depth(&self) -> usize {
        self.pending.depth() + usize::from(self.joiner.is_waiting())
    }

    pub fn is_stepping(&self) -> bool {
        self.stepping.is_some()
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.stepping.is_some()
    }

    /// What stands in front of the cursor.
    pub fn label(&self, columns: usize) -> String {
        match (&self.question, self.depth()) {
            (Some(Question { spec, answers }), _) => format!("{} ", spec.asks[answers.len()]),
            (None, _) if self.stepping.is_some() => {
                "Enter shows the next command, and q the rest > ".into()
            }
            (None, 0) => status::label(&self.session.state, columns),
            (None, depth) => format!("...{} ", "  ".repeat(depth.min(4))),
        }
    }

    /// Drops an open question or block, and says whether there was one.
    pub fn cancel(&mut self, screen: &mut dyn Screen) -> bool {
        let (was_asking, was_open) = (self.is_asking(), self.depth() > 0);
        (self.question, self.stepping) = (None, None);
        self.drop_block();
        if was_open {
            screen.hint("The unfinished block is dropped. Up brings it back.");
        }
        was_asking || was_open
    }

    fn drop_block(&mut self) {
        (self.joiner, self.pending) = Default::default();
        self.finished
            .extend(Some(std::mem::take(&mut self.entry)).filter(|entry| !entry.trim().is_empty()));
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
            None if self.depth() > 0
                && ["", "help", "?"].contains(&&*text.trim().to_lowercase()) =>
            {
                screen.hint(if self.joiner.is_waiting() {
                    "A bracket is open. Close it, or drop the line with Ctrl-C."
                } else {
                    HOW_BLOCKS_END
                });
                Next::GoOn
            }
            None => self.lines(&text, screen),
        };
        if self.depth() == 0 {
            self.drop_block();
        }
        next
    }

    fn lines(&mut self, text: &str, screen: &mut dyn Screen) -> Next {
        let (before, mut lines, mut step) = (self.entry.len(), text.lines(), None);
        self.entry.extend([if before > 0 { "\n" } else { "" }, text.trim_end()]);
        let next = lines.by_ref().find_map(|line| {
            let each = self.joiner.push(line).map(|whole| {
                let whole = own_words::with_plain_seeds(whole);
                let (next, latest) = (self.line(&whole, screen), screen.take_latest());
                self.take_note(&whole, latest.as_deref(), screen);
                step = latest.or(step.take());
                next
            });
            each.into_iter().find(|&next| next != Next::GoOn)
        });
        if matches!(next, Some(Next::Failed | Next::Interrupted))
            && lines.any(|line| !line.trim().is_empty())
        {
            self.drop_block();
            screen.hint("The rest of the paste was not run.");
        } else if next == Some(Next::Failed) && self.depth() > 0 && !text.contains('\n') {
            self.entry.truncate(before);
        }
        step.and_then(|outcome| hints::next_step(&outcome, &self.session.state))
            .into_iter()
            .for_each(|step| screen.hint(&step));
        next.unwrap_or(Next::GoOn)
    }

    fn line(&mut self, line: &str, screen: &mut dyn Screen) -> Next {
        let in_block = self.pending.depth() > 0;
        if let Some(next) = (!in_block).then(|| self.own_command(line, screen)).flatten() {
            return next;
        }
        let misspelt = || self.misspelt_command(line).filter(|_| in_block);
        let Some(mistake) = self.pending.mistake_in(line, Mode::Prompt).or_else(misspelt) else {
            self.pending.push(line, Mode::Prompt);
            return if self.pending.depth() > 0 { Next::GoOn } else { self.run_pending(screen) };
        };
        if let (SyntaxFault::NoArguments(_), Some(spec), false) =
            (&mistake.fault, mistake.command, in_block)
            && !spec.asks.is_empty()
            && line.trim().eq_ignore_ascii_case(spec.word)
        {
            self.question = Some(Question { spec, answers: Vec::new() });
            return Next::Failed;
        }
        let error = Error::syntax(&Arc::new(Source::new("", line)), mistake);
        let _ = screen.show(&Arc::new(error.into()));
        if in_block {
            screen.hint("That line is left out. Type it again, or drop the block with Ctrl-C.");
        }
        Next::Failed
    }

    /// A lone word might be a variable, but inside a block it would show as a slip only much later.
    fn misspelt_command(&self, line: &str) -> Option<SyntaxError> {
        self.pending.mistake_in(line, Mode::Script).filter(|mistake| match &mistake.fault {
            SyntaxFault::UnknownCommand { typed, suggestion: Some(_) } => {
                !self.session.variables().any(|(name, _)| name.as_str().eq_ignore_ascii_case(typed))
                    && !self.pending.mentions(typed)
            }
            _ => false,
        })
    }

    fn run_pending(&mut self, screen: &mut dyn Screen) -> Next {
        let (text, parsed) = self.pending.take();
        match self.session.run(&Arc::new(Source::new("", text)), parsed, screen).early {
            None => Next::GoOn,
            Some(Exit::Quit | Exit::OutputClosed) => Next::Leave,
            Some(Exit::Halt(Halt::Interrupted)) => Next::Interrupted,
            Some(Exit::Failure | Exit::Halt(_)) => Next::Failed,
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
        self.pending.push(&format!("{} {}", spec.word, answers.join(" ")), Mode::Prompt);
        let next = self.run_pending(screen);
        screen.take_latest();
        if next == Next::Failed {
            screen.hint("Try again, or press Enter to go back.");
            self.question = Some(Question { spec, answers: Vec::new() });
        }
        next
    }
}
