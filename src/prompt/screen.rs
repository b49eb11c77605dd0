//! The terminal as a dialogue's screen, and the saved games behind `resume` and `replay`.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::dialogue::Screen;
use crate::render::errors::{Explanation, explain};
use crate::render::{Page, Role};
use crate::replay::{Fault, replay, show_step};
use crate::session::recording::Recorder;
use crate::session::{Cause, FileError, FileFault, Outcome, Session, Sink};
use crate::system::{Console, ConsoleHost, RecordingFile, files, monitor};
use crate::work::Meter;

/// Gives no session, and leaves the file alone, if the recording is not consistent.
pub fn reopen(path: &Path, console: &mut Console) -> Result<Option<(Session, Recorder)>, Cause> {
    let mut file = RecordingFile::reopen(path)?;
    let replayed = replay(
        BufReader::new(&file.file),
        Meter::unlimited(monitor::with_progress()),
        &mut |_, _| {},
    );
    if let Some(finding) = &replayed.finding {
        if let Fault::Halt(halt) = finding.fault {
            return Err(halt.into());
        }
        let message = format!("{} cannot be resumed: {}", path.display(), finding.describe());
        console.complain(|page| page.hang(Role::Bad.of("error: "), message));
        return Ok(None);
    }
    if let Some(line) = replayed.torn {
        console.complain(|page| {
            page.warn(format!("line {line} of the recording was cut off, and is dropped."))
        });
    }
    file.go_on_from(replayed.sound_bytes, replayed.charset)?;
    if !replayed.ends_cleanly {
        file.append("\n")?;
    }
    let recorder = Recorder {
        sink: Box::new(file),
        path: path.to_owned(),
        stories: replayed.stories,
        bytes: replayed.sound_bytes,
    };
    Ok(replayed.session.map(|session| (session, recorder)))
}

impl ConsoleHost<'_> {
    fn recording_named(&mut self, file: Option<&str>) -> Option<PathBuf> {
        let path =
            file.map(|file| files::at_home(file.as_ref())).or_else(|| self.last_game.clone());
        if path.is_none() {
            self.console.complain(|page| {
                Explanation::new(
                    "there is no earlier game",
                    "name a recording, as in `resume game.jsonl`",
                )
                .show(page)
            });
        }
        path
    }

    fn refuse(&mut self, cause: &Cause) {
        let explanation = match cause {
            Cause::File(error) if let FileError { fault: FileFault::InUse, .. } = **error => {
                Explanation::new(
                    "that game is being played, here or in another window",
                    "go on with it there, or close that window first",
                )
            }
            _ => explain(cause),
        };
        self.console.complain(|page| explanation.show(page));
    }
}

impl Screen for ConsoleHost<'_> {
    fn remark(&mut self, write: &mut dyn FnMut(&mut Page)) {
        self.console.remark(write);
    }

    fn take_latest(&mut self) -> Option<Arc<Outcome>> {
        self.latest.take()
    }

    fn reopen(&mut self, file: Option<&str>) -> Option<(Session, Recorder)> {
        reopen(&self.recording_named(file)?, self.console)
            .map_err(|cause| self.refuse(&cause))
            .ok()?
    }

    fn replay(&mut self, file: Option<&str>) -> bool {
        let Some(path) = self.recording_named(file) else { return false };
        let Ok(file) = files::open(&path).map_err(|error| self.refuse(&error.into())) else {
            return false;
        };
        let replayed = replay(
            BufReader::new(file),
            Meter::unlimited(monitor::with_progress()),
            &mut |input, outcome| {
                self.console.remark(|page| show_step(page, input, outcome));
            },
        );
        self.console.remark(|page| {
            page.verbatim("");
            replayed.show_verdict(page);
        });
        replayed.finding.is_none()
    }
}
