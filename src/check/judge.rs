//! Running a program on its cases, and deciding each one.

use super::answers::{self, Found, Reading, last_line, last_lines};
use super::manners::Typist;
use super::problem::{Case, Form, Problem};
use crate::limits::programs::MOST_TIMEOUTS;
use crate::outcome::{Judged, Reason, Ruling};
use crate::running::{End, Execution};

const WAITED: &str =
    "it sleeps or waits, or the computer is busy; a longer --timeout may settle it";
const NO_LOOP: &str = "its answer is right, but it ran no loop, so the answer may be typed in";
/// How Python and Java say that a line is not in the form that the program wants.
const MISREADINGS: [&str; 5] =
    ["invalid literal", "values to unpack", "InputMismatch", "NumberFormat", "could not convert"];

/// What went wrong with the run itself, if anything did.
pub fn trouble(run: &Execution) -> Option<Judged> {
    let (first, last) = (run.output.lines().next().unwrap_or_default(), last_line(&run.output));
    let own = match &run.end {
        End::Finished => return None,
        End::TimedOut => Judged::fail(Reason::Timeout, last),
        End::Waited => Judged::review(Reason::Timeout, WAITED),
        End::KeptAsking => Judged::review(Reason::WantsMoreInput, first),
        End::OutOfInput => Judged::review(Reason::WantsMoreInput, last),
        End::Flooded => Judged::fail(Reason::OutputFlood, first),
        End::Crashed(error) => Judged::fail(Reason::Crash, error),
    };
    Some(run.hindrance.clone().unwrap_or(own))
}

/// One finding for each case. The last case is an ordinary one, on which the manner is found.
pub fn marked<'a>(
    problem: &Problem,
    typist: Typist<'a>,
    cases: &[&Case],
) -> (Typist<'a>, Vec<Judged>) {
    let Some((ordinary, others)) = cases.split_last() else { return (typist, Vec::new()) };
    let is_right = |run: &Execution| {
        answers::read(problem, &[(ordinary, &run.output)])[0].found == Found::Right
    };
    let (typist, last_run) = typist.find_manner(&ordinary.values, &is_right);
    let mut runs: Vec<Execution> = Vec::new();
    for case in others {
        let always_hangs = runs.len() + 1 >= MOST_TIMEOUTS
            && runs.iter().chain([&last_run]).all(|run| run.end.is_overdue());
        runs.push(if always_hangs { last_run.clone() } else { typist.run(&case.values) });
    }
    runs.push(last_run);
    let mut judged = decide(problem, cases, &runs);
    let is_misread =
        |judged: &Judged| matches!(judged.reason, Reason::WrongAnswer | Reason::UnclearOutput);
    if judged.iter().any(is_misread) {
        part_prompts(&mut runs, &typist.run_slowly(&ordinary.values).asked);
        judged = decide(problem, cases, &runs);
    }
    (typist, judged)
}

/// At a keyboard, Enter parts a prompt from what follows. Through a pipe they may run together.
fn part_prompts(runs: &mut [Execution], asked: &[String]) {
    for prompt in asked.iter().rev().filter(|prompt| prompt.ends_with(char::is_alphanumeric)) {
        let asking = runs.iter_mut().filter(|run| run.output.starts_with(prompt));
        asking.for_each(|run| run.output.insert(prompt.len(), '\n'));
    }
}

/// What all the runs say together.
struct Overview {
    outputs_differ: bool,
    never_changes: bool,
    wants_another_form: bool,
    is_always_right: bool,
    is_ever_right: bool,
    is_ever_wrong: bool,
    is_a_word: bool,
    /// Whether one fixed answer is all that the problem asks for.
    has_one_answer: bool,
}

fn decide(problem: &Problem, cases: &[&Case], runs: &[Execution]) -> Vec<Judged> {
    let outputs: Vec<(&Case, &str)> =
        cases.iter().zip(runs).map(|(&case, run)| (case, run.output.as_str())).collect();
    let readings = answers::read(problem, &outputs);
    let count = |found| readings.iter().filter(|reading| reading.found == found).count();
    let has = |form| problem.answers.iter().any(|answer| answer.form == form);
    let outputs_differ = runs.iter().any(|run| run.output != runs[0].output);
    let misreads = |run: &Execution| match &run.end {
        End::Crashed(error) => MISREADINGS.iter().any(|sign| error.contains(sign)),
        _ => false,
    };
    let overview = Overview {
        outputs_differ,
        never_changes: runs.len() > 2
            && !outputs_differ
            && runs.iter().all(|run| run.end == End::Finished),
        wants_another_form: runs.iter().all(misreads),
        is_always_right: count(Found::Right) == runs.len(),
        is_ever_right: count(Found::Right) > 0,
        is_ever_wrong: count(Found::Wrong) > 0,
        is_a_word: has(Form::Word),
        has_one_answer: matches!(cases, [only] if only.values.is_empty() || has(Form::Count)),
    };
    let judge = |(reading, run): (&Reading, &Execution)| {
        let judged = match trouble(run) {
            Some(trouble) => overview.after_trouble(reading, trouble),
            None if overview.never_changes => overview.of_fixed_output(reading, run),
            None => overview.of_clean_run(reading, run),
        };
        run.hindrance.clone().filter(|_| judged.ruling != Ruling::Pass).unwrap_or(judged)
    };
    readings.iter().zip(runs).map(judge).collect()
}

impl Overview {
    fn after_trouble(&self, Reading { found, line }: &Reading, trouble: Judged) -> Judged {
        let only_asks_on = trouble.reason == Reason::WantsMoreInput;
        match found {
            Found::Right if only_asks_on && self.outputs_differ => Judged::pass(line),
            // Right on every input, and then trouble: at a keyboard it may be waiting for the next.
            _ if self.wants_another_form || self.is_always_right => trouble.in_doubt(),
            Found::Wrong if only_asks_on && self.is_ever_right => {
                Judged::fail(Reason::WrongAnswer, line)
            }
            _ => trouble,
        }
    }

    fn of_fixed_output(&self, Reading { line, .. }: &Reading, run: &Execution) -> Judged {
        let shows_an_answer = self.is_ever_right || self.is_ever_wrong || self.is_a_word;
        if run.output.trim().is_empty() {
            Judged::fail(Reason::NoOutput, "")
        } else if !shows_an_answer || run.output.to_lowercase().contains("usage") {
            Judged::review(Reason::UnclearOutput, last_lines(&run.output))
        } else if self.is_a_word || line.contains(|digit: char| digit.is_ascii_digit()) {
            Judged::fail(Reason::IgnoredInput, line)
        } else {
            Judged::fail(Reason::WrongAnswer, line)
        }
    }

    fn of_clean_run(&self, Reading { found, line }: &Reading, run: &Execution) -> Judged {
        match found {
            Found::Right if self.has_one_answer && !run.has_looped => {
                Judged::review(Reason::NotWorkedOut, NO_LOOP)
            }
            Found::Right => Judged::pass(line),
            Found::Wrong => Judged::fail(Reason::WrongAnswer, line),
            Found::Nothing if self.is_ever_right => Judged::fail(Reason::WrongAnswer, line),
            Found::Nothing | Found::Unclear => {
                Judged::review(Reason::UnclearOutput, last_lines(&run.output))
            }
        }
    }
}

/// Shows what the program does with input that the assignment does not define.
pub fn unmarked(typist: Typist<'_>, case: &Case) -> Judged {
    let run = typist.hurried().run(&case.values);
    let answered = || Judged::review(Reason::Answered, last_line(&run.output));
    Judged { ruling: Ruling::Unmarked, ..trouble(&run).unwrap_or_else(answered) }
}
