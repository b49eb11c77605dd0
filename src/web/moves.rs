//! The buttons: what a player is likely to type next.

use super::goals::has_play;
use super::protocol::Button;
use crate::dialogue::Dialogue;
use crate::games::adventure::Adventure;
use crate::games::multiplier::Offer;
use crate::language::{KEYWORDS, Quoted, SessionVariable};
use crate::render::words::counted;
use crate::session::Session;

impl Button {
    /// Typing its words must do what it does, so a note holds no number.
    pub fn new(command: impl Into<String>, note: impl Into<String>) -> Self {
        Self {
            command: command.into(),
            note: note.into(),
            caption: None,
            is_enabled: true,
            repeats: false,
        }
    }

    fn bare(command: &str) -> Self {
        Self::new(command, "")
    }

    fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    fn only_if(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

/// `own_story` is the command that starts an opened story again.
pub fn next_moves(dialogue: &Dialogue, own_story: Option<String>) -> Vec<Button> {
    match dialogue.session.state.adventure_in_view() {
        _ if dialogue.is_stepping() => {
            vec![Button::new("", "Next").repeating(), Button::new("q", "The rest")]
        }
        _ if dialogue.is_asking() => Vec::new(),
        _ if dialogue.is_indenting() => vec![Button::new("", "Finish the block")],
        _ if dialogue.depth() > 0 => vec![Button::bare("end")],
        _ if !has_play(dialogue.progress.as_ref()) => Vec::new(),
        Some(adventure) => in_the_adventure(adventure, own_story),
        None => in_the_multiplier(&dialogue.session, own_story),
    }
}

fn in_the_adventure(adventure: &Adventure, own_story: Option<String>) -> Vec<Button> {
    let choices =
        adventure.choices().into_iter().zip(1..).map(|(text, number)| match adventure.fight {
            Some(_) => Button::bare(&text),
            None => Button::new(format!("choose {number}"), &*text),
        });
    let is_stuck = adventure.choices().is_empty();
    let again = is_stuck.then(|| Button::bare(own_story.as_deref().unwrap_or("adventure")));
    choices.chain(again).chain([Button::new("status", "Back to the dice")]).collect()
}

fn purchase(offer: &Offer, session: &Session) -> Button {
    let prize = &*offer.name;
    let word = prize.to_lowercase();
    let is_plain = word.bytes().all(|byte| byte.is_ascii_lowercase())
        && !KEYWORDS.contains(&&*word)
        && SessionVariable::named(&word).is_none()
        && !session.has_variable(prize);
    let command = if is_plain { format!("buy {prize}") } else { format!("buy {}", Quoted(prize)) };
    let caption = format!("Buy {prize} for {}", counted(offer.cost, "point"));
    Button { caption: Some(caption), ..Button::bare(&command) }
}

/// While a game goes on, its buttons keep their places.
fn in_the_multiplier(session: &Session, own_story: Option<String>) -> Vec<Button> {
    let (game, is_adventuring) =
        (&session.state.game, session.state.adventure_under_way().is_some());
    let mut moves = match game.is_over() {
        true => {
            let affordable = game.shelf().prizes.into_iter().filter(|prize| prize.max > 0);
            affordable.map(|prize| purchase(&prize, session)).chain([Button::bare("new")]).collect()
        }
        false => vec![
            Button::bare("roll").repeating().only_if(game.check_can_roll().is_ok()),
            Button::bare("bank").only_if(game.score.rolls > 0),
            Button::bare("rules"),
        ],
    };
    moves.push(Button::bare(if is_adventuring { "look" } else { "adventure" }));
    moves.extend(own_story.filter(|_| !is_adventuring).map(|command| Button::bare(&command)));
    moves.push(Button::bare("help"));
    moves
}
