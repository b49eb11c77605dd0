//! `fairground replay`.

use std::io::{self, BufRead, BufReader};

use serde_json::json;

use super::args::ReplayArgs;
use super::uploads::Uploads;
use super::{ExitStatus, Finished, wrong_call};
use crate::marking::grade;
use crate::marking::roster::{Context, Roster};
use crate::render::words::{code, listed, shortened};
use crate::render::{self, Role};
use crate::replay::{TestScript, if_a_recording, replay, show_step};
use crate::system::{Console, files, monitor};
use crate::text::has_extension;
use crate::text::json_line;
use crate::work::Meter;

pub fn run(args: &ReplayArgs, console: &mut Console) -> Finished {
    if let Some(student) = &args.student {
        return of_student(args, student, console);
    }
    if args.file.is_dir() || has_extension(&args.file, "zip") {
        let path = args.file.display();
        return Err(wrong_call(
            format!("{path} holds several files, and is no recording itself"),
            format!(
                "`fairground replay {path} --student ID` shows one student's games, and `fairground grade {path}` lists the students"
            ),
        ));
    }
    show(BufReader::new(files::open(&args.file)?), args, console)
}

fn of_student(args: &ReplayArgs, wanted: &str, console: &mut Console) -> Finished {
    let setting = Context { system: args.from, ..Context::default() };
    let uploads = Uploads::find(std::slice::from_ref(&args.file), &|_| false)?;
    let roster = Roster::gather(&uploads.all, setting)?;
    let titles = |found: &mut dyn Iterator<Item = usize>| {
        shortened(listed(found.map(|index| roster.students[index].title()), "or"), 600)
    };
    let student = match roster.find(wanted)[..] {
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
    let (recordings, mut results) =
        (grade::recordings_of(student, &Meter::unlimited(monitor::silent())), Vec::new());
    student.each_file(&mut |name, content| {
        if let Ok(Some(recording)) = content.and_then(if_a_recording)
            && recordings.iter().any(|known| known == name)
        {
            if !args.as_script {
                console.remark(|page| page.heading(format!("{}: {name}", student.title())));
            }
            results.push(show(recording, args, console));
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
    let statuses = results.into_iter().collect::<Result<Vec<ExitStatus>, _>>()?;
    Ok(statuses.into_iter().max().unwrap_or(ExitStatus::Failure))
}

fn as_script(file: impl BufRead, console: &mut Console) -> Finished {
    let mut script = TestScript::default();
    let replayed = replay(file, Meter::unlimited(monitor::with_progress()), &mut |step| {
        step.outcome.iter().for_each(|outcome| script.add(&step.input, outcome))
    });
    replayed.check_not_halted()?;
    match (&replayed.finding, &replayed.session) {
        (None, Some(session)) => {
            let text = script.text(&session.header);
            console.report(
                || json_line(&json!({ "kind": "script", "text": text })),
                |page| page.block(text.trim_end()),
            );
            console.complain(|page| {
                script
                    .needs(&session.header)
                    .into_iter()
                    .for_each(|need| page.hang(Role::Faint.of("note: "), need))
            });
            Ok(ExitStatus::Success)
        }
        _ => {
            console.complain(|page| replayed.show_verdict(page));
            Ok(ExitStatus::Failure)
        }
    }
}

fn show(file: impl BufRead, args: &ReplayArgs, console: &mut Console) -> Finished {
    if args.as_script {
        return as_script(file, console);
    }
    let mut steps = args.step;
    if steps {
        console.complain(|page| {
            page.say(Role::Faint.of("Enter shows the next command, and q the rest at once."))
        });
    }
    let replayed = replay(file, Meter::unlimited(monitor::with_progress()), &mut |step| {
        let json = || step.outcome.as_deref().map(render::json).unwrap_or_default();
        console.report(json, |page| show_step(page, &step));
        if steps {
            let mut answer = String::new();
            console.flush();
            steps = matches!(monitor::abruptly(|| io::stdin().read_line(&mut answer)), Ok(1..))
                && !answer.trim().eq_ignore_ascii_case("q");
        }
    });
    replayed.check_not_halted()?;
    console.report(|| json_line(&replayed.verdict()), |page| replayed.show_ending(page));
    Ok(if replayed.finding.is_some() { ExitStatus::Failure } else { ExitStatus::Success })
}
