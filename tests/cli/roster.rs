//! Whose mark goes where, and the teacher's last word.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use serde_json::json;

use crate::support::{Desk, Ran};

const RUBRIC: &str = "expect count(coupons) > 0 worth 5\nexpect count(weight) > 0 worth 5";

/// Grades a zip whose files are `full`, `half` or any text, and gives the column's cells.
fn graded(
    files: &[(String, String)],
    gradebook: &str,
    column: &str,
    flags: &[&str],
) -> (Vec<String>, Ran) {
    graded_at(&Desk::new(), files, gradebook, column, flags)
}

/// The desk may have its own `a.rubric`. A refused call leaves the cells as they were.
fn graded_at(
    desk: &Desk,
    files: &[(String, String)],
    gradebook: &str,
    column: &str,
    flags: &[&str],
) -> (Vec<String>, Ran) {
    let full = desk.recording(&["--seed", "week3-adiaz"], "coupons 1; roll; weight 6");
    let half: String = full.lines().take(2).flat_map(|line| [line, "\n"]).collect();
    let content = |text: &str| match text {
        "full" => full.clone(),
        "half" => half.clone(),
        "empty" => half.lines().next().unwrap().to_owned(),
        other => other.to_owned(),
    };
    desk.zip(
        "class.zip",
        &files.iter().map(|(name, text)| (name, content(text))).collect::<Vec<_>>(),
    );
    if !desk.path("a.rubric").exists() {
        desk.write("a.rubric", RUBRIC);
    }
    desk.write("book.csv", gradebook);
    let call = [
        "grade",
        "class.zip",
        "--rubric",
        "a.rubric",
        "--gradebook",
        "book.csv",
        "--column",
        column,
        "-o",
        "out.csv",
    ];
    let ran = desk.run(&[&call[..], flags].concat());
    let written = if ran.status == 0 { "out.csv" } else { "book.csv" };
    let mut reader = csv::Reader::from_path(desk.path(written)).unwrap();
    let in_moodle = format!("Assignment: {column} (Real)");
    let is_it = |heading: &str| heading.starts_with(column) || heading == in_moodle;
    let at = reader.headers().unwrap().iter().position(is_it).unwrap();
    (reader.records().map(|row| row.unwrap()[at].to_owned()).collect(), ran)
}

#[derive(Deserialize)]
struct Case {
    name: String,
    files: std::collections::BTreeMap<String, String>,
    gradebook: String,
    column: Option<String>,
    #[serde(default)]
    flags: Vec<String>,
    cells: Vec<String>,
    rubric: Option<String>,
    overrides: Option<String>,
    students: Option<usize>,
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    never_says: Vec<String>,
}

#[test]
fn no_fault_that_is_not_the_students_gives_a_low_mark() {
    let cases: std::collections::BTreeMap<String, Vec<Case>> =
        toml::from_str(include_str!("../data/uploads.toml")).unwrap();
    let mut reports = String::new();
    for case in &cases["case"] {
        let (desk, files) = (Desk::new(), Vec::from_iter(case.files.clone()));
        case.rubric.iter().for_each(|rubric| desk.write("a.rubric", rubric));
        case.overrides.iter().for_each(|overrides| desk.write("mine.csv", overrides));
        let flags: &[&str] =
            if case.overrides.is_some() { &["--overrides", "mine.csv"] } else { &[] };
        let column = case.column.as_deref().unwrap_or("Week 3");
        let (cells, ran) = graded_at(&desk, &files, &case.gradebook, column, flags);
        let said = format!("# {}\n{}{}\n", case.name, ran.out, ran.err);
        let mut pairs = cells.iter().rev().zip(case.cells.iter().rev());
        assert!(
            pairs.all(|(cell, right)| right.split('|').any(|right| right == cell)),
            "{cells:?} {said}"
        );
        assert!(
            case.students.is_none_or(|count| said.contains(&format!("{count} students"))),
            "{said}"
        );
        assert!(case.says.iter().all(|word| ran.out.contains(word)), "{said}");
        assert!(!case.never_says.iter().any(|word| ran.out.contains(word)), "{said}");
        reports += &said;
    }
    insta::assert_snapshot!(reports);
}

#[test]
fn each_awkward_download_gives_its_cells() {
    let cases: std::collections::BTreeMap<String, Vec<Case>> =
        toml::from_str(include_str!("../data/downloads.toml")).unwrap();
    let mut reports = String::new();
    for case in &cases["case"] {
        let files: Vec<_> = case.files.clone().into_iter().collect();
        let flags: Vec<&str> = case.flags.iter().map(String::as_str).collect();
        let (cells, ran) =
            graded(&files, &case.gradebook, case.column.as_deref().unwrap_or("Week 3"), &flags);
        assert!(cells.ends_with(&case.cells), "{}: {cells:?}\n{}", case.name, ran.out);
        let said = format!("# {}\n{}{}\n", case.name, ran.out, ran.err);
        assert!(case.says.iter().all(|words| said.contains(words)), "{said}");
        reports += &said;
    }
    insta::assert_snapshot!(reports);
}

/// First name, last name and username. The same first or last name comes up again and again.
const PEOPLE: [[&str; 3]; 10] = [
    ["Ana", "Díaz", "ana"],
    ["Ana", "Díaz", "ana2"],
    ["Ana María", "Díaz", "am_diaz"],
    ["Jo", "Smith", "j_smith"],
    ["Al", "Smith", "smith"],
    ["Sean", "O'Neil", "3_sean"],
    [".", "Harpreet", "week"],
    ["Kim", "Lee", "12"],
    ["Lee", "Kim", "late"],
    ["May", "Red - Team", "attempt"],
];
const FILES: [&str; 5] = [
    "game.jsonl",
    "12_25_2026.jsonl",
    "2_13_game.jsonl",
    "a - b (1).txt",
    "x_attempt_2026-10-01-09-00-00.jsonl",
];

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Each person hands in nothing, half or all of the work.
    #[test]
    fn no_mark_lands_in_another_students_row(system in 0..6usize, class in prop::collection::vec((0..3usize, 0..FILES.len()), PEOPLE.len())) {
        let (mut files, mut rows, mut earned) = (Vec::new(), String::new(), Vec::new());
        for (index, ([first, last, login], &(work, file))) in PEOPLE.iter().zip(&class).enumerate() {
            let (id, name, file, team) = (index + 11, format!("{first} {last}").replace('\'', ""), FILES[file], index / 2);
            let work = if system == 2 { class[team * 2].0 } else { work };
            let squashed: String = format!("{last}{first}").to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
            let path = [
                format!("{squashed}_{id}_{}_{file}", 9000 + id),
                format!("{name}_{id}_assignsubmission_file/{file}"),
                format!("Team {team} {}_{}_assignsubmission_file/{file}", PEOPLE[9 - team][0], 20 - team),
                format!("Week_3_{login}_attempt_2026-10-01-09-00-00_{file}"),
                format!("{id}-500 - {name} - Oct 9, 2026 935 AM/{file}"),
                format!("{name}_12_{id}_2026.jsonl"),
            ];
            if work > 0 && (system != 2 || index % 2 == 0) {
                files.push((path[system].clone(), ["half", "full"][work - 1].to_owned()));
            }
            rows += &format!("Participant {id},{first} {last},Team {team} {},{id},{login},\n", PEOPLE[9 - team][0]);
            earned.push(["", "5", "10"][work]);
        }
        prop_assume!(!files.is_empty());
        let (cells, ran) = graded(&files, &format!("Identifier,Full name,Group,ID,Username,Week 3\n{rows}"), "Week 3", &[]);
        for (index, (cell, earned)) in cells.iter().zip(earned).enumerate() {
            // Only a name that two students share may be left open.
            let may_be_open = system > 3 && [0, 1, 7, 8].contains(&index);
            prop_assert!(cell == earned || (cell.is_empty() && may_be_open), "row {index} has {cell:?}: {files:?}\n{}", ran.out);
        }
    }
}

fn students(desk: &Desk, paths: &[&str]) -> Ran {
    desk.run(&[&["grade", "--json"], paths].concat()).ends(0)
}

#[test]
fn nobody_vanishes_or_merges_in_silence() {
    let desk = Desk::new();
    let game = desk.recording(&[], "roll");
    for name in [
        "drive/game.jsonl",
        "drive/game (1).jsonl",
        "own/ana.jsonl",
        "own/ana (1).jsonl",
        "own/.ben.jsonl",
        "own/.DS_Store",
        "ontime/ana.jsonl",
        "ontime/ben.jsonl",
        "late/ben.jsonl",
    ] {
        desk.write(name, &game);
    }
    std::fs::create_dir(desk.path("own/cleo")).unwrap();
    desk.run(&["grade", "drive"]).ends(0);
    assert_eq!(students(&desk, &["drive"]).each("student"), json!(["game", "game (1)"]));
    assert_eq!(students(&desk, &["own"]).each("student"), json!([".ben", "ana", "cleo"]));
    assert_eq!(students(&desk, &["ontime", "late"]).each("student"), json!(["late", "ontime"]));
    assert_eq!(
        students(&desk, &["ontime", "late", "--from", "names"]).each("student"),
        json!(["ana", "ben"])
    );
    desk.write("book.csv", "Username,Mark\nana,\nben,\n");
    assert_eq!(
        students(&desk, &["ontime", "late", "--gradebook", "book.csv"]).each("student"),
        json!(["ana", "ben"])
    );

    desk.zip("twice.zip", &[("game.jsonl", &game), ("gamX.jsonl", &game)]);
    let mut zip = std::fs::read(desk.path("twice.zip")).unwrap();
    while let Some(at) = zip.windows(5).position(|found| found == b"gamX.") {
        zip[at + 3] = b'e';
    }
    desk.write("twice.zip", zip);
    assert_eq!(students(&desk, &["twice.zip"]).each("status"), json!(["consistent", "consistent"]));
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn an_essay_or_a_long_comment_costs_no_mark() {
    let desk = Desk::new();
    let game = desk.recording(&[], "roll");
    desk.write("class/ana/game.txt", "# my thoughts\n".repeat(1000) + &game);
    desk.write(
        "class/ana/essay.md",
        format!("My best roll was\n{}\nand then I banked.", game.lines().nth(1).unwrap()),
    );
    assert_eq!(students(&desk, &["class"]).each("status"), json!(["consistent"]));
    assert_eq!(
        desk.run(&["replay", "class", "--student", "ANA", "--json"]).ends(0).each("kind"),
        json!(["roll", "verdict"])
    );
}

#[test]
fn an_override_is_final_everywhere() {
    let (desk, example) = (Desk::new(), |name: &str| format!("scripts/grading/{name}"));
    desk.copy("scripts/grading");
    let (class, rubric, gradebook) =
        (example("class"), example("week.rubric"), example("gradebook.csv"));
    let overrides = desk.copy("tests/data/overrides-version-1.csv");
    let call = [
        "grade",
        &class,
        "--rubric",
        &rubric,
        "--gradebook",
        &gradebook,
        "--column",
        "Week 3",
        "-o",
        "out.csv",
        "--overrides",
        overrides,
        "--out-of",
        "20",
        "--feedback",
        "notes",
    ];
    desk.run(&call).ends(0);
    let cells: Vec<String> = desk
        .read("out.csv")
        .lines()
        .skip(2)
        .map(|row| row.rsplit(',').next().unwrap().to_owned())
        .collect();
    assert_eq!(cells, ["20", "10", "7.5", "", "6"]);
    assert!(desk.read("notes/1003.txt").contains("Mark: 7.5/20"));
    insta::assert_snapshot!(desk.read("notes/1002.txt"));

    for rows in ["1001,7,5", "1001,11/10", "1001,1\n1001,2"] {
        desk.write("bad.csv", format!("student,score\n{rows}"));
        desk.run(&["grade", &class, "--overrides", "bad.csv"]).ends(2);
    }
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_slip_in_the_rubric_is_the_teachers() {
    let desk = Desk::new();
    desk.write(
        "class/diaz_LATE_101_9001_game.jsonl",
        desk.recording(&[], "emilia 1..9; repeat 5; roll 9 6; bank; end; buy 1"),
    );
    let grade = |rubric: &str| {
        desk.write("a.rubric", rubric);
        desk.run(&[
            "grade",
            "class",
            "--json",
            "--rubric",
            "a.rubric",
            "--csv",
            "marks.csv",
            "--force",
        ])
    };
    grade("expect count(bank where ovr) > 0").ends(1);
    assert!(!desk.path("marks.csv").exists());
    grade("expect count(emilia) > 0\nexpect count(buy where prize == \"sticker\") > 0").ends(0);
    assert_eq!(
        grade("expect late and full_name == null\nlet late = 3\nexpect late == 3").each("score"),
        json!([2])
    );
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn force_replaces_only_earlier_output() {
    let desk = Desk::new();
    let game = desk.recording(&[], "roll");
    desk.write("c/ana.txt", &game);
    desk.write("c/ben.jsonl", &game);
    for flags in [["--csv", "c/ana.txt"], ["--feedback", "c"], ["--gradescope", "c/../c/ben.jsonl"]]
    {
        desk.run(&[&["grade", "c", "--force"], &flags[..]].concat()).ends(2);
    }
    let call = ["c", "--force", "--csv", "c/marks.csv", "--feedback", "c/notes"];
    students(&desk, &call);
    std::fs::remove_file(desk.path("c/ben.jsonl")).unwrap();
    assert_eq!(students(&desk, &call).each("student"), json!(["ana"]));
    assert_eq!(desk.read("c/ana.txt"), game);

    std::fs::create_dir(desk.path("empty")).unwrap();
    students(&desk, &["empty", "--gradescope", "results.json"]);
    assert!(desk.read("results.json").starts_with("{\"score\":0"));
    insta::assert_snapshot!(desk.transcript());
}

#[cfg(unix)]
#[test]
fn links_are_kept_when_written_and_never_followed_when_handed_in() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    desk.write("c/ana.jsonl", desk.recording(&[], "roll"));
    desk.write("kept.csv", "");
    std::fs::set_permissions(desk.path("kept.csv"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("ana.jsonl", desk.path("c/ben.jsonl")).unwrap();
    symlink("kept.csv", desk.path("marks.csv")).unwrap();
    assert_eq!(
        students(&desk, &["c", "--force", "--csv", "marks.csv"]).each("status"),
        json!(["consistent", "unreadable"])
    );
    assert!(desk.read("kept.csv").contains("a link is never followed"));
    assert_eq!(
        std::fs::metadata(desk.path("kept.csv")).unwrap().permissions().mode() & 0o777,
        0o600
    );
}
