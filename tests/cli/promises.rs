//! What a release has to keep. The files under `tests/data/version-1` are never edited.

use crate::support::{Desk, project};

const STORED: &str = "tests/data/version-1";

fn stored(name: &str) -> String {
    project(&format!("{STORED}/{name}"))
}

#[test]
fn version_1_recordings_replay() {
    let desk = Desk::new();
    let ran = desk.run(&["replay", "--json", &stored("every-command.jsonl")]).ends(0);
    let kinds = "roll bank stats prizes buy status new simulate emilia emilia_range \
        decode encode coupons weight craps dice odds adventure sheet seed load";
    for kind in kinds.split(' ') {
        assert!(ran.json().iter().any(|outcome| outcome["kind"] == kind), "{kind}");
    }
    let call = ["grade", "--json", "--rules", &stored("rules.toml"), &stored("house-rules.jsonl")];
    assert_eq!(desk.run(&call).ends(0).each("status"), serde_json::json!(["consistent"]));
}

/// It has a `def` that is no Python, one that writes `n` as `N`, and many kinds of `bank when`.
#[test]
fn a_recording_whose_code_meant_something_else_is_consistent_and_gets_a_note() {
    let (desk, assignment) = (Desk::new(), project("tests/data/assignment-version-1.toml"));
    let call = ["grade", "--json", "--assignment", &assignment, &stored("meanings.jsonl")];
    let ran = desk.run(&call).ends(0);
    assert_eq!(ran.each("status"), serde_json::json!(["consistent"]));
    assert_eq!(ran.out.matches("is unmet in a recording of version 1").count(), 1, "{}", ran.out);

    desk.copy(STORED);
    let resumed = format!("{STORED}/meanings.jsonl");
    desk.run(&["--resume", &resumed, "-e", "def is_emilia(n): return n == 6"]).ends(0);
    desk.run(&["replay", &resumed]).ends(0);
}

#[test]
fn version_2_recordings_hold_files_and_classes() {
    let desk = Desk::new();
    let recording = desk.copy("tests/data/recording-version-2.jsonl");
    let ran = desk.run(&["--resume", recording, "-e", "print Purse.coins, g(), points"]).ends(0);
    assert_eq!(ran.out, "7 15 15\n");
    let verdict = desk.run(&["replay", recording, "--json"]).ends(0).json().pop().unwrap();
    assert_eq!(verdict["files"], serde_json::json!(["purse.py"]));
}

#[test]
fn version_1_files_open() {
    let desk = Desk::new();
    let copied = |name: &str| format!("{}/{name}", desk.copy(STORED));
    desk.run(&["replay", &copied("house-rules.jsonl")]).ends(0);
    desk.run(&["story", "lint", &copied("story.toml")]).ends(0);
    desk.run(&["sheet", &copied("sheet.toml")]).ends(0);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn seeds_give_the_same_dice() {
    Desk::new().run(&[&stored("pinned-seeds.fair")]).ends(0);
}
