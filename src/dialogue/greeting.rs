//! What a player reads first.

use crate::outcome::Progress;
use crate::render::words::counted;
use crate::render::{Page, Role, goals, styled};
use crate::session::Session;

/// `last_game` says when the game that `resume` would bring back was played.
pub fn show(
    page: &mut Page,
    session: &Session,
    progress: Option<&Progress>,
    last_game: Option<&str>,
) {
    let (state, game) = (&session.state, &session.state.game);
    page.say(styled![
        Role::Heading.of("Welcome to Fairground!"),
        Role::Faint.of(format!(" (seed {})", state.seed.as_str()))
    ]);
    if let Some(progress) = progress {
        let player = session.header.player.as_ref().map(|name| format!(", as {name}"));
        page.say(format!(
            "You are doing {}{}, and have met {}. `goals` shows what is asked.",
            progress.title,
            player.unwrap_or_default(),
            goals::tally(progress)
        ));
    }
    page.say(match state.adventure_under_way() {
        Some(_) => "Type `look` to see where your adventure stands, or `help`.".into(),
        None if game.is_under_way() || game.is_over() => "Type `status` to see where your game stands, or `help`.".into(),
        None => format!(
            "In the dice game you have {} to build up your account. `roll` for points, and `bank` them before a 1 wipes them out. `rules` explains it, and `help` shows what else there is.",
            counted(game.rules.rounds, "round")
        ),
    });
    if let Some(when) = last_game.filter(|_| state.is_unplayed() && progress.is_none()) {
        page.say(format!("Your last game, from {when}, is saved. `resume` brings it back, and `record game.jsonl` then makes the file to hand in."));
    }
}
