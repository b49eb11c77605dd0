//! Whether a process's failure is plainly the student's. Their tools may be newer than the teacher's,
//! be Windows', or bring a course's library, and then the program is right where it was written.

use crate::check::last_line;
use crate::outcome::{Judged, Reason};
use crate::running::Language;

/// A module may also lack a function because it is older than the student's.
const NEEDS_A_LIBRARY: [&str; 6] = [
    "ModuleNotFoundError",
    "ImportError",
    "AttributeError: module",
    "NoClassDefFoundError",
    "HeadlessException",
    "TclError",
];
/// How C, Java and Python word a refusal by the confinement.
const CONFINED: [&str; 10] = [
    "Permission denied",
    "Operation not permitted",
    "PermissionError",
    "AccessDenied",
    "Resource temporarily unavailable",
    "unable to create native thread",
    "can't start new thread",
    "name resolution",
    "gaierror",
    "UnknownHost",
];
/// What a program says that has asked a pipe for its size, its user or a hidden line.
const NEEDS_A_TERMINAL: [&str; 4] =
    ["Inappropriate ioctl", "termios.error", "getlogin()", "getpwuid()"];
/// It says so before any of the student's code has run.
const NOT_STARTED: [&str; 4] = [
    "it cannot be started",
    "Could not find or load main class",
    "Main method",
    "initialization of VM",
];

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

/// Only the first error counts, because the others may follow from it. Python has been read by our
/// own grammar, so what an older CPython refuses in it is no slip.
pub fn of_compile_error(language: Option<Language>, output: &str, tool: &str) -> Judged {
    let output = output.replace(['‘', '’'], "'");
    let is_an_error = |line: &&str| line.contains("rror:") || line.contains("undefined");
    let line = output.lines().find(is_an_error).unwrap_or(last_line(&output)).trim();
    if language != Some(Language::Python) && SLIPS.iter().any(|slip| line.contains(slip)) {
        return Judged::fail(Reason::CompileError, line);
    }
    let doubt = format!("{tool} says \"{line}\"; it may compile where it was written");
    Judged::review(Reason::CompileError, doubt)
}

/// The line of a crash's report that says what went wrong.
pub fn error_in(errors: &str) -> &str {
    match errors.lines().find(|line| line.starts_with("Exception in")).unwrap_or(last_line(errors))
    {
        "" => "it was ended by a signal",
        line => line,
    }
}

pub fn is_past_the_input(errors: &str) -> bool {
    ["EOFError", "NoSuchElementException"].iter().any(|sign| errors.contains(sign))
}

/// A reason for review, if what a run wrote shows that its surroundings got in the way.
pub fn hindrance_in(errors: &str, output: &str) -> Option<Judged> {
    let kinds: [(&[&str], Reason); 3] = [
        (&CONFINED, Reason::Confined),
        (&NEEDS_A_TERMINAL, Reason::NeedsATerminal),
        (&NOT_STARTED, Reason::NotRun),
    ];
    let found_in = |text: &str| {
        kinds.iter().find_map(|&(signs, reason)| {
            let line = text.lines().find(|line| signs.iter().any(|sign| line.contains(sign)))?;
            Some(Judged::review(reason, line.trim()))
        })
    };
    let needs_a_library = NEEDS_A_LIBRARY.iter().any(|sign| errors.contains(sign));
    let library = needs_a_library.then(|| Judged::review(Reason::NeedsALibrary, error_in(errors)));
    found_in(errors).or_else(|| found_in(output)).or(library)
}
