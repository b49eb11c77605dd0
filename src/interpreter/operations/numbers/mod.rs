//! Numbers: how whole ones and floats convert, compare and hash.

pub mod floats;
pub mod precise;
pub mod wholes;

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{Float, FromPrimitive, Signed, ToPrimitive};

use crate::interpreter::heap::Heap;
use crate::interpreter::symbols::Special;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::work::price;

/// Every whole number up to this one is also a float.
pub const EXACT_IN_A_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;
/// A number's hash is its remainder by the prime `2 ** HASH_BITS - 1`, so equal numbers agree.
const HASH_BITS: u32 = 61;
const HASH_MODULUS: u64 = (1 << HASH_BITS) - 1;
const HASH_OF_INFINITY: u64 = 314_159;

impl Heap {
    /// `None` unless the value is a whole number.
    pub fn big(&self, value: Value) -> Option<Cow<'_, BigInt>> {
        match value {
            Value::Big(number) => Some(Cow::Borrowed(&self.bigs[number])),
            _ => value.as_int().map(|number| Cow::Owned(number.into())),
        }
    }

    /// Like [`Self::index`], for a number of any size.
    pub fn big_index(&self, value: Value) -> Attempt<BigInt> {
        let Some(number) = self.big(value) else { return Ok(self.index(value)?.into()) };
        self.charge(price::of_adding(number.bits()))?;
        Ok(number.into_owned())
    }

    /// An argument that must be a real number.
    pub fn to_f64(&self, value: Value) -> Attempt<f64> {
        match value {
            Value::Float(number) => Ok(number.get()),
            Value::Int(number) => Ok(number as f64),
            Value::Bool(truth) => Ok(truth as f64),
            Value::Big(number) => wholes::to_float(&self.bigs[number]).ok_or_else(|| {
                Trap::error(Type::OverflowError, "int too large to convert to float")
            }),
            _ => self.object_to_f64(value)?.ok_or_else(|| {
                let message = format!("must be real number, not {}", self.type_name(value));
                Trap::error(Type::TypeError, message).because(self.wrong_types("float", &[value]))
            }),
        }
    }

    /// `None` unless the value's class says what float it stands for.
    pub fn object_to_f64(&self, value: Value) -> Attempt<Option<f64>> {
        match self.call_special(Special::Float, &[value])? {
            Some(Value::Float(number)) => Ok(Some(number.get())),
            Some(_) => Err(Trap::unworded(Type::TypeError)),
            None => Ok(None),
        }
    }

    /// The whole part of a float.
    pub fn truncated(&mut self, number: f64) -> Attempt {
        if number.abs() < i64::MAX as f64 {
            return Ok(Value::Int(number as i64));
        }
        match BigInt::from_f64(number) {
            Some(whole) => Ok(self.whole(whole)),
            None if number.is_nan() => {
                Err(Trap::error(Type::ValueError, "cannot convert float NaN to integer"))
            }
            None => {
                Err(Trap::error(Type::OverflowError, "cannot convert float infinity to integer"))
            }
        }
    }

    /// Exact, also between a whole number and a float. `None` if either is NaN, or no number.
    pub fn compare_numbers(&self, left: Value, right: Value) -> Option<Ordering> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right)),
            (Value::Float(left), Value::Float(right)) => left.get().partial_cmp(&right.get()),
            (_, Value::Float(right)) => self.compare_with_float(left, right.get()),
            (Value::Float(left), _) => {
                self.compare_with_float(right, left.get()).map(Ordering::reverse)
            }
            _ => Some(self.big(left)?.cmp(&self.big(right)?)),
        }
    }

    fn compare_with_float(&self, whole: Value, float: f64) -> Option<Ordering> {
        if let Some(small) = whole.as_int().filter(|small| small.unsigned_abs() <= EXACT_IN_A_FLOAT)
        {
            return (small as f64).partial_cmp(&float);
        }
        // Near so large a number, a float has no fraction.
        match BigInt::from_f64(float) {
            Some(other) => Some(self.big(whole)?.as_ref().cmp(&other)),
            None => 0.0.partial_cmp(&float),
        }
    }

    pub fn hash_number(&self, number: Value) -> i64 {
        let (remainder, is_negative) = match number {
            Value::Float(number) => (hash_float(number.get()), number.get() < 0.0),
            Value::Big(number) => {
                let number = &self.bigs[number];
                ((number.magnitude() % HASH_MODULUS).to_u64().unwrap_or(0), number.is_negative())
            }
            _ => {
                let number = number.as_int().unwrap_or(0);
                (number.unsigned_abs() % HASH_MODULUS, number < 0)
            }
        };
        match if is_negative { -(remainder as i64) } else { remainder as i64 } {
            -1 => -2,
            hash => hash,
        }
    }
}

fn hash_float(number: f64) -> u64 {
    if !number.is_finite() {
        return if number.is_nan() { 0 } else { HASH_OF_INFINITY };
    }
    let (mantissa, exponent, _) = number.integer_decode();
    let shift = i32::from(exponent).rem_euclid(HASH_BITS as i32);
    ((u128::from(mantissa) << shift) % u128::from(HASH_MODULUS)) as u64
}
