//! Arithmetic on whole numbers of any size.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::EXACT_IN_A_FLOAT;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::Operator;
use crate::work::price;

/// CPython neither reads nor writes a number of more decimal digits.
pub const MOST_DIGITS: usize = 4300;
/// The value of a float's last bit is at least 2 to this power.
const LEAST_EXPONENT: i64 = -1074;

/// `None` if the answer needs more than 64 bits, or is an error.
pub fn small_arithmetic(left: i64, operator: Operator, right: i64) -> Option<Value> {
    let can_divide = || left.checked_div(right).is_some();
    let number = match operator {
        Operator::Add => left.checked_add(right)?,
        Operator::Subtract => left.checked_sub(right)?,
        Operator::Multiply => left.checked_mul(right)?,
        Operator::Divide => {
            let are_exact = left.unsigned_abs().max(right.unsigned_abs()) <= EXACT_IN_A_FLOAT;
            return (are_exact && right != 0).then(|| (left as f64 / right as f64).into());
        }
        Operator::FloorDivide if can_divide() => Integer::div_floor(&left, &right),
        Operator::Remainder if can_divide() => left.mod_floor(&right),
        Operator::Power => left.checked_pow(right.try_into().ok()?)?,
        Operator::ShiftLeft if (0..64).contains(&right) => {
            (i128::from(left) << right).try_into().ok()?
        }
        Operator::ShiftRight if right >= 0 => left >> right.min(63),
        Operator::BitAnd => left & right,
        Operator::BitOr => left | right,
        Operator::BitXor => left ^ right,
        _ => return None,
    };
    Some(Value::Int(number))
}

/// The nearest float. `None` if the number is too large for one.
pub fn to_float(number: &BigInt) -> Option<f64> {
    if number.bits() > f64::MAX_EXP as u64 {
        return None;
    }
    number.to_f64().filter(|float| float.is_finite())
}

/// The whole number nearest to a fraction, with a half going to the even side.
/// The divisor is positive.
pub fn nearest_quotient(dividend: &BigInt, divisor: &BigInt) -> BigInt {
    let (quotient, remainder) = dividend.div_mod_floor(divisor);
    let twice = remainder * 2;
    if &twice > divisor || (&twice == divisor && quotient.is_odd()) {
        quotient + 1
    } else {
        quotient
    }
}

/// The float nearest to a fraction, which is rounded only once. It may be infinite.
pub fn ratio(dividend: &BigInt, divisor: &BigInt) -> f64 {
    let (top, bottom) = (dividend.abs(), divisor.abs());
    let scaled = |exponent: i64| (&top << (-exponent).max(0), &bottom << exponent.max(0));
    let difference = top.bits() as i64 - bottom.bits() as i64;
    let (aligned_top, aligned_bottom) = scaled(difference);
    let length = difference + i64::from(aligned_top >= aligned_bottom);
    let last_bit = (length - i64::from(f64::MANTISSA_DIGITS)).max(LEAST_EXPONENT);
    let (top, bottom) = scaled(last_bit);
    let mantissa = nearest_quotient(&top, &bottom).to_f64().unwrap_or(f64::INFINITY);
    let size = libm::scalbn(mantissa, last_bit.min(f64::MAX_EXP.into()) as i32);
    if dividend.is_negative() == divisor.is_negative() { size } else { -size }
}

impl Heap {
    /// `None` if the operator does not apply to these values.
    pub fn whole_arithmetic(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
    ) -> Attempt<Option<Value>> {
        let (Some(first), Some(second)) = (self.big(left), self.big(right)) else {
            return Ok(None);
        };
        let (first, second) = (first.as_ref(), second.as_ref());
        self.charge(price::of_adding(first.bits().max(second.bits())))?;
        let number = match operator {
            Operator::Add => first + second,
            Operator::Subtract => first - second,
            Operator::Multiply => self.product(first, second)?,
            Operator::Divide => return self.true_quotient(first, second).map(Some),
            Operator::Remainder if second.is_zero() => {
                return Err(Trap::error(Type::ZeroDivisionError, "integer modulo by zero"));
            }
            Operator::FloorDivide => self.quotient_and_remainder(first, second)?.0,
            Operator::Remainder => self.quotient_and_remainder(first, second)?.1,
            Operator::Power if second.is_negative() => {
                return self.float_arithmetic(left, operator, right);
            }
            Operator::Power => self.power(first, second)?,
            Operator::ShiftLeft | Operator::ShiftRight if second.is_negative() => {
                return Err(Trap::error(Type::ValueError, "negative shift count"));
            }
            Operator::ShiftLeft if first.is_zero() => BigInt::ZERO,
            Operator::ShiftLeft => {
                let places = second.to_u64().unwrap_or(u64::MAX);
                self.check_size(first.bits().saturating_add(places) / 8)?;
                first << places
            }
            Operator::ShiftRight => first >> second.to_u64().unwrap_or(u64::MAX).min(first.bits()),
            Operator::BitAnd => first & second,
            Operator::BitOr => first | second,
            Operator::BitXor => first ^ second,
            Operator::MatrixMultiply => return Ok(None),
        };
        Ok(Some(self.whole(number)))
    }

    pub fn product(&self, left: &BigInt, right: &BigInt) -> Attempt<BigInt> {
        self.charge(price::of_multiplying(left.bits(), right.bits()))?;
        self.check_size((left.bits() + right.bits()) / 8)?;
        Ok(left * right)
    }

    pub fn quotient_and_remainder(
        &self,
        dividend: &BigInt,
        divisor: &BigInt,
    ) -> Attempt<(BigInt, BigInt)> {
        if divisor.is_zero() {
            return Err(Trap::error(Type::ZeroDivisionError, "integer division or modulo by zero"));
        }
        self.charge(price::of_dividing(dividend.bits(), divisor.bits()))?;
        Ok(dividend.div_mod_floor(divisor))
    }

    fn true_quotient(&self, dividend: &BigInt, divisor: &BigInt) -> Attempt {
        if divisor.is_zero() {
            return Err(Trap::error(Type::ZeroDivisionError, "division by zero"));
        }
        self.charge(10 * price::of_adding(dividend.bits().max(divisor.bits())))?;
        let quotient = ratio(dividend, divisor);
        if quotient.is_infinite() {
            return Err(Trap::error(
                Type::OverflowError,
                "integer division result too large for a float",
            ));
        }
        Ok(quotient.into())
    }

    /// The exponent is not negative.
    pub fn power(&self, base: &BigInt, exponent: &BigInt) -> Attempt<BigInt> {
        if base.bits() <= 1 && !exponent.is_zero() {
            return Ok(if exponent.is_odd() { base.clone() } else { base.abs() });
        }
        let exponent = exponent.to_u32().unwrap_or(u32::MAX);
        let bits_each = to_float(base).map_or(base.bits() as f64, |base| libm::log2(base.abs()));
        let bits = (bits_each * f64::from(exponent)) as u64;
        self.charge(price::of_multiplying(bits, bits / 2))?;
        self.check_size(bits / 8)?;
        Ok(base.pow(exponent))
    }

    /// The decimal digits of a number, with any minus sign.
    pub fn digits(&self, number: &BigInt) -> Attempt<String> {
        // No digit stands for as much as four bits.
        if number.bits() <= 4 * MOST_DIGITS as u64 {
            self.charge(price::of_converting(number.bits()))?;
            let digits = number.to_string();
            if digits.trim_start_matches('-').len() <= MOST_DIGITS {
                return Ok(digits);
            }
        }
        Err(too_many_digits(""))
    }
}

pub fn too_many_digits(detail: &str) -> Trap {
    let message = format!(
        "Exceeds the limit ({MOST_DIGITS} digits) for integer string conversion{detail}; \
         use sys.set_int_max_str_digits() to increase the limit"
    );
    Trap::error(Type::ValueError, message)
}
