//! `fairground replay`.

use std::io::{self, BufRead, BufReader};

use super::args::Replay;
use super::{Finished, Status, wrong_call};
use crate::limits::Limit;
use crate::marking::roster::{Roster, Setting};
use crate::render::words::{code, listed, shortened};
use crate::render::{self, Role};
use crate::replay::{Fault, Finding, if_a_recording, replay};
use crate::system::{Console, files, monitor};
use crate::text::json_line;
use crate::work::Meter;

const LONGEST_INPUT: usize = 200;

pub fn run(args: &Replay, console: &mut Console) -> Finished {
    if let Some(student) = &args.student {
        return of_student(args, student, console);
    }
    if args.file.is_dir() || files::has_extension(&args.file, "zip") {
        let path = args.file.display();
        return Err(wrong_call(
            format!("{path} holds several files, and is no recording itself"),
            format!(
                "`fairground replay {path} --student ID` shows one student's games, and `fairground grade {path}` lists the students"
            ),
        ));
    }
    show(BufReader::new(files::open(&args.file)?), args.step, console)
}

fn of_student(args: &Replay, wanted: &str, console: &mut Console) -> Finished {
    let setting = Setting { gradebook: None, system: args.from, only: None, is_ours: &|_| false };
    let roster = Roster::gather(std::slice::from_ref(&args.file), setting)?;
    let titles = |found: &mut dyn Iterator<Item = usize>| {
        shortened(listed(found.map(|index| roster.students[index].title()), "or"), 600)
    };
    let student = match roster.find(wanted, None)[..] {
        [index] => &roster.students[index],
        [] => {
            return Err(wrong_call(
                format!("no student there is called {}", code(wanted)),
                format!("try {}", titles(&mut (0..roster.students.len()))),
            ));
        }
        ref several => {
            return Err(wrong_call(
                format!("{} could be {}", code(wanted), titles(&mut several.iter().copied())),
                "give the number in brackets",
            ));
        }
    };
    // A first, silent pass tells an essay that quotes a recording from the recording.
    let (mut is_essay, allowance) =
        (Vec::new(), || Meter::new(monitor::silent(), Limit::GradedWork.max()));
    student.each_file(&mut |name, content| {
        let replayed = content
            .and_then(if_a_recording)
            .ok()
            .flatten()
            .map(|recording| replay(recording, allowance(), &mut |_, _| {}));
        is_essay.push(
            replayed.map(|replayed| {
                replayed.finding.is_some_and(|finding| finding.may_be_an_essay(name))
            }),
        );
    });
    let (has_a_recording, mut is_essay, mut results) =
        (is_essay.contains(&Some(false)), is_essay.into_iter(), Vec::new());
    student.each_file(&mut |name, content| {
        let is_skipped = is_essay.next().flatten() == Some(true) && has_a_recording;
        if let (Ok(Some(recording)), false) = (content.and_then(if_a_recording), is_skipped) {
            console.remark(|page| page.heading(format!("{}: {name}", student.title())));
            results.push(show(recording, args.step, console));
        }
    });
    if results.is_empty() {
        console.complain(|page| {
            page.hang(
                Role::Bad.of("error: "),
                format!("{} handed in no recording", student.title()),
            )
        });
    }
    Ok(results
        .into_iter()
        .collect::<Result<Vec<Status>, _>>()?
        .into_iter()
        .max()
        .unwrap_or(Status::Failure))
}

fn show(file: impl BufRead, mut steps: bool, console: &mut Console) -> Finished {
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
