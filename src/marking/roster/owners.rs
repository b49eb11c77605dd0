//! The teacher's word on whose a file is. It moves work, and never a mark.

use std::collections::HashMap;

use super::directory::{Directory, matches_nobody};
use super::overrides::Owner;
use super::players::players_of;
use super::systems::{Label, NAMES};
use super::{Context, Entry, Gradebook, HandedIn, Seat, Student};
use crate::render::words::{code, some_of};

/// The submissions as they were before any file moved.
struct Index {
    directory: Directory,
    /// Those that hold a file, by its path in the download.
    holders: HashMap<String, Vec<usize>>,
}

impl Index {
    fn of(submissions: &[Student]) -> Self {
        let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, submission) in submissions.iter().enumerate() {
            for file in &submission.files {
                holders.entry(file.found_as.clone()).or_default().push(index);
            }
        }
        Self { directory: Directory::of(submissions), holders }
    }

    /// The submissions that a row may take something from.
    fn sources(&self, Owner { file, work, .. }: &Owner) -> Result<Vec<usize>, String> {
        let mut holders = self.holders.get(file).cloned().unwrap_or_default();
        holders.dedup();
        if !work.is_empty() {
            return Ok(holders);
        }
        match (&self.directory.named(file, &[])[..], &holders[..]) {
            (&[only], _) | ([], &[only]) => Ok(vec![only]),
            _ => Err(format!("{} is not the name of one submission", code(file))),
        }
    }
}

impl HandedIn {
    /// An empty submission of the student that a row names.
    fn receiver(
        &self,
        name: &str,
        index: &Index,
        book: Option<&Gradebook>,
    ) -> Result<Student, String> {
        let rows = book.map(|book| book.whom(name)).unwrap_or_default();
        let named = index.directory.named(name, &[]).into_iter().map(|at| &self.submissions[at]);
        let named: Vec<&Student> = named.filter(|student| !student.is_nameless).collect();
        let (system, label) = match (book, &rows[..], &named[..]) {
            (Some(book), &[row], _) => {
                (NAMES, Label { seat: Seat::Rows(rows), ..Label::new(&book.key(row), "") })
            }
            (_, [], [known]) => {
                let (id, name, seat) = (known.id.clone(), known.name.clone(), known.seat.clone());
                (known.system, Label { id, name, seat, ..Label::new(&known.key, "") })
            }
            (None, [], []) if !name.is_empty() => (NAMES, Label::new(name, "")),
            (_, [], []) => {
                let why = matches_nobody(name, &self.submissions, book, self.warnings.len());
                return Err(format!("{} {why}", code(name)));
            }
            _ => {
                let name = code(name);
                return Err(format!(
                    "{name} could be several students; give the id or the username"
                ));
            }
        };
        Ok(Student::without_files(system, label))
    }

    fn hand_over(
        &mut self,
        owner: &Owner,
        index: &Index,
        setting: Context<'_>,
    ) -> Result<(), String> {
        let sources = index.sources(owner)?;
        let mut receiver = self.receiver(&owner.student, index, setting.gradebook)?;
        let is_meant = |file: &mut Entry| {
            owner.work.is_empty()
                || (file.found_as == owner.file && file.fingerprint() == owner.work)
        };
        for source in sources {
            let source = &mut self.submissions[source];
            let moved: Vec<Entry> = source.files.extract_if(.., is_meant).collect();
            if moved.is_empty() {
                continue;
            }
            receiver.files.extend(moved);
            if source.files.is_empty() {
                receiver.late = source.late;
                source.give_all_away();
            } else if let Some(assignment) = setting.assignment {
                source.players = players_of(source, assignment);
            }
        }
        let Some(first) = receiver.files.first() else {
            return Err(format!("{} is not here as it was then", code(&owner.file)));
        };
        receiver.found_as = first.found_as.clone();
        let files = some_of(receiver.files.iter().map(|file| &file.found_as));
        let verb = if receiver.files.len() == 1 { "is" } else { "are" };
        receiver.remarks.push(format!("the teacher says that {files} {verb} this student's"));
        receiver.handed_over.push(owner.line);
        self.submissions.push(receiver);
        Ok(())
    }

    pub fn hand_all_over(&mut self, owners: &[Owner], setting: Context<'_>) {
        let index = Index::of(&self.submissions);
        for owner in owners {
            if let Err(why) = self.hand_over(owner, &index, setting) {
                self.warnings
                    .push(format!("line {} of the overrides is not used: {why}", owner.line));
            }
        }
    }
}

impl Student {
    /// They stay, since a mark may have been set for them.
    fn give_all_away(&mut self) {
        self.is_given_away = true;
        self.remarks = vec!["the teacher says that what was handed in is another student's".into()];
        match &self.players[..] {
            [player] if self.is_nameless => self.aliases.push(player.as_str().to_owned()),
            _ => {}
        }
        self.players.clear();
    }
}
