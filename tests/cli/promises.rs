//! What a release has to keep. The files under `tests/data/version-1` are never edited.

use crate::support::{Desk, project};

fn stored(name: &str) -> String {
    project(&format!("tests/data/version-1/{name}"))
}

#[test]
fn version_1_recordings_replay() {
    let ran = Desk::new().run(&["replay", "--json", &stored("every-command.jsonl")]).ends(0);
    let kinds = "roll bank stats prizes buy status new simulate emilia emilia_range \
         decode encode coupons weight craps dice odds adventure sheet seed load";
    for kind in kinds.split(' ') {
        assert!(ran.json().iter().any(|outcome| outcome["kind"] == kind), "{kind}");
    }
    Desk::new().run(&["replay", &stored("house-rules.jsonl")]).ends(0).says("Homework pass");
}

#[test]
fn version_1_files_open() {
    let desk = Desk::new();
    desk.run(&["story", "lint", &stored("story.toml")]).ends(0).says("4 scenes");
    desk.run(&["sheet", &stored("sheet.toml")]).ends(0).says("percent: 47 to 52");
    desk.run(&["grade", "--json", "--rules", &stored("rules.toml"), &stored("house-rules.jsonl")])
        .ends(0)
        .says("\"status\":\"consistent\"");
}

#[test]
fn seeds_give_the_same_dice() {
    Desk::new().run(&[&stored("pinned-seeds.fair")]).ends(0);
}
