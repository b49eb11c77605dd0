//! One student or group, what they handed in, and their place in the gradebook.

use std::collections::{BTreeSet, HashMap};

use super::contents::{self, Visit};
use super::download::{Entry, Origin};
use super::overrides::Override;
use super::repeats;
use super::systems::{Label, NAMES, System};
use crate::homework::Player;
use crate::outcome::Status;
use crate::render::words::{listed, shortened};

const LONGEST_LIST: usize = 200;

/// Where a submission's mark belongs in the gradebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    /// None, one, or those of a group's members.
    Rows(Vec<usize>),
    /// It could be any of these, so none is filled in.
    Unclear(Vec<usize>),
}

impl Default for Seat {
    fn default() -> Self {
        Self::Rows(Vec::new())
    }
}

impl Seat {
    pub fn one_of(candidates: Vec<usize>) -> Self {
        if candidates.len() > 1 { Self::Unclear(candidates) } else { Self::Rows(candidates) }
    }

    pub fn rows(&self) -> &[usize] {
        if let Self::Rows(rows) = self { rows } else { &[] }
    }

    pub fn only_row(&self) -> Option<usize> {
        if let [row] = self.rows() { Some(*row) } else { None }
    }
}

#[derive(Clone)]
pub struct Student {
    /// What a rubric sees as `student`.
    pub id: String,
    /// The gradebook's name for them, or else the download's, or else the id.
    pub name: String,
    /// What tells namesakes apart.
    pub key: String,
    /// How the overrides name them: by the gradebook's key, if they have a row of their own.
    pub handle: String,
    /// All that their submissions are called.
    pub aliases: Vec<String>,
    pub system: &'static System,
    pub seat: Seat,
    /// `None` where the download cannot say.
    pub late: Option<bool>,
    /// The first file's name in the download.
    pub found_as: String,
    /// Of the latest attempt, each under the student's own name for it.
    pub files: Vec<Entry>,
    /// What the download tells about the submission.
    pub remarks: Vec<String>,
    /// The rows for their whole mark, and those that score one goal, each with its position.
    pub overrides: Vec<Override>,
    pub goal_scores: Vec<(usize, Override)>,
    /// The lines of the overrides that say that a submission is this student's.
    pub handed_over: Vec<usize>,
    /// Whether the overrides give all that they handed in to others.
    pub is_given_away: bool,
    /// The title of the group that handed in the work of one whom only the overrides name.
    pub group: Option<String>,
    /// Whether the download does not say whose work it is.
    pub is_nameless: bool,
    /// Under an assignment, all the players that the recordings name, and the only one.
    pub players: Vec<Player>,
    pub player: Option<String>,
    /// How it is known whose work it is, where the download does not say.
    pub identified_by: Option<String>,
    /// A status that gives no mark because the work may be another's, and why.
    pub objection: Option<(Status, String)>,
    /// What the teacher should read first. It may name other students.
    pub alerts: Vec<String>,
}

impl Student {
    pub(super) fn without_files(system: &'static System, label: Label) -> Self {
        let Label { id, name, key, seat, late, is_nameless, .. } = label;
        let name = if name.is_empty() { key.clone() } else { name };
        Self {
            id,
            name,
            handle: key.clone(),
            key,
            aliases: Vec::new(),
            system,
            seat,
            late,
            found_as: String::new(),
            files: Vec::new(),
            remarks: Vec::new(),
            overrides: Vec::new(),
            goal_scores: Vec::new(),
            group: None,
            handed_over: Vec::new(),
            is_given_away: false,
            is_nameless,
            players: Vec::new(),
            player: None,
            identified_by: None,
            objection: None,
            alerts: Vec::new(),
        }
    }

    /// `found` is never empty.
    pub(super) fn new(system: &'static System, mut found: Vec<(Label, &Entry)>) -> Self {
        found.sort_by_cached_key(|(label, _)| (label.file.clone(), label.upload.clone()));
        let attempts: BTreeSet<&String> = found.iter().map(|(label, _)| &label.attempt).collect();
        let attempted = attempts.last().copied().cloned().unwrap_or_default();
        let mut newest: HashMap<&str, &String> = HashMap::new();
        for (label, _) in &found {
            let time = newest.entry(&label.file).or_insert(&label.attempt);
            *time = if system.uploads_add_up { (*time).max(&label.attempt) } else { &attempted };
        }
        let latest = || {
            found.iter().filter(|(label, _)| {
                label.attempt == *newest[&*label.file] && !label.file.is_empty()
            })
        };
        let files: Vec<Entry> = latest()
            .filter(|(_, entry)| !matches!(entry.origin, Origin::EmptyFolder))
            .map(|(label, entry)| Entry {
                uploaded: [&*label.attempt, &label.upload].concat(),
                path: label.file.clone(),
                ..Entry::clone(entry)
            })
            .collect();
        let files = repeats::each_once(files);
        let late = found.iter().map(|(label, _)| label.late).max().flatten();

        let some = |names: Vec<&String>| shortened(listed(names, "and"), LONGEST_LIST);
        let repeated = |is_known_later: bool| -> Vec<&String> {
            let pairs = files.windows(2).filter(|pair| pair[0].path == pair[1].path);
            let pairs =
                pairs.filter(|pair| (pair[0].uploaded != pair[1].uploaded) == is_known_later);
            pairs.map(|pair| &pair[0].path).collect()
        };
        let (again, twice) = (repeated(true), repeated(false));
        let copies: Vec<&String> = files
            .iter()
            .map(|file| &file.path)
            .filter(|path| system.word == NAMES.word && path.contains(")."))
            .collect();
        let remarks = [
            (attempts.len() > 1).then(|| {
                let used = if system.uploads_add_up { "copy of each file among" } else { "of" };
                format!("the latest {used} {} attempts is used ({attempted})", attempts.len())
            }),
            (late == Some(true)).then(|| "handed in late".to_owned()),
            (!again.is_empty()).then(|| format!("handed in again: {}", some(again))),
            (!twice.is_empty()).then(|| {
                format!(
                    "there is more than one {}, and all are taken as this student's",
                    some(twice)
                )
            }),
            (!copies.is_empty() && files.len() > 1)
                .then(|| format!("taken as this student's too: {}", some(copies))),
            found[0].0.remark.clone(),
        ];
        let (found_as, remarks) =
            (found[0].1.path.clone(), remarks.into_iter().flatten().collect());
        Self { late, found_as, files, remarks, ..Self::without_files(system, found[0].0.clone()) }
    }

    pub fn each_file(&self, visit: Visit<'_>) {
        contents::each_file(&self.files, visit);
    }

    /// All that they are called. A file that the teacher gave them may still name whoever handed it in.
    pub(super) fn names(&self) -> Vec<String> {
        let mut names = [self.aliases.clone(), vec![self.id.clone(), self.title()]].concat();
        if self.handed_over.is_empty() {
            names.push(self.found_as.clone());
        }
        // A group's number is no student's.
        if self.seat.rows().len() < 2 {
            names.push(self.key.clone());
        }
        names
    }

    /// Whether these files are nobody's, as far as is known.
    pub fn is_unclaimed(&self) -> bool {
        self.is_nameless && self.players.is_empty()
    }

    /// The name, and the system's number for the student, which tells namesakes apart.
    pub fn title(&self) -> String {
        if self.name == self.key {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.key)
        }
    }
}
