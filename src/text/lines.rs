//! Reading a stream line by line, in any charset and with bounded memory.

use std::io::{self, BufRead};

use super::charset::{Charset, DOS_END_OF_FILE};
use crate::limits::Limit;

/// One decoded line, without its line end.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub number: usize,
    /// The stream's byte at which the line starts.
    pub offset: u64,
    pub ended: bool,
}

#[derive(Debug)]
pub enum LineError {
    Io(io::Error),
    Limit(Limit),
}

/// Never waits for input beyond the line that it returns, so it can hold a conversation.
pub struct Lines<R> {
    reader: R,
    limit: Limit,
    charset: Option<Charset>,
    after_return: bool,
    number: usize,
    offset: u64,
}

impl<R: BufRead> Lines<R> {
    /// `limit` bounds the length of one line.
    pub fn new(reader: R, limit: Limit) -> Self {
        Self { reader, limit, charset: None, after_return: false, number: 0, offset: 0 }
    }

    pub fn charset(&self) -> Charset {
        self.charset.unwrap_or_default()
    }

    pub fn bytes_read(&self) -> u64 {
        self.offset
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, LineError> {
        loop {
            let offset = self.offset;
            let (bytes, end) = self.read_to_line_end()?;
            let after_return = std::mem::replace(&mut self.after_return, end == Some(b'\r'));
            if bytes.is_empty() && end.is_none() {
                return Ok(None);
            }
            if bytes.is_empty() && after_return && end == Some(b'\n') {
                continue;
            }
            let (text, _) = self.charset().decode(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end_matches(DOS_END_OF_FILE);
            self.limit.check(text.len()).map_err(LineError::Limit)?;
            self.number += 1;
            let (number, ended) = (self.number, end.is_some());
            return Ok(Some(Line { text: text.to_owned(), number, offset, ended }));
        }
    }

    /// Returns a line's bytes, and the line-end character that closed it.
    fn read_to_line_end(&mut self) -> Result<(Vec<u8>, Option<u8>), LineError> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok((bytes, None)),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(LineError::Io(error)),
            };
            // A wide line end has two bytes, so wide text is taken one byte at a time.
            let wanted = match self.charset {
                Some(Charset::Utf8) => buffer.iter().position(|&byte| is_line_end(byte)),
                _ => Some(0),
            };
            let taken = wanted.map_or(buffer.len(), |index| index + 1);
            bytes.extend_from_slice(&buffer[..taken]);
            if self.charset.is_none() {
                // One byte settles it only if no more has come, and it is a whole line.
                let next = buffer.get(1..2).unwrap_or_default();
                let start = [bytes.as_slice(), next].concat();
                if start.len() > 1 || is_line_end(start[0]) {
                    self.charset = Some(Charset::sniff(&start));
                }
            }
            self.reader.consume(taken);
            self.offset += taken as u64;

            let whole_units = bytes.len().is_multiple_of(2);
            let end = match (self.charset, bytes.as_slice()) {
                (Some(Charset::Utf8), &[.., end]) => Some((end, 1)),
                (Some(Charset::Utf16Le), &[.., end, 0]) if whole_units => Some((end, 2)),
                (Some(Charset::Utf16Be), &[.., 0, end]) if whole_units => Some((end, 2)),
                _ => None,
            };
            if let Some((end, width)) = end.filter(|&(end, _)| is_line_end(end)) {
                bytes.truncate(bytes.len() - width);
                return Ok((bytes, Some(end)));
            }
            self.limit.check(bytes.len().saturating_sub(4) / 2).map_err(LineError::Limit)?;
        }
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], buffer: usize) -> Vec<String> {
        let mut lines = Lines::new(io::BufReader::with_capacity(buffer, bytes), Limit::LineBytes);
        std::iter::from_fn(|| lines.next_line().unwrap()).map(|line| line.text).collect()
    }

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        // U+010A and U+0A00 each hold a byte that looks like a line end.
        let text = "\u{feff}a\u{10a}\r\n\r\n\u{a00}b\rc\nd";
        for charset in [Charset::Utf8, Charset::Utf16Le, Charset::Utf16Be] {
            for buffer in [1, 2, 3, 100] {
                assert_eq!(
                    read(&charset.encode(text), buffer),
                    ["a\u{10a}", "", "\u{a00}b", "c", "d"]
                );
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = Lines::new(io::BufReader::new(io::repeat(b'x')), Limit::LineBytes);
        assert!(matches!(lines.next_line(), Err(LineError::Limit(Limit::LineBytes))));
    }
}
