//! Finding every Emilia number in a wide range, from right triangles.
//!
//! Each is `k²` times the area of a primitive triangle. Write that area as
//! `core · root²`, with no square left in `core`. Triangles with different
//! cores never share an enlargement, so almost all can be counted with one
//! square root, and only the few with a common core are compared.

use num_integer::gcd;

use super::RangeError;
use crate::limits::Limit;
use crate::work::{Halt, Meter, Stretch, price};

/// Cores are dealt into this many segments, each small enough to sort between two polls.
const SEGMENTS: u64 = 251;

/// A primitive triangle of area `core · root²`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Triangle {
    core: u64,
    root: u64,
}

/// The count, and the numbers in rising order if they are `listed`.
pub fn search(
    from: u64,
    to: u64,
    listed: bool,
    meter: &Meter,
) -> Result<(u64, Vec<u64>), RangeError> {
    meter.spend(price::of_triangles(to)).map_err(RangeError::Halt)?;
    let largest_m = (2u64..).take_while(|m| m * (m * m - 1) <= to).last().unwrap_or(1);
    let task = meter.task(largest_m + SEGMENTS * largest_m.div_ceil(SEGMENTS));
    let (mut count, mut numbers) = (0, Vec::new());

    for mut segment in primitives(largest_m, to, &task).map_err(RangeError::Halt)? {
        segment.sort_unstable();
        for family in segment.chunk_by(|one, other| one.core == other.core) {
            let core = family[0].core;
            // The family's numbers in the range are `core · j²`, for `below < j <= top`.
            let (below, top) = (((from - 1) / core).isqrt(), (to / core).isqrt());
            if let ([only], false) = (family, listed) {
                count += top / only.root - below / only.root;
                continue;
            }
            let multiples = multiples_of_roots(family, below, top);
            count += multiples.len() as u64;
            if listed {
                Limit::EmiliaListed.check(count).map_err(RangeError::Limit)?;
                numbers.extend(multiples.iter().map(|j| core * j * j));
            }
        }
        task.advance(largest_m.div_ceil(SEGMENTS)).map_err(RangeError::Halt)?;
    }
    meter.spend(price::LISTED_NUMBER * numbers.len() as u64).map_err(RangeError::Halt)?;
    numbers.sort_unstable();
    Ok((count, numbers))
}

fn multiples_of_roots(family: &[Triangle], below: u64, top: u64) -> Vec<u64> {
    let mut multiples = Vec::new();
    for (index, &Triangle { root, .. }) in family.iter().enumerate() {
        let is_new =
            |j: &u64| !family[..index].iter().any(|earlier| j.is_multiple_of(earlier.root));
        multiples.extend((below / root + 1..=top / root).map(|k| k * root).filter(is_new));
    }
    multiples
}

/// Every area `m·n·(m - n)·(m + n)` up to `to`, for coprime `m > n` of opposite parity.
fn primitives(largest_m: u64, to: u64, task: &Stretch<'_>) -> Result<Vec<Vec<Triangle>>, Halt> {
    let split = split_off_squares(2 * largest_m);
    let mut segments = vec![Vec::new(); SEGMENTS as usize];
    for m in 2..=largest_m {
        // The area rises and then falls with `n`, so work inward from both ends.
        let fits = |n: &u64| m * n * (m * m - n * n) <= to;
        let rising = (1..m).take_while(fits).last().unwrap_or(0);
        let falling = (rising + 1..m).rev().take_while(fits);
        for n in (1..=rising).chain(falling).filter(|n| (m - n) % 2 == 1 && gcd(m, *n) == 1) {
            // The four factors are coprime, so their cores and roots just multiply.
            let parts = [m, n, m - n, m + n].map(|factor| split[factor as usize]);
            let core: u64 = parts.iter().map(|part| part.core).product();
            let root: u64 = parts.iter().map(|part| part.root).product();
            segments[(core % SEGMENTS) as usize].push(Triangle { core, root });
        }
        if m.is_multiple_of(32) {
            task.advance(32)?;
        }
    }
    Ok(segments)
}

/// Each number up to `top` as `core · root²`.
fn split_off_squares(top: u64) -> Vec<Triangle> {
    let mut split: Vec<Triangle> = (0..=top).map(|core| Triangle { core, root: 1 }).collect();
    for root in 2..=top.isqrt() {
        for core in 1..=top / (root * root) {
            split[(core * root * root) as usize] = Triangle { core, root };
        }
    }
    split
}
