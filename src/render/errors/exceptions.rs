//! Words for one of Python's errors that nothing caught.

use super::{Explanation, limits, names, values};
use crate::interpreter::{Exception, Mistake};
use crate::limits::Limit;
use crate::render::words::{code, shortened};

/// A program chooses its own message, which may be of any length.
const LONGEST_MESSAGE: usize = 400;

pub fn explain(Exception { class, message, mistake }: &Exception) -> Explanation {
    let message = shortened(message, LONGEST_MESSAGE);
    let explanation = match mistake {
        Mistake::Raised => return raised(class, &message),
        Mistake::Other => by_class(class, &message),
        Mistake::UnknownName { name, suggestion, is_called: true } => {
            names::unknown_function(name, suggestion.as_ref())
        }
        Mistake::UnknownName { name, suggestion, .. } => {
            names::unknown_variable(name, suggestion.as_ref())
        }
        Mistake::UnsetLocal { name, hides } => names::unset_local(name, *hides),
        Mistake::UnknownModule { name, suggestion } => {
            names::unknown_module(name, suggestion.as_ref())
        }
        Mistake::NoAttribute { of, name, suggestion } => {
            names::no_attribute(of, name, suggestion.as_ref())
        }
        Mistake::WrongArguments { name, parameters, given, is_a_method } => {
            names::wrong_arguments(name, parameters, *given, *is_a_method, &message)
        }
        Mistake::WrongBuiltInArguments { name, given } => {
            names::wrong_built_in_arguments(name, *given)
        }
        Mistake::NoIndex { of, index, length } => values::no_such_index(of, *index, *length),
        Mistake::NoKey { key, suggestion } => values::no_such_key(key, suggestion.as_ref()),
        Mistake::WrongTypes { sign, values } => values::wrong_types(sign, values),
        Mistake::Unusable { sign, value } => values::unusable(sign, value),
        Mistake::NotCallable(value) => values::not_callable(value),
        Mistake::WrongRow { names, row } => values::wrong_row(*names, row),
        Mistake::BadFormat { format, value } => values::bad_format(format, value),
        Mistake::Unhashable(value) => values::unhashable(value),
        Mistake::Assertion(_) if message.is_empty() => Explanation::new("this is not true", ""),
        Mistake::Assertion(_) => Explanation::new(&message, ""),
    };
    let help = match explanation.help.as_str() {
        "" => advice(&message).to_owned(),
        _ => explanation.help,
    };
    Explanation::new(explanation.message, help).of_class(class)
}

fn raised(class: &str, message: &str) -> Explanation {
    let colon = if message.is_empty() { "" } else { ": " };
    Explanation::new(
        format!("the program raised {class}{colon}{message}"),
        format!("to go on after it, use `try` with {}", code(format_args!("except {class}"))),
    )
}

/// For an error of which only the class and CPython's message are known.
fn by_class(class: &str, message: &str) -> Explanation {
    let new = Explanation::new;
    match class {
        "ZeroDivisionError" => {
            new("a number cannot be divided by zero", "check the divisor with `if` first")
        }
        "RecursionError" => limits::explain(Limit::Calls),
        "EOFError" => new(
            "`input` wants a line, and standard input has no more",
            "give it one line for each question",
        ),
        "StopIteration" => new(
            "`next` has no item left",
            "use `for`, or give it a value for that case, as in `next(items, None)`",
        ),
        "KeyError" if !message.is_empty() => {
            Explanation::new(format!("there is no key {}", code(message)), "check with `in` first")
        }
        _ if !message.is_empty() => Explanation::new(message, ""),
        "TypeError" => new("a value here is of the wrong type", "`type(value)` tells what it is"),
        "ValueError" => new("there is no answer for this value", "print it, to see what it is"),
        "OverflowError" => new("the number is too large for this", "use a smaller one"),
        _ => new("the program cannot go on", ""),
    }
}

/// A part of one of CPython's messages, and the way out.
const ADVICE: &[(&str, &str)] = &[
    ("changed size during iteration", "go through a copy, as in `for key in list(scores)`"),
    ("pop from", "check `len()` first"),
    ("empty sequence", "check `len()` first"),
    ("index out of range", "positions run from 0 to one less than `len()`"),
    ("not in list", "check with `in` first"),
    ("values to unpack", "give each name one item, or use one name for them all"),
    ("cannot unpack", "several names take a list or a tuple, as in `a, b = 1, 2`"),
    ("'NoneType'", values::NO_VALUE),
    ("takes no arguments", "give the class an `__init__`, with two underscores on each side"),
    ("returned non-string", "`return` a text from it, and do not `print` one"),
    ("format string", "give one value for each `%`, or use an f-string"),
    ("string formatting", "`%` after a text fills it in; for a remainder, use `int()` first"),
    ("Replacement index", "give one value for each `{}`"),
    ("interpreted as an integer", "it takes a whole number; `int()` makes one"),
    ("is not iterable", "give a list, a text, a dictionary or a `range`"),
    ("math domain error", "a root needs a number from 0, and a logarithm one above 0"),
    (
        "too large",
        "a decimal goes up to about 1e308; whole numbers have no such end, and `//` keeps them whole",
    ),
    ("must derive from BaseException", "raise an error, as in `raise ValueError(\"too small\")`"),
    ("cannot import name", "check its spelling, and its letter case"),
];

fn advice(message: &str) -> &'static str {
    ADVICE.iter().find(|(part, _)| message.contains(part)).map_or("", |(_, advice)| advice)
}
