//! One browser tab: a dialogue that answers the page's requests.

use std::sync::Arc;

use super::browser::Browser;
use super::keeping::{self, Told};
use super::moves::next_moves;
use super::protocol::{Beginning, Button, PageRequest, View};
use super::screen::PageScreen;
use super::{code, goals};
use crate::dialogue::complete::Vocabulary;
use crate::dialogue::{Dialogue, Next, Screen, highlight};
use crate::render::errors::Explanation;
use crate::render::words::file_name;
use crate::render::{DEFAULT_WIDTH, Role};
use crate::replay::is_named_as_a_recording;
use crate::session::recording::Autosave;
use crate::work::Meter;

/// The name for a story that came back with a recording.
const OWN_STORY: &str = "story.toml";

pub struct Tab {
    pub(super) dialogue: Dialogue,
    pub(super) screen: PageScreen,
    /// What an opened file leaves to choose. It lasts while the player looks through that file.
    pub(super) offered: Vec<Button>,
    told: Told,
    /// The code that was run last, until its questions have been answered.
    running: Option<String>,
}

/// Fails only if saved work cannot be opened, and then leaves no tab.
pub fn answer(
    tab: &mut Option<Tab>,
    request: PageRequest,
    columns: usize,
    browser: &Arc<dyn Browser>,
) -> Result<View, String> {
    if let PageRequest::Begin { beginning } = &request {
        *tab = None;
        *tab = Some(Tab::begin(beginning, columns, browser)?);
    }
    Ok(tab.as_mut().ok_or("no work is open")?.answer(request, columns))
}

impl Tab {
    fn begin(
        beginning: &Beginning,
        columns: usize,
        browser: &Arc<dyn Browser>,
    ) -> Result<Self, String> {
        let mut screen = PageScreen::new(browser, columns);
        let mut session =
            keeping::session_of(beginning, Meter::unlimited(Arc::clone(browser) as _))?;
        session.autosave = Autosave::AtOnce;
        let story = session.state.adventure.as_ref().map(|adventure| &adventure.story);
        screen.files.extend(
            story
                .filter(|story| !story.is_built_in())
                .map(|story| (OWN_STORY.into(), story.text().as_bytes().into())),
        );
        let dialogue = Dialogue::begin(session, None, &mut screen);
        screen.effects.starter =
            Some(code::starter(&dialogue.session.library, dialogue.progress.as_ref()));
        let told = Told::of(beginning, &dialogue.session);
        Ok(Self { dialogue, screen, offered: Vec::new(), told, running: None })
    }

    fn answer(&mut self, request: PageRequest, columns: usize) -> View {
        self.screen.columns = columns;
        match request {
            PageRequest::Begin { .. } => {}
            PageRequest::Submit { text } => self.submit(&text),
            PageRequest::Cancel => drop(self.dialogue.cancel(&mut self.screen)),
            PageRequest::Open { file } => self.open(&file),
            PageRequest::RunCode { code } => self.run_code(code),
            PageRequest::Download { code } => self.download(None, &code),
        }
        // After Stop, the goals still have to be brought up to date.
        self.screen.browser.set_stopped(false);
        self.dialogue.note_goals(&mut self.screen);
        if let Some(name) = self
            .dialogue
            .session
            .recording()
            .map(|path| path.file_name().unwrap_or_default().to_string_lossy().into_owned())
        {
            self.dialogue.session.end_recording();
            self.download(Some(name), "");
        }
        self.view()
    }

    fn echo(&mut self, spans: &[(Role, String)]) {
        let spans = spans.iter().map(|(role, text)| (*role, &**text));
        self.screen.transcript.add([spans].into_iter(), true);
    }

    pub(super) fn submit(&mut self, text: &str) {
        if !self.dialogue.is_stepping() {
            if !self.offered.iter().any(|offer| offer.command == text && text.starts_with("replay"))
            {
                self.offered.clear();
            }
            // The status line stays in sight, so only a question is repeated in front of its answer.
            let mut typed = vec![(Role::Faint, self.dialogue.label(0))];
            typed.extend(highlight::roles(&text.replace('\n', "\n  ")));
            self.echo(&typed);
        }
        if self.dialogue.submit(text, &mut self.screen) == Next::Leave {
            self.screen
                .hint("To leave, close this tab. On a shared computer, press Start afresh first.");
        }
    }

    fn run_code(&mut self, code: String) {
        self.echo(&[(Role::Faint, "> ".into()), (Role::Plain, "Run my code".into())]);
        self.screen.error = None;
        if self.dialogue.run_script(&Arc::new(code::source(&code)), &mut self.screen) == Next::GoOn
        {
            self.screen.hint(if code.trim().is_empty() {
                "My code is empty. Write a function there first."
            } else {
                "Your code has run."
            });
        }
        self.running = Some(code);
    }

    /// No message says that the file was saved, since a site can block that without a word.
    fn download(&mut self, name: Option<String>, code: &str) {
        let summary = keeping::summary(&self.dialogue);
        if summary.is_empty {
            let help = "play first, or press Run my code; My work has your other games";
            self.screen.refuse(&Explanation::new(
                "there is nothing to download yet, because this work holds no command or function",
                help,
            ));
        } else {
            let name = name.map_or(summary.file_name, |name| {
                if is_named_as_a_recording(&name) { name } else { name + ".jsonl" }
            });
            self.screen.browser.download(&name, self.screen.tape.text().as_bytes());
            self.screen.remark(&mut |page| {
                page.set_off();
                page.say(format!(
                    "{name} has your work so far: {}. If you play on, download it again.",
                    summary.contents
                ))
            });
        }
        if code::is_unrun(code, &self.dialogue.session.library) {
            let has_a_mistake = !code::problems(code).is_empty();
            let first = if has_a_mistake { "Mend its mistake, press" } else { "Press" };
            self.screen.complain(&mut |page| {
                page.warn(format!("My code has changes that have not been run, so no recording holds them. {first} Run my code, and then download."))
            });
        }
    }

    fn own_story(&self) -> Option<String> {
        let session = &self.dialogue.session;
        let story =
            &session.state.adventure.as_ref().filter(|_| session.coursework.is_none())?.story;
        let (name, _) = self.screen.files.iter().find(|(name, _)| {
            **name == story.file.source.name
                || (story.file.source.name.is_empty() && *name == OWN_STORY)
        })?;
        Some(format!("adventure {}", file_name(name)))
    }

    fn view(&mut self) -> View {
        self.screen.finish_line();
        self.screen.transcript.finish();
        let is_waiting = self.dialogue.is_asking() || self.dialogue.depth() > 0;
        let Dialogue { session, progress, .. } = &self.dialogue;
        if let Some(code) = self.running.take_if(|_| !is_waiting) {
            self.screen.effects.problems =
                Some(code::failures(&code, self.screen.error.as_ref(), progress.as_ref()));
        }
        let offered = self.offered.iter().filter(|_| !is_waiting).cloned();
        View {
            label: self.dialogue.label(2 * DEFAULT_WIDTH),
            indent: self.dialogue.indent(),
            moves: offered.chain(next_moves(&self.dialogue, self.own_story())).collect(),
            is_waiting,
            unfinished: self.dialogue.unfinished().to_owned(),
            vocabulary: Vocabulary::of(session),
            files: self.screen.files.keys().cloned().collect(),
            homework: progress.as_ref().map(|progress| goals::homework(progress, session)),
            summary: keeping::summary(&self.dialogue),
            variables: self.told.catch_up(session),
            effects: std::mem::take(&mut self.screen.effects),
            history: self.dialogue.take_history(),
        }
    }
}
