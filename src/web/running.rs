//! Running a file of the editor.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::protocol::Case;
use super::screen::PageScreen;
use super::tab::Tab;
use crate::dialogue::{Next, Screen};
use crate::language::{StatementKind, salvaged};
use crate::limits::Limit;
use crate::limits::page::SAVED_VARIABLE_BYTES;
use crate::outcome::{FileError, Outcome};
use crate::render::Role;
use crate::render::errors::Explanation;
use crate::session::Host;
use crate::text::Source;

/// The page's files, without its screen or keyboard.
struct Unseen<'a>(&'a mut PageScreen);

impl Host for Unseen<'_> {
    fn show(&mut self, _: &Arc<Outcome>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn read(&mut self, path: &Path, limit: Limit) -> Result<Source, FileError> {
        self.0.read(path, limit)
    }

    fn keeps_file(&self, name: &str) -> bool {
        self.0.keeps_file(name)
    }
}

impl Tab {
    /// As Python would, it starts without any name of an earlier run.
    pub(super) fn run(&mut self, name: &str, case: Option<Case>) {
        let Some(file) = self.screen.code_file(name) else { return };
        let source = Arc::new(Source::new(name, &*file.text));
        self.cancel();
        self.screen.error = None;
        self.dialogue.session.forget_names();
        self.told.start_again();
        if let Some(Case::Call { text }) = &case {
            self.load(&source);
            return self.submit(text);
        }
        self.echo(&[(Role::Faint, "> ".into()), (Role::Plain, format!("Run {name}"))]);
        if source.text.trim().is_empty() {
            return self.screen.hint(&format!("{name} is empty. Write your code there first."));
        }
        if let Some(Case::Typed { lines, draws }) = case {
            self.dialogue.session.ignore_seeds(!draws.is_empty());
            self.screen.answers = lines.lines().map(str::to_owned).collect();
            self.screen.draws = draws.into();
        }
        self.is_running = true;
        let next = self.dialogue.run_script(&source, &mut self.screen);
        self.conclude(next);
    }

    /// Sets a file's functions and variables, without the program that uses them.
    fn load(&mut self, source: &Arc<Source>) {
        for statement in salvaged(source).0 {
            if statement.kind.declares() || matches!(statement.kind, StatementKind::Assign(..)) {
                self.dialogue.session.run(source, Ok([statement]), &mut Unseen(&mut self.screen));
            }
        }
        self.dialogue.session.bring_back_missing_functions();
    }

    /// Says how a line or a program has ended, unless it waits for an answer.
    pub(super) fn conclude(&mut self, next: Next) {
        if self.dialogue.session.question().is_some() {
            return;
        }
        if self.screen.is_flooded() {
            self.screen.refuse(&Explanation::new(
                "it printed far more than anyone can read, and was stopped",
                "look for a loop that never ends",
            ));
        } else if self.is_running && matches!(next, Next::GoOn | Next::Leave) {
            self.screen.hint("Your code has run to its end.");
        } else if next == Next::Leave {
            self.screen
                .hint("To leave, close this tab. On a shared computer, press Start afresh first.");
        }
        if std::mem::take(&mut self.is_running) {
            self.screen.answers.clear();
            self.screen.draws.clear();
            self.dialogue.session.ignore_seeds(false);
            // What a runaway has left would take the room that the check needs.
            let session = &mut self.dialogue.session;
            if next != Next::GoOn && session.variables_exceed(SAVED_VARIABLE_BYTES) {
                session.forget_names();
                self.told.start_again();
            }
            // The program had to do without the functions that were typed at the prompt.
            session.bring_back_missing_functions();
        }
    }
}
