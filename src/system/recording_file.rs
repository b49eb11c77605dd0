//! A recording on disk: locked against other writers, and never left with half a line.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::files::{read_error, write_error};
use crate::outcome::{FileError, FileFault};
use crate::replay::{Replay, replay};
use crate::session::Sink;
use crate::session::recording::Recorder;
use crate::text;
use crate::work::Meter;

pub struct RecordingFile {
    file: File,
    path: PathBuf,
    encoding: &'static Encoding,
    length: u64,
}

impl RecordingFile {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::lock(File::create_new(path).map_err(|error| write_error(path, &error))?, path)
    }

    /// Replays a recording. Gives no recorder, and leaves the file alone, if it is not consistent.
    pub fn resume(path: &Path, meter: Meter) -> Result<(Replay, Option<Recorder>), FileError> {
        let opened = File::options().read(true).write(true).open(path);
        let describe = if path.is_file() { write_error } else { read_error };
        let mut file = Self::lock(opened.map_err(|error| describe(path, &error))?, path)?;
        let replayed = replay(BufReader::new(&file.file), meter, &mut drop);
        if replayed.finding.is_some() {
            return Ok((replayed, None));
        }
        (file.length, file.encoding) = (replayed.sound_bytes, replayed.encoding);
        file.cut_back().map_err(|error| write_error(path, &error))?;
        if !replayed.ends_cleanly {
            file.append("\n")?;
        }
        let (stories, bytes) = (replayed.stories.clone(), file.length);
        Ok((
            replayed,
            Some(Recorder { sink: Box::new(file), path: path.to_owned(), stories, bytes }),
        ))
    }

    fn lock(file: File, path: &Path) -> Result<Self, FileError> {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(FileFault::InUse.at(path)),
            // Some network drives have no locks. A new file is still never shared.
            _ => Ok(Self { file, path: path.to_owned(), encoding: UTF_8, length: 0 }),
        }
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }
}

impl Sink for RecordingFile {
    fn append(&mut self, lines: &str) -> Result<(), FileError> {
        // ASCII reads the same whatever the earlier lines are in, and JSON can say anything in it.
        let in_ascii = self
            .encoding
            .is_single_byte()
            .then(|| text::escaped(lines.to_owned(), |found| !found.is_ascii()));
        let bytes = text::encode(self.encoding, in_ascii.as_deref().unwrap_or(lines));
        if let Err(error) = self.file.write_all(&bytes) {
            self.cut_back().ok();
            return Err(write_error(&self.path, &error));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    fn clear(&mut self) -> Result<(), FileError> {
        (self.length, self.encoding) = (0, UTF_8);
        self.cut_back().map_err(|error| write_error(&self.path, &error))
    }

    fn discard(self: Box<Self>) {
        let Self { file, path, .. } = *self;
        drop(file);
        fs::remove_file(path).ok();
    }
}
