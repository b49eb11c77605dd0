//! All of one student's files: those that they handed in, and those inside their recordings.

use std::io::{self, Read};

use super::class::Marked;
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::homework::Work;
use crate::limits::Limit;
use crate::marking::report::Mark;
use crate::marking::roster::Student;
use crate::outcome::FileFault;
use crate::render::errors::Explanation;
use crate::render::words::reason;
use crate::running::{Order, Program, SourceFile};
use crate::session::Session;
use crate::web::teacher::Done;

const TYPED: &str = "typed functions.fair";

pub enum File<'a> {
    /// One that marking has read.
    Source(&'a SourceFile),
    Typed(&'a str),
    /// Any other, by its name.
    Unread(String),
}

impl File<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Source(file) => file.name(),
            Self::Typed(_) => TYPED,
            Self::Unread(name) => name,
        }
    }
}

pub fn files_of<'a>(mark: &'a Mark<'_>) -> Vec<File<'a>> {
    let mut files: Vec<File<'a>> = mark.files.iter().map(File::Source).collect();
    if !mark.typed.trim().is_empty() {
        files.push(File::Typed(&mark.typed));
    }
    mark.student.each_file(&mut |name, _| {
        if files.iter().all(|file| file.name() != name) {
            files.push(File::Unread(name.to_owned()));
        }
    });
    files
}

fn bytes_of(student: &Student, wanted: &str) -> Done<Vec<u8>> {
    let mut found = Err(io::ErrorKind::NotFound.into());
    student.each_file(&mut |name, content| {
        if name == wanted {
            let mut bytes = Vec::new();
            let read = content.and_then(|content| {
                content.take(Limit::SubmittedBytes.max() + 1).read_to_end(&mut bytes)
            });
            found = read.map(|_| bytes);
        }
    });
    let bytes = found.map_err(|error| FileFault::CannotRead(reason(&error)).at(wanted.as_ref()))?;
    let fits = Limit::SubmittedBytes.check(bytes.len());
    fits.map_err(|limit| FileFault::TooLarge(limit).at(wanted.as_ref()))?;
    Ok(bytes)
}

fn file_at<'a>(mark: &'a Mark<'_>, position: usize) -> Done<File<'a>> {
    let file = files_of(mark).into_iter().nth(position);
    Ok(file.ok_or_else(|| Explanation::new("there is no such file", ""))?)
}

impl Marked<'_> {
    /// Its name and its bytes.
    pub fn file(&self, handle: &str, position: usize) -> Done<(String, Vec<u8>)> {
        let mark = self.work_of(handle)?;
        let file = file_at(mark, position)?;
        let bytes = match &file {
            File::Source(file) => file.bytes().to_vec(),
            File::Typed(text) => text.as_bytes().to_vec(),
            File::Unread(name) => bytes_of(mark.student, name)?,
        };
        Ok((file.name().to_owned(), bytes))
    }

    /// The file with all that it imports, as marking would run it.
    pub fn program(&self, handle: &str, position: usize) -> Done<Program> {
        let (mark, (name, bytes)) = (self.work_of(handle)?, self.file(handle, position)?);
        let main = match file_at(mark, position)? {
            File::Source(file) => file.clone(),
            _ => SourceFile::of_bytes(&name, bytes, Order::default())
                .map_err(|error| FileFault::NotText(error).at(name.as_ref()))?,
        };
        let session = &Session::new(Seed::from_number(0), Rules::built_in(), self.meter.quietly(0));
        let work = Work {
            session,
            has_a_recording: false,
            files: &mark.files,
            others: &[],
            launcher: None,
        };
        Ok(work.program(&main).map_err(|versions| {
            let message = format!("it imports {}, of which there are several", versions[0].name());
            Explanation::new(message, "")
        })?)
    }
}
