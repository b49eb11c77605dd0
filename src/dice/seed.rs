//! The text from which all of a session's dice follow.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};
use unicode_normalization::UnicodeNormalization;

use super::Key;
use crate::limits::Limit;
use crate::text::typography::{as_typed, is_control};

/// Trimmed, lower-case text in Unicode's composed form.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Seed(Arc<String>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeedError {
    Empty,
    ControlCharacter,
    TooLong,
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&String::deserialize(deserializer)?)
            .map_err(|_| de::Error::custom("impossible seed"))
    }
}

/// A hash that is the same on every computer and in every release.
pub fn fnv1a(bytes: impl IntoIterator<Item = u8>) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    bytes.into_iter().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

impl Seed {
    pub fn new(text: &str) -> Result<Self, SeedError> {
        let text: String = text.trim().to_lowercase().nfc().collect();
        if text.is_empty() {
            Err(SeedError::Empty)
        } else if Limit::SeedCharacters.check(text.chars().count()).is_err() {
            Err(SeedError::TooLong)
        } else if text.chars().any(is_control) {
            Err(SeedError::ControlCharacter)
        } else {
            Ok(Self(Arc::new(text)))
        }
    }

    /// Undoes what a word processor has done to a seed on its way to the user.
    pub fn typed(text: &str) -> Result<Self, SeedError> {
        Self::new(&text.chars().map(as_typed).collect::<String>())
    }

    /// From a random number, a seed that is short enough to be read out and typed again.
    pub fn fresh(random: u64) -> Self {
        Self::from_number(random % 1_000_000_000)
    }

    pub fn from_number(number: u64) -> Self {
        Self(Arc::new(number.to_string()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The key of one named stream: FNV-1a over `NAME:SEED`.
    pub fn key(&self, stream: &str) -> Key {
        Key(fnv1a(stream.bytes().chain([b':']).chain(self.0.bytes())))
    }
}
