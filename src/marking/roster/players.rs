//! Under an assignment, what a recording's player says about whose work it is.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::systems::{Label, NAMES};
use super::{Context, Gradebook, HandedIn, Seat, Student, spelling};
use crate::homework::{Assignment, Fit, Player};
use crate::limits::Limit;
use crate::outcome::Status;
use crate::render::words::{code, some_of};
use crate::replay::{header_of, if_a_recording};
use crate::text::closest;
use crate::work::{Meter, Unwatched};

/// A folder with this many players is a class's, whatever it is called.
const SMALLEST_CLASS: usize = 3;

/// A recording of another homework names its player only where there is none of this one.
pub fn players_of(student: &Student, assignment: &Assignment) -> Vec<Player> {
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
                student.key.clone_from(&student.id);
                student.name = row.map_or(student.id.clone(), |(book, row)| book.name(row));
            }
            (Seat::Unclear(_), _) if shared.len() == 1 => {
                (student.seat, student.identified_by) = (Seat::Rows(shared), Some(decided));
            }
            _ if !shared.is_empty() || is_own_id => {}
            (_, Some(classmate)) => {
                student.objection = Some((Status::OtherPlayer, format!("the recording's player is {typed}, who is another student")));
                student.alerts.push(format!("that player is {classmate}"));
            }
            (_, None) if !own.is_empty() => student.alerts.push(format!(
                "the recording's player, {typed}, is nobody in the gradebook and may be a typo; the mark goes by the download"
            )),
            (_, None) => {}
        }
    }
}

impl HandedIn {
    pub(super) fn find_players(&mut self, Context { assignment, only, .. }: Context<'_>) {
        let Some(assignment) = assignment else { return };
        let with_players =
            |student: Student| Student { players: players_of(&student, assignment), ..student };
        let is_a_class = |student: &Student| {
            let has_no_row = student.system.word == NAMES.word && student.seat == Seat::default();
            let most = if student.is_nameless { 1 } else { SMALLEST_CLASS - 1 };
            has_no_row && only.is_none() && student.players.len() > most && student.files.len() > 1
        };
        let all = std::mem::take(&mut self.submissions).into_par_iter().map(with_players);
        let each = all.flat_map_iter(|student| match is_a_class(&student) {
            true => split(student).into_iter().map(with_players).collect(),
            false => vec![student],
        });
        self.submissions = each.collect();
    }

    /// Lets each submission's player say whose it is, or that it is somebody else's.
    pub(super) fn identify(&mut self, book: Option<&Gradebook>) {
        let named = self.submissions.iter().filter(|student| !student.is_nameless);
        let named = named.flat_map(|student| {
            [&student.id, &student.key].map(|id| (spelling::key(id), student.title()))
        });
        let class = Class {
            book,
            rows: book.into_iter().flat_map(Gradebook::by_player).collect(),
            named: named.collect(),
        };
        for student in &mut self.submissions {
            match &student.players.clone()[..] {
                [] => {}
                [player] => class.identify(student, player),
                several => {
                    let names = some_of(several.iter().map(|player| code(player.as_str())));
                    let why = format!("the recordings name several players: {names}");
                    student.objection = Some((Status::SeveralPlayers, why));
                }
            }
        }
    }
}
