//! Text as a value: cheap to copy, to measure and to add to.

use std::ops::Deref;
use std::sync::Arc;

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

/// Tag and content are whole words, here and so in a value: copying odd bytes stalls a processor.
#[derive(Clone, Debug)]
#[repr(usize)]
pub enum Text {
    Ascii(usize),
    Shared(Arc<Buffer>),
}

#[derive(Clone, Debug)]
pub struct Buffer {
    text: String,
    characters: usize,
}

impl Text {
    pub fn new(text: impl AsRef<str> + Into<String>) -> Self {
        match *text.as_ref().as_bytes() {
            [byte] => Self::Ascii(byte.into()),
            _ => Self::Shared(Arc::new(Buffer {
                characters: text.as_ref().chars().count(),
                text: text.into(),
            })),
        }
    }

    #[inline]
    pub fn of(character: char) -> Self {
        if character.is_ascii() {
            Self::Ascii(character as usize)
        } else {
            Self::new(character.to_string())
        }
    }

    pub fn characters(&self) -> usize {
        if let Self::Shared(buffer) = self { buffer.characters } else { 1 }
    }

    /// Whether a position in characters is also one in bytes.
    pub fn is_plain(&self) -> bool {
        self.characters() == self.len()
    }

    pub fn character(&self, position: usize) -> Option<char> {
        if self.is_plain() {
            self.get(position..)?.chars().next()
        } else {
            self.chars().nth(position)
        }
    }

    /// Adds in place, unless the text is shared.
    pub fn push(&mut self, more: &Self) {
        match self {
            Self::Ascii(_) => *self = Self::new([&**self, more].concat()),
            Self::Shared(buffer) => {
                let buffer = Arc::make_mut(buffer);
                buffer.text.push_str(more);
                buffer.characters += more.characters();
            }
        }
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Ascii(byte) => &ASCII[*byte..][..1],
            Self::Shared(buffer) => &buffer.text,
        }
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ascii(mine), Self::Ascii(theirs)) => mine == theirs,
            _ => **self == **other,
        }
    }
}
