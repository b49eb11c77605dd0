//! Text as a value: cheap to copy, to measure, to index and to add to.

use std::ops::{Deref, Range};

use triomphe::Arc;

use super::Value;

/// Every ASCII character, so that a text of one needs no memory of its own.
const ASCII: &str = {
    const BYTES: [u8; 128] = {
        let (mut bytes, mut code) = ([0; 128], 0);
        while code < bytes.len() {
            bytes[code] = code as u8;
            code += 1;
        }
        bytes
    };
    match std::str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    }
};

const CHARACTERS_PER_MARK: usize = 16;

#[derive(Clone, Debug)]
pub struct Buffer {
    text: String,
    characters: usize,
    /// Where every so-manyth character starts. Text that is all ASCII needs none.
    marks: Vec<u32>,
}

impl Buffer {
    fn mark(&mut self) {
        if self.characters != self.text.len()
            && self.characters > (self.marks.len() + 1) * CHARACTERS_PER_MARK
        {
            let from = self.marks.last().copied().unwrap_or(0);
            let starts = self.text[from as usize..].char_indices().map(|(at, _)| from + at as u32);
            self.marks.extend(starts.step_by(CHARACTERS_PER_MARK).skip(1));
        }
    }
}

/// A value's text, in whichever way the value holds it.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    text: &'a str,
    pub characters: usize,
    marks: &'a [u32],
}

impl<'a> Text<'a> {
    /// Where the character at a position starts, in bytes.
    fn offset(self, position: usize) -> usize {
        if self.characters == self.len() || position == self.characters {
            return self.len() - (self.characters - position);
        }
        let mark = (position / CHARACTERS_PER_MARK).checked_sub(1);
        let from = mark.map_or(0, |mark| self.marks[mark] as usize);
        let found = self.text[from..].char_indices().nth(position % CHARACTERS_PER_MARK);
        found.map_or(self.len(), |(at, _)| from + at)
    }

    /// Takes positions in characters.
    pub fn between(self, positions: Range<usize>) -> &'a str {
        &self.text[self.offset(positions.start)..self.offset(positions.end)]
    }

    pub fn character(self, position: usize) -> char {
        self.text[self.offset(position)..].chars().next().unwrap_or_default()
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

impl Value {
    pub fn text(text: impl AsRef<str> + Into<String>) -> Self {
        if let [byte] = *text.as_ref().as_bytes() {
            return Self::Ascii(byte.into());
        }
        let characters = if text.as_ref().is_ascii() {
            text.as_ref().len()
        } else {
            text.as_ref().chars().count()
        };
        let mut buffer = Buffer { text: text.into(), characters, marks: Vec::new() };
        buffer.mark();
        Self::Buffer(Arc::new(buffer))
    }

    #[inline(always)]
    pub fn character(character: char) -> Self {
        if character.is_ascii() {
            Self::Ascii(character.into())
        } else {
            Self::text(character.to_string())
        }
    }

    #[inline]
    pub fn as_text(&self) -> Option<Text<'_>> {
        match self {
            Self::Ascii(code) => {
                Some(Text { text: &ASCII[*code as usize..][..1], characters: 1, marks: &[] })
            }
            Self::Buffer(buffer) => {
                let Buffer { text, characters, marks } = &**buffer;
                Some(Text { text, characters: *characters, marks })
            }
            _ => None,
        }
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        self.as_text().map(|text| text.text)
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Ascii(_) | Self::Buffer(_))
    }

    /// Adds to a text in place, unless it is shared.
    pub(super) fn push_text(&mut self, more: Text<'_>) {
        match self {
            Self::Buffer(buffer) if !buffer.text.is_empty() => {
                let buffer = Arc::make_mut(buffer);
                buffer.text.push_str(&more);
                buffer.characters += more.characters;
                buffer.mark();
            }
            _ => *self = Self::text([self.as_str().unwrap_or_default(), &more].concat()),
        }
    }
}
