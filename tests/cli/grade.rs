use serde_json::json;

use crate::support::{Desk, project};

const GAME: &str = "while not over; roll until points >= 20; bank; end";

const RUBRIC: &str = "scripts/grading/week.rubric";

fn example(name: &str) -> String {
    std::fs::read_to_string(project(&format!("scripts/grading/class/{name}"))).unwrap()
}

#[test]
fn the_example_grades_from_a_canvas_zip() {
    let desk = Desk::new();
    desk.zip(
        "class.zip",
        &[
            ("exampleana_1001_71_game.jsonl", example("1001.jsonl")),
            ("exampleana_1001_72_screenshot.png", "\u{89}PNG".into()),
            (
                "exampleben_LATE_1002_73_game.txt",
                format!("\u{feff}{}", example("1002.jsonl").replace('\n', "\r\n")),
            ),
            ("examplecleo_1003_74_game.jsonl", example("1003.jsonl")),
            ("exampledev_1004_75_essay.txt", example("1004.txt")),
            ("__MACOSX/._exampleana_1001_71_game.jsonl", "junk".into()),
        ],
    );
    let gradebook = desk.copy("scripts/grading/gradebook.csv");
    let call = [
        "grade",
        "class.zip",
        "--json",
        "--rubric",
        desk.copy(RUBRIC),
        "--feedback",
        "notes",
        "--gradebook",
        gradebook,
        "--column",
        "week 3",
        "-o",
        "out.csv",
    ];
    let ran = desk.run(&call).ends(0);
    assert_eq!(ran.each("student"), json!(["1001", "1002", "1003", "1004"]));
    assert_eq!(ran.each("status"), json!(["consistent", "consistent", "mismatch", "missing"]));
    assert_eq!(ran.each("score"), json!([10, 5, null, null]));
    let before = desk.read(gradebook);
    assert_eq!(desk.read("out.csv"), before.replace("9.00,", "9.00,10").replace("8.00,", "8.00,5"));
    assert!(desk.read("notes/1002.txt").contains("The number of games was 500."));
    desk.run(&call).ends(2);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn the_example_grades_from_a_moodle_zip() {
    let desk = Desk::new();
    let full = desk.recording(
        &[],
        &format!(
            "seed \"week3-Ana Díaz\"; source '{}'",
            project("scripts/grading/_full-marks.fair")
        ),
    );
    let partial =
        desk.recording(&[], "decode ********bbbbb&&&&&&&&&&&&999999999999zzzzzzzzzzzzzzz");
    desk.zip("inner.zip", &[("more.jsonl", desk.recording(&[], "craps 10000"))]);
    desk.zip(
        "class.zip",
        &[
            ("Ana Di\u{301}az_11_assignsubmission_file_/game.jsonl", full.into_bytes()),
            ("Sam Ng_12_assignsubmission_file/one.jsonl", partial.into_bytes()),
            (
                "Sam Ng_12_assignsubmission_file/two.zip",
                std::fs::read(desk.path("inner.zip")).unwrap(),
            ),
            ("Sam Ng_13_assignsubmission_file/game.jsonl", example("1003.jsonl").into_bytes()),
        ],
    );
    let sheet = "\u{feff}Identifier;Full name;Grade\r\nParticipant 13;Sam \
         Ng;\r\nParticipant 12;Sam Ng;\r\nParticipant 11;Ana Díaz;\r\n";
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    desk.write("worksheet.csv", wide(sheet));
    desk.run(&[
        "grade",
        "class.zip",
        "--rubric",
        desk.copy(RUBRIC),
        "--gradebook",
        "worksheet.csv",
        "--column",
        "Grade",
        "-o",
        "out.csv",
    ])
    .ends(0);
    assert_eq!(
        std::fs::read(desk.path("out.csv")).unwrap(),
        wide(&sheet.replace("12;Sam Ng;", "12;Sam Ng;2").replace("Díaz;", "Díaz;10"))
    );
}

#[test]
fn the_example_grades_from_a_blackboard_zip() {
    let desk = Desk::new();
    desk.zip(
        "class.zip",
        &[
            ("Week_3_1001_attempt_2026-10-01-09-00-00_game.jsonl", example("1003.jsonl")),
            ("Week_3_1001_attempt_2026-10-02-08-00-00_game.jsonl", example("1001.jsonl")),
            ("Week_3_1001_attempt_2026-10-02-08-00-00.txt", "Name: A receipt".into()),
            ("Week_3_de_la_cruz_attempt_2026-10-01-09-00-00.txt", "Name: A receipt".into()),
        ],
    );
    desk.write(
        "book.csv",
        "\"Username\"\t\"Week 3 [Total Pts: 100 Score] |123\"\n\"1001\"\t\"\"\n",
    );
    let call = [
        "grade",
        "class.zip",
        "--rubric",
        desk.copy(RUBRIC),
        "--gradebook",
        "book.csv",
        "--column",
        "Week 3",
        "-o",
        "out.csv",
    ];
    desk.run(&call).ends(2);
    desk.run(&[&call[..], &["--out-of", "100"]].concat()).ends(0);
    assert!(desk.read("out.csv").ends_with("\"1001\"\t\"100\"\n"));
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_submission_is_untrusted_and_never_stops_the_rest() {
    let desk = Desk::new();
    let header = desk.recording(&[], "");
    let with = |input: &str| {
        format!("{header}{}\n", json!({ "kind": "roll", "input": input })).into_bytes()
    };
    let story = format!("adventure '{}'", project("scripts/lighthouse.toml"));
    desk.zip(
        "class.zip",
        &[
            ("=cmd\u{1b}[2J.jsonl", with("expect true worth 100")),
            ("../../escape.jsonl", with("record stolen.jsonl")),
            ("flood.jsonl", [header.as_bytes(), &vec![b'['; 10 << 20]].concat()),
            ("honest.jsonl", desk.recording(&[], "craps 1e4").into_bytes()),
            (
                "rules.jsonl",
                desk.recording(&["--rules", &project("scripts/house-rules.toml")], "roll")
                    .into_bytes(),
            ),
            ("slow.jsonl", with("craps 1000000000000")),
            ("story.jsonl", desk.recording(&[], &story).into_bytes()),
        ],
    );
    let ran = desk
        .run(&[
            "grade",
            "--json",
            "class.zip",
            "--rubric",
            desk.copy(RUBRIC),
            "--csv",
            "marks.csv",
            "--feedback",
            "notes",
        ])
        .ends(0);
    assert_eq!(
        ran.each("status"),
        json!([
            "unreadable",
            "unreadable",
            "too_long",
            "consistent",
            "other_rules",
            "too_long",
            "other_rules"
        ])
    );
    assert_eq!(ran.each("score"), json!([null, null, null, 1, null, null, null]));
    assert!(
        desk.read("marks.csv").contains("\n\"'=cmd␛[2J\"")
            && desk.path("notes/escape.txt").exists()
            && !desk.path("stolen.jsonl").exists()
    );
    assert!(!desk.run(&["grade", "class.zip"]).ends(0).out.contains('\u{1b}'));
    assert_eq!(
        desk.run(&["grade", "--json", "class.zip", "--story", &project("scripts/lighthouse.toml")])
            .json()[6]["status"],
        "consistent"
    );
}

#[test]
fn like_games_are_pointed_out_unless_the_seed_was_assigned() {
    let desk = Desk::new();
    for (student, seed, more) in
        [("a", "1", ""), ("b", "1", "; coupons 3"), ("c", "2", ""), ("d", "3", "")]
    {
        desk.write(
            format!("class/{student}/game.jsonl"),
            desk.recording(&["--seed", seed], &format!("status{more}; {GAME}")),
        );
    }
    assert_eq!(
        desk.run(&["grade", "--json", "class"]).each("same_as"),
        json!([["b"], ["a"], [], []])
    );
    assert_eq!(
        desk.run(&["grade", "--json", "class/a", "class/b", "class/c"]).each("same_as"),
        json!([[], [], []])
    );
}

#[test]
fn a_rubric_sees_the_login_and_says_what_it_cannot_evaluate() {
    let desk = Desk::new();
    desk.write(
        "work/any name.jsonl",
        desk.recording(&["--seed", "ben", "--player", "someone else"], GAME),
    );
    desk.write(
        "a.rubric",
        "expect seed == login and student == \"1002\" worth 2.5\nexpect last.games > 0",
    );
    let gradebook = desk.copy("scripts/grading/gradebook.csv");
    desk.run(&[
        "grade",
        "work",
        "--student",
        "1002",
        "--rubric",
        "a.rubric",
        "--gradebook",
        gradebook,
        "--gradescope",
        "results.json",
    ])
    .ends(0);
    let results: serde_json::Value = serde_json::from_str(&desk.read("results.json")).unwrap();
    assert_eq!(
        [&results["score"], &results["tests"][0]["status"], &results["tests"][1]["status"]],
        [&json!(2.5), &json!("passed"), &json!("failed")]
    );
    desk.write("b.rubric", "expect true\nroll");
    desk.run(&["grade", "work", "--rubric", "b.rubric"]).ends(1);
    insta::assert_snapshot!(desk.transcript());
}
