//! Words for a student's function that gave no value when it was marked.

use super::{Explanation, did_you_mean, explain};
use crate::interpreter::{EvalError, FailedCall, Outside};
use crate::limits::Limit;
use crate::outcome::{Cause, Got, Trial};
use crate::render::goals;
use crate::render::words::code;
use crate::work::Halt;

const ENDLESS: &str = "look for a loop that never ends, or that has far more passes than it needs";

pub fn not_alone(outside: &Outside) -> Explanation {
    match outside {
        Outside::Variable { name, suggestion } => Explanation::new(
            format!(
                "it reads {}, which is not set inside the function, and a marked function cannot use a variable from outside",
                code(name)
            ),
            did_you_mean(suggestion.as_ref(), "set it inside the function"),
        ),
        Outside::Skipped { name, line } => Explanation::new(
            format!(
                "it reads {}, and line {line}, which sets that, could not be run alone",
                code(name)
            ),
            "give the value to the function as a parameter",
        ),
        Outside::Command(word) => Explanation::new(
            format!(
                "it uses Fairground's {}, and a marked function must work its answer out by itself",
                code(word)
            ),
            "write the steps with loops, `if` and arithmetic",
        ),
        Outside::Input => Explanation::new(
            "it asks for `input`, and nobody is there to answer when it is marked",
            "use the function's parameters, and ask outside the function",
        ),
    }
}

pub fn failed_call(FailedCall { call, stopped_in, error }: &FailedCall) -> Explanation {
    let call = code(call);
    if let EvalError::Halt(Halt::OutOfWork) | EvalError::Limit(Limit::LoopPasses) = error {
        return Explanation::new(
            format!("{call} was still running when the goal's time was up"),
            ENDLESS,
        );
    }
    let Explanation { message, help } = explain(&error.clone().into());
    let place = stopped_in.as_ref().map(|(function, place)| {
        let (number, line) = place.source.line_at(place.span.range().start);
        let line = place.source.text.get(line).unwrap_or_default().trim();
        let within = match place.source.file_name() {
            "" => code(function.as_str()),
            file => file.to_owned(),
        };
        format!(" at line {number} of {within} ({})", code(line))
    });
    Explanation::new(format!("{call} stopped{}: {message}", place.unwrap_or_default()), help)
}

pub fn failed_solution(Trial { asked, expected, got, .. }: &Trial) -> Explanation {
    let why = match got {
        Got::Error(error) => explain(&error.cause).message,
        got => {
            format!("{} gives {}, and not {}", code(asked), code(goals::got(got)), code(expected))
        }
    };
    Explanation::new(
        format!("the solution does not meet this condition: {why}"),
        "mend the condition or the solution",
    )
}

/// For a program that was marked, in which too much work is an endless loop.
pub fn in_a_run(cause: &Cause) -> Explanation {
    match cause {
        Cause::Halt(Halt::OutOfWork) => {
            Explanation::new("it was still running when its time was up", ENDLESS)
        }
        cause => explain(cause),
    }
}

pub fn stopped_solution(typed: &str, cause: &Cause) -> Explanation {
    let Explanation { message, help } = in_a_run(cause);
    Explanation::new(
        format!("with {} typed, the solution stops: {message}", goals::typed(typed)),
        help,
    )
}
