//! Writing a session down as it is played.

mod format;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use format::{FORMAT, Header, VERSION, entry, looks_like_one, starts_one};

use super::{Host, Session, Sink};
use crate::games::adventure::Story;
use crate::limits::Limit;
use crate::outcome::{Cause, Deed, Notice, Outcome, Refusal};
use crate::text::json_line;

/// A late recording catches up in pieces of about this size.
const CHUNK_BYTES: usize = 1 << 20;

pub struct Recorder {
    pub sink: Box<dyn Sink>,
    pub path: PathBuf,
    /// The stories that the file already holds, in order.
    pub stories: Vec<Arc<Story>>,
    pub bytes: u64,
}

/// Whether a session saves itself, beside any recording of the user's own.
#[derive(Default)]
pub enum Autosave {
    #[default]
    Off,
    /// The file is made at the first command.
    Wanted,
    On(Recorder),
}

impl Recorder {
    fn new(path: PathBuf, sink: Box<dyn Sink>, session: &Session) -> Result<Self, Refusal> {
        let mut recorder = Self { sink, path, stories: Vec::new(), bytes: 0 };
        match session
            .journal
            .commands()
            .map_err(Refusal::from)
            .and_then(|outcomes| recorder.catch_up(&session.header, outcomes))
        {
            Ok(()) => Ok(recorder),
            Err(refusal) => {
                recorder.sink.discard();
                Err(refusal)
            }
        }
    }

    fn write(&mut self, outcome: &Outcome) -> Result<(), Refusal> {
        let (line, story) = self.line(outcome)?;
        self.append(&line)?;
        self.stories.extend(story);
        Ok(())
    }

    /// An outcome's line, and the story that it embeds. The line is empty if there is none.
    fn line(&self, outcome: &Outcome) -> Result<(String, Option<Arc<Story>>), Limit> {
        let Some(mut entry) = entry(outcome) else { return Ok((String::new(), None)) };
        let mut embedded = None;
        if let Outcome::Adventure(played) = outcome
            && matches!(played.facts.deed, Deed::Started { .. })
        {
            let story = &played.facts.turn.adventure.story;
            let known = self.stories.iter().position(|known| known.text() == story.text());
            entry.insert(
                "story".into(),
                known.map_or_else(|| story.text().into(), |index| (index + 1).into()),
            );
            embedded = known.is_none().then(|| Arc::clone(story));
            let all = self.stories.iter().chain(&embedded);
            Limit::RecordedStoryBytes.check(all.map(|story| story.text().len()).sum::<usize>())?;
        }
        let line = json_line(&entry);
        Limit::RecordingLineBytes.check(line.len())?;
        Ok((line, embedded))
    }

    fn append(&mut self, text: &str) -> Result<(), Refusal> {
        Limit::RecordingBytes.check(self.bytes + text.len() as u64)?;
        self.sink.append(text)?;
        self.bytes += text.len() as u64;
        Ok(())
    }

    fn catch_up<'a>(
        &mut self,
        header: &Header,
        outcomes: impl Iterator<Item = &'a Outcome>,
    ) -> Result<(), Refusal> {
        let mut chunk = json_line(&header.line());
        for outcome in outcomes {
            let (line, story) = self.line(outcome)?;
            self.stories.extend(story);
            chunk += &line;
            if chunk.len() > CHUNK_BYTES {
                self.append(&std::mem::take(&mut chunk))?;
            }
        }
        self.append(&chunk)
    }
}

impl Session {
    /// Starts a new recording, which holds the session from its start.
    pub fn record(&mut self, path: &Path, host: &mut dyn Host) -> Result<(), Refusal> {
        if let Some(recorder) = &self.recorder {
            return Err(Cause::AlreadyRecording(recorder.path.clone()).into());
        }
        let recorder = Recorder::new(path.to_owned(), host.create(path)?, self)?;
        self.go_on_recording(recorder, host);
        Ok(())
    }

    /// Takes a recorder whose file already holds the session so far.
    pub fn go_on_recording(&mut self, recorder: Recorder, host: &mut dyn Host) {
        host.notice(Notice::Recording(recorder.path.clone()));
        if Limit::GradedWork.check(self.replay_work).is_err() {
            host.notice(Notice::TooLongToGrade);
        }
        self.recorder = Some(recorder);
    }

    pub(super) fn write_down(
        &mut self,
        outcome: &Outcome,
        work: u64,
        host: &mut dyn Host,
    ) -> Result<(), Refusal> {
        if matches!(outcome, Outcome::Print(_) | Outcome::Help(_) | Outcome::Rules(_)) {
            return Ok(());
        }
        let total = self.replay_work.saturating_add(work);
        if let Some(recorder) = &mut self.recorder {
            recorder.write(outcome)?;
            if Limit::GradedWork.check(self.replay_work).is_ok()
                && Limit::GradedWork.check(total).is_err()
            {
                host.notice(Notice::TooLongToGrade);
            }
        }
        self.replay_work = total;
        self.save(Some(outcome), host);
        Ok(())
    }

    /// Brings the saved game up to date. If that fails, the session goes on without one.
    pub fn save(&mut self, outcome: Option<&Outcome>, host: &mut dyn Host) {
        let autosave = std::mem::take(&mut self.autosave);
        let has_a_command = || {
            self.journal
                .commands()
                .into_iter()
                .flatten()
                .chain(outcome)
                .any(|outcome| entry(outcome).is_some())
        };
        let recorder = match autosave {
            Autosave::Wanted if has_a_command() => host
                .create_saved_game()
                .map_err(Refusal::from)
                .and_then(|(path, sink)| Recorder::new(path, sink, self)),
            Autosave::On(recorder) => Ok(recorder),
            idle => return self.autosave = idle,
        };
        let written = recorder.and_then(|mut recorder| {
            outcome.map_or(Ok(()), |outcome| recorder.write(outcome)).map(|()| recorder)
        });
        self.autosave = written.map_or_else(
            |refusal| {
                host.notice(Notice::NotSaved(Box::new(refusal.cause().clone())));
                Autosave::Off
            },
            Autosave::On,
        );
    }

    pub fn end_recording(&mut self) {
        self.recorder = None;
    }

    pub fn recording(&self) -> Option<&Path> {
        self.recorder.as_ref().map(|recorder| &*recorder.path)
    }
}

#[cfg(test)]
mod tests;
