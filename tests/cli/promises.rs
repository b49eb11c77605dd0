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
