//! A first course's Python, run as it is typed.

use std::process::Command;

use serde_json::json;

use crate::support::{Desk, PYTHON, finish, is_installed, project};

fn run(name: &str, text: &str) -> crate::support::Ran {
    let desk = Desk::new();
    desk.write(name, text);
    desk.run(&[name])
}

#[test]
fn the_homework_prints_the_same_under_both() {
    for (name, input, ending) in [
        ("cipher", "xxx*bb\n", "CAB\n"),
        ("coupons", "25\r\n", "2 candy bars, 1 gumballs, 2 left\n"),
        ("weight", "5\n8", "150 pounds.\n"),
        ("emilia", "", "34 Emilia numbers.\n"),
        ("craps", "20000\n", "% of them.\n"),
    ] {
        let path = project(&format!("scripts/homework/{name}.py"));
        let ours = Desk::new().pipe(&["--seed", "1", &path], input).ends(0);
        assert!(ours.out.ends_with(ending) && ours.err.is_empty(), "{}{}", ours.out, ours.err);
        if is_installed(PYTHON) {
            let mut python = Command::new(PYTHON);
            python.arg(&path);
            let theirs =
                finish(python, input.replace('\r', "").as_bytes()).ends(0).out.replace('\r', "");
            assert!(
                theirs == ours.out || (name == "craps" && theirs.ends_with(ending)),
                "{theirs}"
            );
        }
    }
}

#[test]
fn typed_programs_hold() {
    for name in ["craps.py", "layout.py", "values.py", "statements.py"] {
        let path = project(&format!("tests/data/python/{name}"));
        assert_eq!(Desk::new().pipe(&["--seed", "1", &path], "20000\n").ends(0).err, "");
        if is_installed(PYTHON) {
            let mut python = Command::new(PYTHON);
            python.arg(&path);
            finish(python, b"20000\n").ends(0);
        }
    }
}

#[test]
fn mistakes_are_told_in_the_style_that_was_used() {
    let programs = [
        "if 1:\nprint(1)",
        "def f():\n    a = 1\n      b = 2\n  c = 3",
        "if 1:\n    a = 1\n\tb = 2",
        "def f(n):\n    if n > 1\n        return 1",
        "for n in [1]:\n    pass\nelse:\n    pass\nreturn 1",
        "my-score = 3\n>>> print(1)\nx++\nprint('it's')\nroll 4 3\nprint(1))",
    ];
    let scripts = [
        "def f(n):\n    if n > 1\n        return 1",
        "if 1 > 2:\n    a = 6\na = 7\nend",
        "IF over AND true\nend\npoints = 0\npoints == 0",
        "roll; print count(roll where sum > randint(1, 6))",
        "simulate 9 bank when points > choice([5])",
    ];
    let files =
        programs.map(|text| ("a.py", text)).into_iter().chain(scripts.map(|text| ("a.fair", text)));
    let said: Vec<String> = files.map(|(name, text)| run(name, text).ends(1).err).collect();
    let without_seeds =
        said.iter().flat_map(|text| text.lines()).filter(|line| !line.contains("seed"));
    insta::assert_snapshot!(without_seeds.collect::<Vec<_>>().join("\n"));
}

#[test]
fn no_example_draws_a_warning() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["test", "--strict", desk.copy("scripts")]).ends(0).err, "");
}

#[test]
fn what_would_be_huge_is_refused() {
    for huge in [
        "s.replace('', s)",
        "s.join(['a'] * 100000)",
        "[s for a in s for b in s]",
        "list(enumerate(s * 100))",
        "list(zip(s * 100, s * 100))",
        "'a'.center(9 * 10 ** 18)",
        "xs.extend(range(10 ** 9))",
    ] {
        let script =
            format!("s = 'a' * 100000; xs = [1]; expect error x = {huge}; print last.code, xs");
        let ran = Desk::new().run(&["--json", "-q", "-e", &script]).ends(0);
        assert_eq!(ran.each("values"), json!([["limit", [1]]]), "{huge}");
    }
}

/// The numbers are from `scripts/dice.py`.
#[test]
fn randint_and_choice_have_a_frozen_stream_of_their_own() {
    let script = "print randint(1, 6), randint(-5, 1000), choice('abcde'); roll until randint(1, 1) == 1; print last.dice, randint(1, 10 ** 9)";
    let ran = Desk::new().run(&["--seed", "42", "-q", "-e", script]).ends(0);
    assert_eq!(ran.out, "4 595 b\n[2, 4] 981791772\n");
}

#[test]
fn a_strategy_with_the_new_forms_is_recorded_and_replayed() {
    let desk = Desk::new();
    let condition = "any(points > n * k for n in goals) if str(round).isdigit() is true else false";
    let script =
        format!("goals = (50, 90); k = 1; simulate 50 bank when {condition}; print last.mean");
    let ours = desk.run(&["--seed", "1", "-q", "--record", "a.jsonl", "-e", &script]).ends(0);
    let plain = "simulate 50 bank when points > 50; print last.mean";
    assert_eq!(ours.out, desk.run(&["--seed", "1", "-q", "-e", plain]).out);
    desk.run(&["replay", "a.jsonl"]).ends(0);
}
