//! Trying a student's whole program: against what the solution prints, or on a problem.

use super::criterion::Exercise;
use super::printout::{Compare, Printout};
use super::verdict::{Tried, Verdict};
use crate::check::{Case, Checker, Entry};
use crate::limits::Limit;
use crate::limits::assignment::PRINTED_BYTES;
use crate::limits::programs::{MOST_TIMEOUTS, TRANSCRIPT_BYTES, USUAL_SECONDS, WORK_PER_SECOND};
use crate::outcome::{Aspect, Attainment, Got, Judged, Obstacle, Reason, Trial};
use crate::running::{Launcher, Program, Run, Shown, Stop, hindrance_of, without_terminal_codes};
use crate::text::shortened;
use crate::work::Meter;

const LONGEST_LINE: usize = 400;

/// What one run showed.
#[derive(Default)]
pub struct Performance {
    pub printout: Printout,
    /// For each line that may be a question: how many were asked before it, and whether it was answered.
    pub asked: Vec<(usize, bool)>,
    /// Whether it printed anything after its first answer.
    pub responds: bool,
    transcript: String,
}

/// A line that is printed just before a bare `input()` may be its question.
pub fn perform(mut run: Run, typed: &str, compare: Compare, meter: &Meter) -> (Performance, Stop) {
    let (mut shown, mut questions, mut since) = (Performance::default(), 0, 0);
    let meter = meter.quietly(USUAL_SECONDS * WORK_PER_SECOND);
    let near_halves = run.machine.interpreter.watch_rounding();
    let stop = run.play(typed, PRINTED_BYTES, &meter, &mut |next| {
        if shown.transcript.len() < TRANSCRIPT_BYTES {
            next.transcribe(&mut shown.transcript);
        }
        shown.responds |=
            questions > 0 && matches!(next, Shown::Printed(more) if !more.trim().is_empty());
        let Printout { text, questions: lines, .. } = &mut shown.printout;
        match next {
            Shown::Printed(more) if compare == Compare::Exact => text.push_str(more),
            Shown::Printed(more) => text.push_str(&without_terminal_codes(more)),
            Shown::Asked(question, answer) => {
                let is_unfinished = text.len() > since && !text.ends_with('\n');
                if (is_unfinished || question.trim().is_empty()) && !text[since..].trim().is_empty()
                {
                    lines.push(text.trim_end().matches('\n').count());
                    shown.asked.push((questions, answer.is_some()));
                }
                if is_unfinished {
                    text.push('\n');
                }
                (questions, since) = (questions + 1, text.len());
            }
        }
    });
    shown.printout.near_halves = near_halves.take();
    (shown, stop)
}

impl Exercise {
    pub fn untried(&self) -> Tried {
        let trial = Trial {
            asked: self.typed.clone(),
            aspect: Aspect::Output,
            expected: self.prints.text.clone(),
            attainment: Attainment::Unmet,
            ..Trial::default()
        };
        Tried::new(trial, self.is_hidden)
    }
}

/// If it does not parse, the verdict says so.
fn start(program: &Program, verdict: &mut Verdict) -> Option<Run> {
    let error = match Run::new(program, Limit::VariableBytes) {
        Ok(run) => return Some(run),
        Err(error) => error,
    };
    verdict.reading.obstacle =
        Some(hindrance_of(&error).map_or(Obstacle::Syntax, Obstacle::NotRun));
    verdict.reading.syntax_error = Some(*error);
    None
}

pub fn try_exercises(
    exercises: &[Exercise],
    compare: Compare,
    program: &Program,
    meter: &Meter,
) -> Verdict {
    let mut verdict =
        Verdict { tried: exercises.iter().map(Exercise::untried).collect(), ..Verdict::default() };
    let Some(run) = start(program, &mut verdict) else { return verdict };
    let mut overruns = 0;
    for (exercise, tried) in exercises.iter().zip(&mut verdict.tried) {
        if overruns == MOST_TIMEOUTS {
            break;
        }
        let (Performance { printout, transcript, .. }, stop) =
            perform(run.clone(), &exercise.typed, compare, meter);
        overruns += usize::from(stop.is_out_of_time());
        let mut trial = Trial { printed: transcript, ..tried.trial.clone() };
        trial.got = match stop {
            Stop::Failed(error) => Got::Error(error),
            Stop::Flooded => Got::Flood,
            Stop::Finished | Stop::OutOfInput => {
                trial.difference = exercise.prints.difference(&printout, compare);
                trial.attainment = Attainment::of(trial.difference.is_none());
                Got::Value(printout.text)
            }
        };
        // One of our own limits is no fault of a program's.
        if matches!(&trial.got, Got::Error(error) if hindrance_of(error).is_some_and(|why| why.reason == Reason::Unsupported))
        {
            trial.attainment = Attainment::Unknown;
        }
        *tried = Tried::new(trial, exercise.is_hidden);
    }
    verdict
}

/// All that can be said without the teacher's file is whether it parses.
pub fn try_unseen(program: &Program) -> Verdict {
    let mut verdict = Verdict::default();
    verdict.reading.obstacle = Some(Obstacle::Concealed);
    if program.main.is_python() {
        start(program, &mut verdict);
    }
    verdict
}

fn trial_of(case: &Case, judged: Judged) -> Trial {
    Trial {
        asked: case.values.join("\n"),
        // A case without answers of its own is judged by its method, whose line says it all.
        aspect: if case.answers.is_empty() { Aspect::Value } else { Aspect::Output },
        expected: case.expected.clone(),
        attainment: judged.attainment(),
        got: Got::Judged(Judged { line: shortened(&judged.line, LONGEST_LINE), ..judged }),
        ..Trial::default()
    }
}

/// Each marked case, with the same finding.
pub fn everywhere(checker: &Checker, judged: &Judged) -> Vec<Tried> {
    let marked = checker.problem.cases.iter().filter(|case| case.is_marked);
    marked.map(|case| Tried::new(trial_of(case, judged.clone()), case.is_hidden)).collect()
}

pub fn try_problem(
    checker: &Checker,
    entry: Entry<'_>,
    launcher: Option<&dyn Launcher>,
    meter: &Meter,
) -> Verdict {
    let mut verdict = Verdict::default();
    match checker.examine(entry, launcher, meter) {
        Ok(examined) => {
            verdict.reading.transcript = examined.transcript;
            for (case, judged) in examined.cases {
                if case.is_marked {
                    verdict.tried.push(Tried::new(trial_of(case, judged), case.is_hidden));
                } else {
                    verdict.reading.unmarked.push(trial_of(case, judged));
                }
            }
        }
        Err(judged) => {
            let judged = Judged { line: shortened(&judged.line, LONGEST_LINE), ..judged };
            verdict.tried = everywhere(checker, &judged);
            verdict.reading.obstacle = Some(Obstacle::NotRun(judged));
            if entry.main.is_python() {
                start(entry.program, &mut verdict);
            }
        }
    }
    verdict
}
