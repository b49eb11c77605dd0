//! The buttons: what a player is likely to type next.

use super::protocol::Button;
use crate::dialogue::Dialogue;
use crate::games::adventure::Adventure;
use crate::render::words::number;
use crate::session::State;

impl Button {
    pub fn new(command: impl Into<String>, note: impl Into<String>) -> Self {
        Self { command: command.into(), note: note.into() }
    }

    fn bare(command: &str) -> Self {
        Self::new(command, "")
    }
}

pub fn next_moves(dialogue: &Dialogue, has_last_game: bool) -> Vec<Button> {
    let state = &dialogue.session.state;
    match state.adventure_in_view() {
        _ if dialogue.is_stepping() => vec![Button::new("", "Next"), Button::new("q", "The rest")],
        _ if dialogue.is_asking() => Vec::new(),
        _ if dialogue.is_indenting() => vec![Button::new("", "Finish the block")],
        _ if dialogue.depth() > 0 => vec![Button::bare("end")],
        Some(adventure) if adventure.choices().is_empty() => vec![Button::bare("adventure")],
        Some(adventure) => in_the_adventure(adventure),
        None => in_the_multiplier(state, has_last_game),
    }
}

fn in_the_adventure(adventure: &Adventure) -> Vec<Button> {
    let choices =
        adventure.choices().into_iter().zip(1..).map(|(text, number)| match adventure.fight {
            Some(_) => Button::bare(&text),
            None => Button::new(format!("choose {number}"), &*text),
        });
    choices.collect()
}

fn in_the_multiplier(state: &State, has_last_game: bool) -> Vec<Button> {
    let (game, adventure) = (&state.game, state.adventure_under_way());
    let prizes = game.shelf().prizes.into_iter().zip(1..);
    let affordable = prizes.filter(|(prize, _)| game.is_over() && prize.max > 0);
    let purchases = affordable.map(|(prize, place)| {
        Button::new(format!("buy {place}"), format!("{} for {}", prize.name, number(prize.cost)))
    });
    let others = [
        ("roll", game.check_can_roll().is_ok()),
        ("bank", !game.is_over()),
        ("new", game.is_over()),
        ("resume", has_last_game && state.is_unplayed()),
        ("look", adventure.is_some()),
        ("adventure", adventure.is_none() && !game.is_under_way()),
        ("rules", game.is_under_way()),
        ("help", true),
    ];
    purchases
        .chain(
            others.into_iter().filter(|(_, fits)| *fits).map(|(command, _)| Button::bare(command)),
        )
        .collect()
}
