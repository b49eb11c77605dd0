//! No slip of a student's loses a homework.

use std::fs;

use serde_json::{Value, json};

use crate::prompt::Terminal;
use crate::support::Desk;

const FILE: &str = "week-3-ana.jsonl";
const WEEK: &str =
    "version = 1\ntitle = 'Week 3'\n[[goals]]\ntitle = 'Roll'\nexpect = ['count(roll) > 0']";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("week.toml", WEEK);
    ["home", "elsewhere"].iter().for_each(|folder| fs::create_dir(desk.path(folder)).unwrap());
    desk
}

fn prompt(desk: &Desk, folder: &str, args: &[&str]) -> Terminal {
    let mut command = desk.command(args);
    command.current_dir(desk.path(folder)).env("HOME", desk.path("home"));
    Terminal::of(command)
}

fn homework(desk: &Desk, folder: &str, flags: &[&str]) -> Terminal {
    let week = desk.path("week.toml");
    prompt(desk, folder, &[&["--assignment", week.to_str().unwrap()], flags].concat())
}

fn ana(desk: &Desk, folder: &str) -> Terminal {
    homework(desk, folder, &["--player", "ana"])
}

/// With one roll in her file.
fn begun() -> Desk {
    let desk = desk();
    ana(&desk, "").shows(FILE).types("roll 9 6\r", "Goal met").leaves();
    desk
}

fn commands(desk: &Desk, file: &str) -> Value {
    let mut kinds = desk.run(&["replay", "--json", file]).ends(0).each("kind");
    kinds.as_array_mut().unwrap().retain(|kind| kind != "verdict");
    kinds
}

#[test]
fn it_goes_on_in_one_file_from_any_folder_and_by_resume() {
    let desk = begun();
    ana(&desk, "")
        .shows("is back")
        .types("def f(): return 6 * 7\r", "\n")
        .types("bank\r", "Banked")
        .leaves();
    homework(&desk, "elsewhere", &[])
        .types("Ana@school.example\r", FILE)
        .types("f()\r", "42")
        .types("coupons 30\r", "3 candy bars")
        .leaves();
    prompt(&desk, "elsewhere", &[])
        .types("resume\r", FILE)
        .types("roll 2 3\r", "5 points")
        .leaves();
    assert_eq!(commands(&desk, FILE), json!(["roll", "bank", "coupons", "roll"]));
    assert_eq!(fs::read_dir(desk.path("elsewhere")).unwrap().count(), 0);
    let marked = desk.run(&["grade", FILE, "--assignment", "week.toml", "--json"]).ends(0);
    assert_eq!(marked.each("score"), json!([1]));
}

#[test]
fn a_second_window_is_sent_to_the_first() {
    let desk = desk();
    let mut first = ana(&desk, "");
    first.types("roll 9 6\r", "Goal met");
    ana(&desk, "elsewhere").shows("open in another window");
    first.types("bank\r", "Banked").leaves();
    assert_eq!(commands(&desk, FILE), json!(["roll", "bank"]));
}

#[test]
fn a_folder_that_takes_no_file_gives_way_to_the_home_folder() {
    let desk = desk();
    let mut terminal = homework(&desk, "elsewhere", &[]);
    // Permissions would not stop a test that runs as root.
    terminal.shows("school username");
    fs::remove_dir(desk.path("elsewhere")).unwrap();
    terminal.types("ana\r", FILE).types("roll 9 6\r", "Goal met").leaves();
    assert_eq!(commands(&desk, &format!("home/{FILE}")), json!(["roll"]));
}

#[test]
fn a_deleted_file_comes_back_after_any_number_of_games() {
    let desk = begun();
    fs::remove_file(desk.path(FILE)).unwrap();
    (0..25).for_each(|later| desk.write(format!("state/fairground/games/{later}.jsonl"), ""));
    prompt(&desk, "", &[]).types("coupons 30\r", "3 candy bars").leaves();
    ana(&desk, "").shows("is back").leaves();
    assert_eq!(commands(&desk, FILE), json!(["roll"]));
}

#[test]
fn an_edited_file_is_left_alone_and_a_resaved_one_goes_on() {
    let desk = begun();
    desk.write(FILE, format!("# Ana\n{}", desk.read(FILE)).replace('\n', "\r\n"));
    ana(&desk, "").types("bank\r", "Banked").leaves();
    ana(&desk, "").shows(FILE).leaves();

    let edited = desk.read(FILE).replace(r#""sum":15"#, r#""sum":99"#);
    desk.write(FILE, &edited);
    ana(&desk, "").shows("warning").shows("week-3-ana-2.jsonl").leaves();
    assert_eq!(desk.read(FILE), edited);
    assert_eq!(commands(&desk, "week-3-ana-2.jsonl"), json!(["roll", "bank"]));
}

#[test]
fn mended_goals_go_on_and_other_work_starts_apart() {
    let desk = begun();
    desk.write("week.toml", WEEK.replace("(roll)", "(bank)"));
    ana(&desk, "").types("bank\r", "Goal met").leaves();

    homework(&desk, "", &["--player", "ana!"]).shows("week-3-ana-2.jsonl").leaves();
    homework(&desk, "", &["--player", "ana", "--seed", "7"]).shows("week-3-ana-3.jsonl").leaves();
    desk.write("week.toml", format!("{WEEK}\n[rules]\nrounds = 1"));
    ana(&desk, "").shows("week-3-ana-4.jsonl").leaves();
    assert_eq!(commands(&desk, FILE), json!(["roll", "bank"]));
}

#[test]
fn a_name_of_the_students_own_takes_over() {
    let desk = begun();
    ana(&desk, "")
        .types(&format!("record {FILE}\r"), "already being recorded")
        .types("record mine.jsonl\r", "Recording")
        .leaves();
    ana(&desk, "elsewhere").types("bank\r", "Banked").leaves();
    assert_eq!(commands(&desk, "mine.jsonl"), json!(["roll", "bank"]));
}

#[test]
fn a_list_of_version_1_leads_to_the_file() {
    let desk = desk();
    let list = desk.read(desk.copy("tests/data/homework-list-version-1.jsonl"));
    desk.write("state/fairground/homework.jsonl", list);
    let flags = ["--assignment", "week.toml", "--player", "ana"];
    desk.write("elsewhere/mine.jsonl", desk.recording(&flags, "roll 9 6"));
    ana(&desk, "").types("bank\r", "Banked").leaves();
    assert_eq!(commands(&desk, "elsewhere/mine.jsonl"), json!(["roll", "bank"]));
}
