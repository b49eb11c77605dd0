//! The files that a teacher takes away, which are those that `grade` writes.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::class::Marked;
use crate::marking::report;
use crate::render::errors::Explanation;
use crate::render::words::score;
use crate::web::protocol::Export;
use crate::web::teacher::Done;

impl Marked<'_> {
    /// How the files' names start.
    pub fn stem(&self) -> String {
        self.scheme.assignment().map(|assignment| assignment.slug() + "-").unwrap_or_default()
    }

    fn notes(&self) -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let names = report::feedback_names(&self.roster.students);
        for (name, mark) in names.into_iter().zip(&self.marks) {
            zip.start_file(name, options)?;
            zip.write_all(mark.note().as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn gradebook(&self) -> Result<Vec<u8>, Explanation> {
        match (&self.import, self.unsettled_scale) {
            (None, _) => Err(Explanation::new(
                "no column is chosen",
                "add your gradebook, and choose the homework under Column",
            )),
            (_, Some((theirs, ours))) => Err(Explanation::new(
                format!(
                    "the column is out of {}, but the marks are out of {}",
                    score(theirs),
                    score(ours)
                ),
                "say first whether to scale them",
            )),
            (Some((_, import)), None) => Ok(import.bytes.clone()),
        }
    }

    pub fn export(&self, export: Export) -> Done<(String, Vec<u8>)> {
        let unpacked = |error| Explanation::new(format!("the notes cannot be packed: {error}"), "");
        let (name, bytes) = match export {
            Export::Gradebook => ("gradebook.csv", self.gradebook()?),
            Export::Marks => ("marks.csv", report::csv(&self.marks)),
            Export::Notes => ("notes.zip", self.notes().map_err(unpacked)?),
            Export::Working => ("working.txt", report::workings(&self.marks)),
        };
        Ok((self.stem() + name, bytes))
    }
}
