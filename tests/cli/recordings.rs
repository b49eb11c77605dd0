use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::Desk;

#[test]
fn a_late_record_saves_the_session_from_its_start_and_never_overwrites() {
    let desk = Desk::new();
    desk.run(&["--seed", "1", "-e", "roll; print 1; bank; save game.jsonl; roll 4 3"]).ends(0);
    let saved = desk.read("game.jsonl");
    let ran = desk.run(&["replay", "--json", "game.jsonl"]).ends(0);
    assert_eq!(ran.each("kind"), json!(["roll", "bank", "roll", "verdict"]));
    assert_eq!(ran.each("given"), json!([false, false, true, true]));
    desk.run(&["--record", "game.jsonl", "-e", "roll"]).ends(2);
    desk.run(&["-e", "record game.jsonl"]).ends(1);
    assert_eq!(desk.read("game.jsonl"), saved);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn an_edit_is_named_with_both_values_and_is_not_resumed() {
    let desk = Desk::new();
    let edited = desk
        .recording(&["--seed", "1"], "roll 9 6; bank; status")
        .replace("\"banked\":15", "\"banked\":150");
    desk.write("game.jsonl", &edited);
    desk.pipe(&["replay", "--step", "game.jsonl"], "\n").ends(1);
    desk.run(&["--resume", "game.jsonl", "-e", "roll"]).ends(1);
    assert_eq!(desk.read("game.jsonl"), edited);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn resuming_gives_the_recording_of_an_unbroken_session() {
    let (desk, first, second) = (
        Desk::new(),
        "roll; adventure at castle-boss; sword; craps 9",
        "roll; sword; craps 9; adventure",
    );
    let (start, whole) = (
        desk.recording(&["--seed", "3"], first),
        desk.recording(&["--seed", "3"], &format!("{first}; {second}")),
    );
    for saved in [start.clone(), start.trim_end().to_owned(), format!("{start}{{\"kind\":\"ro")] {
        desk.write("game.jsonl", saved);
        desk.run(&["--resume", "game.jsonl", "-e", second]).ends(0);
        assert_eq!(desk.read("game.jsonl"), whole);
    }
    let wide: Vec<u8> = format!("\u{feff}{}", start.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    desk.write("game.jsonl", wide);
    desk.run(&["--resume", "game.jsonl", "-e", second]).ends(0);
    assert_eq!(desk.run(&["replay", "--json", "game.jsonl"]).ends(0).each("commands")[8], 8);
}

#[test]
fn what_was_shown_survives_a_kill_and_has_one_writer() {
    let desk = Desk::new();
    let mut child = desk
        .command(&["--json", "--record", "game.jsonl"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "repeat 20; roll; end").unwrap();
    let seen: Vec<String> =
        BufReader::new(child.stdout.take().unwrap()).lines().take(20).map(Result::unwrap).collect();
    desk.run(&["--resume", "game.jsonl", "-e", "roll"]).ends(2);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        desk.run(&["replay", "--json", "game.jsonl"]).ends(0).out.starts_with(&seen.join("\n"))
    );
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_windows_1252_recording_is_resumed_without_a_second_encoding() {
    let (desk, latin) =
        (Desk::new(), |text: &str| text.chars().map(|found| found as u8).collect::<Vec<u8>>());
    let start = desk.recording(&["--seed", "zoë"], "roll");
    desk.write("game.jsonl", latin(&start));
    desk.run(&["--resume", "game.jsonl", "-e", "roll; seed Ã©🎲; roll"]).ends(0);
    let grown = std::fs::read(desk.path("game.jsonl")).unwrap();
    assert!(grown.strip_prefix(&latin(&start)[..]).unwrap().is_ascii());
    let seeds = desk.run(&["replay", "--json", "game.jsonl"]).ends(0).each("seed");
    assert_eq!(seeds, json!(["zoë", "zoë", "ã©🎲", "ã©🎲", null]));

    // A stored recording may start in Windows-1252 and go on in UTF-8.
    let whole = desk.recording(&["--seed", "zoë"], "roll; roll");
    desk.write("mixed.jsonl", [&latin(&start), &whole.as_bytes()[start.len()..]].concat());
    assert_eq!(
        desk.run(&["replay", "--json", "mixed.jsonl"]).ends(0).each("seed"),
        json!(["zoë", "zoë", null])
    );
}

/// The status and the line that `replay` gives for a recording's text.
fn verdict(desk: &Desk, text: &str) -> String {
    desk.write("game.jsonl", text);
    let verdict = desk.run(&["replay", "game.jsonl", "--json"]).json().pop().unwrap();
    format!("{} {}", verdict["status"].as_str().unwrap(), verdict["line"])
}

#[test]
fn a_roll_removed_inserted_or_swapped_is_found_at_its_line() {
    let desk = Desk::new();
    let text = desk.recording(&["--seed", "7"], "repeat 6; roll; end; bank");
    let lines: Vec<&str> = text.lines().collect();
    let reordered = |order: &[usize]| {
        verdict(&desk, &order.iter().map(|&index| lines[index]).collect::<Vec<_>>().join("\n"))
    };
    assert!(reordered(&[0, 1, 2, 3, 4, 5, 6, 7]).starts_with("consistent"));
    assert_eq!(reordered(&[0, 1, 3, 4, 5, 6, 7]), "mismatch 3");
    assert_eq!(reordered(&[0, 1, 2, 2, 3, 4, 5, 6, 7]), "mismatch 4");
    assert_eq!(reordered(&[0, 1, 2, 4, 3, 5, 6, 7]), "mismatch 4");
}

#[test]
fn only_plain_commands_are_replayed() {
    let desk = Desk::new();
    let header = desk.recording(&[], "");
    let inputs = "expect true|print 1|source x|record x|quit|repeat 9; roll; end|roll; roll|\
        roll\\nroll|let x = 1|adventure x.toml|";
    for input in inputs.split('|') {
        let text = format!("{header}{{\"kind\":\"roll\",\"input\":\"{input}\"}}\n");
        assert_eq!(verdict(&desk, &text), "unreadable 2", "{input}");
    }
}
