//! Running one command in a scratch folder, within limits.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use super::workshop::Workshop;
use crate::limits::programs::{
    KEPT_BYTES, LEAST_WAITING_SECONDS, TRANSCRIPT_BYTES, WAITING_FACTOR,
};
use crate::running::{Typing, without_terminal_codes};
use crate::system::monitor;
use crate::system::platform::{self, Ending, Quota};

/// The pause before a line, and before its Enter, when input is typed as a person would.
const TYPING_PAUSE: Duration = Duration::from_millis(350);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ended {
    Itself(Ending),
    /// Its time was up by the clock.
    Waited,
    Flooded,
}

pub struct Finished {
    pub output: String,
    pub errors: String,
    pub transcript: String,
    pub asked: Vec<String>,
    pub ended: Ended,
}

/// One command, and where it runs.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub workshop: &'a Workshop<'a>,
    pub words: &'a [OsString],
    pub quota: Quota,
}

fn patience(quota: Quota) -> Duration {
    Duration::from_secs(LEAST_WAITING_SECONDS.max(WAITING_FACTOR * quota.seconds))
}

fn nap(began: Instant) {
    let pause = began.elapsed() / 8;
    std::thread::sleep(pause.clamp(Duration::from_micros(500), Duration::from_millis(20)));
}

/// Whether the program goes on reading when it is given `line` over and over.
pub fn keeps_asking(job: Launch<'_>, line: &str) -> io::Result<bool> {
    /// More than any library reads ahead.
    const FAR: usize = 20 << 10;
    let mut keyboard = tempfile::tempfile()?;
    keyboard.write_all(line.repeat(2 * FAR / line.len() + 1).as_bytes())?;
    keyboard.rewind()?;
    // A copy of an open file shares its position.
    let (shared, quota) = (keyboard.try_clone()?, Quota { seconds: 1, ..job.quota });
    let output = tempfile::tempfile()?;
    let shown = output.try_clone()?;
    let mut family = job.workshop.start(job.words, quota, |command| {
        command.stdin(shared).stdout(shown).stderr(Stdio::null());
    })?;
    let began = Instant::now();
    loop {
        let is_over = family.head.try_wait()?.is_some()
            || output.metadata()?.len() >= quota.file_bytes
            || began.elapsed() > patience(quota)
            || monitor::interrupted();
        let has_read_far = keyboard.stream_position()? > FAR as u64;
        if is_over || has_read_far {
            return Ok(has_read_far);
        }
        nap(began);
    }
}

/// Output goes to files, so that nothing can block on a pipe or fill our memory.
pub fn run(job: Launch<'_>, input: &str, typing: Typing) -> io::Result<Finished> {
    let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let streams = (output.try_clone()?, errors.try_clone()?);
    let is_slow = typing != Typing::AtOnce;
    let mut family = job.workshop.start(job.words, job.quota, |command| {
        command.stdin(Stdio::piped()).stdout(streams.0).stderr(streams.1);
        if is_slow {
            command.env("FAIRGROUND_TRANSCRIPT", "1");
        }
    })?;
    let (began, mut keyboard) = (Instant::now(), family.head.stdin.take());
    let keys = input.split_inclusive('\n').flat_map(|line| {
        let (text, enter) = line.split_at(line.len() - 1);
        match typing {
            Typing::EnterApart => [(text, None), (enter, Some(line))],
            _ => [("", None), (line, Some(line))],
        }
    });
    let (mut lines, mut last_unread) = (keys.peekable(), began);
    let pause = if is_slow { TYPING_PAUSE } else { Duration::ZERO };
    let allowed = patience(job.quota) + pause * 2 * input.lines().count() as u32;
    let mut typed: Vec<(u64, &str)> = Vec::new();
    let ended = loop {
        // A program that is slow to start must still find only one line waiting.
        if keyboard.as_ref().is_some_and(platform::has_unread_input) {
            last_unread = Instant::now();
        }
        let mut pressed = String::new();
        while let Some((keys, entered)) = lines.next_if(|_| last_unread.elapsed() >= pause) {
            last_unread = Instant::now();
            let printed = output.metadata()?.len();
            typed.extend(entered.map(|line| (printed, line)));
            pressed += keys;
        }
        // A program is free to end without reading.
        keyboard.as_mut().map(|keyboard| keyboard.write_all(pressed.as_bytes()));
        keyboard = keyboard.filter(|_| lines.peek().is_some());
        let status = family.head.try_wait()?;
        match status.map(platform::ending) {
            _ if output.metadata()?.len().max(errors.metadata()?.len()) >= job.quota.file_bytes => {
                break Ended::Flooded;
            }
            Some(ending) => break Ended::Itself(ending),
            None if began.elapsed() > allowed || monitor::interrupted() => break Ended::Waited,
            None => nap(began),
        }
    };
    drop(family);
    let (transcript, asked) =
        if is_slow { transcript(&mut output, &typed)? } else { Default::default() };
    Ok(Finished {
        output: both_ends(&mut output)?,
        errors: both_ends(&mut errors)?,
        transcript,
        asked,
        ended,
    })
}

fn transcript(output: &mut File, typed: &[(u64, &str)]) -> io::Result<(String, Vec<String>)> {
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(TRANSCRIPT_BYTES as u64).read_to_end(&mut bytes)?;
    let text = |bytes: &[u8]| without_terminal_codes(&String::from_utf8_lossy(bytes));
    let asked = typed.iter().filter_map(|(at, _)| Some(text(bytes.get(..*at as usize)?))).collect();
    for (at, line) in typed.iter().rev() {
        let at = bytes.len().min(*at as usize);
        bytes.splice(at..at, format!("«{}»\n", line.trim_end()).into_bytes());
    }
    Ok((text(&bytes), asked))
}

fn both_ends(file: &mut File) -> io::Result<String> {
    let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
    file.rewind()?;
    if length > 2 * KEPT_BYTES {
        Read::by_ref(file).take(KEPT_BYTES).read_to_end(&mut bytes)?;
        bytes.extend(b"\n...\n");
        file.seek(SeekFrom::Start(length - KEPT_BYTES))?;
    }
    file.take(2 * KEPT_BYTES).read_to_end(&mut bytes)?;
    Ok(without_terminal_codes(&String::from_utf8_lossy(&bytes)))
}
