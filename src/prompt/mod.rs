//! The interactive prompt.

mod editor;

use std::sync::Arc;

use editor::{Answer, LineEditor};

use crate::language::table::Spec;
use crate::language::{Fault, Joiner, Mode, Pending, SyntaxError};
use crate::render::{self, Role, spans};
use crate::session::{Error, Exit, Host, Session, State};
use crate::system::{ConsoleHost, monitor};
use crate::text::Source;

struct Prompt<'a, 'c> {
    session: &'a mut Session,
    host: &'a mut ConsoleHost<'c>,
    editor: LineEditor,
    joiner: Joiner,
    pending: Pending,
}

/// What to do after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    GoOn,
    Failed,
    Leave,
}

/// Runs until the user leaves.
pub fn run(session: &mut Session, host: &mut ConsoleHost<'_>) -> rustyline::Result<()> {
    let editor = LineEditor::new(host.console.theme, host.console.json)?;
    (host.at_prompt, host.keeps_going) = (true, false);
    let mut prompt =
        Prompt { session, host, editor, joiner: Joiner::default(), pending: Pending::default() };
    prompt.greet();
    loop {
        let depth = prompt.pending.depth() + usize::from(prompt.joiner.is_waiting());
        let label = if depth > 0 {
            format!("...{} ", "  ".repeat(depth.min(4)))
        } else {
            label(&prompt.session.state)
        };
        match prompt.editor.read_statement(&label, prompt.session)? {
            Answer::Text(text) if prompt.submit(&text) == Next::Leave => return Ok(()),
            Answer::Text(_) => {}
            Answer::Cancelled if depth == 0 => {
                prompt.hint("To leave, type `quit` or press Ctrl-D.")
            }
            Answer::Ended if depth == 0 => return Ok(()),
            Answer::Cancelled | Answer::Ended => {
                (prompt.joiner, prompt.pending) = Default::default();
                prompt.hint("The unfinished block is dropped.");
            }
        }
    }
}

/// Where the game stands, in as many words as the window has room for.
fn label(state: &State) -> String {
    let (game, score) = (&state.game, state.game.score);
    let (long, short) = match state.adventure_under_way() {
        Some(adventure) if state.adventured_last => {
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
    let columns =
        terminal_size::terminal_size().map_or(render::DEFAULT_WIDTH, |(width, _)| width.0.into());
    let fitting = [long, short].into_iter().find(|label| label.len() + 3 <= columns * 3 / 5);
    fitting.map_or("> ".into(), |label| format!("{label} > "))
}

impl Prompt<'_, '_> {
    fn greet(&mut self) {
        let state = &self.session.state;
        let begun = state.game.is_under_way() || state.game.is_over();
        self.host.console.remark(|page| {
            page.say(spans![
                Role::Heading.of("Welcome to Fairground!"),
                Role::Faint.of(format!(" (seed {})", state.seed.as_str()))
            ]);
            page.say(match state.adventure_under_way() {
                Some(_) => "Type `look` to see where your adventure stands, or `help`.",
                None if begun => "Type `status` to see where your game stands, or `help`.",
                None => "Type `roll` to start the dice game, or `help` to see what else there is.",
            });
        });
    }

    fn hint(&mut self, text: &str) {
        self.host.console.remark(|page| page.say(Role::Faint.of(text)));
    }

    /// Takes what was typed, or a paste of many lines.
    fn submit(&mut self, text: &str) -> Next {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = text.lines();
        let next = lines.by_ref().find_map(|line| {
            self.joiner.push(line).map(|whole| self.line(&whole)).find(|&next| next != Next::GoOn)
        });
        if next == Some(Next::Failed) && lines.any(|line| !line.trim().is_empty()) {
            (self.joiner, self.pending) = Default::default();
            self.hint("The rest of the paste was not run.");
        }
        let latest = self.host.latest.take();
        if let Some(step) =
            latest.and_then(|outcome| render::next_step(&outcome, &self.session.state))
        {
            self.hint(&step);
        }
        next.unwrap_or(Next::GoOn)
    }

    fn line(&mut self, line: &str) -> Next {
        let in_block = self.pending.depth() > 0;
        let misspelt = || self.misspelt_command(line).filter(|_| in_block);
        let Some(mistake) = self.pending.mistake_in(line, Mode::Prompt).or_else(misspelt) else {
            self.pending.push(line, Mode::Prompt);
            return if self.pending.depth() > 0 { Next::GoOn } else { self.run_pending() };
        };
        if let (Fault::NoArguments(_), Some(spec), false) =
            (&mistake.fault, mistake.command, in_block)
            && !spec.asks.is_empty()
            && line.trim().eq_ignore_ascii_case(spec.word)
        {
            return self.ask(spec);
        }
        let error = Error::syntax(&Arc::new(Source::new("", line)), mistake);
        let _ = self.host.show(&Arc::new(error.into()));
        if in_block {
            self.hint("That line is left out. Type it again, or drop the block with Ctrl-C.");
        }
        Next::Failed
    }

    /// A lone word might be a variable, but inside a block it would show as a slip only much later.
    fn misspelt_command(&self, line: &str) -> Option<SyntaxError> {
        self.pending.mistake_in(line, Mode::Script).filter(|mistake| match &mistake.fault {
            Fault::UnknownCommand { typed, suggestion: Some(_) } => {
                !self.session.variables().any(|(name, _)| name.as_str().eq_ignore_ascii_case(typed))
                    && !self.pending.mentions(typed)
            }
            _ => false,
        })
    }

    fn run_pending(&mut self) -> Next {
        let (text, parsed) = self.pending.take();
        monitor::forget_interrupt();
        match self.session.run(&Arc::new(Source::new("", text)), parsed, self.host).early {
            None => Next::GoOn,
            Some(Exit::Quit | Exit::OutputClosed) => Next::Leave,
            Some(Exit::Failure | Exit::Halt(_)) => Next::Failed,
        }
    }

    /// Asks for a command's input, builds the whole command and submits it, until it is accepted.
    fn ask(&mut self, spec: &Spec) -> Next {
        loop {
            let mut command = spec.word.to_owned();
            for (index, question) in spec.asks.iter().enumerate() {
                let answer = match self.editor.ask(question) {
                    Ok(Answer::Text(answer)) if index > 0 || !answer.trim().is_empty() => {
                        answer.trim().replace('\n', " ")
                    }
                    _ => return Next::GoOn,
                };
                command = format!("{command} {answer}");
                // An answer such as `5'8"`, or a wrong one, leaves nothing more to ask.
                if !answer.bytes().all(|byte| byte.is_ascii_digit()) {
                    break;
                }
            }
            self.pending.push(&command, Mode::Prompt);
            let next = self.run_pending();
            if next != Next::Failed || monitor::interrupted() {
                return next;
            }
            self.hint("Try again, or press Enter to go back.");
        }
    }
}
