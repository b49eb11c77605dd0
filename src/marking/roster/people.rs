//! Everything that one person handed in, on any day and by any way, is one student.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::systems::NAMES;
use super::{Context, Gradebook, HandedIn, Roster, Seat, Student, repeats, spelling};
use crate::render::words::{code, some_of};
use crate::text::has_extension;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Person {
    /// Their own in the gradebook.
    Row(usize),
    Key(String),
}

fn person(submission: &Student) -> Person {
    match submission.seat.only_row() {
        Some(row) => Person::Row(row),
        None => Person::Key(submission.key.to_lowercase()),
    }
}

/// The people that the download names, by each player that their recordings have.
fn by_player(submissions: &[Student]) -> HashMap<String, BTreeSet<Person>> {
    let mut people: HashMap<String, BTreeSet<Person>> = HashMap::new();
    for named in submissions.iter().filter(|it| !it.is_nameless && it.objection.is_none()) {
        if let Some(player) = &named.player {
            people.entry(spelling::key(player)).or_default().insert(person(named));
        }
    }
    people
}

fn origin(student: &Student) -> String {
    if student.is_nameless { student.found_as.clone() } else { student.title() }
}

impl Student {
    fn take_in(&mut self, other: Self) {
        if self.files.is_empty() {
            self.found_as = other.found_as;
        }
        self.files.extend(other.files);
        self.late = self.late.max(other.late);
        self.remarks.extend(other.remarks);
        self.alerts.extend(other.alerts);
        self.handed_over.extend(other.handed_over);
        self.is_given_away &= other.is_given_away;
        self.player = self.player.take().or(other.player);
        self.identified_by = self.identified_by.take().or(other.identified_by);
        self.objection = self.objection.take().or(other.objection);
    }

    /// Takes the gradebook's name and key, if one row of it is theirs.
    pub(super) fn enrol(&mut self, book: Option<&Gradebook>) {
        self.aliases.push(self.name.clone());
        self.handle = match book.zip(self.seat.only_row()) {
            Some((book, row)) => {
                self.key = book.key(row);
                if !book.name(row).is_empty() {
                    self.name = book.name(row);
                }
                self.key.clone()
            }
            None => self.title(),
        };
    }

    /// Anyone can type a username, so two games that only share one may be two people's.
    fn doubt_several_games(&mut self, origins: &str) {
        if self.files.iter().filter(|file| has_extension(&file.path, "jsonl")).count() < 2 {
            return;
        }
        let player = code(self.player.as_deref().unwrap_or_default());
        self.alerts.push(format!(
            "{origins} all have the player {player}, and none goes on from the others, so no cell is filled until you say whose they are or give a mark"
        ));
        if let Seat::Rows(rows) = &self.seat {
            self.seat = Seat::Unclear(rows.clone());
        }
    }
}

/// `submissions` is never empty.
fn as_one(mut submissions: Vec<Student>, book: Option<&Gradebook>) -> Student {
    // The one that says most about who they are leads, whatever order they came in.
    submissions.sort_by_cached_key(|it| {
        let is_given = !it.handed_over.is_empty();
        (is_given, it.is_nameless, it.system.word == NAMES.word, it.id.clone(), it.found_as.clone())
    });
    let aliases = submissions.iter().flat_map(Student::names).collect();
    let origins = submissions.iter().filter(|it| !it.files.is_empty());
    let origins: Vec<String> = origins.map(|it| it.found_as.clone()).collect();
    let is_only_by_player = submissions.iter().all(|it| it.is_nameless && it.player.is_some());
    if !origins.is_empty() {
        submissions.iter_mut().filter(|it| it.is_given_away).for_each(|it| it.remarks.clear());
    }
    let mut student = Student { aliases, ..submissions.remove(0) };
    submissions.into_iter().for_each(|other| student.take_in(other));
    student.enrol(book);
    if origins.len() > 1 {
        student.files = repeats::each_once(std::mem::take(&mut student.files));
        let origins = some_of(origins.into_iter());
        if student.handed_over.is_empty() {
            student.remarks.push(format!("{origins} are marked together, as one student's"));
        }
        if is_only_by_player {
            student.doubt_several_games(&origins);
        }
    }
    repeats::tell_apart(&mut student.files);
    student
}

/// Two people whose recordings have one player may have shared a game.
fn point_out_shared_players(students: &mut [Student], book: Option<&Gradebook>) {
    let rows = book.map(Gradebook::by_player).unwrap_or_default();
    // A username and an id of one row are one player.
    let mut sharers: BTreeMap<Person, Vec<&mut Student>> = BTreeMap::new();
    for student in students.iter_mut().filter(|student| !student.files.is_empty()) {
        let Some(key) = student.player.as_deref().map(spelling::key) else { continue };
        let row = rows.get(&key).filter(|rows| rows.len() == 1).and_then(BTreeSet::first);
        let player = row.map_or(Person::Key(key), |&row| Person::Row(row));
        sharers.entry(player).or_default().push(student);
    }
    for all in sharers.into_values().filter(|all| all.len() > 1) {
        let origins = some_of(all.iter().map(|student| origin(student)));
        for student in all {
            let player = code(student.player.as_deref().unwrap_or_default());
            student
                .alerts
                .push(format!("the submissions of {origins} all have the player {player}"));
        }
    }
}

impl HandedIn {
    pub fn into_people(mut self, Context { gradebook: book, .. }: Context<'_>) -> Roster {
        self.identify(book);
        let players = by_player(&self.submissions);
        let mut people: BTreeMap<Person, Vec<Student>> = BTreeMap::new();
        for submission in self.submissions {
            let is_loose = submission.is_nameless && submission.seat.only_row().is_none();
            let player = submission.player.as_deref().filter(|_| is_loose);
            let named = player.and_then(|player| players.get(&spelling::key(player)));
            let only = named.filter(|people| people.len() == 1).and_then(BTreeSet::first);
            let whose = only.cloned().unwrap_or_else(|| person(&submission));
            people.entry(whose).or_default().push(submission);
        }
        let students = people.into_values().map(|submissions| as_one(submissions, book)).collect();
        let mut roster = Roster { students, warnings: self.warnings };
        roster.sort();
        point_out_shared_players(&mut roster.students, book);
        roster
    }
}
