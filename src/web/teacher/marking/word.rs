//! The words of a Word document, so that an algorithm sheet can be read beside its score.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::limits::Limit;

/// The last comes last, so that nothing is unescaped twice.
const ESCAPES: [(&str, &str); 5] =
    [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];

pub fn text_of(document: &[u8]) -> Option<String> {
    let (mut zip, mut xml) = (ZipArchive::new(Cursor::new(document)).ok()?, String::new());
    let body = zip.by_name("word/document.xml").ok()?;
    body.take(Limit::SubmittedBytes.max()).read_to_string(&mut xml).ok()?;
    let mut text = String::new();
    for (tag, after) in xml.split('<').filter_map(|piece| piece.split_once('>')) {
        match tag.trim_end_matches('/').split(' ').next() {
            Some("w:t" | "m:t") => text.push_str(after),
            Some("/w:p" | "w:br") => text.push('\n'),
            Some("w:tab") if !tag.contains('=') => text.push('\t'),
            Some("w:drawing" | "w:pict") => text.push_str("[a picture]"),
            _ => {}
        }
    }
    Some(ESCAPES.iter().fold(text, |text, (escape, sign)| text.replace(escape, sign)))
}
