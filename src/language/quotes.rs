//! Telling a line's code from its quoted text and its comment, without parsing it.

use crate::text::typography::as_typed;

/// The quote that is open, and whether it is one of three.
#[derive(Clone, Copy, Default)]
pub struct Quotes(Option<(char, bool)>);

pub const TRIPLE: [&str; 2] = ["\"\"\"", "'''"];

impl Quotes {
    /// Whether a text goes on in the next line.
    pub fn are_open(self) -> bool {
        matches!(self.0, Some((_, true)))
    }

    /// Moves `at` past the next character outside quotes, and gives it as typed, with its position.
    fn next_outside(&mut self, text: &str, at: &mut usize) -> Option<(usize, char)> {
        loop {
            let (start, found) = (*at, text[*at..].chars().next()?);
            let typed = as_typed(found);
            let is_triple = || TRIPLE.iter().any(|quotes| text[start..].starts_with(quotes));
            *at += found.len_utf8();
            match self.0 {
                None => {
                    self.0 = matches!(typed, '"' | '\'').then(|| (typed, is_triple()));
                    *at += if self.are_open() { 2 } else { 0 };
                    return Some((start, typed));
                }
                Some(_) if typed == '\\' => *at = text.ceil_char_boundary(*at + 1),
                Some((quote, false)) if typed == quote || typed == '\n' => self.0 = None,
                Some((quote, true)) if typed == quote && is_triple() => {
                    (self.0, *at) = (None, *at + 2)
                }
                Some(_) => {}
            }
        }
    }

    /// One line up to its comment. `visit` is handed each character of it that is outside quotes.
    pub fn code<'a>(&mut self, line: &'a str, mut visit: impl FnMut(char)) -> &'a str {
        let mut at = 0;
        while let Some((start, found)) = self.next_outside(line, &mut at) {
            if found == '#' {
                return &line[..start];
            }
            visit(found);
        }
        self.0 = self.0.filter(|_| self.are_open());
        line
    }
}

/// Each character that stands outside quotes, as typed, with its position.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quotes, mut at) = (Quotes::default(), 0);
    std::iter::from_fn(move || quotes.next_outside(text, &mut at))
}
