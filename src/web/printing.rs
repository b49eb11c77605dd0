//! What a program prints, as the page draws it.

use crate::text::typography::{is_control, visible};

const ESCAPE: char = '\u{1b}';
const BELL: char = '\u{7}';
const BACKSPACE: char = '\u{8}';

/// Without colour codes, and without what a carriage return or a backspace has written over.
pub fn drawn(text: &str) -> String {
    let (mut drawn, mut line_start) = (String::with_capacity(text.len()), 0);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            ESCAPE if characters.next_if_eq(&'[').is_some() => {
                while characters.next_if(|next| (' '..='?').contains(next)).is_some() {}
                characters.next_if(|last| ('@'..='~').contains(last));
            }
            '\r' if characters.peek().is_some_and(|next| !matches!(next, '\r' | '\n')) => {
                drawn.truncate(line_start)
            }
            BACKSPACE if drawn.len() > line_start => drop(drawn.pop()),
            '\r' | BACKSPACE | BELL => {}
            '\n' => {
                drawn.push(character);
                line_start = drawn.len();
            }
            _ if character != '\t' && is_control(character) => drawn.push(visible(character)),
            _ => drawn.push(character),
        }
    }
    drawn
}

#[cfg(test)]
mod tests {
    use super::drawn;

    #[test]
    fn colour_codes_go_and_tabs_stay() {
        assert_eq!(drawn("\u{1b}[1;31mred\u{1b}[0m\tplain\u{7}"), "red\tplain");
        assert_eq!(drawn("one\r\n10%\r20%\nab\u{8}c\0"), "one\n20%\nac␀");
    }
}
