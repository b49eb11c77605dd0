//! Words for values of the wrong kind or size.

use super::{Explanation, did_you_mean};
use crate::render::words::{code, counted, listed};
use crate::session::{NumberFault, Value};
use crate::text::closest;

pub fn described(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(_) => code(value),
        Value::Int(_) | Value::Decimal(_) => format!("the number {value}"),
        Value::Text(_) => format!("the text {}", code(value)),
        Value::List(_) => "a list".to_owned(),
        Value::Facts(_) => "a set of facts".to_owned(),
    }
}

pub fn no_such_fact(name: &str, of: &Value) -> Explanation {
    let known = || of.facts().iter().map(|(fact, _)| fact.as_str());
    let message = match of.fact("kind") {
        Some(kind) => format!("this {} outcome has no fact {}", code(kind.printed()), code(name)),
        None => format!("{} has no fact {}", described(of), code(name)),
    };
    let help = match of {
        Value::Facts(_) => did_you_mean(
            closest(name, known()),
            format!("it has {}", listed(known().map(code), "and")),
        ),
        Value::Null => "`last` is null until a command has run".to_owned(),
        Value::List(_) => {
            "pick an item first, as in `last.prizes[0].cost`; `len()` counts them".to_owned()
        }
        _ => "functions are written in front, as in `len(name)`".to_owned(),
    };
    Explanation::new(message, help)
}

pub fn no_such_index(index: i64, length: usize) -> Explanation {
    let help = match length {
        0 => "check `len()` first".to_owned(),
        _ => format!("positions run from 0 to {}, and -1 is the last", length - 1),
    };
    Explanation::new(
        format!("there is no position {index} among {}", counted(length, "item")),
        help,
    )
}

pub fn wrong_types(sign: &str, values: &[Value]) -> Explanation {
    let help = match sign {
        _ if values.iter().any(|value| matches!(value, Value::Null)) => {
            "null means that there is no value yet; test for it with `!= null`"
        }
        "+" => "to join a number to text, turn it into text with `str()`",
        "in" | "not in" => "it looks for text in text, or for a value in a list",
        "[ ]" => "a list or a text takes a whole number, as in `last.dice[0]`",
        "for" => "give a range such as `1..10`, or a list",
        "len" => "it takes a text or a list",
        "lower" | "decode" | "encode" => "it takes text in quotes",
        _ => "it takes numbers; text in quotes is not one",
    };
    Explanation::new(
        format!("{} does not work on {}", code(sign), listed(values.iter().map(described), "and")),
        help,
    )
}

pub fn bad_number(what: &str, fault: &NumberFault) -> Explanation {
    match fault {
        NumberFault::Negative => {
            Explanation::new(format!("{what} cannot be negative"), "leave out the minus sign")
        }
        NumberFault::Zero => Explanation::new(format!("{what} cannot be 0"), "use 1 or more"),
        NumberFault::Fractional => Explanation::new(
            format!("{what} must be a whole number"),
            "leave out the fraction; `//` divides without one",
        ),
        NumberFault::NotANumber(value) => Explanation::new(
            format!("{what} cannot be {}", described(value)),
            "write it in digits, without quotes",
        ),
        NumberFault::Word { word, suggestion } => Explanation::new(
            format!("{} is not a number or a variable", code(word)),
            did_you_mean(suggestion.as_ref(), format!("write {what} in digits")),
        ),
    }
}
