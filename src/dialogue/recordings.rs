//! `resume` and `replay`.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::{Dialogue, Screen};
use crate::homework::take_up;
use crate::outcome::{FileError, FileFault};
use crate::render::errors::{Explanation, explain};
use crate::render::goals;
use crate::render::words::STOP;
use crate::replay::{Replay, Step, replay, show_step};
use crate::session::Session;
use crate::session::recording::Autosave;

/// What is left of a replay that is shown one command at a time.
pub(super) struct Stepping {
    steps: VecDeque<Step>,
    replayed: Replay,
}

/// The file that was named, or else the last game.
fn named(file: Option<&str>, screen: &mut dyn Screen) -> Option<PathBuf> {
    let path = file.map(PathBuf::from).or_else(|| screen.last_game());
    if path.is_none() {
        screen.refuse(&Explanation::new(
            "there is no earlier game",
            "name a recording, as in `resume game.jsonl`",
        ));
    }
    path
}

fn explain_file(error: FileError) -> Explanation {
    match error.fault {
        FileFault::InUse => Explanation::new(
            "that game is being played, here or in another window",
            "go on with it there, or close that window first",
        ),
        _ => explain(&error.into()),
    }
}

impl Dialogue {
    pub(super) fn resume(&mut self, file: Option<&str>, screen: &mut dyn Screen) -> Option<()> {
        let (path, meter) = (named(file, screen)?, self.session.meter.share(u64::MAX));
        let reopened =
            screen.reopen(&path, meter).map_err(|error| screen.refuse(&explain_file(error)));
        let Some((replayed, recorder)) = reopened.ok()? else { return Some(()) };
        screen.complain(&mut |page| replayed.show_obstacles(&path, page));
        let resumed = take_up(replayed.session.filter(|_| replayed.finding.is_none())?);
        let mut resumed = resumed.map_err(|cause| screen.refuse(&explain(&cause))).ok()?;
        screen.remark(&mut |page| {
            page.say(format!("Your game is back, on the seed {}.", resumed.state.seed.as_str()));
            if let Some(path) = self.session.recording() {
                page.say(format!("The recording in {} ends here.", path.display()));
            }
        });
        resumed.autosave = Autosave::Wanted;
        match (recorder, file) {
            (Some(recorder), Some(_)) => resumed.go_on_recording(recorder, screen),
            (Some(recorder), None) if screen.last_game_is_a_recording() => {
                resumed.go_on_recording(recorder, screen);
                resumed.records_unasked = true;
            }
            (Some(recorder), None) => resumed.autosave = Autosave::On(recorder),
            (None, _) => {}
        }
        let was_set = self.progress.is_some();
        self.switch_to(resumed, screen);
        match &self.progress {
            Some(progress) => screen.hint(&format!(
                "It is for {}, with {} met. `goals` shows them.",
                progress.title,
                goals::tally(progress)
            )),
            None if was_set => screen.complain(&mut |page| {
                page.warn(
                    "that game was played without the assignment, so it cannot earn its marks.",
                )
            }),
            None => {}
        }
        screen.hint(match self.session.state.adventure_in_view() {
            Some(_) => "`look` shows where your adventure stands.",
            None => "`status` shows where it stands.",
        });
        Some(())
    }

    /// Goes on in another session, which takes over the variables and functions.
    fn switch_to(&mut self, session: Session, screen: &mut dyn Screen) {
        let earlier = std::mem::replace(&mut self.session, session);
        self.session.inherit(earlier);
        self.session.save(None, screen);
        self.progress = self.session.progress().and_then(Result::ok);
    }

    /// `words` are a file's name and `--step`, each of which may be missing.
    pub(super) fn replay(&mut self, words: &str, screen: &mut dyn Screen) -> Option<()> {
        let before_flag = words.strip_suffix("--step");
        let path = named(super::own_words::file_in(before_flag.unwrap_or(words)), screen)?;
        let file = screen.open(&path).map_err(|error| screen.refuse(&explain_file(error))).ok()?;
        let mut steps = VecDeque::new();
        let replayed =
            replay(file, self.session.meter.share(u64::MAX), &mut |step| match before_flag {
                Some(_) => steps.push_back(step),
                None => screen.remark(&mut |page| show_step(page, &step)),
            });
        let is_consistent = replayed.finding.is_none();
        self.step(Stepping { steps, replayed }, "", screen);
        is_consistent.then_some(())
    }

    pub(super) fn step(&mut self, mut stepping: Stepping, answer: &str, screen: &mut dyn Screen) {
        let wanted = match &*answer.trim().to_lowercase() {
            "" => stepping.steps.len().min(1),
            "q" => stepping.steps.len(),
            _ => {
                screen.hint(&format!(
                    "This is a replay. {STOP} leaves it, and goes back to your own game."
                ));
                0
            }
        };
        for step in stepping.steps.drain(..wanted) {
            screen.remark(&mut |page| show_step(page, &step));
        }
        if stepping.steps.is_empty() {
            screen.remark(&mut |page| stepping.replayed.show_ending(page));
        } else {
            self.stepping = Some(stepping);
        }
    }
}
