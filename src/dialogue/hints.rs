//! What a player at the prompt might type next.

use crate::games::multiplier::Game;
use crate::interpreter::Data;
use crate::outcome::{Deed, Outcome, Printed};
use crate::render::words::{counted, number};
use crate::session::State;

/// `state` is the session's state after `outcome`.
pub fn next_step(outcome: &Outcome, state: &State) -> Option<String> {
    let game = &state.game;
    match outcome {
        Outcome::Status(_) if state.adventure_under_way().is_some() => {
            Some("That is the dice game. `look` shows where your adventure stands.".into())
        }
        Outcome::Roll(roll) if roll.facts.by_hand && !game.is_over() => Some(
            "With dice given by hand, a teacher may not count this game. `new` starts a clean one."
                .into(),
        ),
        Outcome::Print(Printed { values, bare: true, .. }) if game.is_over() => match values[..] {
            [Data::Int(prize)] if (1..=game.rules.prizes.len() as i64).contains(&prize) => {
                Some(format!("To pick that prize, type `buy {prize}`."))
            }
            _ => None,
        },
        Outcome::Roll(_)
        | Outcome::Bank(_)
        | Outcome::Status(_)
        | Outcome::New(_)
        | Outcome::Prizes(_)
        | Outcome::Buy(_) => {
            Some(if game.is_over() { after_the_game(game) } else { during_a_round(game) })
        }
        Outcome::Adventure(played) if played.facts.turn.ending.is_some() => {
            Some("`adventure` starts again. Other choices may end differently.".into())
        }
        Outcome::Adventure(played) if matches!(played.facts.deed, Deed::Started { .. }) => {
            Some("Type the number of your choice. `look` shows the scene again.".into())
        }
        _ => None,
    }
}

fn after_the_game(game: &Game) -> String {
    match game.shelf().prizes.iter().rposition(|offer| offer.max > 0) {
        Some(best) => format!("Pick a prize with `buy {}`, or start again with `new`.", best + 1),
        None => "`new` starts another game, and `help` shows what else there is.".into(),
    }
}

fn during_a_round(game: &Game) -> String {
    let score = game.score;
    if game.check_can_roll().is_err() {
        return "This round has no rolls left: `bank` ends it.".into();
    }
    if score.rolls == 0 {
        return format!("`roll` begins round {}.", game.round());
    }
    let banked = game.rules.factors(score.points, score.sixes).apply(score.account, score.points);
    let next_tier = game.rules.tiers.iter().find(|tier| tier.points > score.points);
    let goal = next_tier.map(|tier| {
        format!(" ({} more would earn x{})", number(tier.points - score.points), tier.factor)
    });
    match banked {
        Ok(account) if account > score.account => {
            format!(
                "`roll` again{}, or `bank` to have {}.",
                goal.unwrap_or_default(),
                counted(account, "point")
            )
        }
        _ => "The round goes on: `roll` again.".into(),
    }
}
