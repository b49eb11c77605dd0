//! Playing an assignment, with its goals judged as the session goes on.

use std::sync::{Arc, Mutex, PoisonError};

use super::record::ASSIGNED;
use super::{Assignment, Memory, Player, Work, files_of, judge};
use crate::dice::Seed;
use crate::interpreter::Data;
use crate::limits::Limit;
use crate::outcome::{Assessed, Cause, Progress};
use crate::session::{Coursework, Session};
use crate::text::Source;
use crate::work::{Halt, Meter};

/// What a goal's conditions see beside the session.
pub fn given_by(session: &Session) -> [(&'static str, Option<Data>); 1] {
    [(ASSIGNED, Some(Data::text(session.header.seed.as_str())))]
}

struct Goals {
    assignment: Arc<Assignment>,
    memory: Mutex<Memory>,
}

impl Coursework for Goals {
    fn progress(&self, session: &Session) -> Result<Progress, Halt> {
        let (assignment, mut memory) =
            (&self.assignment, self.memory.lock().unwrap_or_else(PoisonError::into_inner));
        let files = &files_of(&session.library, 0, "");
        let work = Work { session, has_a_recording: true, files, others: &[], launcher: None };
        let verdicts = judge(&assignment.criteria, work, &given_by(session), &mut memory)?;
        let judged = assignment.criteria.iter().zip(verdicts);
        let goals: Vec<Assessed> =
            judged.map(|(criterion, verdict)| verdict.for_student(criterion)).collect();
        Ok(Progress {
            score: goals.iter().filter_map(Assessed::points).fold(0.0, |sum, points| sum + points),
            max: assignment.content.max(),
            title: assignment.title().to_owned(),
            instructions: assignment.content.instructions.clone(),
            file_name: assignment.file_name_for(session.header.player.as_deref().unwrap_or("game")),
            goals,
        })
    }
}

impl Assignment {
    /// The assignment as students get it.
    pub fn without_secrets(&self, meter: &Meter) -> Result<Self, Cause> {
        of_copy(&self.students_copy, meter)
    }

    /// `any` is the seed if the assignment gives the player none.
    pub fn begin(self: &Arc<Self>, player: Option<&Player>, any: Seed, meter: Meter) -> Session {
        let seed = player.and_then(|player| self.seed_for(player)).unwrap_or(any);
        let mut session = Session::new(seed, Arc::clone(&self.rules), meter);
        session.header.player = player.map(|player| player.as_str().to_owned());
        self.attach(&mut session);
        session
    }

    pub fn attach(self: &Arc<Self>, session: &mut Session) {
        session.header.assignment = Some(Arc::clone(&self.students_copy));
        self.set_goals(session);
    }

    /// Leaves the header alone, which in a recording that goes on may hold earlier goals.
    pub fn set_goals(self: &Arc<Self>, session: &mut Session) {
        session.story = Some(Arc::clone(&self.story));
        session.coursework =
            Some(Box::new(Goals { assignment: Arc::clone(self), memory: Mutex::default() }));
    }
}

/// The assignment that a recording or a page holds.
pub fn of_copy(text: &str, meter: &Meter) -> Result<Assignment, Cause> {
    Limit::DataFileBytes.check(text.len())?;
    let read = Assignment::read(Source::new("", text), meter);
    read.map_err(|mut mistakes| {
        Cause::DamagedAssignment(Box::new(mistakes.swap_remove(0).error.cause))
    })
}

/// Makes a replayed session ready to go on, with its functions and the assignment that it holds.
pub fn take_up(mut session: Session) -> Result<Session, Cause> {
    if let Some(text) = &session.header.assignment {
        Arc::new(of_copy(text, &session.meter)?).attach(&mut session);
    }
    session.bring_back_functions();
    Ok(session)
}
