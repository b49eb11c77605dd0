//! A recording on disk: locked against other writers, and never left with half a line.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::files::{read_error, write_error};
use super::monitor;
use crate::outcome::{FileError, FileFault};
use crate::replay::{self, Replay, replay};
use crate::session::Sink;
use crate::session::recording::{Header, Recorder};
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

/// An open prompt holds a lock on its game, which ends when it does, however that happens.
pub fn is_open(path: &Path) -> bool {
    reader(path).is_some_and(|file| {
        matches!(file.get_ref().try_lock_shared(), Err(TryLockError::WouldBlock))
    })
}

fn reader(path: &Path) -> Option<BufReader<File>> {
    // Opening a pipe or a device could wait for ever.
    path.is_file().then(|| File::open(path).ok().map(BufReader::new))?
}

pub fn header_of(path: &Path) -> Option<Header> {
    replay::header_of(reader(path)?, &Meter::unlimited(monitor::silent()))
}

/// Whether the recording `later` holds all that `earlier` does.
pub fn continues(later: &Path, earlier: &Path) -> bool {
    reader(later).zip(reader(earlier)).is_some_and(|(later, earlier)| {
        replay::continues(later, earlier, &Meter::unlimited(monitor::silent()))
    })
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
