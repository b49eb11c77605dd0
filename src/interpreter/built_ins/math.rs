//! The functions of Python's `math`. `sqrt` is among the plain ones.

use num_integer::Integer;

use super::Action::Gives;
use super::{ANY, BuiltIn, Form};
use crate::interpreter::cost::free;
use crate::interpreter::operators::{arithmetic, finite};
use crate::interpreter::{Computed, EvalError, Value, rounding};
use crate::language::Operator;
use crate::work::price;

pub static ROWS: &[BuiltIn] = &[
    BuiltIn {
        form: Form("math.ceil", "NUMBER", 1..=1),
        meaning: "the number rounded up",
        example: ("math.ceil(2.1)", "3"),
        cost: free,
        action: Gives(|values| rounded(&values[0], f64::ceil)),
    },
    BuiltIn {
        form: Form("math.floor", "NUMBER", 1..=1),
        meaning: "the number rounded down",
        example: ("math.floor(-2.1)", "-3"),
        cost: free,
        action: Gives(|values| rounded(&values[0], f64::floor)),
    },
    BuiltIn {
        form: Form("math.trunc", "NUMBER", 1..=1),
        meaning: "the number without its fraction",
        example: ("math.trunc(-2.7)", "-2"),
        cost: free,
        action: Gives(|values| rounded(&values[0], f64::trunc)),
    },
    BuiltIn {
        form: Form("math.isqrt", "NUMBER", 1..=1),
        meaning: "the square root, rounded down",
        example: ("math.isqrt(17)", "4"),
        cost: free,
        action: Gives(|values| {
            let root = values[0].whole()?.checked_isqrt().map(Value::Int);
            Some(root.ok_or_else(|| EvalError::unusable("math.isqrt", &values[0])))
        }),
    },
    BuiltIn {
        form: Form("math.gcd", "NUMBER, NUMBER, ...", 1..=ANY),
        meaning: "their greatest common divisor",
        example: ("math.gcd(12, 18)", "6"),
        cost: |values| 600 * values.len() as u64,
        action: Gives(|values| {
            let gcd = values
                .iter()
                .try_fold(0, |gcd, next| Some(next.whole()?.unsigned_abs().gcd(&gcd)))?;
            Some(gcd.try_into().map(Value::Int).map_err(|_| EvalError::Overflow))
        }),
    },
    BuiltIn {
        form: Form("math.factorial", "NUMBER", 1..=1),
        meaning: "the product of the whole numbers from 1 up to it",
        example: ("math.factorial(5)", "120"),
        cost: power,
        action: Gives(|values| {
            Some(match values[0].whole()? {
                ..0 => Err(EvalError::unusable("math.factorial", &values[0])),
                last => (1..=last)
                    .try_fold(1, i64::checked_mul)
                    .map(Value::Int)
                    .ok_or(EvalError::Overflow),
            })
        }),
    },
    BuiltIn {
        form: Form("math.pow", "NUMBER, EXPONENT", 2..=2),
        meaning: "the power, as a decimal",
        example: ("math.pow(2, 3)", "8.0"),
        cost: power,
        action: Gives(|values| {
            let (base, exponent) = (values[0].decimal()?, values[1].decimal()?);
            Some(arithmetic(&base.into(), Operator::Power, &exponent.into()))
        }),
    },
    BuiltIn {
        form: Form("math.hypot", "NUMBER, NUMBER", 2..=2),
        meaning: "the long side of a right triangle with these short ones",
        example: ("math.hypot(3, 4)", "5.0"),
        cost: power,
        action: Gives(|values| Some(finite(values[0].decimal()?.hypot(values[1].decimal()?)))),
    },
    BuiltIn {
        form: Form("math.log", "NUMBER [, BASE]", 1..=2),
        meaning: "the natural logarithm, or that to another base",
        example: ("math.log(1)", "0.0"),
        cost: power,
        action: Gives(|values| {
            let logarithm = |at: usize| real("math.log", &values[at], f64::ln);
            match (logarithm(0)?, if values.len() > 1 { logarithm(1)? } else { finite(1.0) }) {
                (Ok(number), Ok(base)) => Some(arithmetic(&number, Operator::Divide, &base)),
                (Err(error), _) | (_, Err(error)) => Some(Err(error)),
            }
        }),
    },
    BuiltIn {
        form: Form("math.log2", "NUMBER", 1..=1),
        meaning: "the logarithm to base 2",
        example: ("math.log2(8)", "3.0"),
        cost: power,
        action: Gives(|values| real("math.log2", &values[0], f64::log2)),
    },
    BuiltIn {
        form: Form("math.log10", "NUMBER", 1..=1),
        meaning: "the logarithm to base 10",
        example: ("math.log10(100)", "2.0"),
        cost: power,
        action: Gives(|values| real("math.log10", &values[0], f64::log10)),
    },
    BuiltIn {
        form: Form("math.exp", "NUMBER", 1..=1),
        meaning: "`math.e` to this power",
        example: ("math.exp(0)", "1.0"),
        cost: power,
        action: Gives(|values| real("math.exp", &values[0], f64::exp)),
    },
    BuiltIn {
        form: Form("math.fabs", "NUMBER", 1..=1),
        meaning: "the number without its sign, as a decimal",
        example: ("math.fabs(-2)", "2.0"),
        cost: power,
        action: Gives(|values| real("math.fabs", &values[0], f64::abs)),
    },
    BuiltIn {
        form: Form("math.sin", "NUMBER", 1..=1),
        meaning: "the sine of an angle in radians",
        example: ("math.sin(0)", "0.0"),
        cost: power,
        action: Gives(|values| real("math.sin", &values[0], f64::sin)),
    },
    BuiltIn {
        form: Form("math.cos", "NUMBER", 1..=1),
        meaning: "the cosine of an angle in radians",
        example: ("math.cos(0)", "1.0"),
        cost: power,
        action: Gives(|values| real("math.cos", &values[0], f64::cos)),
    },
    BuiltIn {
        form: Form("math.tan", "NUMBER", 1..=1),
        meaning: "the tangent of an angle in radians",
        example: ("math.tan(0)", "0.0"),
        cost: power,
        action: Gives(|values| real("math.tan", &values[0], f64::tan)),
    },
    BuiltIn {
        form: Form("math.radians", "NUMBER", 1..=1),
        meaning: "an angle in degrees, as radians",
        example: ("math.radians(180)", "3.141592653589793"),
        cost: power,
        action: Gives(|values| real("math.radians", &values[0], f64::to_radians)),
    },
    BuiltIn {
        form: Form("math.degrees", "NUMBER", 1..=1),
        meaning: "an angle in radians, as degrees",
        example: ("math.degrees(3.141592653589793)", "180.0"),
        cost: power,
        action: Gives(|values| real("math.degrees", &values[0], f64::to_degrees)),
    },
];

fn power(_: &[Value]) -> u64 {
    2 * price::POWER
}

fn rounded(number: &Value, round: fn(f64) -> f64) -> Option<Computed> {
    match number.whole() {
        Some(whole) => Some(Ok(Value::Int(whole))),
        None => Some(rounding::to_whole(round(number.decimal()?))),
    }
}

fn real(name: &'static str, number: &Value, function: fn(f64) -> f64) -> Option<Computed> {
    Some(finite(function(number.decimal()?)).map_err(|_| EvalError::unusable(name, number)))
}
