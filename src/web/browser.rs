//! The page, as seen from the thread that does the work.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use super::protocol::{LogLine, Picked};
use crate::limits::Limit;
use crate::marking::roster::{Content, Stored, sought};
use crate::outcome::{FileError, FileFault};
use crate::render::words::reason;
use crate::text::{self, Source};
use crate::work::Watch;

pub trait Browser: Watch {
    fn show(&self, lines: &[LogLine]);

    /// The start of a line that a running program has not ended yet.
    fn show_unfinished(&self, _text: &str) {}

    fn clear_screen(&self) {}

    /// Adds to the recording, or begins it again. A line is recorded before it is shown.
    fn record(&self, text: &str, is_fresh: bool);

    /// Presses Stop, or lets the rest of the request run after it.
    fn set_stopped(&self, is_stopped: bool);

    /// The seconds since 1970, if it has a clock.
    fn now(&self) -> Option<f64> {
        None
    }

    /// Reads from a file that the user has picked.
    fn read(&self, file: usize, position: u64, buffer: &mut [u8]) -> io::Result<usize>;

    fn download(&self, name: &str, bytes: &[u8]);
}

/// A picked file. Its bytes stay with the browser until they are read.
#[derive(Clone)]
pub struct Held {
    browser: Arc<dyn Browser>,
    file: Picked,
    position: u64,
}

impl Held {
    pub fn new(browser: &Arc<dyn Browser>, file: &Picked) -> Self {
        Self { browser: Arc::clone(browser), file: file.clone(), position: 0 }
    }

    pub fn bytes(mut self, limit: Limit) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        let fits = limit.check(self.file.size).map_err(FileFault::TooLarge);
        let read = fits.and_then(|()| {
            self.read_to_end(&mut bytes).map_err(|error| FileFault::CannotRead(reason(&error)))
        });
        read.map(|_| bytes).map_err(|fault| fault.at(self.file.name.as_ref()))
    }

    pub fn source(self, limit: Limit) -> Result<Source, FileError> {
        let name = self.file.name.clone();
        let text = text::decode(&self.bytes(limit)?)
            .map_err(|error| FileFault::NotText(error).at(name.as_ref()))?;
        Ok(Source::new(name, text))
    }
}

impl Read for Held {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.browser.read(self.file.index, self.position, buffer)?;
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for Held {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.position = sought(target, self.position, self.file.size)?;
        Ok(self.position)
    }
}

impl Stored for Held {
    fn open(&self) -> io::Result<Box<dyn Content>> {
        Ok(Box::new(self.clone()))
    }

    fn identity(&self) -> u64 {
        self.file.index as u64
    }
}
