//! The lines of one request, cut down to what a page can hold.

use std::collections::VecDeque;
use std::sync::Arc;

use super::browser::Browser;
use super::protocol::LogLine;
use crate::limits::page::{FIRST_BYTES, FIRST_LINES, LAST_LINES, LONGEST_SPAN, MOST_SPANS};
use crate::render::words::{counted, shortened};
use crate::render::{DEFAULT_WIDTH, Page, Role, Styled};

/// All the lines of a short text, such as an error.
pub fn lines_of(write: impl FnOnce(&mut Page)) -> Vec<LogLine> {
    let mut page = Page::flowing(DEFAULT_WIDTH);
    write(&mut page);
    let line = |spans: &Vec<Styled>| LogLine {
        typed: false,
        spans: spans
            .iter()
            .take(MOST_SPANS)
            .map(|span| (span.role, shortened(span.text(), LONGEST_SPAN)))
            .collect(),
    };
    page.lines().iter().take(FIRST_LINES).map(line).collect()
}

/// Shows the first lines as they come, and the last ones at the end.
pub struct Transcript {
    browser: Arc<dyn Browser>,
    lines: usize,
    bytes: usize,
    latest: VecDeque<LogLine>,
    skipped: u64,
}

impl Transcript {
    pub fn new(browser: Arc<dyn Browser>) -> Self {
        Self { browser, lines: 0, bytes: 0, latest: VecDeque::new(), skipped: 0 }
    }

    pub fn add_page(&mut self, page: &Page) {
        let spans =
            page.lines().iter().map(|line| line.iter().map(|span| (span.role, span.text())));
        self.add(spans, false);
    }

    /// A span may hold line ends of its own.
    pub fn add<'a>(
        &mut self,
        lines: impl Iterator<Item = impl Iterator<Item = (Role, &'a str)>>,
        typed: bool,
    ) {
        let (mut due, empty) = (Vec::new(), LogLine { typed, spans: Vec::new() });
        for spans in lines {
            let mut line = empty.clone();
            for (role, text) in spans {
                for (index, piece) in text.split('\n').enumerate() {
                    if index > 0 {
                        due.extend(self.admit(std::mem::replace(&mut line, empty.clone())));
                    }
                    if (!piece.is_empty() || role == Role::Hang) && line.spans.len() < MOST_SPANS {
                        line.spans.push((role, shortened(piece, LONGEST_SPAN)));
                    }
                }
            }
            due.extend(self.admit(line));
        }
        if !due.is_empty() {
            self.browser.show(&due);
        }
    }

    /// Gives the line back if it is one of the first.
    fn admit(&mut self, line: LogLine) -> Option<LogLine> {
        if self.lines < FIRST_LINES && self.bytes < FIRST_BYTES {
            self.lines += 1;
            self.bytes += line.spans.iter().map(|(_, text)| text.len()).sum::<usize>();
            return Some(line);
        }
        self.latest.push_back(line);
        if self.latest.len() > LAST_LINES {
            self.latest.pop_front();
            self.skipped += 1;
        }
        None
    }

    /// How many lines have been left out since the last `finish`.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    pub fn clear_screen(&mut self) {
        *self = Self::new(Arc::clone(&self.browser));
        self.browser.clear_screen();
    }

    pub fn finish(&mut self) {
        let fresh = Self::new(Arc::clone(&self.browser));
        let Self { mut latest, skipped, .. } = std::mem::replace(self, fresh);
        if skipped > 0 {
            let gap = format!("... {} not shown ...", counted(skipped, "line"));
            latest.push_front(LogLine { typed: false, spans: vec![(Role::Warning, gap)] });
        }
        self.browser.show(latest.make_contiguous());
    }
}
