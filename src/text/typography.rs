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

/// Each character, and whether it shows nothing and means nothing. Copying leaves such marks.
/// A joiner or a selector is part of the letter or emoji before it, unless that is ASCII.
fn with_invisibility(text: &str) -> impl Iterator<Item = (char, bool)> {
    text.chars().scan(false, |may_join, found| {
        let is_invisible = match found {
            '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0020}'..='\u{e007f}' => {
                !*may_join
            }
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' => true,
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => true,
            _ => matches!(found, '\u{3164}' | '\u{feff}' | '\u{ffa0}'),
        };
        *may_join = !found.is_ascii() && !is_invisible;
        Some((found, is_invisible))
    })
}

pub fn without_invisible(text: &str) -> String {
    with_invisibility(text)
        .filter(|(_, is_invisible)| !is_invisible)
        .map(|(found, _)| found)
        .collect()
}

/// The text with each invisible character written by its number, so that what differs looks so.
pub fn revealed(text: &str) -> String {
    let shown = |(found, is_invisible): (char, bool)| {
        if is_invisible { format!("<U+{:04X}>", u32::from(found)) } else { found.to_string() }
    };
    if text.is_ascii() { text.to_owned() } else { with_invisibility(text).map(shown).collect() }
}

/// Each run of letters, digits and underscores.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|found: char| !unicode_ident::is_xid_continue(found)).filter(|word| !word.is_empty())
}
