//! Arithmetic on floats.

use super::precise;
use crate::interpreter::heap::Heap;
use crate::interpreter::trap::{Attempt, Trap};
use crate::interpreter::types::Type;
use crate::interpreter::value::Value;
use crate::language::Operator;
use crate::work::price;

fn by_zero(message: &str) -> Trap {
    Trap::error(Type::ZeroDivisionError, message)
}

impl Heap {
    /// Takes two numbers. `None` if floats lack the operator.
    pub fn float_arithmetic(
        &self,
        left: Value,
        operator: Operator,
        right: Value,
    ) -> Attempt<Option<Value>> {
        let operation: fn(&Self, f64, f64) -> Attempt<f64> = match operator {
            Operator::Add => |_, x, y| Ok(x + y),
            Operator::Subtract => |_, x, y| Ok(x - y),
            Operator::Multiply => |_, x, y| Ok(x * y),
            Operator::Divide => {
                |_, x, y| if y == 0.0 { Err(by_zero("float division by zero")) } else { Ok(x / y) }
            }
            Operator::FloorDivide => {
                |heap, x, y| Ok(heap.float_divmod(x, y, "float floor division by zero")?.0)
            }
            Operator::Remainder => |heap, x, y| Ok(heap.float_divmod(x, y, "float modulo")?.1),
            Operator::Power => Self::float_power,
            _ => return Ok(None),
        };
        Ok(Some(operation(self, self.to_f64(left)?, self.to_f64(right)?)?.into()))
    }

    /// The remainder has the divisor's sign. `if_zero` is the error's text for a divisor of 0.
    pub fn float_divmod(&self, dividend: f64, divisor: f64, if_zero: &str) -> Attempt<(f64, f64)> {
        if divisor == 0.0 {
            return Err(by_zero(if_zero));
        }
        self.charge(price::of_remainder(dividend, divisor))?;
        let mut remainder = libm::fmod(dividend, divisor);
        let mut quotient = (dividend - remainder) / divisor;
        if remainder != 0.0 && (remainder < 0.0) != (divisor < 0.0) {
            remainder += divisor;
            quotient -= 1.0;
        }
        // The division may have missed the whole number by a little.
        let below = quotient.floor();
        let quotient = if quotient - below > 0.5 { below + 1.0 } else { below };
        Ok((quotient.copysign(dividend / divisor), remainder.copysign(divisor)))
    }

    fn float_power(&self, base: f64, exponent: f64) -> Attempt<f64> {
        self.charge(precise::price_of_power(exponent))?;
        let power = precise::pow(base, exponent);
        if power.is_finite() || !base.is_finite() || !exponent.is_finite() {
            Ok(power)
        } else if base == 0.0 {
            Err(by_zero("0.0 cannot be raised to a negative power"))
        } else if power.is_nan() {
            Err(Trap::unsupported("complex numbers"))
        } else {
            // CPython's words are the operating system's.
            Err(Trap::unworded(Type::OverflowError))
        }
    }
}
