//! The files that `grade` and `check` write. None may take the place of an input or a submission.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::args::ClassArgs;
use super::{Abort, USE_FORCE, existing, if_exists, wrong_call};
use crate::marking::report::{feedback_names, is_a_note, is_an_export};
use crate::marking::roster::Roster;
use crate::render::words::{counted, listed, shortened};
use crate::system::files::{self, Identity, identity, start_of};
use crate::text::has_extension;

pub struct Outputs<'a> {
    args: &'a ClassArgs,
    inputs: HashSet<Identity>,
    /// The files of an earlier run, and the folder for notes.
    earlier: HashSet<Identity>,
    earlier_notes: Vec<PathBuf>,
}

impl<'a> Outputs<'a> {
    /// `inputs` are the teacher's own files, apart from the gradebook and the overrides.
    pub fn new(args: &'a ClassArgs, inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let inputs =
            inputs.into_iter().chain(args.gradebook.as_deref()).chain(args.overrides.as_deref());
        let in_folder = args
            .feedback
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut earlier_notes: Vec<PathBuf> = in_folder
            .filter(|path| has_extension(path, "txt") && is_a_note(&start_of(path)))
            .collect();
        earlier_notes.sort();
        let exports = [&args.csv, &args.gradescope, &args.working]
            .into_iter()
            .flatten()
            .filter(|path| is_an_export(&start_of(path)));
        let first_line = |path: &PathBuf| start_of(path).lines().next().map(str::to_owned);
        let import = args
            .output
            .iter()
            .filter(|path| first_line(path) == args.gradebook.as_ref().and_then(first_line));
        let earlier = exports
            .chain(import)
            .chain(&earlier_notes)
            .chain(&args.feedback)
            .map(|path| identity(path))
            .collect();
        Self { args, inputs: inputs.map(identity).collect(), earlier, earlier_notes }
    }

    /// Whether a file in the class's folder is the teacher's, and no submission.
    pub fn is_ours(&self, path: &Path) -> bool {
        let identity = identity(path);
        self.inputs.contains(&identity) || self.earlier.contains(&identity)
    }

    /// Checks that everything can be written, and gives the path of each student's note.
    pub fn plan(&self, roster: &mut Roster, handed_in: &[PathBuf]) -> Result<Vec<PathBuf>, Abort> {
        let args = self.args;
        if let Some(folder) =
            args.feedback.as_ref().filter(|folder| folder.exists() && !folder.is_dir())
        {
            return Err(wrong_call(
                format!("{} is a file", folder.display()),
                "`--feedback` takes a folder, and makes it if need be",
            ));
        }
        let names = || feedback_names(&roster.students);
        let notes: Vec<PathBuf> = args
            .feedback
            .iter()
            .flat_map(|folder| names().into_iter().map(|name| folder.join(name)))
            .collect();
        let named: Vec<&PathBuf> = [&args.csv, &args.output, &args.gradescope, &args.working]
            .into_iter()
            .flatten()
            .collect();
        let replaced = || named.iter().copied().chain(&notes).filter(|path| path.is_file());
        let submissions: HashSet<Identity> = handed_in
            .iter()
            .filter(|_| replaced().next().is_some())
            .map(|path| identity(path))
            .collect();
        let mut written = HashSet::new();
        for path in named.iter().copied().chain(&notes) {
            let identity = identity(path);
            let problem = match &identity {
                known if submissions.contains(known) => "is a student's submission",
                known if self.inputs.contains(known) => "is one of the files that are read",
                _ if written.insert(identity.clone()) => continue,
                _ => "is named twice",
            };
            return Err(wrong_call(
                format!("{} {problem}, and would be overwritten", path.display()),
                "write each result to a place of its own, outside the class's folder",
            ));
        }
        for path in named.iter().copied().chain(notes.iter().filter(|note| note.exists())) {
            files::check_can_write(path, existing(args.force))
                .map_err(|error| if_exists(error, USE_FORCE))?;
        }
        let stale: Vec<_> = self
            .earlier_notes
            .iter()
            .filter(|note| !written.contains(&identity(note)))
            .map(|note| note.display())
            .collect();
        roster.warnings.extend((!stale.is_empty()).then(|| {
            format!(
                "{} from an earlier run will stay as before, so do not hand out {}.",
                counted(stale.len(), "note"),
                shortened(listed(stale, "or"), 400)
            )
        }));
        Ok(notes)
    }
}
