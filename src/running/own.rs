//! Running Python on our own machine, where there is nothing to install or confine.

use std::cell::Cell;

use super::{End, Execution, Run, Runner, Shown, Stop, Typing, lacking, without_terminal_codes};
use crate::interpreter::{EvalError, Mistake};
use crate::language::SyntaxFault;
use crate::limits::Limit;
use crate::limits::programs::{KEPT_BYTES, TRANSCRIPT_BYTES, WORK_PER_SECOND};
use crate::outcome::{Cause, Error, Judged, Reason};
use crate::render::errors::explain;
use crate::work::Meter;

pub struct OwnRunner<'a> {
    unstarted: Run,
    most_bytes: u64,
    meter: &'a Meter,
    runs: Cell<u64>,
    work: Cell<u64>,
}

/// An error on one line, as Python would end its report.
pub fn error_line(error: &Error) -> String {
    let said = match &error.cause {
        Cause::Eval(cause) => match &**cause {
            EvalError::Exception(raised) if !raised.message.is_empty() => {
                format!("{}: {}", raised.class, raised.message)
            }
            _ => explain(&error.cause).message,
        },
        cause => explain(cause).message,
    };
    format!("{said} (line {} of {})", error.place.line(), error.place.source.file_name())
}

/// A reason for review, if Python itself might not have met this error.
pub fn hindrance_of(error: &Error) -> Option<Judged> {
    let reason = match &error.cause {
        cause if matches!(cause.mistake(), Some(Mistake::UnknownModule { .. })) => {
            Reason::NeedsALibrary
        }
        Cause::Eval(cause) if lacking(cause).is_some() => Reason::Unsupported,
        Cause::Syntax(syntax) if matches!(syntax.fault, SyntaxFault::Limit(_)) => {
            Reason::Unsupported
        }
        Cause::Limit(Limit::VariableBytes | Limit::ObjectBytes | Limit::StepWork) => return None,
        Cause::Limit(_) => Reason::Unsupported,
        _ => return None,
    };
    Some(Judged::review(reason, error_line(error)))
}

/// Drops the middle of a long output.
fn keep_both_ends(output: &mut String) {
    let kept = KEPT_BYTES as usize;
    if output.len() > 2 * kept {
        let middle =
            output.ceil_char_boundary(kept)..output.ceil_char_boundary(output.len() - kept);
        output.replace_range(middle, "\n...\n");
    }
}

impl<'a> OwnRunner<'a> {
    pub fn new(unstarted: Run, most_bytes: u64, meter: &'a Meter) -> Self {
        Self { unstarted, most_bytes, meter, runs: Cell::new(0), work: Cell::new(0) }
    }
}

impl Runner for OwnRunner<'_> {
    fn run(&self, input: &str, _: Typing, seconds: u64) -> Execution {
        let (mut run, meter) =
            (self.unstarted.clone(), self.meter.quietly(seconds * WORK_PER_SECOND));
        run.machine.vary(self.runs.replace(self.runs.get() + 1));
        let (mut output, mut transcript) = (String::new(), String::new());
        let stop = run.play(input, self.most_bytes as usize, &meter, &mut |shown| {
            if transcript.len() < TRANSCRIPT_BYTES {
                shown.transcribe(&mut transcript);
            }
            match shown {
                Shown::Printed(text) => output.push_str(text),
                Shown::Asked(question, _) => {
                    // As through a pipe, unless the question would run together with what follows.
                    output.push_str(question);
                    if output.ends_with(char::is_alphanumeric) {
                        output.push('\n');
                    }
                }
            }
            if output.len() > 8 * KEPT_BYTES as usize {
                keep_both_ends(&mut output);
            }
        });
        self.work.set(self.work.get().saturating_add(meter.spent()));
        keep_both_ends(&mut output);
        transcript.truncate(transcript.floor_char_boundary(TRANSCRIPT_BYTES));
        let (end, hindrance) = match stop {
            _ if stop.is_out_of_time() => (End::TimedOut, None),
            Stop::Finished => (End::Finished, None),
            Stop::OutOfInput => (End::OutOfInput, None),
            Stop::Flooded => (End::Flooded, None),
            Stop::Failed(error) => (End::Crashed(error_line(&error)), hindrance_of(&error)),
        };
        Execution {
            output: without_terminal_codes(&output),
            transcript: without_terminal_codes(&transcript),
            asked: Vec::new(),
            has_looped: run.has_looped(),
            end,
            hindrance,
        }
    }

    fn seconds_taken(&self) -> u64 {
        self.work.get() / WORK_PER_SECOND
    }
}
