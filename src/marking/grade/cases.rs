//! The mark for one program on one problem, of which each case is worth 1.

use super::findings::Findings;
use crate::marking::report::{CaseResult, Criterion, Facts, Mark};
use crate::marking::roster::Student;
use crate::outcome::{Aspect, Attainment, Got, Judged, Reason, Ruling, Status, Trial};
use crate::render::words::{listed, shortened};

/// What was handed in where no program was found.
fn instead(found: &Findings) -> String {
    match shortened(listed(&found.others, "and"), 200) {
        _ if !found.unread.is_empty() => "none among the files that could be read".to_owned(),
        names if names.is_empty() => "no file was handed in".to_owned(),
        names => format!("only {names}"),
    }
}

fn remark(case: &CaseResult) -> String {
    let (reason, line, input) =
        (case.judged.reason.in_words(), &case.judged.line, case.input_in_a_line());
    match case.judged.reason {
        Reason::Confined => format!("{reason}: {line}; if you trust it, try it with --unconfined"),
        Reason::IgnoredInput => format!("{reason}: it always prints \"{line}\""),
        _ if !case.is_typed => format!("{reason}: {line}"),
        Reason::Timeout | Reason::OutputFlood | Reason::NoOutput
            if case.judged.ruling == Ruling::Fail =>
        {
            format!("{reason} on {input}")
        }
        Reason::WrongAnswer | Reason::UnclearOutput | Reason::Crash | Reason::WantsMoreInput => {
            format!("{reason} on {input}: expected {}, got \"{line}\"", case.expected)
        }
        _ => format!("{reason}: {line}"),
    }
}

fn criterion(case: &CaseResult) -> Criterion {
    let (input, reason, attainment) =
        (case.input_in_a_line(), case.judged.reason.in_words(), case.judged.attainment());
    Criterion {
        name: if case.is_typed {
            format!("input {}", shortened(&input, 20))
        } else {
            input.clone()
        },
        is_named: true,
        worth: 1.0,
        attainment,
        share: f64::from(attainment == Attainment::Met),
        reason: format!(
            "input: {input}\nexpected: {}\n{reason}: {}",
            case.expected, case.judged.line
        ),
        shortfall: reason,
        ..Criterion::default()
    }
}

pub fn mark<'s>(student: &'s Student, found: &Findings) -> Mark<'s> {
    let goal = &found.best[0].assessed;
    let reading = &goal.reading;
    // The program may be another file, or may need one that could not be read.
    let is_in_doubt = reading.is_a_stand_in || !found.unread.is_empty();
    let result = |trial: &Trial| {
        let judged = match &trial.got {
            Got::Judged(judged) if judged.ruling == Ruling::Fail && is_in_doubt => {
                judged.clone().in_doubt()
            }
            Got::Judged(judged) if judged.reason != Reason::NoProgram => judged.clone(),
            _ => Judged::review(Reason::NoProgram, instead(found)),
        };
        let (input, expected) = (trial.asked.clone(), trial.expected.clone());
        CaseResult { input, expected, is_typed: trial.aspect == Aspect::Output, judged }
    };
    let (marked, unmarked): (Vec<CaseResult>, Vec<CaseResult>) =
        (goal.trials.iter().map(result).collect(), reading.unmarked.iter().map(result).collect());
    let first_with = |ruling| marked.iter().find(|case| case.judged.ruling == ruling);
    let (status, deciding) = match (first_with(Ruling::Fail), first_with(Ruling::Review)) {
        (Some(case), _) => (Status::Fail, Some(case)),
        (_, Some(case)) => (Status::Review, Some(case)),
        _ => (Status::Pass, None),
    };
    let facts = Facts::Check {
        file: reading.file.clone(),
        transcript: reading.transcript.clone(),
        reason: deciding.map_or(Reason::Right, |case| case.judged.reason),
        cases: [&marked[..], &unmarked].concat(),
    };
    let mut mark = Mark::new(student, status, marked.iter().map(criterion).collect(), facts);
    mark.add_up();
    mark.remarks.splice(0..0, deciding.map(remark));
    if status == Status::Fail && mark.earned.is_none() {
        let unclear = mark.criteria.iter().filter(|criterion| criterion.points().is_none());
        let unclear: Vec<&str> = unclear.map(|criterion| &*criterion.name).collect();
        mark.remarks
            .push(format!("not clear enough to be marked by the program: {}", unclear.join(", ")));
    }
    mark.remarks.extend(found.unread.iter().map(|(_, why)| why.clone()));
    if let Some(file) = &reading.file {
        if reading.is_a_stand_in {
            mark.remarks.push(format!("several files could be the program, and {file} was run"));
        }
        mark.account = format!("Program: {file}\n");
    }
    for case in &unmarked {
        let (input, reason) = (case.input_in_a_line(), case.judged.reason.in_words());
        mark.account += &format!("Not marked, input {input} ({reason}): {}\n", case.judged.line);
    }
    mark.account += &reading.transcript;
    mark
}
