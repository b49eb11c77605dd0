//! A first course's Python, run as it is typed.

use std::process::Command;

use serde_json::json;

use crate::support::{Desk, PYTHON, finish, is_installed, project};

fn run(script: &str) -> crate::support::Ran {
    let desk = Desk::new();
    desk.write("a.py", script);
    desk.run(&["a.py"])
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
fn typed_programs_hold_and_released_lines_keep_their_meaning() {
    for name in ["craps.py", "layout.py", "values.py", "statements.py"] {
        let path = project(&format!("tests/data/python/{name}"));
        assert_eq!(Desk::new().pipe(&["--seed", "1", &path], "20000\n").ends(0).err, "");
        if is_installed(PYTHON) {
            let mut python = Command::new(PYTHON);
            python.arg(&path);
            finish(python, b"20000\n").ends(0);
        }
    }
    Desk::new()
        .run(&["test", "--strict", &project("tests/data/python/released-meanings.fair")])
        .ends(0);
}

#[test]
fn mistakes_are_told_in_the_style_that_was_used() {
    let scripts = [
        "if 1:\nprint(1)",
        "def f():\n    a = 1\n      b = 2\n  c = 3",
        "if 1:\n    a = 1\n\tb = 2",
        "def f(n):\n    if n > 1\n        return 1",
        "for n in [1]:\n    pass\nelse:\n    pass\nreturn 1",
        "class Die:\n    def __init__(self):\n        self.x = 1",
        "try:\n    n = 1\nexcept:\n    n = 2",
        "if 1:\n    if 2:\n        a = 1\n    end",
        "my-score = 3\n>>> print(1)\nx++\nprint('a' 'b')\nf = lambda n: n\nprint(1 is 1)",
        "import os\nfrom math import nothing\nprint(max([1], key=len))\nxs[1:] = []\ndel xs",
        "greet('Ana')",
        "import random\nrandom.shuffle([1])",
        "print('a'.uper())",
        "a, b = 1, 2, 3",
        "def f(a, b=2):\n    return a\nassert f(1) == 2, f(7)",
        "f = input()",
        "roll; print count(roll where sum > randint(1, 6))",
        "simulate 9 bank when points > choice([5])",
    ];
    let said = scripts.map(|script| run(script).ends(1).err);
    let without_seeds =
        said.iter().flat_map(|text| text.lines()).filter(|line| !line.contains("seed"));
    insta::assert_snapshot!(without_seeds.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_silent_difference_is_warned_of_and_changes_no_fact() {
    let sort = "def sort(xs):\n    xs[0], xs[1] = xs[1], xs[0]\n";
    for (script, warning) in [
        (sort, "only its own copy"),
        (&format!("{sort}    return xs\na = [2, 1]\nsort(a)"), "keep what it returns"),
        ("def top(xs):\n    return xs.pop()\na = [1]\nprint(top(a))", "only its own copy"),
        ("grid = [[1]]\nfor row in grid:\n    row.append(0)", "`row` is a copy"),
        ("N = 3\nfor n in range(N):\n    pass", "`N` and `n` are one"),
        ("N = 3\ndef f(n):\n    return n * N", "`n` and `N` are one"),
        ("if 1 > 2:\n    a = 6\na = 7\nend", "though it is not indented"),
        ("print('20\\u00b0')", "kept as it is typed"),
        (&format!("{sort}    return xs\na = sort([2, 1])\na = sort(a)"), ""),
        ("def f(xs):\n    xs = xs[:]\n    xs.append(1)\nN = 1\ndef g(n):\n    return n", ""),
        ("if 1\na = '\\\\u'\nend", ""),
    ] {
        let said = run(script).ends(0).err;
        assert!(
            said.contains(warning) && said.is_empty() == warning.is_empty(),
            "{script}\n{said}"
        );
    }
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
        "('a ' * 8000000).split()",
        "[s for a in s for b in s]",
        "enumerate(s * 100)",
        "zip(s * 100, s * 100)",
        "'a'.center(9e18)",
        "xs.extend(s * 100)",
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
    let script = "print randint(1, 6), randint(-5, 1000), choice('abcde'); roll until randint(1, 1) == 1; print last.dice, randint(1, 1e9)";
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
