use std::sync::Arc;

use super::{Office, Trouble};
use crate::web::protocol::{
    Draft, DraftGoal, FileSort, Proof, TeacherReply as Reply, TeacherRequest as Request,
};
use crate::web::tests::{FakePage, text_of};

const WEEK: &str = include_str!("../../../tests/data/assignment-version-1.toml");

fn asks(page: &Arc<FakePage>, request: Request) -> Result<Reply, String> {
    Office::new(page.clone())
        .answer(request)
        .map_err(|Trouble(lines)| lines.iter().map(text_of).collect())
}

fn check(function: &str, solution: &str, calls: &str) -> Proof {
    let [function, solution, expect, worth] = [function, solution, calls, "2,5"].map(String::from);
    let goals = vec![DraftGoal { function, solution, expect, worth, ..DraftGoal::default() }];
    let draft = Draft { title: "Week".into(), goals, ..Draft::default() };
    let Ok(Reply::Check { checked }) = asks(&Arc::default(), Request::Check { draft }) else {
        panic!()
    };
    checked
}

#[test]
fn calls_become_conditions() {
    let solution = "def f(n):\n    return [n * 2, 'a'] if n > 1 else n / 4";
    let checked = check("def f(n):", solution, "f(3)\n\n f(1) \nf(0) < 1");
    assert_eq!(checked.worked_out, [["f(3) == [6, 'a']", "f(1) == 0.25"]]);
    assert_eq!(checked.summary, "1 goal, for 2.5 marks");
    let copy = checked.students_copy.unwrap();
    assert!(copy.contains("Write f(n)") && !copy.contains("n * 2"));
}

#[test]
fn a_mistake_stands_at_its_field() {
    for (function, solution, calls, field, told) in [
        ("f(n)", "", "f(1)", "solution", "no `def` of `f`"),
        ("f(n)", "def f(n):\n    retrun n", "f(1)", "solution", "line 2"),
        ("f(n)", "def f(n):\n    n + 1", "f(1)", "solution", "gives nothing back"),
        ("f(n)", "def f(n):\n    return 1 / n", "f(0)", "solution", "divided by zero"),
        ("f(n)", "def f(n):\n    return n", "f(1) == 2", "expect", "gives `1`, and not `2`"),
        ("f(n)", "def f(n):\n    return n", "g(1)", "expect", "no function called `g`"),
        ("f(n)", "def f(n):\n    return n", "", "expect", "at least one"),
        ("f(n)", "def f(n):\n    return n", "f(Ada Lovelace)", "expect", "text in quotes"),
        ("g(n)", "def f(n):\n    return n", "f(1)", "function", "the calls use `f`"),
        ("f n", "", "f(1)", "function", "name and parameters"),
    ] {
        let checked = check(function, solution, calls);
        let slip = &checked.slips[0];
        assert_eq!((slip.goal, &*slip.field), (Some(0), field), "{}", slip.message);
        assert!(slip.message.contains(told) && checked.students_copy.is_none(), "{}", slip.message);
    }
}

#[test]
fn a_file_goes_through_the_form_unchanged() {
    let rules = include_str!("../../../scripts/house-rules.toml").replace("version = 1", "[rules]");
    let story = include_str!("../../../scripts/lighthouse.toml");
    let full = "version = 1\ntitle = 'T'\n[[goals]]\ntitle = 'G'\nexpect = ['over']".replacen(
        "[[goals]]",
        &format!("story = '''\n{story}'''\n{rules}\n[[goals]]"),
        1,
    );
    for text in [WEEK, &full] {
        let page = Arc::new(FakePage::default());
        let adopt = Request::Adopt { draft: Draft::default(), file: page.pick("week.toml", text) };
        let Ok(Reply::Adopt { draft }) = asks(&page, adopt) else { panic!() };
        asks(&page, Request::Publish { draft, page: None }).unwrap();
        let read = |text: &str| {
            let read = crate::homework::Content::read(crate::text::Source::new("", text));
            crate::homework::Content { is_version_1: false, ..read.unwrap().0 }
        };
        assert_eq!(read(&page.downloaded().unwrap().1), read(text));
    }
}

#[test]
fn each_dropped_file_is_sorted_or_refused() {
    let page = Arc::new(FakePage::default());
    let sort = |name: &str, text: &str| {
        asks(&page, Request::Sort { file: page.pick(name, text) }).map(|reply| {
            let Reply::Sort { sort, .. } = reply else { panic!() };
            sort
        })
    };
    for (name, text, kind) in [
        ("week.toml.txt", WEEK, FileSort::Assignment),
        ("week.fair", "expect count(roll) > 0", FileSort::Rubric),
        ("mine.fair", "def f(): return 1", FileSort::Submission),
        ("a.csv", include_str!("../../../scripts/grading/gradebook.csv"), FileSort::Gradebook),
        ("b.csv", include_str!("../../../tests/data/overrides-version-1.csv"), FileSort::Overrides),
        (
            "c.csv",
            include_str!("../../../tests/data/overrides-file-version-1.csv"),
            FileSort::Overrides,
        ),
        ("house.toml", "version = 1\nrounds = 2", FileSort::Rules),
    ] {
        assert_eq!(sort(name, text), Ok(kind), "{name}");
    }
    for (name, text, cause) in [
        ("class.zip", "PK\u{3}\u{4}cut", "download it again"),
        ("book.xlsx", "PK\u{3}\u{4}\0\0", "spreadsheet as CSV"),
        ("marks.csv", "student,name,status,score,max", "marks that Fairground wrote"),
        ("week.rubric", "expect ovre", "did you mean `over`"),
        ("week.toml", &WEEK.replace("hidden = ['", "more_checks = 1 # "), "students' copy"),
    ] {
        assert!(sort(name, text).unwrap_err().contains(cause), "{name}");
    }
}
