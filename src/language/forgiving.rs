//! The code in a teacher's file may write one name in several letter cases, and `1e3` for a whole
//! number. It is read so where it fails as it stands.

use super::{Lexeme, lexemes};

/// The text with its names in small letters, and with such numbers written out.
pub fn forgiven(text: &str) -> String {
    let mut forgiven = String::new();
    for (lexeme, token) in lexemes(text) {
        let is_a_template = forgiven.ends_with('f') || token.starts_with(['f', 'F']);
        forgiven += &match lexeme {
            Lexeme::Name | Lexeme::Keyword => in_small_letters(token),
            Lexeme::Number => as_whole(token).unwrap_or_else(|| token.to_owned()),
            Lexeme::Text if is_a_template => with_small_fields(token),
            _ => token.to_owned(),
        };
    }
    forgiven
}

fn in_small_letters(name: &str) -> String {
    if name.eq_ignore_ascii_case("none") { "None".to_owned() } else { name.to_lowercase() }
}

fn as_whole(number: &str) -> Option<String> {
    let value: f64 = number.parse().ok().filter(|_| number.contains(['e', 'E']))?;
    (value.fract() == 0.0).then(|| format!("{value:.0}"))
}

/// Of an f-string. What follows a colon is a format, whose letter case counts.
fn with_small_fields(template: &str) -> String {
    let with_small_start = |piece: &str| match piece.find([':', '}']) {
        Some(end) => forgiven(&piece[..end]) + &piece[end..],
        None => piece.to_owned(),
    };
    let mut pieces = template.split('{');
    let before = pieces.next().map(str::to_owned);
    before.into_iter().chain(pieces.map(with_small_start)).collect::<Vec<String>>().join("{")
}
