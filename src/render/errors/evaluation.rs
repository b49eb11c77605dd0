//! Words for mistakes with variables and functions.

use super::{Explanation, did_you_mean, homework, limits, values};
use crate::interpreter::{BuiltIn, EvalError};
use crate::language::{Name, functions_of, table};
use crate::render::help::form;
use crate::render::words::{code, counted, listed};

pub const NO_GLOBAL: &str = "there is no `global`: `return` the new value and set the variable outside, or keep it in a list, which a function can change";
pub const NO_DICTIONARIES: &str =
    "use a list of pairs, as in `[[\"ana\", 3], [\"ben\", 5]]`, and `for name, score in pairs`";

/// What to write for a function that Python has.
pub fn in_place_of(function: &str) -> Option<&'static str> {
    Some(match function {
        "raw_input" => "write `input`",
        "dict" | "set" | ".get" | ".keys" | ".items" | ".values" | ".add" => NO_DICTIONARIES,
        "tuple" => "write `list`, since a tuple is a list here",
        "pow" => "write `2 ** 10`",
        "map" | "filter" => {
            "write a comprehension, such as `[int(word) for word in words if word]`"
        }
        "format" | ".format" => "use an f-string, as in `f\"{total} points\"`",
        "type" | "isinstance" => {
            "a value cannot be asked for its type; `text.isdigit()` tells whether a text is a number"
        }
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

pub fn in_module(module: &str) -> String {
    format!("here `{module}` has only {}", listed(functions_of(module).map(code), "and"))
}

fn unknown_function(name: &str, suggestion: Option<&String>) -> Explanation {
    let help = match (in_place_of(name), table::find(name), name.split_once('.')) {
        (Some(instead), ..) => instead.to_owned(),
        (_, Some(spec), _) => return command_as_value(spec.word),
        (.., Some(("", plain))) if BuiltIn::named(plain).is_some() => {
            format!("that function is written in front: `{plain}(...)`")
        }
        (.., Some(("", _))) => did_you_mean(suggestion, "`help methods` lists them"),
        (.., Some((module, _))) => in_module(module),
        _ if functions_of("math").any(|function| function == name) => {
            format!("write `math.{name}(...)`, or put `from math import {name}` above")
        }
        _ => did_you_mean(
            suggestion,
            "define it with `def` before it is called; `help functions` lists the built-in ones",
        ),
    };
    let what = if name.starts_with('.') { "method" } else { "function" };
    Explanation::new(format!("there is no {what} called {}", code(name)), help)
}

pub fn explain(error: &EvalError) -> Explanation {
    let new = Explanation::new;
    match error {
        EvalError::UnknownName { name, .. } if name == "math" => {
            new("there is no variable called `math`", "put `import math` above")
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
        EvalError::WrongArguments { name, parameters, required, given } => {
            let names: Vec<&str> = parameters.iter().map(Name::as_str).collect();
            Explanation::new(
                format!(
                    "{} takes {}{}, and is given {given}",
                    code(name.as_str()),
                    if *required < names.len() { format!("{required} to ") } else { String::new() },
                    counted(names.len(), "value")
                ),
                format!(
                    "it was defined as {}",
                    code(format_args!("{}({})", name.as_str(), names.join(", ")))
                ),
            )
        }
        EvalError::WrongBuiltInArguments { function, given } => Explanation::new(
            format!(
                "`{}` does not take {}",
                function.name(),
                counted(given - usize::from(function.is_a_method()), "value")
            ),
            format!("write `{}`, as in `{}`", form(function), function.example.0),
        ),
        EvalError::NoSuchFact { name, of } => values::no_such_fact(name, of),
        EvalError::NoSuchIndex { index, length } => values::no_such_index(*index, *length),
        EvalError::WrongTypes { sign, values } => values::wrong_types(sign, values),
        EvalError::Unusable { sign, value } => values::unusable(sign, value),
        EvalError::WrongRow { names, row } => Explanation::new(
            format!(
                "to set {}, a list must have as many items, and this is {}",
                counted(names, "name"),
                code(row)
            ),
            "give each name one item, or use one name for the whole list",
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
        EvalError::NotRepeatable(function) => Explanation::new(
            format!("`{}` cannot be used in `bank when`, `where` or a rubric", function.name()),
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
