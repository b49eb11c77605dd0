//! Running a program on its cases, and deciding each one.

use std::io;

use super::answers::{self, Found, Reading, last_line, last_lines};
use super::cases::Case;
use super::problem::{Form, Problem};
use super::process::{End, Execution, Typing};
use super::program::Program;
use crate::limits::programs::{MOST_TIMEOUTS, UNMARKED_SECONDS};
use crate::system::monitor;
use crate::system::platform::Quota;

/// A module may also lack a function because it is older than the student's.
pub const NEEDS_A_LIBRARY: [&str; 6] = [
    "ModuleNotFoundError",
    "ImportError",
    "AttributeError: module",
    "NoClassDefFoundError",
    "HeadlessException",
    "TclError",
];
/// How C, Java and Python word a refusal by the confinement.
const CONFINED: [&str; 10] = [
    "Permission denied",
    "Operation not permitted",
    "PermissionError",
    "AccessDenied",
    "Resource temporarily unavailable",
    "unable to create native thread",
    "can't start new thread",
    "name resolution",
    "gaierror",
    "UnknownHost",
];
/// What a program says that has asked a pipe for its size, its user or a hidden line.
const NEEDS_A_TERMINAL: [&str; 4] =
    ["Inappropriate ioctl", "termios.error", "getlogin()", "getpwuid()"];
/// It says so before any of the student's code has run.
const NOT_STARTED: [&str; 4] = [
    "it cannot be started",
    "Could not find or load main class",
    "Main method",
    "initialization of VM",
];
const NAME: &str = "Robin";
const WAITED: &str =
    "it sleeps or waits, or the computer is busy; a longer --timeout may settle it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Review,
    Fail,
    Unmarked,
}

#[derive(Clone, Debug)]
pub struct Judged {
    pub verdict: Verdict,
    /// A fixed word for programs to read, such as `wrong_answer`.
    pub reason: &'static str,
    /// The output that decided it, or what was measured.
    pub line: String,
}

impl Judged {
    pub fn new(verdict: Verdict, reason: &'static str, line: impl Into<String>) -> Self {
        Self { verdict, reason, line: line.into() }
    }
}

/// Ways to give the same values, for programs that are right at a keyboard but trip over a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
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
    pub fn run(self, program: &Program, values: &[String], quota: Quota) -> io::Result<Execution> {
        let typing = if self == Self::Slowly { Typing::ByLine } else { Typing::AtOnce };
        program.run(&self.input(values), typing, quota)
    }

    /// One more run, typed slowly enough to see where each line is asked for.
    fn run_slowly(
        self,
        program: &Program,
        values: &[String],
        quota: Quota,
    ) -> io::Result<Execution> {
        program.run(
            &self.input(values),
            if self == Self::Slowly { Typing::ByLine } else { Typing::EnterApart },
            Quota { seconds: quota.seconds.min(UNMARKED_SECONDS), ..quota },
        )
    }

    pub fn transcript(
        self,
        program: &Program,
        values: &[String],
        quota: Quota,
    ) -> io::Result<String> {
        let run = self.run_slowly(program, values, quota)?;
        let lines: String = run.transcript.lines().flat_map(|line| ["  ", line, "\n"]).collect();
        Ok(format!("With the input {}, and what was typed in «»:\n{lines}", values.join(" ")))
    }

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

pub fn hindrance_in(text: &str) -> Option<Judged> {
    let kinds: [(&[&str], _); 3] = [
        (&CONFINED, "confined"),
        (&NEEDS_A_TERMINAL, "needs_a_terminal"),
        (&NOT_STARTED, "not_run"),
    ];
    kinds.into_iter().find_map(|(signs, reason)| {
        let line = text.lines().find(|line| signs.iter().any(|sign| line.contains(sign)))?;
        Some(Judged::new(Verdict::Review, reason, line.trim()))
    })
}

impl Execution {
    pub fn ran_out_of_input(&self) -> bool {
        self.end == End::KeptAsking
            || ["EOFError", "NoSuchElementException"].iter().any(|sign| self.errors.contains(sign))
    }

    /// A reason for review, if the run shows that its surroundings got in the way.
    fn hindrance(&self) -> Option<Judged> {
        if self.end == End::Stopped {
            let line = "it was ended, for starting too many processes or taking too much memory";
            return Some(Judged::new(Verdict::Review, "confined", line));
        }
        hindrance_in(&self.errors).or_else(|| hindrance_in(&self.output))
    }

    /// A status other than 0 is no crash by itself: `void main` returns anything.
    pub fn crashed(&self) -> bool {
        matches!(self.end, End::Crashed | End::Stopped)
            || (self.end == End::Failed && !self.errors.trim().is_empty())
    }

    fn is_clean(&self) -> bool {
        matches!(self.end, End::Finished | End::Failed) && !self.crashed()
    }

    /// What went wrong with the run itself, if anything did.
    pub fn trouble(&self) -> Option<Judged> {
        let error = self
            .errors
            .lines()
            .find(|line| line.starts_with("Exception in"))
            .unwrap_or(last_line(&self.errors));
        let needs_more = NEEDS_A_LIBRARY.iter().any(|sign| self.errors.contains(sign));
        Some(match self.end {
            End::TimedOut => Judged::new(Verdict::Fail, "timeout", last_line(&self.output)),
            End::Waited => Judged::new(Verdict::Review, "timeout", WAITED),
            End::KeptAsking => Judged::new(
                Verdict::Review,
                "wants_more_input",
                self.output.lines().next().unwrap_or_default(),
            ),
            End::Flooded => Judged::new(
                Verdict::Fail,
                "output_flood",
                self.output.lines().next().unwrap_or_default(),
            ),
            _ if !self.crashed() => return None,
            _ if let Some(hindrance) = self.hindrance() => hindrance,
            _ if self.ran_out_of_input() => {
                Judged::new(Verdict::Review, "wants_more_input", last_line(&self.output))
            }
            _ if needs_more => Judged::new(Verdict::Review, "needs_a_library", error),
            _ => Judged::new(
                Verdict::Fail,
                "crash",
                if error.is_empty() { "it was ended by a signal" } else { error },
            ),
        })
    }
}

/// The first manner in which the program gets through an ordinary input, and that run. One in
/// which it also answers rightly comes before any other.
pub fn find_manner(
    program: &Program,
    values: &[String],
    quota: Quota,
    is_right: &dyn Fn(&Execution) -> bool,
) -> io::Result<(Manner, Execution)> {
    let plain = Manner::LineByLine.run(program, values, quota)?;
    if plain
        .output
        .to_lowercase()
        .split(|found: char| !found.is_alphabetic())
        .any(|word| word.ends_with("name") || word == "nom")
    {
        // `Name:` may also be its author's. It asked if it now gets through, or greets the name.
        let named = Manner::AfterAName.run(program, values, quota)?;
        if (named.is_clean() || named.ran_out_of_input())
            && (named.output.contains(NAME) || (named.is_clean() && plain.ran_out_of_input()))
        {
            return Ok((Manner::AfterAName, named));
        }
    }
    let several = values.len() > 1;
    let others = [
        (Manner::ThenDecline, plain.end == End::Flooded || plain.ran_out_of_input()),
        (Manner::OnOneLine, several && plain.crashed()),
        (Manner::WithAComma, several && plain.crashed()),
        (Manner::Slowly, several && plain.ran_out_of_input()),
        // In C, waiting for a key swallows the first digit and goes on.
        (Manner::AfterEnter, plain.crashed() || (plain.is_clean() && !is_right(&plain))),
    ];
    let mut clean = plain.is_clean().then(|| (Manner::LineByLine, plain.clone()));
    for (manner, _) in others.into_iter().filter(|&(_, might_help)| might_help) {
        let run = manner.run(program, values, quota)?;
        if run.is_clean() && is_right(&run) {
            return Ok((manner, run));
        }
        clean = clean.or(run.is_clean().then_some((manner, run)));
    }
    Ok(clean.unwrap_or((Manner::LineByLine, plain)))
}

pub fn marked(
    problem: &Problem,
    program: &Program,
    cases: &[&Case],
    quota: Quota,
) -> io::Result<(Manner, Vec<Judged>)> {
    let Some((ordinary, others)) = cases.split_last() else {
        return Ok((Manner::LineByLine, Vec::new()));
    };
    let is_right = |run: &Execution| {
        answers::read(problem, &[(ordinary, &run.output)])[0].found == Found::Right
    };
    let (manner, last_run) = find_manner(program, &ordinary.values, quota, &is_right)?;
    let mut runs: Vec<Execution> = Vec::new();
    for case in others.iter().take_while(|_| !monitor::interrupted()) {
        let always_hangs = runs.len() + 1 >= MOST_TIMEOUTS
            && runs
                .iter()
                .chain([&last_run])
                .all(|run| matches!(run.end, End::TimedOut | End::Waited));
        runs.push(if always_hangs {
            last_run.clone()
        } else {
            manner.run(program, &case.values, quota)?
        });
    }
    runs.push(last_run);
    let mut judged = decide(problem, cases, &runs);
    let is_misread = |judged: &Judged| ["wrong_answer", "unclear_output"].contains(&judged.reason);
    if judged.iter().any(is_misread) && !monitor::interrupted() {
        part_prompts(&mut runs, &manner.run_slowly(program, &ordinary.values, quota)?.asked);
        judged = decide(problem, cases, &runs);
    }
    Ok((manner, judged))
}

/// At a keyboard, Enter parts a prompt from what follows. Through a pipe they may run together.
fn part_prompts(runs: &mut [Execution], asked: &[String]) {
    for prompt in asked.iter().rev().filter(|prompt| prompt.ends_with(char::is_alphanumeric)) {
        let asking = runs.iter_mut().filter(|run| run.output.starts_with(prompt));
        asking.for_each(|run| run.output.insert(prompt.len(), '\n'));
    }
}

fn decide(problem: &Problem, cases: &[&Case], runs: &[Execution]) -> Vec<Judged> {
    let outputs: Vec<(&Case, &str)> =
        cases.iter().zip(runs).map(|(&case, run)| (case, run.output.as_str())).collect();
    let readings = answers::read(problem, &outputs);
    let is_a_word = problem.answers.iter().any(|answer| answer.form == Form::Word);
    let never_changes =
        runs.len() > 2 && runs.iter().all(|run| run.is_clean() && run.output == runs[0].output);
    let cannot_read_it = |run: &Execution| {
        [
            "invalid literal",
            "values to unpack",
            "InputMismatch",
            "NumberFormat",
            "could not convert",
        ]
        .iter()
        .any(|sign| run.errors.contains(sign))
    };
    let wants_another_form = runs.iter().all(cannot_read_it);
    let is_ever_right = readings.iter().any(|reading| reading.found == Found::Right);
    let shows_an_answer =
        is_ever_right || readings.iter().any(|reading| reading.found == Found::Wrong);
    let judged = readings.iter().zip(runs).map(|(Reading { found, line }, run)| {
        match (found, run.trouble()) {
            (Found::Right, Some(trouble))
                if trouble.reason == "wants_more_input"
                    && runs.iter().any(|other| other.output != run.output) =>
            {
                Judged::new(Verdict::Pass, "right", line)
            }
            (_, Some(trouble)) if wants_another_form => {
                Judged { verdict: Verdict::Review, ..trouble }
            }
            // Right on every input, and then trouble: at a keyboard it may be waiting for the next.
            (_, Some(trouble)) if readings.iter().all(|reading| reading.found == Found::Right) => {
                Judged { verdict: Verdict::Review, ..trouble }
            }
            (Found::Wrong, Some(trouble))
                if trouble.reason == "wants_more_input" && is_ever_right =>
            {
                Judged::new(Verdict::Fail, "wrong_answer", line)
            }
            (_, Some(trouble)) => trouble,
            _ if never_changes && run.output.trim().is_empty() => {
                Judged::new(Verdict::Fail, "no_output", "")
            }
            _ if never_changes
                && (shows_an_answer || is_a_word)
                && !run.output.to_lowercase().contains("usage") =>
            {
                let has_a_value = is_a_word || line.contains(|digit: char| digit.is_ascii_digit());
                Judged::new(
                    Verdict::Fail,
                    if has_a_value { "ignored_input" } else { "wrong_answer" },
                    line,
                )
            }
            _ if never_changes => {
                Judged::new(Verdict::Review, "unclear_output", last_lines(&run.output))
            }
            (Found::Right, _) => Judged::new(Verdict::Pass, "right", line),
            (Found::Wrong, _) => Judged::new(Verdict::Fail, "wrong_answer", line),
            (Found::Nothing, _) if is_ever_right => {
                Judged::new(Verdict::Fail, "wrong_answer", line)
            }
            (Found::Nothing | Found::Unclear, _) => {
                Judged::new(Verdict::Review, "unclear_output", last_lines(&run.output))
            }
        }
    });
    let unless_hindered = |(judged, run): (Judged, &Execution)| match run.hindrance() {
        Some(hindrance) if judged.verdict != Verdict::Pass => hindrance,
        _ => judged,
    };
    judged.zip(runs).map(unless_hindered).collect()
}

/// Shows what the program does with input that the assignment does not define.
pub fn unmarked(
    program: &Program,
    manner: Manner,
    case: &Case,
    quota: Quota,
) -> io::Result<Judged> {
    let run = manner.run(
        program,
        &case.values,
        Quota { seconds: quota.seconds.min(UNMARKED_SECONDS), ..quota },
    )?;
    let shown = run
        .trouble()
        .unwrap_or_else(|| Judged::new(Verdict::Unmarked, "answered", last_line(&run.output)));
    Ok(Judged { verdict: Verdict::Unmarked, ..shown })
}
