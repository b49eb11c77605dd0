//! Which of a student's code a goal is about.

use unicode_normalization::UnicodeNormalization;

use super::criterion::Criterion;
use super::loading::Code;
use crate::language::Name;
use crate::outcome::{GoalKind, Obstacle};
use crate::running::{Language, Launcher, Order, Program, SourceFile};
use crate::session::{Library, Session};
use crate::text::typography::words_in;

/// All that a student has to be judged by.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub session: &'a Session,
    pub has_a_recording: bool,
    pub files: &'a [SourceFile],
    /// The names of files that are no program.
    pub others: &'a [String],
    pub launcher: Option<&'a dyn Launcher>,
}

pub enum Found<'a> {
    Typed(Code),
    File { file: &'a SourceFile, is_a_stand_in: bool },
    Several(Vec<&'a SourceFile>),
    Missing(Obstacle),
}

/// The files of one recording. `uploaded` is when that came.
pub fn files_of(library: &Library, recording: usize, uploaded: &str) -> Vec<SourceFile> {
    let files = library.files().map(|file| {
        let order =
            Order { recording: Some((recording, file.revision)), uploaded: uploaded.to_owned() };
        SourceFile::new(file.code.clone(), order)
    });
    files.collect()
}

fn plain(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether a text has a `def` of this name, and if so whether that holds more than `pass`.
/// It goes by looks, since the text may not parse.
pub fn definition_in(text: &str, function: &Name) -> Option<bool> {
    let wanted = function.as_str().to_lowercase();
    let is_it = |word: &str| word.to_lowercase() == wanted;
    let code = text.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let lines: Vec<&str> = code.collect();
    let at =
        lines.iter().rposition(|line| match words_in(line).take(2).collect::<Vec<&str>>()[..] {
            ["def" | "class", name] => is_it(name),
            [name, _] => {
                is_it(name)
                    && line
                        .strip_prefix(name)
                        .is_some_and(|rest| rest.trim_start().starts_with('='))
            }
            _ => false,
        })?;
    let is_inside = |line: &&&str| line.starts_with([' ', '\t']);
    let body: Vec<&str> =
        lines[at + 1..].iter().take_while(is_inside).map(|line| line.trim()).collect();
    Some(body != ["pass"])
}

/// Equal texts count once, and then the latest counts, if it is known which that is.
fn settle(mut files: Vec<&SourceFile>) -> Result<&SourceFile, Vec<&SourceFile>> {
    let is_same =
        |one: &SourceFile, other: &SourceFile| one.text().trim_end() == other.text().trim_end();
    let is_the_latest = |file: &&SourceFile| {
        files.iter().all(|other| is_same(file, other) || file.order.is_after(&other.order))
    };
    if let Some(latest) = files.iter().copied().find(is_the_latest) {
        return Ok(latest);
    }
    let all = std::mem::take(&mut files);
    for file in &all {
        let is_outdated = all.iter().any(|other| other.order.is_after(&file.order));
        if !is_outdated && !files.iter().any(|kept| is_same(kept, file)) {
            files.push(file);
        }
    }
    if let [only] = files[..] { Ok(only) } else { Err(files) }
}

fn one_of(files: Vec<&SourceFile>, is_a_stand_in: bool) -> Found<'_> {
    match settle(files) {
        Ok(file) => Found::File { file, is_a_stand_in },
        Err(files) if files.is_empty() => Found::Missing(Obstacle::Unwritten),
        Err(files) => Found::Several(files),
    }
}

impl<'a> Work<'a> {
    /// What the student handed in, and not what only lay beside it.
    fn own_files(self) -> impl Iterator<Item = &'a SourceFile> + Clone {
        self.files.iter().filter(|file| !file.is_borrowed)
    }

    pub fn find(self, criterion: &Criterion, all: &[Criterion]) -> Found<'a> {
        let wanted: Vec<String> =
            all.iter().filter_map(|goal| goal.file.as_deref()).map(plain).collect();
        let claim = |file: &SourceFile| {
            file.names().map(|name| plain(&name)).find(|name| wanted.contains(name))
        };
        let own = criterion.file.as_deref().map(plain);
        let named: Vec<&SourceFile> =
            self.own_files().filter(|file| own.is_some() && claim(file) == own).collect();
        let found = match (criterion.function(), &own) {
            _ if !named.is_empty() => one_of(named, false),
            (Some(function), _) => self.function(&function.name, own.is_some()),
            (None, None) => self.likeliest(criterion.hints()),
            (None, Some(own)) => {
                let claimed: Vec<String> = self.own_files().filter_map(claim).collect();
                let is_alone = wanted.iter().all(|name| name == own || claimed.contains(name));
                let free = self.programs(criterion.kind()).filter(|file| claim(file).is_none());
                stand_in(free.collect(), stem(own), criterion.hints(), is_alone)
            }
        };
        let may_hold_it = |name: &&String| {
            own.as_deref()
                .is_some_and(|own| plain(name).rsplit('/').any(|part| part.starts_with(stem(own))))
        };
        match (found, self.others.iter().find(may_hold_it)) {
            (Found::Missing(_), Some(other)) => Found::Missing(Obstacle::Unread(other.clone())),
            (found, _) => found,
        }
    }

    /// The latest source that defines it.
    fn function(self, name: &Name, is_a_stand_in: bool) -> Found<'a> {
        let library = &self.session.library;
        let defines = |text: &str| definition_in(text, name) == Some(true);
        let is_the_latest = |revision: u64| {
            library.files().all(|file| file.revision < revision || !defines(&file.code.text))
        };
        if let Some(typed) = library.function(name).filter(|typed| is_the_latest(typed.revision)) {
            return Found::Typed(Code::Typed(
                library.with_helpers(typed).into_iter().cloned().collect(),
            ));
        }
        let is_ours = |file: &&SourceFile| file.is_python() || file.order.recording.is_some();
        one_of(
            self.own_files().filter(is_ours).filter(|file| defines(file.text())).collect(),
            is_a_stand_in,
        )
    }

    /// The files that can be run, and that no other imports.
    fn programs(self, kind: GoalKind) -> impl Iterator<Item = &'a SourceFile> {
        self.runnable(kind).filter(move |file| file.has_main() && !self.is_imported(file))
    }

    fn runnable(self, kind: GoalKind) -> impl Iterator<Item = &'a SourceFile> {
        let is_usual =
            |file: &SourceFile| file.language.is_some_and(|known| known != Language::Other);
        let runs_others = self.launcher.is_some_and(|own| own.has_command_for(Language::Other))
            && !self.own_files().any(is_usual);
        self.own_files().filter(move |file| match kind {
            GoalKind::Problem => is_usual(file) || (runs_others && file.language.is_some()),
            _ => file.is_python(),
        })
    }

    fn is_imported(self, file: &SourceFile) -> bool {
        let is_it = |word: &str| file.names().any(|name| stem(&name) == word);
        let mut others = self.files.iter().filter(|other| other.text() != file.text());
        file.is_python() && others.any(|other| other.imported().any(is_it))
    }

    /// Where no name is asked for. It is a stand-in if another file was as likely.
    fn likeliest(self, hints: &[String]) -> Found<'a> {
        let likelihood = |file: &SourceFile| {
            let (name, text) = (plain(file.source.file_name()), file.text().to_lowercase());
            let mentions = hints.iter().filter(|hint| text.contains(*hint)).count();
            let is_named = hints.iter().any(|hint| name.contains(hint));
            let is_a_test = plain(file.name()).contains("test");
            (file.has_main() && !self.is_imported(file), !is_a_test, is_named, mentions)
        };
        let mut files: Vec<_> =
            self.runnable(GoalKind::Problem).map(|file| (likelihood(file), file)).collect();
        let best = files.iter().map(|(likelihood, _)| *likelihood).max();
        files.retain(|(likelihood, _)| Some(*likelihood) == best);
        // Of two that are alike, the later name is the later upload: `prog-1.py` after `prog.py`.
        match files.iter().map(|(_, file)| *file).max_by_key(|file| stem(file.source.file_name())) {
            Some(file) => Found::File {
                file,
                is_a_stand_in: files.iter().any(|(_, other)| other.bytes() != file.bytes()),
            },
            None => Found::Missing(Obstacle::Unwritten),
        }
    }

    /// A file with all that it imports. The error holds the versions of a module that has several.
    pub fn program(self, main: &'a SourceFile) -> Result<Program, Vec<&'a SourceFile>> {
        let (mut modules, mut waiting) = (Vec::new(), vec![main]);
        let beside = |file: &SourceFile| file.order.recording.map(|(recording, _)| recording);
        while let Some(importer) = waiting.pop() {
            for word in importer.imported() {
                let is_it = |file: &&SourceFile| {
                    file.is_python()
                        && file.source != main.source
                        && file.names().any(|name| stem(&name) == word)
                };
                let mut files: Vec<&SourceFile> = self.files.iter().filter(is_it).collect();
                if files.is_empty() || modules.iter().any(|(name, _)| name == word) {
                    continue;
                }
                if files.iter().any(|file| beside(file) == beside(main)) {
                    files.retain(|file| beside(file) == beside(main));
                }
                let file = settle(files)?;
                modules.push((word.to_owned(), file.source.clone()));
                waiting.push(file);
            }
        }
        Ok(Program { main: main.source.clone(), modules: modules.into() })
    }
}

/// For a missing file, among those that no goal names. `is_alone` says that no other is missing.
fn stand_in<'a>(
    free: Vec<&'a SourceFile>,
    stem: &str,
    hints: &[String],
    is_alone: bool,
) -> Found<'a> {
    let has_a_hint = |text: &str| hints.iter().any(|hint| text.contains(hint));
    let signs: [&dyn Fn(&SourceFile) -> bool; 3] = [
        &|file| plain(file.source.file_name()).contains(stem),
        &|file| has_a_hint(&plain(file.source.file_name())),
        &|file| is_alone || has_a_hint(&file.text().to_lowercase()),
    ];
    let with = |sign: &dyn Fn(&SourceFile) -> bool| {
        free.iter().copied().filter(|file| sign(file)).collect::<Vec<_>>()
    };
    match signs.into_iter().map(with).find(|files| !files.is_empty()) {
        Some(files) if files.iter().all(|file| file.names().last() == files[0].names().last()) => {
            one_of(files, true)
        }
        Some(files) if files.iter().all(|file| file.text() == files[0].text()) => {
            one_of(files, true)
        }
        Some(files) => Found::Several(files),
        None if free.is_empty() => Found::Missing(Obstacle::Unwritten),
        None => Found::Several(free),
    }
}
