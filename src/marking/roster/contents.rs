//! Reading all that one student handed in. What cannot be read is reported, and never dropped.

use std::collections::HashMap;
use std::io::{self, BufRead};

use super::archive::{self, Sort};
use super::download::{Entry, tidy};
use crate::limits::Limit;
use crate::render::words::{counted, number};
use crate::text::has_extension;

/// Is handed each file's name, and its content or why there is none.
pub type Visit<'a> = &'a mut dyn FnMut(&str, io::Result<&mut dyn BufRead>);

/// Work may lie inside these, where it is not looked for.
const ARCHIVES: [&str; 6] = ["zip", "7z", "rar", "tar", "gz", "tgz"];

struct Reader<'a> {
    visit: Visit<'a>,
    files: u64,
    zips: u64,
}

fn refusal<T>(why: &str) -> io::Result<T> {
    Err(io::Error::other(why))
}

/// Where not all files can be read, those near the top come first: a `venv` lies deeper.
fn nearest_first<T>(files: &mut [T], path: impl Fn(&T) -> &str) {
    if Limit::SubmittedFiles.check(files.len()).is_err() {
        files.sort_by_key(|file| {
            (!has_extension(path(file), "jsonl"), path(file).matches('/').count())
        });
    }
}

impl Reader<'_> {
    fn has_room(&mut self) -> bool {
        self.files += 1;
        Limit::SubmittedFiles.check(self.files).is_ok()
    }

    fn plain(&mut self, name: &str, content: io::Result<&mut dyn BufRead>) {
        let is_packed = ARCHIVES.iter().any(|extension| has_extension(name, extension));
        (self.visit)(
            name,
            if is_packed { refusal("it has to be unpacked first") } else { content },
        );
    }

    fn zip(&mut self, name: &str, content: &mut dyn BufRead) -> io::Result<()> {
        self.zips += 1;
        if Limit::SubmittedZips.check(self.zips).is_err() {
            return refusal(&format!(
                "only {} zips of one student are opened",
                Limit::SubmittedZips.max()
            ));
        }
        let mut zip = archive::open_inner(content)?;
        let listed = archive::list(&mut zip, &HashMap::new()).into_iter();
        let mut inside: Vec<(String, usize)> = listed
            .filter(|listed| listed.sort == Sort::File)
            .filter_map(|listed| Some((format!("{name}/{}", tidy(&listed.name)?), listed.index)))
            .collect();
        nearest_first(&mut inside, |(path, _)| path);
        for (path, index) in inside {
            if self.has_room() {
                archive::read(&mut zip, index, |content| self.plain(&path, content));
            }
        }
        Ok(())
    }
}

/// Visits each file, and those inside a zip that the student made.
pub fn each_file(handed_in: &[Entry], visit: Visit<'_>) {
    let (mut reader, mut files) = (Reader { visit, files: 0, zips: 0 }, Vec::from_iter(handed_in));
    nearest_first(&mut files, |file| &file.path);
    for file in files {
        if !reader.has_room() {
            continue;
        }
        file.read(|content| match content {
            Ok(zip) if has_extension(&file.path, "zip") => {
                if let Err(error) = reader.zip(&file.path, zip) {
                    (reader.visit)(&file.path, Err(error));
                }
            }
            content => reader.plain(&file.path, content),
        });
    }
    let most = Limit::SubmittedFiles.max();
    if let hidden @ 1.. = reader.files.saturating_sub(most) {
        let why = format!("only {} files of one student are read", number(most));
        (reader.visit)(
            &counted(hidden, "more file"),
            Err(io::Error::new(io::ErrorKind::QuotaExceeded, why)),
        );
    }
}
