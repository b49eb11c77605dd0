//! Words for mistakes in a statement's text.

use super::evaluation::{NO_DICTIONARIES, NO_GLOBAL, command_as_value, in_module, in_place_of};
use super::{Explanation, did_you_mean, limits};
use crate::language::table::Spec;
use crate::language::{Lacking, Misfit, SyntaxError, SyntaxFault, Wanted};
use crate::render::words::here;
use crate::render::words::{code, listed};

fn wanted(wanted: Wanted) -> String {
    match wanted {
        Wanted::Value => "a value",
        Wanted::Condition => "a condition",
        Wanted::Number => "a number",
        Wanted::Literal => "a plain number",
        Wanted::SecondDie => "the six-sided die",
        Wanted::Name => "a name",
        Wanted::Word => "a word",
        Wanted::Prize => "a prize",
        Wanted::File => "a file name",
        Wanted::Message => "some text",
        Wanted::QuotedText => "text in quotes",
        Wanted::Dice => "dice such as `2d6`",
        Wanted::Range => "a range such as `1..10`",
        Wanted::Statement => "a statement",
        Wanted::Exactly(text) => return code(text),
    }
    .to_owned()
}

fn usage(command: Option<&Spec>) -> String {
    let Some(spec) = command else { return "`help expressions` shows what can be written".into() };
    let forms = listed(spec.forms.iter().map(|(form, _)| code(form)), "or");
    match spec.example {
        example if example.is_empty() || example.contains(';') => format!("type {forms}"),
        example => format!("type {forms}, as in {}", code(example)),
    }
}

const IN_A_TERMINAL: &str = here(
    "that is typed in your terminal, after `fairground`; `quit` takes you there, and `fairground --help` lists what it can do",
    "that belongs to the installed program, and this page does not have it; `help` lists what it has",
);

/// Words that people try, and that are no slip of the finger.
fn meant_by(typed: &str) -> Option<&'static str> {
    Some(match typed.to_lowercase().as_str() {
        "resume" | "open" => here(
            "at the prompt, `resume FILE` goes on with a saved game; outside it, `fairground --resume FILE` does",
            "My work lists your saved games, and Open takes a file",
        ),
        "replay" => here(
            "at the prompt, `replay FILE` shows a saved game; outside it, `fairground replay FILE` does",
            "alone on its line, `replay` shows your game again",
        ),
        "vars" => "at the prompt, it lists your variables and functions; in a script, use `print`",
        "check" | "grade" | "test" | "story" | "completions" => IN_A_TERMINAL,
        "fairground" => {
            "that is typed in a terminal, not in here; if you came from one, `quit` takes you back"
        }
        "inventory" | "items" | "back" | "go" => {
            "in the adventure, `look` shows what you carry and where you can go"
        }
        "run" | "flee" | "escape" => "`retreat` leaves a fight, and `source FILE` runs a script",
        "start" | "begin" | "restart" => {
            "`roll` starts the dice game, `new` restarts it, and `adventure` starts the story"
        }
        "global" | "nonlocal" => NO_GLOBAL,
        "class" => {
            "there are no classes: keep the data in a list, and write functions for it with `def`"
        }
        "try" | "except" | "finally" | "raise" => {
            "there are no exceptions: check with `if` first, or test a refusal with `expect error`"
        }
        "with" => "a script opens no files; `input()` reads a line",
        "function" | "fn" | "func" | "lambda" => "a function starts with `def NAME(PARAMETERS):`",
        other => return in_place_of(other),
    })
}

fn lacking(lacking: Lacking) -> Explanation {
    let (what, instead) = match lacking {
        Lacking::Dictionary => ("dictionaries or sets", NO_DICTIONARIES),
        Lacking::Lambda => (
            "`lambda`",
            "write a function with `def`, or a comprehension such as `[n * 2 for n in items]`",
        ),
        Lacking::Module => {
            ("such module", "it has `math` and `random`; `source FILE` runs a script of your own")
        }
        Lacking::OtherDeletion => (
            "`del` for a variable or a slice",
            "`del items[0]` takes out one item, and `items = items[2:]` several",
        ),
        Lacking::SliceAssignment => {
            ("way to set a slice", "make a new list, as in `items = items[:1] + more + items[3:]`")
        }
        Lacking::Star => ("`*` before a parameter", "take the values as one list"),
        Lacking::NamedArgument => (
            "such named argument",
            "give the values in order; only `reverse=`, `start=`, and `sep=` and `end=` in `print(...)`, are named. In place of `key=`, sort or compare pairs such as `[len(word), word]`",
        ),
    };
    Explanation::new(format!("this language has no {what}"), instead)
}

fn misfit(misfit: Misfit) -> Explanation {
    let (message, help) = match misfit {
        Misfit::NoColon => ("this line opens a block, and has no `:`", "put `:` at its end"),
        Misfit::NoBody => (
            "nothing is indented under this line",
            "indent the lines that belong to it by four spaces, or write `pass` there",
        ),
        Misfit::TooDeep => (
            "this line is indented, but the one above opens no block",
            "line it up with the line above",
        ),
        Misfit::Between => (
            "this line's indent matches no block above it",
            "line it up with the lines that it belongs to",
        ),
        Misfit::Tabs => (
            "this block is indented with both tabs and spaces",
            "use the same for all of its lines",
        ),
        Misfit::Arm => (
            "this has no `if` to belong to",
            "line it up with its `if`; any `elif` comes before the one `else`, and a loop has no `else`",
        ),
        Misfit::Misplaced("def") => (
            "a function cannot be defined inside another",
            "move it out, with no indent, and give it what it needs as parameters",
        ),
        Misfit::Misplaced("return") => (
            "`return` belongs inside a function",
            "indent it under its `def`; `quit` leaves a script",
        ),
        Misfit::Misplaced(word) => {
            return Explanation::new(
                format!("`{word}` belongs inside a loop"),
                "indent it under its `for` or `while`; `return` leaves a function",
            );
        }
    };
    Explanation::new(message, help)
}

pub fn explain(error: &SyntaxError) -> Explanation {
    let (new, usage) = (Explanation::new, usage(error.command));
    let word = error.command.map_or("", |spec| spec.word);
    match &error.fault {
        SyntaxFault::UnknownCommand { typed, .. } if typed.contains(char::is_control) => new(
            "this line holds terminal codes",
            "it was probably copied from coloured output; type it again",
        ),
        SyntaxFault::UnknownCommand { typed, suggestion } => Explanation::new(
            format!("{} is not a command", code(typed)),
            meant_by(typed).map_or_else(
                || did_you_mean(suggestion.as_ref(), "`help` lists the commands"),
                str::to_owned,
            ),
        ),
        SyntaxFault::NoHelpHere(word) => Explanation::new(
            format!("{} is not a command of the language", code(word)),
            match meant_by(word) {
                Some(IN_A_TERMINAL) => here(&format!(
                    "it is typed in your terminal, where `fairground {word} --help` explains it; `quit` takes you there"
                ), IN_A_TERMINAL).to_owned(),
                other => other
                    .unwrap_or("`help` lists the commands, and `help functions` the functions")
                    .to_owned(),
            },
        ),
        SyntaxFault::BareExpression => new(
            "in a script or a function, a value on its own does nothing",
            "put `print` before it to show it, `expect` to check it, or `return` to give it back",
        ),
        SyntaxFault::NoArguments(what) => {
            Explanation::new(format!("{} needs {}", code(word), wanted(*what)), usage)
        }
        SyntaxFault::Missing(Wanted::SecondDie) => new(
            "dice given by hand come in twos, as in `roll 4 3`",
            "`roll` on its own rolls them for you",
        ),
        SyntaxFault::Missing(what) => {
            Explanation::new(format!("the statement ends where it needs {}", wanted(*what)), usage)
        }
        SyntaxFault::Expected(what) => {
            Explanation::new(format!("this should be {}", wanted(*what)), usage)
        }
        SyntaxFault::Unexpected if ["seed", "record", "source", "sheet"].contains(&word) => {
            Explanation::new(
                format!("{} takes one word", code(word)),
                "put a name that has spaces in \"quotes\"",
            )
        }
        SyntaxFault::Unexpected => Explanation::new("this does not belong here", usage),
        SyntaxFault::Unknown { what, known, suggestion } => {
            let all = match known {
                [] => "`help` lists them".to_owned(),
                _ => format!("use {}", listed(known.iter().map(code), "or")),
            };
            Explanation::new(format!("there is no such {what}"), did_you_mean(*suggestion, all))
        }
        SyntaxFault::UnclosedText => new(
            "this quote is never closed",
            "end the text with the same kind of quote, on the same line",
        ),
        SyntaxFault::Unclosed(closing) => Explanation::new(
            "this bracket is never closed",
            format!("add a `{closing}` where it should end"),
        ),
        SyntaxFault::SingleEquals => new(
            "`=` sets a variable, and cannot compare",
            "write `==` to ask whether two values are equal",
        ),
        SyntaxFault::ThousandsComma => new(
            "this could be one number or two",
            "for one number, write `10000` or `10_000`; for two, put a space after the comma",
        ),
        SyntaxFault::NeedsParentheses => Explanation::new(
            "a calculation needs parentheses here",
            format!("put `(` and `)` around it; {usage}"),
        ),
        SyntaxFault::Foreign("end") => new(
            "blocks have no braces here",
            "write `:` and indent its lines, or close the block with `end`",
        ),
        SyntaxFault::Lacking(what) => lacking(*what),
        SyntaxFault::NotInModule(module) => {
            Explanation::new("there is no such name to import", in_module(module))
        }
        SyntaxFault::UnknownCall { typed, command } => Explanation::new(
            format!("there is no function called {}", code(typed)),
            meant_by(typed).map_or_else(
                || {
                    format!(
                        "define it with `def` before it is called, or did you mean the command {}?",
                        code(command)
                    )
                },
                str::to_owned,
            ),
        ),
        SyntaxFault::AdjacentTexts => new(
            "two texts stand side by side",
            "join them with `+`, or put a comma between them; a quote inside a text is written `\\\"`",
        ),
        SyntaxFault::Increment(sign) => Explanation::new(
            format!("there is no `{sign}{sign}`, here or in Python"),
            format!("write `{sign}= 1` after the name"),
        ),
        SyntaxFault::SignInName('.') => new(
            "a name after a dot cannot be set, because there are no classes or objects",
            "use a plain variable, or an item of a list",
        ),
        SyntaxFault::SignInName(_) => new(
            "a name cannot hold `-`, which subtracts",
            "join its words with `_`, as in `my_score`",
        ),
        SyntaxFault::PythonsPrompt => new(
            "`>>>` is Python's prompt, and no part of the line",
            "leave it out, and any `...` in front of later lines",
        ),
        SyntaxFault::Identity => new(
            "`is` works only before `None`, `True` or `False`",
            "write `==` or `!=` to compare other values",
        ),
        SyntaxFault::ComputedDefault => new(
            "a default must be written out, such as `10`, `\"a\"` or `None`",
            "make it `None`, and work out the value in the function",
        ),
        SyntaxFault::DefaultTooEarly => new(
            "this parameter follows one with a default, and has none",
            "put the parameters with defaults last",
        ),
        SyntaxFault::CommandAsValue(word) => command_as_value(word),
        SyntaxFault::Misplaced("def") => new(
            "a function cannot be defined inside another",
            "close the one above with `end` first",
        ),
        SyntaxFault::Misplaced("return") => new(
            "`return` belongs inside a function",
            "look for an extra `end` above; `quit` leaves a script",
        ),
        SyntaxFault::Misplaced(word) => Explanation::new(
            format!("`{word}` belongs inside a loop"),
            "look for an extra `end` above; `return` leaves a function",
        ),
        SyntaxFault::RepeatedParameter => {
            new("two parameters have this name", "give each a name of its own")
        }
        SyntaxFault::LoneBrace => new(
            "this brace has no partner",
            "in an f-string, `{name}` shows a value, and `{{` or `}}` a brace",
        ),
        SyntaxFault::SavedGame => {
            new("`load` queues dice, and opens no file", meant_by("resume").unwrap_or_default())
        }
        SyntaxFault::Foreign(ours) => {
            Explanation::new("this is written differently here", format!("write {}", code(ours)))
        }
        SyntaxFault::ReservedName => {
            new("this word is part of the language, so it cannot be a name", "pick another name")
        }
        SyntaxFault::SessionVariable => new(
            "this variable belongs to the session, and only commands change it",
            "pick another name",
        ),
        SyntaxFault::LabelOnExpectError => new(
            "`expect error` takes no `as` or `worth`",
            "they would become part of the statement, and make it fail for the \
                 wrong reason; use a `#` comment",
        ),
        SyntaxFault::NoOpenBlock => {
            new("this `end` has no block to close", "remove it, or look for an extra `end` above")
        }
        SyntaxFault::NoOpenIf => new(
            "this has no `if` to belong to",
            "the order is `if`, any `elif`, at most one `else`, and then `end`",
        ),
        SyntaxFault::UnclosedBlock => new(
            "this block is never closed",
            "add a line with `end` after its last statement; indents close blocks only in a script or paste that has `:` and no `end` at all",
        ),
        SyntaxFault::Indent(what) => misfit(*what),
        SyntaxFault::Limit(limit) => limits::explain(*limit),
    }
}

/// A goal's condition is read as an `expect`, which its author never typed.
pub fn in_a_goal(error: &SyntaxError) -> Explanation {
    let mut explanation = explain(error);
    if explanation.help == usage(error.command) {
        explanation.help = "write one call or condition at a time, with any text in quotes, as in `f(\"Ada\") == 3`".into();
    }
    explanation
}
