//! The names that Tab can complete.

use std::collections::BTreeMap;

use crate::interpreter::members_of;
use crate::language::{Kind, SessionVariable};
use crate::render::Role;
use crate::render::built_ins::{CLASSES, MODULES, names_in};
use crate::session::Session;

/// The words that depend on the session. It is made after each line, so what is built in is looked
/// up only when it is asked for.
#[derive(Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vocabulary {
    variables: Vec<String>,
    /// With the classes. Each ends with `(`.
    functions: Vec<String>,
    pub(super) prizes: Vec<String>,
    /// The class of each variable that holds a number, a text or a container.
    classes: BTreeMap<String, String>,
    /// What may follow each other name after a dot.
    members: BTreeMap<String, Vec<String>>,
}

pub fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

impl Vocabulary {
    pub fn of(session: &Session) -> Self {
        let mut vocabulary = Self::default();
        for prize in &session.state.game.rules.prizes {
            vocabulary.prizes.push(Role::Plain.of(&prize.name).text().to_lowercase());
        }
        for variable in session.variables() {
            let name = variable.name.as_str().to_owned();
            if variable.parameters.is_some() || variable.class == "type" {
                vocabulary.functions.push(format!("{name}("));
            } else {
                vocabulary.variables.push(name.clone());
            }
            if CLASSES.iter().chain(&["int", "float"]).any(|class| *class == variable.class) {
                vocabulary.classes.insert(name, variable.class);
            } else {
                vocabulary.members.insert(name, variable.members);
            }
        }
        let facts = session.latest_kind().into_iter().flat_map(Kind::facts);
        vocabulary.members.insert("last".to_owned(), facts.map(str::to_owned).collect());
        vocabulary
    }

    pub(super) fn own_names(&self) -> Vec<String> {
        [&self.variables[..], &self.functions].concat()
    }

    /// All that could stand in the place of `typed`, a name with any dots, after `before`.
    pub(super) fn names_for(&self, before: &str, typed: &str) -> Vec<String> {
        if let Some((owner, begun)) = typed.rsplit_once('.') {
            let mut members = self.members_of(before, owner);
            members.retain(|member| !member.starts_with('_') || begun.starts_with('_'));
            return members.iter().map(|member| format!("{owner}.{member}")).collect();
        } else if before.ends_with("count(") {
            return owned(Kind::WORDS);
        }
        let mut names = [self.variables.clone(), owned(SessionVariable::WORDS)].concat();
        if !typed.is_empty() {
            names.extend(self.functions.iter().cloned());
            names.extend(owned(&["True", "False", "None", "count("]));
            for name in names_in("") {
                let is_a_function = name.starts_with(char::is_lowercase);
                names.push(if is_a_function { name + "(" } else { name });
            }
        }
        names
    }

    fn members_of(&self, before: &str, owner: &str) -> Vec<String> {
        if let Some(members) = self.members.get(owner) {
            members.clone()
        } else if let Some(class) = self.classes.get(owner) {
            members_of(class)
        } else if MODULES.contains(&owner) || CLASSES.contains(&owner) {
            members_of(owner)
        } else if owner.is_empty() && before.ends_with(['"', '\'']) {
            members_of("str")
        } else if owner.is_empty() && !before.ends_with([')', ']', '}']) || owner.ends_with('.') {
            Vec::new()
        } else {
            // Only running it would tell what it is.
            CLASSES.iter().flat_map(|class| members_of(class)).collect()
        }
    }
}
