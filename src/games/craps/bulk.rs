//! Millions of games of craps at once.
//!
//! Games at the same point are alike, so only their number is kept. One pass
//! draws a byte for each of them and counts the bytes that end a game, in loops
//! that the compiler vectorises. Every throw is drawn and every game is
//! finished. The layout of the streams is frozen: see `docs/dice.md`.

use std::ops::Add;

use multiversion::multiversion;

use super::{ComeOut, Tally, come_out, ways};
use crate::dice::Key;
use crate::work::{Halt, Meter, in_blocks};

const BLOCK_GAMES: u64 = 1 << 22;
const LANES: usize = 16;
/// What one step of all the lanes yields.
const STEP_BYTES: usize = LANES * 8;
/// Few enough that a chunk stays in the fastest cache, and that a count fits in a byte.
const CHUNK_STEPS: usize = 64;
/// Each of the 36 throws owns 7 byte values. The other 4 are no throw.
const BYTES_PER_THROW: u64 = 7;
const NO_THROW: u8 = u8::MAX;

type LaneBytes = [u8; STEP_BYTES];

/// The byte values from `first` on, `length` of them.
#[derive(Clone, Copy)]
struct Bytes {
    first: u8,
    length: u8,
}

/// The bytes that stand for the sums `low` to `high`. Throws lie in the order of their sums.
fn bytes_for(low: u16, high: u16) -> Bytes {
    let width = |sums: std::ops::Range<u16>| (sums.map(ways).sum::<u64>() * BYTES_PER_THROW) as u8;
    Bytes { first: width(2..low), length: width(low..high + 1) }
}

pub fn play(games: u64, key: Key, meter: &Meter) -> Result<Tally, Halt> {
    let task = meter.task(games);
    let play_numbered = |block: u64, games: u64| {
        let tally = play_block(games, key.child(block));
        task.advance(games).map(|()| tally)
    };
    in_blocks(games, BLOCK_GAMES, play_numbered, Tally::add)
}

fn play_block(games: u64, key: Key) -> Tally {
    let mut thrower = Thrower::new(key);
    let mut tally = Tally { games, throws: games, ..Tally::default() };

    let each_sum: [Bytes; 11] =
        std::array::from_fn(|index| bytes_for(index as u16 + 2, index as u16 + 2));
    let (mut first_throws, mut waiting) = ([0; 11], games);
    while waiting > 0 {
        for (total, count) in first_throws.iter_mut().zip(thrower.pass(waiting, each_sum)) {
            *total += count;
            waiting -= count;
        }
    }
    let thrown = |sum: u16| first_throws[usize::from(sum) - 2];
    tally.wins = (2..=12).filter(|&sum| come_out(sum) == ComeOut::Win).map(thrown).sum();

    for at in &mut tally.by_point {
        let wanted = [bytes_for(at.point, at.point), bytes_for(7, 7), bytes_for(2, 12)];
        at.games = thrown(at.point);
        let mut playing = at.games;
        while playing > 0 {
            let [made, sevens, throws] = thrower.pass(playing, wanted);
            at.wins += made;
            tally.throws += throws;
            playing -= made + sevens;
        }
        tally.wins += at.wins;
    }
    tally
}

/// Sixteen xoshiro256++ generators side by side: `state[word][lane]`.
type Lanes = [[u64; LANES]; 4];

#[repr(align(64))]
struct Chunk([LaneBytes; CHUNK_STEPS]);

struct Thrower {
    lanes: Lanes,
    chunk: Chunk,
}

impl Thrower {
    fn new(key: Key) -> Self {
        let states: [[u64; 4]; LANES] = std::array::from_fn(|lane| key.child(lane as u64).state());
        let lanes = std::array::from_fn(|word| states.map(|state| state[word]));
        Self { lanes, chunk: Chunk([[0; STEP_BYTES]; CHUNK_STEPS]) }
    }

    /// Draws one byte for each of `games` games, and counts those in each `wanted` range.
    fn pass<const N: usize>(&mut self, games: u64, wanted: [Bytes; N]) -> [u64; N] {
        let (mut counts, mut left) = ([0; N], games as usize);
        while left > 0 {
            let bytes = left.min(CHUNK_STEPS * STEP_BYTES);
            let steps = &mut self.chunk.0[..bytes.div_ceil(STEP_BYTES)];
            fill(&mut self.lanes, steps);
            steps.as_flattened_mut()[bytes..].fill(NO_THROW);
            for (total, range) in counts.iter_mut().zip(wanted) {
                *total += count(steps, range);
            }
            left -= bytes;
        }
        counts
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn fill(lanes: &mut Lanes, steps: &mut [LaneBytes]) {
    let [mut a, mut b, mut c, mut d] = *lanes;
    for step in steps {
        let (words, _) = step.as_chunks_mut::<8>();
        for lane in 0..LANES {
            words[lane] =
                a[lane].wrapping_add(d[lane]).rotate_left(23).wrapping_add(a[lane]).to_le_bytes();
            let shifted = b[lane] << 17;
            c[lane] ^= a[lane];
            d[lane] ^= b[lane];
            b[lane] ^= c[lane];
            a[lane] ^= d[lane];
            c[lane] ^= shifted;
            d[lane] = d[lane].rotate_left(45);
        }
    }
    *lanes = [a, b, c, d];
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn count(steps: &[LaneBytes], range: Bytes) -> u64 {
    let mut columns = [0u8; STEP_BYTES];
    for step in steps {
        for (column, byte) in columns.iter_mut().zip(step) {
            *column = column.wrapping_add(u8::from(byte.wrapping_sub(range.first) < range.length));
        }
    }
    columns.iter().map(|&column| u32::from(column)).sum::<u32>().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Seed, Stream};

    /// The layout in `docs/dice.md`, byte by byte and with rand's own generator.
    fn plain_block(games: u64, key: Key) -> Tally {
        let mut sums: Vec<u16> = (1..=6).flat_map(|a| (1..=6).map(move |b| a + b)).collect();
        sums.sort_unstable();
        let mut streams: Vec<_> = (0..16).map(|lane| Stream::new(key.child(lane))).collect();
        let mut pass = |games: u64| -> Vec<u16> {
            let mut bytes = Vec::new();
            while bytes.len() < games as usize {
                bytes.extend(streams.iter_mut().flat_map(|stream| stream.word().to_le_bytes()));
            }
            bytes[..games as usize]
                .iter()
                .filter_map(|byte| sums.get(usize::from(byte / 7)).copied())
                .collect()
        };

        let mut firsts = Vec::new();
        while (firsts.len() as u64) < games {
            firsts.extend(pass(games - firsts.len() as u64));
        }
        let times = |throws: &[u16], sum: u16| {
            throws.iter().filter(|&&thrown| thrown == sum).count() as u64
        };
        let wins = times(&firsts, 7) + times(&firsts, 11);
        let mut tally = Tally { games, throws: games, wins, ..Tally::default() };
        for at in &mut tally.by_point {
            at.games = times(&firsts, at.point);
            let mut losses = 0;
            while at.wins + losses < at.games {
                let throws = pass(at.games - at.wins - losses);
                tally.throws += throws.len() as u64;
                at.wins += times(&throws, at.point);
                losses += times(&throws, 7);
            }
            tally.wins += at.wins;
        }
        tally
    }

    #[test]
    fn the_fast_block_equals_the_plain_one() {
        for games in [1, 2, 127, 128, 129, 8191, 8192, 8193, 100_000] {
            let key = Seed::from_number(games).key("test");
            assert_eq!(play_block(games, key), plain_block(games, key));
        }
    }
}
