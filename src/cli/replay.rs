//! `fairground replay`.

use std::io::{self, BufReader};

use super::args::Replay;
use super::{Finished, Status};
use crate::render::words::shortened;
use crate::render::{self, Role};
use crate::replay::{Fault, Finding, replay};
use crate::system::{Console, files, monitor};
use crate::text::json_line;
use crate::work::Meter;

const LONGEST_INPUT: usize = 200;

pub fn run(args: &Replay, console: &mut Console) -> Finished {
    let file = BufReader::new(files::open(&args.file)?);
    let mut steps = args.step;
    if steps {
        console.complain(|page| {
            page.say(Role::Faint.of("Enter shows the next command, and q the rest at once."))
        });
    }
    let replayed =
        replay(file, Meter::unlimited(monitor::with_progress()), &mut |input, outcome| {
            console.report(
                || render::json(outcome),
                |page| {
                    page.say(Role::Command.of(format!("> {}", shortened(input, LONGEST_INPUT))));
                    render::outcome(page, outcome);
                },
            );
            if steps {
                let mut answer = String::new();
                console.flush();
                steps = matches!(monitor::abruptly(|| io::stdin().read_line(&mut answer)), Ok(1..))
                    && !answer.trim().eq_ignore_ascii_case("q");
            }
        });
    if let Some(Finding { fault: Fault::Halt(halt), .. }) = replayed.finding {
        return Err(halt.into());
    }
    console.report(
        || json_line(&replayed.verdict()),
        |page| {
            page.verbatim("");
            replayed.show_verdict(page);
        },
    );
    Ok(if replayed.finding.is_some() { Status::Failure } else { Status::Success })
}
