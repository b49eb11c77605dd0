//! What becomes of a file that is opened or dropped.

use std::sync::Arc;

use super::protocol::Button;
use super::tab::Tab;
use crate::dialogue::Screen;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::outcome::{Cause, Error, FileFault};
use crate::render::errors;
use crate::render::words::{code, file_name};
use crate::replay::{is_named_as_a_recording, replay};
use crate::session::recording::{Autosave, looks_like_one};
use crate::session::{Host, Session};
use crate::text;

enum FileKind {
    Recording,
    Story,
    Sheet,
    Rules,
    Script,
    /// A script that another one sources.
    Helper,
}

/// Goes by looks alone, so that a file with a mistake gets the error of its own kind.
fn content_of(name: &str, text: &str) -> FileKind {
    let (name, text) = (name.to_lowercase(), text.to_lowercase());
    let keys: Vec<&str> =
        text.lines().filter_map(|line| line.split(['=', ']']).next()).map(str::trim).collect();
    let has_key = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(key));
    let is_script = name.ends_with(".fair");
    match name.contains(".toml") || (!is_script && has_key(&["version"])) {
        true if has_key(&["start", "[[scene"]) => FileKind::Story,
        true if has_key(&["problem", "[[positive"]) => FileKind::Sheet,
        true => FileKind::Rules,
        false if is_named_as_a_recording(&name) || (!is_script && looks_like_one(&text)) => {
            FileKind::Recording
        }
        false if name.starts_with('_') => FileKind::Helper,
        false => FileKind::Script,
    }
}

/// A name that a command can hold, whatever the file was called.
fn tamed(name: &str) -> String {
    name.replace(|found: char| !found.is_alphanumeric() && !" .-_()".contains(found), "_")
        .trim()
        .to_owned()
}

impl Tab {
    /// Gives the moves that the file calls for, if it leaves a choice.
    pub(super) fn open(&mut self, name: &str, bytes: Vec<u8>) -> Vec<Button> {
        self.try_to_open(tamed(name), bytes.into()).unwrap_or_else(|cause| {
            self.screen.complain(&mut |page| errors::show(page, &Error::unplaced(cause.clone())));
            if matches!(cause, Cause::File(_)) {
                self.screen
                    .hint("Open takes a recording, a script, a story, a sheet or house rules.");
            }
            Vec::new()
        })
    }

    fn try_to_open(&mut self, name: String, bytes: Arc<[u8]>) -> Result<Vec<Button>, Cause> {
        let fits = Limit::PageFileBytes.check(bytes.len());
        fits.map_err(|limit| FileFault::TooLarge(limit).at(name.as_ref()))?;
        let decoded = text::decode_anything(&bytes);
        let content = content_of(&name, &decoded);
        if let FileKind::Script = content {
            text::check_is_text(&decoded)
                .map_err(|error| FileFault::NotText(error).at(name.as_ref()))?;
        }
        self.dialogue.cancel(&mut self.screen);
        self.screen.files.insert(name.clone(), Arc::clone(&bytes));
        let file = file_name(&name);
        match content {
            FileKind::Recording => return Ok(self.offer_recording(&name, &bytes)),
            FileKind::Rules => self.play_under(&name)?,
            FileKind::Story => self.submit(&format!("adventure {file}")),
            FileKind::Sheet => self.submit(&format!("sheet {file}")),
            FileKind::Script => self.submit(&format!("source {file}")),
            FileKind::Helper => self
                .screen
                .hint(&format!("{} can now run it.", code(format_args!("source {file}")))),
        }
        Ok(Vec::new())
    }

    fn offer_recording(&mut self, name: &str, bytes: &[u8]) -> Vec<Button> {
        let file = file_name(name);
        let replayed = replay(bytes, self.dialogue.session.meter.share(u64::MAX), &mut drop);
        self.screen.remark(&mut |page| {
            page.heading(name);
            replayed.show_verdict(page);
        });
        let resume = replayed
            .finding
            .is_none()
            .then(|| Button::new(format!("resume {file}"), "Go on with it"));
        let has_steps = !replayed.summary.lines.is_empty();
        let step =
            has_steps.then(|| Button::new(format!("replay {file} --step"), "Step through it"));
        resume.into_iter().chain(step).collect()
    }

    /// A recording has one set of rules, so they start a new session on the same seed.
    fn play_under(&mut self, name: &str) -> Result<(), Cause> {
        let rules = Rules::read(self.screen.read(name.as_ref(), Limit::DataFileBytes)?)?;
        let Session { state, meter, .. } = &self.dialogue.session;
        let mut session = Session::new(state.seed.clone(), Arc::new(rules), meter.share(u64::MAX));
        session.autosave = Autosave::Wanted;
        let had_a_game = self.screen.put_game_aside();
        self.dialogue.switch_to(session, &mut self.screen);
        self.screen.remark(&mut |page| {
            page.say(format!("A new session begins, under the house rules in {name}."))
        });
        self.screen.hint(if had_a_game {
            "`rules` shows them, and `resume` brings your earlier game back."
        } else {
            "`rules` shows them."
        });
        Ok(())
    }
}
