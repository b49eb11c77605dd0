//! Typed and pasted lines, and the blocks that they make. A mistake costs only its own line.

use std::mem::take;
use std::sync::Arc;

use super::{Dialogue, Next, Screen, hints, next_after, own_words};
use crate::language::{
    INDENT, Indented, Mode, Pending, SyntaxError, SyntaxFault, indent_of, is_an_arm,
};
use crate::outcome::{Error, Outcome};
use crate::render::words::STOP;
use crate::text::Source;

/// How the open block is being typed.
#[derive(Default)]
pub struct Typing {
    /// Its whole lines, for as long as they read as Python. After an `end`, `Pending` has them.
    indented: Vec<String>,
    /// Whether it began with a colon, so that the editor indents.
    pub indents: bool,
    /// The line that showed a forgotten bracket, until the line before it has been typed again.
    held: Option<String>,
    /// That line once it is put back, since it may well be typed again too.
    put_back: Option<String>,
}

impl Typing {
    fn text_with(&self, line: &str) -> String {
        self.indented.iter().flat_map(|line| [line, "\n"]).chain([line]).collect()
    }

    fn reading_with(&self, line: &str) -> Indented {
        Indented::read(&self.text_with(line))
    }

    /// An `else` that was typed at the editor's indent moves out to its `if`.
    fn aligned(&self, line: &str) -> String {
        let fits = |line: &String| self.reading_with(line).mistake().is_none();
        let before = self.reading_with("");
        let indents =
            [indent_of(line)].into_iter().chain(before.headings()).filter(|_| is_an_arm(line));
        indents
            .map(|indent| [indent, line.trim_start()].concat())
            .find(fits)
            .unwrap_or_else(|| line.to_owned())
    }
}

impl Dialogue {
    /// Whether an empty line would close the open block.
    pub fn is_indenting(&self) -> bool {
        !self.block.indented.is_empty()
    }

    /// What the editor puts at the start of the next line.
    pub fn indent(&self) -> String {
        match self.block.indents {
            _ if self.joiner.is_in_quotes() => String::new(),
            true if self.is_indenting() => self.block.reading_with("").next_indent(),
            true => INDENT.repeat(self.pending.depth()),
            false => String::new(),
        }
    }

    fn how_to_close(&self) -> String {
        match self.is_indenting() {
            _ if self.joiner.is_waiting() => {
                format!("A bracket or a text is open. Close it, or drop the line with {STOP}.")
            }
            true => format!("A block is open. An empty line closes it, and {STOP} drops it."),
            false => format!("A block is open. `end` closes it, and {STOP} drops it."),
        }
    }

    pub(super) fn lines(&mut self, text: &str, screen: &mut dyn Screen) -> Next {
        let (was_open, typed) = (self.depth() > 0, text.trim().to_lowercase());
        if typed.is_empty()
            && self.is_indenting()
            && !self.joiner.is_waiting()
            && self.block.held.is_none()
            && !self.block.reading_with("").awaits_a_body()
        {
            return self.run_indented(screen);
        } else if was_open && !self.joiner.is_in_quotes() && ["", "help", "?"].contains(&&*typed) {
            screen.hint(&match &self.block.held {
                Some(_) => {
                    format!("Type the line that was left out, or drop the block with {STOP}.")
                }
                None if self.block.reading_with("").awaits_a_body() => {
                    format!("The block needs an indented line first. {STOP} drops it.")
                }
                None => self.how_to_close(),
            });
            return Next::GoOn;
        }
        // Whoever types an indent after the editor's own means theirs alone.
        let own = text.strip_prefix(&self.indent()).filter(|rest| !indent_of(rest).is_empty());
        let (text, is_a_paste) = (own.unwrap_or(text), text.trim().contains('\n'));
        if is_a_paste && !was_open && Indented::read(text).looks_like_python() {
            self.remember(text.trim_end());
            self.block.indented = vec![own_words::with_plain_seeds(text.to_owned())];
            return self.run_indented(screen);
        }
        self.unread = text.split('\n').map(str::to_owned).collect();
        self.unread.pop_back_if(|last| is_a_paste && last.is_empty());
        let next = self.go_on_with_paste(Next::GoOn, screen);
        if !was_open && self.depth() > 0 {
            screen.hint(&self.how_to_close());
        }
        next
    }

    /// Reads the lines that wait, unless `next` says that the one before them stopped.
    pub(super) fn go_on_with_paste(&mut self, mut next: Next, screen: &mut dyn Screen) -> Next {
        let (mut step, is_a_paste) = (None, self.unread.len() > 1);
        while next == Next::GoOn
            && let Some(line) = self.unread.pop_front()
        {
            let mut wholes = self.joiner.push(&line).map(own_words::with_plain_seeds);
            let Some(whole) = wholes.next() else { continue };
            // Two lines come out, or one and the start of another, only after a forgotten bracket.
            let following = wholes.next().or_else(|| self.joiner.finish());
            next = self.line(&whole, is_a_paste, screen);
            let latest = screen.take_latest();
            self.take_note(&whole, latest.as_deref(), screen);
            step = latest.or(step);
            let has_more = is_a_paste && (following.is_some() || self.has_unread_lines());
            match next {
                Next::Refused if self.depth() > 0 && !has_more => {
                    self.leave_out(&whole, following, screen)
                }
                Next::Refused => {
                    self.remember(&whole);
                    if let Some(line) = following {
                        self.unread.push_front(line);
                        if !is_a_paste {
                            self.drop_block();
                            next = Next::GoOn;
                        }
                    }
                }
                _ if let Some(held) = self.block.held.take() => {
                    self.unread.push_front(held.clone());
                    self.block.put_back =
                        Some(held).filter(|_| self.go_on_with_paste(next, screen) == Next::GoOn);
                }
                _ => {}
            }
        }
        if next != Next::Asking && self.has_unread_lines() {
            take(&mut self.unread).iter().for_each(|line| self.remember(line));
            self.drop_block();
            screen.hint("The rest of the paste was not run. Up brings it back.");
        }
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

    fn leave_out(&mut self, refused: &str, following: Option<String>, screen: &mut dyn Screen) {
        self.finished.push(refused.trim().to_owned());
        screen.hint(&format!("That line is left out. Type it again, or drop the block with {STOP}. Up brings it back."));
        if following.is_some() {
            screen.hint("The line that you typed after it is kept, and will follow it.");
            self.block.held = following;
        }
    }

    /// Adds a line to the history's next entry.
    fn remember(&mut self, line: &str) {
        self.entry.extend([if self.entry.is_empty() { "" } else { "\n" }, line.trim_end()]);
    }

    fn line(&mut self, line: &str, is_pasted: bool, screen: &mut dyn Screen) -> Next {
        if self.block.put_back.take().is_some_and(|before| before.trim() == line.trim()) {
            return Next::GoOn;
        }
        let in_block = self.pending.depth() > 0 || self.is_indenting();
        if let Some(next) = (!in_block).then(|| self.own_command(line, screen)).flatten() {
            self.remember(line);
            return next;
        }
        // A paste that reads as Python has been run whole, so this one has `end` blocks.
        if self.pending.depth() == 0
            && (!is_pasted || self.is_indenting())
            && let Some(next) = self.indented_line(line, screen)
        {
            return next;
        }
        let misspelt = || self.misspelt_command(line, &self.pending).filter(|_| in_block);
        let Some(mistake) = self.pending.mistake_in(line, Mode::Prompt).or_else(misspelt) else {
            self.remember(line);
            self.pending.push(line, Mode::Prompt);
            return if self.pending.depth() > 0 { Next::GoOn } else { self.run_pending(screen) };
        };
        if let (SyntaxFault::NoArguments(_), Some(spec), false) =
            (&mistake.fault, mistake.command, in_block)
            && !spec.asks.is_empty()
            && line.trim().eq_ignore_ascii_case(spec.word)
        {
            // After `coupons = 25`, the word alone shows the variable.
            if self.session.own_variable(spec.word).is_some() {
                return self.line(&format!("({})", spec.word), is_pasted, screen);
            }
            self.question = Some(super::Question { spec, answers: Vec::new() });
            return Next::Refused;
        }
        refuse(line, mistake, screen)
    }

    /// `None` if the line belongs to no indented block. Any lines before it are then pending.
    fn indented_line(&mut self, line: &str, screen: &mut dyn Screen) -> Option<Next> {
        let (line, is_the_first) = (self.block.aligned(line), !self.is_indenting());
        let reading = self.block.reading_with(&line);
        let is_not_indented = self.block.indented.len() == 1
            && self.block.reading_with("").awaits_a_body()
            && indent_of(&line).len() <= indent_of(&self.block.indented[0]).len();
        if !reading.looks_like_python() || is_not_indented {
            take(&mut self.block.indented)
                .iter()
                .for_each(|line| self.pending.push(line, Mode::Prompt));
            self.block.indents &= !is_not_indented;
            return None;
        }
        if let Some(mistake) = reading.mistake() {
            return Some(refuse(&self.block.text_with(&line), mistake.clone(), screen));
        }
        let mut so_far = Pending::default();
        self.block.indented.iter().for_each(|line| so_far.push(line, Mode::Prompt));
        if let Some(mistake) = self.misspelt_command(&line, &so_far).filter(|_| !is_the_first) {
            return Some(refuse(&line, mistake, screen));
        }
        self.remember(&line);
        self.block.indented.push(line);
        self.block.indents = true;
        Some(if reading.headings().next().is_some() {
            Next::GoOn
        } else {
            self.run_indented(screen)
        })
    }

    fn run_indented(&mut self, screen: &mut dyn Screen) -> Next {
        let text = take(&mut self.block.indented).join("\n");
        let (parsed, source) = (Indented::read(&text).finish(), Arc::new(Source::new("", text)));
        let is_refused = parsed.is_err();
        let next = next_after(self.session.run_typed(&source, parsed, screen));
        let latest = screen.take_latest();
        self.take_note(&source.text, latest.as_deref(), screen);
        if is_refused {
            screen.hint("None of those lines was run. Up brings them back.");
        }
        next
    }

    /// A lone word might be a variable, but inside a block it would show as a slip only much later.
    fn misspelt_command(&self, line: &str, before: &Pending) -> Option<SyntaxError> {
        before.mistake_in(line, Mode::Script).filter(|mistake| match &mistake.fault {
            SyntaxFault::UnknownCommand { typed, suggestion: Some(_) } => {
                !self.session.variables().any(|(name, _)| name.as_str().eq_ignore_ascii_case(typed))
                    && !before.mentions(typed)
            }
            _ => false,
        })
    }
}

fn refuse(text: &str, mistake: SyntaxError, screen: &mut dyn Screen) -> Next {
    let error = Error::syntax(&Arc::new(Source::new("", text)), mistake);
    let _ = screen.show(&Arc::new(error.into()));
    Next::Refused
}
