//! Words for why an expression has no value.

use super::{Explanation, exceptions, homework, limits, values};
use crate::interpreter::EvalError;
use crate::render::words::code;

pub fn command_as_value(word: &str) -> Explanation {
    let fact = match word {
        "roll" => "roll 2d6; d = last.total",
        "coupons" => "coupons 25; bars = last.candy_bars",
        "emilia" => "emilia 84; found = last.is_emilia",
        "weight" => "weight 5 8; pounds = last.pounds",
        "craps" => "craps 100; wins = last.wins",
        _ => "bank; gained = last.banked",
    };
    Explanation::new(
        format!("{} is a command, and has no value", code(word)),
        format!(
            "run it first, then read its facts from `last`, as in `{fact}`; `quiet` in front hides what it shows"
        ),
    )
}

pub fn unsupported(what: &str) -> Explanation {
    Explanation::new(
        format!("Fairground does not support {what}"),
        "this is a gap in Fairground, not a mistake of yours; write it another way, or run the program with Python itself",
    )
}

pub fn explain(error: &EvalError) -> Explanation {
    let new = Explanation::new;
    match error {
        EvalError::Exception(exception) => exceptions::explain(exception),
        EvalError::Unsupported(what) => unsupported(what),
        EvalError::NotACondition(value) => Explanation::new(
            format!("a condition must be true or false, and this is {}", values::described(value)),
            "compare it with something, as in `points >= 20`",
        ),
        EvalError::BadNumber { what, fault } => values::bad_number(what, fault),
        EvalError::NestedCount => new(
            "one `count ... where` cannot be inside another",
            "work out the inner one first, with `let`",
        ),
        EvalError::CommandInFilter => new(
            "a function in `where` cannot run a command, because that would change what is being counted",
            "let it only calculate, and run the command before the `count`",
        ),
        EvalError::NotRepeatable(function) => Explanation::new(
            format!("`{function}` cannot be used in `bank when`, `where` or a rubric"),
            "they must give the same answer each time that they are asked; in a script, put its value in a variable first",
        ),
        EvalError::NotAlone(outside) => homework::not_alone(outside),
        EvalError::Unmet(message) => Explanation::new(
            format!(
                "a check of its own is not true{}",
                message.as_ref().map(|text| format!(": {}", code(text))).unwrap_or_default()
            ),
            "",
        ),
        EvalError::InCall(failed) => homework::failed_call(failed),
        EvalError::NeverMet => limits::never_met(),
        EvalError::Syntax(_) | EvalError::Cipher(_) | EvalError::Limit(_) | EvalError::Halt(_) => {
            super::explain(&error.clone().into())
        }
    }
}
