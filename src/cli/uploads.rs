//! The class's files and folders on disk, as the grader takes them.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::marking::roster::{Content, Holds, Origin, Stored, Upload, is_clutter};
use crate::outcome::FileError;
use crate::system::files;

struct OnDisk {
    path: PathBuf,
    /// Whether it is all that the teacher named, so that its folder holds no classmate's work.
    is_alone: bool,
}

impl Stored for OnDisk {
    fn open(&self) -> io::Result<Box<dyn Content>> {
        Ok(Box::new(File::open(&self.path)?))
    }

    fn identity(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.path)
    }

    fn neighbours(&self) -> Vec<(String, Arc<dyn Stored>)> {
        let Some(folder) = self.path.parent().filter(|_| self.is_alone) else { return Vec::new() };
        let entries =
            WalkDir::new(folder.join(".")).max_depth(1).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| {
            entry.file_type().is_file() && entry.path().file_name() != self.path.file_name()
        });
        let neighbour =
            |path: PathBuf| (name_of(&path), Arc::new(Self { path, is_alone: false }) as _);
        files.map(|entry| neighbour(entry.into_path())).collect()
    }
}

#[derive(Default)]
pub struct Uploads {
    pub all: Vec<Upload>,
    /// Every file that was handed in, also those of earlier attempts.
    pub files: Vec<PathBuf>,
}

/// Picks out the teacher's own files and folders, which may lie among the students'.
type IsOurs<'a> = &'a dyn Fn(&Path) -> bool;

fn name_of(path: &Path) -> String {
    let name = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
    name(path).or_else(|| name(&path.canonicalize().ok()?)).unwrap_or_default()
}

impl Uploads {
    pub fn find(paths: &[PathBuf], is_ours: IsOurs<'_>) -> Result<Self, FileError> {
        let (mut uploads, mut seen) = (Self::default(), HashSet::new());
        for path in paths.iter().filter(|path| seen.insert(*path)) {
            let holds = if path.is_dir() {
                Holds::Files(uploads.walk(path, is_ours)?)
            } else {
                files::open(path)?;
                let folder = path.parent().map(name_of).unwrap_or_default();
                Holds::Bytes { folder, stored: uploads.keep(path, paths.len() == 1) }
            };
            uploads.all.push(Upload { path: path.clone(), name: name_of(path), holds });
        }
        Ok(uploads)
    }

    fn keep(&mut self, file: &Path, is_alone: bool) -> Arc<dyn Stored> {
        self.files.push(file.to_owned());
        Arc::new(OnDisk { path: file.to_owned(), is_alone })
    }

    fn walk(
        &mut self,
        folder: &Path,
        is_ours: IsOurs<'_>,
    ) -> Result<Vec<(String, Origin)>, FileError> {
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let mut found = Vec::new();
        for entry in walk.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
            let entry = entry.map_err(|error| files::walk_error(folder, error))?;
            let origin = match entry.file_type() {
                _ if is_ours(entry.path()) => continue,
                sort if sort.is_dir() => Origin::EmptyFolder,
                sort if sort.is_file() => Origin::File(self.keep(entry.path(), false)),
                _ => Origin::Link,
            };
            let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            found.push((inside.to_string_lossy().into_owned(), origin));
        }
        Ok(found)
    }
}
