//! Typed and pasted lines, and the blocks that they make. A mistake costs only its own line.

use std::mem::take;
use std::sync::Arc;

use super::{Dialogue, Next, Question, Screen, hints, next_after, own_words};
use crate::language::{
    LogicalLines, Mode, Pending, SyntaxError, SyntaxFault, indent_of, script_statements,
    typed_statements,
};
use crate::outcome::{Error, Outcome};
use crate::render::words::STOP;
use crate::text::Source;

/// The statement that is being typed.
pub struct Typing {
    lines: LogicalLines,
    pending: Pending,
    /// Whether a paste began it, so that the paste's end is its end too.
    ends_with_the_paste: bool,
    /// The line that showed a forgotten bracket, until the line before it has been typed again.
    held: Option<String>,
    /// That line once it is put back, since it may well be typed again too.
    put_back: Option<String>,
}

impl Default for Typing {
    fn default() -> Self {
        Self {
            lines: LogicalLines::default(),
            pending: Pending::new(Mode::Prompt),
            ends_with_the_paste: false,
            held: None,
            put_back: None,
        }
    }
}

impl Typing {
    /// How many blocks and brackets are open.
    pub fn depth(&self) -> usize {
        self.pending.depth() + usize::from(self.lines.is_waiting())
    }

    /// Whether the editor indents its lines.
    pub fn is_indented(&self) -> bool {
        self.pending.next_indent().is_some()
    }

    /// Whether nothing is missing from an indented block.
    fn can_end(&self) -> bool {
        self.pending.is_indented()
            && !self.pending.awaits_a_body()
            && !self.lines.is_waiting()
            && self.held.is_none()
    }

    fn how_to_close(&self) -> String {
        if self.lines.is_waiting() {
            format!("A bracket or a text is open. Close it, or drop the line with {STOP}.")
        } else if self.pending.is_indented() {
            format!("A block is open. An empty line closes it, and {STOP} drops it.")
        } else {
            format!("A block was opened without `:`, so `end` closes it. {STOP} drops it.")
        }
    }

    fn what_is_missing(&self) -> String {
        if self.held.is_some() {
            format!("Type the line that was left out, or drop the block with {STOP}.")
        } else if self.pending.awaits_a_body() && !self.lines.is_waiting() {
            format!("The block needs an indented line first. {STOP} drops it.")
        } else {
            self.how_to_close()
        }
    }
}

impl Dialogue {
    /// Whether an empty line would close the open block.
    pub fn is_indenting(&self) -> bool {
        self.typing.pending.is_indented()
    }

    /// What the editor puts at the start of the next line.
    pub fn indent(&self) -> String {
        let indent = self.typing.pending.next_indent();
        indent.filter(|_| !self.typing.lines.is_in_quotes()).unwrap_or_default()
    }

    pub(super) fn lines(&mut self, text: &str, screen: &mut dyn Screen) -> Next {
        let (was_open, typed) = (self.depth() > 0, text.trim().to_lowercase());
        if typed.is_empty() && self.typing.can_end() {
            let next = self.run_pending(screen);
            return self.read_lines(next, screen);
        } else if was_open
            && !self.typing.lines.is_in_quotes()
            && ["", "help", "?"].contains(&&*typed)
        {
            screen.hint(&self.typing.what_is_missing());
            return Next::GoOn;
        }
        // Whoever types an indent after the editor's own means theirs alone.
        let own = text.strip_prefix(&self.indent()).filter(|rest| !indent_of(rest).is_empty());
        let (text, is_a_paste) = (own.unwrap_or(text), text.trim().contains('\n'));
        self.unread = text.split('\n').map(str::to_owned).collect();
        self.unread.pop_back_if(|last| is_a_paste && last.is_empty());
        self.typing.ends_with_the_paste = is_a_paste && !was_open;
        let was_indenting = self.is_indenting();
        let next = self.read_lines(Next::GoOn, screen);
        if self.depth() > 0 && (!was_open || was_indenting && !self.is_indenting()) {
            screen.hint(&self.typing.how_to_close());
        }
        next
    }

    /// Reads the lines that wait, unless `next` says that what came before them stopped.
    pub(super) fn read_lines(&mut self, mut next: Next, screen: &mut dyn Screen) -> Next {
        let is_pasted = self.unread.len() > 1 || self.typing.ends_with_the_paste;
        while next == Next::GoOn {
            next = match self.unread.pop_front() {
                Some(line) => self.physical_line(line, is_pasted, screen),
                None if take(&mut self.typing.ends_with_the_paste) && self.typing.can_end() => {
                    self.run_pending(screen)
                }
                None => break,
            };
            self.latest = screen.take_latest().or(self.latest.take());
        }
        if next != Next::Asking && self.has_unread_lines() {
            take(&mut self.unread).iter().for_each(|line| self.remember(line));
            self.drop_block();
            screen.hint("The rest of the paste was not run. Up brings it back.");
        }
        let step = self.latest.take();
        let hint = step.as_ref().and_then(|outcome| hints::next_step(outcome, &self.session.state));
        hint.into_iter().for_each(|hint| screen.hint(&hint));
        if matches!(step.as_deref(), Some(Outcome::Bank(bank)) if bank.facts.bank.over) {
            let name = self.progress.as_ref().map_or("game.jsonl", |progress| &progress.file_name);
            screen.hint(&screen.how_to_hand_in(&self.session, name));
        }
        next
    }

    fn has_unread_lines(&self) -> bool {
        self.unread.iter().any(|line| !line.trim().is_empty())
    }

    fn physical_line(&mut self, line: String, is_pasted: bool, screen: &mut dyn Screen) -> Next {
        let typing = &mut self.typing;
        if !typing.lines.is_waiting() && typing.pending.ends_before(&line) {
            self.unread.push_front(line);
            return self.run_pending(screen);
        }
        let (whole, following) = match typing.lines.is_abandoned_by(&line) {
            true => (typing.lines.finish(), Some(line)),
            false => (typing.lines.push(&line), None),
        };
        let Some(whole) = whole.map(own_words::with_plain_seeds) else { return Next::GoOn };
        let whole = if is_pasted { whole } else { typing.pending.aligned(&whole) };
        let next = self.line(&whole, screen);
        if next != Next::Refused {
            if let Some(held) = self.typing.held.take() {
                self.unread.push_front(held.clone());
                let next = self.read_lines(next, screen);
                self.typing.put_back = Some(held).filter(|_| next == Next::GoOn);
            } else if let Some(line) = following {
                self.unread.push_front(line);
            }
        } else if self.depth() > 0
            && !(is_pasted && (following.is_some() || self.has_unread_lines()))
        {
            self.leave_out(&whole, following, screen);
        } else {
            self.remember(&whole);
            if let Some(line) = following {
                self.unread.push_front(line);
                if !is_pasted {
                    self.drop_block();
                    return Next::GoOn;
                }
            }
        }
        next
    }

    fn leave_out(&mut self, refused: &str, following: Option<String>, screen: &mut dyn Screen) {
        self.finished.push(refused.trim().to_owned());
        screen.hint(&format!(
            "That line is left out. Type it again, or drop the block with {STOP}. Up brings it back."
        ));
        if following.is_some() {
            screen.hint("The line that you typed after it is kept, and will follow it.");
            self.typing.held = following;
        }
    }

    /// Adds a line to the history's next entry.
    fn remember(&mut self, line: &str) {
        self.entry.extend([if self.entry.is_empty() { "" } else { "\n" }, line.trim_end()]);
    }

    fn line(&mut self, line: &str, screen: &mut dyn Screen) -> Next {
        if self.typing.put_back.take().is_some_and(|before| before.trim() == line.trim()) {
            return Next::GoOn;
        }
        let in_block = self.depth() > 0;
        if !in_block && let Some(next) = self.own_command(line, screen) {
            self.remember(line);
            return next;
        }
        let misspelt = || in_block.then(|| self.misspelt_word(line)).flatten();
        let Some(mistake) = self.typing.pending.mistake_in(line).or_else(misspelt) else {
            self.remember(line);
            self.typing.pending.push(line);
            return if self.depth() > 0 { Next::GoOn } else { self.run_pending(screen) };
        };
        if let (SyntaxFault::NoArguments(_), Some(spec), false) =
            (&mistake.fault, mistake.command, in_block)
            && !spec.asks.is_empty()
            && line.trim().eq_ignore_ascii_case(spec.word)
        {
            // After `coupons = 25`, the word alone shows the variable.
            if self.session.has_variable(line.trim()) {
                return self.line(&format!("({})", line.trim()), screen);
            }
            self.question = Some(Question { spec, answers: Vec::new() });
            return Next::Refused;
        }
        let error = Error::syntax(&Arc::new(Source::new("", line)), mistake);
        let _ = screen.show(&Arc::new(error.into()));
        Next::Refused
    }

    fn run_pending(&mut self, screen: &mut dyn Screen) -> Next {
        let text = self.typing.pending.take();
        let next = self.run_text(&text, screen);
        let latest = screen.take_latest();
        self.take_note(&text, latest.as_deref(), screen);
        self.latest = latest.or(self.latest.take());
        next
    }

    pub(super) fn run_text(&mut self, text: &str, screen: &mut dyn Screen) -> Next {
        let source = Arc::new(Source::new("", text));
        next_after(self.session.run_typed(&source, typed_statements(text), screen))
    }

    /// A lone word might be a variable, but inside a block it would show as a slip only much later.
    fn misspelt_word(&self, line: &str) -> Option<SyntaxError> {
        script_statements(line).err()?.into_iter().find(|mistake| {
            let typed = &line[mistake.span.range()];
            matches!(
                mistake.fault,
                SyntaxFault::UnknownCommand { suggestion: Some(_), .. }
                    | SyntaxFault::KeywordCase(_)
            ) && !self.session.has_variable(typed)
                && !self.typing.pending.mentions(typed)
        })
    }
}
