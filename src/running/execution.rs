//! The interface that both ways of running stand behind, and what a run gives.

use super::{Language, SourceFile};
use crate::outcome::Judged;
use crate::text::typography::is_control;

/// A program that is ready to run. A run that is interrupted ends at once, and means nothing.
pub trait Runner {
    /// `seconds` are of processor time.
    fn run(&self, input: &str, typing: Typing, seconds: u64) -> Execution;

    /// By all runs so far.
    fn seconds_taken(&self) -> u64;

    /// Whether a transcript is worth the run that it takes.
    fn explains(&self) -> bool {
        true
    }

    /// Says whether the last two runs saw the same second on the clock, and then waits for the next.
    fn waits_for_the_clock(&self) -> bool {
        false
    }
}

/// Starts programs as processes, which only the terminal can.
pub trait Launcher: Sync {
    /// Whether the teacher's own command runs the programs in this language.
    fn has_command_for(&self, language: Language) -> bool;

    /// The error says why it cannot be run. `most_bytes` is what a run may print.
    fn build(
        &self,
        main: &SourceFile,
        files: &[SourceFile],
        most_bytes: u64,
    ) -> Result<Box<dyn Runner + '_>, Judged>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    AtOnce,
    /// Pauses before each line.
    ByLine,
    /// Also pauses before each Enter. A program that has taken a line's text is waiting for its
    /// Enter, so its prompt is out, however busy the machine is.
    EnterApart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    /// With its error, on one line.
    Crashed(String),
    /// It asked for more than was typed, and stopped there.
    OutOfInput,
    /// It floods or never ends only because it asks again and again.
    KeptAsking,
    /// It used up its processor time.
    TimedOut,
    /// It ran out of time by the clock alone: it sleeps, or the computer is busy.
    Waited,
    Flooded,
}

impl End {
    pub fn wants_more_input(&self) -> bool {
        matches!(self, Self::OutOfInput | Self::KeptAsking)
    }

    pub fn is_overdue(&self) -> bool {
        matches!(self, Self::TimedOut | Self::Waited)
    }
}

#[derive(Clone, Debug)]
pub struct Execution {
    pub output: String,
    /// Unless it was typed at once: the output, with each line of input where it was typed.
    pub transcript: String,
    /// Where a question may run together with what follows: all that was printed up to each.
    pub asked: Vec<String>,
    pub has_looped: bool,
    pub end: End,
    /// A reason for review, if the run shows that its surroundings got in the way.
    pub hindrance: Option<Judged>,
}

/// Colour codes hold digits, which would be read as answers.
pub fn without_terminal_codes(text: &str) -> String {
    // The library drops tabs and returns, which part one number from the next.
    let spaced = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\t', '\u{8}', '\u{b}', '\u{c}'], " ");
    strip_ansi_escapes::strip_str(spaced).replace(|found| found != '\n' && is_control(found), " ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn codes_go_and_numbers_stay_apart() {
        let printed = "\u{1b}[2J\u{1b}]0;Lab 3\u{7}\u{1b}[1;31m2\u{1b}(B\u{1b}[m\t1\r5 é\r\n";
        assert_eq!(super::without_terminal_codes(printed), "2 1\n5 é\n");
    }
}
