//! Running a student's program for the teacher, who types its input.

use super::viewing::in_lines;
use crate::limits::Limit;
use crate::limits::page::MOST_SHOWN_BYTES;
use crate::limits::programs::{USUAL_SECONDS, WORK_PER_SECOND};
use crate::render::{Role, errors};
use crate::running::{Program, Run, Shown, Stop, without_terminal_codes};
use crate::web::protocol::TeacherReply;
use crate::web::transcript::lines_of;
use crate::work::Meter;

/// Each typed line starts it again, so nothing is kept between two requests.
pub fn run(program: &Program, typed: &[String], dice: u32, meter: &Meter) -> TeacherReply {
    let input: String = typed.iter().flat_map(|line| [line, "\n"]).collect();
    let (meter, mut pieces) = (meter.quietly(USUAL_SECONDS * WORK_PER_SECOND), Vec::new());
    let mut show = |shown: Shown<'_>| match shown {
        Shown::Printed(text) => pieces.push((Role::Plain, without_terminal_codes(text))),
        Shown::Asked(question, answer) => {
            pieces.push((Role::Plain, without_terminal_codes(question)));
            pieces.extend(answer.map(|line| (Role::Command, format!("{line}\n"))));
        }
    };
    let stop = match Run::new(program, Limit::VariableBytes) {
        Ok(mut run) => {
            run.machine.vary(dice.into());
            run.play(&input, MOST_SHOWN_BYTES, &meter, &mut show)
        }
        Err(error) => Stop::Failed(error),
    };
    let ending = lines_of(|page| match &stop {
        Stop::OutOfInput => {}
        Stop::Finished => page.say(Role::Faint.of("The program has ended.")),
        Stop::Flooded => page.warn("it printed more than is shown here, and was stopped."),
        _ if stop.is_out_of_time() => page.warn("it was still running when its time was up."),
        Stop::Failed(error) => errors::show(page, error),
    });
    let mut screen = in_lines(pieces);
    screen.extend(ending);
    TeacherReply::Run { screen, is_asking: matches!(stop, Stop::OutOfInput) }
}
