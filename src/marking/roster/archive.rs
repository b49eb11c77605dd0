//! Reading zips as streams. Nothing is unpacked under a name that a zip supplies.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::download::Content;
use crate::limits::Limit;
use crate::text;

pub type Archive = ZipArchive<SharedFile>;

type Positioned = (BufReader<Box<dyn Content>>, u64);

/// One open file that many threads read, each from a position of its own.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Mutex<Positioned>>,
    position: u64,
    length: u64,
    /// Bytes that are read in place of the file's own, by their position.
    patches: Arc<BTreeMap<u64, u8>>,
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (file, position) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek_relative(self.position.wrapping_sub(*position) as i64)?;
        *position = self.position;
        let read = file.read(buffer)?;
        for (at, &byte) in self.patches.range(self.position..self.position + read as u64) {
            buffer[(at - self.position) as usize] = byte;
        }
        self.position += read as u64;
        *position = self.position;
        Ok(read)
    }
}

/// Where a seek leads, in a file that keeps its own position.
pub fn sought(target: SeekFrom, position: u64, length: u64) -> io::Result<u64> {
    let position = match target {
        SeekFrom::Start(offset) => Some(offset),
        SeekFrom::End(offset) => length.checked_add_signed(offset),
        SeekFrom::Current(offset) => position.checked_add_signed(offset),
    };
    Ok(position.ok_or(io::ErrorKind::InvalidInput)?)
}

impl Seek for SharedFile {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.position = sought(target, self.position, self.length)?;
        Ok(self.position)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    File,
    Folder,
    Link,
}

pub struct Listed {
    pub name: String,
    pub sort: Sort,
    pub index: usize,
}

/// If it is none, its first bytes say why.
fn as_a_zip<R: Read + Seek>(mut file: R) -> io::Result<ZipArchive<R>> {
    let mut start = Vec::new();
    file.by_ref().take(16).read_to_end(&mut start)?;
    ZipArchive::new(file).map_err(|_| {
        io::Error::other(match start.trim_ascii_start() {
            [] => "it is empty",
            [b'P', b'K', ..] => "it is cut off or damaged",
            [b'<', ..] => "it is a web page, such as one that asks you to log in",
            _ => "it is another kind of file",
        })
    })
}

pub fn open(mut file: Box<dyn Content>) -> io::Result<(Archive, Vec<Listed>)> {
    let length = file.seek(SeekFrom::End(0))?;
    let file = Arc::new(Mutex::new((BufReader::new(file), length)));
    let mut file = SharedFile { file, position: 0, length, patches: Arc::default() };
    let (mut archive, mut true_names) = (as_a_zip(file.clone())?, HashMap::new());
    if archive.has_duplicate_names() {
        true_names = rename_duplicates(&mut file, archive.central_directory_start())?;
        archive = ZipArchive::new(file)?;
    }
    let listed = list(&mut archive, &true_names);
    Ok((archive, listed))
}

/// The zip library keeps one entry of each name, so it is shown a new name for each repeat.
/// Gives the true names, by where their entries start.
fn rename_duplicates(file: &mut SharedFile, directory: u64) -> io::Result<HashMap<u64, Vec<u8>>> {
    let (mut seen, mut patches, mut true_names) = (HashSet::new(), BTreeMap::new(), HashMap::new());
    let mut header = [0; 46];
    file.position = directory;
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let (start, mut name) = (file.position, vec![0; name.into()]);
        file.read_exact(&mut name)?;
        if !seen.insert(name.clone()) && !name.ends_with(b"/") {
            patches.extend(
                (start..file.position).zip(
                    format!("{}\u{1}", true_names.len()).bytes().chain(std::iter::repeat(b'_')),
                ),
            );
            true_names.insert(start - header.len() as u64, name);
        }
        file.position += u64::from(extra) + u64::from(comment);
    }
    file.patches = Arc::new(patches);
    Ok(true_names)
}

/// A student's own zip is held in memory.
pub fn open_inner(zip: &mut dyn BufRead) -> io::Result<ZipArchive<Cursor<Vec<u8>>>> {
    let mut bytes = Vec::new();
    if Limit::SubmittedBytes
        .check(zip.take(Limit::SubmittedBytes.max() + 1).read_to_end(&mut bytes)?)
        .is_err()
    {
        return Err(io::Error::other("a zip inside a submission is limited to 32 MiB"));
    }
    as_a_zip(Cursor::new(bytes))
}

pub fn list(
    archive: &mut ZipArchive<impl Read + Seek>,
    true_names: &HashMap<u64, Vec<u8>>,
) -> Vec<Listed> {
    let count = archive.len();
    let listed = |index| {
        // An entry that is damaged stays in the list, so that reading it says so.
        let fallback = archive.name_for_index(index).and_then(Result::ok).map(String::from);
        let fallback = fallback.unwrap_or_else(|| format!("entry {}", index + 1));
        let Ok(entry) = archive.by_index_raw(index) else {
            return Listed { name: fallback, sort: Sort::File, index };
        };
        let name = true_names.get(&entry.central_header_start());
        let sort = match (entry.is_dir(), entry.is_symlink()) {
            (true, _) => Sort::Folder,
            (_, true) => Sort::Link,
            _ => Sort::File,
        };
        Listed { name: name.map_or(fallback, |raw| text::decode_anything(raw)), sort, index }
    };
    (0..count).map(listed).collect()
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
