//! The editor's files: which it starts with, what they are called, and what the judge gets of them.

use std::sync::Arc;

use super::protocol::CodeFile;
use crate::homework::{Assignment, definition_in};
use crate::language::Name;
use crate::limits::Limit;
use crate::outcome::Assessed;
use crate::running::{Order, SourceFile};
use crate::text::{Source, has_extension};

/// The first file where there is no assignment.
pub const SCRIPT: &str = "my-code.fair";
/// For the functions of goals that name no file.
const MAIN: &str = "main.py";
const LONGEST_NAME: usize = 60;

/// Names that differ only in letter case are one file on most computers, and to the judge.
fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn named<'a>(files: &'a [CodeFile], name: &str) -> Option<&'a CodeFile> {
    files.iter().find(|file| is_same_name(&file.name, name))
}

/// What is judged and handed in. An empty Python file stays, so that no other is taken for it.
pub fn oldest_first(files: &[CodeFile]) -> Vec<Arc<Source>> {
    let counts = |file: &&CodeFile| has_extension(&file.name, "py") || !file.text.trim().is_empty();
    let mut files: Vec<&CodeFile> = files.iter().filter(counts).collect();
    files.sort_by_key(|file| file.edited);
    files.into_iter().map(|file| Arc::new(Source::new(&*file.name, &*file.text))).collect()
}

/// The student's files, and a first text for each other that is asked for. Those of goals come first.
pub fn at_the_start(saved: &[CodeFile], assignment: Option<&Assignment>) -> Vec<CodeFile> {
    // What was only offered is offered anew, since the teacher may have mended it.
    let own: Vec<CodeFile> = saved.iter().filter(|file| file.edited > 0).cloned().collect();
    let offered = match assignment {
        Some(assignment) => starters(assignment, &own),
        None if own.iter().any(|file| has_extension(&file.name, "fair")) => Vec::new(),
        None => vec![offer(SCRIPT)],
    };
    let mut files: Vec<CodeFile> =
        offered.into_iter().map(|file| named(&own, &file.name).cloned().unwrap_or(file)).collect();
    for file in own {
        if named(&files, &file.name).is_none() {
            files.push(file);
        }
    }
    files
}

fn offer(name: &str) -> CodeFile {
    CodeFile { name: name.to_owned(), text: String::new(), edited: 0 }
}

fn starters(assignment: &Assignment, own: &[CodeFile]) -> Vec<CodeFile> {
    let mut files: Vec<CodeFile> = Vec::new();
    for (goal, criterion) in assignment.content.goals.iter().zip(&assignment.criteria) {
        let function = criterion.function();
        let is_in = |file: &CodeFile| {
            function.is_some_and(|function| definition_in(&file.text, &function.name).is_some())
        };
        let name = match &criterion.file {
            Some(name) if has_extension(name, "py") => name,
            None if function.is_some() && !own.iter().any(is_in) => MAIN,
            _ => continue,
        };
        let known = files.iter().position(|file| is_same_name(&file.name, name));
        let at = known.unwrap_or_else(|| {
            files.push(offer(name));
            files.len() - 1
        });
        let file = &mut files[at];
        add_part(&mut file.text, &goal.starter);
        if let Some(function) = function.filter(|_| !is_in(file)) {
            add_part(&mut file.text, &format!("def {}:\n    pass", function.text));
        }
    }
    files
}

/// Goals that share a file may each bring the same starter.
fn add_part(text: &mut String, part: &str) {
    let part = part.trim_end().trim_start_matches('\n');
    if text.contains(part) {
        return;
    }
    if !text.is_empty() {
        text.push_str("\n\n");
    }
    text.push_str(part);
    text.push('\n');
}

/// The file in which a goal is worked on.
pub fn of_goal<'a>(goal: &Assessed, files: &'a [CodeFile]) -> Option<&'a CodeFile> {
    if let Some(name) = goal.file.as_ref().or(goal.reading.file.as_ref()) {
        return named(files, name);
    }
    let function = Name::new(goal.function.as_ref()?.split('(').next()?.trim());
    let begun = files.iter().filter(|file| definition_in(&file.text, &function).is_some());
    begun.max_by_key(|file| file.edited).or_else(|| named(files, MAIN)).or(files.first())
}

/// A picked file. `game (1).py`, as a second download is called, is meant for the editor's `game.py`.
pub fn opened(name: &str, text: &str, files: &[CodeFile]) -> CodeFile {
    let name = if has_extension(name, "txt") { &name[..name.len() - ".txt".len()] } else { name };
    let name = if is_code(name) { name.to_owned() } else { format!("{name}.fair") };
    let picked = SourceFile::new(Arc::new(Source::new(&*name, "")), Order::default());
    let known = picked.names().find_map(|name| named(files, &name));
    CodeFile {
        name: known.map_or(name, |file| file.name.clone()),
        text: with_plain_line_ends(text),
        edited: 1,
    }
}

/// As the editor has them, so that places in a text are the same here and there.
pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn is_code(name: &str) -> bool {
    has_extension(name, "py") || has_extension(name, "fair")
}

/// The name for a file that the student adds, or why it cannot have that one.
pub fn new_name(typed: &str, taken: &[String]) -> Result<String, String> {
    let typed = typed.trim();
    let name = if is_code(typed) { typed.to_owned() } else { format!("{typed}.py") };
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let is_plain = stem.chars().all(|found| found.is_alphanumeric() || "_-".contains(found));
    if !is_plain || !(1..=LONGEST_NAME).contains(&stem.chars().count()) {
        Err(format!("Use up to {LONGEST_NAME} letters, digits and _, as in helpers.py."))
    } else if taken.iter().any(|known| is_same_name(known, &name)) {
        Err(format!("You have a {name} already."))
    } else if Limit::SubmittedFiles.check(taken.len() + 1).is_err() {
        Err("There is no room for more files.".into())
    } else {
        Ok(name)
    }
}
