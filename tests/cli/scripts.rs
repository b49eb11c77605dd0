use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Desk, project};

#[test]
fn the_projects_scripts_pass() {
    let ran = Desk::new().run(&["test", "--strict", "--json", &project("scripts")]).ends(0);
    assert!(ran.json().iter().any(|test| test["output"] == "matches" && test["checks"] == 7));
}

#[test]
fn a_script_runs_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let clean = desk.run(&[&project("tests/data/saved/clean.fair")]).ends(0).out;
    assert!(clean.ends_with("two words 7\ncafé à 5 € 4\nDA\n"), "{clean}");
    for name in ["notepad", "powershell", "spaced", "windows-1252", "word-processor"] {
        let path = project(&format!("tests/data/saved/{name}.fair"));
        assert_eq!(desk.run(&[&path]).ends(0).out, clean, "{name}");
        assert_eq!(
            desk.pipe(&[], std::fs::read(path).unwrap()).ends(0).out,
            clean,
            "{name}, piped"
        );
    }
}

#[test]
fn scripts_and_lines_share_one_session_in_the_order_given() {
    let desk = Desk::new();
    desk.write("lessons/a.fair", "x = x * 2\nsource more/b.fair");
    desk.write("lessons/more/b.fair", "x += 1");
    assert_eq!(
        desk.pipe(&["-e", "x = 5", "lessons/a.fair", "-e", "print x", "-i"], "print x + 1")
            .ends(0)
            .out,
        "11\n12\n"
    );
}

#[test]
fn syntax_errors_come_together_before_anything_runs() {
    let desk = Desk::new();
    desk.write("a.fair", "coupons 1\nrol\nif x = 1\nend");
    let ran = desk.run(&["a.fair"]).ends(1);
    assert_eq!(ran.out, "");
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn the_first_error_stops_a_run_unless_it_keeps_going() {
    let (desk, lines) = (Desk::new(), "roll\ncoupons -1\nexpect 1 == 2\nhelp\nquit\nroll");
    assert_eq!(
        desk.pipe(&["--json", "--seed", "9"], lines).ends(1).each("kind"),
        json!(["roll", "error"])
    );
    let ran = desk.pipe(&["--json", "--keep-going", "--seed", "9"], lines).ends(1);
    assert_eq!(ran.each("kind"), json!(["roll", "error", "expect", "help"]));
    assert_eq!(ran.each("line"), json!([null, 2, 3, null]));
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn what_cannot_be_read_is_a_wrong_call() {
    let desk = Desk::new();
    desk.write("game.fair", "roll");
    desk.write("picture.fair", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    desk.write("self.fair", "source self.fair");
    desk.run(&["gmae.fair"]).ends(2);
    desk.run(&["coupons", "25"]).ends(2);
    desk.run(&["picture.fair"]).ends(2);
    desk.run(&["--seed", " "]).ends(2);
    desk.run(&["self.fair"]).ends(1);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn errors_point_at_their_place_and_show_a_way_out() {
    let lines = "rol\nweight 6.5\nweight 5 14\nbuy 1\nif points = 5; end\nemilia 1000..1\ncoupons -3\ncoupons 2.5\ncoupons\n\
                 coupons 99999999999999999999\nroll 3 9\nencode R2D2\nprint \"é\u{1b}[2J\", nobody\nexpect 1 + 1 == points as \"sums\"\n\
                 repeat 5; bank; end; buy kazoo";
    insta::assert_snapshot!(Desk::new().pipe(&["--keep-going"], lines).ends(1).err);
}

#[test]
fn pythons_habits_are_told_what_to_write_instead() {
    let lines = "d = roll 2d6\nprint floor(2.5)\nn = input()\nbreak\nprint maxx(1)\nprint f\"{1:q}\"\n\
                 n = 0; def add(); n += 1; end; add()\n\
                 def down(n)\n  for step in [1]\n    down(n - step + 0 // n)\n  end\nend\nrepeat 2; down(20); end";
    insta::assert_snapshot!(Desk::new().pipe(&["--keep-going"], lines).ends(1).err);
}

#[test]
fn quiet_hides_all_but_print_and_failures_and_still_records() {
    let (desk, lines) =
        (Desk::new(), "roll 4 2\nexpect true\nprint [\n  last.sum, # six\n]\nexpect false");
    let ran = desk.pipe(&["-q", "--json", "--record", "game.jsonl"], lines).ends(1);
    assert_eq!(ran.each("kind"), json!(["print", "expect"]));
    assert_eq!([ran.each("values"), ran.each("line")], [json!([[[6]], null]), json!([null, 6])]);
    assert!(desk.read("game.jsonl").contains("roll 4 2"));
}

#[test]
fn colour_follows_the_flag() {
    let desk = Desk::new();
    assert!(!desk.run(&["-e", "roll"]).out.contains('\u{1b}'));
    assert!(desk.run(&["--color", "always", "-e", "rol"]).err.contains('\u{1b}'));
    assert!(
        !desk
            .run(&["--color", "always", "--json", "-e", "help; print \"\u{9b}\""])
            .out
            .contains(['\u{1b}', '\u{9b}'])
    );
}

#[test]
fn threads_never_change_a_result() {
    let lines = "craps 2e7; simulate 20000 bank when points > 30; emilia count 1..1e10";
    let on = |threads| {
        Desk::new().run(&["--json", "--seed", "5", "--threads", threads, "-e", lines]).ends(0).out
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn piped_input_is_a_conversation_and_a_closed_pipe_ends_it_quietly() {
    let desk = Desk::new();
    let mut child = desk
        .command(&[])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, answer) in [("print 1 + 1", "2"), ("if true\nprint 3\nend", "3")] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(answers);
    writeln!(input, "while true; roll; end").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_an_error() {
    let ended = Desk::new()
        .command(&["-e", "roll"])
        .stdout(std::fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("no space left"));
}

#[test]
fn house_rules_change_the_game_and_nonsense_has_a_place() {
    let desk = Desk::new();
    let game = "roll 6 6; roll 6 6; roll 9 6; bank; expect account == 195; roll until \
         false; expect rolls == 10; expect error roll";
    desk.run(&["--quiet", "--rules", desk.copy("scripts/house-rules.toml"), "-e", game]).ends(0);
    desk.write("rules.toml", "version = 1\n\nrounds = 0");
    desk.run(&["--rules", "rules.toml"]).ends(2);
    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn a_story_is_linted_and_refused_with_a_place() {
    let desk = Desk::new();
    desk.run(&["story", "lint"]).ends(0);
    desk.write(
        "story.toml",
        std::fs::read_to_string(project("scripts/lighthouse.toml"))
            .unwrap()
            .replace("to = \"stairs\"", "to = \"stair\""),
    );
    desk.run(&["story", "lint", "story.toml"]).ends(1);
    desk.run(&["-e", "adventure story.toml"]).ends(1);

    insta::assert_snapshot!(desk.transcript());
}

#[test]
fn completions_know_the_flags_of_subcommands() {
    assert!(Desk::new().run(&["completions", "bash"]).ends(0).out.contains("--gradebook"));
}

#[test]
fn a_program_writes_what_it_is_given_and_chooses_its_status() {
    let desk = Desk::new();
    desk.write("game/dice.py", "SIDES = 9");
    desk.write(
        "game/main.py",
        "import sys, time, dice
began = time.time()
time.sleep(3600)
print('\\033[1m', dice.SIDES, round(time.time() - began), sep='\\t')
print('aside', file=sys.stderr)
try:
    input('? ')
except EOFError:
    sys.exit(3)
",
    );
    let ran = desk.run(&["game/main.py", "-e", "print 'not reached'"]).ends(3);
    assert_eq!((&*ran.out, &*ran.err), ("\u{1b}[1m\t9\t3600\n? ", "aside\n"));
    assert_eq!(desk.run(&["-e", "import sys; sys.exit('no')"]).ends(1).err, "no\n");
    desk.write("exit.fair", "import sys; expect true; sys.exit(3)");
    desk.run(&["test", "exit.fair"]).ends(1);
}

#[test]
fn a_failed_assert_is_a_check_in_a_script_and_an_error_in_python() {
    let (desk, text) = (Desk::new(), "x = 1\nassert x == 1\nassert x == 2, 'two'");
    desk.write("a.fair", text);
    desk.write("a.py", text);
    let check = json!({"kind": "expect", "passed": false, "name": "two", "line": 3});
    assert_eq!(desk.run(&["--json", "a.fair"]).ends(1).json(), [check]);
    assert_eq!(desk.run(&["--json", "a.py"]).ends(1).each("kind"), json!(["error"]));
}
