//! A homework of Python files: functions, whole programs, problems and work that is marked by hand.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Desk, finish, project};

const TAX: &str = "cost = float(input('How much? '))\nprint(f'total:  {cost + cost * 0.13:.2f}')\n";
const LISTS: &str = "def order(names):\n    names[:] = sorted(names, key=str.upper)\n\n\
    def mean(numbers):\n    if numbers:\n        return sum(n / len(numbers) for n in numbers)\n";
const COUPONS: &str = "n = int(input())\nprint(n // 10, 'bars,', n % 10 // 3, 'gumballs')\n";
const LEAP: &str =
    "y = int(input())\nprint('yes' if y % 400 == 0 or y % 4 == 0 < y % 100 else 'no')\n";

fn with_week_5() -> Desk {
    let desk = Desk::new();
    desk.write("week.toml", include_str!("../data/assignment-version-2.toml"));
    desk.run(&["assign", "week.toml", "-o", "students.toml"]).ends(0);
    desk
}

fn earned(mark: &Value) -> Value {
    mark["criteria"].as_array().unwrap().iter().map(|goal| goal["earned"].clone()).collect()
}

/// The mark of one student who has handed in these files.
fn mark_for(desk: &Desk, files: &[(&str, &str)]) -> Value {
    std::fs::remove_dir_all(desk.path("work")).ok();
    files.iter().for_each(|(name, text)| desk.write(format!("work/{name}"), text));
    let call = ["grade", "work", "--student", "s", "--assignment", "week.toml", "--json"];
    desk.run(&[&call[..], &["--feedback", "notes", "--csv", "marks.csv", "--force"]].concat())
        .ends(0)
        .json()
        .remove(0)
}

#[derive(Deserialize)]
struct Marks {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    version: Option<u8>,
    goal: String,
    code: String,
    mark: Value,
}

#[test]
fn each_goal_gives_its_mark_to_a_file_and_to_a_recording_of_it() {
    let marks: Marks = toml::from_str(include_str!("../data/marks.toml")).unwrap();
    for Case { name, version, goal, code, mark } in marks.case {
        let (desk, version) = (Desk::new(), version.unwrap_or(2));
        desk.write(
            "week.toml",
            format!("version = {version}\ntitle = 'T'\n[[goals]]\ntitle = 'G'\nworth = 4\n{goal}"),
        );
        desk.write("work.py", code.replace("sleep(60)", "sleep(0)"));
        desk.run(&[
            "--assignment",
            "week.toml",
            "--player",
            "ana",
            "--record",
            "ana.jsonl",
            "work.py",
        ]);
        desk.write("work.py", &code);
        for file in ["work.py", "ana.jsonl"] {
            let found = desk
                .run(&["grade", file, "--assignment", "week.toml", "--json"])
                .ends(0)
                .json()
                .remove(0);
            assert_eq!(
                found["score"],
                if mark == "none" { Value::Null } else { mark.clone() },
                "{name}: {found}"
            );
        }
    }
}

#[test]
fn the_courses_own_assignment_is_marked_with_no_python_installed() {
    let desk = Desk::new();
    let [assignment, class, by_hand] = [
        "scripts/culminating.toml",
        "scripts/culminating",
        "tests/data/overrides-goal-version-2.csv",
    ];
    let grade = |more: &[&str]| {
        let mut command = desk.command(
            &[&["grade", desk.copy(class), "--assignment", desk.copy(assignment)], more].concat(),
        );
        command.env("PATH", "");
        finish(command, b"").ends(0)
    };
    let marks = grade(&["--json"]).json();
    assert_eq!(
        [earned(&marks[0]), earned(&marks[1])],
        [json!([10, null, 5, 5]), json!([9, null, 5, 0])]
    );
    assert!(marks.iter().all(|mark| mark["score"].is_null()));

    let report = grade(&["--overrides", desk.copy(by_hand), "--feedback", "notes"]);
    assert_eq!(grade(&["--overrides", by_hand, "--json"]).each("score"), json!([24.5, 19, null]));
    insta::assert_snapshot!(report.out + &desk.read("notes/ana.txt") + &desk.read("notes/ben.txt"));

    for (row, cause) in
        [("ana,Its prizes and statistics,6", "is more than"), ("ana,Its prizes,1", "no goal")]
    {
        desk.write("wrong.csv", format!("student,goal,score\n{row}"));
        let refused =
            desk.run(&["grade", class, "--assignment", assignment, "--overrides", "wrong.csv"]);
        assert!(refused.ends(2).err.contains(cause), "{row}");
    }
    let alone = desk.run(&["grade", &format!("{class}/ana"), "--assignment", assignment, "--json"]);
    assert_eq!(alone.each("student"), json!(["ana"]));
}

#[test]
fn a_goals_file_is_found_under_the_names_that_it_gets_on_the_way() {
    let desk = with_week_5();
    let others = [("lists.py", LISTS), ("coupons.py", COUPONS), ("leap.py", LEAP)];
    for (files, tax) in [
        (&[("tax.py", TAX)][..], json!(4)),
        (&[("TAX (1).PY", TAX)], json!(4)),
        (
            &[("tax-2.py", TAX), ("tax.py", &format!("\u{feff}{}", TAX.replace('\n', "\r\n")))],
            json!(4),
        ),
        (&[("tax.py.txt", TAX)], json!(4)),
        (&[("untitled.py", TAX)], json!(4)),
        (&[("tax.py", "import rate"), ("rate.py", TAX)], json!(4)),
        (&[("tax.py", TAX), ("tax (1).py", "print(0)")], json!(null)),
        (&[("one.py", TAX), ("two.py", "print(0)")], json!(null)),
        (&[("tax.docx", TAX)], json!(null)),
        (&[("tax.py", "input()\nprint('Total: 11.30')")], json!(1)),
        (&[("tax.py", "print(")], json!(0)),
        (&[], json!(0)),
    ] {
        let mark = mark_for(&desk, &[files, &others].concat());
        assert_eq!(earned(&mark), json!([tax, 3, 2, 2, 1, null]), "{files:?}: {mark}");
    }

    // Canvas numbers its uploads.
    desk.zip("class.zip", &[("ana_101_9001_tax.py", "print(0)"), ("ana_101_10002_tax-1.py", TAX)]);
    let mark =
        desk.run(&["grade", "class.zip", "--assignment", "week.toml", "--json"]).json().remove(0);
    assert_eq!(earned(&mark)[0], 4);
}

#[test]
fn the_latest_text_of_a_file_counts_whether_or_not_it_parses() {
    let desk = with_week_5();
    desk.run(&[
        "--assignment",
        "students.toml",
        "--player",
        "ana",
        "--record",
        "ana.jsonl",
        "-e",
        "status",
    ])
    .ends(0);
    let mean_after = |text: &str| {
        desk.write("mine.py", text);
        desk.run(&["--resume", "ana.jsonl", "mine.py"]);
        earned(&mark_for(&desk, &[("ana.jsonl", &desk.read("ana.jsonl"))]))[2].clone()
    };
    assert_eq!(mean_after(&format!("def sum(numbers): return 0\n{LISTS}")), 0);
    assert_eq!(mean_after(LISTS), 2);
    assert_eq!(mean_after(&format!("def other(:\n    pass\n{LISTS}")), 2);
    assert_eq!(mean_after(&LISTS.replace("if numbers:", "if numbers")), 0);
    assert_eq!(mean_after("print('gone')"), 0);
}

#[test]
fn a_note_shows_nothing_hidden_whatever_the_code_does_with_it() {
    let desk = with_week_5();
    let tell = |value: &str, when: &str| {
        [
            format!("print({value})"),
            format!("raise ValueError({value})"),
            format!("import sys; getattr(sys.stdin, 'x' + str({value}))"),
        ]
        .map(|line| format!("if {when}:\n    {line}\n"))
    };
    let ways = tell("x", "float(x) > 50").into_iter().zip(tell("names", "len(names) > 2"));
    for (program, function) in ways {
        let program = format!("x = input()\n{program}");
        let function = format!("def order(names):\n    {}", function.replace("\n ", "\n     "));
        mark_for(
            &desk,
            &[
                ("tax.py", &program),
                ("coupons.py", &program.replace("50", "200")),
                ("leap.py", &program),
                ("lists.py", &function),
            ],
        );
        let passed_around =
            desk.read("notes/s.txt") + &desk.read("marks.csv") + &desk.read("students.toml");
        for secret in ["77.25", "912", "Zebra", "4861", "1996", "is_leap", "1.13", "str.lower"] {
            assert!(!passed_around.contains(secret), "{secret}: {passed_around}");
        }
    }
}

#[test]
fn what_a_student_reads_of_a_failure() {
    let desk = with_week_5();
    desk.write(
        "tax.py",
        "cost = float(input('How much? '))\nprint('Total:', round(cost * 1.13, 2))\n",
    );
    desk.write("lists.py", "def order(names):\n    print('sorting')\n    names = sorted(names)\ndef mean(numbers):\n    return sum(numbers) / len(numbers)\n");
    desk.write("coupons.py", COUPONS.replace("% 10 ", ""));
    desk.write("leap.py", "print('yes'\n");
    let call = [
        "--assignment",
        "students.toml",
        "--player",
        "ana",
        "--keep-going",
        "tax.py",
        "lists.py",
        "coupons.py",
        "leap.py",
        "-e",
        "goals",
    ];
    desk.pipe(&call, "1\n25\n");
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn assign_refuses_a_goal_that_cannot_be_met_or_cannot_fail() {
    let desk = Desk::new();
    for (keys, told) in [
        ("expect = ['count(roll)']", "true or false"),
        ("expect = ['count(roll) >= 0']", "whatever a student does"),
        ("expect = ['1 == 2']", "whatever a student does"),
        ("function = 'f(n)'\nexpect = ['f(1) == 1']\nhidden = ['2 == 2']", "never calls"),
        ("expect = ['count(adventure where \"toad\" in beaten) > 0']", "toad"),
        ("worth = 0\nexpect = ['over']", "worth 0"),
        ("function = 'f(n)'\ncalls = ['f(1)']", "write a `solution`"),
        ("function = 'f(n)'\ncalls = ['f(1)']\nsolution = 'def f(n): n + 1'", "gives nothing back"),
        (
            "function = 'f(n)'\ncalls = ['f(1)']\nsolution = 'def f(n): return iter([n])'",
            "equals nothing",
        ),
        ("function = 'f(n)'\ncalls = ['f(1) == 1']\nsolution = 'def f(n): return n'", "no `==`"),
        ("file = 'a.py'\nsolution = 'print(input())'", "any program would pass"),
        ("file = 'a.py'\nruns = ['x']\nsolution = 'print(int(input()))'", "with `x` typed"),
        ("file = 'a.py'\nproblem = 'cupons'", "`coupons`"),
        ("file = 'a.py'\nproblem = 'weight'\nhidden_runs = ['4']", "for each of `inputs`"),
        ("problem = 'weight'", "which file"),
        ("by_hand = true\nexpect = ['over']", "marked by hand cannot"),
    ] {
        desk.write(
            "week.toml",
            format!("version = 2\ntitle = 'T'\n[[goals]]\ntitle = 'G'\n{keys}"),
        );
        let said = desk.run(&["assign", "week.toml"]).ends(1).err;
        assert!(
            said.split_whitespace().collect::<Vec<&str>>().join(" ").contains(told),
            "{keys}: {said}"
        );
    }
    desk.write("week.toml", "version = 2\ntitle = 'T'\n[[goals]]\ntitle = 'G'\nfunction = 'f(n)'\nexpect = ['f(1) == 1']");
    let warnings = desk.run(&["assign", "week.toml"]).ends(0).err;
    assert!(
        warnings.contains("nothing hidden guards") && warnings.contains("no solution has checked")
    );
}

#[test]
fn a_result_just_before_a_bare_input_is_still_compared() {
    let desk = Desk::new();
    let doubling = "while True:\n    print(int(input()) * 2)";
    desk.write("week.toml", format!("version = 2\ntitle = 'T'\n[[goals]]\ntitle = 'G'\nfile = 'a.py'\nruns = [\"1\\n4\"]\nsolution = {doubling:?}"));
    for (code, score) in [(doubling, 1), (&doubling.replace('2', "3"), 0), ("input()", 0)] {
        assert_eq!(mark_for(&desk, &[("a.py", code)])["score"], score, "{code}");
    }
}

#[test]
fn play_on_a_classmates_seed_names_both() {
    let desk = Desk::new();
    let assignment = project("tests/data/assignment-version-1.toml");
    for (player, lines) in [("ana", "roll"), ("ben", "seed week3-ana; roll")] {
        desk.write(
            format!("class/{player}.jsonl"),
            desk.recording(&["--assignment", &assignment, "--player", player], lines),
        );
    }
    let notes = desk.run(&["grade", "class", "--assignment", &assignment, "--json"]).each("notes");
    assert_eq!(notes, json!([[], ["ben played on week3-ana, which is the seed of ana"]]));
}

#[test]
fn a_file_in_a_class_cannot_import_a_classmates() {
    let desk = Desk::new();
    desk.write("class/ana.py", COUPONS);
    desk.write("class/ben.py", "import ana");
    let verdicts = |path: &str| desk.run(&["check", "coupons", path, "--json"]).each("verdict");
    assert_eq!(
        [verdicts("class"), verdicts("class/ben.py")],
        [json!(["pass", "review"]), json!(["pass"])]
    );
}
