//! Standard output and standard error, each with its own width and theme.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use terminal_size::{Width, terminal_size_of};

use super::{monitor, platform};
use crate::render::{DEFAULT_WIDTH, Page, Theme};

/// Prose is hard to read in longer lines, however wide the window.
const WIDEST: usize = 120;
/// After this many writes to a file or pipe, a flood of them is sent in batches.
const UNBATCHED_WRITES: u64 = 1_000;
const PIECE_BYTES: usize = 1 << 16;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
const LONGEST_BATCH: Duration = Duration::from_millis(20);

fn theme_of(stream: &impl IsTerminal, colour: Option<bool>) -> Theme {
    let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Theme::new(colour.unwrap_or_else(|| !declined && platform::is_capable_terminal(stream)))
}

fn page_of(size: Option<(Width, terminal_size::Height)>) -> Page {
    Page::new(size.map_or(DEFAULT_WIDTH, |(Width(columns), _)| usize::from(columns).min(WIDEST)))
}

pub struct Console {
    /// Whether standard output takes JSON and nothing else.
    pub json: bool,
    pub theme: Theme,
    error_theme: Theme,
    out: BufWriter<Stdout>,
    is_terminal: bool,
    writes: u64,
    is_mid_line: bool,
    flushed: Instant,
    failure: Option<io::Error>,
}

impl Console {
    /// Without a choice of `colour`, each stream decides.
    pub fn new(colour: Option<bool>, json: bool) -> Self {
        platform::prepare_terminal();
        Self {
            json,
            theme: theme_of(&io::stdout(), colour),
            error_theme: theme_of(&io::stderr(), colour),
            out: BufWriter::with_capacity(PIECE_BYTES, io::stdout()),
            is_terminal: io::stdout().is_terminal(),
            writes: 0,
            is_mid_line: false,
            flushed: Instant::now(),
            failure: None,
        }
    }

    /// Breaks once the output is closed or full.
    pub fn write(&mut self, text: &str) -> ControlFlow<()> {
        self.writes += u64::from(!text.is_empty());
        self.is_mid_line = text.chars().next_back().map_or(self.is_mid_line, |last| last != '\n');
        // A terminal draws slowly, so Ctrl-C cuts a long text short there.
        for (index, piece) in text.as_bytes().chunks(PIECE_BYTES).enumerate() {
            let is_cut = index > 0 && self.is_terminal && monitor::interrupted();
            let piece = if is_cut { b"\n" } else { piece };
            self.failure = self.failure.take().or_else(|| self.out.write_all(piece).err());
            if is_cut {
                break;
            }
        }
        if self.is_terminal
            || self.writes <= UNBATCHED_WRITES
            || self.flushed.elapsed() > LONGEST_BATCH
        {
            self.flush();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Writes a program's text to standard error, as it is.
    pub fn write_aside(&mut self, text: &str) {
        self.flush();
        io::stderr().write_all(text.as_bytes()).ok();
    }

    pub fn clear_screen(&mut self) {
        if !self.json && platform::is_capable_terminal(&io::stdout()) {
            let _ = self.write(CLEAR_SCREEN);
            self.is_mid_line = false;
        }
    }

    /// On a terminal, ends a line that `print` left open, so that a prompt or an error starts anew.
    pub fn finish_line(&mut self) {
        if self.is_mid_line && self.is_terminal {
            let _ = self.write("\n");
        }
    }

    pub fn flush(&mut self) {
        self.failure = self.failure.take().or_else(|| self.out.flush().err());
        self.flushed = Instant::now();
    }

    /// Shows text on standard output, unless that is kept for JSON.
    pub fn show(&mut self, write: impl FnOnce(&mut Page)) -> ControlFlow<()> {
        if self.json {
            return ControlFlow::Continue(());
        }
        let mut page = page_of(self.is_terminal.then(|| terminal_size_of(io::stdout())).flatten());
        write(&mut page);
        self.write(&page.paint(self.theme))
    }

    /// Shows one result as JSON or as text. A closed output is left for [`Self::failure`].
    pub fn report(&mut self, json: impl FnOnce() -> String, text: impl FnOnce(&mut Page)) {
        let _ = if self.json { self.write(&json()) } else { self.show(text) };
    }

    /// Shows text that has no JSON form.
    pub fn remark(&mut self, text: impl FnOnce(&mut Page)) {
        self.report(String::new, text);
    }

    /// Shows text on standard error.
    pub fn complain(&mut self, write: impl FnOnce(&mut Page)) {
        let mut page = page_of(terminal_size_of(io::stderr()));
        write(&mut page);
        self.finish_line();
        self.flush();
        io::stderr().write_all(page.paint(self.error_theme).as_bytes()).ok();
    }

    /// Why output was lost. A closed pipe is no failure: the reader has had enough.
    pub fn failure(&mut self) -> Option<&io::Error> {
        self.flush();
        self.failure.as_ref().filter(|error| error.kind() != ErrorKind::BrokenPipe)
    }
}
