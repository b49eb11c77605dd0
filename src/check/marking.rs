//! From a program's cases to its mark, in the form that `grade` also reports.

use serde_json::json;

use super::cases::Case;
use super::judge::{Judged, Verdict};
use super::problem::{Method, Problem};
use crate::marking::report::{Attainment, Criterion, Mark};
use crate::marking::roster::Student;
use crate::render::words::shortened;
use crate::render::{Page, Role, Table, styled};

const LONGEST_LINE: usize = 400;

#[derive(Default)]
pub struct Examined {
    pub file: Option<String>,
    /// Whether another of the student's files was as likely to be the program.
    pub is_a_guess: bool,
    /// Files that could not be read, each with why. The program may need one, or be one.
    pub unread: Vec<String>,
    pub missing_tool: Option<&'static str>,
    pub transcript: String,
    /// In the order of the cases. Unmarked ones that were not run are missing from the end.
    pub judged: Vec<Judged>,
}

impl Verdict {
    fn word(self) -> &'static str {
        ["pass", "review", "fail", "unmarked"][self as usize]
    }
}

fn input_of(case: &Case) -> String {
    case.values.join(" ")
}

pub fn mark<'s>(student: &'s Student, problem: &Problem, mut examined: Examined) -> Mark<'s> {
    for judged in &mut examined.judged {
        judged.line = shortened(&judged.line, LONGEST_LINE);
        if (examined.is_a_guess || !examined.unread.is_empty()) && judged.verdict == Verdict::Fail {
            judged.verdict = Verdict::Review;
        }
    }
    let results: Vec<(&Case, &Judged)> = problem.cases.iter().zip(&examined.judged).collect();
    let first_with =
        |verdict: Verdict| results.iter().find(|(_, judged)| judged.verdict == verdict);
    let deciding = first_with(Verdict::Fail).or(first_with(Verdict::Review));
    let verdict = deciding.map_or(Verdict::Pass, |(_, judged)| judged.verdict);

    let criteria =
        results.iter().filter(|(case, _)| case.is_marked).map(|(case, judged)| Criterion {
            name: if problem.method == Method::Multiplier {
                input_of(case)
            } else {
                format!("input {}", shortened(input_of(case), 20))
            },
            is_named: true,
            assessed: None,
            working: String::new(),
            shortfall: judged.reason.replace('_', " "),
            worth: 1.0,
            attainment: match judged.verdict {
                Verdict::Pass => Attainment::Met,
                Verdict::Fail => Attainment::Unmet,
                Verdict::Review | Verdict::Unmarked => Attainment::Unknown,
            },
            reason: format!(
                "input: {}\nexpected: {}\n{}: {}",
                input_of(case),
                case.expected,
                judged.reason.replace('_', " "),
                judged.line
            ),
        });
    let mut mark = Mark::new(student, verdict.word(), criteria.collect());
    mark.add_up();
    if verdict == Verdict::Fail && mark.earned.is_none() {
        let unclear = mark.criteria.iter().filter(|criterion| criterion.points().is_none());
        let unclear: Vec<&str> = unclear.map(|criterion| &*criterion.name).collect();
        mark.remarks
            .push(format!("not clear enough to be marked by the program: {}", unclear.join(", ")));
    }
    mark.remarks.splice(
        0..0,
        deciding
            .filter(|_| examined.missing_tool.is_none())
            .map(|(case, judged)| remark(problem.method, case, judged)),
    );
    mark.remarks.append(&mut examined.unread);
    if let Some(file) = &examined.file {
        mark.remarks.extend(
            examined
                .is_a_guess
                .then(|| format!("several files could be the program, and {file} was run")),
        );
        mark.account = format!("Program: {file}\n");
    }
    mark.account += &examined
        .missing_tool
        .as_ref()
        .map(|tool| format!("It was not run, because {tool} is not installed.\n"))
        .unwrap_or_default();
    for (case, judged) in results.iter().filter(|(case, _)| !case.is_marked) {
        mark.account += &format!(
            "Not marked, input {} ({}): {}\n",
            input_of(case),
            judged.reason.replace('_', " "),
            judged.line
        );
    }
    mark.account += &examined.transcript;
    let cases = results.iter().map(|(case, judged)| {
        json!({
            "input": case.values.join("\n"),
            "expected": case.expected,
            "verdict": judged.verdict.word(),
            "reason": judged.reason,
            "line": judged.line,
        })
    });
    mark.facts = json!({
        "kind": "check",
        "student": student.id,
        "name": student.name,
        "file": examined.file,
        "transcript": examined.transcript,
        "verdict": verdict.word(),
        "reason": deciding.map_or("right", |(_, judged)| judged.reason),

        "cases": cases.collect::<Vec<_>>(),
    });
    mark
}

fn remark(method: Method, case: &Case, judged: &Judged) -> String {
    let (reason, line) = (judged.reason.replace('_', " "), &judged.line);
    match judged.reason {
        _ if method == Method::Multiplier => format!("{reason}: {line}"),
        "wrong_answer" | "unclear_output" if method == Method::Craps => {
            format!("{reason}: {line}")
        }
        "timeout" if judged.verdict == Verdict::Review => format!("{reason}: {line}"),
        "confined" => format!("{reason}: {line}; if you trust it, try it with --unconfined"),
        "needs_a_terminal" | "compile_error" | "no_program" | "not_run" | "never_varies"
        | "fixed_seed" | "too_few_games" => format!("{reason}: {line}"),
        "ignored_input" => format!("ignored input: it always prints \"{line}\""),
        "timeout" | "output_flood" | "no_output" => format!("{reason} on {}", input_of(case)),
        _ => format!("{reason} on {}: expected {}, got \"{line}\"", input_of(case), case.expected),
    }
}

/// Every case of one program.
pub fn show_cases(page: &mut Page, mark: &Mark<'_>) {
    let mut table = Table::new(&["input", "result", "expected", "output"]);
    for case in mark.facts["cases"].as_array().into_iter().flatten() {
        let text = |fact: &str| case[fact].as_str().unwrap_or_default().replace('\n', " ");
        let (role, reason) = (
            if case["verdict"] == "pass" {
                Role::Good
            } else if case["verdict"] == "fail" {
                Role::Bad
            } else {
                Role::Warning
            },
            text("reason"),
        );
        let result = if ["right", "answered"].contains(&&*reason) {
            text("verdict")
        } else {
            format!("{}: {}", text("verdict"), reason.replace('_', " "))
        };
        table.row(styled![
            shortened(text("input"), 12),
            role.of(result),
            text("expected"),
            text("line")
        ]);
    }
    table.draw(page);
    page.gap();
    mark.facts["transcript"]
        .as_str()
        .unwrap_or_default()
        .lines()
        .for_each(|line| page.verbatim(line));
    page.gap();
}
