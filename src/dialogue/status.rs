//! The status line in front of the cursor.

use crate::session::State;

/// Where the game stands, in as many words as the window has room for.
pub fn label(state: &State, columns: usize) -> String {
    let (game, score) = (&state.game, state.game.score);
    let (long, short) = match state.adventure_in_view() {
        Some(adventure) => {
            let hp = format!("hp {}", adventure.hp());
            (format!("{} | {hp}", adventure.scene().id.0), hp)
        }
        _ if game.is_over() => {
            (format!("game over | account {}", score.account), format!("over {}", score.account))
        }
        _ => (
            format!(
                "round {}/{} | points {} | account {}",
                game.round(),
                game.rules.rounds,
                score.points,
                score.account
            ),
            format!("r{} p{} a{}", game.round(), score.points, score.account),
        ),
    };
    let fitting = [long, short].into_iter().find(|label| label.len() + 3 <= columns * 3 / 5);
    fitting.map_or("> ".into(), |label| format!("{label} > "))
}
