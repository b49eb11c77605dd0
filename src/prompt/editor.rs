//! The line editor, and its history.

use std::borrow::Cow;
use std::path::PathBuf;

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter, HistoryHinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Editor};

use crate::dialogue::complete::{self, Vocabulary};
use crate::dialogue::highlight::highlight;
use crate::render::{Role, Theme};
use crate::session::Session;
use crate::system::{files, platform};

const HISTORY_LINES: usize = 2_000;

pub enum Typed {
    Text(String),
    /// Ctrl-C.
    Cancelled,
    /// Ctrl-D.
    Ended,
}

pub struct LineEditor {
    editor: Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
    theme: Theme,
}

impl LineEditor {
    /// With `off_stdout`, the editor draws on the terminal itself and leaves standard output alone.
    pub fn new(theme: Theme, off_stdout: bool) -> rustyline::Result<Self> {
        let config = Config::builder()
            .max_history_size(HISTORY_LINES)?
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .color_mode(if theme == Theme::PLAIN { ColorMode::Disabled } else { ColorMode::Forced })
            .behavior(if off_stdout { Behavior::PreferTerm } else { Behavior::Stdio })
            .build();
        let mut editor = Editor::with_config(config)?;
        // Without a home folder to write in, history lasts for this run only.
        let history = platform::state_folder().map(|folder| folder.join("history"));
        if let Some(path) = &history {
            path.parent().map(std::fs::create_dir_all);
            editor.load_history(path).ok();
        }
        Ok(Self { editor, history, theme })
    }

    pub fn remember(&mut self, entry: &str) {
        if self.editor.add_history_entry(entry).unwrap_or(false) {
            self.history.as_ref().map(|path| self.editor.append_history(path));
        }
    }

    /// With a session, what is typed is a statement, and gets completion and colours.
    pub fn read(
        &mut self,
        label: &str,
        indent: &str,
        session: Option<&Session>,
    ) -> rustyline::Result<Typed> {
        self.editor.set_helper(
            session.map(|session| Assistant {
                vocabulary: Vocabulary::of(session),
                theme: self.theme,
            }),
        );
        match self.editor.readline_with_initial(
            &(label, &self.theme.painted(Role::Heading, label)),
            (indent, ""),
        ) {
            Ok(text) => Ok(Typed::Text(text)),
            Err(ReadlineError::Interrupted) => Ok(Typed::Cancelled),
            // A key that is not UTF-8 costs the line, not the session.
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                Ok(Typed::Cancelled)
            }
            Err(ReadlineError::Eof) => Ok(Typed::Ended),
            Err(error) => Err(error),
        }
    }
}

struct Assistant {
    vocabulary: Vocabulary,
    theme: Theme,
}

impl rustyline::Helper for Assistant {}

impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let offers = complete::offers(&line[..cursor], &self.vocabulary, names_in);
        let pairs = offers.words.into_iter().map(|word| Pair {
            display: if offers.are_files { word.trim_matches('"') } else { word.trim_end() }
                .to_owned(),
            replacement: word,
        });
        Ok((offers.start, pairs.collect()))
    }
}

fn names_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(files::at_home(&PathBuf::from(".").join(folder)))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .filter_map(|entry| {
            Some(
                entry.file_name().into_string().ok()?
                    + if entry.path().is_dir() { "/" } else { "" },
            )
        })
        .collect()
}

/// What is shown faintly after the cursor.
enum Suggestion {
    /// The rest of an earlier line, which Right accepts.
    Earlier(String),
    /// What may be typed next. Its capitals stand for arguments, so it cannot be accepted as text.
    Usage(String),
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        let (Self::Earlier(text) | Self::Usage(text)) = self;
        text
    }

    fn completion(&self) -> Option<&str> {
        if let Self::Earlier(rest) = self { Some(rest) } else { None }
    }
}

impl Hinter for Assistant {
    type Hint = Suggestion;

    fn hint(&self, line: &str, cursor: usize, context: &Context<'_>) -> Option<Suggestion> {
        // Without colour a hint would look like something that was typed.
        if cursor < line.len() || self.theme == Theme::PLAIN || line.trim().is_empty() {
            return None;
        }
        // Of a block, only the line that is being typed is suggested.
        let earlier = HistoryHinter::new().hint(line, cursor, context).unwrap_or_default();
        match earlier.split(char::is_control).next() {
            None | Some("") => complete::usage(line).map(Suggestion::Usage),
            Some(rest) => Some(Suggestion::Earlier(rest.to_owned())),
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        highlight(line, self.theme).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.theme.painted(Role::Faint, hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
