use std::sync::{Arc, Mutex};

use proptest::prelude::*;

use super::protocol::{Beginning, LogLine, PageRequest, View};
use super::tab::Tab;
use super::transcript::Browser;
use crate::replay::replay;
use crate::testing::{seeded, token_soup};
use crate::work::{Meter, Watch};

#[derive(Default)]
struct Log(Mutex<Vec<String>>);

impl Watch for Log {}

impl Browser for Log {
    fn show(&self, lines: &[LogLine]) {
        let text = |line: &LogLine| line.spans.iter().map(|(_, text)| &**text).collect();
        self.0.lock().unwrap().extend(lines.iter().map(text));
    }
}

struct Player(Tab, Arc<Log>);

impl Player {
    fn new(seed: &str) -> Self {
        let (log, link) = (Arc::new(Log::default()), Some(seed.to_owned()));
        Self(
            Tab::begin(Beginning { link, random: 7, last_game: None, columns: 80 }, log.clone()),
            log,
        )
    }

    fn types(&mut self, text: &str) -> View {
        self.0.answer(PageRequest::Submit { text: text.into() }, Vec::new(), 80)
    }

    fn opens(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> View {
        self.0.answer(PageRequest::Open { name: name.into() }, bytes.into(), 80)
    }

    fn sees(&self) -> Vec<String> {
        std::mem::take(&mut self.1.0.lock().unwrap())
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
    assert_eq!(player.sees().pop().unwrap(), "[7, 0]");
    player.types("if x > 9:\n    x = 1\nx = 2\nend\nx");
    assert_eq!(player.sees().pop().unwrap(), "6");
    assert_eq!(player.types("def g():\n    return (1 +\nprint(2)").history.len(), 1);
}

#[test]
fn input_waits_inside_a_sourced_script_and_can_be_dropped() {
    let mut player = Player::new("1");
    let script =
        "for n in (1, 2):\n    print(input(f'{n}? ') * n, end='|')\n    print('.')\nprint('done')";
    assert_eq!(player.opens("a.py", script).label, "1? ");
    assert_eq!(player.types("a").label, "2? ");
    assert!(!player.types("b").is_waiting);
    assert!(player.sees().ends_with(&["1? a", "a|.", "2? b", "bb|.", "done"].map(String::from)));
    assert!(player.types("n = input()\nprint('late')").is_waiting);
    assert!(!player.0.answer(PageRequest::Cancel, Vec::new(), 80).is_waiting);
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
fn each_record_downloads_the_whole_session() {
    let mut player = Player::new("1");
    for commands in [1, 2] {
        let view = player.types("record mine.jsonl; roll");
        let download = view.download.unwrap();
        let replayed = replay(download.text.as_bytes(), Meter::free(), &mut drop);
        assert_eq!((&*download.name, replayed.summary.lines.len()), ("mine.jsonl", commands));
        assert_eq!(download.text, view.recording);
    }
}

#[test]
fn a_game_can_be_downloaded_after_a_flood_of_output() {
    let mut player = Player::new("1");
    let played = player.types("roll; quiet repeat 1000001; expect true; end").recording;
    let download = player.0.answer(PageRequest::Download, Vec::new(), 80).download.unwrap();
    assert_eq!((download.text.lines().count(), download.text), (2, played));
}

#[test]
fn each_kind_of_file_is_taken_for_what_it_is() {
    let mut player = Player::new("\u{7}");
    let game = player.types("roll 9 6; bank; x = 3").recording;
    player.opens("it’s <b>.txt", "print x * 2");
    player.opens("paper.pdf", "%PDF-1.7");
    player.opens("rules.toml", "version = 1\nrounds = 0");
    player.opens("edited.jsonl", game.replace("\"banked\":15", "\"banked\":16"));
    assert_eq!(player.opens("huge.fair", vec![b' '; (16 << 20) + 1]).recording, game);
    player.opens("story.txt", include_str!("../../scripts/lighthouse.toml"));
    let ruled = player.opens("house.toml", include_str!("../../scripts/house-rules.toml"));
    assert_eq!((&*ruled.label, ruled.earlier_games), ("round 1/3 | points 0 | account 0 > ", 1));
    let offered = player.opens("my game.jsonl", game).moves;
    for text in
        [&offered[1].command, "roll", "", &offered[0].command, "account * x", "source other.fair"]
    {
        player.types(text);
    }
    insta::assert_snapshot!(player.sees().join("\n"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_button_is_refused(presses in prop::collection::vec(any::<prop::sample::Index>(), 120)) {
        let mut player = Player::new("1");
        let mut view = player.types("");
        for press in presses {
            view = player.types(&press.get(&view.moves).command);
            prop_assert!(!player.sees().iter().any(|line| line.starts_with("error")));
        }
    }

    #[test]
    fn assistance_fits_what_was_typed(before in token_soup(), after in token_soup()) {
        let help = Player::new("1").0.assist(&(before.clone() + &after), &before);
        prop_assert!(before.starts_with(&help.kept));
        prop_assert_eq!(help.spans.into_iter().map(|(_, text)| text).collect::<String>(), before + &after);
    }
}

#[test]
fn an_invisible_character_is_dropped_from_a_linked_or_typed_seed() {
    let mut player = Player::new("week3\u{200e}");
    assert_eq!(player.0.dialogue.session.state.seed.as_str(), "week3");
    player.0.submit("\u{200e}seed week4-\u{2060}ana\u{202c}; x = '\u{200e}'");
    let session = &player.0.dialogue.session;
    assert_eq!(session.state.seed.as_str(), "week4-ana");
    assert_eq!(session.own_variable("x").unwrap().printed(), "\u{200e}");
}
