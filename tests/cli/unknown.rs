//! What could not be read or worked out is never a low mark.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::{Desk, project};

const RUBRIC: &str = "expect count(coupons) > 0 worth 5\nexpect count(weight) > 0 worth 5";

fn marks(desk: &Desk, rubric: &str, flags: &[&str]) -> Vec<Value> {
    desk.write("a.rubric", rubric);
    desk.run(&[&["grade", "class", "--rubric", "a.rubric", "--json"], flags].concat())
        .ends(0)
        .json()
}

fn scores(marks: &[Value]) -> Value {
    marks.iter().map(|mark| mark["score"].clone()).collect()
}

#[test]
fn a_hidden_file_costs_the_mark_only_if_the_rest_does_not_earn_it_all() {
    let desk = Desk::new();
    for (work, lines) in [("full", "coupons 1; weight 6"), ("half", "coupons 1")] {
        let game = desk.recording(&[], lines);
        for mishap in ["broken", "many", "nested", "zips"] {
            desk.write(format!("class/{work} {mishap}/z.jsonl"), &game);
        }
        desk.write(format!("class/{work} broken/more.zip"), "PK\u{3}\u{4} cut off");
        (0..600).for_each(|n| desk.write(format!("class/{work} many/venv/{n}.py"), ""));
        desk.zip(&format!("class/{work} nested/a.zip"), &[("b.zip", "")]);
        (0..11).for_each(|n| desk.zip(&format!("class/{work} zips/{n}.zip"), &[("a.txt", "")]));
    }
    let marks = marks(&desk, RUBRIC, &[]);
    assert_eq!(scores(&marks), json!([10, 10, 10, 10, null, null, null, null]));
    assert!(
        marks.iter().all(|mark| mark["notes"][0].as_str().unwrap().contains("cannot be opened"))
    );
    assert_eq!(marks[4]["criteria"][1]["result"], "unknown");
}

#[test]
fn only_a_criterion_that_turns_on_a_lacking_value_is_unknown() {
    let desk = Desk::new();
    desk.write("class/ana.jsonl", desk.recording(&[], "roll"));
    for (rubric, score) in [
        ("let own = lower('w-' + login)\nexpect count(roll where seed == own) > 0", json!(null)),
        ("expect count(roll where seed == login) > 0", json!(null)),
        ("expect late == false", json!(null)),
        ("expect late == false and count(bank) > 0", json!(0)),
        ("expect count(bank where seed == login) > 0", json!(0)),
        ("expect count(roll) > 0 or seed == full_name", json!(1)),
        ("expect hp > 5", json!(0)),
        ("expect len('a' * 1e9 * count(roll)) > 0", json!(null)),
    ] {
        assert_eq!(marks(&desk, rubric, &[])[0]["score"], score, "{rubric}");
    }
}

#[test]
fn adjustments_add_up_stay_in_bounds_and_give_no_mark_of_their_own() {
    let desk = Desk::new();
    for name in ["ana", "ben", "cleo"] {
        desk.write(format!("class/{name}.jsonl"), desk.recording(&[], "coupons 1"));
    }
    let fixture = project("tests/data/overrides-adjust-version-1.csv");
    assert_eq!(scores(&marks(&desk, RUBRIC, &["--overrides", &fixture])), json!([7, 3.5, 10]));
    desk.write("class/dan.txt", "no game");
    desk.write("mine.csv", "Student;Adjust\r\nana;\u{2212}7,5\r\nben;'+60 %\r\ndan;+3\r\n");
    let flags = ["--overrides", "mine.csv", "--feedback", "notes"];
    assert_eq!(scores(&marks(&desk, RUBRIC, &flags)), json!([0, 10, 5, null]));
    let note = desk.read("notes/ben.txt");
    assert!(
        note.contains("Mark: 10/10 (adjusted by your teacher)") && note.contains("5 became 10"),
        "{note}"
    );
}

#[test]
fn a_namesake_or_a_member_of_a_group_is_settled_once() {
    let (desk, flags) = (Desk::new(), ["--gradebook", "book.csv", "--overrides", "mine.csv"]);
    let game = desk.recording(&[], "coupons 1");
    desk.write("class/Ana Diaz.jsonl", &game);
    desk.write("class/Team A_7_assignsubmission_file/game.jsonl", &game);
    desk.write("book.csv", "Full name,Username,Group\nAna Diaz,ana1,\nAna Diaz,ana2,\nBo Li,bo,Team A\nCy Wu,cy,Team A\n");
    desk.write("mine.csv", "student,score,adjust\nana2,8,\nbo,,-1\n");
    assert_eq!(scores(&marks(&desk, RUBRIC, &flags)), json!([8, 4, 5]));
}

#[test]
fn a_note_shows_what_is_invisible_in_a_seed() {
    let desk = Desk::new();
    desk.write("class/a\u{1b}.jsonl", desk.recording(&["--seed", "week3\u{200e}"], "roll"));
    let rubric = "expect count(roll where seed == 'week3') > 0";
    marks(&desk, rubric, &["--feedback", "notes", "--gradescope", "results.json"]);
    assert!(desk.read("notes/a_.txt").contains(r"week3\u200e"));
    assert!(!desk.read("results.json").contains("\\u001b"));
}

proptest! {
    #![proptest_config(Config { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Each of two files earns half of the mark. A cut at the end of a line is only a shorter game.
    #[test]
    fn no_damage_lowers_a_mark_without_a_note(
        harm in 0..4usize,
        is_zipped: bool,
        at: Index,
        junk in prop::collection::vec(any::<u8>(), 1..9),
        extra in prop::sample::select(vec!["a.txt", "b.zip", "c.jsonl", "d.png", "e/f.py"]),
    ) {
        let desk = Desk::new();
        desk.write("class/ana/first.jsonl", desk.recording(&[], "coupons 1"));
        let second = desk.recording(&["--seed", "1"], "weight 6");
        let path = if is_zipped { "class/ana/second.zip" } else { "class/ana/second.jsonl" };
        if is_zipped { desk.zip(path, &[("game.jsonl", &second)]) } else { desk.write(path, &second) }
        let mut bytes = std::fs::read(desk.path(path)).unwrap();
        let at = at.index(bytes.len());
        match harm {
            0 => bytes.truncate(at),
            1 => bytes[at] = junk[0],
            2 => drop(bytes.splice(at..at, junk)),
            _ => desk.write(format!("class/ana/{extra}"), junk),
        }
        desk.write(path, bytes);
        let mark = marks(&desk, RUBRIC, &[]).remove(0);
        let has_a_note = mark["notes"].as_array().is_some_and(|notes| !notes.is_empty());
        prop_assert!(mark["score"] == 10 || (harm < 3 && has_a_note), "{mark}");
    }
}

#[test]
fn a_rubric_forgives_letter_case() {
    let desk = Desk::new();
    desk.write("class/ana.jsonl", desk.recording(&[], "coupons 25"));
    let rubric = "let Most = 1\nMOST += 1\nexpect COUNT(Coupons where Candy_Bars == most) == 1 and \
        Student == 'ana' and Last.Left == 2 worth 3";
    assert_eq!(scores(&marks(&desk, rubric, &[])), json!([3]));
}
