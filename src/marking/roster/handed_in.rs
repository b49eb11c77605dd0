//! From files, folders and zips to submissions. One person may have made several.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::download::{Download, Entry, Holds, Origin, Upload, shared_depth};
use super::systems::names::{self, Stray};
use super::systems::{Batch, Label, NAMES, System};
use super::{Context, Seat, Student};
use crate::outcome::FileError;
use crate::text::has_extension;

#[derive(Clone, Default)]
pub struct HandedIn {
    pub submissions: Vec<Student>,
    pub warnings: Vec<String>,
}

fn is_named_by_a_system(name: String) -> bool {
    let entry = Entry::new(name, Origin::EmptyFolder);
    Batch { entries: &[&entry], gradebook: None, is_certain: false }.read(None).0.word != NAMES.word
}

/// A download, and whether it is only a piece of one, such as a file that a wildcard found.
fn open(upload: &Upload, setting: Context<'_>) -> Result<(Download, bool), FileError> {
    let mut download = match &upload.holds {
        Holds::Bytes { stored, .. } if has_extension(&upload.name, "zip") => {
            let unpacked = || {
                Download::of_zip(&upload.name, &**stored).map_err(|fault| fault.at(&upload.path))
            };
            match setting.only {
                // One student's zip that is damaged is their trouble, and no wrong call.
                Some(_) => unpacked().unwrap_or_else(|_| Download::of(upload)),
                None if is_named_by_a_system(upload.name.clone()) => Download::of(upload),
                None => return Ok((unpacked()?, false)),
            }
        }
        _ => Download::of(upload),
    };
    let is_one_students = download.owner.contains([' ', '_'])
        && is_named_by_a_system(download.owner.clone())
        && !download.owner.ends_with(|last: char| last.is_ascii_digit());
    if is_one_students {
        for entry in &mut download.entries {
            *entry = Entry::new(format!("{}/{}", download.owner, entry.path), entry.origin.clone());
        }
    }
    Ok((download, is_one_students || matches!(upload.holds, Holds::Bytes { .. })))
}

/// A folder may hold the course system's zip, which is no student's.
fn take_out_class_zips(folder: &mut Download, setting: Context<'_>) -> Vec<Download> {
    let class_in = |entry: &Entry| {
        let Origin::File(stored) = &entry.origin else { return None };
        if setting.only.is_some()
            || !has_extension(&entry.path, "zip")
            || is_named_by_a_system(entry.path.clone())
        {
            return None;
        }
        let zip = Download::of_zip(entry.path.rsplit('/').next()?, &**stored).ok()?;
        let entries: Vec<&Entry> = zip.entries.iter().collect();
        let (_, labels) =
            Batch { entries: &entries, gradebook: None, is_certain: false }.read(None);
        let students: HashSet<String> = labels.into_iter().flatten().map(|it| it.key).collect();
        (students.len() > 1 || zip.owner.to_lowercase().starts_with("submissions")).then_some(zip)
    };
    let mut zips = Vec::new();
    folder.entries.retain(|entry| class_in(entry).map(|zip| zips.push(zip)).is_none());
    zips
}

impl HandedIn {
    pub fn gather(uploads: &[Upload], setting: Context<'_>) -> Result<Self, FileError> {
        let mut downloads = Vec::new();
        for upload in uploads {
            let (mut download, is_a_piece) = open(upload, setting)?;
            let zips = take_out_class_zips(&mut download, setting);
            if zips.is_empty() || !download.entries.is_empty() {
                downloads.push((download, is_a_piece));
            }
            downloads.extend(zips.into_iter().map(|zip| (zip, false)));
        }
        let entries = || downloads.iter().flat_map(|(download, _)| &download.entries);
        let mut handed_in = Self::default();
        if let Some(only) = setting.only {
            let seat = Seat::one_of(
                setting.gradebook.map(|book| book.find_exactly(only)).unwrap_or_default(),
            );
            let label = |file: &str| Label { seat: seat.clone(), ..Label::new(only, file) };
            let found: Vec<(Label, &Entry)> =
                entries().map(|entry| (label(&entry.path), entry)).collect();
            handed_in.submissions.push(if found.is_empty() {
                Student::without_files(NAMES, label(""))
            } else {
                Student::new(NAMES, found)
            });
            handed_in.find_players(setting);
            return Ok(handed_in);
        }
        let mut groups = BTreeMap::new();
        for (system, label, entry) in label_all(&downloads, setting, &mut handed_in.warnings) {
            groups
                .entry((system.word, label.key.to_lowercase()))
                .or_insert((system, Vec::new()))
                .1
                .push((label, entry));
        }
        handed_in.submissions = groups
            .into_par_iter()
            .map(|(_, (system, found))| Student::new(system, found))
            .collect();
        // Among several paths, an empty folder may be a student who handed in nothing.
        for (download, _) in downloads
            .iter()
            .filter(|(download, _)| download.entries.is_empty() && downloads.len() > 1)
        {
            let seat = Seat::one_of(
                setting.gradebook.map(|book| book.find(&download.owner)).unwrap_or_default(),
            );
            handed_in.submissions.push(Student::without_files(
                NAMES,
                Label { seat, ..Label::new(&download.owner, "") },
            ));
        }
        handed_in.find_players(setting);
        Ok(handed_in)
    }
}

fn label_all<'a>(
    downloads: &'a [(Download, bool)],
    setting: Context<'_>,
    warnings: &mut Vec<String>,
) -> Vec<(&'static System, Label, &'a Entry)> {
    let (pieces, whole): (Vec<_>, Vec<_>) =
        downloads.iter().partition(|(_, is_a_piece)| *is_a_piece);
    let (mut labelled, mut strays, mut stray_entries) = (Vec::new(), Vec::new(), Vec::new());
    for batch in whole.into_iter().map(|download| vec![download]).chain([pieces]) {
        let (homes, entries): (Vec<&Download>, Vec<&Entry>) = batch
            .iter()
            .flat_map(|(download, _)| download.entries.iter().map(move |entry| (download, entry)))
            .unzip();
        let (system, labels) = Batch {
            entries: &entries,
            gradebook: setting.gradebook,
            is_certain: setting.system.is_some(),
        }
        .read(setting.system);
        if system.word != NAMES.word && !labels.is_empty() && labels.iter().all(Option::is_none) {
            warnings.push(format!(
                "no file is named as {} names them, so each is read by its own name.",
                system.title
            ));
        }
        let shared = shared_depth(&entries);
        for ((label, entry), home) in labels.into_iter().zip(&entries).zip(homes) {
            // A zip of a folder has that folder around everything.
            let wrappers = if system.word == NAMES.word {
                shared.min(usize::from(home.is_zip && entries.len() > 1))
            } else {
                shared
            };
            match label {
                Some(label) => labelled.push((system, label, *entry)),
                None if entry
                    .path
                    .split('/')
                    .nth(shared)
                    .is_some_and(|name| system.own_files.contains(&name)) => {}
                None => {
                    strays.push(Stray { owner: &home.owner, path: &entry.path, shared, wrappers });
                    stray_entries.push(*entry);
                }
            }
        }
    }
    let labels = names::read(&strays, setting, warnings);
    labelled
        .extend(labels.into_iter().zip(stray_entries).map(|(label, entry)| (NAMES, label, entry)));
    labelled
}
