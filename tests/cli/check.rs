//! Each sample program's name starts with the reason that it should be given.

use std::path::PathBuf;

use serde_json::json;

use crate::support::{Desk, PYTHON, finish, is_installed, project};

fn can_run(extension: &str) -> bool {
    let name = match extension {
        "py" => PYTHON,
        "java" => "javac",
        "c" => "cc",
        _ => "c++",
    };
    is_installed(name)
}

#[test]
fn a_helper_that_canvas_renamed_is_still_found() {
    if !can_run("py") {
        return;
    }
    let (desk, main) =
        (Desk::new(), "import rule\nprint(rule.pounds(int(input()), int(input())), 'pounds')");
    desk.write("class/ana_101_9001_ideal.py", main);
    desk.write(
        "class/ana_101_9002_rule-1.py",
        "def pounds(feet, inches):\n    return 110 + 5 * (12 * feet + inches - 60)",
    );
    assert_eq!(desk.run(&["check", "weight", "class", "--json"]).each("verdict"), json!(["pass"]));
}

fn check_samples(problem: &str, seconds: &str) {
    let paths = std::fs::read_dir(project(&format!("tests/data/programs/{problem}")))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<PathBuf> =
        paths.filter(|path| can_run(path.extension().unwrap().to_str().unwrap())).collect();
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
        assert_eq!(result["verdict"], if reason == "right" { "pass" } else { "fail" }, "{result}");
    }
}

#[test]
fn coupons_in_a_class_of_mixed_languages_and_mishaps() {
    check_samples("coupons", "12");
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut commands = processes
        .filter_map(|process| std::fs::read_to_string(process.path().join("cmdline")).ok());
    assert!(!commands.any(|command| command.ends_with("\0left-behind-by-a-student\0")));
}

#[cfg(target_os = "linux")]
#[test]
fn weight() {
    check_samples("weight", "30");
}

#[test]
fn craps() {
    check_samples("craps", "30");
}

#[test]
fn emilia_and_decode() {
    check_samples("emilia", "30");
    check_samples("decode", "30");
}

#[test]
fn a_missing_compiler_is_said_once_and_fails_nobody() {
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
    let desk = Desk::new();
    desk.write(
        "class/$(touch pwned); x.sh",
        "read feet; read inches; echo $((feet * 60 + inches * 5 - 190)) lbs",
    );
    desk.run(&["check", "weight", "class", "--run", "sh {}", "--csv", "marks.csv"])
        .ends(0)
        .says("pass 7/7")
        .says("unmarked");
    assert!(desk.read("marks.csv").contains("\"pass\",7,7"));
    desk.run(&["check", "weight", "class", "--run", "sh -c 'sh {}'"]).ends(2).says("file name");
}
