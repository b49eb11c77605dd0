//! One run of a program under the stand-in, answered event by event.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::check::process::without_terminal_codes;
use crate::check::program::Program;
use crate::limits::programs::MOST_DRAWS;
use crate::system::monitor;
use crate::system::platform::{Family, Quota};

const STAND_IN: &str = include_str!("stand_in.py");
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

#[derive(Deserialize)]
struct Signal {
    kind: String,
    size: u32,
    detail: String,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Asking,
    Ended,
    Crashed(String),
    TimedOut,
    Flooded,
}

pub struct Live {
    /// Dropping it ends the program.
    _family: Family,
    replies: Sender<String>,
    events: Receiver<Signal>,
    deadline: Instant,
    most_bytes: usize,
    pub state: Phase,
    /// What a screen would show, with each answer where it was typed.
    pub transcript: String,
    /// Where in it the text after the latest answer starts.
    since_answer: usize,
}

/// Is told a die's size and the length of the transcript, and picks a face from 0.
pub type Chooser<'a> = &'a mut dyn FnMut(u32, usize) -> u32;

impl Live {
    /// Runs up to the first question.
    pub fn start(program: &Program, quota: Quota, choose: Chooser<'_>) -> io::Result<Self> {
        let mut family = program.workshop.start(&program.under(STAND_IN), quota, |command| {
            command.env("PYTHONHASHSEED", "0");
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        })?;
        let (output, (sender, events)) =
            (family.head.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?, mpsc::sync_channel(1));
        std::thread::spawn(move || {
            let lines =
                BufReader::new(output.take(2 * quota.file_bytes)).lines().map_while(Result::ok);
            lines
                .map_while(|line| serde_json::from_str(&line).ok())
                .try_for_each(|event| sender.send(event))
                .ok();
        });
        // A program that never reads must not hold us up.
        let (mut keyboard, (replies, to_write)) =
            (family.head.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?, mpsc::channel::<String>());
        std::thread::spawn(move || {
            to_write.iter().try_for_each(|line| keyboard.write_all(line.as_bytes()))
        });
        let (deadline, most_bytes) =
            (Instant::now() + Duration::from_secs(quota.seconds), quota.file_bytes as usize);
        let mut live = Self {
            _family: family,
            replies,
            events,
            deadline,
            most_bytes,
            state: Phase::Asking,
            transcript: String::new(),
            since_answer: 0,
        };
        live.state = live.run(choose);
        Ok(live)
    }

    /// Types an answer, and runs up to the next question.
    pub fn answer(&mut self, answer: &str, choose: Chooser<'_>) {
        if self.state == Phase::Asking {
            self.transcript += &format!("«{answer}»\n");
            self.since_answer = self.transcript.len();
            self.reply(answer);
            self.state = self.run(choose);
        }
    }

    pub fn latest_text(&self) -> &str {
        &self.transcript[self.since_answer..]
    }

    fn reply(&mut self, reply: &str) {
        self.replies.send(format!("{reply}\n")).ok();
    }

    fn run(&mut self, choose: Chooser<'_>) -> Phase {
        let mut draws = 0;
        while Instant::now() < self.deadline && !monitor::interrupted() && draws < MOST_DRAWS {
            let event = match self.events.recv_timeout(BETWEEN_LOOKS) {
                Ok(event) => event,
                Err(mpsc::RecvTimeoutError::Timeout) => continue,
                Err(mpsc::RecvTimeoutError::Disconnected) => return Phase::Ended,
            };
            self.transcript += &without_terminal_codes(&event.text);
            match &*event.kind {
                _ if self.transcript.len() > self.most_bytes => return Phase::Flooded,
                "ask" => return Phase::Asking,
                "end" if event.detail.is_empty() => return Phase::Ended,
                "end" => return Phase::Crashed(event.detail),
                "draw" => {
                    draws += 1;
                    let face =
                        choose(event.size, self.transcript.len()).min(event.size.saturating_sub(1));
                    self.reply(&face.to_string());
                }
                _ => self.reply(""),
            }
        }
        Phase::TimedOut
    }
}
