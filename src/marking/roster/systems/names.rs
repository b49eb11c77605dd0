//! Files and folders that are named after their students, also as Google Drive and Forms do it.

use std::collections::{HashMap, HashSet};

use super::{Label, NAMES};
use crate::marking::roster::spelling::{is_number, names_nobody};
use crate::marking::roster::{Context, Gradebook, Seat};
use crate::render::words::{code, here, listed};

/// A file that no system has named.
pub struct Stray<'a> {
    /// The folder or zip from the command line.
    pub owner: &'a str,
    pub path: &'a str,
    /// How many folders all of its download lies in, and how many of those are surely no student's.
    pub shared: usize,
    pub wrappers: usize,
}

/// A part of the path that may name the student, and the rest as the file's own name.
#[derive(Clone, Copy)]
struct NameGuess<'a> {
    /// With Drive's number for a second file of one name, and without.
    numbered: &'a str,
    name: &'a str,
    file: &'a str,
}

fn without_extension(file: &str) -> &str {
    let stem =
        file.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(file);
    stem.strip_suffix(".jsonl").unwrap_or(stem)
}

fn reading(path: &str, depth: usize) -> NameGuess<'_> {
    let rest = path.splitn(depth + 1, '/').last().unwrap_or_default();
    let (numbered, file) = rest.split_once('/').unwrap_or((without_extension(rest), rest));
    let copy = numbered
        .strip_suffix(')')
        .and_then(|stem| stem.rsplit_once('('))
        .filter(|(_, number)| is_number(number));
    NameGuess { numbered, name: copy.map_or(numbered, |(stem, _)| stem.trim_end()), file }
}

/// The rows of a whole name, or else of what stands on either side of its dash.
fn rows(book: &Gradebook, name: &str) -> Vec<usize> {
    match (book.find(name), name.rsplit_once(" - ")) {
        (rows, Some((before, after))) if rows.is_empty() => {
            let mut rows: Vec<usize> = [before, after]
                .into_iter()
                .filter(|side| !is_number(side))
                .flat_map(|side| book.find(side))
                .collect();
            rows.dedup();
            rows
        }
        (rows, _) => rows,
    }
}

struct Class<'a> {
    gradebook: Option<&'a Gradebook>,
    /// How the name starts that we give a recording of the assignment.
    own_start: Option<String>,
    /// The names that the assignment gives its files, in small letters and without their extensions.
    stems: Vec<String>,
}

impl Class<'_> {
    /// Such a name only repeats the recording's player.
    fn is_our_own(&self, name: &str) -> bool {
        self.own_start.as_ref().is_some_and(|start| name.to_lowercase().starts_with(start))
            || self.beside_a_stem(name) == Some("")
    }

    /// What stands before or after the name of one of the assignment's files, as in `ana_main`.
    fn beside_a_stem<'s>(&self, name: &'s str) -> Option<&'s str> {
        let is_a_gap = |found: char| " _-".contains(found);
        self.stems.iter().find_map(|stem| {
            let is_it = |part: &str| part.to_lowercase() == *stem;
            let after = name.split_at_checked(stem.len()).filter(|(start, _)| is_it(start));
            let after = after
                .map(|(_, rest)| rest)
                .filter(|rest| rest.is_empty() || rest.starts_with(is_a_gap));
            let before = name.split_at_checked(name.len().checked_sub(stem.len())?);
            let before = before.filter(|(rest, end)| is_it(end) && rest.ends_with(is_a_gap));
            after.or(before.map(|(rest, _)| rest)).map(|rest| rest.trim_matches(is_a_gap))
        })
    }

    /// Whether a download is one student's: it has each of the assignment's files at most once, and no folders.
    fn is_one_students(&self, strays: &[Stray<'_>]) -> bool {
        let readings: Vec<NameGuess<'_>> =
            strays.iter().map(|stray| reading(stray.path, stray.wrappers)).collect();
        let names = readings.iter().map(|reading| reading.name.to_lowercase());
        let asked: Vec<String> = names.filter(|name| self.stems.contains(name)).collect();
        !asked.is_empty()
            && asked.iter().collect::<HashSet<&String>>().len() == asked.len()
            && strays.iter().all(|stray| !stray.owner.is_empty() && stray.owner == strays[0].owner)
            && strays.iter().all(|stray| stray.path.matches('/').count() == stray.wrappers)
            && readings.iter().all(|reading| self.rows(reading.name).is_empty())
            && readings
                .iter()
                .all(|reading| self.beside_a_stem(reading.name).is_none_or(str::is_empty))
    }

    fn names_nobody(&self, name: &str) -> bool {
        names_nobody(name) || self.is_our_own(name)
    }

    fn rows(&self, name: &str) -> Vec<usize> {
        let book = self.gradebook.filter(|_| !self.is_our_own(name));
        book.map(|book| rows(book, name)).unwrap_or_default()
    }

    /// What Drive or Forms has added to one of our own names, or else all of it.
    fn guess<'s>(&self, path: &'s str, depth: usize) -> NameGuess<'s> {
        let whole = reading(path, depth);
        match whole.name.rsplit_once(" - ") {
            Some((own, name) | (name, own)) if self.is_our_own(own) => {
                NameGuess { numbered: name, name, ..whole }
            }
            _ => match self.beside_a_stem(whole.name) {
                Some(name) if !name.is_empty() && !is_number(name) => {
                    NameGuess { numbered: name, name, ..whole }
                }
                _ => whole,
            },
        }
    }

    /// The usual part of the path, unless the gradebook knows only another.
    fn reading<'s>(&self, stray: &Stray<'s>) -> NameGuess<'s> {
        let usual = self.guess(stray.path, stray.wrappers);
        let deeper = (stray.wrappers..=stray.shared).map(|depth| self.guess(stray.path, depth));
        let outer = (0..stray.wrappers).map(|depth| self.guess(stray.path, depth));
        let owner = NameGuess { numbered: stray.owner, name: stray.owner, file: stray.path };
        let outer = outer
            .chain([owner])
            .filter(|outer| self.names_nobody(usual.name) && !is_number(outer.name));
        deeper
            .chain(outer)
            .find(|reading| !reading.name.is_empty() && !self.rows(reading.name).is_empty())
            .unwrap_or(usual)
    }

    /// `ana/game.jsonl ben/game.jsonl` are two students, and neither is called "game". But
    /// `ontime/ben.jsonl late/ben.jsonl` are one, which only the gradebook or the teacher can say.
    fn paths_are_students(
        &self,
        strays: &[Stray<'_>],
        is_certain: bool,
        warnings: &mut Vec<String>,
    ) -> bool {
        // A file that is dropped on the page by itself lies in no folder.
        if strays.iter().any(|stray| stray.owner.is_empty()) {
            return false;
        }
        let mut owners: HashMap<String, HashSet<&str>> = HashMap::new();
        for stray in strays {
            owners
                .entry(reading(stray.path, stray.wrappers).name.to_lowercase())
                .or_default()
                .insert(stray.owner);
        }
        let mut repeated: Vec<&String> =
            owners.iter().filter(|(_, owners)| owners.len() > 1).map(|(name, _)| name).collect();
        repeated.sort();
        let Some(name) = repeated.iter().find(|name| !self.names_nobody(name)) else {
            return !repeated.is_empty();
        };
        let paths: HashSet<&str> = strays.iter().map(|stray| stray.owner).collect();
        let paths_are_known =
            paths.iter().any(|owner| !is_number(owner) && !self.rows(owner).is_empty());
        if is_certain
            || (!paths_are_known && repeated.iter().any(|name| !self.rows(name).is_empty()))
        {
            return false;
        }
        warnings.extend((!paths_are_known).then(|| {
            format!("each path is taken as one student, because {} is in more than one. If the files name the students, {}.", code(name), here("add `--from names`", "choose their names under Course system"))
        }));
        true
    }
}

/// Forms adds ` - First Last`. But in `Ana - dice` and `Ben - dice` the name stands first.
fn names_follow_dashes(readings: &[NameGuess<'_>]) -> bool {
    let (before, after): (HashSet<&str>, HashSet<&str>) =
        readings.iter().filter_map(|reading| reading.name.rsplit_once(" - ")).unzip();
    after.len() >= before.len()
}

pub fn read(
    strays: &[Stray<'_>],
    Context { gradebook, system, assignment, .. }: Context<'_>,
    warnings: &mut Vec<String>,
) -> Vec<Label> {
    let files = assignment.iter().flat_map(|set| set.files());
    let stems = files.map(|name| without_extension(name).to_lowercase()).collect();
    let class = Class { gradebook, own_start: assignment.map(|set| set.slug() + "-"), stems };
    let is_certain = system.is_some_and(|system| system.word == NAMES.word);
    if class.is_one_students(strays) || class.paths_are_students(strays, is_certain, warnings) {
        let label = |stray: &Stray<'_>| Label {
            seat: Seat::one_of(class.rows(stray.owner)),
            is_nameless: class.rows(stray.owner).is_empty() && gradebook.is_some(),
            ..Label::new(stray.owner, stray.path)
        };
        return strays.iter().map(label).collect();
    }
    let readings: Vec<NameGuess<'_>> = strays.iter().map(|stray| class.reading(stray)).collect();
    let follows_dash = names_follow_dashes(&readings);
    let all_alike = readings.len() > 2
        && readings.iter().all(|reading| reading.name == readings[0].name)
        && readings.iter().any(|reading| reading.numbered != reading.name);
    let (mut seen, mut nameless) = (HashMap::new(), Vec::new());
    let label = |(reading, stray): (&NameGuess<'_>, &Stray<'_>)| {
        let rows = class.rows(reading.name);
        let is_nameless = rows.is_empty()
            && (all_alike || gradebook.is_some() || class.names_nobody(reading.name));
        let key = match reading.name.rsplit_once(" - ") {
            Some((_, after))
                if !names_nobody(after)
                    && if rows.is_empty() { follows_dash } else { class.rows(after) == rows } =>
            {
                after.to_owned()
            }
            // Drive numbers files of one name, and a zip may simply repeat it.
            _ if is_nameless => {
                let copy = seen
                    .entry((stray.owner.to_owned(), stray.path.to_owned()))
                    .and_modify(|copy| *copy += 1)
                    .or_insert(1);
                nameless.extend(
                    (*copy > 1 || reading.numbered != reading.name)
                        .then_some(reading.name.to_owned()),
                );
                if *copy > 1 {
                    format!("{} #{copy}", reading.numbered)
                } else {
                    reading.numbered.to_owned()
                }
            }
            _ => reading.name.to_owned(),
        };
        Label { seat: Seat::one_of(rows), is_nameless, ..Label::new(&key, reading.file) }
    };
    let labels = readings.iter().zip(strays).map(label).collect();
    nameless.sort();
    nameless.dedup();
    warnings.extend((!nameless.is_empty() && assignment.is_none()).then(|| {
        format!("several files are called {}, which names nobody, so each is marked on its own. Rename them, or {} if they are one student's.", listed(nameless.iter().map(code), "or"), here("use `--student ID`", "say whose they are"))
    }));
    labels
}
