//! The repeat cipher: a run of one character stands for the letter at its length.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

const LETTERS: usize = 26;

/// Neighbouring runs must differ. None of these means anything to `decode`, a shell or Word.
const SYMBOLS: [char; 5] = ['x', '+', 'o', '%', '@'];

/// Each error holds the bytes of the message that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CipherError {
    Empty,
    RunTooLong { at: Range<usize>, length: usize },
    NotALetter { at: Range<usize>, found: String },
}

pub fn decode(message: &str) -> Result<String, CipherError> {
    let mut text = String::new();
    let mut characters = message.grapheme_indices(true).peekable();
    while let Some((start, first)) = characters.next() {
        let mut length = 1;
        while characters.next_if(|(_, next)| look_alike(first, next)).is_some() {
            length += 1;
        }
        if length > LETTERS {
            let end = characters.peek().map_or(message.len(), |&(next, _)| next);
            return Err(CipherError::RunTooLong { at: start..end, length });
        }
        text.push(char::from(b'A' + length as u8 - 1));
    }
    if text.is_empty() { Err(CipherError::Empty) } else { Ok(text) }
}

/// An accent may be stored in its letter or after it; a reader sees no difference.
fn look_alike(one: &str, other: &str) -> bool {
    one == other || (!(one.is_ascii() && other.is_ascii()) && one.nfd().eq(other.nfd()))
}

/// How long [`encode`] makes a text that it accepts.
pub fn encoded_length(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_alphabetic).map(run_length).sum()
}

fn run_length(letter: u8) -> usize {
    usize::from(letter.to_ascii_uppercase() - b'A') + 1
}

/// Spaces are dropped, since the cipher has no run for them.
pub fn encode(text: &str) -> Result<String, CipherError> {
    let mut message = String::new();
    let letters = text.grapheme_indices(true).filter(|(_, found)| !found.trim().is_empty());
    for ((start, found), symbol) in letters.zip(SYMBOLS.into_iter().cycle()) {
        let &[letter @ (b'A'..=b'Z' | b'a'..=b'z')] = found.as_bytes() else {
            let at = start..start + found.len();
            return Err(CipherError::NotALetter { at, found: found.to_owned() });
        };
        message.extend(std::iter::repeat_n(symbol, run_length(letter)));
    }
    if message.is_empty() { Err(CipherError::Empty) } else { Ok(message) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn both_spellings_of_an_accent_are_one_run() {
        assert_eq!(decode("\u{e9}e\u{301}e").unwrap(), "BA");
    }

    #[test]
    fn a_long_run_is_pointed_at() {
        let message = format!("ab{}c", "é".repeat(27));
        assert_eq!(decode(&message), Err(CipherError::RunTooLong { at: 2..56, length: 27 }));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn decoding_undoes_encoding(text in "[a-zA-Z][a-zA-Z ]{0,40}") {
            prop_assert_eq!(decode(&encode(&text).unwrap()).unwrap(), text.replace(' ', "").to_uppercase());
        }
    }
}
