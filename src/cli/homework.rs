//! A homework at the prompt, which records itself and goes on where it stopped.

use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use super::{Abort, wrong_call};
use crate::dice::Seed;
use crate::homework::{Assignment, Player};
use crate::outcome::{Cause, FileError, FileFault};
use crate::render::errors::explain;
use crate::replay::{Replay, replay};
use crate::session::Session;
use crate::session::recording::{Header, Recorder};
use crate::system::homework_files::{self, Recordings};
use crate::system::{ConsoleHost, RecordingFile, files, monitor, saved_games};
use crate::work::Meter;

fn meter() -> Meter {
    Meter::unlimited(monitor::with_progress())
}

/// `seed` is for new work. If the player chose it, work on other seeds is left alone.
pub fn open(
    assignment: &Arc<Assignment>,
    player: &Player,
    (seed, is_chosen): (Seed, bool),
    host: &mut ConsoleHost<'_>,
) -> Result<Session, Abort> {
    let name = assignment.file_name_for(player.as_str());
    let fits = |header: &Header| {
        assignment.is_played_by(player, header) && (!is_chosen || header.seed == seed)
    };
    let (mut session, recorder) = match earlier_work(Recordings::find(&name, fits), host)? {
        Some((mut session, recorder)) => {
            assignment.set_goals(&mut session);
            session.bring_back_functions();
            if !session.is_empty() {
                host.console.remark(|page| page.say("Your work on this homework is back."));
            }
            (session, recorder)
        }
        None => (assignment.begin(Some(player), seed, meter()), None),
    };
    match recorder {
        Some(recorder) => session.go_on_recording(recorder, host),
        None => record_anew(&mut session, &name, host)?,
    }
    session.records_unasked = true;
    Ok(session)
}

/// The best recording that is consistent, with a recorder if its file can grow.
fn earlier_work(
    mut recordings: Recordings,
    host: &mut ConsoleHost<'_>,
) -> Result<Option<(Session, Option<Recorder>)>, Abort> {
    while let Some(path) = recordings.take_best() {
        let (replayed, recorder) = reopen(&path).map_err(|error| match error.fault {
            FileFault::InUse => wrong_call(
                format!("this homework is open in another window, in {}", path.display()),
                "go on with it there, or close that window first",
            ),
            _ => error.into(),
        })?;
        replayed.check_not_halted()?;
        host.console.complain(|page| match &replayed.finding {
            Some(finding) => page.warn(format!(
                "{} cannot be used, and is left as it is: {}. Do not hand it in.",
                path.display(),
                finding.describe()
            )),
            None => replayed.show_obstacles(&path, page),
        });
        if let (Some(session), None) = (replayed.session, replayed.finding) {
            return Ok(Some((session, recorder)));
        }
    }
    Ok(None)
}

/// A saved game is nothing to hand in and a read-only file cannot grow, so those are only read.
fn reopen(path: &Path) -> Result<(Replay, Option<Recorder>), FileError> {
    match RecordingFile::resume(path, meter()) {
        Ok((replayed, recorder)) => Ok((replayed, recorder.filter(|_| !saved_games::holds(path)))),
        Err(FileError { fault: FileFault::CannotWrite(_), .. }) => {
            Ok((replay(BufReader::new(files::open(path)?), meter(), &mut drop), None))
        }
        Err(error) => Err(error),
    }
}

fn record_anew(session: &mut Session, name: &str, host: &mut ConsoleHost<'_>) -> Result<(), Abort> {
    for path in homework_files::free_paths(name) {
        let Err(refusal) = session.record(&path, host) else { return Ok(()) };
        match refusal.cause() {
            cause @ Cause::File(_) => {
                host.console.complain(|page| page.warn(format!("{}.", explain(cause).message)))
            }
            cause => return Err(cause.clone().into()),
        }
    }
    Err(wrong_call(
        "the homework cannot be recorded, so there would be nothing to hand in",
        "start it in a folder that you can write to, and that has free space",
    ))
}
