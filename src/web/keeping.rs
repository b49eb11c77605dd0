//! What the page saves of a session, and making a session of that again.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::browser::Browser;
use super::protocol::{Beginning, Summary};
use crate::dialogue::Dialogue;
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::homework::{Assignment, Player, of_copy, slug, take_up};
use crate::limits::Limit;
use crate::limits::page::SAVED_VARIABLE_BYTES;
use crate::outcome::{FileError, FileFault};
use crate::render::errors::explain;
use crate::render::goals::tally;
use crate::render::words::{counted, listed, number};
use crate::replay::replay;
use crate::session::{Session, Sink};
use crate::text::Source;
use crate::work::Meter;

/// All variables are saved together under this name, so that what they share stays shared.
/// Version 2 of saved work has each under its own name, as plain JSON.
const ALL_VARIABLES: &str = "*";

/// The recording, of which the page hears as it grows.
#[derive(Clone)]
pub struct Tape {
    browser: Arc<dyn Browser>,
    text: Arc<Mutex<String>>,
}

impl Tape {
    pub fn new(browser: Arc<dyn Browser>) -> Self {
        Self { browser, text: Arc::default() }
    }

    pub fn text(&self) -> MutexGuard<'_, String> {
        self.text.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for Tape {
    fn append(&mut self, more: &str) -> Result<(), FileError> {
        let mut text = self.text();
        let fits = Limit::PageFileBytes.check(text.len() + more.len());
        fits.map_err(|limit| FileFault::TooLarge(limit).at("the game".as_ref()))?;
        self.browser.record(more, text.is_empty());
        text.push_str(more);
        Ok(())
    }

    fn clear(&mut self) -> Result<(), FileError> {
        self.text().clear();
        Ok(())
    }

    fn discard(self: Box<Self>) {}
}

/// Where the page keeps this player's work on this assignment. `page/address.ts` has the same form.
pub fn id_of_homework(assignment: &Assignment, player: &Player) -> String {
    format!("set:{}:{}", assignment.identity(), player.as_str())
}

/// Gives the cause in words if what was saved cannot be opened.
pub fn session_of(
    beginning: &Beginning,
    files: &[Arc<Source>],
    meter: Meter,
) -> Result<Session, String> {
    let worded = |cause| explain(&cause).message;
    let set = beginning
        .assignment
        .as_ref()
        .map(|text| of_copy(text, &meter).map(Arc::new))
        .transpose()
        .map_err(worded)?;
    let linked = beginning.seed.as_ref().and_then(|seed| Seed::new(seed).ok());
    let seed = linked.unwrap_or_else(|| Seed::fresh(beginning.random.into()));
    let player = beginning.player.as_ref().and_then(|name| Player::new(name).ok());
    let mut session = match (&*beginning.recording, &set) {
        ("", Some(assignment)) => assignment.begin(player.as_ref(), seed, meter),
        ("", None) => Session::new(seed, Rules::built_in(), meter),
        (recording, _) => {
            let replayed = replay(recording.as_bytes(), meter, &mut drop);
            let why = replayed.finding.map(|finding| finding.describe());
            let session =
                replayed.session.filter(|_| why.is_none()).ok_or(why.unwrap_or_default())?;
            let mut session = take_up(session).map_err(worded)?;
            set.iter().for_each(|assignment| assignment.attach(&mut session));
            session
        }
    };
    // Their functions come back for the prompt. Judging them may take long, and is left to a check.
    session.library.replace_files(files);
    session.bring_back_functions();
    session.library.replace_files(&[]);
    for (name, saved) in &beginning.variables {
        if name != ALL_VARIABLES {
            let value = serde_json::from_str::<serde_json::Value>(saved)
                .map_err(|_| format!("its variable `{name}` is damaged"))?;
            session.define(name, &value.into());
        } else if !session.restore_variables(saved) {
            return Err("its variables are damaged".to_owned());
        }
    }
    session.bring_back_missing_functions();
    Ok(session)
}

pub struct TooLarge;

/// The variables as the page has them.
pub struct Told {
    saved: Vec<(String, String)>,
    /// Of the interpreter, when it was last looked at.
    revision: Option<u64>,
}

impl Told {
    pub fn of(beginning: &Beginning, session: &Session) -> Self {
        Self {
            saved: beginning.variables.clone(),
            revision: Some(session.interpreter().revision()),
        }
    }

    /// A new interpreter counts its revisions anew.
    pub fn start_again(&mut self) {
        self.revision = None;
    }

    /// What the page has to save, and to remove. It costs nothing unless code has run.
    pub fn catch_up(
        &mut self,
        session: &mut Session,
    ) -> Result<Vec<(String, Option<String>)>, TooLarge> {
        let revision = session.interpreter().revision();
        if self.revision.replace(revision) == Some(revision) {
            return Ok(Vec::new());
        }
        if session.variables_exceed(SAVED_VARIABLE_BYTES) {
            return Err(TooLarge);
        }
        let interpreter = session.interpreter();
        let mut now = Vec::new();
        if !interpreter.variables().is_empty() {
            now.push((ALL_VARIABLES.to_owned(), interpreter.save()));
        }
        if now == self.saved {
            return Ok(Vec::new());
        }
        let before = std::mem::replace(&mut self.saved, now.clone());
        let is_gone = |name: &String| self.saved.iter().all(|(kept, _)| kept != name);
        let gone = before.into_iter().map(|(name, _)| name).filter(is_gone);
        let written = now.into_iter().map(|(name, saved)| (name, Some(saved)));
        Ok(gone.map(|name| (name, None)).chain(written).collect())
    }
}

pub fn summary(dialogue: &Dialogue) -> Summary {
    let Dialogue { session, progress, .. } = dialogue;
    let (state, game) = (&session.state, &session.state.game);
    let title = match (progress, &session.header.player) {
        (Some(progress), Some(player)) => format!("{}, as {player}", progress.title),
        (Some(progress), None) => progress.title.clone(),
        _ if game.rules == Rules::built_in() => format!("Seed {}", session.header.seed.as_str()),
        _ => format!("House rules, on seed {}", session.header.seed.as_str()),
    };
    let some = |count: usize, what: &str| (count > 0).then(|| counted(count, what));
    let parts = [
        progress.as_ref().map(|progress| tally(progress) + " met"),
        game.is_under_way().then(|| format!("a game in round {}", game.round())),
        (state.finals.games > 0).then(|| {
            format!(
                "{} (best {})",
                counted(state.finals.games, "finished game"),
                number(state.finals.best)
            )
        }),
        state.adventure.as_ref().map(|_| "an adventure".to_owned()),
        some(session.library.functions().len(), "typed function"),
        some(session.commands().unwrap_or_default(), "command"),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    Summary {
        title,
        contents: if parts.is_empty() { "no play".into() } else { listed(parts, "and") },
        file_name: match progress {
            Some(progress) => progress.file_name.clone(),
            None => format!("game-{}.jsonl", slug(state.seed.as_str())),
        },
    }
}
