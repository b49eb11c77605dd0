//! Naming a file that is not plain text.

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
