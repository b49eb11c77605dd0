//! From a key to words, and from words to faces.
//!
//! Every recording depends on this file's arithmetic, so it can never change.
//! `docs/dice.md` describes it for other languages.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Names a stream, or a numbered family of streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub(super) u64);

impl Key {
    /// Output number `index` (from 0) of SplitMix64, started at this key.
    pub fn child(self, index: u64) -> Self {
        let mut word = self.0.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(word ^ (word >> 31))
    }

    /// The generator's four starting words.
    pub fn state(self) -> [u64; 4] {
        [0, 1, 2, 3].map(|index| self.child(index).0)
    }
}

/// An endless supply of fair dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn new(key: Key) -> Self {
        let mut bytes = [0; 32];
        bytes.copy_from_slice(key.state().map(u64::to_le_bytes).as_flattened());
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`. The few words that would favour low numbers are skipped.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        let fair_words = u64::MAX - u64::MAX % bound;
        loop {
            let word = self.word();
            if word < fair_words {
                return word % bound;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Seed;

    #[test]
    fn keys_follow_the_published_splitmix64() {
        assert_eq!(Key(1234567).state()[..2], [6457827717110365317, 3203168211198807973]);
    }

    #[test]
    fn faces_come_up_evenly() {
        let mut stream = Stream::new(Seed::from_number(1).key("test"));
        let mut counts = [0.0f64; 9];
        for _ in 0..90_000 {
            counts[stream.below(9) as usize] += 1.0;
        }
        let chi_squared: f64 = counts.iter().map(|count| (count - 1e4).powi(2) / 1e4).sum();
        // With 8 degrees of freedom, a fair die passes 26.1 once in 1,000 times.
        assert!(chi_squared < 26.1, "{counts:?}");
    }
}
