//! One person has one row, one mark and one note, whatever arrives later.

use serde_json::{Value, json};

use crate::support::{Desk, Ran};

const HOMEWORK: &str = "version = 2\ntitle = 'Week'\n\
    [[goals]]\ntitle = 'Double'\nworth = 10\nfile = 'double.py'\nruns = ['2']\nhidden_runs = ['7']\n\
    solution = 'print(int(input()) * 2)'\nadvice = 'Multiply by two.'\n\
    [[goals]]\ntitle = 'Square'\nworth = 5\nfile = 'square.py'\nruns = ['3']\nhidden_runs = ['7']\n\
    solution = 'print(int(input()) ** 2)'\n";
const GRADEBOOK: &str = "Student,ID,SIS Login ID,Week (9)\nPoints Possible,,,100\n\
    \"Diaz, Ana\",101,adiaz,\n\"Okafor, Ben\",102,bokafor,\n\"Tran, Cleo\",103,ctran,\n";
const DOUBLE: &str = "print(2 * int(input()))\n";
const SQUARE: &str = "n = int(input())\nprint(n * n)\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("week.toml", HOMEWORK);
    desk.write("book.csv", GRADEBOOK);
    desk.zip(
        "monday.zip",
        &[("diazana_101_9001_double.py", DOUBLE), ("okaforben_102_9002_square.py", SQUARE)],
    );
    desk
}

fn grade(desk: &Desk, more: &[&str]) -> Ran {
    let call = "grade --assignment week.toml --gradebook book.csv --column Week -o out.csv --force";
    desk.run(&[&call.split(' ').collect::<Vec<_>>()[..], more].concat())
}

fn marks(desk: &Desk, paths: &[&str], overrides: &str) -> Ran {
    desk.write("mine.csv", overrides);
    grade(desk, &[paths, &["--json", "--out-of", "100", "--overrides", "mine.csv"]].concat())
}

fn cells(desk: &Desk) -> Vec<String> {
    let book = desk.read("out.csv");
    book.lines().skip(2).map(|row| row.rsplit(',').next().unwrap().to_owned()).collect()
}

fn notes_of(mark: &Value) -> String {
    mark["notes"].to_string()
}

#[test]
fn all_that_a_person_hands_in_is_one_row_under_the_gradebooks_name() {
    let desk = desk();
    std::fs::copy(desk.path("monday.zip"), desk.path("tuesday.zip")).unwrap();
    desk.write("mail/Ana Diaz/square.py", SQUARE);
    let ran = marks(&desk, &["monday.zip", "tuesday.zip", "mail"], "student,score\n").ends(0);
    assert_eq!(ran.each("name"), json!(["Diaz, Ana", "Okafor, Ben"]));
    assert_eq!(cells(&desk), ["100", "33.33", ""]);
    assert!(!notes_of(&ran.json()[1]).contains("more than one"));
}

#[test]
fn a_folder_may_hold_the_download() {
    let desk = desk();
    desk.write("class/submissions.zip", std::fs::read(desk.path("monday.zip")).unwrap());
    marks(&desk, &["class"], "student,score\n").ends(0);
    assert_eq!(cells(&desk), ["66.67", "33.33", ""]);
}

#[test]
fn overrides_of_version_2_keep_their_scale_and_notice_new_work() {
    let desk = desk();
    let saved = include_str!("../data/overrides-version-2.csv");
    let monday = marks(&desk, &["monday.zip"], saved).ends(0);
    assert_eq!(cells(&desk), ["80", "0", "33.33"]);
    assert!(!monday.out.contains("has changed"), "{}", monday.out);

    let call = ["monday.zip", "--out-of", "15", "--overrides", "mine.csv", "--feedback", "notes"];
    grade(&desk, &call).ends(0);
    assert_eq!(cells(&desk), ["12", "0", "5"]);
    assert!(desk.read("notes/ctran.txt").contains("Multiply by two."));
    assert!(desk.read("notes/101.txt").contains("What is missing"));

    desk.zip(
        "tuesday.zip",
        &[("diazana_101_9003_square.py", SQUARE), ("okaforben_102_9004_double.py", DOUBLE)],
    );
    let tuesday = marks(&desk, &["monday.zip", "tuesday.zip"], saved).ends(0).json();
    assert_eq!(cells(&desk), ["80", "0", "33.33"]);
    assert!(notes_of(&tuesday[0]).contains("earned 66.67 then, and earns 100 now"));
    assert!(notes_of(&tuesday[1]).contains("has changed"));
}

#[test]
fn what_is_typed_is_used_or_refused_by_name() {
    let desk = desk();
    marks(&desk, &["monday.zip"], "student,file,adjust\nctran,okaforben_102_9002_square.py,+10")
        .ends(0);
    assert_eq!(cells(&desk), ["66.67", "", "43.33"]);
    marks(&desk, &["monday.zip"], "student,score\nadiaz,12/15\nbokafor,25%").ends(0);
    assert_eq!(cells(&desk), ["80", "25", ""]);
    for (overrides, cause) in [
        ("student,score,adjsut\nadiaz,1,2", "did you mean `adjust`"),
        ("student,score,score\nadiaz,1,2", "two columns"),
        ("student,score\nadiaz,150", "above the maximum of 100"),
        ("student,score,out_of\nadiaz,75,10", "cannot be out of 10"),
        ("student,score\nadiaz,EX", "excuse the student"),
        ("student,goal,score\nadiaz,Square,6", "more than `Square` is worth"),
    ] {
        desk.write("mine.csv", overrides);
        let ran =
            grade(&desk, &["monday.zip", "--out-of", "100", "--overrides", "mine.csv"]).ends(2);
        assert!(ran.err.replace("\n", " ").contains(cause), "{}", ran.err);
    }
}

#[test]
fn no_gradebook_is_written_on_the_wrong_scale() {
    let desk = desk();
    assert!(grade(&desk, &["monday.zip"]).ends(2).err.contains("--out-of 100"));
    assert!(!desk.path("out.csv").exists());
}

#[test]
fn a_zip_that_is_none_gets_its_cause() {
    let desk = desk();
    let whole = std::fs::read(desk.path("monday.zip")).unwrap();
    for (bytes, cause) in
        [(&whole[..90], "cut off"), (b"<!doctype html>", "web page"), (b"", "empty")]
    {
        desk.write("bad.zip", bytes);
        let ran = grade(&desk, &["bad.zip"]);
        assert!(ran.status != 0 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn copies_are_pointed_out_to_the_teacher_alone() {
    let long = |name: &str, step: u8| {
        let lines = (0..20).map(|line| format!("{name} = {name} + {line} * {step}  # {name}\n"));
        format!("{name} = len('Here is the {name} so far')\n{}{DOUBLE}", lines.collect::<String>())
    };
    let flagged = |programs: [String; 5]| {
        let desk = desk();
        for (student, program) in ["a", "b", "c", "d", "e"].iter().zip(programs) {
            desk.write(format!("class/{student}/double.py"), program);
        }
        let call = ["grade", "class", "--assignment", "week.toml", "--json", "--feedback", "notes"];
        let ran = desk.run(&call).ends(0);
        assert_eq!(ran.each("score"), json!([10, 10, 10, 10, 10]));
        assert!(!desk.read("notes/a.txt").contains("the same"));
        ran.json().iter().map(|mark| notes_of(mark).contains("the same but")).collect::<Vec<_>>()
    };
    let pair = [long("x", 1), long("total", 1), long("x", 2), DOUBLE.into(), DOUBLE.into()];
    assert_eq!(flagged(pair), [true, true, false, false, false]);
    let most = [long("x", 1), long("y", 1), long("z", 1), long("x", 2), DOUBLE.into()];
    assert_eq!(flagged(most), [false; 5]);
}
