//! `help`, and the manual's reference. Both come from the tables of commands and built-ins.

use super::words::{code, here, listed};
use super::{Page, Role, Table, styled};
use crate::interpreter::{BuiltIn, built_ins};
use crate::language::table::{COMMANDS, Section, Spec};
use crate::language::{SessionVariable, Topic, term};

pub fn title(group: Section) -> &'static str {
    match group {
        Section::Multiplier => "The Multiplier dice game",
        Section::Puzzles => "Puzzles and odds",
        Section::Adventure => "The adventure",
        Section::Session => "The session",
        Section::Scripting => "Scripting",
    }
}

pub fn in_group(group: Section) -> impl Iterator<Item = &'static Spec> {
    COMMANDS.iter().filter(move |spec| spec.group == group)
}

pub fn show(page: &mut Page, topic: &Topic) {
    match topic {
        Topic::Overview => overview(page),
        Topic::Command(spec) => command(page, spec),
        Topic::Expressions => expressions(page),
        Topic::Functions => list(page, false),
        Topic::Methods => list(page, true),
        Topic::Term((_, meaning)) => page.say(*meaning),
        Topic::Own(text) => page.block(text),
        Topic::Function(name, _) => {
            BuiltIn::named(name.as_str()).into_iter().for_each(|found| function(page, found))
        }
    }
}

pub fn form(function: &BuiltIn) -> String {
    format!("{}({})", function.name(), function.parameters())
}

/// A call, and what comes of it.
fn example(function: &BuiltIn) -> (&str, &str, &str) {
    let (call, value) = function.example;
    let verb = match function.name() {
        "input" => "may be",
        _ if function.changes_a_list() => "leaves",
        _ => "is",
    };
    (call, verb, value)
}

fn function(page: &mut Page, function: &BuiltIn) {
    page.say(Role::Command.of(form(function)));
    page.hang("    ", function.meaning);
    page.gap();
    let (call, verb, value) = example(function);
    page.hang(
        "Example: ",
        styled![Role::Command.of(call), format!(" {verb} "), Role::Value.of(value)],
    );
    if let Some((_, meaning)) = term(function.name()) {
        page.say(*meaning);
    }
}

fn list(page: &mut Page, of_methods: bool) {
    let mut table = Table::new(&["", ""]);
    for function in built_ins().filter(|function| function.is_a_method() == of_methods) {
        table.row(styled![Role::Command.of(function.name()), function.meaning]);
    }
    table.draw(page);
    page.gap();
    page.say(match of_methods {
        true => "A method follows a text or a list, as in `name.upper()`. `help split` explains one.",
        false => "`help range` explains one, `help methods` lists more, and `help def` tells how to write your own.",
    });
}

/// Short enough for one screen; `help COMMAND` has the rest.
fn overview(page: &mut Page) {
    for group in Section::ALL {
        page.heading(title(group));
        let words =
            in_group(group).flat_map(|spec| styled!["  ", Role::Command.of(spec.word)]).skip(1);
        let start = match group {
            Section::Multiplier => "Start with `roll`, then `bank` before your luck runs out.",
            Section::Puzzles => "Try `emilia 84`, `encode hello`, `coupons 25` or `craps 10000`.",
            Section::Adventure => "`adventure` starts it. Then type the number of your choice.",
            Section::Session => here(
                "`record game.jsonl` makes a file to hand in. The prompt also has `resume`, `replay` and `vars`.",
                "`vars` lists your variables, and `replay` shows your game again. Shift+Enter adds a line to the box.",
            ),
            Section::Scripting => {
                "`help expressions`, `help functions` and `help methods` list what you can calculate with."
            }
        };
        page.hang("  ", words.collect::<Vec<_>>());
        page.hang("  ", start);
    }
    page.gap();
    page.say("`help roll` explains a command, and `rules` a game. Tab completes words.");
}

fn command(page: &mut Page, spec: &Spec) {
    for (form, meaning) in spec.forms {
        page.say(Role::Command.of(form));
        page.hang("    ", *meaning);
    }
    page.gap();
    if !spec.example.is_empty() {
        page.hang("Example: ", Role::Command.of(spec.example));
    }
    if !spec.aliases.is_empty() {
        page.say(format!("Also typed as {}.", listed(spec.aliases.iter().map(code), "or")));
    }
    if let Some(function) = BuiltIn::named(spec.word) {
        page.say(format!("In an expression, `{}` gives {}.", form(function), function.meaning));
    }
    if let Some(subject) = spec.subject {
        page.say(format!("`rules {}` has the rules.", subject.word()));
    }
}

fn expressions(page: &mut Page) {
    page.say("Expressions read as in Python. At the prompt, one on its own shows its value.");
    page.gap();
    let functions: Vec<String> = built_ins()
        .map(|function| function.name().to_owned())
        .filter(|name| !name.contains('.'))
        .collect();
    let mut table = Table::new(&["", ""]);
    for (topic, text) in [
        ("values", "42  2.5  \"text\"  true  false  null  [1, 2]"),
        ("arithmetic", "+  -  *  /  //  %  **"),
        ("conditions", "==  !=  <  <=  >  >=  in  is  and  or  not  a if c else b"),
        ("lists", "items[0]  items[-1]  items[1:3]  items[0] = 5  items.append(5)"),
        ("comprehensions", "[n * n for n in range(9) if n % 2]"),
        ("methods", "`name.upper()`, and the others of `help methods`"),
        ("f-strings", "f\"{name:<10} {total:,} {share:.2f}\""),
        ("functions", &functions.join("  ")),
        ("variables", &SessionVariable::WORDS.join("  ")),
        ("facts", "`last` holds the latest command's facts, such as `last.sum`"),
        ("counting", "`count(roll where sum == 7)` counts the outcomes so far"),
    ] {
        table.row(styled![Role::Heading.of(topic), text]);
    }
    table.draw(page);
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;

    fn reference() -> String {
        let mut text = String::from(
            "# Commands\n\nCapitals stand for arguments, and square brackets for what may be left out. \
             `help COMMAND` shows the same at the prompt.\n[The language](language.md) describes \
             arguments and expressions, and [Facts](testing.md#facts) what each command gives back.\n",
        );
        for group in Section::ALL {
            write!(text, "\n## {}\n\n| type | to | example |\n|---|---|---|\n", title(group))
                .unwrap();
            for spec in in_group(group) {
                for (index, (form, meaning)) in spec.forms.iter().enumerate() {
                    let aliases = spec
                        .aliases
                        .iter()
                        .filter(|_| index == 0)
                        .map(|alias| format!(" (also `{alias}`)"));
                    let example = if index == 0 && !spec.example.is_empty() {
                        format!("`{}`", spec.example)
                    } else {
                        String::new()
                    };
                    writeln!(
                        text,
                        "| `{form}`{} | {meaning} | {example} |",
                        aliases.collect::<String>()
                    )
                    .unwrap();
                }
            }
        }
        for (heading, of_methods) in [("Built-in functions", false), ("Methods", true)] {
            write!(text, "\n## {heading}\n\n| write | for | example |\n|---|---|---|\n").unwrap();
            for function in built_ins().filter(|function| function.is_a_method() == of_methods) {
                let ((call, verb, value), meaning) = (example(function), function.meaning);
                writeln!(text, "| `{}` | {meaning} | `{call}` {verb} `{value}` |", form(function))
                    .unwrap();
            }
        }
        text
    }

    #[test]
    fn the_manual_lists_the_command_table() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, reference()).unwrap();
        }
        let manual = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(manual == reference(), "docs/commands.md is stale: run UPDATE_DOCS=1 cargo test");
    }
}
