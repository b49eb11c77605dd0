//! Reading zips as streams. Nothing is unpacked under a name that a zip supplies.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

/// A student's own zip is held in memory.
const LARGEST_INNER_ZIP: u64 = 32 << 20;

pub type Archive = ZipArchive<SharedFile>;

/// One open file that many threads read, each from a position of its own.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Mutex<(BufReader<File>, u64)>>,
    position: u64,
    length: u64,
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (file, position) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek_relative(self.position.wrapping_sub(*position) as i64)?;
        *position = self.position;
        let read = file.read(buffer)?;
        self.position += read as u64;
        *position = self.position;
        Ok(read)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

pub fn open(file: File) -> io::Result<Archive> {
    let length = file.metadata()?.len();
    Ok(ZipArchive::new(SharedFile {
        file: Arc::new(Mutex::new((BufReader::new(file), 0))),
        position: 0,
        length,
    })?)
}

pub fn open_inner(zip: &mut dyn BufRead) -> io::Result<ZipArchive<Cursor<Vec<u8>>>> {
    let mut bytes = Vec::new();
    if zip.take(LARGEST_INNER_ZIP + 1).read_to_end(&mut bytes)? as u64 > LARGEST_INNER_ZIP {
        return Err(io::Error::other("a zip inside a submission is limited to 32 MiB"));
    }
    Ok(ZipArchive::new(Cursor::new(bytes))?)
}

/// A path with `/` between its parts and no way out of its folder, unless it is only clutter.
pub fn tidy(path: &str) -> Option<String> {
    const CLUTTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
    let parts: Vec<&str> =
        path.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).collect();
    let is_clutter = parts.iter().any(|part| part.starts_with('.') || CLUTTER.contains(part));
    (!is_clutter && !parts.is_empty()).then(|| parts.join("/").nfc().collect())
}

/// The tidy name and the index of each ordinary file.
pub fn entries(archive: &mut ZipArchive<impl Read + Seek>) -> Vec<(String, usize)> {
    let entries = (0..archive.len()).filter_map(|index| {
        let entry = archive.by_index_raw(index).ok().filter(|entry| entry.is_file())?;
        // macOS writes UTF-8 names without the flag that says so.
        let name = str::from_utf8(entry.name_raw())
            .map(str::to_owned)
            .or_else(|_| entry.name().map(String::from))
            .ok()?;
        Some((tidy(&name)?, index))
    });
    entries.collect()
}

pub fn read<T>(
    archive: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    take: impl FnOnce(io::Result<&mut dyn BufRead>) -> T,
) -> T {
    match archive.by_index(index) {
        Ok(entry) => take(Ok(&mut BufReader::new(entry))),
        Err(error) => take(Err(error.into())),
    }
}
