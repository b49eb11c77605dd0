//! Writing a session down as it is played.

mod format;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use format::{Code, Event, FORMAT, Header, VERSION, entry, looks_like_one, starts_one};

use super::journal::Journal;
use super::{Host, Session, Sink};
use crate::games::adventure::Story;
use crate::games::multiplier::Rules;
use crate::language::Declaration;
use crate::limits::Limit;
use crate::outcome::{Cause, Deed, Notice, Outcome, Refusal};
use crate::text::{Source, json_line};
use crate::work::price;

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
    /// The file is made at the first command or function.
    Wanted,
    AtOnce,
    On(Recorder),
}

impl Recorder {
    fn new(path: PathBuf, sink: Box<dyn Sink>, session: &Session) -> Result<Self, Refusal> {
        let mut recorder = Self { sink, path, stories: Vec::new(), bytes: 0 };
        match recorder.catch_up(&session.header, &session.journal) {
            Ok(()) => Ok(recorder),
            Err(refusal) => {
                recorder.sink.discard();
                Err(refusal)
            }
        }
    }

    fn write(&mut self, event: Event<'_>) -> Result<(), Refusal> {
        let (line, story) = self.line(event)?;
        self.append(&line)?;
        self.stories.extend(story);
        Ok(())
    }

    /// An event's line, and the story that it embeds.
    fn line(&self, event: Event<'_>) -> Result<(String, Option<Arc<Story>>), Limit> {
        let (mut entry, mut embedded) = match event {
            Event::Command(outcome) => (entry(outcome).unwrap_or_default().into(), None),
            Event::Code(code) => (code.line(), None),
        };
        if let Event::Command(outcome) = event
            && let Outcome::Adventure(played) = &**outcome
            && matches!(played.facts.deed, Deed::Started { .. })
        {
            let story = &played.facts.turn.adventure.story;
            let known = self.stories.iter().position(|known| known.text() == story.text());
            entry["story"] = known.map_or_else(|| story.text().into(), |index| (index + 1).into());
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

    fn start_again(&mut self, header: &Header, journal: &Journal) -> Result<(), Refusal> {
        self.sink.clear()?;
        self.bytes = 0;
        self.catch_up(header, journal)
    }

    fn catch_up(&mut self, header: &Header, journal: &Journal) -> Result<(), Refusal> {
        let mut chunk = json_line(&header.line());
        Limit::RecordingLineBytes.check(chunk.len())?;
        for event in journal.events()? {
            let (line, story) = self.line(event)?;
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
        if let Some(recorder) = &self.recorder
            && (!self.records_unasked || recorder.path.ends_with(path))
        {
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
        (self.recorder, self.records_unasked) = (Some(recorder), false);
    }

    /// Keeps a `def`, a `class` or an `import`, unless it changes nothing.
    pub fn declare(
        &mut self,
        declaration: Declaration,
        host: &mut dyn Host,
    ) -> Result<(), Refusal> {
        if !self.library.holds(&declaration) {
            self.write_code(Code::Typed(declaration.clone()), host)?;
            self.library.add(declaration);
        }
        Ok(())
    }

    /// Keeps a file whole, whether or not it parses.
    pub fn keep_file(&mut self, file: &Source, host: &mut dyn Host) -> Result<(), Refusal> {
        if let Err(limit) = Limit::CodeBytes.check(file.text.len()) {
            // Where nothing is handed in, a larger file is only run.
            let is_for_marks = self.recorder.is_some() || self.coursework.is_some();
            return if is_for_marks { Err(limit.into()) } else { Ok(()) };
        }
        if !self.library.ends_with(file) {
            self.write_code(
                Code::File(Arc::new(Source::new(file.file_name(), &*file.text))),
                host,
            )?;
            self.library.set_file(file);
        }
        Ok(())
    }

    fn write_code(&mut self, code: Code, host: &mut dyn Host) -> Result<(), Refusal> {
        self.write_down(Event::Code(&code), code.text().len() as u64 * price::PARSED_BYTE, host)?;
        self.journal.add_code(code);
        Ok(())
    }

    /// Writes the recordings anew, which is safe while they hold no command.
    pub(super) fn change_rules(
        &mut self,
        rules: &Arc<Rules>,
        host: &mut dyn Host,
    ) -> Result<(), Refusal> {
        let header = Header { rules: Arc::clone(rules), ..self.header.clone() };
        if let Some(recorder) = &mut self.recorder {
            recorder.start_again(&header, &self.journal).inspect_err(|_| {
                recorder.start_again(&self.header, &self.journal).ok();
            })?;
        }
        if let Autosave::On(recorder) = &mut self.autosave
            && let Err(refusal) = recorder.start_again(&header, &self.journal)
        {
            host.notice(Notice::NotSaved(Box::new(refusal.cause().clone())));
            self.autosave = Autosave::Off;
        }
        self.header = header;
        Ok(())
    }

    /// Whether a recording of it would hold no command, function or file.
    pub fn is_empty(&self) -> bool {
        self.journal.commands() == Ok(0) && self.library.is_empty()
    }

    pub(super) fn write_down(
        &mut self,
        event: Event<'_>,
        work: u64,
        host: &mut dyn Host,
    ) -> Result<(), Refusal> {
        let total = self.replay_work.saturating_add(work);
        if let Some(recorder) = &mut self.recorder {
            recorder.write(event)?;
            if Limit::GradedWork.check(self.replay_work).is_ok()
                && Limit::GradedWork.check(total).is_err()
            {
                host.notice(Notice::TooLongToGrade);
            }
        }
        self.replay_work = total;
        self.save(Some(event), host);
        Ok(())
    }

    /// Brings the saved game up to date. If that fails, the session goes on without one.
    pub fn save(&mut self, event: Option<Event<'_>>, host: &mut dyn Host) {
        let autosave = std::mem::take(&mut self.autosave);
        let is_work = match event {
            Some(Event::Code(Code::Typed(declaration))) => declaration.function.is_some(),
            event => event.is_some(),
        };
        let recorder = match autosave {
            Autosave::Wanted if !is_work && self.is_empty() => return self.autosave = autosave,
            Autosave::Wanted | Autosave::AtOnce => host
                .create_saved_game()
                .map_err(Refusal::from)
                .and_then(|(path, sink)| Recorder::new(path, sink, self)),
            Autosave::On(recorder) => Ok(recorder),
            Autosave::Off => return,
        };
        let written = recorder.and_then(|mut recorder| {
            event.map_or(Ok(()), |event| recorder.write(event)).map(|()| recorder)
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
