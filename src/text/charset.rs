//! The one decoder behind every file and stream that is read.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file's characters are stored, apart from a byte-order mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// What a file is, when it is not plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextError {
    Binary,
    Archive,
    Pdf,
    RichText,
}

impl Charset {
    /// Reads the charset from a file's first bytes. UTF-8 stands for any one-byte charset.
    pub(super) fn sniff(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] | [b'\t'..=b'~', 0, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] | [0, b'\t'..=b'~', ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    /// Bytes that are not valid UTF-8 are read as Windows-1252, which is what Notepad calls ANSI.
    pub(super) fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, Self) {
        let encoding = match self {
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
            Self::Windows1252 => WINDOWS_1252,
            Self::Utf8 => {
                return match str::from_utf8(bytes) {
                    Ok(text) => (text.into(), self),
                    Err(_) => Self::Windows1252.decode(bytes),
                };
            }
        };
        (encoding.decode_without_bom_handling(bytes).0, self)
    }

    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self {
            Self::Utf8 => text.as_bytes().into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 => WINDOWS_1252.encode(text).0,
        }
    }
}

/// Refuses the start of a file, or one of its lines, if it is not plain text.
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

/// Decodes a file and keeps its byte-order mark and line ends, so that it can be written back.
pub fn decode_exactly(bytes: &[u8]) -> Result<(Cow<'_, str>, Charset), TextError> {
    let (text, charset) = Charset::sniff(bytes).decode(bytes);
    check_is_text(&text)?;
    Ok((text, charset))
}

/// Decodes a file to clean text: no byte-order mark, and `\n` at the end of each line.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let (text, _) = decode_exactly(bytes)?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(DOS_END_OF_FILE);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) const DOS_END_OF_FILE: char = '\u{1a}';

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_charset_gives_the_same_text() {
        let files: [&[u8]; 6] = [
            b"caf\xc3\xa9\nx",
            b"\xef\xbb\xbfcaf\xc3\xa9\r\nx",
            b"caf\xe9\rx",
            b"\xff\xfec\0a\0f\0\xe9\0\r\0\n\0x\0",
            b"\xfe\xff\0c\0a\0f\0\xe9\0\n\0x",
            b"c\0a\0f\0\xe9\0\n\0x\0",
        ];
        for file in files {
            assert_eq!(decode(file).unwrap(), "café\nx");
            let (text, charset) = decode_exactly(file).unwrap();
            assert_eq!(charset.encode(&text), file);
        }
    }

    #[test]
    fn other_files_are_named() {
        assert_eq!(decode(b"PK\x03\x04\x14\0"), Err(TextError::Archive));
        assert_eq!(decode(b"%PDF-1.7"), Err(TextError::Pdf));
        assert_eq!(decode(b"{\\rtf1 roll}"), Err(TextError::RichText));
        assert_eq!(decode(b"\x7fELF\x02\x01\0\0"), Err(TextError::Binary));
    }
}
