//! `fairground story lint` and `fairground story map`.

use std::sync::Arc;

use serde_json::json;

use super::{Abort, ExitStatus, Finished, args};
use crate::games::adventure::Story;
use crate::games::adventure::lint::lint;
use crate::limits::Limit;
use crate::outcome::Error;
use crate::render::story;
use crate::system::{Console, files, monitor};
use crate::text::json_line;

pub fn run(args: &args::StoryArgs, console: &mut Console) -> Finished {
    let (args::StoryArgs::Lint { file } | args::StoryArgs::Map { file }) = args;
    let story = match file {
        None => Story::built_in(),
        Some(path) => {
            let read = Story::read_draft(files::read(path, Limit::DataFileBytes)?);
            Arc::new(read.map_err(|error| {
                Abort::Errors(vec![Error::unplaced(error)], ExitStatus::Failure)
            })?)
        }
    };
    if let args::StoryArgs::Map { .. } = args {
        if story.links().iter().any(|(_, _, link)| link.target.is_none()) {
            console.complain(|page| page.warn("some links lead nowhere; `story lint` says where."));
        }
        let chart = story::map(&story);
        console.report(
            || json_line(&json!({ "kind": "map", "text": chart })),
            |page| chart.lines().for_each(|line| page.verbatim(line)),
        );
        return Ok(ExitStatus::Success);
    }
    let report = monitor::abruptly(|| lint(&story));
    let findings = report.findings.iter().map(|finding| {
        let (problem, message) = story::problem(finding);
        json!({
            "problem": problem,
            "subject": finding.subject,
            "message": message,
            "line": finding.place.line(),
            "path": story::path(finding),
        })
    });
    let facts = json!({
        "kind": "lint",
        "states": report.states,
        "complete": report.complete,
        "findings": findings.collect::<Vec<_>>(),
    });
    console.report(|| json_line(&facts), |page| story::report(page, &story, &report));
    Ok(if report.findings.is_empty() && report.complete {
        ExitStatus::Success
    } else {
        ExitStatus::Failure
    })
}
