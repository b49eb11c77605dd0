//! What the runs of a process come to.

use std::cell::Cell;
use std::io;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::blame::{error_in, hindrance_in, is_past_the_input};
use super::process::{Ended, Finished};
use super::program::Program;
use crate::limits::programs::MEMORY_BYTES;
use crate::outcome::{Judged, Reason};
use crate::render::words::reason;
use crate::running::{End, Execution, Language, Runner, SourceFile, Typing};
use crate::system::platform::{Ending, Quota};

const LOOPS: [&str; 5] = ["for", "while", "do", "goto", "IntStream"];
const KILLED: &str = "it was ended, for starting too many processes or taking too much memory";

pub struct ProcessRunner<'a> {
    program: Program<'a>,
    most_bytes: u64,
    explains: bool,
    has_a_loop: bool,
    /// Java has no console behind a pipe, and what a program then does says nothing about it.
    needs_a_console: bool,
    began: Instant,
    last_end: Cell<Duration>,
    shared_a_second: Cell<bool>,
}

fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

impl<'a> ProcessRunner<'a> {
    pub fn new(
        program: Program<'a>,
        files: &[SourceFile],
        most_bytes: u64,
        explains: bool,
    ) -> Self {
        let uses = |file: &SourceFile, words: &[&str]| {
            file.tokens().iter().any(|token| words.iter().any(|word| token.starts_with(word)))
        };
        let is = |file: &SourceFile, language| file.language == Some(language);
        Self {
            program,
            most_bytes,
            explains,
            has_a_loop: files.iter().any(|file| is(file, Language::Other) || uses(file, &LOOPS)),
            needs_a_console: files
                .iter()
                .any(|file| is(file, Language::Java) && uses(file, &["System.console"])),
            began: Instant::now(),
            last_end: Cell::default(),
            shared_a_second: Cell::default(),
        }
    }

    fn try_to_run(&self, input: &str, typing: Typing, quota: Quota) -> io::Result<Execution> {
        let Finished { output, errors, transcript, asked, ended } =
            self.program.run(input, typing, quota)?;
        let is_endless = matches!(ended, Ended::Flooded | Ended::Itself(Ending::OutOfTime));
        let end = match ended {
            _ if is_endless && self.program.keeps_asking(input, quota)? => End::KeptAsking,
            Ended::Flooded => End::Flooded,
            Ended::Waited => End::Waited,
            Ended::Itself(Ending::OutOfTime) => End::TimedOut,
            Ended::Itself(Ending::Success) => End::Finished,
            // A status other than 0 is no crash by itself: `void main` returns anything.
            Ended::Itself(Ending::Failure) if errors.trim().is_empty() => End::Finished,
            Ended::Itself(_) if is_past_the_input(&errors) => End::OutOfInput,
            Ended::Itself(_) => End::Crashed(error_in(&errors).to_owned()),
        };
        let hindrance = if self.needs_a_console {
            Some(Judged::review(Reason::NeedsATerminal, "it uses System.console(); run it by hand"))
        } else if ended == Ended::Itself(Ending::Killed) {
            Some(Judged::review(Reason::Confined, KILLED))
        } else {
            hindrance_in(&errors, &output)
        };
        Ok(Execution { output, transcript, asked, has_looped: self.has_a_loop, end, hindrance })
    }
}

impl Runner for ProcessRunner<'_> {
    fn run(&self, input: &str, typing: Typing, seconds: u64) -> Execution {
        self.shared_a_second.set(now().as_secs() <= self.last_end.get().as_secs());
        let quota = Quota { seconds, memory_bytes: MEMORY_BYTES, file_bytes: self.most_bytes };
        let run = self.try_to_run(input, typing, quota);
        self.last_end.set(now());
        run.unwrap_or_else(|error| Execution {
            output: String::new(),
            transcript: String::new(),
            asked: Vec::new(),
            has_looped: false,
            end: End::Crashed(reason(&error)),
            hindrance: Some(Judged::review(Reason::NotRun, reason(&error))),
        })
    }

    fn seconds_taken(&self) -> u64 {
        self.began.elapsed().as_secs()
    }

    fn explains(&self) -> bool {
        self.explains
    }

    fn waits_for_the_clock(&self) -> bool {
        if self.shared_a_second.get() {
            std::thread::sleep(Duration::from_millis(1_020 - u64::from(now().subsec_millis())));
        }
        self.shared_a_second.get()
    }
}
