//! The interactive prompt: a dialogue on a terminal.

mod editor;
mod screen;

use std::path::Path;

use editor::{LineEditor, Typed};

use crate::dialogue::{Dialogue, Next, Screen};
use crate::homework::Player;
use crate::render::DEFAULT_WIDTH;
use crate::render::errors::explain;
use crate::render::words::ago;
use crate::session::Session;
use crate::system::{ConsoleHost, homework_files, homework_list, monitor, saved_games};

/// Asks until there is a name. `None` if the user leaves.
pub fn ask_for_player(host: &mut ConsoleHost<'_>) -> rustyline::Result<Option<Player>> {
    let mut editor = LineEditor::new(host.console.theme, host.console.json)?;
    host.hint("Your teacher finds your work by your school username or email address.");
    loop {
        host.console.finish_line();
        let Typed::Text(name) = editor.read("Username: ", "", None)? else { return Ok(None) };
        match Player::new(&name) {
            Ok(player) => return Ok(Some(player)),
            Err(cause) => host.refuse(&explain(&cause)),
        }
    }
}

fn homework_file(session: &Session) -> Option<&Path> {
    session.recording().filter(|_| session.coursework.is_some())
}

/// Runs until the user leaves.
pub fn run(session: Session, host: &mut ConsoleHost<'_>) -> rustyline::Result<()> {
    let mut editor = LineEditor::new(host.console.theme, host.console.json)?;
    let (last_game, age) = saved_games::latest().unzip();
    let last_game = last_game.as_deref().map(homework_files::original_of);
    (host.at_prompt, host.keeps_going, host.last_game, host.latest) =
        (true, false, last_game, None);
    let mut dialogue = Dialogue::begin(session, age.map(ago).as_deref(), host);
    loop {
        homework_file(&dialogue.session).and_then(homework_list::add);
        let columns =
            terminal_size::terminal_size().map_or(DEFAULT_WIDTH, |(width, _)| width.0.into());
        host.console.finish_line();
        let answer = editor.read(
            &dialogue.label(columns),
            &dialogue.indent(),
            (!dialogue.is_asking()).then_some(&dialogue.session),
        )?;
        monitor::forget_interrupt();
        let leaves = match answer {
            Typed::Text(text) => dialogue.submit(&text, host) == Next::Leave,
            Typed::Ended => !dialogue.cancel(host),
            Typed::Cancelled => {
                (!dialogue.cancel(host))
                    .then(|| host.hint("To leave, type `quit` or press Ctrl-D."));
                false
            }
        };
        dialogue.take_history().iter().for_each(|entry| editor.remember(entry));
        if leaves {
            if let Some(path) = homework_file(&dialogue.session) {
                host.hint(&format!("Your work is in {}. Hand in that file.", path.display()));
            }
            return Ok(());
        }
    }
}
