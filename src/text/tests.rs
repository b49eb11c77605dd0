use std::io::{self, BufReader, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Each line with its offset, from a stream that brings `at_a_time` bytes at once.
fn read(bytes: &[u8], at_a_time: usize) -> Vec<(String, u64)> {
    let mut lines = Lines::new(BufReader::with_capacity(at_a_time, bytes), 100).unwrap();
    std::iter::from_fn(|| lines.next_line().unwrap()).map(|line| (line.text, line.offset)).collect()
}

#[test]
fn every_encoding_gives_the_same_text_and_is_written_back() {
    let files: [&[u8]; 7] = [
        b"caf\xc3\xa9\nx",
        b"\xef\xbb\xbfcaf\xc3\xa9\r\nx",
        b"caf\xe9\rx",
        b"\xef\xbb\xbfcaf\xe9\nx",
        b"\xff\xfec\0a\0f\0\xe9\0\r\0\n\0x\0",
        b"\xfe\xff\0c\0a\0f\0\xe9\0\n\0x",
        b"c\0a\0f\0\xe9\0\n\0x\0",
    ];
    for file in files {
        assert_eq!(decode(file).unwrap(), "café\nx");
        let (text, charset) = Charset::decode(file);
        assert_eq!(charset.encode(&text), file);
    }
    assert_eq!(decode(b"caf\xe9\ncaf\xc3\xa9\n\x1a").unwrap(), "café\ncafé\n");
}

#[test]
fn a_run_of_any_western_symbol_keeps_its_length() {
    for byte in 0xA0..=0xFF {
        assert_eq!(decode(&[byte; 12]).unwrap(), char::from(byte).to_string().repeat(12));
    }
}

#[test]
fn other_files_are_named() {
    assert_eq!(decode(b"PK\x03\x04\x14\0"), Err(TextError::Archive));
    assert_eq!(decode(b"%PDF-1.7"), Err(TextError::Pdf));
    assert_eq!(decode(b"{\\rtf1 roll}"), Err(TextError::RichText));
    assert_eq!(decode(b"\x7fELF\x02\x01\0\0"), Err(TextError::Binary));
}

#[test]
fn an_endless_line_is_refused() {
    let mut lines = Lines::new(BufReader::new(io::repeat(b'x')), 100).unwrap();
    assert_eq!(
        lines.next_line().err().map(|error| error.kind()),
        Some(io::ErrorKind::FileTooLarge)
    );
}

#[test]
fn a_short_first_line_is_given_without_waiting_for_more() {
    struct Silence;
    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    for (typed, line) in [("\n", ""), ("1\n", "1"), ("1\r", "1")] {
        let mut lines = Lines::new(BufReader::new(typed.as_bytes().chain(Silence)), 100).unwrap();
        assert_eq!(lines.next_line().unwrap().unwrap().text, line);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// U+010A and U+0A00 each hold a byte that looks like a line end.
    #[test]
    fn lines_are_the_same_however_the_bytes_arrive(
        lines in prop::collection::vec(("a[é\u{10a}\u{a00}🎲]{0,4}", "\n|\r\n|\r"), 1..5),
        encoding in prop::sample::select(vec![UTF_8, UTF_16LE, UTF_16BE]),
        mark in "\u{feff}?",
        at_a_time in 1..9usize,
    ) {
        let (mut bytes, mut expected) = (encode(encoding, &mark).into_owned(), Vec::new());
        for (line, end) in lines {
            let is_in_the_first_line = expected.is_empty() && encoding == UTF_8;
            expected.push((line.clone(), if is_in_the_first_line { 0 } else { bytes.len() as u64 }));
            bytes.extend(&*encode(encoding, &(line + &end)));
        }
        prop_assert_eq!(read(&bytes, at_a_time), expected);
    }

    #[test]
    fn escaped_json_means_the_same_in_any_encoding(text in any::<String>()) {
        let line = escaped(json_line(&text), |character| !character.is_ascii());
        let read = decode(&encode(WINDOWS_1252, &line)).unwrap();
        prop_assert_eq!(serde_json::from_str::<String>(&read).unwrap(), text);
    }
}
