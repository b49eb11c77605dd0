//! Lines of text in which each piece says what it is. A [`Theme`] picks the colours.

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::{Role, Theme};
use crate::text::typography::{is_control, visible};

/// The width when there is no terminal.
pub const DEFAULT_WIDTH: usize = 80;
const NARROWEST: usize = 10;
const TAB: &str = "    ";

/// Text without control characters, whoever wrote it.
#[derive(Clone, Debug)]
pub struct Styled {
    pub role: Role,
    text: String,
}

impl Role {
    pub fn of(self, text: impl ToString) -> Styled {
        let mut text = text.to_string();
        if text.contains(is_control) {
            text = text.replace('\t', TAB).chars().map(visible).collect();
        }
        Styled { role: self, text }
    }
}

impl Styled {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn width(&self) -> usize {
        self.text.width()
    }
}

macro_rules! styled_plainly {
    ($($text:ty),*) => {
        $(impl From<$text> for Styled {
            fn from(text: $text) -> Self {
                Role::Plain.of(text)
            }
        })*
    };
}

styled_plainly!(&str, String, &String, &std::sync::Arc<str>);

/// Builds a line from plain text and pieces: `styled!["You have ", Role::Value.of(3), "."]`.
macro_rules! styled {
    ($($piece:expr),* $(,)?) => { vec![$($crate::render::Styled::from($piece)),*] };
}
pub(crate) use styled;

/// Anything that can be a line.
pub trait IntoLine {
    fn into_line(self) -> Vec<Styled>;
}

impl IntoLine for Vec<Styled> {
    fn into_line(self) -> Vec<Styled> {
        self
    }
}

impl<T: Into<Styled>> IntoLine for T {
    fn into_line(self) -> Vec<Styled> {
        vec![self.into()]
    }
}

#[derive(Debug)]
pub struct Page {
    pub width: usize,
    lines: Vec<Vec<Styled>>,
    /// Whether paragraphs are left whole, for a browser to wrap.
    flows: bool,
    /// How many lines there were when the last was left without its line end.
    unfinished_at: Option<usize>,
}

impl Default for Page {
    fn default() -> Self {
        Self::new(DEFAULT_WIDTH)
    }
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(NARROWEST), lines: Vec::new(), flows: false, unfinished_at: None }
    }

    pub fn flowing(width: usize) -> Self {
        Self { flows: true, ..Self::new(width) }
    }

    /// A paragraph, wrapped to the page. What is in backticks is something to type.
    pub fn say(&mut self, line: impl IntoLine) {
        self.hang("", line);
    }

    /// A paragraph whose later lines are indented to start under the first.
    pub fn hang(&mut self, lead: impl Into<Styled>, line: impl IntoLine) {
        let (lead, line) = (lead.into(), mark_commands(line.into_line()));
        if self.flows {
            return self.lines.push([vec![lead, Role::Hang.of("")], line].concat());
        }
        if lead.width() * 3 > self.width && !lead.text.trim().is_empty() {
            // On a narrow page an indent would leave no room for the text.
            return self.lines.extend(wrap([vec![lead], line].concat(), self.width));
        }
        let indent = Role::Plain.of(" ".repeat(lead.width()));
        for (index, mut row) in
            wrap(line, self.width.saturating_sub(lead.width())).into_iter().enumerate()
        {
            row.insert(0, if index == 0 { lead.clone() } else { indent.clone() });
            self.lines.push(row);
        }
    }

    /// Text with line ends of its own.
    pub fn prose(&mut self, text: &str) {
        text.trim().lines().for_each(|line| self.say(line));
    }

    /// A line that is never wrapped, because it may be copied or compared.
    pub fn verbatim(&mut self, line: impl IntoLine) {
        self.lines.push(line.into_line());
    }

    /// Any number of such lines. They are kept as one part, so that millions cost only their text.
    pub fn block(&mut self, text: &str) {
        let mut safe = String::with_capacity(text.len());
        for character in text.chars() {
            match character {
                '\n' => safe.push(character),
                '\t' => safe.push_str(TAB),
                _ => safe.push(visible(character)),
            }
        }
        self.verbatim(Styled { role: Role::Plain, text: safe });
    }

    /// Like [`Self::block`], for text that brings its own last line end, or none.
    pub fn unfinished(&mut self, text: &str) {
        self.block(text);
        self.unfinished_at = Some(self.lines.len());
    }

    pub fn heading(&mut self, text: impl ToString) {
        self.set_off();
        self.say(Role::Heading.of(text));
    }

    pub fn warn(&mut self, text: impl IntoLine) {
        self.hang(Role::Warning.of("warning: "), text);
    }

    /// An empty line, even at the top, to part what follows from an earlier outcome.
    pub fn set_off(&mut self) {
        if self.lines.is_empty() { self.lines.push(Vec::new()) } else { self.gap() }
    }

    /// One empty line between two parts.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.iter().any(|piece| !piece.text.is_empty())) {
            self.lines.push(Vec::new());
        }
    }

    /// Lets `write` fill a narrower page, and adds it with an indent.
    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        const INDENT: &str = "  ";
        let mut inner = Self { flows: self.flows, ..Self::new(self.width - INDENT.len()) };
        write(&mut inner);
        for mut line in inner.lines {
            line.splice(0..0, (!line.is_empty()).then(|| INDENT.into()));
            self.lines.push(line);
        }
    }

    pub fn lines(&self) -> &[Vec<Styled>] {
        &self.lines
    }

    pub fn paint(&self, theme: Theme) -> String {
        let mut text = String::new();
        for line in &self.lines {
            line.iter().for_each(|piece| theme.paint(piece.role, &piece.text, &mut text));
            text.push('\n');
        }
        text.truncate(text.len() - usize::from(self.unfinished_at == Some(self.lines.len())));
        text
    }

    pub fn plain(&self) -> String {
        self.paint(Theme::PLAIN)
    }
}

pub(super) fn mark_commands(line: Vec<Styled>) -> Vec<Styled> {
    let mut marked = Vec::with_capacity(line.len());
    for piece in line {
        let ticks = piece.text.matches('`').count();
        if !matches!(piece.role, Role::Plain | Role::Faint) || ticks == 0 || ticks % 2 == 1 {
            marked.push(piece);
            continue;
        }
        marked.extend(piece.text.split('`').enumerate().map(|(index, part)| match index % 2 {
            0 => piece.role.of(part),
            _ => Role::Command.of(format_args!("`{part}`")),
        }));
    }
    marked
}

pub(super) fn wrap(line: Vec<Styled>, width: usize) -> Vec<Vec<Styled>> {
    if line.iter().map(Styled::width).sum::<usize>() <= width {
        return vec![line];
    }
    let whole: String = line.iter().map(Styled::text).collect();
    let rows = textwrap::wrap(
        &whole,
        Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation),
    );
    let (mut row_end, mut first_piece, mut first_start) = (0, 0, 0);
    let cut = rows.iter().map(|row| {
        let row_start = row_end + whole[row_end..].find(&**row).unwrap_or(0);
        row_end = row_start + row.len();
        let (mut parts, mut start) = (Vec::new(), first_start);
        for (index, piece) in line.iter().enumerate().skip(first_piece) {
            if start >= row_end {
                break;
            }
            (first_piece, first_start) = (index, start);
            let shared = start.max(row_start)..row_end.min(start + piece.text.len());
            parts.extend(whole.get(shared).map(|text| piece.role.of(text)));
            start += piece.text.len();
        }
        parts
    });
    cut.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_roles_and_indents() {
        let mut page = Page::new(18);
        page.hang("1. ", styled!["type `roll` to get ", Role::Value.of("two dice"), " back"]);
        assert_eq!(page.plain(), "1. type `roll` to\n   get two dice\n   back\n");
        assert!(
            page.lines[1].iter().any(|piece| piece.role == Role::Value && piece.text == "two dice")
        );
    }

    #[test]
    fn control_characters_are_never_raw() {
        let mut page = Page::default();
        page.verbatim("a\u{1b}[2J\u{9b}\u{202e}\r");
        assert_eq!(page.plain(), "a␛[2J��␍\n");
    }
}
