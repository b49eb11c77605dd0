//! Testing numbers one at a time, from their factors.

use machine_factor::{Factorization, factorize};

use super::Proof;
use crate::work::{Halt, Meter, price};

/// The proof with the smallest sum, if there is one.
pub fn prove(number: u64, meter: &Meter) -> Result<Option<Proof>, Halt> {
    // Emilia numbers are the areas of right triangles, and 6 divides every such area.
    if !number.is_multiple_of(6) {
        return Ok(None);
    }
    meter.spend(price::of_factorising(number))?;
    let mut divisors = divisors(number);
    meter.spend(divisors.len() as u64 * price::EMILIA_DIVISOR)?;
    let root = number.isqrt();
    divisors.retain(|&divisor| divisor <= root);
    divisors.sort_unstable();

    // From the squarest pair outwards, both the sums and the differences rise.
    let pairs: Vec<[u64; 2]> =
        divisors.iter().rev().map(|&small| [small, number / small]).collect();
    Ok(pairs.iter().find_map(|&sum_pair| {
        let sum = sum_pair[0] + sum_pair[1];
        let found = pairs.binary_search_by_key(&sum, |[small, large]| large - small).ok()?;
        Some(Proof { sum_pair, difference_pair: pairs[found] })
    }))
}

pub fn list(from: u64, to: u64, meter: &Meter) -> Result<Vec<u64>, Halt> {
    let task = meter.task(to - from + 1);
    let mut numbers = Vec::new();
    for number in (from.next_multiple_of(6)..=to).step_by(6) {
        if prove(number, meter)?.is_some() {
            numbers.push(number);
        }
        task.advance(6)?;
    }
    Ok(numbers)
}

fn divisors(number: u64) -> Vec<u64> {
    let (mut divisors, Factorization { factors, powers, len }) = (vec![1], factorize(number));
    for (prime, times) in factors.into_iter().zip(powers).take(len) {
        for index in 0..divisors.len() * usize::from(times) {
            divisors.push(divisors[index] * prime);
        }
    }
    divisors
}

#[cfg(test)]
mod tests {
    use super::divisors;

    #[test]
    fn large_primes_and_their_powers_are_found() {
        let primes = [727, 733, 65_537, 1_000_003, 999_999_937, 1_000_000_007u64];
        for (one, other) in primes.iter().flat_map(|one| primes.map(|other| (*one, other))) {
            let found = divisors(6 * one * other);
            assert_eq!(found.len(), if one == other { 12 } else { 16 }, "{one} and {other}");
            assert!(found.contains(&one) && found.contains(&other));
        }
        assert_eq!(divisors(6 * 65_537u64.pow(3)).len(), 16);
    }
}
