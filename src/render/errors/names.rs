//! Words for names that are not there, and for calls that do not fit.

use super::evaluation::command_as_value;
use super::values::{NO_VALUE, described, is_a_function, operation, usage};
use super::{Explanation, did_you_mean};
use crate::interpreter::Data;
use crate::language::{Kind, Name, SessionVariable, table};
use crate::render::built_ins::{self, MODULES, split_name};
use crate::render::words::{code, counted, listed};
use crate::text::closest;

/// The advice for a name that Python spells otherwise, or has only after an `import`.
fn way_to(name: &str) -> Option<String> {
    let spelling = match name {
        "true" => "True",
        "false" => "False",
        "null" | "none" | "nil" => "None",
        "raw_input" => "input",
        "xrange" => "range",
        "length" => "len",
        "this" => "self",
        "self" => return Some("a method has `self` as its first parameter".to_owned()),
        _ if MODULES.contains(&name) => return Some(format!("put `import {name}` above")),
        _ => return None,
    };
    Some(format!("Python writes `{spelling}`"))
}

/// The advice for a call of what is really a method, or a module's function.
fn way_to_call(name: &str) -> Option<String> {
    let found = built_ins::meant_by(name).into_iter().find(|found| found.contains('.'))?;
    Some(match split_name(&found).0 {
        module if MODULES.contains(&module) => {
            format!(
                "put `from {module} import {name}` above, or `import {module}` and write `{found}(...)`"
            )
        }
        _ => format!("it is a method, which follows its value: `value.{name}(...)`"),
    })
}

pub fn unknown_variable(name: &str, suggestion: Option<&String>) -> Explanation {
    let otherwise =
        format!("set it first with {}, or put text in quotes", code(format_args!("{name} = 5")));
    Explanation::new(
        format!("there is no variable called {}", code(name)),
        way_to(name).unwrap_or_else(|| did_you_mean(suggestion, otherwise)),
    )
}

pub fn unknown_function(name: &str, suggestion: Option<&String>) -> Explanation {
    let suggestion = suggestion.filter(|near| SessionVariable::named(near).is_none());
    let help = way_to(name).or_else(|| way_to_call(name)).unwrap_or_else(|| {
        let mut otherwise = "define it with `def` above the line that calls it".to_owned();
        if let Some(spec) = table::find(name) {
            let command = command_as_value(spec.word);
            otherwise += &format!("; in a script, {}", command.in_one_line());
        }
        did_you_mean(suggestion, otherwise)
    });
    Explanation::new(format!("there is no function called {}", code(name)), help)
}

pub fn unset_local(name: &Name, hides: bool) -> Explanation {
    let name = name.as_str();
    let help = if hides {
        format!(
            "to change the variable outside, put {} at the top of the function; or pass it in, and `return` the new value",
            code(format_args!("global {name}"))
        )
    } else {
        "set it on every way to this line, for example at the top of the function".to_owned()
    };
    Explanation::new(
        format!(
            "{} has no value yet: this function sets it, so it is the function's own",
            code(name)
        ),
        help,
    )
}

pub fn unknown_module(name: &str, suggestion: Option<&String>) -> Explanation {
    Explanation::new(
        format!("there is no module called {}", code(name)),
        did_you_mean(
            suggestion,
            format!(
                "a file of your own must be called {}, and lie beside this one",
                code(format_args!("{name}.py"))
            ),
        ),
    )
}

pub fn no_attribute(of: &Data, name: &str, suggestion: Option<&String>) -> Explanation {
    let advice = match (of, name) {
        (Data::Facts(_), _) => return no_such_fact(of, name),
        (Data::None, _) if is_a_fact(name) => Some(
            "`None` is what a function gives without `return`; in a script, `last` is `None` until a command has run",
        ),
        (Data::None, _) => Some(NO_VALUE),
        _ if is_a_function(of) => Some("call the function first: add `()` after its name"),
        (Data::Other(_), _) => None,
        (_, "length" | "len" | "size") => Some("write `len(value)`"),
        (Data::List(_), "add" | "push") => Some("write `items.append(item)`"),
        (Data::List(_), "join") => Some("the separator comes first: `\", \".join(items)`"),
        (Data::Text(_), "append") => Some("a text cannot be changed; write `text = text + more`"),
        (Data::Tuple(_), "append" | "sort" | "remove") => {
            Some("a tuple cannot be changed; use a list")
        }
        (Data::Dict(_), "append" | "add") => Some("write `dictionary[key] = value`"),
        _ => None,
    };
    let otherwise = || match of {
        Data::Other(other) if other.class == "module" => "check its spelling".to_owned(),
        Data::Other(_) => {
            format!(
                "an object has only what its class defines, and what is set, as by `self.{name} = 0` in `__init__`"
            )
        }
        _ if built_ins::entry(name).is_some() => {
            format!("that function is written in front: `{name}(...)`")
        }
        Data::List(_) => {
            "if you mean one of its items, pick that first, as in `items[0]`".to_owned()
        }
        _ => "check what the variable holds at this line".to_owned(),
    };
    Explanation::new(
        format!("{} has nothing called {}", described(of), code(name)),
        advice.map_or_else(|| did_you_mean(suggestion, otherwise()), str::to_owned),
    )
}

fn is_a_fact(name: &str) -> bool {
    let kinds = Kind::WORDS.iter().filter_map(|word| Kind::named(word));
    kinds.flat_map(Kind::facts).any(|fact| fact == name)
}

fn no_such_fact(of: &Data, name: &str) -> Explanation {
    let known = || of.facts().iter().map(|(fact, _)| fact.as_str());
    let message = match of.fact("kind") {
        Some(kind) => format!("this {} outcome has no fact {}", code(kind.printed()), code(name)),
        None => format!("{} has no fact {}", described(of), code(name)),
    };
    let all = format!("it has {}", listed(known().map(code), "and"));
    Explanation::new(message, did_you_mean(closest(name, known()), all))
}

/// `given` counts a method's own object. `pythons` is CPython's message, if it is known.
pub fn wrong_arguments(
    name: &Name,
    parameters: &[String],
    given: usize,
    is_a_method: bool,
    pythons: &str,
) -> Explanation {
    let name = name.as_str();
    let most = parameters.len();
    let least = parameters.iter().filter(|parameter| !parameter.contains('=')).count();
    let is_plain = !parameters.iter().any(|parameter| parameter.contains(['*', '/']));
    let own = usize::from(is_a_method && most > 0);
    let message = if is_plain && !(least..=most).contains(&given) {
        let from =
            if least < most { format!("{} to ", least.saturating_sub(own)) } else { String::new() };
        let (takes, given) = (counted(most - own, "value"), given.saturating_sub(own));
        format!("{} takes {from}{takes}, and is given {given}", code(name))
    } else if pythons.is_empty() {
        format!("this call does not fit {}", code(name))
    } else {
        pythons.to_owned()
    };
    let lacks_self = is_a_method && parameters.first().is_none_or(|first| first != "self");
    let defined = code(format_args!("{name}({})", parameters.join(", ")));
    let help = if lacks_self {
        format!(
            "a method is also given its own object, so {defined} needs `self` as its first parameter"
        )
    } else {
        format!("it was defined as {defined}")
    };
    Explanation::new(message, help)
}

pub fn wrong_built_in_arguments(name: &str, given: usize) -> Explanation {
    let (owner, _) = split_name(name);
    let is_a_method = !owner.is_empty() && owner != "script" && !MODULES.contains(&owner);
    let given = given.saturating_sub(usize::from(is_a_method));
    Explanation::new(
        format!(
            "this call gives {} {}, which does not fit it",
            operation(name),
            counted(given, "value")
        ),
        usage(name.trim_start_matches("script.")).unwrap_or_default(),
    )
}
