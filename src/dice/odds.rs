//! Exact chances, as fractions in lowest terms.

use std::collections::BTreeSet;

use machine_factor::factorize;
use num_bigint::BigUint;
use num_integer::Integer;
use serde::Serialize;

use super::{Group, Pool};
use crate::limits::Limit;
use crate::work::{Halt, Meter, price};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Possibility {
    Total(i64),
    Named(&'static str),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chance {
    pub outcome: Possibility,
    pub fraction: String,
    pub percent: f64,
}

impl Chance {
    pub fn named(name: &'static str, ways: u64, all: u64) -> Self {
        let common = ways.gcd(&all);
        Self::new(Possibility::Named(name), &(ways / common).into(), &(all / common).into())
    }

    fn new(outcome: Possibility, ways: &BigUint, all: &BigUint) -> Self {
        // Both numbers may be far beyond a float's range, so divide their leading bits.
        let leading = |number: &BigUint| {
            let dropped = number.bits().saturating_sub(64);
            (u64::try_from(number >> dropped).unwrap_or(u64::MAX) as f64, dropped as i32)
        };
        let ((top, top_scale), (bottom, bottom_scale)) = (leading(ways), leading(all));
        let percent = 100.0 * top / bottom * 2f64.powi(top_scale - bottom_scale);
        Self { outcome, fraction: format!("{ways}/{all}"), percent }
    }
}

pub fn check_size(pool: &Pool) -> Result<(), Limit> {
    Limit::OddsOutcomes.check(1 + pool.groups().iter().map(spread).sum::<u64>())
}

fn spread(group: &Group) -> u64 {
    u64::from(group.count) * u64::from(group.sides - 1)
}

/// The chance of each total, in rising order.
pub fn of_pool(pool: &Pool, meter: &Meter) -> Result<Vec<Chance>, Halt> {
    // A die that is taken away has the same shape as one that is added; only the start moves.
    let mut groups = pool.groups().to_vec();
    groups.sort_by_key(|group| group.count);
    let all: BigUint =
        groups.iter().map(|group| BigUint::from(group.sides).pow(group.count.into())).product();
    let sides = groups.iter().map(|group| factorize(group.sides.into()));
    let primes: BTreeSet<u64> =
        sides.flat_map(|found| found.factors).filter(|&factor| factor > 1).collect();
    let digits = all.bits().div_ceil(64);

    let mut ways = groups.pop().map(ways_of_group).unwrap_or_default();
    for group in groups {
        for _ in 0..group.count {
            meter.spend(ways.len() as u64 * (digits + 16) * price::ADDED_DIGIT)?;
            ways = with_another_die(&ways, group.sides.into());
        }
    }
    meter.spend(ways.len() as u64 * digits * price::REDUCED_DIGIT)?;
    let totals = (0..).map(|step| Possibility::Total(pool.lowest_total() + step));
    ways.into_iter()
        .zip(totals)
        .map(|(ways, total)| {
            meter.poll()?;
            let (ways, all) = lowest_terms(ways, all.clone(), &primes);
            Ok(Chance::new(total, &ways, &all))
        })
        .collect()
}

/// The coefficients of `((1 - x^s) / (1 - x))^n`, each from three earlier ones.
///
/// Differentiating gives `k·a[k] = (k-1+n)·a[k-1] + (ns-n+s+1-k)·a[k-s-1] - (ns+s-k)·a[k-s]`,
/// which takes one pass where adding die after die takes `n`.
fn ways_of_group(group: Group) -> Vec<BigUint> {
    let (n, s) = (usize::from(group.count), usize::from(group.sides));
    let mut ways = vec![BigUint::from(1u8)];
    for k in 1..=n * (s - 1) {
        let mut next = &ways[k - 1] * (k - 1 + n);
        if k > s {
            next += &ways[k - s - 1] * (n * s - n + s + 1 - k);
        }
        if k >= s {
            next -= &ways[k - s] * (n * s + s - k);
        }
        ways.push(next / k);
    }
    ways
}

fn with_another_die(ways: &[BigUint], sides: usize) -> Vec<BigUint> {
    let mut window = BigUint::ZERO;
    (0..ways.len() + sides - 1)
        .map(|total| {
            if let Some(entering) = ways.get(total) {
                window += entering;
            }
            if let Some(leaving) = total.checked_sub(sides) {
                window -= &ways[leaving];
            }
            window.clone()
        })
        .collect()
}

/// Only the primes of the dice's sides can divide `all`, so no full gcd is needed.
fn lowest_terms(mut ways: BigUint, mut all: BigUint, primes: &BTreeSet<u64>) -> (BigUint, BigUint) {
    for &prime in primes {
        while &ways % prime == BigUint::ZERO && &all % prime == BigUint::ZERO {
            ways /= prime;
            all /= prime;
        }
    }
    (ways, all)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn odds_match_counting_every_roll(
            groups in prop::collection::vec((1..5u16, 1..9u16, any::<bool>()), 1..4),
            bonus in -5..5i64,
        ) {
            let mut counts = BTreeMap::from([(bonus, 1u64)]);
            for &(count, sides, subtracted) in &groups {
                for _ in 0..count {
                    let mut next = BTreeMap::new();
                    for (total, ways) in counts {
                        for face in 1..=i64::from(sides) {
                            *next.entry(if subtracted { total - face } else { total + face }).or_insert(0) += ways;
                        }
                    }
                    counts = next;
                }
            }
            let all: u64 = counts.values().sum();
            let groups = groups.iter().map(|&(count, sides, subtracted)| Group { count, sides, subtracted });
            let pool = Pool::new(groups.collect(), bonus.into()).unwrap();
            let chances = of_pool(&pool, &Meter::free()).unwrap();
            prop_assert_eq!(chances.len(), counts.len());
            for (chance, (total, ways)) in chances.iter().zip(counts) {
                let common = ways.gcd(&all);
                prop_assert_eq!(&chance.outcome, &Possibility::Total(total));
                prop_assert_eq!(&chance.fraction, &format!("{}/{}", ways / common, all / common));
            }
        }
    }

    #[test]
    fn a_thousand_dice_add_up_to_certainty() {
        let pool = Pool::new(vec![Group { count: 1000, sides: 6, subtracted: false }], 0).unwrap();
        let total: f64 =
            of_pool(&pool, &Meter::free()).unwrap().iter().map(|chance| chance.percent).sum();
        assert!((total - 100.0).abs() < 1e-9, "{total}");
    }
}
