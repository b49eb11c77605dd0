//! Writing a session down as it is played.

mod format;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use format::{FORMAT, Header, VERSION, entry};

use super::{Cause, Deed, Host, Notice, Outcome, Refusal, Session, Sink};
use crate::games::adventure::Story;
use crate::limits::Limit;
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

impl Recorder {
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
        let outcomes = self.journal.commands()?;
        let mut recorder = Recorder {
            sink: host.create(path)?,
            path: path.to_owned(),
            stories: Vec::new(),
            bytes: 0,
        };
        if let Err(refusal) = recorder.catch_up(&self.header, outcomes) {
            recorder.sink.discard();
            return Err(refusal);
        }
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
            let (line, story) = recorder.line(outcome)?;
            recorder.append(&line)?;
            recorder.stories.extend(story);
            if Limit::GradedWork.check(self.replay_work).is_ok()
                && Limit::GradedWork.check(total).is_err()
            {
                host.notice(Notice::TooLongToGrade);
            }
        }
        self.replay_work = total;
        Ok(())
    }
}

#[cfg(test)]
mod tests;
