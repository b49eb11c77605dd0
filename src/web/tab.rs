//! One browser tab: a dialogue that answers the page's requests.

use std::sync::Arc;

use super::browser::Browser;
use super::keeping::{self, Told, TooLarge};
use super::moves::next_moves;
use super::protocol::{Beginning, Button, CodeFile, PageMessage, PageRequest, View};
use super::screen::PageScreen;
use super::{code, files, goals, recordings};
use crate::dialogue::complete::Vocabulary;
use crate::dialogue::{Dialogue, Next, Screen, greeting, highlight};
use crate::homework::of_copy;
use crate::render::errors::Explanation;
use crate::render::words::{counted, file_name};
use crate::render::{DEFAULT_WIDTH, Role};
use crate::replay::is_named_as_a_recording;
use crate::session::recording::Autosave;
use crate::text::Source;
use crate::work::Meter;

/// The name for a story that came back with a recording.
const OWN_STORY: &str = "story.toml";

const WITHOUT_PLAY: &str = "What your program prints appears here. After a run, you can try its functions in the box below.";

pub struct Tab {
    pub(super) dialogue: Dialogue,
    pub(super) screen: PageScreen,
    /// What an opened file leaves to choose. It lasts while the player looks through that file.
    pub(super) offered: Vec<Button>,
    pub(super) told: Told,
    /// Whether a file of the editor has been started, and has not ended yet.
    pub(super) is_running: bool,
    /// The files that the goals stand for.
    checked: Vec<Arc<Source>>,
    /// Whether the assignment gives each player dice of their own.
    has_own_dice: bool,
}

/// Fails only if saved work cannot be opened, and then leaves no tab.
pub fn answer(
    tab: &mut Option<Tab>,
    PageMessage { request, files }: PageMessage,
    columns: usize,
    browser: &Arc<dyn Browser>,
) -> Result<View, String> {
    if let PageRequest::Begin { beginning } = &request {
        *tab = None;
        *tab = Some(Tab::begin(beginning, &files, columns, browser)?);
    }
    let tab = tab.as_mut().ok_or("no work is open")?;
    tab.screen.columns = columns;
    tab.screen.code = tab.screen.effects.files.clone().unwrap_or(files);
    Ok(tab.answer(request))
}

impl Tab {
    fn begin(
        beginning: &Beginning,
        code: &[CodeFile],
        columns: usize,
        browser: &Arc<dyn Browser>,
    ) -> Result<Self, String> {
        let mut screen = PageScreen::new(browser, columns);
        let meter = Meter::unlimited(Arc::clone(browser) as _);
        let mut session = keeping::session_of(beginning, &files::oldest_first(code), meter)?;
        session.autosave = Autosave::AtOnce;
        let story = session.state.adventure.as_ref().map(|adventure| &adventure.story);
        if let Some(story) = story.filter(|story| !story.is_built_in()) {
            screen.files.insert(OWN_STORY.into(), story.text().as_bytes().into());
        }
        let copy = session.header.assignment.as_ref();
        let assignment = copy.and_then(|text| of_copy(text, &session.meter).ok());
        screen.effects.files = Some(files::at_the_start(code, assignment.as_ref()));

        let told = Told::of(beginning, &session);
        let dialogue = Dialogue::without_greeting(session, &mut screen);
        let has_play = goals::has_play(dialogue.progress.as_ref());
        screen.shows_sheets = has_play;
        if has_play {
            screen.remark(&mut |page| greeting::show(page, &dialogue.session, None, None));
        } else {
            screen.hint(WITHOUT_PLAY);
        }
        Ok(Self {
            dialogue,
            screen,
            offered: Vec::new(),
            told,
            is_running: false,
            checked: Vec::new(),
            has_own_dice: assignment.is_some_and(|set| set.assigns_seeds()),
        })
    }

    fn answer(&mut self, request: PageRequest) -> View {
        match request {
            PageRequest::Begin { .. } => {}
            PageRequest::Submit { text } => self.submit(&text),
            PageRequest::Cancel => self.cancel(),
            PageRequest::Open { file } => self.open(&file),
            PageRequest::Run { file, case } => self.run(&file, case),
            PageRequest::Check => self.check(),
            PageRequest::DescribeDownload => {
                self.describe_download(&keeping::summary(&self.dialogue).file_name);
            }
            PageRequest::Rename { player } => {
                self.screen.effects.elsewhere = recordings::renamed(
                    &self.dialogue.session,
                    &self.screen.tape.text(),
                    &self.screen.code,
                    &player,
                );
            }
        }
        // After Stop, the goals still have to be brought up to date with the play.
        self.screen.browser.set_stopped(false);
        self.dialogue.note_goals(&mut self.screen);
        self.download_if_recorded();
        self.view()
    }

    pub(super) fn echo(&mut self, spans: &[(Role, String)]) {
        let spans = spans.iter().map(|(role, text)| (*role, &**text));
        self.screen.transcript.add([spans].into_iter(), true);
    }

    pub(super) fn submit(&mut self, text: &str) {
        if let Some(question) = self.dialogue.session.question() {
            self.screen.echo_answer(question, text);
        } else if !self.dialogue.is_stepping() {
            if !self.offered.iter().any(|offer| offer.command == text && text.starts_with("replay"))
            {
                self.offered.clear();
            }
            // The status line stays in sight, so only a question is repeated in front of its answer.
            let mut typed = vec![(Role::Faint, self.dialogue.label(0))];
            typed.extend(highlight::roles(&text.replace('\n', "\n  ")));
            self.echo(&typed);
        }
        let next = self.dialogue.submit(text, &mut self.screen);
        self.conclude(next);
    }

    /// Drops what waits for an answer. The question stays on the screen.
    pub(super) fn cancel(&mut self) {
        if let Some(question) = self.dialogue.session.question() {
            self.screen.echo_answer(question, "");
        }
        self.dialogue.cancel(&mut self.screen);
        self.conclude(Next::Interrupted);
    }

    /// Until a check has come to its end, the goals stand for the files of the one before.
    fn check(&mut self) {
        let session = &mut self.dialogue.session;
        let files = files::oldest_first(&self.screen.code);
        session.library.replace_files(&files);
        match session.progress().transpose() {
            Ok(progress) => {
                self.dialogue.progress = progress;
                self.checked = files;
                self.screen.effects.is_checked = true;
            }
            Err(_) => session.library.replace_files(&self.checked),
        }
    }

    /// What `record` and `save` do on the page.
    fn download_if_recorded(&mut self) {
        let Some(path) = self.dialogue.session.recording() else { return };
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !is_named_as_a_recording(&name) {
            name += ".jsonl";
        }
        self.dialogue.session.end_recording();
        if let Some(text) = recordings::with_files(&self.screen.tape.text(), &self.screen.code) {
            self.screen.browser.download(&name, text.as_bytes());
        }
        self.describe_download(&name);
    }

    /// No message says that the file was saved, since a site can block that without a word.
    fn describe_download(&mut self, name: &str) {
        if recordings::is_empty(&self.screen.tape.text(), &self.screen.code) {
            return self.screen.refuse(&Explanation::new(
                "there is nothing to download yet, because this work holds no command or code",
                "play or write something first; My work has your other games",
            ));
        }
        self.check();
        let mut said = format!("{name} has your work so far");
        if self.screen.effects.is_checked {
            said += &format!(": {}", keeping::summary(&self.dialogue).contents);
        }
        let files = files::oldest_first(&self.screen.code).len();
        if files > 0 {
            said += &format!(", with {} of code", counted(files, "file"));
        }
        self.screen.remark(&mut |page| {
            page.set_off();
            page.say(format!("{said}. If you go on, download it again."));
        });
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

    fn question(&self) -> Option<String> {
        match self.dialogue.session.question() {
            Some(question) => Some(self.screen.line_of(question)),
            None if self.dialogue.is_asking() && !self.dialogue.is_stepping() => {
                Some(self.dialogue.label(0))
            }
            None => None,
        }
    }

    /// A program's are saved once it has ended, and not at each of its questions.
    fn changed_variables(&mut self) -> Vec<(String, Option<String>)> {
        if self.is_running {
            return Vec::new();
        }
        self.told.catch_up(&mut self.dialogue.session).unwrap_or_else(|TooLarge| {
            if self.dialogue.session.question().is_none() {
                self.screen.hint("Your variables are too large to be saved. Your code is saved.");
            }
            Vec::new()
        })
    }

    fn view(&mut self) -> View {
        if self.dialogue.session.question().is_none() {
            self.screen.finish_line();
        }
        let variables = self.changed_variables();
        self.screen.pause();
        let is_waiting = self.dialogue.is_asking() || self.dialogue.depth() > 0;
        let question = self.question();
        let Dialogue { session, progress, .. } = &self.dialogue;
        let has_status = question.is_none() && (is_waiting || goals::has_play(progress.as_ref()));
        let offered = self.offered.iter().filter(|_| !is_waiting).cloned();
        let code = &self.screen.code;
        View {
            status: if has_status { self.dialogue.label(2 * DEFAULT_WIDTH) } else { String::new() },
            question,
            indent: self.dialogue.indent(),
            moves: offered.chain(next_moves(&self.dialogue, self.own_story())).collect(),
            is_waiting,
            unfinished: self.dialogue.unfinished().to_owned(),
            vocabulary: Vocabulary::of(session),
            files: self
                .screen
                .files
                .keys()
                .chain(code.iter().map(|file| &file.name))
                .cloned()
                .collect(),
            homework: progress
                .as_ref()
                .map(|progress| goals::homework(progress, session, code, self.has_own_dice)),
            failures: code::failures(code, self.screen.error.as_ref(), progress.as_ref()),
            summary: keeping::summary(&self.dialogue),
            variables,
            effects: std::mem::take(&mut self.screen.effects),
            history: self.dialogue.take_history(),
        }
    }
}
