//! Checking a story that has just been read, and turning its names into numbers.

use std::collections::HashMap;
use std::sync::Arc;

use super::format::{Content, Link, Monster, Scene};
use super::marks::{Id, MarkList, Marks};
use crate::limits::Limit;
use crate::limits::story::MOST_MARKS;
use crate::limits::story::{LONGEST_ID, MOST_HEALTH, MOST_ROWS};
use crate::text::data::{Check, Flaw, KeyPath, counted, key_path, not_blank, require, within};

/// Ids of one kind, numbered in the order in which they were added.
#[derive(Default)]
struct Ids(HashMap<Arc<str>, usize>);

impl Ids {
    fn add(&mut self, id: &Id, path: KeyPath) -> Check {
        let fits = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        let rule = "an id is one word of up to 60 letters, digits, `-` and `_`";
        let well_formed =
            (1..=LONGEST_ID).contains(&id.0.chars().count()) && id.0.chars().all(fits);
        require(well_formed, path.clone(), Flaw::Breaks(rule))?;
        let is_new = self.0.insert(Arc::clone(&id.0), self.0.len()).is_none();
        require(is_new, path, Flaw::Repeated("id"))
    }

    fn link(&self, link: &mut Link) {
        link.target = self.0.get(&link.id.0).copied();
    }

    fn unknown(&self, what: &'static str, id: &Id) -> Flaw {
        let mut known: Vec<&str> = self.0.keys().map(|name| &**name).collect();
        known.sort_unstable();
        Flaw::unknown(what, &id.0, known)
    }

    fn resolve(&self, what: &'static str, list: &mut MarkList, path: KeyPath) -> Check {
        for id in &list.names {
            let mark = self.0.get(&id.0).ok_or_else(|| (path.clone(), self.unknown(what, id)))?;
            list.marks = list.marks.with(Marks::only(*mark));
        }
        Ok(())
    }
}

#[derive(Default)]
struct Index {
    scenes: Ids,
    monsters: Ids,
    items: Ids,
    marks: Ids,
}

const ANY_MARK: &str = "item, flag or monster";

pub fn check(story: &mut Content) -> Check {
    within(story.health, 1..=MOST_HEALTH, key_path!["health"])?;
    let index = index_of(story)?;
    index.scenes.link(&mut story.start);
    for (number, scene) in story.scenes.iter_mut().enumerate() {
        check_scene(scene, number, &index)?;
    }
    for (number, monster) in story.monsters.iter_mut().enumerate() {
        check_monster(monster, number, &index)?;
    }
    Ok(())
}

fn index_of(story: &Content) -> Result<Index, (KeyPath, Flaw)> {
    let mut index = Index::default();
    for (number, item) in story.items.iter().enumerate() {
        index.items.add(&item.id, key_path!["item", number, "id"])?;
        index.marks.add(&item.id, key_path!["item", number, "id"])?;
    }
    for (number, monster) in story.monsters.iter().enumerate() {
        index.monsters.add(&monster.id, key_path!["monster", number, "id"])?;
        index.marks.add(&monster.id, key_path!["monster", number, "id"])?;
    }
    let first_flag = index.marks.0.len();
    for (number, scene) in story.scenes.iter().enumerate() {
        index.scenes.add(&scene.id, key_path!["scene", number, "id"])?;
        let on_choices = scene.choices.iter().enumerate().map(|(place, choice)| {
            (&choice.set, key_path!["scene", number, "choice", place, "set"])
        });
        for (flags, path) in on_choices.chain([(&scene.set, key_path!["scene", number, "set"])]) {
            for flag in &flags.names {
                let rule = "`set` is for flags: `give` an item, and fight a monster";
                match index.marks.0.get(&flag.0) {
                    Some(&mark) => require(mark >= first_flag, path.clone(), Flaw::Breaks(rule))?,
                    None => index.marks.add(flag, path.clone())?,
                }
            }
        }
    }
    counted(index.marks.0.len(), "items, monsters and flags", 0..=MOST_MARKS, KeyPath::new())?;
    Ok(index)
}

fn check_scene(scene: &mut Scene, number: usize, index: &Index) -> Check {
    let at = |key: &str| key_path!["scene", number, key];
    let ways_on = [!scene.choices.is_empty(), scene.fight.is_some(), scene.ending];
    let rule = "a scene has choices, a fight or `ending = true`, and only one of them";
    require(ways_on.iter().filter(|&&way| way).count() <= 1, at("id"), Flaw::Breaks(rule))?;
    counted(scene.choices.len(), "choices", 0..=MOST_ROWS, at("id"))?;
    index.items.resolve("item", &mut scene.give, at("give"))?;
    index.items.resolve("item", &mut scene.take, at("take"))?;
    index.marks.resolve(ANY_MARK, &mut scene.set, at("set"))?;

    for (place, note) in scene.notes.iter_mut().enumerate() {
        let at = |key: &str| key_path!["scene", number, "note", place, key];
        index.marks.resolve(ANY_MARK, &mut note.needs, at("needs"))?;
        index.marks.resolve(ANY_MARK, &mut note.unless, at("unless"))?;
    }
    for (place, choice) in scene.choices.iter_mut().enumerate() {
        let at = |key: &str| key_path!["scene", number, "choice", place, key];
        not_blank(&choice.text, at("text"))?;
        let rule = "a choice has either `to = \"SCENE\"` or `fatal = true`";
        require(choice.to.is_some() != choice.fatal, at("text"), Flaw::Breaks(rule))?;
        choice.to.iter_mut().for_each(|link| index.scenes.link(link));
        index.items.resolve("item", &mut choice.give, at("give"))?;
        index.items.resolve("item", &mut choice.take, at("take"))?;
        index.marks.resolve(ANY_MARK, &mut choice.set, at("set"))?;
        index.marks.resolve(ANY_MARK, &mut choice.needs, at("needs"))?;
        index.marks.resolve(ANY_MARK, &mut choice.unless, at("unless"))?;
    }
    if let Some(fight) = &mut scene.fight {
        index.scenes.link(&mut fight.win);
        fight.retreat.iter_mut().for_each(|link| index.scenes.link(link));
        index.monsters.link(&mut fight.monster);
        if fight.monster.target.is_none() {
            let path = key_path!["scene", number, "fight", "monster"];
            return Err((path, index.monsters.unknown("monster", &fight.monster.id)));
        }
    }
    Ok(())
}

fn check_monster(monster: &mut Monster, number: usize, index: &Index) -> Check {
    let at = |key: &str| key_path!["monster", number, key];
    within(monster.health, 1..=MOST_HEALTH, at("health"))?;
    counted(monster.moves.len(), "moves", 1..=MOST_ROWS, at("id"))?;
    counted(monster.edges.len(), "edges", 0..=MOST_ROWS, at("id"))?;
    if let Some(stamina) = &monster.in_a_row {
        within(stamina.fatal, 2..=MOST_HEALTH, key_path!["monster", number, "in_a_row", "fatal"])?;
    }
    let mut names = Ids::default();
    for (place, step) in monster.moves.iter().enumerate() {
        let at = |key: &str| key_path!["monster", number, "move", place, key];
        names.add(&step.id, at("id"))?;
        let rule = "`die` and `hits` go together: a face up to `hits` is a hit";
        let alone = at(if step.die.is_some() { "die" } else { "hits" });
        require(step.die.is_some() == step.hits.is_some(), alone, Flaw::Breaks(rule))?;
        if let Some((die, hits)) = step.die.zip(step.hits) {
            within(die, 2..=Limit::Sides.max(), at("die"))?;
            within(hits, 1..=die.into(), at("hits"))?;
        }
        within(step.damage, 0..=MOST_HEALTH, at("damage"))?;
        within(step.sword.times, 0..=MOST_HEALTH, at("sword"))?;
        within(step.boomerang.times, 0..=MOST_HEALTH, at("boomerang"))?;
        within(step.cover.regain, 0..=MOST_HEALTH, at("cover"))?;
    }
    for (place, edge) in monster.edges.iter_mut().enumerate() {
        let at = |key: &str| key_path!["monster", number, "edge", place, key];
        index.marks.resolve(ANY_MARK, &mut edge.needs, at("needs"))?;
        within(edge.sword, 0..=MOST_HEALTH, at("sword"))?;
        within(edge.boomerang, 0..=MOST_HEALTH, at("boomerang"))?;
    }
    Ok(())
}
