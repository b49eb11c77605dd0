//! Which names exist: ours, and those that only CPython has.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::built_ins;
use super::modules::{LIBRARY, prelude_functions};
use super::types::TYPES;

/// What a script can call without an import, with the built-in that each stands for.
pub const SCRIPT_FUNCTIONS: [(&str, &str); 7] = [
    ("choice", "random.choice"),
    ("decode", "script.decode"),
    ("encode", "script.encode"),
    ("lower", "script.lower"),
    ("randint", "random.randint"),
    ("sqrt", "math.sqrt"),
    ("upper", "script.upper"),
];
pub const SCRIPT_MODULES: [&str; 2] = ["math", "random"];

static CPYTHON: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let (mut lists, mut owner) = (HashMap::<_, Vec<_>>::new(), "");
    for line in
        include_str!("library/cpython-names.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let names;
        (owner, names) = line.split_once(':').unwrap_or((owner, line));
        lists.entry(owner).or_default().extend(names.split_whitespace());
    }
    lists
});

/// `owner` is `builtins`, `modules`, `packages`, a class's name, or `module` and a module's.
pub fn cpython_names(owner: &str) -> &'static [&'static str] {
    CPYTHON.get(owner).map_or(&[], Vec::as_slice)
}

/// What any program can call without an import.
pub fn python_built_ins() -> impl Iterator<Item = &'static str> {
    let classes = TYPES.iter().filter(|(class, ..)| class.is_public()).map(|(_, name, _)| *name);
    let rows = built_ins::all().map(|row| row.name).filter(|name| !name.contains('.'));
    let mut names: Vec<&str> =
        rows.chain(prelude_functions().map(|(name, _)| name)).chain(classes).collect();
    names.retain(|name| !name.starts_with('_'));
    names.sort_unstable();
    names.dedup();
    names.into_iter()
}

/// What a script can call without an import.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    python_built_ins().chain(SCRIPT_FUNCTIONS.map(|(name, _)| name)).chain(["count"])
}

/// The built-ins of a `.py` file, or of a script.
pub fn names_for(is_python: bool) -> &'static [&'static str] {
    static PYTHON: LazyLock<Vec<&str>> = LazyLock::new(|| python_built_ins().collect());
    static SCRIPT: LazyLock<Vec<&str>> = LazyLock::new(|| built_in_names().collect());
    if is_python { &PYTHON } else { &SCRIPT }
}

/// Whether a script knows a name without setting it.
pub fn is_built_in(name: &str) -> bool {
    let is_ours = |word: &&str| word.eq_ignore_ascii_case(name);
    names_for(false).contains(&name)
        || SCRIPT_MODULES.contains(&name)
        || ["NotImplemented", "Ellipsis", "__name__"].contains(&name)
        || SCRIPT_FUNCTIONS.iter().map(|(word, _)| word).chain(&["count"]).any(is_ours)
}

/// What may follow a built-in class's value, or one of our modules, after a dot. A function ends with `(`.
pub fn members_of(owner: &str) -> Vec<String> {
    let rows = built_ins::all().filter_map(|row| row.name.strip_prefix(owner)?.strip_prefix('.'));
    let text = LIBRARY.iter().find(|(name, _)| *name == owner).map_or("", |(_, text)| text);
    let mut members: Vec<String> = rows.map(|name| format!("{name}(")).collect();
    for line in text.lines() {
        if let Some(rest) = line.strip_prefix("def ").or_else(|| line.strip_prefix("class ")) {
            members.extend(rest.split(['(', ':']).next().map(|name| format!("{name}(")));
        } else if let Some((targets, _)) = line.rsplit_once(" = ") {
            let names = targets.split(" = ").take_while(|name| !name.contains([' ', '.']));
            members.extend(names.map(str::to_owned));
        }
    }
    members.retain(|name| !name.starts_with('_'));
    members.sort_unstable();
    members.dedup();
    members
}
