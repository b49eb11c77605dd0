//! Whether a failure is plainly the student's. Their tools may be newer than the teacher's,
//! be Windows', or bring a course's library, and then the program is right where it was written.

use super::answers::last_line;
use super::judge::{Judged, Verdict};
use super::sources::{Language, SourceFile};

/// What no version of C, C++ or Java accepts, in the words of GCC, Clang and javac.
const SLIPS: [&str; 17] = [
    "expected ';'",
    "expected ',' or ';'",
    "expected '=', ',', ';'",
    "expected '}'",
    "expected ')'",
    "missing terminating",
    "'else' without",
    "lvalue required",
    "too few arguments",
    "';' expected",
    "reached end of file",
    "unclosed string literal",
    "might not have been initialized",
    "missing return statement",
    "incompatible types",
    "is already defined",
    "unreachable statement",
];

/// Python's grammar grows in few places, so an error in any other is the student's.
fn may_be_newer_python(output: &str) -> bool {
    let line = output.lines().map(str::trim).skip_while(|line| !line.starts_with("File ")).nth(1);
    let line = line.unwrap_or_default().to_lowercase();
    let has_fields =
        line.contains('{') && ["f\"", "f'", "t\"", "t'"].iter().any(|start| line.contains(start));
    let is_generic = ["def ", "class "].iter().any(|start| line.starts_with(start))
        && line.split('(').next().is_some_and(|name| name.contains('['));
    let starts = ["match ", "case ", "type ", "except*", "with (", "lazy "];
    has_fields
        || is_generic
        || output.contains("f-string")
        || line.contains(":=")
        || starts.iter().any(|start| line.starts_with(start))
        || (line.starts_with("except ") && line.contains(','))
}

/// Only the first error counts, because the others may follow from it.
pub fn of_compile_error(language: Option<Language>, output: &str, tool: &str) -> Judged {
    let output = output.replace(['‘', '’'], "'");
    let is_an_error = |line: &&str| line.contains("rror:") || line.contains("undefined");
    let line = output.lines().find(is_an_error).unwrap_or(last_line(&output)).trim();
    let is_theirs = match language {
        Some(Language::Python) => {
            ["SyntaxError", "IndentationError", "TabError"].iter().any(|kind| output.contains(kind))
                && !may_be_newer_python(&output)
        }
        _ => SLIPS.iter().any(|slip| line.contains(slip)),
    };
    if is_theirs {
        Judged::new(Verdict::Fail, "compile_error", line)
    } else {
        Judged::new(
            Verdict::Review,
            "compile_error",
            format!("{tool} says \"{line}\"; it may compile where it was written"),
        )
    }
}

/// Java has no console behind a pipe, and what a program then does says nothing about it.
pub fn unless_console(judged: Judged, sources: &[SourceFile]) -> Judged {
    let asks_for_it = |source: &SourceFile| {
        source.language == Some(Language::Java) && source.tokens().contains(&"System.console")
    };
    if matches!(judged.verdict, Verdict::Fail | Verdict::Review) && sources.iter().any(asks_for_it)
    {
        Judged::new(Verdict::Review, "needs_a_terminal", "it uses System.console(); run it by hand")
    } else {
        judged
    }
}
