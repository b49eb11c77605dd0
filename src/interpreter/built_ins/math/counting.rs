//! The functions of `math` on whole numbers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::interpreter::built_ins::Arguments;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

/// `if_negative` is the error's text.
fn natural(
    heap: &Heap,
    arguments: &Arguments<'_>,
    index: usize,
    if_negative: &str,
) -> Attempt<BigInt> {
    let number = heap.big_index(arguments[index])?;
    if number.is_negative() {
        return Err(Trap::error(Type::ValueError, if_negative)
            .because(heap.unusable(arguments.of, arguments[index])));
    }
    Ok(number)
}

/// The product of `count` numbers, from `top` down.
fn falling_product(heap: &Heap, top: &BigInt, count: &BigInt) -> Attempt<BigInt> {
    let count = count.to_i64().ok_or_else(|| Trap::unworded(Type::OverflowError))? as u64;
    let bits = count.saturating_mul(top.bits());
    heap.charge(price::of_multiplying(bits, bits / 2))?;
    heap.charge(count.saturating_mul(price::of_adding(top.bits())))?;
    Ok(product_by_halves(top, count))
}

/// Factors of like length are the quickest to multiply.
fn product_by_halves(top: &BigInt, count: u64) -> BigInt {
    match count {
        0 => BigInt::one(),
        1 => top.clone(),
        _ => {
            product_by_halves(top, count / 2)
                * product_by_halves(&(top - count / 2), count - count / 2)
        }
    }
}

pub fn factorial(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let n = natural(heap, arguments, 0, "factorial() not defined for negative values")?;
    let product = falling_product(heap, &n, &n)?;
    Ok(heap.whole(product))
}

/// `None` if more are to be chosen than there are.
fn choice(heap: &Heap, arguments: &Arguments<'_>) -> Attempt<Option<(BigInt, BigInt)>> {
    let n = natural(heap, arguments, 0, "n must be a non-negative integer")?;
    let k = natural(heap, arguments, 1, "k must be a non-negative integer")?;
    Ok((k <= n).then_some((n, k)))
}

pub fn perm(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    if arguments[1].if_given().is_none() {
        return factorial(heap, arguments);
    }
    let Some((n, k)) = choice(heap, arguments)? else { return Ok(Value::Int(0)) };
    let ways = falling_product(heap, &n, &k)?;
    Ok(heap.whole(ways))
}

pub fn comb(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let Some((n, k)) = choice(heap, arguments)? else { return Ok(Value::Int(0)) };
    let k = (&n - &k).min(k);
    let (ways, _) = heap
        .quotient_and_remainder(&falling_product(heap, &n, &k)?, &falling_product(heap, &k, &k)?)?;
    Ok(heap.whole(ways))
}

/// Euclid's algorithm, until both numbers fit a word.
fn common_divisor(heap: &Heap, mut a: BigInt, mut b: BigInt) -> Attempt<BigInt> {
    while !b.is_zero() {
        heap.charge(price::POWER + 4 * price::of_adding(b.bits()))?;
        if let (Some(a), Some(b)) = (a.to_u64(), b.to_u64()) {
            return Ok(a.gcd(&b).into());
        }
        let (_, remainder) = heap.quotient_and_remainder(&a, &b)?;
        (a, b) = (b, remainder);
    }
    Ok(a)
}

pub fn gcd(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let mut divisor = BigInt::ZERO;
    for &value in arguments.values {
        divisor = common_divisor(heap, heap.big_index(value)?.abs(), divisor)?;
    }
    Ok(heap.whole(divisor))
}

pub fn lcm(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    let mut multiple = BigInt::one();
    for &value in arguments.values {
        let number = heap.big_index(value)?.abs();
        let shared = common_divisor(heap, multiple.clone(), number.clone())?.max(BigInt::one());
        multiple = heap.product(&multiple, &heap.quotient_and_remainder(&number, &shared)?.0)?;
    }
    Ok(heap.whole(multiple))
}

pub fn isqrt(heap: &mut Heap, arguments: &Arguments<'_>) -> Attempt {
    if let Some(root) = arguments[0].as_int().and_then(i64::checked_isqrt) {
        return Ok(root.into());
    }
    let number = natural(heap, arguments, 0, "isqrt() argument must be nonnegative")?;
    let steps = u64::from((number.bits() + 1).ilog2());
    heap.charge(steps * price::of_dividing(number.bits(), number.bits() / 2))?;
    Ok(heap.whole(number.sqrt()))
}
