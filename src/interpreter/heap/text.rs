//! Texts. A short one lies in its value. A longer one is the start of a buffer, and grows in place
//! when it ends where the buffer does.

use std::ops::{Deref, Range};

use super::milestones::Milestones;
use super::{Heap, OBJECT_BYTES};
use crate::interpreter::trap::Attempt;
use crate::interpreter::value::{Handle, Pair, Value};
use crate::work::price;

pub const LONGEST_SHORT: usize = 7;
/// A buffer this small keeps its memory when it is swept, for the next text.
const SMALL: usize = 64;

/// Every ASCII character, so that a text of one needs no checking.
static ASCII: &str = {
    const BYTES: [u8; 128] = {
        let (mut bytes, mut at) = ([0; 128], 0);
        while at < bytes.len() {
            bytes[at] = at as u8;
            at += 1;
        }
        bytes
    };
    match str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => "",
    }
};

#[derive(Clone, Debug, Default)]
pub struct Buffer {
    text: String,
    /// How many bytes at its start are ASCII.
    ascii: usize,
    /// Empty while all of it is.
    milestones: Milestones,
}

impl Buffer {
    #[inline]
    fn push(&mut self, more: &str) {
        if self.ascii == self.text.len() {
            self.ascii += match more.is_ascii() {
                true => more.len(),
                false => more.bytes().take_while(u8::is_ascii).count(),
            };
        }
        self.text.push_str(more);
        if self.ascii < self.text.len() {
            self.milestones.cover(self.text.as_bytes());
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn recycle(&mut self) {
        (self.ascii, self.milestones) = Default::default();
        if self.text.capacity() > SMALL { self.text = String::new() } else { self.text.clear() }
    }
}

/// A text that is being read. Hold on to the `&str`, since a short one is checked for each.
// With a tag of one byte, it is copied in overlapping pieces, and each later read has to wait for them.
#[derive(Clone, Copy)]
#[repr(u64)]
pub enum Text<'a> {
    Short([u8; 8]),
    Long { text: &'a str, is_ascii: bool },
}

impl Text<'_> {
    /// Quick, whatever its length. Each byte is then a character.
    pub fn is_ascii(&self) -> bool {
        match self {
            Self::Short(bytes) => u64::from_le_bytes(*bytes) & 0x8080_8080_8080_8080 == 0,
            Self::Long { is_ascii, .. } => *is_ascii,
        }
    }

    /// Quicker than going through `&str`.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Short(bytes) => &bytes[..usize::from(bytes[LONGEST_SHORT]) & LONGEST_SHORT],
            Self::Long { text, .. } => text.as_bytes(),
        }
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Short([letter @ ..0x80, .., 1]) => &ASCII[usize::from(*letter)..][..1],
            Self::Short(_) => str::from_utf8(self.as_bytes()).unwrap_or_default(),
            Self::Long { text, .. } => text,
        }
    }
}

impl Value {
    /// A text that needs no heap, if these bytes of whole characters are few enough.
    pub fn short(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > LONGEST_SHORT {
            return None;
        }
        // Two reads that overlap cover any length, where a loop would often be mispredicted.
        let word = match (bytes.first_chunk(), bytes.last_chunk(), bytes) {
            (Some(&first), Some(&last), _) => {
                u64::from(u32::from_le_bytes(first))
                    | u64::from(u32::from_le_bytes(last)) << (8 * (bytes.len() - 4))
            }
            (.., []) => 0,
            _ => [0, bytes.len() / 2, bytes.len() - 1]
                .into_iter()
                .fold(0, |word, at| word | u64::from(bytes[at]) << (8 * at)),
        };
        Some(Self::Short(word | (bytes.len() as u64) << 56))
    }

    /// The short cut for a change of letter case, if this is a short ASCII text. Its length is no letter.
    pub fn recased(self, change: impl FnOnce(&mut [u8])) -> Option<Self> {
        let Self::Short(word) = self else { return None };
        let mut bytes = Some(word.to_le_bytes()).filter(|bytes| bytes.is_ascii())?;
        change(&mut bytes);
        Some(Self::Short(u64::from_le_bytes(bytes)))
    }

    fn buffer(self) -> Option<Handle> {
        if let Self::Text(text) = self { Some(text.handle()) } else { None }
    }

    pub fn character(character: char) -> Self {
        Self::short(character.encode_utf8(&mut [0; 4]).as_bytes()).unwrap_or_default()
    }
}

impl Heap {
    pub fn text(&mut self, text: &str) -> Value {
        Value::short(text.as_bytes()).unwrap_or_else(|| {
            self.grew(OBJECT_BYTES + text.len());
            let (handle, buffer) = self.buffers.vacancy();
            buffer.push(text);
            Value::Text(Pair::new(handle, text.len()))
        })
    }

    /// `None` if the value is no text.
    pub fn str(&self, value: Value) -> Option<Text<'_>> {
        match value {
            Value::Short(word) => Some(Text::Short(word.to_le_bytes())),
            Value::Text(text) => {
                let (buffer, length) = (&self.buffers[text.handle()], text.number());
                Some(Text::Long {
                    text: buffer.text.get(..length)?,
                    is_ascii: length <= buffer.ascii,
                })
            }
            _ => None,
        }
    }

    fn milestones(&self, text: Value) -> &Milestones {
        text.buffer().map_or(Milestones::NONE, |buffer| &self.buffers[buffer].milestones)
    }

    /// How many characters a text has.
    #[inline(always)]
    pub fn text_length(&self, value: Value) -> Attempt<usize> {
        let text = self.known_text(value);
        if text.is_ascii() {
            return Ok(text.as_bytes().len());
        }
        self.charge(price::FOUND_CHARACTER)?;
        Ok(self.milestones(value).count(text.as_bytes()))
    }

    /// The bytes of a text that hold the characters at these positions, which it must have.
    #[inline(always)]
    pub fn bytes_at(&self, value: Value, positions: Range<usize>) -> Attempt<Range<usize>> {
        let text = self.known_text(value);
        if text.is_ascii() {
            return Ok(positions);
        }
        self.charge(2 * price::FOUND_CHARACTER)?;
        let offset = |position| self.milestones(value).offset(text.as_bytes(), position);
        Ok(offset(positions.start)..offset(positions.end))
    }

    /// Some bytes of a text, which must be whole characters.
    pub fn piece_of(&mut self, text: Value, bytes: Range<usize>) -> Value {
        let piece =
            self.str(text).and_then(|text| Value::short(text.as_bytes().get(bytes.clone())?));
        piece.unwrap_or_else(|| {
            self.build_text(bytes.len(), |heap, made| {
                made.push(
                    heap.str(text).as_deref().and_then(|text| text.get(bytes)).unwrap_or_default(),
                );
            })
        })
    }

    /// A long text of this length, written straight into its buffer while the heap can be read.
    fn build_text(&mut self, length: usize, write: impl FnOnce(&Self, &mut Buffer)) -> Value {
        self.grew(OBJECT_BYTES + length);
        let (handle, place) = self.buffers.vacancy();
        let mut buffer = std::mem::take(place);
        buffer.text.reserve(length);
        write(self, &mut buffer);
        self.buffers[handle] = buffer;
        Value::Text(Pair::new(handle, length))
    }

    /// Whether both are long texts with the same letters.
    #[inline(always)]
    pub fn are_one_text(&self, left: Value, right: Value) -> bool {
        let (Value::Text(left), Value::Text(right)) = (left, right) else { return false };
        let bytes = |text: Pair| self.buffers[text.handle()].text.as_bytes().get(..text.number());
        left == right || bytes(left) == bytes(right)
    }

    /// `left + right`, for two texts. Adding to the same text over and over takes linear time.
    pub fn join_texts(&mut self, left: Value, right: Value) -> Attempt {
        if let (Value::Short(first), Value::Short(second)) = (left, right)
            && let (length, more) = (first >> 56, second >> 56)
            && length + more <= LONGEST_SHORT as u64
        {
            let letters = (second & u64::MAX >> 8) << (8 * length);
            return Ok(Value::Short((first | letters) + (more << 56)));
        }
        let length_of = |value| self.str(value).map_or(0, |text| text.as_bytes().len());
        let (kept, length) = (length_of(left), length_of(left) + length_of(right));
        self.check_size(length)?;
        match left {
            Value::Text(text)
                if self.buffers[text.handle()].text.len() == kept
                    && right.buffer() != Some(text.handle()) =>
            {
                self.grew(length - kept);
                // The buffer is taken out, so that the others can be read meanwhile.
                let mut buffer = std::mem::take(&mut self.buffers[text.handle()]);
                buffer.push(self.str(right).as_deref().unwrap_or_default());
                self.buffers[text.handle()] = buffer;
                Ok(Value::Text(Pair::new(text.handle(), length)))
            }
            _ => Ok(self.build_text(length, |heap, made| {
                for piece in [left, right] {
                    made.push(heap.str(piece).as_deref().unwrap_or_default());
                }
            })),
        }
    }
}
