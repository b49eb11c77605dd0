//! Playing a recording again, from its seed and inputs alone, and checking every fact.

mod reader;
mod script;
mod summary;
mod words;

use std::io::BufRead;
use std::sync::Arc;

use encoding_rs::Encoding;
pub use reader::parse_line;
use reader::{Reader, RecordedCommand, with_whole_numbers};
pub use reader::{continues, header_of, if_a_recording};
pub use script::TestScript;
use serde_json::Value as Json;
pub use summary::Summary;
pub use words::show_step;

use crate::games::adventure::Story;
use crate::language::{Command, Declaration, Statement, StatementKind, script_statements};
use crate::limits::Limit;
use crate::limits::assignment::LONGEST_FILE_NAME;
use crate::outcome::{Cause, Outcome, Status};
use crate::session::{Latest, Session, recording};
use crate::text::{Source, TextError};
use crate::work::{Halt, Meter, price};

#[derive(Clone, Debug)]
pub enum ReplayFault {
    Mismatch {
        input: String,
        differences: Vec<Difference>,
    },
    /// The command cannot be played at this point.
    Refused {
        input: String,
        cause: Box<Cause>,
    },
    NotARecording,
    NotText(TextError),
    LaterVersion,
    /// What the JSON reader says, or what is missing.
    Damaged(String),
    NotACommand(String),
    TooLarge(Limit),
    Halt(Halt),
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub fact: String,
    pub recorded: Option<Json>,
    pub right: Json,
}

/// The first thing that is wrong with a recording.
#[derive(Clone, Debug)]
pub struct Finding {
    pub line: usize,
    pub fault: ReplayFault,
}

pub fn is_named_as_a_recording(file_name: &str) -> bool {
    file_name.to_lowercase().contains(".json")
}

impl Finding {
    /// Whether the file may only quote a recording, and was never meant as one.
    pub fn may_be_an_essay(&self, file_name: &str) -> bool {
        matches!(
            self.fault,
            ReplayFault::NotARecording | ReplayFault::NotText(_) | ReplayFault::Damaged(_)
        ) && !is_named_as_a_recording(file_name)
    }

    pub fn status(&self) -> Status {
        match self.fault {
            ReplayFault::Mismatch { .. } | ReplayFault::Refused { .. } => Status::Mismatch,
            _ => Status::Unreadable,
        }
    }
}

pub struct Replay {
    /// As it stood after the last line that could be played. Missing if the first line is bad.
    pub session: Option<Session>,
    pub finding: Option<Finding>,
    pub summary: Summary,
    pub work: u64,
    pub stories: Vec<Arc<Story>>,
    /// The number of a last line that was cut off, and skipped.
    pub torn: Option<usize>,
    /// The length of the file without that line, and whether it then ends with a line end.
    pub sound_bytes: u64,
    pub ends_cleanly: bool,
    pub encoding: &'static Encoding,
}

impl Replay {
    /// A replay that was cut short has no verdict.
    pub fn check_not_halted(&self) -> Result<(), Halt> {
        match self.finding {
            Some(Finding { fault: ReplayFault::Halt(halt), .. }) => Err(halt),
            _ => Ok(()),
        }
    }
}

/// A line that is found consistent. Code has no outcome.
#[derive(Clone)]
pub struct Step {
    pub input: String,
    pub outcome: Option<Arc<Outcome>>,
}

pub type Audience<'a> = &'a mut dyn FnMut(Step);

pub fn replay(input: impl BufRead, meter: Meter, audience: Audience<'_>) -> Replay {
    let mut reader = Reader::new(input);
    let (mut summary, mut stories) = (Summary::default(), Vec::new());
    let mut session = None;
    let header = reader.header(&meter);
    let work_for_header = meter.spent();
    let played = header.and_then(|header| {
        let session =
            session.insert(Session::new(header.seed.clone(), Arc::clone(&header.rules), meter));
        session.header = header;
        while let Some(mut entry) = reader.entry(&session.meter)? {
            let outcome = match entry.facts.get("kind").and_then(Json::as_str) {
                Some(word @ ("def" | "import")) => note(session, word, &entry).map(|()| None),
                Some("file") => note_file(session, &mut entry).map(|()| None),
                _ => play(session, &entry, &mut stories).map(Some),
            }?;
            outcome
                .iter()
                .for_each(|outcome| summary.add(reader.line, outcome, &session.state.seed));
            audience(Step { input: entry.input, outcome });
        }
        Ok(())
    });
    summary.end_game();
    Replay {
        work: session.as_ref().map_or(work_for_header, |session| session.meter.spent()),
        session,
        finding: played.err().map(|fault| Finding { line: reader.line.max(1), fault }),
        summary,
        stories,
        torn: reader.torn,
        sound_bytes: reader.sound_bytes,
        ends_cleanly: reader.ends_cleanly,
        encoding: reader.encoding(),
    }
}

/// A student's function is only read here. Nothing calls it but a goal.
fn note(session: &mut Session, word: &str, entry: &RecordedCommand) -> Result<(), ReplayFault> {
    let text = &*entry.input;
    session.meter.spend(text.len() as u64 * price::PARSED_BYTE).map_err(ReplayFault::Halt)?;
    let damaged = || ReplayFault::Damaged(format!("its `input` is no `{word}`"));
    let declaration =
        Declaration::read(text).filter(|found| found.word() == word).ok_or_else(damaged)?;
    session.declare(declaration, &mut Latest::default()).map_err(|_| damaged())
}

/// Its step shows the file's name above its text.
fn note_file(session: &mut Session, entry: &mut RecordedCommand) -> Result<(), ReplayFault> {
    let damaged = || ReplayFault::Damaged("its file has no `name`".into());
    let name = entry.facts.get("name").and_then(Json::as_str).ok_or_else(damaged)?;
    // An editor may have changed the line ends inside the text too.
    let file = Source::new(name, entry.input.replace("\r\n", "\n"));
    if !(1..=LONGEST_FILE_NAME).contains(&file.file_name().len()) {
        return Err(damaged());
    }
    Limit::CodeBytes.check(file.text.len()).map_err(ReplayFault::TooLarge)?;
    session.meter.spend(file.text.len() as u64 * price::PARSED_BYTE).map_err(ReplayFault::Halt)?;
    session.keep_file(&file, &mut Latest::default()).map_err(|_| damaged())?;
    let files = session.library.files().count();
    Limit::SubmittedFiles.check(files).map_err(ReplayFault::TooLarge)?;
    entry.input = format!("# {}\n{}", file.file_name(), file.text);
    Ok(())
}

fn play(
    session: &mut Session,
    entry: &RecordedCommand,
    stories: &mut Vec<Arc<Story>>,
) -> Result<Arc<Outcome>, ReplayFault> {
    let not_a_command = || ReplayFault::NotACommand(entry.input.clone());
    // Only one plain command is ever run: no loop, no `expect`, and the host has no files.
    let statements = script_statements(&entry.input).map_err(|_| not_a_command())?;
    let [Statement { kind: StatementKind::Command(command), .. }] = &statements[..] else {
        return Err(not_a_command());
    };
    if let Command::Adventure { .. } = **command {
        session.story = Some(story(entry.facts.get("story"), stories, &session.meter)?);
    }
    let mut latest = Latest::default();
    session.run(&Arc::new(Source::new("", &*entry.input)), Ok(statements), &mut latest);
    session.story = None;

    let outcome = latest.outcome.ok_or_else(not_a_command)?;
    if let Outcome::Error(refused) = &*outcome {
        return Err(match &refused.error.cause {
            Cause::Halt(halt) => ReplayFault::Halt(*halt),
            cause => {
                ReplayFault::Refused { input: entry.input.clone(), cause: Box::new(cause.clone()) }
            }
        });
    }
    let mut right = recording::entry(&outcome).ok_or_else(not_a_command)?;
    // Version 1 left other parts of a condition unfilled, such as a number that was too large.
    if session.header.version == 1 && matches!(*outcome, Outcome::Simulate(_)) {
        right.shift_remove("input");
    }
    let differing = right.into_iter().filter(|(fact, right)| {
        !entry.facts.get(fact).is_some_and(|recorded| agree(recorded, right))
    });
    let differences: Vec<Difference> = differing
        .map(|(fact, right)| Difference { recorded: entry.facts.get(&fact).cloned(), fact, right })
        .collect();
    if differences.is_empty() {
        Ok(outcome)
    } else {
        Err(ReplayFault::Mismatch { input: entry.input.clone(), differences })
    }
}

fn agree(recorded: &Json, right: &Json) -> bool {
    recorded == right || with_whole_numbers(recorded) == with_whole_numbers(right)
}

/// A line that starts an adventure holds its story, or the number of an earlier one.
fn story(
    written: Option<&Json>,
    stories: &mut Vec<Arc<Story>>,
    meter: &Meter,
) -> Result<Arc<Story>, ReplayFault> {
    let Some(Json::String(text)) = written else {
        let earlier = written
            .and_then(Json::as_u64)
            .and_then(|number| stories.get(usize::try_from(number).ok()?.checked_sub(1)?));
        return earlier
            .cloned()
            .ok_or_else(|| ReplayFault::Damaged("the adventure has no story".into()));
    };
    meter.spend(text.len() as u64 * price::PARSED_BYTE).map_err(ReplayFault::Halt)?;
    let all_bytes: usize = stories.iter().map(|story| story.text().len()).sum();
    Limit::RecordedStoryBytes.check(all_bytes + text.len()).map_err(ReplayFault::TooLarge)?;
    let built_in = Some(Story::built_in()).filter(|story| story.text() == text);
    let story = match built_in {
        Some(story) => story,
        None => Arc::new(
            Story::read(Source::new("", text))
                .map_err(|_| ReplayFault::Damaged("its story cannot be read".into()))?,
        ),
    };
    stories.push(Arc::clone(&story));
    Ok(story)
}

#[cfg(test)]
mod tests;
