//! Finding a way to type the values that a program gets through.

use crate::limits::programs::UNMARKED_SECONDS;
use crate::outcome::Scenario;
use crate::running::{End, Execution, Runner, Typing};

const NAME: &str = "Robin";

/// Ways to give the same values, for programs that are right at a keyboard but trip over a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    LineByLine,
    /// Answers "again?" with no.
    ThenDecline,
    OnOneLine,
    WithAComma,
    /// For a Java program with a new `Scanner` for each line, whose first would swallow them all.
    Slowly,
    /// Gives a name first, and declines to go again.
    AfterAName,
    /// Presses Enter first, and declines to go again.
    AfterEnter,
}

impl Manner {
    fn input(self, values: &[String]) -> String {
        let between = match self {
            Self::OnOneLine => " ",
            Self::WithAComma => ",",
            _ => "\n",
        };
        let (before, after) = match self {
            Self::AfterAName => (format!("{NAME}\n"), "n\n"),
            Self::AfterEnter => ("\n".into(), "n\n"),
            Self::ThenDecline => (String::new(), "n\n"),
            _ => (String::new(), ""),
        };
        format!("{before}{}\n{after}", values.join(between))
    }
}

/// A program, and how values are typed into it.
#[derive(Clone, Copy)]
pub struct Typist<'a> {
    pub runner: &'a dyn Runner,
    pub seconds: u64,
    manner: Manner,
}

impl<'a> Typist<'a> {
    pub fn new(runner: &'a dyn Runner, seconds: u64) -> Self {
        Self { runner, seconds, manner: Manner::LineByLine }
    }

    pub fn run(self, values: &[String]) -> Execution {
        self.run_typing(values, Typing::AtOnce)
    }

    /// For a run that earns no marks.
    pub fn hurried(self) -> Self {
        Self { seconds: self.seconds.min(UNMARKED_SECONDS), ..self }
    }

    /// One more run, typed slowly enough to see where each line is asked for.
    pub fn run_slowly(self, values: &[String]) -> Execution {
        self.hurried().run_typing(values, Typing::EnterApart)
    }

    fn run_typing(self, values: &[String], usual: Typing) -> Execution {
        let typing = if self.manner == Manner::Slowly { Typing::ByLine } else { usual };
        self.runner.run(&self.manner.input(values), typing, self.seconds)
    }

    pub fn scenario(self, values: &[String]) -> Scenario {
        Scenario { typed: self.manner.input(values), ..Scenario::default() }
    }

    pub fn transcript(self, values: &[String]) -> String {
        let run = self.run_slowly(values);
        let lines: String = run.transcript.lines().flat_map(|line| ["  ", line, "\n"]).collect();
        format!("With the input {}, and what was typed in «»:\n{lines}", values.join(" "))
    }

    /// The first manner in which the program gets through an ordinary input, and that run. One in
    /// which it also answers rightly comes before any other.
    pub fn find_manner(
        self,
        values: &[String],
        is_right: &dyn Fn(&Execution) -> bool,
    ) -> (Self, Execution) {
        let try_out = |manner| (Self { manner, ..self }, Self { manner, ..self }.run(values));
        let plain = self.run(values);
        let (is_clean, wants_more) = (plain.end == End::Finished, plain.end.wants_more_input());
        let output = plain.output.to_lowercase();
        let mut words = output.split(|found: char| !found.is_alphabetic());
        if words.any(|word| word.ends_with("name") || word == "nom") {
            // `Name:` may also be its author's. It asked if it now gets through, or greets the name.
            let (typist, named) = try_out(Manner::AfterAName);
            let gets_through = named.end == End::Finished;
            if (gets_through || named.end.wants_more_input())
                && (named.output.contains(NAME) || (gets_through && wants_more))
            {
                return (typist, named);
            }
        }
        let several = values.len() > 1;
        let trips = matches!(plain.end, End::Crashed(_) | End::OutOfInput);
        let others = [
            (Manner::ThenDecline, plain.end == End::Flooded || wants_more),
            (Manner::OnOneLine, several && trips),
            (Manner::WithAComma, several && trips),
            (Manner::Slowly, several && wants_more),
            // In C, waiting for a key swallows the first digit and goes on.
            (Manner::AfterEnter, trips || (is_clean && !is_right(&plain))),
        ];
        let mut clean = is_clean.then(|| (self, plain.clone()));
        for (manner, _) in others.into_iter().filter(|&(_, might_help)| might_help) {
            match try_out(manner) {
                (_, run) if run.end != End::Finished => {}
                (typist, run) if is_right(&run) => return (typist, run),
                found => clean = clean.or(Some(found)),
            }
        }
        clean.unwrap_or((self, plain))
    }
}
