//! Under an assignment, what a recording's player says about whose work it is.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;
use std::sync::Arc;

use rayon::prelude::*;

use super::systems::{Label, NAMES};
use super::{Context, Gradebook, Roster, Seat, Student, spelling};
use crate::homework::{Assignment, Fit, Player};
use crate::limits::Limit;
use crate::outcome::Status;
use crate::render::words::{code, some_of};
use crate::replay::{header_of, if_a_recording};
use crate::text::{closest, decode_anything};
use crate::work::{Meter, Unwatched};

/// A folder with this many players is a class's, whatever it is called.
const SMALLEST_CLASS: usize = 3;

/// A recording of another homework names its player only where there is none of this one.
fn players_of(student: &Student, assignment: &Assignment) -> Vec<Player> {
    let meter = Meter::new(Arc::new(Unwatched), Limit::GradedWork.max());
    let (mut fitting, mut others) = (BTreeSet::new(), BTreeSet::new());
    student.each_file(&mut |_, content| {
        let recording = content.and_then(if_a_recording).ok().flatten();
        if let Some(header) = recording.and_then(|recording| header_of(recording, &meter)) {
            let is_other = matches!(assignment.fit(&header), Fit::Other(_));
            if is_other { &mut others } else { &mut fitting }.extend(Player::of(&header));
        }
    });
    if fitting.is_empty() { others } else { fitting }.into_iter().collect()
}

/// The text of each recording. `None` if they are too large to compare.
fn recordings_of(student: &Student) -> Option<Vec<String>> {
    let (mut texts, mut room) = (Vec::new(), Limit::SubmittedBytes.max());
    student.each_file(&mut |_, content| {
        let mut bytes = Vec::new();
        if let Ok(Some(recording)) = content.and_then(if_a_recording) {
            recording.take(room).read_to_end(&mut bytes).ok();
            room -= bytes.len() as u64;
            texts.push(decode_anything(&bytes).trim().to_owned());
        }
    });
    (room > 0).then_some(texts)
}

/// Each file of a class's folder, as a submission of its own.
fn split(folder: Student) -> Vec<Student> {
    let each = folder.files.iter().map(|file| {
        let found_as = format!("{}/{}", folder.key, file.path);
        let label = Label { is_nameless: true, ..Label::new(&found_as, &file.path) };
        Student { found_as, ..Student::new(NAMES, vec![(label, file)]) }
    });
    each.collect()
}

/// Who a player can be.
struct Class<'a> {
    book: Option<&'a Gradebook>,
    rows: BTreeMap<String, BTreeSet<usize>>,
    /// The titles of the students that the download names, by their ids.
    named: HashMap<String, String>,
}

impl Class<'_> {
    fn misfit(&self, player: &Player, rows: &[usize]) -> String {
        let typed = code(player.as_str());
        if !rows.is_empty() {
            return format!(
                "the player {typed} fits several rows of the gradebook, so no cell is filled"
            );
        }
        let near = closest(player.as_str(), self.rows.keys().map(String::as_str));
        let guess = near.map(|near| format!("; it may be a typo for {}", code(near)));
        format!(
            "the player {typed} is not in the gradebook, so no cell is filled{}",
            guess.unwrap_or_default()
        )
    }

    fn identify(&self, student: &mut Student, player: &Player) {
        let (key, typed) = (spelling::key(player.as_str()), code(player.as_str()));
        let rows: Vec<usize> = self.rows.get(&key).into_iter().flatten().copied().collect();
        let (Seat::Rows(own) | Seat::Unclear(own)) = &student.seat;
        let shared: Vec<usize> = own.iter().copied().filter(|row| rows.contains(row)).collect();
        let classmate = match self.book {
            Some(book) => {
                (!rows.is_empty()).then(|| some_of(rows.iter().map(|&row| book.title(row))))
            }
            None => self.named.get(&key).cloned(),
        };
        let is_own_id = [&student.id, &student.key].iter().any(|id| spelling::key(id) == key);
        let decided =
            format!("the recording's player, {typed}, decided whose work {} is", student.found_as);
        student.player = Some(player.as_str().to_owned());
        match (&student.seat, classmate) {
            _ if student.is_nameless => {
                let misfit = (self.book.is_some() && rows.len() != 1).then(|| self.misfit(player, &rows));
                student.alerts.extend(misfit);
                (student.seat, student.identified_by) = (Seat::one_of(rows), Some(decided));
                let row = self.book.zip(student.seat.only_row());
                student.id = player.as_str().to_owned();
                student.name = row.map_or(student.id.clone(), |(book, row)| book.name(row));
            }
            (Seat::Unclear(_), _) if shared.len() == 1 => {
                (student.seat, student.identified_by) = (Seat::Rows(shared), Some(decided));
            }
            _ if !shared.is_empty() || is_own_id => {}
            (_, Some(classmate)) => {
                student.objection = Some((Status::OtherPlayer, format!("the recording's player is {typed}, who is another student")));
                student.alerts.push(format!("{} handed in a recording by {classmate}", student.title()));
            }
            (_, None) if !own.is_empty() => student.alerts.push(format!(
                "the recording's player, {typed}, is nobody in the gradebook and may be a typo; the mark goes by the download"
            )),
            (_, None) => {}
        }
    }
}

impl Roster {
    pub(super) fn identify(
        &mut self,
        Context { gradebook: book, assignment, only, .. }: Context<'_>,
    ) {
        let Some(assignment) = assignment else { return };
        let with_players = |student: Student| (players_of(&student, assignment), student);
        let submissions = std::mem::take(&mut self.students)
            .into_par_iter()
            .map(with_players)
            .flat_map_iter(|(players, student)| {
                let has_no_row = student.system.word == NAMES.word
                    && student.seat == Seat::default()
                    && only.is_none();
                let most = if student.is_nameless { 1 } else { SMALLEST_CLASS - 1 };
                match has_no_row && players.len() > most && student.files.len() > 1 {
                    true => split(student).into_iter().map(with_players).collect(),
                    false => vec![(players, student)],
                }
            });
        let submissions: Vec<(Vec<Player>, Student)> = submissions.collect();
        let named =
            submissions.iter().map(|(_, student)| student).filter(|student| !student.is_nameless);
        let named = named.flat_map(|student| {
            [&student.id, &student.key].map(|id| (spelling::key(id), student.title()))
        });
        let class = Class {
            book,
            rows: book.into_iter().flat_map(Gradebook::by_player).collect(),
            named: named.collect(),
        };

        // A username and an id of one row are one player.
        let mut by_player: BTreeMap<Result<usize, String>, Vec<Student>> = BTreeMap::new();
        for (players, mut student) in submissions {
            if let [player] = &players[..] {
                class.identify(&mut student, player);
                let key = spelling::key(player.as_str());
                let row =
                    class.rows.get(&key).filter(|rows| rows.len() == 1).and_then(BTreeSet::first);
                by_player.entry(row.copied().ok_or(key)).or_default().push(student);
                continue;
            }
            let names = some_of(players.iter().map(|player| code(player.as_str())));
            student.objection = (players.len() > 1).then(|| {
                (Status::SeveralPlayers, format!("the recordings name several players: {names}"))
            });
            self.students.push(student);
        }
        self.students.extend(by_player.into_values().flat_map(settle_namesakes));
    }
}

/// Takes all the submissions of one player.
fn settle_namesakes(mut all: Vec<Student>) -> Vec<Student> {
    let origin = |student: &Student| {
        if student.is_nameless { student.found_as.clone() } else { student.title() }
    };
    let origins = some_of(all.iter().map(origin));
    if all.len() > 1
        && all.iter().all(|student| student.is_nameless)
        && let Some(longest) = continuation(&all)
    {
        all = vec![all.swap_remove(longest)];
        let marked = format!(
            "{origins} have one player, and {} holds all of the play, so it is marked",
            all[0].found_as
        );
        all[0].alerts.push(marked);
    }
    let is_alone = all.len() == 1;
    for student in &mut all {
        match (is_alone, student.is_nameless) {
            (true, true) => student.key.clone_from(&student.id),
            (true, false) => {}
            (false, is_nameless) => {
                let player = code(student.player.as_deref().unwrap_or_default());
                let effect = if is_nameless {
                    ", so this one fills no cell until you say whose it is"
                } else {
                    ""
                };
                student.alerts.push(format!(
                    "the submissions of {origins} all have the player {player}{effect}"
                ));
                if let (true, Seat::Rows(rows)) = (is_nameless, &student.seat) {
                    student.seat = Seat::Unclear(rows.clone());
                }
            }
        }
    }
    all
}

/// The submission that goes on from all the others.
fn continuation(all: &[Student]) -> Option<usize> {
    let mut longest: Option<(usize, Vec<String>)> = None;
    let holds = |later: &[String], earlier: &[String]| {
        earlier.iter().all(|start| later.iter().any(|text| text.starts_with(start)))
    };
    for (index, student) in all.iter().enumerate() {
        let texts = recordings_of(student)?;
        match &longest {
            Some((_, known)) if holds(known, &texts) => {}
            Some((_, known)) if !holds(&texts, known) => return None,
            _ => longest = Some((index, texts)),
        }
    }
    longest.map(|(index, _)| index)
}
