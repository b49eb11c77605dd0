//! Words for mistakes in a statement's text.

use super::evaluation::command_as_value;
use super::{Explanation, did_you_mean, limits};
use crate::language::table::Spec;
use crate::language::{Misfit, SyntaxError, SyntaxFault, Wanted};
use crate::render::words::{code, here, listed};
use crate::text::typography::{is_control, without_invisible};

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
        Wanted::Pattern => "a pattern, such as `1`, `\"yes\"` or `_`",
        Wanted::Conversion => "`r`, `s` or `a`",
        Wanted::Exactly(text) => return code(text),
    }
    .to_owned()
}

fn usage(command: Option<&Spec>) -> String {
    let Some(spec) = command else {
        return "look just before it for a missing value, comma, operator or quote".into();
    };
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
        "function" | "fn" | "func" => "a function starts with `def NAME(PARAMETERS):`",
        "switch" => "choose among values with `match`, or with `if` and `elif`",
        "catch" => "an error is caught with `except`",
        "throw" => "an error is thrown with `raise`",
        _ => return None,
    })
}

fn misfit(misfit: Misfit) -> Explanation {
    let (message, help) = match misfit {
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
    };
    Explanation::new(message, help)
}

fn character(found: char) -> Explanation {
    let number = format!("U+{:04X}", u32::from(found));
    match found {
        '\u{1b}' => Explanation::new(
            "this line holds terminal codes",
            "it was probably copied from coloured output; type it again",
        ),
        '\\' => Explanation::new(
            "outside a text, `\\` must be the last thing on its line",
            "divide with `/`, and put `\\n` inside the quotes",
        ),
        '`' => Explanation::new("this is no quote", "put text between `\"` or `'`"),
        _ if found.is_ascii_graphic() => Explanation::new(
            format!("{} means nothing outside a text", code(found)),
            "remove it, or put it inside quotes",
        ),
        _ if is_control(found) || without_invisible(&found.to_string()).is_empty() => {
            Explanation::new(
                format!("there is an invisible character here, {number}"),
                "it probably came with a paste; delete it, or type the line again",
            )
        }
        _ => Explanation::new(
            format!("{} ({number}) means nothing outside a text", code(found)),
            "type the plain sign in its place, or put it inside quotes",
        ),
    }
}

fn misplaced(word: &str) -> Explanation {
    let (place, help) = match word {
        "break" | "continue" => {
            ("inside a loop", "indent it under its `for` or `while`; `return` leaves a function")
        }
        "return" => ("inside a function", "indent it under its `def`; `exit()` leaves a program"),
        "yield" => {
            ("directly inside a function", "indent it under its `def`, outside any comprehension")
        }
        "nonlocal" => {
            ("inside an inner function", "outside functions, a variable needs no declaration")
        }
        "import *" => ("outside functions and classes", "move it to the top, or import each name"),
        _ => ("inside an `async def`", "leave it out"),
    };
    Explanation::new(format!("`{word}` belongs {place}"), help)
}

fn stray_arm(word: &str) -> Explanation {
    let (first, order) = match word {
        "case" => ("match", "indent it under its `match`"),
        "except" | "finally" => (
            "try",
            "line it up with its `try`; the order is any `except`, `else`, and then `finally`",
        ),
        _ => (
            "if",
            "line it up with its `if`, and indent all between them; any `elif` comes before the one `else`",
        ),
    };
    Explanation::new(format!("this has no `{first}` to belong to"), order)
}

pub fn explain(error: &SyntaxError) -> Explanation {
    let (new, usage) = (Explanation::new, usage(error.command));
    let word = error.command.map_or("", |spec| spec.word);
    match &error.fault {
        SyntaxFault::Character(found) => character(*found),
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
        SyntaxFault::OutsidePrint => new(
            "this goes on after the brackets of `print` have closed",
            "put brackets around all that it should show, as in `print((1 + 2) * 3)`",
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
        SyntaxFault::NeedsParentheses => Explanation::new(
            "a calculation needs parentheses here",
            format!("put `(` and `)` around it; {usage}"),
        ),
        SyntaxFault::Braces => new(
            "blocks have no braces here",
            "end the block's first line with `:`, and indent its other lines",
        ),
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
        SyntaxFault::Increment(sign) => Explanation::new(
            format!("there is no `{sign}{sign}`, here or in Python"),
            format!("write `{sign}= 1` after the name"),
        ),
        SyntaxFault::SignInName(' ') => new(
            "a name cannot hold a space",
            "join its words with `_`, as in `my_score`; no type or other word goes before a name",
        ),
        SyntaxFault::SignInName(_) => new(
            "a name cannot hold `-`, which subtracts",
            "join its words with `_`, as in `my_score`",
        ),
        SyntaxFault::PythonsPrompt => new(
            "`>>>` is Python's prompt, and no part of the line",
            "leave it out, and any `...` in front of later lines",
        ),
        SyntaxFault::OwnPrompt => new("this is Fairground's prompt, and no part of the line", "leave out all up to its `>`"),
        SyntaxFault::KeywordCase(keyword) => Explanation::new("Python's words have a fixed letter case", format!("write `{keyword}`")),
        SyntaxFault::MisspeltKeyword(keyword) => Explanation::new("Python does not know this word", format!("did you mean `{keyword}`?")),
        SyntaxFault::ElseWithCondition => new("`else` takes no condition", "write `elif` to test another condition, or `else:` alone"),
        SyntaxFault::PrintWithoutBrackets => new("in Python, `print` needs brackets", "write `print(\"hello\")`"),
        SyntaxFault::CommandInPython(command) => Explanation::new(format!("`{command}` is Fairground's own word, and a `.py` file holds only Python"), "to use commands, end the file's name in `.fair`"),
        SyntaxFault::QuoteInText => new("the text ends at a quote, and something follows it", "for a quote inside a text, write `\\'` or `\\\"`; between a text and a value, put `,` or `+`"),
        SyntaxFault::BadEscape => new("this backslash starts a character's code, which is not complete", "for a backslash itself write `\\\\`, or put `r` before the quotes"),
        SyntaxFault::BadBytes => new("bytes hold only ASCII, and cannot be joined to a text", "leave out the `b` before the quotes"),
        SyntaxFault::LeadingZero => new("a whole number cannot start with 0", "leave out the zeros in front; write thousands as `1050` or `1_050`, without a comma"),
        SyntaxFault::TooManyDigits => new("this number has too many digits", "work it out instead, as in `10 ** 5000`"),
        SyntaxFault::DigitFirst => new("a name cannot start with a digit", "start it with a letter, as in `second`; to multiply, write `2 * x`"),
        SyntaxFault::Unopened => new("this bracket closes nothing", "remove it, or add the one that opens it"),
        SyntaxFault::MissingComma => new("something is missing before this", "put a comma or an operator between two values, and text in quotes"),
        SyntaxFault::NoColon => new("this line opens a block, and has no `:`", "put `:` at its end"),
        SyntaxFault::HeadingInLine => new("a block cannot begin in the middle of a line", "give it a line of its own"),
        SyntaxFault::NotATarget => new("this cannot be set", "the variable goes on the left of `=`, and its value on the right; `==` compares"),
        SyntaxFault::LoneStar => new("`*` cannot unpack here", "it belongs among the items of a list or a tuple, or in a call"),
        SyntaxFault::SecondStar => new("only one name can take the rest", "keep one `*`"),
        SyntaxFault::RepeatedName => new("this name is given twice", "give each a name of its own"),
        SyntaxFault::RepeatedArgument => new("this argument is given twice", "remove one of them"),
        SyntaxFault::ParameterOrder => new("this parameter is out of order", "the order is `a, /, b, *rest, c, **named`, and a lone `*` needs a name after it"),
        SyntaxFault::ArgumentOrder => new("an argument without a name follows one with a name", "put the named arguments last"),
        SyntaxFault::NeedsBrackets => new("this needs brackets of its own", "put `(` and `)` around it"),
        SyntaxFault::SetsLoopVariable => new("`:=` cannot set a comprehension's own variable, or stand after its `in`", "use another name, or set it on a line before"),
        SyntaxFault::DeclaredLate(word) => Explanation::new(format!("this name is in use before its `{word}`"), format!("put `{word}` first in its function; a parameter cannot be `{word}`, and outside functions none is needed")),
        SyntaxFault::NoOuterVariable => new("no function around this one has that variable", "for a variable outside all functions, write `global`"),
        SyntaxFault::UnevenAlternatives => new("these alternatives set different names", "give each its own `case`"),
        SyntaxFault::Unreachable(word) => Explanation::new(format!("this `{word}` takes everything, so those after it are never reached"), "move it to the end"),
        SyntaxFault::NoHandler => new("this `try` has no `except` or `finally`", "add one after its block, lined up with `try`"),
        SyntaxFault::LoneDecorator => new("no function or class follows this decorator", "put it directly above its `def` or `class`"),
        SyntaxFault::DefaultTooEarly => new(
            "this parameter follows one with a default, and has none",
            "put the parameters with defaults last",
        ),
        SyntaxFault::CommandAsValue(word) => command_as_value(word),
        SyntaxFault::Misplaced(word) => misplaced(word),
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
        SyntaxFault::SessionVariable(name) => Explanation::new("this variable belongs to the session, and only commands change it", format!("pick another name, such as `my_{name}`; in a `.py` file, every name is your own")),
        SyntaxFault::LabelOnExpectError => new(
            "`expect error` takes no `as` or `worth`",
            "they would become part of the statement, and make it fail for the \
                 wrong reason; use a `#` comment",
        ),
        SyntaxFault::NoOpenBlock => new("this `end` has no block to close", "remove it, or indent every line of its block: after a `:`, the first line that is not indented closes the block"),
        SyntaxFault::StrayArm(word) => stray_arm(word),
        SyntaxFault::UnclosedBlock => new("this block is never closed", "end this line with `:` and indent the block, or add a line with `end` after its last statement"),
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
