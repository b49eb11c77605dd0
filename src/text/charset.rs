//! Between bytes and text, in the encodings that the manual promises.
//!
//! A statistical detector would not do. It takes a cipher's run such as `¬¬¬¬` in Windows-1252 for
//! Chinese, and the message would come out wrong without a word.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a text was stored, so that it can be written back.
#[derive(Clone, Debug)]
pub struct Charset {
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
}

/// By its byte-order mark, or by the zero beside its first letter.
pub(super) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => None,
    }
}

pub(super) fn split_off_mark(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(Encoding::for_bom(bytes).map_or(0, |(_, length)| length))
}

/// The one place where bytes become text.
pub(super) fn decode_bytes<'a>(
    bytes: &'a [u8],
    known: Option<&'static Encoding>,
) -> (Cow<'a, str>, &'static Encoding) {
    let (_, bytes) = split_off_mark(bytes);
    let encoding =
        known.unwrap_or_else(|| if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 });
    (encoding.decode_without_bom_handling(bytes).0, encoding)
}

impl Charset {
    /// Keeps the line ends, for a file that is written back.
    pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Self) {
        let (text, encoding) = decode_bytes(bytes, utf16(bytes));
        (text, Self { encoding, byte_order_mark: split_off_mark(bytes).0.to_vec() })
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        [&self.byte_order_mark, &*encode(self.encoding, text)].concat()
    }
}

/// encoding_rs reads UTF-16, and does not write it.
pub fn encode<'a>(encoding: &'static Encoding, text: &'a str) -> Cow<'a, [u8]> {
    match encoding.name() {
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0,
    }
}
