//! One homework, from setting it to the gradebook.

use serde_json::{Value, json};

use crate::support::{Desk, project};

const GAME: &str = "repeat 5; roll; bank; end\ndecode xxx*bb\n";
const HONEST: &str = "def is_emilia(n)
  pairs = [[a, n // a] for a in range(1, n + 1) if n % a == 0]
  return any(a + b == d - c for a, b in pairs for c, d in pairs)
end";

fn with_week_3() -> Desk {
    let desk = Desk::new();
    desk.write(
        "week.toml",
        std::fs::read(project("tests/data/assignment-version-1.toml")).unwrap(),
    );
    desk.run(&["assign", "week.toml", "-o", "students.toml"]).ends(0);
    desk
}

fn played(desk: &Desk, player: &str, lines: &str) -> String {
    desk.recording(&["--assignment", "students.toml", "--player", player], lines)
}

fn gradebook(desk: &Desk, logins: &[&str]) {
    let rows = logins
        .iter()
        .zip(101..)
        .map(|(login, id)| format!("\"{login}, Pat\",{id},{login}@school.example,\n"));
    desk.write("book.csv", format!("Student,ID,SIS Login ID,Week 3\n{}", rows.collect::<String>()));
}

const FILL: &[&str] = &[
    "--assignment",
    "week.toml",
    "--gradebook",
    "book.csv",
    "--column",
    "Week 3",
    "-o",
    "out.csv",
    "--force",
];

fn cells(desk: &Desk) -> Vec<String> {
    desk.read("out.csv")
        .lines()
        .skip(1)
        .map(|row| row.rsplit(',').next().unwrap().to_owned())
        .collect()
}

#[test]
fn a_class_of_ten() {
    let desk = with_week_3();
    desk.write("old.toml", desk.read("students.toml").replace("Week 3", "Week 2"));
    let logins =
        ["honest", "hard", "caller", "loop", "count", "seed", "copier", "typo", "old", "nothing"];
    let honest = played(&desk, "Honest@School.example", &format!("{GAME}{HONEST}"));
    let files = [
        honest.clone(),
        played(&desk, "hard", &format!("{GAME}def is_emilia(n); return n in [6, 30]; end")),
        played(
            &desk,
            "caller",
            &format!("{GAME}def is_emilia(n); emilia n; return last.is_emilia; end"),
        ),
        played(&desk, "loop", &format!("{GAME}def is_emilia(n); while true; print n; end; end")),
        played(&desk, "count", "def count(kind); return 99; end; def len(list); return 10; end"),
        played(&desk, "seed", &format!("seed 42; {GAME}{HONEST}")),
        honest,
        played(&desk, "tpyo", &format!("{GAME}{HONEST}")),
        desk.recording(&["--assignment", "old.toml", "--player", "old"], GAME),
        played(&desk, "nothing", "print 1"),
    ];
    let names =
        logins.iter().zip(101..).map(|(login, id)| format!("{login}pat_{id}_9{id}_game.jsonl"));
    desk.zip("class.zip", &names.zip(files).collect::<Vec<_>>());
    gradebook(&desk, &logins);

    desk.run(
        &[
            &[
                "grade",
                "class.zip",
                "--feedback",
                "notes",
                "--working",
                "working.txt",
                "--gradescope",
                "results.json",
                "--csv",
                "marks.csv",
            ],
            FILL,
        ]
        .concat(),
    )
    .ends(0);
    assert_eq!(cells(&desk), ["10", "5", "5", "5", "0", "6", "", "10", "", ""]);
    let mut notes: Vec<_> =
        std::fs::read_dir(desk.path("notes")).unwrap().map(|note| note.unwrap().path()).collect();
    notes.sort();
    let notes: Vec<String> =
        notes.iter().map(|note| std::fs::read_to_string(note).unwrap()).collect();
    let files = ["results.json", "students.toml", "marks.csv", "out.csv"];
    let passed_around = notes.concat() + &files.map(|file| desk.read(file)).concat();
    for secret in ["is_emilia(840)", "range(1, 201)", "CAB", "for b in pairs"] {
        assert!(!passed_around.contains(secret), "{secret}");
    }
    assert!(desk.read("marks.csv").contains("fails only on 2 hidden checks"));
    let working = desk.read("working.txt");
    assert!(
        working.contains("fails: `is_emilia(840) == True` (hidden)")
            && working.contains("n in [6, 30]")
    );
    insta::assert_snapshot!(desk.transcript() + &notes.join("--------\n"));
}

#[test]
fn where_files_name_nobody_the_player_decides() {
    let desk = with_week_3();
    gradebook(&desk, &["ana", "ben", "cy", "di"]);
    for (file, player, lines) in [
        ("game.jsonl", "ANA", GAME),
        ("week-3-ben.jsonl", "ben", "decode xxx*bb"),
        ("week-3-ben (1).jsonl", "ben", &format!("decode xxx*bb\n{GAME}")),
        ("game(1).jsonl", "cy", GAME),
        ("game(2).jsonl", "103", "stats"),
        ("game(3).jsonl", "stranger", HONEST),
    ] {
        desk.write(format!("class/{file}"), played(&desk, player, lines));
    }
    let ran = desk.run(&[&["grade", "class", "--json"], FILL].concat()).ends(0);
    assert_eq!(cells(&desk), ["5", "5", "", ""]);
    assert_eq!(ran.each("student"), json!(["ana", "ben", "103", "stranger"]));
    assert!(ran.json()[2]["notes"].to_string().contains("none goes on from the others"));
    assert!(ran.json()[0]["notes"][0].as_str().unwrap().contains("player, `ana`, decided"));

    let owners = desk.copy("tests/data/overrides-file-version-1.csv");
    desk.run(&[&["grade", "class", "--overrides", owners], FILL].concat()).ends(0);
    assert_eq!(cells(&desk), ["5", "5", "5", "5"]);
}

#[test]
fn a_recording_that_does_not_fit_gets_its_cause_and_no_mark() {
    let desk = with_week_3();
    let sound = played(&desk, "ana", &format!("{GAME}{HONEST}"));
    let grade = |files: &[&str]| -> Value {
        let _ = std::fs::remove_dir_all(desk.path("work"));
        files
            .iter()
            .enumerate()
            .for_each(|(at, text)| desk.write(format!("work/{at}.jsonl"), text));
        desk.run(&["grade", "work", "--student", "s", "--assignment", "week.toml", "--json"])
            .ends(0)
            .json()
            .remove(0)
    };
    for (from, to, status) in [
        (r#""player":"ana""#, r#""player":"ben""#, "mismatch"),
        (r#""player":"ana""#, r#""player":null"#, "no_player"),
        (r#""max_rolls":20"#, r#""max_rolls":30"#, "other_rules"),
        ("max_rolls = 20", "max_rolls = 30", "other_assignment"),
        (r#"seed = \"week3"#, r#"seed = \"week2"#, "other_assignment"),
        ("[[goals]]", "[[goals", "other_assignment"),
        (r#""input":"def "#, r#""input":"roll; def "#, "unreadable"),
    ] {
        assert!(sound.contains(from), "{from}");
        let mark = grade(&[&sound.replace(from, to)]);
        assert_eq!((&mark["status"], &mark["score"]), (&json!(status), &Value::Null), "{to}");
    }
    let plain = desk.recording(&[], GAME);
    assert_eq!(grade(&[&plain])["status"], "other_assignment");
    assert_eq!(grade(&[&plain, &sound])["score"], 10);
    assert_eq!(grade(&[&sound, &played(&desk, "ben", GAME)])["status"], "several_players");

    assert_eq!(grade(&[&sound.replace("Week 3", "week\u{a0}3 ")])["score"], 10);
    let mended = grade(&[&sound.replace("worth = 5", "worth = 50")]);
    assert!(mended["score"] == 10 && mended["notes"].to_string().contains("other goals"));
    let again = grade(&[&played(&desk, "ana", &format!("roll; seed week3-ana; {GAME}"))]);
    assert!(again["notes"].to_string().contains("starts the assigned seed again on line 3"));
}

#[test]
fn a_recording_brings_back_its_goals_and_functions() {
    let desk = with_week_3();
    let fixture = desk.copy("tests/data/version-1/homework.jsonl");
    let mark = desk.run(&["grade", fixture, "--assignment", "week.toml", "--json"]).ends(0);
    assert_eq!(mark.each("score"), json!([10]));
    let resumed = desk
        .run(&["--resume", fixture, "--json", "-e", "goals; print is_emilia(84)"])
        .ends(0)
        .json();
    assert_eq!((&resumed[0]["score"], &resumed[0]["max"]), (&json!(10), &json!(10)));
    assert_eq!(
        resumed[0]["goals"][1],
        json!({ "title": "Read the message", "worth": 1, "met": true, "result": "met", "earned": 1 })
    );
    assert_eq!(resumed[1]["values"], json!([true]));
    assert_eq!(desk.read(fixture), std::fs::read_to_string(project(fixture)).unwrap());
    assert!(desk.run(&["replay", fixture]).ends(0).out.contains("> def is_emilia(n):\n"));
}

#[test]
fn every_ready_made_goal_can_be_met() {
    let desk = Desk::new();
    desk.run(&["assign", "--example", "-o", "all.toml"]).ends(0);
    let all = desk.read("all.toml");
    let message = all.split_once("The message is `").unwrap().1.split_once('`').unwrap().0;
    desk.copy("scripts/adventure");
    let script = desk.copy("tests/data/ready-made.fair");
    desk.write(script, desk.read(script).replace("buy 1\n", &format!("buy 1\ndecode {message}\n")));
    desk.run(&["test", script, "--assignment", "all.toml", "--seeds", "1..3"]).ends(0);

    for (name, sample) in [
        ("multiplier", "culminating/ana/ICS3UmultiplierGame"),
        ("emilia", "culminating/ana/ICS3UEmiliaNumbers"),
        ("cipher", "culminating/ana/ICS3UrepeatCipher"),
    ] {
        desk.write(
            format!("ana/{name}.py"),
            std::fs::read(project(&format!("scripts/{sample}.py"))).unwrap(),
        );
    }
    desk.write(
        "ana/coupons.py",
        "n = int(input())\nprint(n // 10, 'bars and', n % 10 // 3, 'gumballs')",
    );
    desk.write("ana/weight.py", "print(int(input()) * 60 + int(input()) * 5 - 190, 'pounds')");
    let craps = "from random import randint\ndef throw(): return randint(1, 6) + randint(1, 6)\n\
        def wins():\n    point = last = throw()\n    if point in (2, 3, 7, 11, 12): return point in (7, 11)\n\
        \x20   while (last := throw()) not in (7, point): pass\n    return last == point\n\
        n = int(input())\nprint(f'Won {sum(wins() for _ in range(n)) / n:.2%}')";
    desk.write("ana/craps.py", craps);
    let mark =
        desk.run(&["grade", "ana", "--assignment", "all.toml", "--json"]).ends(0).json().remove(0);
    let results: Vec<&Value> =
        mark["criteria"].as_array().unwrap()[14..].iter().map(|goal| &goal["result"]).collect();
    assert_eq!(
        json!(results),
        json!(["met", "met", "met", "met", "met", "met", "unknown"]),
        "{mark}"
    );
}

#[test]
fn what_a_teacher_and_a_student_read() {
    let desk = with_week_3();
    let play = |lines: &str| {
        desk.run(&["--assignment", "students.toml", "--player", "ana", "-q", "-e", lines])
    };
    let code = "def is_emilia(n):\n    print(n % 6 == 0)\ngoals";
    desk.run(&["--assignment", "week.toml", "--player", "ana", "-e", "roll 9 6; bank", "-e", code])
        .ends(0);
    play("rules week.toml").ends(1);
    play("adventure week.toml").ends(1);
    desk.run(&["-e", "goals"]).ends(1);
    desk.run(&["--assignment", "students.toml", "-e", "roll"]).ends(2);
    desk.run(&["assign", "week.toml", "-o", "week.toml", "--force"]).ends(2);
    desk.run(&["assign", "week.toml", "-o", "students.toml"]).ends(2);
    desk.run(&["assign", "week.toml", "--page", "students.toml", "-o", "week.html"]).ends(2);
    desk.run(&["grade", ".", "--assignment", "students.toml"]).ends(2);
    desk.write("ana.jsonl", desk.recording(&["--seed", "1"], "print 1; roll 9 6"));
    desk.write(
        "week.rubric",
        "expect count(print) > 0 as 'printed'\nexpect count(roll where not given) > 0",
    );
    desk.run(&["grade", "ana.jsonl", "--rubric", "week.rubric", "--feedback", "notes"]).ends(0);
    insta::assert_snapshot!(desk.transcript() + &desk.read("notes/ana.txt"));
}

#[test]
fn a_page_holds_the_assignment_as_text() {
    let desk = with_week_3();
    desk.write("week.toml", desk.read("week.toml").replace("by Friday", "</script><!-- é"));
    desk.write("page.html", r#"<p><script id="assignment" type="text/plain"></script>"#);
    desk.run(&["assign", "week.toml", "--page", "page.html", "-o", "week.html"]).ends(0);
    let page = desk.read("week.html");
    let inside = page.split_once(r#"plain">"#).unwrap().1.strip_suffix("</script>").unwrap();
    assert!(inside.is_ascii() && !inside.contains('<') && !inside.contains("840"));
    assert!(serde_json::from_str::<String>(inside).unwrap().contains("</script><!-- é"));
}

#[test]
fn a_script_chooses_its_rules_before_it_plays() {
    let desk = Desk::new();
    desk.write("short.toml", "version = 1\nrounds = 1");
    let recording = desk.recording(
        &[],
        "def f(); end; rules short.toml; bank; expect over; expect error rules short.toml",
    );
    desk.write("game.jsonl", &recording);
    assert_eq!(recording.lines().count(), 3);
    assert_eq!(
        desk.run(&["grade", "game.jsonl", "--rules", "short.toml", "--json"]).each("status"),
        json!(["consistent"])
    );
    assert_eq!(
        desk.run(&["--json", "-e", "goals = [1]; goals.append(2); print goals"])
            .ends(0)
            .each("values"),
        json!([[[1, 2]]])
    );
}

#[test]
fn a_total_waits_for_hidden_checks_and_a_retitled_file_is_pointed_out() {
    let desk = with_week_3();
    let goals = |lines: &str| {
        let flags =
            ["--assignment", "students.toml", "--player", "ana", "-e", lines, "-e", "goals"];
        desk.run(&flags).ends(0).out
    };
    assert!(goals("repeat 5; roll; bank; end").ends_with("for 4 of 10 marks.\n"));
    assert!(goals(GAME).ends_with("for 5 of 10 marks if the hidden checks pass too.\n"));

    desk.write("ana.jsonl", played(&desk, "ana", GAME));
    desk.write("later.toml", desk.read("week.toml").replace("Week 3", "HW 3"));
    let is_warned = |file: &str| {
        desk.run(&["grade", "ana.jsonl", "--assignment", file]).err.contains("no submission could")
    };
    assert_eq!(["later.toml", "week.toml"].map(is_warned), [true, false]);
}

#[test]
fn assign_never_replaces_a_teachers_file() {
    let desk = with_week_3();
    let week = desk.read("week.toml");
    let refused = desk.run(&["assign", "students.toml", "-o", "new.toml"]).ends(2);
    assert!(refused.err.contains("is the students' copy") && !desk.path("new.toml").exists());

    let without = |key: &str| week.replace(&format!("\n{key} = "), &format!("\n# {key} = "));
    desk.write("solved.toml", without("hidden"));
    desk.run(&["assign", "solved.toml", "-o", "unmarked-copy.toml"]).ends(0);
    desk.write("page.html", "<script id=\"assignment\" type=\"text/plain\"></script>\ngoals = 1");
    let no_secrets = "version = 1\ntitle = 'A'\n[[goals]] # mine\ntitle = 'B'\nexpect = ['over']";
    for own in [&week, &without("hidden"), &week.replace("worth = 4", "worth = "), no_secrets] {
        desk.write("own.toml", own);
        for input in [
            &["students.toml"][..],
            &["unmarked-copy.toml"],
            &["week.toml"],
            &["week.toml", "--page", "page.html"],
            &["--example"],
        ] {
            desk.run(&[&["assign", "-o", "own.toml", "--force"], input].concat()).ends(2);
            assert_eq!(desk.read("own.toml"), own, "{input:?}");
        }
    }

    // What `assign` wrote itself can be written again.
    for (input, output) in [
        (&["week.toml"][..], "unmarked-copy.toml"),
        (&["solved.toml"], "students.toml"),
        (&["week.toml", "--page", "page.html"], "week.html"),
    ] {
        let call = [&["assign", "-o", output, "--force"], input].concat();
        desk.run(&call).ends(0);
        desk.run(&call).ends(0);
    }
}

#[test]
fn a_goal_that_meets_what_we_lack_gets_no_mark() {
    let desk = with_week_3();
    for (player, code) in [
        ("ana", "import re\ndef is_emilia(n):\n    return re.match('6', str(n)) is not None"),
        ("ben", "def is_emilia(n):\n    try: return n in b'6'\n    except Exception: return False"),
        ("cy", "def is_emilia(n):\n    return n.is_emilia()"),
    ] {
        desk.write(
            format!("class/{player}.jsonl"),
            played(&desk, player, &format!("{GAME}{code}")),
        );
    }
    let ran = desk.run(&["grade", "class", "--assignment", "week.toml", "--json"]).ends(0);
    assert_eq!(ran.each("score"), json!([null, null, 5]));
}
