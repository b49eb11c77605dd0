//! The story format. `docs/stories.md` describes it for authors.

use std::sync::Arc;

use serde::Deserialize;

use super::marks::{Id, MarkList, Marks};
use crate::text::data::{KeyPath, key_path};

pub type Words = Arc<str>;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub title: Words,
    pub start: Link,
    #[serde(default = "usual_health")]
    pub health: u32,
    #[serde(default, rename = "item")]
    pub items: Vec<Item>,
    #[serde(rename = "scene")]
    pub scenes: Vec<Scene>,
    #[serde(default, rename = "monster")]
    pub monsters: Vec<Monster>,
}

/// A scene's id, and its position in the story if there is such a scene.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Id")]
pub struct Link {
    pub id: Id,
    pub target: Option<usize>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: Id,
    pub name: Words,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub id: Id,
    pub title: Option<Words>,
    pub text: Words,
    pub art: Option<Words>,
    #[serde(default)]
    pub checkpoint: bool,
    #[serde(default)]
    pub ending: bool,
    #[serde(default)]
    pub give: MarkList,
    #[serde(default)]
    pub take: MarkList,
    #[serde(default)]
    pub set: MarkList,
    #[serde(default, rename = "note")]
    pub notes: Vec<Note>,
    #[serde(default, rename = "choice")]
    pub choices: Vec<Choice>,
    pub fight: Option<Encounter>,
}

/// A paragraph that only some players see.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub text: Words,
    #[serde(default)]
    pub needs: MarkList,
    #[serde(default)]
    pub unless: MarkList,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: Words,
    /// A fatal choice has none.
    pub to: Option<Link>,
    #[serde(default)]
    pub fatal: bool,
    pub say: Option<Words>,
    #[serde(default)]
    pub needs: MarkList,
    #[serde(default)]
    pub unless: MarkList,
    #[serde(default)]
    pub give: MarkList,
    #[serde(default)]
    pub take: MarkList,
    #[serde(default)]
    pub set: MarkList,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub monster: Link,
    pub win: Link,
    pub retreat: Option<Link>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub id: Id,
    pub name: Words,
    pub health: u32,
    #[serde(default)]
    pub random: bool,
    pub in_a_row: Option<Stamina>,
    #[serde(default)]
    pub hints: Vec<Words>,
    #[serde(rename = "move")]
    pub moves: Vec<Move>,
    #[serde(default, rename = "edge")]
    pub edges: Vec<Edge>,
}

/// The rule that too many attacks in a row are fatal.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamina {
    pub fatal: u32,
    pub warning: Words,
    pub text: Words,
}

/// What a monster does in one turn, and what each answer does to it.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub id: Id,
    pub clue: Words,
    pub die: Option<u16>,
    /// The highest face that hits.
    pub hits: Option<u16>,
    #[serde(default)]
    pub damage: u32,
    #[serde(default)]
    pub kills: bool,
    pub hit: Option<Words>,
    pub miss: Option<Words>,
    #[serde(default)]
    pub sword: Reaction,
    #[serde(default)]
    pub boomerang: Reaction,
    #[serde(default)]
    pub cover: Respite,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reaction {
    pub times: u32,
    pub safe: bool,
    pub text: Option<Words>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Respite {
    pub regain: u32,
    pub text: Option<Words>,
}

/// How something that the player has earned changes a fight.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edge {
    pub needs: MarkList,
    pub text: Words,
    /// The most that a hit can take, even one that would kill.
    pub most_damage: Option<u32>,
    #[serde(default)]
    pub sword: u32,
    #[serde(default)]
    pub boomerang: u32,
}

fn usual_health() -> u32 {
    20
}

impl Default for Reaction {
    fn default() -> Self {
        Self { times: 1, safe: false, text: None }
    }
}

impl From<Id> for Link {
    fn from(id: Id) -> Self {
        Self { id, target: None }
    }
}

impl Link {
    /// For stories that `Story::read` accepted, in which every link leads somewhere.
    pub fn index(&self) -> usize {
        self.target.unwrap_or_default()
    }
}

impl Content {
    /// Marks are numbered items first, then monsters, then flags.
    pub fn beaten_mark(&self, monster: usize) -> usize {
        self.items.len() + monster
    }

    pub fn items_in(&self, marks: Marks) -> impl Iterator<Item = &Item> {
        self.items.iter().enumerate().filter(move |&(mark, _)| marks.has(mark)).map(|pair| pair.1)
    }

    pub fn scene_ids(&self) -> impl Iterator<Item = &str> {
        self.scenes.iter().map(|scene| &*scene.id.0)
    }

    /// Every link to a scene, with the scene that it is in and where it is written.
    pub fn links(&self) -> Vec<(Option<usize>, KeyPath, &Link)> {
        let mut links = vec![(None, key_path!["start"], &self.start)];
        for (index, scene) in self.scenes.iter().enumerate() {
            for (number, choice) in scene.choices.iter().enumerate() {
                let path = key_path!["scene", index, "choice", number, "to"];
                links.extend(choice.to.as_ref().map(|link| (Some(index), path, link)));
            }
            if let Some(Encounter { win, retreat, .. }) = &scene.fight {
                let at = |key: &str| key_path!["scene", index, "fight", key];
                links.push((Some(index), at("win"), win));
                links.extend(retreat.as_ref().map(|link| (Some(index), at("retreat"), link)));
            }
        }
        links
    }
}
