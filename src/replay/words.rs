//! A replay's verdict in words. It says "consistent", never "authentic".

use std::path::Path;

use serde_json::{Value as Json, json};

use super::{Difference, Finding, Replay, ReplayFault, Step};
use crate::games::multiplier::Rules;
use crate::outcome::{Cause, FileFault, Status};
use crate::render::errors::{Explanation, explain};
use crate::render::words::{code, counted, number, shortened, some_of};
use crate::render::{Page, Role, styled};

const LONGEST_INPUT: usize = 200;
const LONGEST_VALUE: usize = 120;

impl Difference {
    fn describe(&self) -> String {
        let short = |value: &Json| shortened(value, LONGEST_VALUE);
        let recorded = self
            .recorded
            .as_ref()
            .map_or("missing".to_owned(), |value| format!("recorded as {}", short(value)));
        format!("{} is {recorded} but should be {}", code(&self.fact), short(&self.right))
    }
}

impl Finding {
    pub fn describe(&self) -> String {
        let line = self.line;
        match &self.fault {
            ReplayFault::Mismatch { input, differences } => {
                let differences: Vec<String> =
                    differences.iter().map(Difference::describe).collect();
                format!("line {line}, {}: {}", code(input), differences.join("; "))
            }
            ReplayFault::Refused { input, cause } => format!(
                "line {line}, {}, cannot be played: {}",
                code(input),
                explain(cause).message
            ),
            ReplayFault::NotARecording => {
                "it does not start with a recording's first line; one is made with `record FILE`"
                    .into()
            }
            ReplayFault::NotText(error) => {
                explain(&FileFault::NotText(*error).at("the file".as_ref()).into()).in_one_line()
            }
            ReplayFault::LaterVersion => {
                "its format version is not one that this release reads; a later release may".into()
            }
            ReplayFault::Damaged(detail) => {
                format!("line {line} is damaged: {}", shortened(detail, LONGEST_VALUE))
            }
            ReplayFault::NotACommand(input) => format!(
                "line {line} holds {}, which is not a command that is ever recorded",
                code(input)
            ),
            ReplayFault::TooLarge(limit) => {
                format!("at line {line}, {}", explain(&Cause::Limit(*limit)).message)
            }
            ReplayFault::Halt(halt) => {
                format!("at line {line}, {}", explain(&Cause::Halt(*halt)).message)
            }
        }
    }
}

/// One line of a replay, as it was typed and shown.
pub fn show_step(page: &mut Page, Step { input, outcome }: &Step) {
    match outcome {
        Some(outcome) => {
            page.say(Role::Command.of(format!("> {}", shortened(input, LONGEST_INPUT))));
            crate::render::outcome(page, outcome);
        }
        None => page.block(&format!("> {}", input.replace('\n', "\n  "))),
    }
}

impl Replay {
    pub fn verdict(&self) -> Json {
        json!({
            "kind": "verdict",
            "status": self.finding.as_ref().map_or(Status::Consistent, Finding::status),
            "line": self.finding.as_ref().map(|finding| finding.line),
            "given": self.summary.given,
            "given_lines": self.summary.given_lines,
            "seeds": self.summary.seeds,
            "commands": self.summary.lines.len(),
            "functions": self.session.as_ref().map(|session| session.library.functions()).unwrap_or_default(),
            "files": self.session.iter().flat_map(|session| session.library.files()).map(|file| &file.code.name).collect::<Vec<_>>(),
            "torn_line": self.torn,
            "message": self.finding.as_ref().map(Finding::describe),
        })
    }

    /// Why the recording in `path` cannot be resumed, or what is lost if it is.
    pub fn show_obstacles(&self, path: &Path, page: &mut Page) {
        if let Some(finding) = &self.finding {
            Explanation::new(
                format!("{} cannot be resumed: {}", path.display(), finding.describe()),
                "",
            )
            .show(page);
        } else if let Some(line) = self.torn {
            page.warn(format!("line {line} of the recording was cut off, and is dropped."));
        }
    }

    /// The verdict, under the last step.
    pub fn show_ending(&self, page: &mut Page) {
        page.verbatim("");
        self.show_verdict(page);
    }

    pub fn show_verdict(&self, page: &mut Page) {
        let commands = counted(self.summary.lines.len(), "command");
        page.say(match &self.finding {
            None => styled![
                Role::Good.of("Consistent"),
                format!(" with the rules and the seed: {commands}.")
            ],
            Some(finding) if finding.status() == Status::Mismatch => {
                styled![Role::Bad.of("Mismatch"), format!(" at {}.", finding.describe())]
            }
            Some(finding) => {
                styled![Role::Bad.of("Unreadable:"), format!(" {}.", finding.describe())]
            }
        });
        let Some(session) = &self.session else { return };
        let (summary, mut notes) = (&self.summary, Vec::new());
        notes.extend(session.header.player.as_ref().map(|player| {
            format!("The player gave the name {}.", shortened(player, LONGEST_VALUE))
        }));
        let functions = session.library.functions();
        if !functions.is_empty() {
            notes.push(format!("Functions written: {}.", some_of(functions.iter().map(code))));
        }
        let files: Vec<&str> = session.library.files().map(|file| &*file.code.name).collect();
        if !files.is_empty() {
            notes.push(format!("Files: {}.", some_of(files.iter().map(code))));
        }
        if !summary.seeds.is_empty() {
            notes.push(format!(
                "Seeds used: {}.",
                some_of(summary.seeds.iter().map(|seed| seed.as_str()))
            ));
        }
        if !summary.finals.is_empty() {
            notes.push(format!(
                "Finished Multiplier games ended with {}.",
                some_of(summary.finals.iter().map(number))
            ));
        }
        notes.push(match summary.given_lines.len() {
            0 => "No dice were given by hand.".to_owned(),
            lines => format!(
                "Dice were given by hand or loaded, or a scene jumped to, on line{} {}.",
                if lines == 1 { "" } else { "s" },
                some_of(summary.given_lines.iter())
            ),
        });
        if session.header.rules != Rules::built_in() {
            notes.push("It was played under house rules, not the built-in ones.".into());
        }
        notes.extend(
            self.torn.map(|line| {
                format!("Line {line} was cut off while it was written, and is skipped.")
            }),
        );
        notes.into_iter().for_each(|note| page.hang("  ", note));
    }
}
