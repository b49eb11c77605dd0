//! Each sample program's name starts with the reason that it should be given.

use std::path::PathBuf;

use serde_json::json;

use crate::support::{Desk, can_check, finish, project};

#[test]
fn a_helper_that_canvas_renamed_is_still_found() {
    let (desk, main) =
        (Desk::new(), "import rule\nprint(rule.pounds(int(input()), int(input())), 'pounds')");
    desk.write("class/ana_101_9001_ideal.py", main);
    desk.write(
        "class/ana_101_9002_rule-1.py",
        "def pounds(feet, inches):\n    return 110 + 5 * (12 * feet + inches - 60)",
    );
    assert_eq!(
        desk.run(&["check", "weight", "class", "--json", "--timeout", AMPLE]).each("verdict"),
        json!(["pass"])
    );
}

/// A limit that no sample reaches on any machine, unless it never ends.
const AMPLE: &str = "600";

fn check_samples(problem: &str) {
    check_those_that(problem, false);
    check_those_that(problem, true);
}

fn check_those_that(problem: &str, is_hurried: bool) {
    let seconds = if is_hurried { "1" } else { AMPLE };
    let paths = std::fs::read_dir(project(&format!("tests/data/programs/{problem}")))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<PathBuf> = paths
        .filter(|path| {
            let name = path.file_name().unwrap().to_str().unwrap();
            ["timeout", "right_types", "right_asks_again"]
                .iter()
                .any(|start| name.starts_with(start))
                == is_hurried
        })
        .filter(|path| {
            problem == "multiplier" || can_check(path.extension().unwrap().to_str().unwrap())
        })
        .collect();
    let name = |(id, path): (usize, &PathBuf)| {
        format!("student_{id}_9{id}_{}", path.file_name().unwrap().display())
    };
    let entries: Vec<_> = paths
        .iter()
        .enumerate()
        .map(|entry| (name(entry), std::fs::read(entry.1).unwrap()))
        .collect();
    if entries.is_empty() {
        return;
    }
    let desk = Desk::new();
    desk.zip("class.zip", &entries);
    let results = desk
        .run(&["check", problem, "class.zip", "--json", "--threads", "4", "--timeout", seconds])
        .ends(0)
        .json();
    assert_eq!(results.len(), entries.len());
    for result in results {
        let (file, reason) = (result["file"].as_str().unwrap(), result["reason"].as_str().unwrap());
        assert!(file.starts_with(reason), "{result}");
        let is_unsure =
            ["unclear", "fixed", "needs", "wants", "unsupported", "compile_error_elsewhere"]
                .iter()
                .any(|start| file.starts_with(start));
        let verdict = if reason == "right" {
            "pass"
        } else if is_unsure {
            "review"
        } else {
            "fail"
        };
        let has_an_unclear_case = file == "wrong_answer_second_offer.py";
        assert_eq!(
            (&result["verdict"], result["score"].is_null()),
            (&json!(verdict), is_unsure || has_an_unclear_case),
            "{result}"
        );
    }
}

#[test]
fn coupons_in_a_class_of_mixed_languages_and_mishaps() {
    check_samples("coupons");
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut commands = processes
        .filter_map(|process| std::fs::read_to_string(process.path().join("cmdline")).ok());
    assert!(!commands.any(|command| command.ends_with("\0left-behind-by-a-student\0")));
}

#[cfg(target_os = "linux")]
#[test]
fn weight() {
    check_samples("weight");
}

#[test]
fn craps() {
    check_samples("craps");
}

#[test]
fn emilia_and_decode() {
    check_samples("emilia");
    check_samples("decode");
}

#[test]
fn a_missing_compiler_is_said_once_and_fails_nobody() {
    if !can_check("py") {
        return;
    }
    let desk = Desk::new();
    ["a.java", "b.java"]
        .iter()
        .for_each(|name| desk.write(format!("class/{name}"), "class A { void main() {} }"));
    let mut command = desk.command(&["check", "coupons", "class", "--json"]);
    command.env("PATH", "");
    let ran = finish(command, b"").ends(0);
    assert_eq!(
        (ran.each("verdict"), ran.each("score")),
        (json!(["review", "review"]), json!([null, null]))
    );
    assert_eq!(ran.err.matches("javac").count(), 1);
}

#[cfg(unix)]
#[test]
fn another_language_runs_with_no_shell_between() {
    if !can_check("py") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "class/$(touch pwned); x.sh",
        r#"read feet; read inches; awk "BEGIN { print $feet * 60 + $inches * 5 - 190, \"lbs\" }""#,
    );
    desk.run(&[
        "check",
        "weight",
        "class",
        "--run",
        "sh {}",
        "--csv",
        "marks.csv",
        "--timeout",
        AMPLE,
    ])
    .ends(0);
    assert!(desk.read("marks.csv").contains("\"pass\",7,7"));
    desk.run(&["check", "weight", "class", "--run", "sh -c 'sh {}'"]).ends(2);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn multiplier() {
    check_samples("multiplier");
}

#[test]
fn another_reading_passes_once_it_is_accepted() {
    let (desk, program) =
        (Desk::new(), "tests/data/programs/multiplier/other_reading_one_ends_round.py");
    desk.copy(program);
    let ran = desk.run(&[
        "check",
        "multiplier",
        program,
        "--accept",
        "one-ends-round",
        "--timeout",
        AMPLE,
    ]);
    ran.ends(0);
    desk.run(&["check", "multiplier", program, "--accept", "half-to-even"]).ends(2);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_teachers_own_problem_is_marked_with_a_transcript() {
    let (desk, problem) = (Desk::new(), project("tests/data/problem-version-1.toml"));
    let program = |rule: &str| {
        format!(
            "y = int(input('Is it a leap year? Year: '))\nleap = {rule}\nprint(y, 'is A Leap Year' if leap else \"isn't a leap year\", f'({{365 + leap}} jours)')"
        )
    };
    desk.write("class/ana.py", program("y % 400 == 0 or y % 4 == 0 and y % 100 != 0"));
    desk.write("class/ben.py", program("y % 4 == 0"));
    desk.write("class/cleo.pdf", "");
    let ran = desk
        .run(&["check", &problem, "class", "--json", "--feedback", "notes", "--timeout", AMPLE])
        .ends(0);
    assert_eq!(
        [ran.each("score"), ran.each("reason")],
        [json!([4, 3, null]), json!(["right", "wrong_answer", "no_program"])]
    );
    assert!(desk.read("notes/ben.txt").contains("«1900»\n"));
}

#[test]
fn a_built_in_problem_can_be_printed_and_given_french_words() {
    let desk = Desk::new();
    let file = desk.run(&["check", "weight", "--print"]).ends(0).out;
    desk.write(
        "poids.toml",
        file.replace("\"lb\"", "\"lb\", \"livres\"")
            .replace("constants", "tolerance = 0.5\nconstants"),
    );
    desk.write("ana.py", "p, q = int(input()), int(input())\nprint(p * 60 + q * 5 - 190 + 0.25, 'livres, pour 1 personne')");
    assert_eq!(
        desk.run(&["check", "poids.toml", "ana.py", "--json", "--timeout", AMPLE]).each("score"),
        json!([7])
    );
}

#[test]
fn a_mistake_in_a_problem_is_shown_before_any_program_runs() {
    let (desk, sound) = (Desk::new(), include_str!("../data/problem-version-1.toml"));
    let errors = [
        ("year % 400", "yaer % 400"),
        ("verdict(year)\"", "verdict(year\""),
        ("[2023]", "[2023, 1]"),
        ("return \"a leap year\"", "return \"leap\""),
        ("return year % 4", "source secret.fair; return year % 4"),
        ("return year % 4", "craps 1e12; return year % 4"),
    ]
    .map(|(right, wrong)| {
        desk.write("leap.toml", sound.replace(right, wrong));
        desk.run(&["check", "leap.toml", "nowhere"]).ends(2).err
    });
    insta::assert_snapshot!(errors.join("\n"));
}

/// Only a wording that the problem does not list is left for review.
#[test]
fn programs_for_a_teachers_own_problem_are_judged_as_they_are_named() {
    for problem in ["change", "change-optional", "grade", "grade-word", "leap", "leap-synonyms"] {
        let [file, folder] =
            [".toml", ""].map(|end| project(&format!("tests/data/problems/{problem}{end}")));
        for result in
            Desk::new().run(&["check", &file, &folder, "--json", "--timeout", AMPLE]).ends(0).json()
        {
            let name = result["file"].as_str().unwrap();
            let verdict = match name {
                "right_other_wording.py" => "review",
                _ if name.starts_with("right") => "pass",
                _ => "fail",
            };
            assert_eq!(
                (&result["verdict"], result["score"].is_null()),
                (&json!(verdict), verdict == "review"),
                "{result}"
            );
        }
    }
}

#[test]
fn an_answer_may_have_several_wordings_and_its_letter_case_may_matter() {
    if !can_check("py") {
        return;
    }
    let desk = Desk::new();
    let program = "import calendar\ny = int(input())\nprint('ERA', 'leap' if calendar.isleap(y) else 'common year')";
    desk.write("class/a.py", program.replace("ERA", "AD"));
    desk.write(
        "class/b.py",
        program.replace("ERA", "AD").replace("if calendar", "if not calendar"),
    );
    desk.write("class/c.py", program.replace("ERA", "ad"));
    let problem = project("tests/data/problem-wordings-version-1.toml");
    let ran = desk.run(&["check", &problem, "class", "--json", "--timeout", AMPLE]);
    assert_eq!(ran.each("verdict"), json!(["pass", "fail", "review"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_transcript_shows_input_after_its_prompt_however_slowly_the_program_starts() {
    if !can_check("py") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "slow.py",
        "import time, re\nre.purge()\ntime.sleep(0.8)\nprint(input('Feet? '), input('Inches? '), '1 pound')",
    );
    let ran = desk.run(&[
        "check",
        "weight",
        "slow.py",
        "--json",
        "--feedback",
        "notes",
        "--timeout",
        AMPLE,
    ]);
    let transcript = ran.json()[0]["transcript"].as_str().unwrap().to_owned();
    assert!(!transcript.contains("  «"), "{transcript}");
    assert!(transcript.contains("Feet? «"), "{transcript}");
}
