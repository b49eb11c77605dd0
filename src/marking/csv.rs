//! Writing CSV in which users' text stays text.

use crate::render::Role;

/// A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe.
pub fn as_text(cell: &str) -> String {
    let cell = Role::Plain.of(cell).text().to_owned();
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

/// All text is quoted, so that no spreadsheet can split a cell at a `;` and find a formula.
pub fn quoted_csv(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).ok();
    }
    let bytes = writer.into_inner().unwrap_or_default();
    // Excel reads accents rightly only after a byte-order mark.
    if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
}
