//! The name that a student plays under.

use unicode_normalization::UnicodeNormalization;

use crate::limits::assignment::LONGEST_NAME;
use crate::outcome::Cause;
use crate::session::recording::Header;
use crate::text::typography::{as_typed, is_control, without_invisible};

/// In small letters. Of an email address, only the mailbox.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Player(String);

impl Player {
    pub fn new(typed: &str) -> Result<Self, Cause> {
        let typed: String = without_invisible(typed).chars().map(as_typed).collect();
        let words: Vec<&str> =
            typed.split('@').next().unwrap_or_default().split_whitespace().collect();
        let name: String = words.join(" ").to_lowercase().nfc().collect();
        let fits = (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(is_control);
        if fits { Ok(Self(name)) } else { Err(Cause::NoPlayer) }
    }

    pub fn of(header: &Header) -> Option<Self> {
        Self::new(header.player.as_ref()?).ok()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
