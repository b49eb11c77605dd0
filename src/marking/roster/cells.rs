//! Where each cell of a CSV text lies, so that one can be changed and all else left byte for byte.
//!
//! The `csv` crate gives the values of cells, but not their places.

use std::borrow::Cow;
use std::ops::Range;

pub type CellRanges = Vec<Range<usize>>;

/// Fails with the offset of a quote that is never closed.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Result<CellRanges, usize>> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut row = Vec::new();
        while at < bytes.len() || !row.is_empty() {
            let start = at;
            at += bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
            // A doubled quote reads as one quoted stretch that follows another.
            while bytes.get(at) == Some(&b'"') {
                let Some(length) = bytes[at + 1..].iter().position(|&byte| byte == b'"') else {
                    at = bytes.len();
                    return Some(Err(start));
                };
                at += length + 2;
            }
            at += bytes[at..]
                .iter()
                .take_while(|byte| ![delimiter, b'\r', b'\n'].contains(byte))
                .count();
            row.push(start..at);
            if bytes.get(at) != Some(&delimiter) {
                at += if bytes[at..].starts_with(b"\r\n") {
                    2
                } else {
                    usize::from(at < bytes.len())
                };
                return Some(Ok(row));
            }
            at += 1;
        }
        None
    })
}

/// What a cell says, without its quotes and the blanks around it.
pub fn value(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(str::trim) {
        Some(inside) if inside.contains('"') => inside.replace("\"\"", "\"").into(),
        inside => inside.unwrap_or(cell).into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn cells_read_as_the_csv_crate_wrote_them(table in prop::collection::vec(prop::collection::vec("([aé,;\"]([a \n\r]*b)?)?", 3), 1..5)) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            table.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read = rows(&text, b',').map(|row| row.unwrap().into_iter().map(|cell| value(&text[cell]).into_owned()).collect::<Vec<_>>());
            prop_assert_eq!(read.collect::<Vec<_>>(), table);
        }
    }
}
