//! The changes after which work that students have begun would not count.

use crate::homework::{Content, Goal, Signature};
use crate::render::words::code;
use crate::text::Source;
use crate::web::protocol::Slip;

const IF_IT_IS_OUT: &str = "if this homework is already handed out";

/// The names by which a student's code is found, each once.
fn names(content: &Content) -> Vec<String> {
    let function = |goal: &Goal| Signature::read(goal.function.as_ref()?);
    let files = content.goals.iter().filter_map(|goal| goal.file.clone());
    let functions = content.goals.iter().filter_map(function);
    let mut names: Vec<String> =
        files.chain(functions.map(|function| function.name.as_str().to_owned())).collect();
    names.sort();
    names.dedup();
    names
}

pub fn of(content: &Content, handed_out: &str) -> Vec<Slip> {
    let Ok((earlier, _)) = Content::read(Source::new("", handed_out)) else { return Vec::new() };
    let slip = |field: &str, effect: String| Slip {
        goal: None,
        field: field.to_owned(),
        message: format!("{IF_IT_IS_OUT}, {effect}"),
    };
    let changed = content.unlike(&earlier).map(|key| {
        let lost = "recordings and saved work will no longer match it";
        match key {
            "title" => slip(key, format!("{lost}: its title was \"{}\"", earlier.title.trim())),
            "seed" => slip(key, format!("{lost}: it had other dice")),
            "rules" => slip(key, format!("{lost}: it had other rules")),
            _ => slip(key, format!("{lost}: it had another story")),
        }
    });
    let wanted = names(content);
    let is_dropped = |name: &String| !wanted.iter().any(|kept| kept.eq_ignore_ascii_case(name));
    let dropped = names(&earlier).into_iter().filter(is_dropped).map(|name| {
        slip("goals", format!("students are writing {}, which no goal asks for now", code(name)))
    });
    changed.into_iter().chain(dropped).collect()
}
