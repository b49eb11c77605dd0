//! `help`, and the manual's reference. Both come from the tables of commands and built-ins.

use super::built_ins::{self, CLASSES, Entry, MODULES, entries, names_in, split_name};
use super::words::{code, here, listed};
use super::{Page, Role, Table, styled};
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
        Topic::Function(name, _) => built_in(page, name.as_str()),
    }
}

/// Whether a word is a built-in, or a module of them.
pub fn is_a_built_in(word: &str) -> bool {
    MODULES.contains(&word) || !built_ins::meant_by(word).is_empty()
}

/// What may follow `help`, besides the commands, and is explained there.
pub fn main_topics() -> impl Iterator<Item = &'static str> {
    let built_ins = entries().map(|entry| split_name(entry.name()).1);
    built_ins.chain(MODULES).chain(["expressions", "functions", "methods"])
}

/// Those, and every other built-in.
pub fn topics() -> Vec<String> {
    let names = built_ins::all_names();
    let mut topics: Vec<String> = main_topics().map(str::to_owned).collect();
    topics.extend(names.iter().map(|name| split_name(name).1.to_owned()));
    topics
}

fn built_in(page: &mut Page, typed: &str) {
    let mut names = built_ins::meant_by(typed);
    // `help time` is about the module, and not about `time.time`.
    names.retain(|name| split_name(name).0 != typed);
    let explained: Vec<Entry> = names.iter().filter_map(|name| built_ins::entry(name)).collect();
    for entry in &explained {
        page.gap();
        function(page, entry);
    }
    if explained.is_empty() && !names.is_empty() {
        page.say(format!(
            "{} {} as in Python: see https://docs.python.org/3.11/library/",
            listed(names.iter().map(code), "and"),
            if names.len() == 1 { "works" } else { "work" }
        ));
    }
    if MODULES.contains(&typed) {
        page.gap();
        page.say(format!("After `import {typed}`, these follow `{typed}.`:"));
        page.hang("    ", Role::Command.of(names_in(typed).join("  ")));
    } else if CLASSES.contains(&typed) {
        page.hang("Methods: ", Role::Command.of(names_in(typed).join("  ")));
    }
    if let Some((_, meaning)) = term(typed) {
        page.gap();
        page.say(*meaning);
    }
}

fn function(page: &mut Page, entry: &Entry) {
    page.say(Role::Command.of(entry.form));
    page.hang("    ", entry.meaning);
    page.gap();
    let verb = format!(" {} ", entry.verb);
    page.hang(
        "Example: ",
        styled![Role::Command.of(entry.example), verb, Role::Value.of(entry.result)],
    );
}

/// The names in a class or a module that have no entry, without the classes of errors.
fn unexplained(owner: &str) -> Vec<String> {
    let mut names = names_in(owner);
    names.retain(|name| !entries().any(|entry| split_name(entry.name()) == (owner, name)));
    names.retain(|name| !owner.is_empty() || name.starts_with(char::is_lowercase));
    names
}

fn list(page: &mut Page, of_methods: bool) {
    let mut table = Table::new(&["", ""]);
    for entry in entries().filter(|entry| entry.is_a_method() == of_methods) {
        table.row(styled![Role::Command.of(entry.name()), entry.meaning]);
    }
    table.draw(page);
    page.gap();
    if of_methods {
        page.say("A method follows a value, as in `name.upper()`. `help split` explains one, and `help str` names all of a text's.");
    } else {
        page.hang("Also: ", Role::Command.of(unexplained("").join("  ")));
        page.hang("Modules: ", Role::Command.of(MODULES.join("  ")));
        page.gap();
        page.say("`help range` explains one, `help math` lists a module, and `help def` tells how to write your own.");
    }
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
    if let Some(entry) = built_ins::entry(spec.word) {
        page.say(format!("In an expression, `{}` gives {}.", entry.form, entry.meaning));
    }
    if let Some(subject) = spec.subject {
        page.say(format!("`rules {}` has the rules.", subject.word()));
    }
}

fn expressions(page: &mut Page) {
    page.say("Expressions read as in Python. At the prompt, one on its own shows its value.");
    page.gap();
    let mut table = Table::new(&["", ""]);
    for (topic, text) in [
        ("values", "42  2.5  \"text\"  True  False  None  [1, 2]  (1, 2)  {1, 2}"),
        ("arithmetic", "+  -  *  /  //  %  **"),
        ("conditions", "==  !=  <  <=  >  >=  in  is  and  or  not  a if c else b"),
        ("lists", "items[0]  items[-1]  items[1:3]  items[0] = 5  items.append(5)"),
        ("dictionaries", "{\"ana\": 3}  scores[\"ana\"]  scores[\"ben\"] = 5"),
        ("comprehensions", "[n * n for n in range(9) if n % 2]"),
        ("methods", "`name.upper()`, and the others of `help methods`"),
        ("f-strings", "f\"{name:<10} {total:,} {share:.2f}\""),
        ("functions", "`len(name)`, and the others of `help functions`"),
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
            for entry in entries().filter(|entry| entry.is_a_method() == of_methods) {
                let Entry { form, meaning, example, verb, result } = entry;
                writeln!(text, "| `{form}` | {meaning} | `{example}` {verb} `{result}` |").unwrap();
            }
        }
        text.push_str(
            "\n## Other names\n\nThese work as in Python.\n\n| in | names |\n|---|---|\n",
        );
        for owner in [""].iter().chain(&CLASSES).chain(&MODULES) {
            let place = if owner.is_empty() { "any script".to_owned() } else { code(owner) };
            writeln!(text, "| {place} | `{}` |", unexplained(owner).join(" ")).unwrap();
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
