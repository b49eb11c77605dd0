//! Words for files that cannot be used, and for mistakes inside them.

use super::{Explanation, did_you_mean, explain, limits};
use crate::outcome::{FileError, FileFault, RowFailure, RowFault};
use crate::render::sheet;
use crate::render::words::{code, number, shortened};
use crate::text::TextError;
use crate::text::data::{Flaw, VERSION};

const LONGEST_DETAIL: usize = 300;

pub fn file(FileError { path, fault }: &FileError) -> Explanation {
    let name = shortened(path.display(), LONGEST_DETAIL);
    let (problem, help) = match fault {
        FileFault::NotFound { suggestion } => {
            let help = did_you_mean(
                suggestion.as_ref(),
                "check the name and the folder; a name with spaces needs quotes",
            );
            return Explanation::new(format!("there is no file {name}"), help);
        }
        FileFault::TooLarge(limit) => {
            let Explanation { message, help } = limits::explain(*limit);
            return Explanation::new(format!("{name}: {message}"), help);
        }
        FileFault::NotOpened => {
            ("has not been opened".into(), "choose it with Open, or drop it on the page")
        }
        FileFault::NoFolder => {
            ("is in a folder that does not exist".into(), "make the folder first")
        }
        FileFault::IsFolder => ("is a folder".into(), "name a file in it"),
        FileFault::Exists => ("already exists, and is left as it is".into(), "pick another name"),
        FileFault::InUse => {
            ("is being recorded in by another session".into(), "close that one first")
        }
        FileFault::NotText(TextError::Binary) => {
            ("is not a text file".into(), "check that it is the right file")
        }
        FileFault::NotText(TextError::Archive) => (
            "is a Word, Excel or zip file".into(),
            "save it as plain text, or a spreadsheet as CSV",
        ),
        FileFault::NotText(TextError::Pdf) => {
            ("is a PDF file".into(), "use the plain text that it was made from")
        }
        FileFault::NotText(TextError::RichText) => {
            ("is rich text (RTF)".into(), "save it as plain text")
        }
        FileFault::BadZip(why) => {
            (format!("cannot be opened as a zip: {why}"), "download it again")
        }
        FileFault::CannotRead(reason) => {
            (format!("cannot be read: {reason}"), "check its permissions")
        }
        FileFault::CannotWrite(reason) => (
            format!("cannot be written: {reason}"),
            "check the free space and the folder's permissions",
        ),
        FileFault::Forbidden => (
            "cannot be opened here".into(),
            "sheets, recordings and embedded sessions have no access to files",
        ),
    };
    Explanation::new(format!("{name} {problem}"), help)
}

/// The TOML reader's message, less the words that only a Rust programmer knows.
fn toml(message: &str) -> Explanation {
    let mut message =
        shortened(message.trim(), LONGEST_DETAIL).replace('\n', "; ").replace(" field ", " key ");
    for rust_type in ["u64", "u32", "u16"] {
        message = message.replace(rust_type, "a whole number from 0");
    }
    match message.split_once(", expected ") {
        Some((problem, known)) if problem.starts_with("unknown key") => {
            Explanation::new(problem, format!("use {known}"))
        }
        _ if message.starts_with("missing key") => {
            Explanation::new(message, "add it to this part of the file")
        }
        _ => Explanation::new(
            message,
            "the file is TOML: `key = value` lines, with text in quotes and numbers without",
        ),
    }
}

pub fn data(flaw: &Flaw) -> Explanation {
    let version = format!("`version = {VERSION}`");
    match flaw {
        Flaw::Toml(message) => toml(message),
        Flaw::NoVersion => Explanation::new(
            "the file does not say which version of the format it is",
            format!("start it with {version}"),
        ),
        Flaw::OtherVersion(latest) => Explanation::new(
            match latest {
                1 => format!("this release reads only {version}"),
                _ => format!("this release reads only the versions 1 to {latest}"),
            },
            "write the number without quotes; a file from a later release needs that release",
        ),
        Flaw::OutOfRange(range) => Explanation::new(
            "this number is out of range",
            format!("use one from {} to {}", number(range.start()), number(range.end())),
        ),
        Flaw::Count(what, range) => Explanation::new(
            format!("there are too few or too many {what}"),
            format!("use from {} to {}", range.start(), range.end()),
        ),
        Flaw::Blank => Explanation::new("this cannot be empty", "fill it in"),
        Flaw::Repeated(what) => {
            Explanation::new(format!("this {what} is used twice"), "make each one different")
        }
        Flaw::Unknown { what, name, suggestion } => Explanation::new(
            format!("there is no {what} {}", code(name)),
            did_you_mean(suggestion.as_ref(), "add it to the file, or correct the name"),
        ),
        Flaw::Refused(message) => Explanation::new(shortened(message, 2 * LONGEST_DETAIL), ""),
        Flaw::Breaks(rule) => Explanation::new(*rule, ""),
    }
}

pub fn sheet_row(row: &RowFailure) -> String {
    let problem = match &row.fault {
        RowFault::Refused(cause) => format!("cannot be run: {}", explain(cause).in_one_line()),
        RowFault::Accepted => "should be refused, but is accepted".to_owned(),
        RowFault::NoCommand => "has no command".to_owned(),
        RowFault::Differs { fact, expected, actual } => format!(
            "expects {} to be {}, but it is {}",
            code(fact),
            shortened(sheet::expected(expected), LONGEST_DETAIL),
            shortened(actual, LONGEST_DETAIL)
        ),
    };
    format!("test {} {problem}", row.test)
}
