//! One browser tab: a dialogue that answers the page's requests.

use std::sync::Arc;
use std::time::Duration;

use super::moves::next_moves;
use super::protocol::{Assistance, Beginning, Button, DownloadedFile, PageRequest, View};
use super::screen::PageScreen;
use super::transcript::Browser;
use crate::dialogue::complete::{self, Vocabulary};
use crate::dialogue::{Dialogue, Next, Screen, highlight};
use crate::dice::Seed;
use crate::games::multiplier::Rules;
use crate::limits::Limit;
use crate::render::errors::explain;
use crate::render::words::ago;
use crate::render::{DEFAULT_WIDTH, Role};
use crate::session::Session;
use crate::session::recording::Autosave;
use crate::text::typography::without_invisible;
use crate::work::Meter;

const DOWNLOAD: &str = "game.jsonl";

/// A longer line is typed without colours or offers, so that the keys stay quick.
const LONGEST_ASSISTED: usize = 20_000;

pub struct Tab {
    pub(super) dialogue: Dialogue,
    pub(super) screen: PageScreen,
}

impl Tab {
    pub fn begin(beginning: Beginning, browser: Arc<dyn Browser>) -> Self {
        let Beginning { link, random, last_game, columns } = beginning;
        let (recording, age) = last_game
            .map(|game| (game.recording, ago(Duration::from_secs(game.age_seconds))))
            .unzip();
        let mut screen = PageScreen::new(Arc::clone(&browser), columns, recording);
        let linked = link.and_then(|text| {
            let seed = Seed::typed(&without_invisible(&text))
                .map_err(|error| explain(&error.into()).message);
            seed.map_err(|message| {
                screen.complain(&mut |page| {
                    page.warn(format!("the link's seed is not used: {message}."))
                })
            })
            .ok()
        });
        let seed = linked.unwrap_or_else(|| Seed::fresh(random));
        let session = Session::new(seed, Rules::built_in(), Meter::unlimited(browser));
        Self { dialogue: Dialogue::begin(session, age.as_deref(), &mut screen), screen }
    }

    pub fn answer(&mut self, request: PageRequest, bytes: Vec<u8>, columns: usize) -> View {
        self.screen.columns = columns;
        let mut moves = Vec::new();
        match request {
            PageRequest::Submit { text } => self.submit(&text),
            PageRequest::Cancel => drop(self.dialogue.cancel(&mut self.screen)),
            PageRequest::Open { name } => moves = self.open(&name, bytes),
            PageRequest::Download => self.download(),
            PageRequest::View => {}
        }
        self.view(moves)
    }

    pub(super) fn submit(&mut self, text: &str) {
        if !self.dialogue.is_stepping() {
            // The status line stays in sight, so only a question is repeated in front of its answer.
            let mut typed = vec![(Role::Faint, self.dialogue.label(0))];
            typed.extend(highlight::roles(&text.replace('\n', "\n  ")));
            let spans = typed.iter().map(|(role, text)| (*role, &**text));
            self.screen.transcript.add([spans].into_iter(), true);
        }
        if self.dialogue.submit(text, &mut self.screen) == Next::Leave {
            self.screen
                .hint("To leave, close this tab. On a shared computer, press Start afresh first.");
        }
    }

    /// The saved game outlasts the journal, from which `record` has to catch up.
    fn download(&mut self) {
        let session = &mut self.dialogue.session;
        if let (Autosave::On(_), Some(saved)) = (&session.autosave, &self.screen.saved) {
            self.screen.download = Some(saved.named(DOWNLOAD));
        } else if let Err(refusal) = session.record(DOWNLOAD.as_ref(), &mut self.screen) {
            self.screen.refuse(&explain(refusal.cause()));
        }
    }

    fn take_download(&mut self) -> Option<DownloadedFile> {
        self.dialogue.session.end_recording();
        let tape = self.screen.download.take().filter(|tape| !tape.text().is_empty())?;
        self.screen.remark(&mut |page| {
            page.say(format!("{} is in your downloads. It holds the session up to here, so download it again if you play on.", tape.name));
        });
        Some(DownloadedFile { name: tape.name.clone(), text: tape.text().clone() })
    }

    fn view(&mut self, mut moves: Vec<Button>) -> View {
        let download = self.take_download();
        self.screen.finish_line();
        self.screen.transcript.finish();
        moves.extend(next_moves(&self.dialogue, self.screen.last_game().is_some()));
        View {
            label: self.dialogue.label(2 * DEFAULT_WIDTH),
            indent: self.dialogue.indent(),
            moves,
            is_waiting: self.dialogue.is_asking() || self.dialogue.depth() > 0,
            history: self.dialogue.take_history(),
            download,
            seed: self.dialogue.session.state.seed.as_str().to_owned(),
            recording: self
                .screen
                .saved
                .as_ref()
                .map(|tape| tape.text().clone())
                .unwrap_or_default(),
            earlier_games: self.screen.earlier_games,
            largest_file: Limit::PageFileBytes.max(),
        }
    }

    /// `before` is the part of `text` that stands before the cursor.
    pub fn assist(&self, text: &str, before: &str) -> Assistance {
        if self.dialogue.is_asking() || text.len() > LONGEST_ASSISTED {
            return Assistance::default();
        }
        let line = before.rsplit('\n').next().unwrap_or_default();
        let opened = |_: &str| self.screen.files.keys().cloned().collect();
        let offers = complete::offers(line, &Vocabulary::of(&self.dialogue.session), opened);
        Assistance {
            spans: highlight::roles(text).collect(),
            usage: complete::usage(line).filter(|_| before == text),
            kept: before[..before.len() - line.len() + offers.start].to_owned(),
            offers: offers.words,
        }
    }
}
