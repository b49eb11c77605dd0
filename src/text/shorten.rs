//! Cutting a user's text down to what a message can repeat.

use std::fmt::{self, Display, Write};

/// Refuses to take more than its room, so that a huge value is never written out whole.
struct Start {
    text: String,
    room: usize,
}

impl Write for Start {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(character);
        }
        Ok(())
    }
}

/// The first `most` characters, and `...` if there are more.
pub fn shortened(text: impl Display, most: usize) -> String {
    let mut start = Start { text: String::new(), room: most };
    if write!(start, "{text}").is_ok() { start.text } else { start.text + "..." }
}
