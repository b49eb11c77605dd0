//! What word processors substitute for typed characters, and what is unsafe to show.

/// The character that was typed, for one that a word processor put in its place.
pub fn as_typed(character: char) -> char {
    match character {
        '“' | '”' | '„' | '″' => '"',
        '‘' | '’' | '‚' | '′' => '\'',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '\u{a0}' | '\u{2009}' | '\u{202f}' => ' ',
        other => other,
    }
}

/// Spaces of any kind, and the invisible marks that copying from a web page leaves.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// Characters that command a terminal or reorder what it shows.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A harmless picture of a control character; any other character stays as it is.
pub fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\0'..='\u{1f}' => {
            char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or('\u{fffd}')
        }
        _ if is_control(character) => '\u{fffd}',
        _ => character,
    }
}
