//! Words for values of the wrong kind or size.

use super::{Explanation, did_you_mean};
use crate::interpreter::{Data, NumberFault};
use crate::render::built_ins::{self, split_name};
use crate::render::words::{code, counted, listed};

pub const NO_VALUE: &str = "`None` is what a function gives without `return`, and what `print`, `sort` and `append` give; look at where this value comes from";

pub fn described(value: &Data) -> String {
    match value {
        Data::None | Data::Bool(_) => code(value),
        Data::Int(_) | Data::Float(_) => format!("the number {value}"),
        Data::Big(_) => "a large number".to_owned(),
        Data::Text(_) => format!("the text {}", code(value)),
        Data::List(_) => "a list".to_owned(),
        Data::Tuple(_) => "a tuple".to_owned(),
        Data::Set(_) => "a set".to_owned(),
        Data::Dict(_) => "a dictionary".to_owned(),
        Data::Facts(_) => "a set of facts".to_owned(),
        Data::Other(other) => match (other.class.as_str(), other.repr.split('\'').nth(1)) {
            ("module", Some(name)) => format!("the module {}", code(name)),
            ("type", Some(name)) => format!("the class {}", code(split_name(name).1)),
            _ if is_a_function(value) => "a function".to_owned(),
            ("", _) => "this value".to_owned(),
            (class, _) => format!("an object of class {}", code(class)),
        },
    }
}

pub fn is_a_function(value: &Data) -> bool {
    const CLASSES: [&str; 3] = ["function", "method", "builtin_function_or_method"];
    matches!(value, Data::Other(other) if CLASSES.contains(&other.class.as_str()))
}

/// How a built-in is called, if the table has it.
pub fn usage(name: &str) -> Option<String> {
    let entry = built_ins::entry(name)?;
    let form = if entry.is_a_method() { entry.form.split_once('.')?.1 } else { entry.form };
    Some(format!("write `{form}`, as in `{}`", entry.example))
}

/// An operator or a built-in, as it is typed.
pub fn operation(sign: &str) -> String {
    code(split_name(sign).1)
}

pub fn no_such_index(of: &Data, index: i64, length: usize) -> Explanation {
    let help = match length {
        0 => "it is empty: check `len()` first, and add to a list with `append`".to_owned(),
        _ => format!("positions run from 0 to {}, and -1 is the last", length - 1),
    };
    let noun = if of.as_str().is_some() { "character" } else { "item" };
    Explanation::new(format!("there is no position {index} among {}", counted(length, noun)), help)
}

pub fn no_such_key(key: &Data, suggestion: Option<&String>) -> Explanation {
    Explanation::new(
        format!("there is no key {}", code(key)),
        did_you_mean(
            suggestion.map(|near| Data::text(near).to_string()),
            "check with `in` first, or use `.get(key, otherwise)`",
        ),
    )
}

pub fn wrong_types(sign: &str, values: &[Data]) -> Explanation {
    let all = listed(values.iter().map(described), "and");
    let message = match (sign, values) {
        ("for", _) => format!("a loop cannot go through {all}"),
        ("[ ] =", [container, ..]) => format!("{} has no items to change", described(container)),
        _ => format!("{} does not work on {all}", operation(sign)),
    };
    match (sign, values) {
        ("[ ] =", [Data::Text(_), ..]) => Explanation::new(
            "a text cannot be changed",
            "make a new one with `+`, as in `text = text[:2] + \"x\" + text[3:]`",
        ),
        ("[ ] =", [Data::Tuple(_), ..]) => {
            Explanation::new("a tuple cannot be changed", "use a list, which has square brackets")
        }
        _ => match advice_on_types(sign, values) {
            Some(help) => Explanation::new(message, help),
            None => Explanation::new(message, usage(sign).unwrap_or_default()),
        },
    }
}

fn advice_on_types(sign: &str, values: &[Data]) -> Option<&'static str> {
    let has = |test: fn(&Data) -> bool| values.iter().any(test);
    let has_text = has(|value| value.as_str().is_some());
    let is_an_operator = !sign.starts_with(char::is_alphabetic) || sign == "for";
    Some(match (sign, values) {
        _ if values.contains(&Data::None) => NO_VALUE,
        ("[ ]", [function, ..]) if is_a_function(function) => {
            "a function is called with round brackets, as in `items.append(3)` or `text.lower()[0]`"
        }
        _ if has(is_a_function) && (is_an_operator || values.len() == 1) => {
            "a function gives its value only when it is called: add `()` after its name"
        }
        ("+" | "+=", [Data::List(_), _]) => "to add one item to a list, write `items.append(item)`",
        ("+" | "+=", _) if has_text => {
            "to join them, use `str()` or an f-string; to add them, turn the text into a number with `int()`"
        }
        ("in" | "not in", _) => "it looks for text in text, or for a value in a list",
        ("[ ]" | "[:]" | "range", _) if has(|value| matches!(value, Data::Float(_))) => {
            "it takes whole numbers; `//` divides without a fraction, and `int()` drops one"
        }
        ("[:]", _) | ("[ ]", [Data::List(_) | Data::Tuple(_) | Data::Text(_), ..]) => {
            "a position is a whole number, as in `items[0]`; `for item in items` gives the items themselves"
        }
        ("[ ]" | "[ ] =", _) => {
            "square brackets follow a list, a tuple, a text or a dictionary; check what the variable holds"
        }
        ("print", _) => "`sep=` and `end=` take a text in quotes",
        ("for", [Data::Int(_)]) => "to repeat something, write `for i in range(10)`",
        ("for", _) => "give a list, a text, a dictionary or a `range`",
        ("range", [Data::List(_)]) => "write `for item in items`, or `range(len(items))`",
        ("len", [Data::Int(_) | Data::Float(_)]) => "to count its digits, write `len(str(number))`",
        ("str.join", _) => "it joins only texts; write `\", \".join(str(item) for item in items)`",
        ("<" | "<=" | ">" | ">=", _) => {
            "numbers compare with numbers, and texts with texts; `int()` turns a text into a number"
        }
        _ if has_text && (is_an_operator || ["range", "round", "abs"].contains(&sign)) => {
            "it takes numbers, and what `input` gives is text; `int()` or `float()` turns it into one"
        }
        _ => return None,
    })
}

pub fn unusable(sign: &str, value: &Data) -> Explanation {
    let name = split_name(sign).1;
    let help = match name {
        "step" | "range" => {
            return Explanation::new(
                "a step of 0 would never arrive",
                "use 1 to count up, or -1 to count down",
            );
        }
        "min" | "max" | "choice" | "pop" | "popitem" => {
            return Explanation::new(
                format!("`{name}` needs at least one item"),
                "check `len()` first",
            );
        }
        "randint" | "randrange" => {
            return Explanation::new(
                format!("`{name}` has no number between these two"),
                "put the smaller one first",
            );
        }
        "index" | "rindex" | "remove" => {
            return Explanation::new(
                format!("`{name}` does not find {}", described(value)),
                "check with `in` first",
            );
        }
        "split" | "rsplit" => "to get the characters, write `list(text)`",
        "exp" => "the result is too large",
        "log" | "log2" | "log10" => "it takes a number above 0",
        "factorial" => "it takes a whole number from 0",
        "sqrt" | "isqrt" => "a negative number has no such root; `abs()` drops the sign",
        "int" if value.as_str().is_some_and(|text| text.trim().parse::<f64>().is_ok()) => {
            "it reads only a whole number; for this one, write `float(text)`"
        }
        "int" if value.as_str().is_some() => {
            "it reads a whole number, such as \"12\"; check with `text.isdigit()` first, or use `try` and `except ValueError`"
        }
        "float" => "it reads a number with a decimal point, such as \"2.5\"",
        "chr" => "it takes a character's code, such as 65 for A",
        "ord" => "it takes exactly one character, such as `text[0]`",
        _ => "",
    };
    Explanation::new(format!("`{name}` has no answer for {}", described(value)), help)
}

pub fn not_callable(value: &Data) -> Explanation {
    let help = match value {
        Data::List(_) | Data::Tuple(_) | Data::Dict(_) => {
            "an item takes square brackets, as in `items[0]`; or a variable hides a function of the same name"
        }
        Data::Int(_) | Data::Float(_) => {
            "to multiply, write `*`; or a variable hides a function of the same name, as after `sum = 0`"
        }
        Data::Other(other) if other.class == "module" => {
            "call one of its functions, as in `random.randint(1, 6)`"
        }
        _ => {
            "look for a missing comma or `+`, or a variable that hides a function of the same name"
        }
    };
    Explanation::new(format!("{} is no function, so it cannot be called", described(value)), help)
}

pub fn wrong_row(names: usize, row: &Data) -> Explanation {
    Explanation::new(
        format!(
            "to set {}, there must be as many items, and this is {}",
            counted(names, "name"),
            code(row)
        ),
        "give each name one item, or use one name for them all",
    )
}

pub fn bad_format(format: &str, value: &Data) -> Explanation {
    Explanation::new(
        format!("the format {} does not fit {}", code(format), described(value)),
        "`{x:8}` sets a width, and `{x:<8}` aligns; for a number, `{x:,}` groups thousands and `{x:.2f}` shows two places",
    )
}

pub fn unhashable(value: &Data) -> Explanation {
    Explanation::new(
        format!("{} cannot be a dictionary's key or be in a set", described(value)),
        "use what cannot change: a number, a text, or a tuple such as `tuple(items)`",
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
