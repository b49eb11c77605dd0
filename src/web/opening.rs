//! What becomes of a file that is opened or dropped.

use std::path::Path;
use std::sync::Arc;

use super::browser::Held;
use super::protocol::{Button, Elsewhere, Picked};
use super::tab::Tab;
use super::{files, recordings};
use crate::dialogue::Screen;
use crate::games::multiplier::Rules;
use crate::homework::Assignment;
use crate::limits::Limit;
use crate::outcome::{Cause, Error, FileFault};
use crate::render::errors::{self, Explanation};
use crate::render::words::file_name;
use crate::replay::{is_named_as_a_recording, replay};
use crate::session::Host;
use crate::session::recording::{Header, VERSION, looks_like_one};
use crate::text::{self, has_extension, json_line};

const WHAT_OPEN_TAKES: &str = "Open takes an assignment, a recording, a Python file, a script, a story, a sheet or house rules.";

#[derive(PartialEq)]
pub enum FileKind {
    Assignment,
    Recording,
    Story,
    Sheet,
    Rules,
    Script,
    Other,
}

/// Goes by looks alone, so that a file with a mistake gets the error of its own kind.
pub fn kind_of(name: &str, text: &str) -> FileKind {
    let (name, text) = (name.to_lowercase(), text.to_lowercase());
    let keys: Vec<&str> =
        text.lines().filter_map(|line| line.split(['=', ']']).next()).map(str::trim).collect();
    let has_key = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(key));
    let is_code = ["fair", "py", "rubric"].iter().any(|extension| has_extension(&name, extension));
    let is_plain_text = has_extension(&name, "txt") || Path::new(&name).extension().is_none();
    match name.contains(".toml") || (is_plain_text && has_key(&["version"])) {
        true if has_key(&["[[goals", "goals", "instructions", "[[goal"]) => FileKind::Assignment,
        true if has_key(&["start", "[[scene"]) => FileKind::Story,
        true if has_key(&["problem", "[[positive"]) => FileKind::Sheet,
        true => FileKind::Rules,
        false if is_named_as_a_recording(&name) || (!is_code && looks_like_one(&text)) => {
            FileKind::Recording
        }
        false if is_code || is_plain_text => FileKind::Script,
        false => FileKind::Other,
    }
}

/// A name that a command can hold, whatever the file was called.
fn tamed(name: &str) -> String {
    name.replace(|found: char| !found.is_alphanumeric() && !" .-_()".contains(found), "_")
        .trim()
        .to_owned()
}

impl Tab {
    pub(super) fn open(&mut self, file: &Picked) {
        if let Err(cause) = self.try_to_open(file) {
            self.screen.complain(&mut |page| errors::show(page, &Error::unplaced(cause.clone())));
            if matches!(cause, Cause::File(_)) {
                self.screen.hint(WHAT_OPEN_TAKES);
            }
        }
    }

    fn try_to_open(&mut self, picked: &Picked) -> Result<(), Cause> {
        let bytes: Arc<[u8]> =
            Held::new(&self.screen.browser, picked).bytes(Limit::PageFileBytes)?.into();
        let (name, decoded) = (tamed(&picked.name), text::decode_anything(&bytes));
        let kind = kind_of(&name, &decoded);
        if matches!(kind, FileKind::Script | FileKind::Other) {
            text::check_is_text(&decoded)
                .map_err(|error| FileFault::NotText(error).at(name.as_ref()))?;
        }
        if kind == FileKind::Script {
            return self.take_code(&name, &decoded);
        }
        if kind != FileKind::Other {
            self.dialogue.cancel(&mut self.screen);
            self.screen.files.insert(name.clone(), Arc::clone(&bytes));
        }
        let file = file_name(&name);
        let is_adventuring = self.dialogue.session.state.adventure_under_way().is_some();
        match kind {
            FileKind::Assignment => self.take_assignment(&name)?,
            FileKind::Recording => self.offer_recording(&name, &bytes),
            FileKind::Rules => self.play_under(&name)?,
            FileKind::Story if is_adventuring => {
                self.screen
                    .hint("You are in an adventure, which this story would take the place of.");
                self.offered = vec![Button::new(format!("adventure {file}"), "Start it anyway")];
            }
            FileKind::Story => self.submit(&format!("adventure {file}")),
            FileKind::Sheet => self.submit(&format!("sheet {file}")),
            FileKind::Script | FileKind::Other => self.screen.refuse(&Explanation::new(
                format!("{name} is no file of Fairground's"),
                WHAT_OPEN_TAKES,
            )),
        }
        Ok(())
    }

    fn take_code(&mut self, name: &str, text: &str) -> Result<(), Cause> {
        let fits = Limit::CodeBytes.check(text.len());
        fits.map_err(|limit| FileFault::TooLarge(limit).at(name.as_ref()))?;
        self.screen.effects.opened = Some(files::opened(name, text, &self.screen.code));
        Ok(())
    }

    fn take_assignment(&mut self, name: &str) -> Result<(), Cause> {
        let source = self.screen.read(name.as_ref(), Limit::DataFileBytes)?;
        match Assignment::read(source, &self.dialogue.session.meter) {
            Ok(read) => {
                self.screen.effects.elsewhere =
                    Some(Elsewhere::Assignment { text: read.students_copy.to_string() })
            }
            Err(mistakes) => {
                self.screen.complain(&mut |page| errors::show(page, &mistakes[0].error))
            }
        }
        Ok(())
    }

    fn offer_recording(&mut self, name: &str, bytes: &[u8]) {
        let (file, mut has_steps) = (file_name(name), false);
        let replayed =
            replay(bytes, self.dialogue.session.meter.share(u64::MAX), &mut |_| has_steps = true);
        // A student who opens their homework wants to go on with it, and need not be asked.
        if let (Some(session), None) = (&replayed.session, &replayed.finding)
            && session.header.assignment.is_some()
            && self.dialogue.progress.is_some()
        {
            self.screen.effects.elsewhere = Some(recordings::opened(bytes, session));
            return;
        }
        self.screen.remark(&mut |page| {
            page.heading(name);
            replayed.show_verdict(page);
        });
        let resume = replayed
            .finding
            .is_none()
            .then(|| Button::new(format!("resume {file}"), "Go on with it"));
        let step =
            has_steps.then(|| Button::new(format!("replay {file} --step"), "Step through it"));
        self.offered = resume.into_iter().chain(step).collect();
    }

    /// A recording has one set of rules, so they start other work, on the same seed.
    fn play_under(&mut self, name: &str) -> Result<(), Cause> {
        let rules = Arc::new(Rules::read(self.screen.read(name.as_ref(), Limit::DataFileBytes)?)?);
        let header = Header {
            version: VERSION,
            seed: self.dialogue.session.state.seed.clone(),
            player: None,
            rules,
            assignment: None,
        };
        let text = json_line(&header.line());
        self.screen.effects.elsewhere =
            Some(Elsewhere::Recording { text, files: Vec::new(), id: None });
        Ok(())
    }
}
