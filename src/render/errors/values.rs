//! Words for values of the wrong kind or size.

use super::{Explanation, did_you_mean};
use crate::interpreter::{BuiltIn, NumberFault, Value};
use crate::render::help::form;
use crate::render::words::{code, counted, listed};
use crate::text::closest;

pub fn described(value: &Value) -> String {
    match value {
        Value::Unset | Value::Null | Value::Bool(_) => code(value),
        Value::Int(_) | Value::Decimal(_) => format!("the number {value}"),
        Value::Ascii(_) | Value::Buffer(_) => format!("the text {}", code(value)),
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
        _ if BuiltIn::named(&format!(".{name}")).is_some() => {
            format!("a method needs its brackets: `.{name}()`")
        }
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
    let usage = BuiltIn::named(sign)
        .map(|function| format!("write `{}`, as in `{}`", form(function), function.example.0));
    let help = match (sign, values) {
        _ if values.iter().any(|value| matches!(value, Value::Null)) => {
            "null means that there is no value yet, as when a function ends without `return`; test for it with `!= null`"
        }
        ("+", [Value::List(_), _]) => "to add one item to a list, write `items.append(item)`",
        ("+", _) => "to join a number to text, turn it into text with `str()`, or use an f-string",
        ("in" | "not in", _) => "it looks for text in text, or for a value in a list",
        ("[ ]" | "[ : ]" | "range", [.., Value::Decimal(_)]) => {
            "it takes whole numbers; `//` divides without a fraction, and `int()` drops one"
        }
        ("[ ]" | "[ : ]", _) => "a list or a text takes a whole number, as in `last.dice[0]`",
        ("[ ] =" | "append", [text]) if text.is_text() => {
            "a text cannot be changed; make a new one with `+`, as in `text = text[:2] + \"x\"`"
        }
        ("[ ] =" | "append", _) => {
            "only a list in one of your own variables can be changed; start one with `items = []`"
        }
        ("print", _) => "`sep=` and `end=` take a text in quotes",
        ("%", [text, _]) if text.is_text() => {
            "to put a value into a text, use an f-string, as in `f\"{total} points\"`"
        }
        ("for", _) => "give a range such as `1..10` or `range(10)`, a list or a text",
        ("<" | "<=" | ">" | ">=", _) => {
            "numbers compare with numbers, and texts with texts; `int()` turns a text into a number"
        }
        _ => usage.as_deref().unwrap_or("it takes numbers; text in quotes is not one"),
    };
    Explanation::new(
        format!("{} does not work on {}", code(sign), listed(values.iter().map(described), "and")),
        help,
    )
}

pub fn unusable(sign: &str, value: &Value) -> Explanation {
    let help = match sign {
        "step" => {
            return Explanation::new(
                "a step of 0 would never arrive",
                "use 1 to count up, or -1 to count down",
            );
        }
        "min" | "max" | "choice" => {
            return Explanation::new(
                format!("{} needs at least one item", code(sign)),
                "check `len()` first",
            );
        }
        "randint" => {
            return Explanation::new(
                "`randint` has no number between these two",
                "put the smaller one first",
            );
        }
        ".index" | ".remove" => {
            return Explanation::new(
                format!("{} does not find {}", code(sign), described(value)),
                "check with `in` first",
            );
        }
        ".join" => "it joins only texts; write `str(item) for item in items`",
        ".split" => "to get the characters, write `list(text)`",
        "math.exp" => "the result is too large",
        "math.log" | "math.log2" | "math.log10" => "it takes a number above 0",
        "math.factorial" => "it takes a whole number from 0",
        "int" => "it reads a whole number, such as \"12\"; for \"2.5\", write `int(float(text))`",
        "float" => "it reads a number with a decimal point, such as \"2.5\"",
        "chr" => "it takes a character's code, such as 65 for A",
        "ord" => "it takes exactly one character, such as `text[0]`",
        _ => "a negative number has no such root; `abs()` drops the sign",
    };
    Explanation::new(format!("{} has no answer for {}", code(sign), described(value)), help)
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
