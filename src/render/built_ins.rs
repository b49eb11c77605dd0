//! The built-ins that a first course uses, each with its meaning and an example.
//!
//! `built_ins.txt` has a line for each. `help`, the advice in errors and the manual all read it.

use crate::interpreter::{built_in_names, members_of};

/// The built-in classes whose methods are explained.
pub const CLASSES: [&str; 5] = ["str", "list", "dict", "set", "tuple"];
pub const MODULES: [&str; 10] = [
    "math",
    "random",
    "time",
    "string",
    "sys",
    "os",
    "copy",
    "statistics",
    "collections",
    "typing",
];

#[derive(Clone, Copy)]
pub struct Entry {
    /// Such as `str.split([SEPARATOR])`. Capitals stand for arguments.
    pub form: &'static str,
    pub meaning: &'static str,
    pub example: &'static str,
    /// `is`, `may be`, or `leaves` for a method that changes its value.
    pub verb: &'static str,
    pub result: &'static str,
}

impl Entry {
    fn read(line: &'static str) -> Option<Self> {
        let mut cells = line.split(" | ");
        Some(Self {
            form: cells.next()?,
            meaning: cells.next()?,
            example: cells.next()?,
            verb: cells.next()?,
            result: cells.next()?,
        })
    }

    pub fn name(&self) -> &'static str {
        self.form.split_once('(').map_or(self.form, |(name, _)| name)
    }

    pub fn is_a_method(&self) -> bool {
        CLASSES.contains(&split_name(self.name()).0)
    }
}

/// A name's class or module, which is empty for a plain function, and the rest of it.
pub fn split_name(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}

pub fn entries() -> impl Iterator<Item = Entry> {
    include_str!("built_ins.txt").lines().filter_map(Entry::read)
}

pub fn entry(name: &str) -> Option<Entry> {
    entries().find(|entry| entry.name() == name)
}

/// The names in a class or a module, or with `""` those that need neither, in order.
pub fn names_in(owner: &str) -> Vec<String> {
    let mut names: Vec<String> = match owner {
        "" => built_in_names().map(str::to_owned).collect(),
        _ => members_of(owner).iter().map(|name| name.trim_end_matches('(').to_owned()).collect(),
    };
    names.retain(|name| !name.starts_with('_'));
    names.sort();
    names.dedup();
    names
}

/// The full name of every built-in, also of those without an entry.
pub fn all_names() -> Vec<String> {
    let mut names = names_in("");
    for owner in CLASSES.iter().chain(&MODULES) {
        names.extend(names_in(owner).iter().map(|name| format!("{owner}.{name}")));
    }
    names
}

/// The built-ins that a word stands for: `floor` is `math.floor`, and `word.split` is `str.split`.
pub fn meant_by(typed: &str) -> Vec<String> {
    if entry(typed).is_some() {
        return vec![typed.to_owned()];
    }
    let mut names = all_names();
    if typed.contains('.') && names.iter().any(|name| name == typed) {
        return vec![typed.to_owned()];
    }
    names.retain(|name| split_name(name).1 == split_name(typed).1);
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_a_built_in() {
        assert_eq!(entries().count(), include_str!("built_ins.txt").lines().count());
        let names = all_names();
        // `count` belongs to the grammar.
        for name in entries().map(|entry| entry.name()).filter(|name| *name != "count") {
            assert!(names.iter().any(|known| known == name), "{name}");
        }
        assert!(MODULES.iter().all(|module| !names_in(module).is_empty()));
    }

    #[test]
    fn the_examples_give_what_they_show() {
        for entry in entries().filter(|entry| entry.name() != "input") {
            let call = format!(".{}(", split_name(entry.name()).1);
            let script = match (entry.verb, entry.example.split_once(&call)) {
                ("leaves", Some((value, rest))) => format!("x = {value}; x{call}{rest}"),
                _ => format!("x = {}", entry.example),
            };
            let mut session = crate::Session::new("1").unwrap();
            let outcomes =
                session.run(&format!("import math, random, time; {script}; print repr(x)"));
            assert!(!outcomes[0].is_failure(), "{script}: {}", outcomes[0].text());
            if entry.verb != "may be" {
                assert_eq!(outcomes[0].text().trim_end(), entry.result, "{script}");
            }
        }
    }

    #[test]
    fn a_word_finds_its_built_ins() {
        assert_eq!(meant_by("floor"), ["math.floor"]);
        assert_eq!(meant_by("word.split"), ["str.split"]);
        assert_eq!(meant_by("list.pop"), ["list.pop"]);
        assert!(meant_by("nonsense").is_empty());
    }
}
