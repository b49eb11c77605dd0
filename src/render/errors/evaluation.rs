//! Words for mistakes with variables and functions.

use super::{Explanation, did_you_mean, limits, values};
use crate::interpreter::EvalError;
use crate::language::{Name, table};
use crate::render::help::form;
use crate::render::words::{code, counted};

pub const NO_IMPORTS: &str = "there is nothing to import: `sqrt` and the other functions are built in, `roll 1d6` gives a random number, and `source FILE` runs a script";
pub const NO_GLOBAL: &str = "there is no `global`: `return` the new value and set the variable outside, or keep it in a list, which a function can change";
const NO_INPUT: &str = "a script cannot ask for input: give the value to a function as a parameter, or set a variable, as in `n = 25`";
pub const NO_DICTIONARIES: &str =
    "use a list of pairs, as in `[[\"ana\", 3], [\"ben\", 5]]`, and `for name, score in pairs`";

/// What to write for a function that Python has.
pub fn in_place_of(function: &str) -> Option<&'static str> {
    Some(match function {
        "input" | "raw_input" => NO_INPUT,
        "dict" | "set" => NO_DICTIONARIES,
        "enumerate" | "zip" => "go through the positions: `for i in range(len(items))`",
        "list" | "tuple" => "`range(...)` is a list already, and `[]` is an empty one",
        "reversed" => "a slice turns a list or a text round: `items[::-1]`",
        "randint" | "random" | "randrange" | "choice" => {
            "roll a die with `quiet roll 1d6`, and read `last.total`"
        }
        "pow" => "write `2 ** 10`",
        "divmod" => "`a // b` is the quotient, and `a % b` the remainder",
        "floor" | "ceil" => "`a // b` rounds down, and `-(-a // b)` up",
        "any" | "all" | "map" | "filter" => "write a `for` loop",
        _ => return None,
    })
}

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

fn unknown_function(name: &str, suggestion: Option<&String>) -> Explanation {
    match (in_place_of(name), table::find(name)) {
        (None, Some(spec)) => command_as_value(spec.word),
        (instead, _) => Explanation::new(
            format!("there is no function called {}", code(name)),
            instead.map_or_else(|| did_you_mean(suggestion, "define it with `def` before it is called; `help functions` lists the built-in ones"), str::to_owned),
        ),
    }
}

pub fn explain(error: &EvalError) -> Explanation {
    let new = Explanation::new;
    match error {
        EvalError::UnknownName { name, .. } if ["math", "random"].contains(&name.as_str()) => {
            Explanation::new(format!("there is no variable called {}", code(name)), NO_IMPORTS)
        }
        EvalError::UnknownName { name, suggestion } => Explanation::new(
            format!("there is no variable called {}", code(name)),
            did_you_mean(
                suggestion.as_ref(),
                format!(
                    "set it first with {}, or put text in quotes",
                    code(format_args!("let {name} = 5"))
                ),
            ),
        ),
        EvalError::UnsetLocal { name, hides } => Explanation::new(
            format!(
                "{} has no value yet: this function sets it, so it is the function's own",
                code(name.as_str())
            ),
            if *hides {
                NO_GLOBAL
            } else {
                "set it on every way to this line, for example at the top of the function"
            },
        ),
        EvalError::UnknownFunction { name, suggestion } => {
            unknown_function(name.as_str(), suggestion.as_ref())
        }
        EvalError::WrongArguments { name, parameters, given } => {
            let names: Vec<&str> = parameters.iter().map(Name::as_str).collect();
            Explanation::new(
                format!(
                    "{} takes {}, and is given {given}",
                    code(name.as_str()),
                    counted(names.len(), "value")
                ),
                format!(
                    "it was defined as {}",
                    code(format_args!("{}({})", name.as_str(), names.join(", ")))
                ),
            )
        }
        EvalError::WrongBuiltInArguments { function, given } => Explanation::new(
            format!("`{}` does not take {}", function.name(), counted(given, "value")),
            format!("write `{}`, as in `{}`", form(function), function.example.0),
        ),
        EvalError::NoSuchFact { name, of } => values::no_such_fact(name, of),
        EvalError::NoSuchIndex { index, length } => values::no_such_index(*index, *length),
        EvalError::WrongTypes { sign, values } => values::wrong_types(sign, values),
        EvalError::Unusable { sign, value } => values::unusable(sign, value),
        EvalError::WrongRow { names, row } => Explanation::new(
            format!(
                "the loop has {names} names, so each row must be a list of {names} items, and this one is {}",
                code(row)
            ),
            "give every row the same length, or use one name for the whole row",
        ),
        EvalError::BadFormat { format, value } => Explanation::new(
            format!("the format {} does not fit {}", code(format), values::described(value)),
            "`{x:8}` sets a width, and `{x:<8}` aligns; for a number, `{x:,}` groups thousands and `{x:.2f}` shows two places",
        ),
        EvalError::NotACondition(value) => Explanation::new(
            format!("a condition must be true or false, and this is {}", values::described(value)),
            "compare it with something, as in `points >= 20`",
        ),
        EvalError::BadNumber { what, fault } => values::bad_number(what, fault),
        EvalError::DivisionByZero => {
            new("a number cannot be divided by zero", "check the divisor with `if` first")
        }
        EvalError::Overflow => {
            new("the result is too large", "whole numbers go up to 9,223,372,036,854,775,807")
        }
        EvalError::NestedCount => new(
            "one `count ... where` cannot be inside another",
            "work out the inner one first, with `let`",
        ),
        EvalError::CommandInFilter => new(
            "a function in `where` cannot run a command, because that would change what is being counted",
            "let it only calculate, and run the command before the `count`",
        ),
        EvalError::NeverMet => limits::never_met(),
        EvalError::Syntax(_) | EvalError::Cipher(_) | EvalError::Limit(_) | EvalError::Halt(_) => {
            super::explain(&error.clone().into())
        }
    }
}
