//! Reading a file or a stream line by line, with bounded memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::charset::{decode_bytes, split_off_mark, utf16};

const DOS_END_OF_FILE: char = '\u{1a}';

/// One line, without its line end.
pub struct Line {
    pub text: String,
    pub number: usize,
    /// The stream's byte at which the line starts.
    pub offset: u64,
    pub ended: bool,
}

/// Never waits for input beyond the line that it gives, so it can hold a conversation.
///
/// Each line is decoded by itself, because a file that two programs wrote may have two encodings.
pub struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    longest: u64,
    is_utf16: bool,
    after_return: bool,
    number: usize,
    /// UTF-8, until a line is in something else.
    pub encoding: &'static Encoding,
    pub bytes_read: u64,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'a> Lines<'a> {
    /// A line of more than `longest` bytes is an error of the kind `FileTooLarge`.
    pub fn new(mut reader: impl BufRead + 'a, longest: u64) -> io::Result<Self> {
        let wanted = if matches!(reader.fill_buf()?, [only] if is_line_end(only)) { 1 } else { 2 };
        let mut start = Vec::new();
        reader.by_ref().take(wanted).read_to_end(&mut start)?;
        let (wide, mark) = (utf16(&start), split_off_mark(&start).0.len());
        let whole = Cursor::new(start).chain(reader);
        Ok(Self {
            // The library waits for three bytes, which a first line in UTF-8 may not have.
            reader: match wide {
                Some(_) => Box::new(BufReader::new(
                    DecodeReaderBytesBuilder::new().encoding(wide).build(whole),
                )),
                None => Box::new(whole),
            },
            longest,
            is_utf16: wide.is_some(),
            after_return: false,
            number: 0,
            encoding: wide.unwrap_or(UTF_8),
            bytes_read: mark as u64,
        })
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        let (offset, bytes) = (self.bytes_read, self.through_line_end()?);
        let (text, encoding) = decode_bytes(&bytes, None);
        let stored = if self.is_utf16 { 2 * text.encode_utf16().count() } else { bytes.len() };
        self.bytes_read += stored as u64;
        self.encoding = if self.encoding == UTF_8 { encoding } else { self.encoding };
        let ends_a_pair =
            std::mem::replace(&mut self.after_return, text.ends_with('\r')) && text == "\n";
        if ends_a_pair {
            return self.next_line();
        }
        self.number += 1;
        let line =
            text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r', DOS_END_OF_FILE]);
        if line.len() as u64 > self.longest {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let ended = bytes.last().is_some_and(is_line_end);
        Ok((!bytes.is_empty()).then(|| Line {
            text: line.to_owned(),
            number: self.number,
            offset,
            ended,
        }))
    }

    /// Stops a little past the longest line.
    fn through_line_end(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() as u64 / 2 <= self.longest && !bytes.last().is_some_and(is_line_end) {
            let buffer = self.reader.fill_buf()?;
            let taken = buffer.iter().position(is_line_end).map_or(buffer.len(), |at| at + 1);
            if taken == 0 {
                break;
            }
            bytes.extend_from_slice(&buffer[..taken]);
            self.reader.consume(taken);
        }
        Ok(bytes)
    }
}

/// Any bytes as they would be read from a pipe, with `\n` for each line end.
pub fn decode_anything(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    if let Ok(mut lines) = Lines::new(bytes, u64::MAX) {
        while let Ok(Some(line)) = lines.next_line() {
            text.extend([&*line.text, if line.ended { "\n" } else { "" }]);
        }
    }
    text
}

pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    let text = decode_anything(bytes);
    check_is_text(&text).map(|()| text)
}

/// What a file is, if it is not plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextError {
    Binary,
    Archive,
    Pdf,
    RichText,
}

/// Takes a whole file, or one of its lines.
pub fn check_is_text(text: &str) -> Result<(), TextError> {
    let signatures = [
        ("PK\u{3}\u{4}", TextError::Archive),
        ("%PDF-", TextError::Pdf),
        ("{\\rtf", TextError::RichText),
    ];
    match signatures.iter().find(|(start, _)| text.starts_with(start)) {
        Some(&(_, error)) => Err(error),
        None if text.contains('\0') => Err(TextError::Binary),
        None => Ok(()),
    }
}
