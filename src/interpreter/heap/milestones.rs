//! Finds a character by its position in a text that is not ASCII, without reading all of the text.

const BLOCK: usize = 64;

/// How many characters start before the end of each whole block of a buffer's bytes.
#[derive(Clone, Debug, Default)]
pub struct Milestones(Vec<u32>);

fn starts_a_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| starts_a_character(byte)).count()
}

impl Milestones {
    /// All that a text shorter than a block needs.
    pub const NONE: &Self = &Self(Vec::new());

    /// Catches up with a buffer that has grown.
    pub fn cover(&mut self, buffer: &[u8]) {
        for block in buffer[self.0.len() * BLOCK..].chunks_exact(BLOCK) {
            self.0.push((self.before(self.0.len()) + characters_in(block)) as u32);
        }
    }

    fn before(&self, block: usize) -> usize {
        self.0[..block].last().map_or(0, |&count| count as usize)
    }

    /// The length of `text`, which is the start of the buffer.
    pub fn count(&self, text: &[u8]) -> usize {
        let block = text.len() / BLOCK;
        self.before(block) + characters_in(&text[block * BLOCK..])
    }

    /// The byte at which the character at this position starts, or else the end of `text`.
    pub fn offset(&self, text: &[u8], position: usize) -> usize {
        let block =
            self.0[..text.len() / BLOCK].partition_point(|&count| count as usize <= position);
        (block * BLOCK..text.len())
            .filter(|&at| starts_a_character(text[at]))
            .nth(position - self.before(block))
            .unwrap_or(text.len())
    }
}
