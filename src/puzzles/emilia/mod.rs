//! Emilia numbers: one factor pair's sum is another's difference.

mod factors;
mod triangles;

use serde::Serialize;

use crate::limits::Limit;
use crate::limits::puzzles::MOST_NEIGHBOURS;
use crate::work::{Halt, Meter, price};

/// Two factor pairs, each with its smaller factor first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Proof {
    pub sum_pair: [u64; 2],
    pub difference_pair: [u64; 2],
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Examination {
    pub number: u64,
    pub is_emilia: bool,
    #[serde(flatten)]
    pub proof: Option<Proof>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Census {
    pub from: u64,
    pub to: u64,
    pub count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Vec<u64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeError {
    Backwards { from: u64, to: u64 },
    Limit(Limit),
    Halt(Halt),
}

pub fn examine(number: u64, meter: &Meter) -> Result<Examination, Halt> {
    let proof = factors::prove(number, meter)?;
    Ok(Examination { number, is_emilia: proof.is_some(), proof })
}

/// Counts the Emilia numbers from `from` (at least 1) to `to`, and lists them if asked.
pub fn census(from: u64, to: u64, listed: bool, meter: &Meter) -> Result<Census, RangeError> {
    let width = to.checked_sub(from).ok_or(RangeError::Backwards { from, to })? + 1;
    if width > MOST_NEIGHBOURS {
        Limit::EmiliaRangeEnd.check(to).map_err(RangeError::Limit)?;
    }
    let by_factors = width <= MOST_NEIGHBOURS
        && (to > Limit::EmiliaRangeEnd.max()
            || width / 6 * price::of_factorising(to) < price::of_triangles(to));
    let (count, numbers) = if by_factors {
        let numbers = factors::list(from, to, meter).map_err(RangeError::Halt)?;
        (numbers.len() as u64, numbers)
    } else {
        triangles::search(from, to, listed, meter)?
    };
    Ok(Census { from, to, count, numbers: listed.then_some(numbers) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn by_definition(number: u64) -> Option<Proof> {
        let pairs: Vec<_> = (1..=number.isqrt())
            .filter(|a| number.is_multiple_of(*a))
            .map(|a| [a, number / a])
            .collect();
        pairs.iter().rev().find_map(|&sum_pair| {
            let found = pairs.iter().find(|pair| pair[1] - pair[0] == sum_pair[0] + sum_pair[1])?;
            Some(Proof { sum_pair, difference_pair: *found })
        })
    }

    #[test]
    fn both_methods_follow_the_definition() {
        let meter = Meter::free();
        for number in 1..=20_000 {
            assert_eq!(examine(number, &meter).unwrap().proof, by_definition(number), "{number}");
        }
        let expected: Vec<_> =
            (1..=20_000).filter(|&number| by_definition(number).is_some()).collect();
        assert_eq!(triangles::search(1, 20_000, true, &meter).unwrap().1, expected);
    }

    #[test]
    fn counts_match_the_known_table() {
        for (power, count) in (1..).zip([1, 7, 34, 150, 636, 2_536, 9_757, 36_572, 134_139]) {
            assert_eq!(census(1, 10u64.pow(power), false, &Meter::free()).unwrap().count, count);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(24))]

        #[test]
        fn triangles_and_factors_agree(digits in 1..10u32, start in 1..1_000_000_000u64, width in 0..60_000u64) {
            let (from, meter) = (start % 10u64.pow(digits) + 1, Meter::free());
            let expected = factors::list(from, from + width, &meter).unwrap();
            prop_assert_eq!(triangles::search(from, from + width, false, &meter).unwrap().0, expected.len() as u64);
            prop_assert_eq!(triangles::search(from, from + width, true, &meter).unwrap().1, expected);
        }
    }
}
