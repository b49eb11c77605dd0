mod my_code;

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use proptest::prelude::*;

use super::assist;
use super::browser::Browser;
use super::protocol::{
    Beginning, CodeFile, Elsewhere, LogLine, PageMessage, PageRequest, Picked, View,
};
use super::tab::{self, Tab};
use super::{files, recordings};
use crate::dialogue::complete::Vocabulary;
use crate::replay::replay;
use crate::testing::{seeded, some_lines, token_soup};
use crate::work::{Meter, Watch};

#[derive(Default)]
pub(super) struct FakePage {
    lines: Mutex<Vec<String>>,
    recording: Mutex<String>,
    files: Mutex<Vec<Vec<u8>>>,
    downloads: Mutex<Vec<(String, Vec<u8>)>>,
}

pub(super) fn text_of(line: &LogLine) -> String {
    line.spans.iter().map(|(_, text)| &**text).collect()
}

impl FakePage {
    pub(super) fn pick(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Picked {
        let (mut files, bytes) = (self.files.lock().unwrap(), bytes.into());
        let picked = Picked { index: files.len(), name: name.into(), size: bytes.len() as u64 };
        files.push(bytes);
        picked
    }

    pub(super) fn downloaded(&self) -> Option<(String, String)> {
        self.downloads
            .lock()
            .unwrap()
            .pop()
            .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
    }
}

impl Watch for FakePage {}

impl Browser for FakePage {
    fn show(&self, lines: &[LogLine]) {
        self.lines.lock().unwrap().extend(lines.iter().map(text_of));
    }

    fn clear_screen(&self) {
        self.lines.lock().unwrap().clear();
    }

    fn record(&self, text: &str, is_fresh: bool) {
        let mut recording = self.recording.lock().unwrap();
        if is_fresh {
            recording.clear();
        }
        recording.push_str(text);
    }

    fn set_stopped(&self, _: bool) {}

    fn read(&self, file: usize, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.files.lock().unwrap()[file].get(position as usize..).unwrap_or_default().read(buffer)
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        self.downloads.lock().unwrap().push((name.into(), bytes.into()));
    }
}

#[derive(Default)]
struct Player {
    tab: Option<Tab>,
    page: Arc<FakePage>,
    /// The editor's.
    files: Vec<CodeFile>,
}

impl Player {
    fn begins(beginning: Beginning) -> (Self, View) {
        Self::begins_with(Vec::new(), beginning)
    }

    fn begins_with(files: Vec<CodeFile>, beginning: Beginning) -> (Self, View) {
        let mut player = Self { files, ..Self::default() };
        let view = player.asks(PageRequest::Begin { beginning });
        player.files = view.effects.files.clone().unwrap();
        (player, view)
    }

    fn new(seed: &str) -> Self {
        Self::begins(Beginning { seed: Some(seed.into()), ..Beginning::default() }).0
    }

    fn asks(&mut self, request: PageRequest) -> View {
        let message = PageMessage { request, files: self.files.clone() };
        tab::answer(&mut self.tab, message, 80, &(self.page.clone() as _)).unwrap()
    }

    fn writes(&mut self, name: &str, text: &str) {
        let edited = self.files.iter().map(|file| file.edited).max().unwrap_or(0) + 1;
        self.files.retain(|file| file.name != name);
        self.files.push(CodeFile { name: name.into(), text: text.into(), edited });
    }

    fn runs(&mut self, name: &str, text: &str) -> View {
        self.writes(name, text);
        self.asks(PageRequest::Run { file: name.into(), case: None })
    }

    fn download(&self) -> Option<String> {
        recordings::with_files(&self.recording(), &self.files)
    }

    fn types(&mut self, text: &str) -> View {
        self.asks(PageRequest::Submit { text: text.into() })
    }

    fn opens(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> View {
        self.asks(PageRequest::Open { file: self.page.pick(name, bytes) })
    }

    fn sees(&self) -> Vec<String> {
        std::mem::take(&mut self.page.lines.lock().unwrap())
    }

    fn recording(&self) -> String {
        self.page.recording.lock().unwrap().clone()
    }
}

#[test]
fn an_indented_block_is_indented_for_the_typist_and_a_typo_costs_one_line() {
    let (mut player, mut indent) = (Player::new("1"), String::new());
    let mut types = |line: &str| {
        indent = player.types(&format!("{indent}{line}")).indent;
        indent.len()
    };
    let lines = [
        "def f(n):",
        "n = abs(n",
        "n += 1",
        "n = abs(n)",
        "if n > 3:",
        "retrun 1",
        "return n",
        "else:",
        "return 0",
        "",
    ];
    assert_eq!(lines.map(&mut types), [4, 4, 4, 4, 8, 8, 8, 8, 8, 0]);
    assert_eq!(
        ["print(1", "x = 5", "for k in [1]:", "x += k", "end"].map(&mut types),
        [0, 0, 4, 4, 0]
    );
    player.types("f(-x), f(1)");
    assert_eq!(player.sees().pop().unwrap(), "(7, 0)");
    player.types("if x > 9:\n    x = 1\n    x = 2\nend\nx");
    assert_eq!(player.sees().pop().unwrap(), "6");
    assert!(player.types("def g():\n    return (1 +\nprint(2)").is_waiting);
}

#[test]
fn input_waits_inside_a_program_and_can_be_dropped() {
    let mut player = Player::new("1");
    let script =
        "for n in (1, 2):\n    print(input(f'{n}? ') * n, end='|')\n    print('.')\nprint('done')";
    assert_eq!(player.runs("a.py", script).question.unwrap(), "1? ");
    assert_eq!(player.types("a").question.unwrap(), "2? ");
    assert!(!player.types("b").is_waiting);
    assert!(player.sees().join("\n").contains("1? a\na|.\n2? b\nbb|.\ndone\n"));
    assert!(player.types("n = input()\nprint('late')").is_waiting);
    assert!(!player.asks(PageRequest::Cancel).is_waiting);
    player.types("n");
    assert_eq!(player.sees().pop().unwrap(), "2");
}

#[test]
fn long_output_keeps_its_start_and_its_end() {
    let mut player = Player::new("1");
    player.types("");
    player.sees();
    player.types("for n in 1..5000; print n; end");
    let lines = player.sees();
    assert_eq!(lines[999..1002], ["999", "... 3,961 lines not shown ...", "4961"]);
    player.types("print 'a' * 1000000");
    assert_eq!(player.sees()[1], "a".repeat(10_000) + "...");
}

#[test]
fn a_long_run_of_rolls_keeps_six_at_each_end() {
    let rolls_shown = |line: &str| {
        let mut player = Player::new("1");
        player.types(line);
        let mut lines = player.sees();
        lines.retain(|line| line.starts_with(['[', '.']));
        lines
    };
    let all = rolls_shown("repeat 30; roll; end");
    let in_brief =
        |run: &[String], gap: &str| [&run[..6], &[gap.to_owned()], &run[run.len() - 6..]].concat();
    assert_eq!(rolls_shown("roll until rolls == 12"), all[..12]);
    assert_eq!(
        rolls_shown("roll until rolls == 13; roll until rolls == 30"),
        [in_brief(&all[..13], "... 1 more roll ..."), in_brief(&all[13..], "... 5 more rolls ...")]
            .concat()
    );
}

#[test]
fn a_download_holds_the_whole_session_and_is_never_empty() {
    let mut player = Player::new("1");
    player.asks(PageRequest::DescribeDownload);
    assert_eq!(player.download(), None);
    assert!(player.sees().concat().contains("nothing to download"));
    for commands in [1, 2] {
        player.types("save mine.fair; roll; quiet repeat 500001; expect true; end");
        let (name, text) = player.page.downloaded().unwrap();
        let replayed = replay(text.as_bytes(), Meter::free(), &mut drop);
        assert_eq!((&*name, replayed.summary.lines.len()), ("mine.fair.jsonl", commands));
        assert_eq!(text, player.recording());
    }
}

#[test]
fn each_kind_of_file_is_taken_for_what_it_is() {
    let mut player = Player::new("1");
    player.types("roll 9 6; bank; x = 3");
    let game = player.recording();
    let script = player.opens("it’s <b>.txt", "print x * 2\r\n").effects.opened.unwrap();
    assert_eq!((&*script.name, &*script.text), ("it_s _b_.fair", "print x * 2\n"));
    player.opens("paper.pdf", "%PDF-1.7");
    player.opens("_DSC0042.JPG", *b"\xFF\xD8\xFF\xE0\0\x10JFIF\0");
    player.opens("drawing.svg", "<svg\nversion=\"1.1\"/>");
    player.opens("rules.toml", "version = 1\nrounds = 0");
    player.opens("edited.jsonl", game.replace("\"banked\":15", "\"banked\":16"));
    player.opens("huge.fair", vec![b' '; (16 << 20) + 1]);
    let ruled = player.opens("house.toml", include_str!("../../scripts/house-rules.toml"));
    assert!(
        matches!(ruled.effects.elsewhere, Some(Elsewhere::Recording { text, .. }) if text.contains("Pencil"))
    );
    let set = player.opens("week.toml", include_str!("../../scripts/homework.toml"));
    assert!(
        matches!(set.effects.elsewhere, Some(Elsewhere::Assignment { text }) if !text.contains("-15"))
    );
    assert_eq!(player.recording(), game);

    let offered = player.opens("my game.jsonl", &*game).moves;
    let after = [&offered[1].command, "roll", ""].map(|text| player.types(text));
    assert!(after[2].moves[0] == offered[0]);
    assert!(player.types(&offered[0].command).effects.elsewhere.is_some());
    for _ in 0..2 {
        player.opens("story.txt", include_str!("../../scripts/lighthouse.toml"));
    }
    player.types("source other.fair");
    insta::assert_snapshot!(player.sees().join("\n"));
}

/// Saved work is found by this, so no release may change it. It was worked out by the steps in
/// `docs/dice.md`.
#[test]
fn an_assignment_keeps_its_identity_when_a_goal_is_mended() {
    let text = include_str!("../../tests/data/assignment-version-1.toml");
    let identities = [text, &text.replace("worth = 5", "worth = 6")]
        .map(|text| assist::cover(text).unwrap().identity);
    assert_eq!(identities, ["2e42e0d8245ec8ba"; 2]);
}

fn reopened(player: &Player, view: View) -> Player {
    let variables = view.variables.into_iter().filter_map(|(name, saved)| Some((name, saved?)));
    let (recording, variables) = (player.recording(), variables.collect());
    Player::begins(Beginning { recording, variables, ..Beginning::default() }).0
}

fn printed(player: &mut Player, line: &str) -> String {
    player.types(line);
    player.sees().pop().unwrap()
}

#[test]
fn variables_are_told_when_they_change_and_keep_what_they_share() {
    let mut player = Player::new("1");
    assert!(player.types("roll").variables.is_empty());
    player.types("class Pet:\n    pass\n");
    assert_eq!(
        player.types("a = [1]; B = {'k': (a, 2 ** 70)}; p = Pet(); p.toys = a").variables.len(),
        1
    );
    assert!(player.types("roll; a").variables.is_empty());
    player.types("def first(xs=a): return xs[0]");
    let view = player.types("a[0] = 5");
    assert_eq!(
        printed(&mut reopened(&player, view), "a.append(6); print B, p.toys, first()"),
        "{'k': ([5, 6], 1180591620717411303424)} [5, 6] 5"
    );
}

/// The work in a fixture of what the browser stores.
fn stored(fixture: &str) -> Player {
    let records: Vec<Vec<serde_json::Value>> = serde_json::from_str(fixture).unwrap();
    let mut beginning = Beginning::default();
    for record in records.iter().filter(|record| record[0] == "parts") {
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        match record[2][1].as_str() {
            Some("recording") => beginning.recording += &text(&record[1]),
            Some("variable") => beginning.variables.push((text(&record[2][2]), text(&record[1]))),
            _ => {}
        }
    }
    Player::begins(beginning).0
}

#[test]
fn variables_of_every_version_come_back() {
    let mut player = stored(include_str!("../../tests/data/page-version-2.json"));
    let view = player.types("ys = xs");
    assert!(view.variables.contains(&("xs".to_owned(), None)));
    let later = stored(include_str!("../../tests/data/page-version-3.json"));
    for mut player in [reopened(&player, view), later] {
        let line = "print twice(points), xs, xs is ys";
        assert_eq!(printed(&mut player, line), "10 [1, 2.0, 'é'] True");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_button_is_refused(presses in prop::collection::vec(any::<prop::sample::Index>(), 120)) {
        let mut player = Player::new("1");
        let mut view = player.types("");
        for press in presses {
            view.moves.retain(|button| button.is_enabled);
            view = player.types(&press.get(&view.moves).command);
            prop_assert!(!player.sees().iter().any(|line| line.starts_with("error")));
        }
    }

    #[test]
    fn saved_work_goes_on_as_if_it_had_stayed_open(lines in some_lines()) {
        let mut stayed = Player::new("1");
        let mut variables = Vec::new();
        for line in lines.iter().chain(&["def f(n): return [n, x]\nx = [2 ** 62, 1.0, 'é', null]"]) {
            let changed = stayed.runs(files::SCRIPT, line).variables;
            if !changed.is_empty() {
                variables = changed.into_iter().filter_map(|(name, json)| Some((name, json?))).collect();
            }
        }
        let (mut back, _) = Player::begins_with(stayed.files.clone(), Beginning { recording: stayed.recording(), variables, ..Beginning::default() });
        let [stayed, back] = [&mut stayed, &mut back].map(|player| {
            player.sees();
            player.types("print f(account); load none; new; roll; roll 2d6");
            (player.sees(), player.recording())
        });
        prop_assert_eq!(stayed, back);
    }

    #[test]
    fn assistance_fits_what_was_typed(before in token_soup(), after in token_soup()) {
        let help = assist::assist(&(before.clone() + &after), &before, &Vocabulary::default(), Vec::new());
        prop_assert!(before.starts_with(&help.kept));
        prop_assert_eq!(help.spans.into_iter().map(|(_, text)| text).collect::<String>(), before + &after);
    }
}

#[test]
fn an_invisible_character_is_dropped_from_a_linked_or_typed_seed() {
    assert_eq!(assist::seed("Week3\u{200e}").unwrap(), "week3");
    let mut player = Player::new("1");
    player.types("\u{200e}seed week4-\u{2060}ana\u{202c}; x = '\u{200e}'");
    let session = &player.tab.unwrap().dialogue.session;
    assert_eq!(session.state.seed.as_str(), "week4-ana");
    assert_eq!(session.interpreter().value("x").unwrap().unwrap().printed(), "\u{200e}");
}
