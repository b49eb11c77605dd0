//! The adventure: what happened in a turn, and where the player now stands.

use unicode_width::UnicodeWidthStr;

use super::bars::gauge;
use super::words::{counted, listed};
use super::{Page, Role, Styled, styled};
use crate::games::adventure::{Action, Adventure, Event, Fight, Monster, Tactic, Turn};
use crate::outcome::{Adventured, Deed};

const WIDEST_GAUGE: usize = 20;

pub fn turn(page: &mut Page, Adventured { turn, deed }: &Adventured) {
    let adventure = &turn.adventure;
    page.set_off();
    if let Deed::Started { abandoned_one, .. } = *deed {
        if abandoned_one {
            page.say("The adventure under way is dropped, and a new one begins.");
        }
        page.heading(adventure.story.title.to_uppercase());
    }
    for happened in &turn.events {
        event(page, happened, adventure);
    }
    if *deed == Deed::Acted(Action::Look) && !turn.items.is_empty() {
        let names = adventure.story.items_in(adventure.position.marks).map(|item| &item.name);
        page.say(format!("You carry: {}.", listed(names, "and")));
    }
    page.gap();
    match adventure.foe().zip(adventure.fight) {
        Some((foe, state)) => fight(page, turn, foe, state),
        None if turn.ending.is_some() => {
            page.say(styled![
                Role::Heading.of("THE END"),
                format!(", after {}. ", counted(turn.deaths, "death")),
                match adventure.story.endings() {
                    1 => "This is the story's only ending.".to_owned(),
                    endings => format!("This is one of the story's {endings} endings."),
                }
            ]);
        }
        None if turn.choices.is_empty() => {
            page.say("There is no way on from here. `adventure` starts again.")
        }
        None => {
            for (index, choice) in turn.choices.iter().enumerate() {
                page.hang(Role::Command.of(format!("{:>2}. ", index + 1)), choice);
            }
        }
    }
}

fn event(page: &mut Page, event: &Event, adventure: &Adventure) {
    let or = |text: &Option<std::sync::Arc<str>>, usual: &str| {
        format!("{} ", text.as_deref().unwrap_or(usual))
    };
    match event {
        Event::Said(text) => page.prose(text),
        Event::Gained(name) => page.say(Role::Good.of(format!("+ You now have the {name}."))),
        Event::Lost(name) => page.say(Role::Faint.of(format!("- You no longer have the {name}."))),
        Event::Attacked { roll, damage, text } => {
            let die = roll.map(|roll| {
                let hits = if roll.hits == 1 {
                    "only a 1".to_owned()
                } else {
                    format!("1 to {}", roll.hits)
                };
                format!(" (The d{} shows {}; {hits} hits.)", roll.sides, roll.face)
            });
            let mut line = match damage {
                Some(damage) => {
                    styled![
                        or(text, "You are hit."),
                        Role::Bad.of(format!("You lose {damage} health."))
                    ]
                }
                None => styled![or(text, "It misses you.").trim_end()],
            };
            line.extend(die.map(|die| Role::Faint.of(die)));
            page.say(line);
        }
        Event::Struck { weapon, damage, text } => {
            let usual = if *weapon == Tactic::Sword {
                "Your sword lands."
            } else {
                "Your boomerang strikes, and returns."
            };
            let result = if *damage > 0 {
                Role::Good.of(format!("{damage} damage."))
            } else {
                Role::Warning.of("No damage.")
            };
            page.say(styled![or(text, usual), result]);
        }
        Event::Covered { regained, text } => {
            let mut line = styled!["You take cover. ", Role::Good.of("Your health is full.")];
            line.extend(text.as_ref().map(|text| format!(" {text}").into()));
            line.extend(
                (*regained > 0).then(|| Role::Warning.of(format!(" Your foe regains {regained}."))),
            );
            page.say(line);
        }
        Event::Warned(text) => page.say(Role::Warning.of(text)),
        Event::Won(name) => page.say(Role::Good.of(format!("{name} is beaten!"))),
        Event::Died => {
            page.say(styled![Role::Bad.of("You die"), ", and wake at the last checkpoint."])
        }
        Event::Hinted(text) => page.hang(Role::Warning.of("Hint: "), text),
        Event::Retreated => page.say("You retreat."),
        Event::Entered => scene(page, adventure),
        Event::Returned => page.say("The fight starts over."),
    }
}

fn scene(page: &mut Page, adventure: &Adventure) {
    let (scene, marks) = (adventure.scene(), adventure.position.marks);
    let title = scene.title.as_ref().unwrap_or(&scene.id.0);
    let ruled = format!("== {title} ==");
    page.heading(if ruled.width() <= page.width { &ruled } else { &**title });
    // A picture that is cut or wrapped is worse than none.
    let art = scene.art.as_ref().filter(|art| art.lines().all(|line| line.width() <= page.width));
    art.iter().flat_map(|art| art.lines()).for_each(|line| page.verbatim(Role::Picture.of(line)));
    page.prose(&scene.text);
    for note in scene.notes.iter().filter(|note| marks.meets(&note.needs, &note.unless)) {
        page.gap();
        page.prose(&note.text);
    }
    for edge in adventure.foe().into_iter().flat_map(|foe| foe.edges_for(marks)) {
        page.hang(Role::Good.of("+ "), &edge.text);
    }
}

fn fight(page: &mut Page, turn: &Turn, foe: &Monster, fight: Fight) {
    let sides = [
        ("You", fight.hp, turn.adventure.story.health, Role::Good),
        (&foe.name, fight.foe_hp, foe.health, Role::Bad),
    ];
    let label = foe.name.width().max("You".len());
    for (name, health, most, role) in sides {
        let figures = format!(" {health}/{most}");
        let room = page.width.saturating_sub(label + " [] 00/00".len()).min(WIDEST_GAUGE);
        if room < 5 {
            page.say(styled![name, role.of(figures)]);
        } else {
            let name = format!("{name}{} ", " ".repeat(label - name.width()));
            page.say(styled![name, role.of(gauge(health, most, room)), figures]);
        }
    }
    page.say(Role::Heading.of(&foe.moves[fight.foe_move].clue));
    let moves = turn.choices.iter().enumerate().map(|(index, choice)| {
        styled![Role::Command.of(format!("{}. ", index + 1)), choice.trim_start_matches("attack ")]
    });
    let moves: Vec<Vec<Styled>> = moves.collect();
    let rows = |per_row: usize| {
        moves.chunks(per_row).map(|row| row.join(&Styled::from("  "))).collect::<Vec<_>>()
    };
    let fits = |rows: &Vec<Vec<Styled>>| {
        rows.iter().all(|row| row.iter().map(Styled::width).sum::<usize>() <= page.width)
    };
    [rows(4), rows(2)]
        .into_iter()
        .find(fits)
        .unwrap_or(rows(1))
        .into_iter()
        .for_each(|row| page.say(row));
}
